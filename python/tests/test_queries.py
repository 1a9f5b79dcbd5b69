import numpy as np
import pytest
from conftest import SQUARE, translation

import pick3d


def test_a_hit_has_its_facts(scene, view):
    hit = scene.pick(view, (55, 57))
    assert (hit.object, hit.name, hit.tag, hit.kind) == (0, "upper", 2**63, "triangle")
    assert (hit.primitive, hit.feature, hit.side, hit.distance) == (0, 70, "front", 10)
    assert np.allclose([hit.position, hit.normal], [[0.5, -0.7, 0], [0, 0, 1]])
    assert np.allclose(hit.barycentric @ SQUARE[:3], hit.position)
    assert np.allclose(hit.uv, [0.5, -0.7])
    assert scene.pick(view, (63, 50)) is None
    assert scene.pick(view, (63, 50), radius=4).pixel_distance == pytest.approx(3)
    assert [hit.name for hit in scene.pick_all(view, (55, 57))] == ["upper", "lower"]


def test_batches_keep_their_shape_and_equal_single_picks(scene, view):
    pixels = np.random.default_rng(1).uniform(30, 70, (20, 30, 2))
    hits = scene.pick_pixels(view, pixels)
    singles = [scene.pick(view, pixel) for pixel in pixels.reshape(-1, 2)]
    assert hits.feature.ravel().tolist() == [hit.feature if hit else -1 for hit in singles]
    assert hits.position.shape == (20, 30, 3)
    assert 100 < hits.found.sum() < 500
    assert np.isinf(hits.distance[~hits.found]).all()
    assert np.isnan(hits.normal[~hits.found]).all()
    assert np.allclose(view.project(hits.position[hits.found])[:, :2], pixels[hits.found])
    assert np.array_equal(scene.pick_rays(*view.rays(pixels)).primitive, hits.primitive)
    assert scene.pick_pixels(view, []).found.shape == (0,)


def test_rays_have_a_range(scene):
    assert scene.pick_rays([0, 0, 5], [0, 0, -9], near=6).object == 1
    assert not scene.pick_rays([0, 0, 5], [0, 0, -9], far=4).found


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"targets": 2}, "lower"),
        ({"blockers": 1}, None),
        ({"clip": [0, 0, -1, -1]}, "lower"),
        ({"clip": [[0, 0, -1, -1], [0, 0, 1, 1]], "clip_union": True}, "upper"),
        ({"part_roles": pick3d.PartRoles().with_features([70], "absent")}, None),
        ({"part_roles": pick3d.PartRoles().with_features({70, 5}, "absent")}, None),
        ({"part_roles": pick3d.PartRoles().with_primitives([True, False], "absent")}, None),
        ({"part_roles": pick3d.PartRoles().with_primitives([False, True], "absent")}, "upper"),
        ({"part_roles": pick3d.PartRoles().with_vertices([1], "absent")}, None),
    ],
)
def test_filters(scene, view, settings, name):
    hit = scene.pick(view, (55, 57), filter=pick3d.Filter(**settings))
    assert (hit and hit.name) == name


def test_edits_show_at_once(scene, view):
    scene.build_index()
    scene.update(0, part_roles=pick3d.PartRoles().with_primitives([0], "absent"), name="lid")
    assert [scene.pick(view, at).name for at in [(55, 57), (45, 43)]] == ["lower", "lid"]
    scene.update(0, cull="front")
    scene.update(1, transform=translation(0, 0, 1))
    assert scene.pick(view, (45, 43)).distance == 9
    scene.set_vertices(1, [1], [[4, -1, 0]])
    assert scene.bounds.tolist() == [[-1, -1, 0], [4, 1, 1]]
    scene.set_positions(1, SQUARE * 2)
    assert scene.pick(view, (32, 32)).object == 1
    scene.remove(1)
    ball = scene.insert(pick3d.Geometry.spheres([[0, 0, 0], [4, 4, 0]], 1))
    assert (scene.objects, len(scene), scene.name(0)) == ([0, 2], 2, "lid")
    assert scene.pick(view, (50, 50)).object == ball == 2


def test_areas_and_volumes(scene, view):
    corner = view.rectangle((54, 56), (70, 70))
    assert scene.select(corner).tolist() == [0, 1]
    assert scene.select(corner, visible=True).tolist() == [0]
    assert scene.select(corner, enclosed=True).size == 0
    half = view.lasso([(30, 30), (75, 30), (30, 75)])
    assert scene.select_features(half, enclosed=True)[1].tolist() == [71]
    assert scene.select_edges(view.circle((60, 50), 3))[0].tolist() == [1]
    assert scene.select_edges(view.circle((50, 50), 3)) == {}
    assert scene.select_edges(view.circle((50, 50), 3), all_edges=True)[0].tolist() == [2]
    assert scene.select_vertices(view.circle((60, 40), 3))[0].tolist() == [2]
    box = pick3d.Volume.box((0, 0, -1), (2, 2, 1), translation(0, 0, -2))
    for volume in [box, pick3d.Volume.sphere((1, 1, -2), 0.5)]:
        assert scene.overlap(volume).tolist() == [1]
        assert scene.overlap_vertices(volume)[1].tolist() == [2]
        assert scene.overlap_primitives(volume)[1].tolist() == [0, 1]
        assert scene.overlap_features(volume)[1].tolist() == [70, 71]


def test_snaps_sections_and_the_nearest_point(scene, view):
    assert scene.snap(view, (62, 43)).vertex == 2
    foot = scene.snap(view, (62, 43), curves=True, kinds=["perpendicular"], from_=(4, 0.65, 0))
    assert np.allclose([*foot.position, foot.curve.length], [1, 0.65, 0, 2])
    assert [(it.object, it.length) for it in scene.section((1, 0, 0, 0.5))] == [(0, 2), (1, 2)]
    assert scene.nearest([[0, 0, -5], [0, 0, 9]], within=4).distance.tolist() == [3, np.inf]


def test_a_plan_view_has_a_matrix_to_draw_with(scene):
    view = pick3d.View.look_at((0, 0, 5), (0, 0, 0), (200, 100), ortho=4)
    hit = scene.pick(view, (112.5, 70))
    assert np.allclose([*hit.position, hit.distance], [0.5, -0.8, 0, 5])
    assert np.allclose((view.clip_from_world() @ [2, 1, 0, 1])[[0, 1, 3]], [0.5, 0.5, 1])
    near, far = view.project([[0, 0, 1], [0, 0, -1]])[:, 2]
    assert near > far
