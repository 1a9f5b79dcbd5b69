"""Lights up the cell under the pointer in PyVista: `python pyvista_hover.py [MODEL]`."""

import sys
from typing import Any

import pyvista as pv

import pick3d


def add_hover(plotter: Any, mesh: Any) -> None:
    plotter.add_mesh(mesh, color="lightsteelblue", show_edges=mesh.n_cells < 10_000)
    scene = pick3d.from_pyvista(plotter)

    def hover(interactor: Any, _event: str) -> None:
        x, y = interactor.GetEventPosition()
        pixel = (x + 0.5, plotter.window_size[1] - y - 0.5)
        hit = scene.pick(pick3d.view_from_pyvista(plotter), pixel)
        plotter.remove_actor("lit", render=False)
        if hit:
            cell = mesh.extract_cells(hit.feature)
            plotter.add_mesh(cell, name="lit", color="orange", reset_camera=False, render=False)
        plotter.add_text(f"cell {hit.feature}" if hit else "", name="label")

    plotter.iren.add_observer("MouseMoveEvent", hover)


if __name__ == "__main__":
    window = pv.Plotter()
    add_hover(
        window, pv.read(sys.argv[1]) if sys.argv[1:] else pv.ParametricTorus(u_res=30, v_res=15)
    )
    window.show()
