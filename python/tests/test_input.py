import numpy as np
import pytest
from conftest import HALVES, ROOT, SQUARE, top_view, translation

import pick3d
from pick3d import Geometry, View

LAYOUTS = [
    np.ascontiguousarray,
    np.asfortranarray,
    lambda array: np.repeat(array, 2, axis=1)[:, ::2],
    lambda array: array[::-1].copy()[::-1],
    lambda array: array.astype(array.dtype.newbyteorder()),
    lambda array: np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(array.shape),
]


@pytest.mark.parametrize("dtype", np.typecodes["AllInteger"] + np.typecodes["Float"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_dtype_and_any_order(view, dtype, layout):
    def array(values):
        return layout(np.array(values).astype(dtype))

    scene = pick3d.Scene()
    square = Geometry.triangles(array(SQUARE + 1), array(HALVES))
    scene.insert(square, transform=array(translation(1, 0, 0)))
    hits = scene.pick_pixels(view, array([[75, 47], [63, 35], [55, 47]]))
    assert hits.primitive.tolist() == [0, 1, -1]


def test_doubles_on_a_map_grid_keep_their_millimetres():
    site = np.array([500_000.001, 6_000_000.002, 0])
    scene, view = pick3d.Scene(), top_view(500_000, 6_000_000)
    scene.insert(Geometry.triangles(SQUARE + site, HALVES), transform=translation(0, 0, 1))
    assert np.abs(scene.snap(view, (60, 40)).position - site - 1).max() < 1e-6
    scene.set_positions(0, SQUARE)
    assert scene.bounds.round(6).tolist() == [[-1, -1, 1], [1, 1, 1]]
    scene.set_positions(0, SQUARE + site)
    scene.set_vertices(0, [2], [SQUARE[2] + site + 0.003])
    assert np.abs(scene.snap(view, (60, 40)).position - site - 1.003).max() < 1e-6


def test_a_geometry_can_be_read_back_and_replaced():
    site = np.array([500_000.001, 6_000_000.002, 0])
    scene, view = pick3d.Scene(), top_view(500_000, 6_000_000)
    scene.insert(Geometry.triangles(SQUARE + site, HALVES), transform=translation(0, 0, 1))
    geometry = scene.geometry(0)
    assert np.abs(geometry.positions - SQUARE - site).max() < 1e-6
    assert np.abs(scene.transform(0) - translation(0, 0, 1)).max() < 1e-6
    assert np.abs(scene.world_positions(0) - SQUARE - site - [0, 0, 1]).max() < 1e-6
    assert np.array_equal(geometry.indices, HALVES)
    assert (geometry.features, geometry.edge_vertices(1)) == (None, (1, 2))
    scene.update(0, geometry=geometry.with_features([6, -1]))
    assert scene.geometry(0).features.tolist() == [6, -1]
    assert scene.pick(view, (55, 57)).feature == 6
    scene.update(0, geometry=Geometry.points(SQUARE))
    assert scene.bounds.round(6).tolist() == [[-1, -1, 1], [1, 1, 1]]


def test_a_matrix_that_numpy_inverted_is_affine():
    random = np.random.default_rng(1)
    for _ in range(200):
        pose = translation(*random.uniform(-9, 9, 3))
        pose[:3, :3] = np.linalg.qr(random.normal(size=(3, 3)))[0]
        view = View(np.linalg.inv(pose.T).T, np.eye(4), "opengl", (2, 2))
        assert np.allclose(view.project(pose[:3, 3]), (1, 1, 0))


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (ValueError, "shape", lambda *_: Geometry.points(np.zeros((3, 4)))),
        (ValueError, r"not \[1, 4\]", lambda *_: Geometry.triangles(SQUARE, [[0, 1, 2, 3]])),
        (ValueError, "not -1", lambda *_: Geometry.triangles(SQUARE, [0, 1, -1])),
        (ValueError, "not 1.5", lambda *_: Geometry.triangles(SQUARE, [0, 1.5, 2])),
        (ValueError, "not 4294967296", lambda *_: Geometry.triangles(SQUARE, [0, 1, 2**32])),
        (ValueError, "index 4 is out of range", lambda *_: Geometry.triangles(SQUARE, [0, 1, 4])),
        (ValueError, "expected 4 features", lambda *_: Geometry.points(SQUARE, features=[1])),
        (TypeError, "not complex", lambda *_: Geometry.points(SQUARE * 1j)),
        (TypeError, "floats or integers", lambda *_: Geometry.points(None)),
        (ValueError, "one of", lambda *_: View(None, np.eye(4), "vulkan", (1, 1))),
        (ValueError, "along up", lambda *_: View.look_at((0, 1, 0), (0, 0, 0), (1, 1))),
        (ValueError, "radians", lambda *_: View.look_at((0, 0, 1), (0, 0, 0), (1, 1), fov=45)),
        (ValueError, r"needs \.T", lambda it, _: it.update(0, transform=translation(1, 2, 3).T)),
        (TypeError, "no setting", lambda it, _: it.update(0, colour="red")),
        (OverflowError, None, lambda it, _: it.update(0, tag=-1)),
        (KeyError, "no object 7", lambda it, _: it.remove(7)),
        (ValueError, "direction", lambda it, _: it.pick_rays([0, 0, 0], [0, 0, 0])),
        (ValueError, "broadcast", lambda it, _: it.pick_rays(SQUARE, HALVES)),
        (ValueError, "pixel must have the shape", lambda it, view: it.pick(view, (1, 2, 3))),
        (ValueError, "NaN", lambda _, view: view.circle((np.nan, 0), 1)),
        (ValueError, "kind", lambda it, view: it.snap(view, (0, 0), kinds=["corner"])),
        (ValueError, "name stack", lambda *_: pick3d.GlSelect().pop_name()),
        (FileNotFoundError, "absent.glb", lambda *_: pick3d.load("absent.glb")),
        (ValueError, "README.md", lambda *_: pick3d.load(ROOT / "README.md")),
    ],
)
def test_bad_input_names_its_cause(scene, view, error, words, call):
    with pytest.raises(error, match=words):
        call(scene, view)
    assert scene.pick(view, (55, 57)).name == "upper"


def test_a_file_gives_its_names_and_its_warnings(tmp_path, view):
    path = tmp_path / "modèle.obj"
    path.write_text("o sail\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\nf 1 2\n")
    with pytest.warns(UserWarning, match="modèle.obj"):
        scene = pick3d.load(path)
    assert scene.pick(view, (50, 50)).name == "sail"
    assert [scene.face(0, triangle) for triangle in (0, 1)] == [0, 0]
