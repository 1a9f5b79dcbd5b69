"""Compares the two picks of the PyOpenGL example, in a context from Mesa."""

import pyopengl_select as example
from OpenGL import EGL


def attributes(*values):
    return (EGL.EGLint * (len(values) + 1))(*values, EGL.EGL_NONE)


display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
EGL.eglInitialize(display, None, None)
EGL.eglBindAPI(EGL.EGL_OPENGL_API)
wanted = attributes(
    EGL.EGL_SURFACE_TYPE, EGL.EGL_PBUFFER_BIT, EGL.EGL_RENDERABLE_TYPE, EGL.EGL_OPENGL_BIT
)
configs = (EGL.EGLConfig * 1)()
EGL.eglChooseConfig(display, wanted, configs, 1, (EGL.EGLint * 1)())
(config,) = configs
surface = EGL.eglCreatePbufferSurface(
    display, config, attributes(EGL.EGL_WIDTH, 1, EGL.EGL_HEIGHT, 1)
)
EGL.eglMakeCurrent(
    display, surface, surface, EGL.eglCreateContext(display, config, EGL.EGL_NO_CONTEXT, None)
)

counts = set()
for x in range(91, 250, 7):
    for y in range(61, 180, 7):
        theirs, ours = example.pick_with_opengl(x, y), example.pick_with_pick3d(x, y)
        assert [list(it.names) for it in theirs] == [it.names for it in ours], (x, y)
        for mesa, record in zip(theirs, ours, strict=True):
            assert abs(mesa.near - record.near) + abs(mesa.far - record.far) < 1e-5, (x, y)
        counts.add(len(ours))
assert counts == {0, 1, 2, 3}, counts
