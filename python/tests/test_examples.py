import os
import re
import runpy
import subprocess
import sys

import pytest
import pyvista as pv
from conftest import ROOT

EXAMPLES = ROOT / "python" / "examples"
needs_mesa = pytest.mark.skipif(sys.platform != "linux", reason="it draws with Mesa's EGL")


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_samples_of_the_docs_run(page, tmp_path):
    samples = re.findall(
        r"^```python\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL
    )
    assert samples
    (tmp_path / "samples.py").write_text("\n".join(samples), "utf-8")
    runpy.run_path(tmp_path / "samples.py")


@needs_mesa
def test_the_hover_lights_the_cell_under_the_pointer():
    plotter = pv.Plotter(off_screen=True, window_size=(200, 160))
    runpy.run_path(EXAMPLES / "pyvista_hover.py")["add_hover"](
        plotter, pv.Sphere(radius=1, theta_resolution=9, phi_resolution=6)
    )
    plotter.show(auto_close=False)

    def is_orange_after_moving_to(x, y):
        plotter.iren.interactor.SetEventPosition(x, y)
        plotter.iren.interactor.MouseMoveEvent()
        red, _, blue = plotter.screenshot()[160 - 1 - 60, 110].astype(int)
        return red > 2 * blue

    assert is_orange_after_moving_to(110, 60)
    assert not is_orange_after_moving_to(90, 100)
    assert not is_orange_after_moving_to(2, 2)


@needs_mesa
def test_the_pyopengl_port_gives_mesas_records():
    """In a process of its own, since PyOpenGL chooses its platform when it is imported."""
    settings = {
        "PYOPENGL_PLATFORM": "egl",
        "EGL_PLATFORM": "surfaceless",
        "PYTHONPATH": str(EXAMPLES),
    }
    script = ROOT / "python" / "tests" / "mesa_select.py"
    subprocess.run([sys.executable, script], env=os.environ | settings, check=True)
