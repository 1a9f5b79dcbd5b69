import numpy as np
import pytest
import pyvista as pv
from conftest import MODELS
from vtkmodules.vtkCommonDataModel import vtkPlane
from vtkmodules.vtkRenderingCore import vtkAssembly, vtkCellPicker

import pick3d


def assert_equals_vtk(plotter, least_share):
    """At every pixel of the active renderer: the same actor, cell and position."""
    renderer, picker = plotter.renderer, vtkCellPicker()
    picker.SetTolerance(0)
    (left, bottom), (width, height) = renderer.GetOrigin(), renderer.GetSize()
    spots = np.dstack(np.meshgrid(np.arange(width) + left, np.arange(height) + bottom)) + 0.5
    spots = spots.reshape(-1, 2)
    scene, view = pick3d.from_pyvista(plotter), pick3d.view_from_pyvista(plotter)
    hits = scene.pick_pixels(view, spots * (1, -1) + (0, plotter.window_size[1]))
    size = np.ptp(scene.bounds, axis=0).max()
    for at, spot in enumerate(spots):
        picker.Pick(*spot, 0, renderer)
        assert hits.feature[at] == picker.GetCellId(), spot
        if hits.found[at]:
            assert scene.name(hits.object[at]) == picker.GetActor().name, spot
            assert np.allclose(hits.position[at], picker.GetPickPosition(), atol=1e-5 * size), spot
    assert least_share < hits.found.mean() < 0.9


@pytest.mark.models
@pytest.mark.parametrize("is_parallel", [False, True])
def test_a_real_model_equals_vtk_cell_picker(is_parallel):
    plotter = pv.Plotter(off_screen=True, window_size=(120, 90))
    plotter.add_mesh(pv.read(MODELS / "meshes" / "plate_holes.STL"))
    plotter.camera_position = "iso"
    plotter.camera.parallel_projection = is_parallel
    plotter.reset_camera()
    plotter.camera.zoom(1.4)
    assert_equals_vtk(plotter, 0.2)


def test_actors_in_a_subplot_equal_vtk_cell_picker():
    plotter = pv.Plotter(off_screen=True, window_size=(160, 120), shape=(2, 2), border=False)
    plotter.subplot(0, 1)
    grid = plotter.add_mesh(
        pv.ImageData(dimensions=(4, 4, 4)).cast_to_unstructured_grid(), name="grid"
    )
    grid.position, grid.orientation, grid.scale = (1, 0, 0), (10, 20, 30), (1, 0.7, 1)
    plotter.add_mesh(pv.Cylinder(radius=2, height=3, resolution=7), name="drum")
    plotter.add_mesh(pv.Sphere(radius=3.1), pickable=False)
    plotter.add_mesh(pv.Sphere(radius=3.2)).visibility = False
    plotter.add_text("a label")
    plotter.camera_position = [(11, 9.3, 8.1), (1, 1, 1), (0, 0, 1)]
    plotter.reset_camera_clipping_range()
    assert_equals_vtk(plotter, 0.1)


def test_mixed_cells_and_blocks_keep_their_ids(view):
    points = np.array([[0, 0, 0], [2, 0, 0], [2, 2, 0], [0, 2, 0], [-3, 0, 0], [-3, 3, 0.0]])
    mixed = pv.PolyData(points, verts=[2, 4, 5], lines=[3, 4, 0, 3], faces=[4, 0, 1, 2, 3])
    blocks = pv.MultiBlock({"mixed": mixed, "none": None, "cloud": pv.PointSet(points - (0, 4, 0))})
    scene = pick3d.from_pyvista(blocks)
    hits = [scene.pick(view, at, radius=1) for at in [(20, 20), (35, 50), (55, 35), (70, 90)]]
    assert [(it.name, it.kind, it.feature) for it in hits] == [
        ("mixed", "point", 0),
        ("mixed", "segment", 1),
        ("mixed", "triangle", 2),
        ("cloud", "point", 1),
    ]
    assert mixed.array_names == []


def test_what_is_not_drawn_is_not_picked():
    def height_at(source, x=0.2, y=0.1):
        return pick3d.from_pyvista(source).pick_rays((x, y, 9), (0, 0, -1)).position[2]

    grid = pv.ImageData(dimensions=(2, 2, 3)).cast_to_structured_grid()
    assert (height_at(grid), height_at(grid.hide_cells([1]))) == (2, 1)

    plotter = pv.Plotter(off_screen=True)
    plotter.add_mesh(pv.Cube(center=(0, 0, 5)), opacity=0)
    cube = plotter.add_mesh(pv.Cube())
    plane = vtkPlane()
    plane.SetNormal(0, 0, -1)
    cube.mapper.AddClippingPlane(plane)
    assert height_at(plotter) == -0.5

    _, mapper = plotter.add_composite(pv.MultiBlock([pv.Cube(center=(0, 0, z)) for z in (1, 2)]))
    mapper.block_attr[2].visible = False
    assert height_at(plotter) == 1.5

    assembly = vtkAssembly()
    assembly.AddPart(pv.Actor(mapper=pv.DataSetMapper(pv.Cube())))
    assembly.SetPosition(0, 0, 3)
    plotter.add_actor(assembly)
    assert height_at(plotter) == 3.5


def test_a_camera_alone_needs_a_size():
    camera = pv.Camera()
    camera.position = (0, 0, 5)
    assert pick3d.view_from_pyvista(camera, (80, 60)).project((0, 0, 0))[:2].tolist() == [40, 30]
    with pytest.raises(ValueError, match="width and height"):
        pick3d.view_from_pyvista(camera)
