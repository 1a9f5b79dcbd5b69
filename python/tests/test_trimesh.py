import numpy as np
import pytest
import trimesh
from conftest import MODELS, translation

import pick3d


@pytest.mark.models
def test_a_scene_gives_the_same_hits_as_its_file():
    path = MODELS / "scenes" / "car.glb"
    theirs, ours = pick3d.from_trimesh(trimesh.load(path)), pick3d.load(path)
    low, high = ours.bounds
    origins = np.random.default_rng(1).uniform(low, high, (2000, 3))
    origins[:, 1] = 2 * high[1] - low[1]
    both = pick3d.Filter(two_sided=True)
    first, second = (it.pick_rays(origins, (0, -1, 0), filter=both) for it in (theirs, ours))
    assert second.found.sum() > 1000
    assert np.allclose(first.distance, second.distance, rtol=1e-5)


def test_nodes_share_a_mesh_and_name_their_hits(view):
    box, source = trimesh.creation.box(), trimesh.Scene()
    source.add_geometry(box, node_name="left", geom_name="box", transform=translation(-2, 0, 0))
    source.graph.update("right", matrix=translation(2, 0, 0), geometry="box")
    hit = pick3d.from_trimesh(source).pick(view, (71, 52))
    assert hit.name == "right"
    assert np.allclose(hit.barycentric @ box.triangles[hit.primitive], (0.1, -0.2, 0.5))


def test_clouds_and_paths(view):
    cloud = pick3d.from_trimesh(trimesh.PointCloud([[0, 0, 0], [1, 1, 0]]))
    assert cloud.pick(view, (61, 41), radius=3).primitive == 1
    lines = [trimesh.path.entities.Line(points) for points in ([0, 1], [1, 2, 3])]
    path = trimesh.path.Path2D(lines, [[0, 0], [1, 0], [1, 1], [0, 1]], process=False)
    assert pick3d.from_trimesh(path).pick(view, (55, 40)).feature == 1
    with pytest.raises(TypeError, match="not str"):
        pick3d.from_trimesh("model.stl")
