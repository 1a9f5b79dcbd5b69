// What both passes over the selection buffer share.

struct Frame {
    view_from_clip: mat4x4<f32>,
    // Planes in view space: from 0 at the model's foot to 1 at its top, and the section.
    height: vec4<f32>,
    section: vec4<f32>,
    // The length that a point covers is this times (depth, 1).
    point_size: vec2<f32>,
    // As in the selection buffer.
    hovered: vec2<u32>,
    texels_per_point: f32,
    id_colors: u32,
    by_primitive: u32,
    has_face: u32,
}

struct Object {
    color: vec3<f32>,
    kind: u32,
}

const BACKGROUND = 0u;
const SURFACE = 0u;
const POINTS = 2u;
// The primitive of a face that fills a section.
const CAP = 0xffffffffu;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> objects: array<Object>;
@group(0) @binding(2) var ids: texture_2d<u32>;

fn sample_at(texel: vec2<i32>) -> vec4<u32> {
    return textureLoad(ids, clamp(texel, vec2(0), vec2<i32>(textureDimensions(ids)) - 1), 0);
}

// The object's number plus 1, and the primitive.
fn id_at(texel: vec2<i32>) -> vec2<u32> {
    return sample_at(texel).xy;
}

// Reversed, so the background's is 0.
fn depth_at(texel: vec2<i32>) -> f32 {
    return bitcast<f32>(sample_at(texel).z);
}

// A step of so many points right, down, left or up.
fn neighbour(side: i32, points: f32) -> vec2<i32> {
    let step = max(i32(points * frame.texels_per_point), 1) * (1 - (side & 2));
    return select(vec2(step, 0), vec2(0, step), (side & 1) == 1);
}

@vertex
fn whole_screen(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}
