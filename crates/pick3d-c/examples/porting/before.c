// Crates on shelves. It draws them, then clicks all over the picture and prints the hit records.

#include "host.h"
#include <GL/glu.h>

static void draw_crates(void) {
    for (int shelf = 0; shelf < SHELVES; shelf++) {
        glPushName(shelf);
        glPushName(0);
        for (int crate = 0; crate < CRATES; crate++) {
            const Matrix model_view = place(shelf, crate);
            glLoadName(crate);
            glLoadMatrixf(model_view.m);
            glColor3f(0.2f * (shelf + 1), 0.2f * (crate + 1), 0.8f);
            glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, FACES);
        }
        glPopName();
        glPopName();
    }
}

static GLint pick(int x, int y, GLuint *records) {
    GLint viewport[4], hits;
    glGetIntegerv(GL_VIEWPORT, viewport);
    glSelectBuffer(RECORD_WORDS, records);
    glRenderMode(GL_SELECT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPickMatrix(x, viewport[3] - y, 5, 5, viewport);
    glMultMatrixf(PROJECTION);
    glMatrixMode(GL_MODELVIEW);
    draw_crates();
    hits = glRenderMode(GL_RENDER);
    return hits;
}

int main(void) {
    open_context(EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(3, GL_FLOAT, 0, CORNERS);
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixf(PROJECTION);
    glMatrixMode(GL_MODELVIEW);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_crates();

    GLuint records[RECORD_WORDS];
    for (int y = 70; y < 190; y += 11)
        for (int x = 5; x < WIDTH; x += 13) report(x, y, pick(x, y, records), records);
    return 0;
}
