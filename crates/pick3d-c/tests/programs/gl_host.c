// The OpenGL side of id_buffer.cpp, on the porting example's renderer.

#include "host.h"
#include "renderer.h"

void (*gl_loader(const char *name))(void) { return eglGetProcAddress(name); }

void open_gl(void) {
    open_context(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    start_renderer();
}

void use_shaders(const char *vertex, const char *fragment) { use_program(vertex, fragment); }

void draw_cube(const float *clip_from_object, const float *colour) {
    glUniformMatrix4fv(glGetUniformLocation(program, "pick3d_clip_from_object"), 1, GL_FALSE, clip_from_object);
    glUniform4fv(glGetUniformLocation(program, "pick3d_id_color"), 1, colour);
    glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, NULL);
}
