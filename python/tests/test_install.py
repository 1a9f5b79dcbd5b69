import os
import subprocess
import sys
from importlib.metadata import distribution

from conftest import ROOT


def test_the_wheel_under_test_serves_every_python_and_has_its_types():
    package = distribution("pick3d")
    assert "Tag: cp310-abi3-" in package.read_text("WHEEL")
    assert {"py.typed", "_native.pyi"} <= {file.name for file in package.files}


def test_pip_installs_from_a_git_url(tmp_path):
    """It builds the last commit, unoptimised to save minutes."""
    quick = {
        "CARGO_TARGET_DIR": str(ROOT / "target" / "tmp" / "pip"),
        "MATURIN_PEP517_ARGS": "--profile dev --config profile.dev.package.pick3d.opt-level=0",
    }
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-cache-dir",
        "--target",
        tmp_path,
    ]
    subprocess.run([*pip, f"git+{ROOT.as_uri()}"], env=os.environ | quick, check=True)
    code = "import pick3d; assert len(pick3d.Scene()) == 0; print(pick3d.__file__)"
    found = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert found.startswith(str(tmp_path))
