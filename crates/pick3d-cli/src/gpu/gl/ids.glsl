// The twin of ../wgpu_picker/ids.wgsl. plan.rs explains the uniforms.
// VERTEX is defined for that stage, and MARK for segments and points.

layout(std140) uniform Draw {
    mat4 clip_from_object;
    mat4 eye_from_object;
    vec4 mask_u;
    vec4 mask_v;
    uint id;
    uint first_primitive;
    uint culled;
    uint least_alpha;
    uint plane_count;
    uint is_union;
    vec2 pixels_per_ndc;
    float half_width;
    float lift;
    float setback;
};

#ifdef VERTEX
layout(location = 0) in vec3 start;
// A triangle's UV, or a mark's other end.
layout(location = 1) in vec3 end;
// Homogeneous.
out vec4 from_eye;
// A triangle's UV; or pixels along and across a mark, and its length.
out vec3 local;
flat out uint primitive;

#ifndef MARK
void main() {
    gl_Position = clip_from_object * vec4(start, 1.0);
    from_eye = eye_from_object * vec4(start, 1.0);
    local = end;
    primitive = uint(gl_VertexID / 3);
}
#else
// Narrows a range along a segment to where a value at its ends is not negative.
vec2 keep(vec2 range, float start, float end) {
    if (start >= 0.0 && end >= 0.0) return range;
    if (start >= 0.0 && end < 0.0) return vec2(range.x, min(range.y, start / (start - end)));
    if (start < 0.0 && end >= 0.0) return vec2(max(range.x, start / (start - end)), range.y);
    return vec2(1.0, 0.0);
}

// A quad around what is in view of a segment. A point is a segment of no length.
void main() {
    vec4 a = clip_from_object * vec4(start, 1.0);
    vec4 b = clip_from_object * vec4(end, 1.0);
    vec2 edge = 1.0 + (half_width + 1.0) / pixels_per_ndc;
    vec2 range = keep(vec2(0.0, 1.0), a.w - a.z, b.w - b.z);
    range = keep(range, edge.x * a.w - a.x, edge.x * b.w - b.x);
    range = keep(range, edge.x * a.w + a.x, edge.x * b.w + b.x);
    range = keep(range, edge.y * a.w - a.y, edge.y * b.w - b.y);
    range = keep(range, edge.y * a.w + a.y, edge.y * b.w + b.y);

    vec4 first = mix(a, b, range.x);
    vec4 last = mix(a, b, range.y);
    vec2 span = (last.xy / last.w - first.xy / first.w) * pixels_per_ndc;
    float pixels = length(span);
    vec2 along = pixels > 1e-6 ? span / pixels : vec2(1.0, 0.0);
    bool is_last = gl_VertexID >= 2;
    vec2 reach = vec2(is_last ? 1.0 : -1.0, gl_VertexID % 2 == 1 ? 1.0 : -1.0) * half_width;
    vec2 offset = (along * reach.x + vec2(-along.y, along.x) * reach.y) / pixels_per_ndc;
    vec4 tip = is_last ? last : first;
    gl_Position = vec4(tip.xy / tip.w + offset, min((tip.z + lift) / tip.w, 1.0), 1.0);
    from_eye = eye_from_object * vec4(mix(start, end, is_last ? range.y : range.x), 1.0) / tip.w;
    local = vec3(reach.x + (is_last ? pixels : 0.0), reach.y, pixels);
    primitive = uint(gl_InstanceID);
    if (range.x > range.y) gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
}
#endif

#else
layout(std140) uniform Planes { vec4 planes[64]; };
uniform usampler2D mask;
in vec4 from_eye;
in vec3 local;
flat in uint primitive;
out uvec4 pixel;

// What lies in a plane is kept.
const float PLANE_ROUNDING = 4e-6;

bool is_clipped() {
    uint keeping = 0u;
    for (uint plane = 0u; plane < plane_count; plane++) {
        float rounding = PLANE_ROUNDING * dot(abs(planes[plane]), abs(from_eye));
        keeping += uint(dot(planes[plane], from_eye) >= -rounding);
    }
    return keeping < (is_union == 1u ? 1u : plane_count);
}

#ifdef MARK
bool is_drawn() {
    float past_ends = local.x - clamp(local.x, 0.0, local.z);
    return past_ends == 0.0 || length(vec2(past_ends, local.y)) <= half_width;
}
#else
float wrapped(vec4 row) {
    float at = dot(row.xyz, vec3(local.xy, 1.0));
    if (row.w == 1.0) return fract(at);
    if (row.w == 2.0) return 1.0 - abs(fract(at * 0.5) * 2.0 - 1.0);
    return at;
}

bool is_drawn() {
    if (culled == (gl_FrontFacing ? 1u : 2u)) return false;
    if (least_alpha == 0u) return true;
    vec2 size = vec2(textureSize(mask, 0));
    vec2 texel = vec2(wrapped(mask_u), wrapped(mask_v)) * size;
    return texelFetch(mask, ivec2(clamp(texel, vec2(0.0), size - 1.0)), 0).r >= least_alpha;
}
#endif

void main() {
#ifndef MARK
    gl_FragDepth = max(gl_FragCoord.z - setback * fwidth(gl_FragCoord.z), gl_FragCoord.z / 2.0);
#endif
    if (!is_drawn() || is_clipped()) discard;
    pixel = pick3d_wide(id, max(first_primitive, first_primitive + primitive), gl_FragCoord.z);
}
#endif
