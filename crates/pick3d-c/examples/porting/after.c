// Crates on shelves. It draws them, then clicks all over the picture and prints the hit records.

#include "host.h"
#include "renderer.h"
#include <pick3d.h>

static void draw_crates(const pick3d_gl_select *pass) {
    for (int shelf = 0; shelf < SHELVES; shelf++) {
        if (pass) pick3d_gl_select_push_name(*pass, shelf);
        if (pass) pick3d_gl_select_push_name(*pass, 0);
        for (int crate = 0; crate < CRATES; crate++) {
            const Matrix model_view = place(shelf, crate);
            if (pass) pick3d_gl_select_load_name(*pass, crate);
            if (pass) pick3d_gl_select_set_model_view(*pass, (pick3d_matrix){.floats = model_view.m});
            if (pass) pick3d_gl_select_draw(*pass, GL_TRIANGLES, (pick3d_vertices){.data = CORNERS, .count = 8},
                                            (pick3d_indices){FACES, 36, GL_UNSIGNED_SHORT});
            else render_crate(model_view, 0.2f * (shelf + 1), 0.2f * (crate + 1), 0.8f);
        }
        if (pass) pick3d_gl_select_pop_name(*pass);
        if (pass) pick3d_gl_select_pop_name(*pass);
    }
}

static GLint pick(int x, int y, GLuint *records) {
    GLint viewport[4], hits;
    glGetIntegerv(GL_VIEWPORT, viewport);
    pick3d_gl_select pass;
    pick3d_gl_select_create(&pass);
    pick3d_gl_select_set_pick_region(pass, x, viewport[3] - y, 5, 5, viewport);
    pick3d_gl_select_set_projection(pass, (pick3d_matrix){.floats = PROJECTION});
    pick3d_gl_select_set_cull(pass, GL_BACK, GL_CCW);
    draw_crates(&pass);
    if (pick3d_gl_select_finish(pass, records, RECORD_WORDS, &hits)) fail(pick3d_last_error());
    return hits;
}

int main(void) {
    open_context(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    start_renderer();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_crates(NULL);

    GLuint records[RECORD_WORDS];
    for (int y = 70; y < 190; y += 11)
        for (int x = 5; x < WIDTH; x += 13) report(x, y, pick(x, y, records), records);
    return 0;
}
