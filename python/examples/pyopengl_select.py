"""A PyOpenGL program's pick with `GL_SELECT`, and the same with pick3d, which needs no context.

Both return records with `near`, `far` and `names`, so the code that reads them does not change.
"""

from typing import Any

import numpy as np
from OpenGL import GL, GLU

import pick3d

VIEWPORT = (0, 0, 320, 240)
# These are as NumPy writes them. OpenGL takes the transpose.
PROJECTION = np.array([[1.5, 0, 0, 0], [0, 2, 0, 0], [0, 0, -1.1, -2.1], [0, 0, -1, 0]])
CARDS = [
    np.array([[1, 0, 0, x], [0, 1, 0, x / 2], [0, 0, 1, x - 8], [0, 0, 0, 1]]) for x in (-1, 0, 1)
]
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], dtype=np.float32)


def pick_with_opengl(x: int, y: int) -> list[Any]:
    GL.glSelectBuffer(512)
    GL.glRenderMode(GL.GL_SELECT)
    GL.glMatrixMode(GL.GL_PROJECTION)
    GL.glLoadIdentity()
    GLU.gluPickMatrix(x, VIEWPORT[3] - y, 5, 5, VIEWPORT)
    GL.glMultMatrixd(PROJECTION.T.copy())
    GL.glMatrixMode(GL.GL_MODELVIEW)
    GL.glPushName(0)
    for name, model_view in enumerate(CARDS):
        GL.glLoadName(name)
        GL.glLoadMatrixd(model_view.T.copy())
        GL.glBegin(GL.GL_QUADS)
        for corner in SQUARE:
            GL.glVertex2fv(corner)
        GL.glEnd()
    records: Any = GL.glRenderMode(GL.GL_RENDER)
    return list(records)


def pick_with_pick3d(x: int, y: int) -> list[pick3d.GlRecord]:
    select = pick3d.GlSelect()
    select.set_pick_region(x, VIEWPORT[3] - y, 5, 5, VIEWPORT)
    select.set_projection(PROJECTION)
    select.push_name(0)
    for name, model_view in enumerate(CARDS):
        select.load_name(name)
        select.set_model_view(model_view)
        select.draw(GL.GL_QUADS, SQUARE)
    return select.finish()


if __name__ == "__main__":
    for near, far, names in pick_with_pick3d(170, 115):
        print(f"card {names[0]}, at depths {near:.3f} to {far:.3f}")
