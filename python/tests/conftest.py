from pathlib import Path

import numpy as np
import pytest

import pick3d

ROOT = Path(__file__).parents[2]
MODELS = ROOT.parent / "shared" / "models"

SQUARE = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]])
HALVES = np.array([[0, 1, 2], [0, 2, 3]])


def translation(x, y, z):
    matrix = np.eye(4)
    matrix[:3, 3] = x, y, z
    return matrix


def top_view(x=0, y=0):
    """From z = 10, with ten pixels to the unit and (x, y) at (50, 50)."""
    lens = np.diag([0.2, 0.2, -0.1, 1]) + translation(0, 0, -1) - np.eye(4)
    return pick3d.View(translation(-x, -y, -10), lens, "opengl", (100, 100))


@pytest.fixture
def view():
    return top_view()


@pytest.fixture
def scene():
    """Two squares, one over the other. Their halves are features 70 and 71."""
    made = pick3d.Scene()
    square = pick3d.Geometry.triangles(SQUARE, HALVES, features=[70, 71], uvs=SQUARE[:, :2])
    made.insert(square, name="upper", tag=2**63)
    made.insert(square, name="lower", layers=2, transform=translation(0, 0, -2))
    return made
