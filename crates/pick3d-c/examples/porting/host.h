// What both programs share: a context with no window, the model, a few matrices and the report.

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 240, SHELVES = 3, CRATES = 5, RECORD_WORDS = 256 };

static const GLfloat CORNERS[8][3] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                      {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
static const GLushort FACES[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                   2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
// glFrustum(-0.4, 0.4, -0.3, 0.3, 1, 41)
static const GLfloat PROJECTION[16] = {2.5f, 0, 0, 0, 0, 10 / 3.0f, 0, 0, 0, 0, -1.05f, -1, 0, 0, -2.05f, 0};

typedef struct { GLfloat m[16]; } Matrix;

// The model-view matrix of a crate. Each shelf stands behind and above the last.
static inline Matrix place(int shelf, int crate) {
    const float c = cosf(0.4f * crate + shelf), s = sinf(0.4f * crate + shelf);
    return (Matrix){{c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, 2.9f * (crate - 2), 1.5f * shelf - 2, -16.0f - 4 * shelf, 1}};
}

static inline void open_context(EGLint profile) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_RED_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK, profile, EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    EGLConfig config;
    EGLint count = 0;
    if (eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API) &&
        eglChooseConfig(display, wanted, &config, 1, &count) && count == 1) {
        EGLSurface surface = eglCreatePbufferSurface(display, config, size);
        if (eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, version))) return;
    }
    fprintf(stderr, "no OpenGL context: EGL error %#x\n", (unsigned)eglGetError());
    exit(1);
}

// One line for a click: its pixel, the colour there, what glRenderMode returned and the records.
static inline void report(int x, int y, GLint hits, const GLuint *record) {
    GLubyte colour[4];
    glReadPixels(x, HEIGHT - y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, colour);
    printf("%d %d %d %d %d", x, y, colour[0], colour[1], hits);
    for (; hits > 0; hits--)
        for (GLuint words = 3 + record[0]; words > 0; words--) printf(" %u", *record++);
    printf("\n");
    if (glGetError() != GL_NO_ERROR) exit(1);
}
