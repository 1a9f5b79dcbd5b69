"""Scenes and views from PyVista's objects."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ._native import Geometry, Scene, View

_CELL = "pick3d_cell"


def from_pyvista(source: Any) -> Scene:
    """Copies a data set, a `MultiBlock`, an `Actor`, or the actors of a `Plotter` or a `Renderer`.

    A hit's `feature` is the id of the cell, or of the point in a set with no cells. For an actor
    that is in `actor.mapper.dataset`, as with VTK's pickers. Its `name` is the actor's or the
    block's. As in VTK, what is hidden or not pickable is left out.
    """
    import pyvista as pv

    scene = Scene()
    if isinstance(source, pv.BasePlotter):
        source = source.renderer
    if isinstance(source, pv.Renderer):
        for name, prop in source.actors.items():
            _add_prop(scene, prop, name)
    elif isinstance(source, pv.Actor):
        _add_prop(scene, source, source.name)
    else:
        for name, _, geometry in _geometries(source, None):
            scene.insert(geometry, name=name)
    return scene


def view_from_pyvista(source: Any, size: tuple[float, float] | None = None) -> View:
    """The view of a `Plotter` or a `Renderer` as it is now, or of a `Camera` in a window of `size`.

    VTK counts rows from the bottom: its event at `(x, y)` is the pixel `(x + 0.5, height - y - 0.5)`.
    """
    import pyvista as pv

    if isinstance(source, pv.BasePlotter):
        source = source.renderer
    camera, left, top = source, 0.0, 0.0
    if isinstance(source, pv.Renderer):
        camera, (left, bottom), size = source.camera, source.GetOrigin(), source.GetSize()
        top = source.GetRenderWindow().GetSize()[1] - bottom - source.GetSize()[1]
    if size is None or min(size) <= 0:
        raise ValueError("a camera needs the width and height of its window")
    view_from_world = pv.array_from_vtkmatrix(camera.GetModelViewTransformMatrix())
    lens = pv.array_from_vtkmatrix(camera.GetProjectionTransformMatrix(size[0] / size[1], -1, 1))
    return View(view_from_world, lens, "opengl", size, origin=(left, top))


def _add_prop(scene: Scene, prop: Any, name: str) -> None:
    """An assembly has a path to each of its actors, and an actor has one to itself."""
    if not prop.IsA("vtkProp3D") or not (prop.GetVisibility() and prop.GetPickable()):
        return
    prop.InitPathTraversal()
    while path := prop.GetNextPath():
        leaf = path.GetLastNode()
        if (actor := leaf.GetViewProp()).IsA("vtkActor"):
            _add_actor(scene, actor, leaf.GetMatrix() or actor.GetMatrix(), name)


def _add_actor(scene: Scene, actor: Any, matrix: Any, name: str) -> None:
    import pyvista as pv

    mapper, style = actor.GetMapper(), actor.GetProperty()
    if not (actor.GetVisibility() and actor.GetPickable() and style.GetOpacity() > 0):
        return
    if mapper is None or mapper.GetNumberOfInputConnections(0) == 0:
        return
    mapper.GetInputAlgorithm().Update()
    data, transform = pv.wrap(mapper.GetInputDataObject(0, 0)), pv.array_from_vtkmatrix(matrix)
    planes = mapper.GetClippingPlanes() or []
    clip = [(*it.GetNormal(), -np.dot(it.GetNormal(), it.GetOrigin())) for it in planes]
    is_composite = mapper.IsA("vtkCompositePolyDataMapper")
    blocks = mapper.GetCompositeDataDisplayAttributes() if is_composite else None
    for _, corners, geometry in _geometries(data, name, blocks):
        width = style.GetPointSize() if corners == 1 else style.GetLineWidth()
        number = scene.insert(geometry, name=name, transform=transform, width=width, clip=clip)
        if style.GetBackfaceCulling() or style.GetFrontfaceCulling():
            scene.update(number, cull="back" if style.GetBackfaceCulling() else "front")


def _geometries(
    data: Any, name: str | None, blocks: Any = None
) -> Iterator[tuple[str | None, int, Geometry]]:
    """One for each kind of primitive, with its name and the number of its corners."""
    import pyvista as pv

    if blocks and not (blocks.GetBlockVisibility(data) and blocks.GetBlockPickability(data)):
        return
    if isinstance(data, pv.MultiBlock):
        for key, block in zip(data.keys(), data, strict=True):
            if block is not None:
                yield from _geometries(block, key, blocks)
        return
    if not isinstance(data, pv.DataSet):
        raise TypeError(f"expected a PyVista data set, actor or plotter, not {type(data).__name__}")
    if data.n_cells == 0:
        if data.n_points > 0:
            yield name, 1, Geometry.points(data.points, features=np.arange(data.n_points))
        return

    surface = data.copy(deep=False)
    # Of all its arrays, only those that hide cells and points matter.
    for arrays in (surface.point_data, surface.cell_data):
        for key in set(arrays.keys()) - {"vtkGhostType"}:
            arrays.remove(key)
    surface.cell_data[_CELL] = np.arange(data.n_cells)
    if not isinstance(surface, pv.PolyData):
        surface = surface.extract_surface(algorithm=None)
    if not surface.is_all_triangles:
        surface = surface.triangulate(pass_verts=True, pass_lines=True)

    # A PolyData numbers its vertices first, then its lines, then its faces.
    ids, points = surface.cell_data[_CELL], surface.points
    ids = np.split(ids, np.cumsum([surface.GetNumberOfVerts(), surface.GetNumberOfLines()]))
    if len(ids[0]) > 0:
        yield name, 1, Geometry.points(points[surface.verts[1::2]], features=ids[0])
    if len(ids[1]) > 0:
        ends = surface.lines.reshape(-1, 3)[:, 1:]
        yield name, 2, Geometry.segments(points, ends, features=ids[1])
    if len(ids[2]) > 0:
        yield name, 3, Geometry.triangles(points, surface.regular_faces, features=ids[2])
