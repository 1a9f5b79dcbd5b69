// The twin of ../gl/ids.glsl. plan.rs explains the uniforms.

struct Draw {
    clip_from_object: mat4x4f,
    eye_from_object: mat4x4f,
    mask_u: vec4f,
    mask_v: vec4f,
    id: u32,
    first_primitive: u32,
    culled: u32,
    least_alpha: u32,
    plane_count: u32,
    is_union: u32,
    pixels_per_ndc: vec2f,
    half_width: f32,
    lift: f32,
    setback: f32,
}

@group(0) @binding(0) var<uniform> draw: Draw;
@group(0) @binding(1) var<uniform> planes: array<vec4f, 64>;
@group(1) @binding(0) var mask: texture_2d<u32>;

struct Varyings {
    @builtin(position) position: vec4f,
    // Homogeneous.
    @location(0) from_eye: vec4f,
    // A triangle's UV; or pixels along and across a mark, and its length.
    @location(1) local: vec3f,
    @location(2) @interpolate(flat, either) primitive: u32,
}

@vertex
fn triangle_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
) -> Varyings {
    let point = vec4f(position, 1.0);
    return Varyings(draw.clip_from_object * point, draw.eye_from_object * point, vec3f(uv, 1.0), index / 3);
}

// Narrows a range along a segment to where a value at its ends is not negative.
fn keep(range: vec2f, start: f32, end: f32) -> vec2f {
    if start >= 0.0 && end >= 0.0 { return range; }
    if start >= 0.0 && end < 0.0 { return vec2f(range.x, min(range.y, start / (start - end))); }
    if start < 0.0 && end >= 0.0 { return vec2f(max(range.x, start / (start - end)), range.y); }
    return vec2f(1.0, 0.0);
}

// A quad around what is in view of a segment. A point is a segment of no length.
@vertex
fn mark_vertex(
    @builtin(vertex_index) corner: u32,
    @builtin(instance_index) primitive: u32,
    @location(0) start: vec3f,
    @location(1) end: vec3f,
) -> Varyings {
    let a = draw.clip_from_object * vec4f(start, 1.0);
    let b = draw.clip_from_object * vec4f(end, 1.0);
    let edge = 1.0 + (draw.half_width + 1.0) / draw.pixels_per_ndc;
    var range = keep(vec2f(0.0, 1.0), a.w - a.z, b.w - b.z);
    range = keep(range, edge.x * a.w - a.x, edge.x * b.w - b.x);
    range = keep(range, edge.x * a.w + a.x, edge.x * b.w + b.x);
    range = keep(range, edge.y * a.w - a.y, edge.y * b.w - b.y);
    range = keep(range, edge.y * a.w + a.y, edge.y * b.w + b.y);
    if range.x > range.y { return Varyings(vec4f(2.0, 2.0, 0.0, 1.0), vec4f(), vec3f(), 0); }

    let first = mix(a, b, range.x);
    let last = mix(a, b, range.y);
    let span = (last.xy / last.w - first.xy / first.w) * draw.pixels_per_ndc;
    let pixels = length(span);
    let along = select(vec2f(1.0, 0.0), span / pixels, pixels > 1e-6);
    let is_last = corner >= 2;
    let reach = vec2f(select(-1.0, 1.0, is_last), select(-1.0, 1.0, corner % 2 == 1)) * draw.half_width;
    let offset = (along * reach.x + vec2f(-along.y, along.x) * reach.y) / draw.pixels_per_ndc;
    let tip = select(first, last, is_last);
    let point = vec4f(mix(start, end, select(range.x, range.y, is_last)), 1.0);
    return Varyings(
        vec4f(tip.xy / tip.w + offset, min((tip.z + draw.lift) / tip.w, 1.0), 1.0),
        draw.eye_from_object * point / tip.w,
        vec3f(reach.x + select(0.0, pixels, is_last), reach.y, pixels),
        primitive,
    );
}

// What lies in a plane is kept.
const PLANE_ROUNDING = 4e-6;

fn is_clipped(from_eye: vec4f) -> bool {
    var keeping = 0u;
    for (var plane = 0u; plane < draw.plane_count; plane++) {
        let rounding = PLANE_ROUNDING * dot(abs(planes[plane]), abs(from_eye));
        keeping += u32(dot(planes[plane], from_eye) >= -rounding);
    }
    return keeping < select(draw.plane_count, 1, draw.is_union == 1);
}

fn wrapped(row: vec4f, uv: vec2f) -> f32 {
    let at = dot(row.xyz, vec3f(uv, 1.0));
    if row.w == 1.0 { return fract(at); }
    if row.w == 2.0 { return 1.0 - abs(fract(at * 0.5) * 2.0 - 1.0); }
    return at;
}

fn is_masked(uv: vec2f) -> bool {
    if draw.least_alpha == 0 { return false; }
    let size = vec2f(textureDimensions(mask));
    let texel = vec2f(wrapped(draw.mask_u, uv), wrapped(draw.mask_v, uv)) * size;
    return textureLoad(mask, vec2i(clamp(texel, vec2f(), size - 1.0)), 0).r < draw.least_alpha;
}

struct Surface {
    @location(0) pixel: vec4u,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn triangle_fragment(in: Varyings, @builtin(front_facing) is_anticlockwise: bool) -> Surface {
    let depth = max(in.position.z - draw.setback * fwidth(in.position.z), in.position.z / 2.0);
    let is_culled = draw.culled == select(2u, 1u, is_anticlockwise);
    if is_culled || is_clipped(in.from_eye) || is_masked(in.local.xy) { discard; }
    let primitive = max(draw.first_primitive, draw.first_primitive + in.primitive);
    return Surface(pick3d_wide(draw.id, primitive, in.position.z), depth);
}

@fragment
fn mark_fragment(in: Varyings) -> @location(0) vec4u {
    let past_ends = in.local.x - clamp(in.local.x, 0.0, in.local.z);
    let is_beside = past_ends != 0.0 && length(vec2f(past_ends, in.local.y)) > draw.half_width;
    if is_beside || is_clipped(in.from_eye) { discard; }
    return pick3d_wide(draw.id, draw.first_primitive + in.primitive, in.position.z);
}
