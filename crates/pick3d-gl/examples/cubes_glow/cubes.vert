uniform mat4 clip_from_world;
// The identity on screen, and pick3d's crop matrix for ids.
uniform mat4 crop;
uniform float seconds;
uniform bool draws_ids;
uniform int hovered;
flat out vec4 color;

const int SIDE = 24;

// The geometry exists only here, so no ray on the CPU could pick it.
void main() {
    int cube = gl_InstanceID, face = gl_VertexID / 6;
    int corner = gl_VertexID % 3 + gl_VertexID % 6 / 3;
    vec3 square = vec3(corner % 2, corner / 2, face % 2) - 0.5;
    vec3 local = vec3[](square, square.zxy, square.yzx)[face / 2];
    vec2 cell = vec2(cube % SIDE, cube / SIDE) - float(SIDE - 1) / 2.0;
    vec3 centre = vec3(cell.x, sin(length(cell) * 0.6 - seconds), cell.y);
    gl_Position = crop * (clip_from_world * vec4(centre + local * 0.7, 1.0));

    vec3 paint = cube + 1 == hovered ? vec3(1.0, 0.66, 0.15) : vec3(0.42, 0.63, 0.85);
    vec4 shaded = vec4(paint * vec3(0.73, 0.53, 1.0)[face / 2], 1.0);
    color = draws_ids ? pick3d_color(float(cube + 1)) : shaded;
}
