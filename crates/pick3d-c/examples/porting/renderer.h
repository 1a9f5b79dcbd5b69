// The shaders and buffers that a core profile needs in order to draw. They have nothing to do with picking.

static GLuint program;

static inline void fail(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    exit(1);
}

static inline void use_program(const char *vertex, const char *fragment) {
    program = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, stage ? &fragment : &vertex, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    if (glGetError() != GL_NO_ERROR) fail("the shaders do not link");
}

static inline void start_renderer(void) {
    GLuint vertex_array, buffers[2];
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof CORNERS, CORNERS, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof FACES, FACES, GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    use_program("#version 330\n uniform mat4 projection, model_view; layout(location = 0) in vec3 corner;"
                "void main() { gl_Position = projection * model_view * vec4(corner, 1); }",
                "#version 330\n uniform vec3 paint; out vec4 colour; void main() { colour = vec4(paint, 1); }");
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, PROJECTION);
}

static inline void render_crate(Matrix model_view, float red, float green, float blue) {
    glUniformMatrix4fv(glGetUniformLocation(program, "model_view"), 1, GL_FALSE, model_view.m);
    glUniform3f(glGetUniformLocation(program, "paint"), red, green, blue);
    glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, NULL);
}
