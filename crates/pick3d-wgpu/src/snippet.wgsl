// What a vertex shader returns to the ready fragment shader.
struct Pick3dVertex {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) id: u32,
    @location(1) @interpolate(flat, either) primitive: u32,
}

// The primitive, when it is not known.
const PICK3D_NO_PRIMITIVE = 0xffffffffu;

// A pixel of the Rgba8 format. An id past 24 bits is background, not some other id.
fn pick3d_color(id: u32) -> vec4f {
    let bytes = (vec3u(id) >> vec3u(0, 8, 16)) & vec3u(255);
    return select(vec4f(), vec4f(vec3f(bytes) / 255.0, 1.0), id <= 0xffffffu);
}

// A pixel of the Wide format. `depth` is z of the fragment's position.
fn pick3d_wide(id: u32, primitive: u32, depth: f32) -> vec4u {
    return vec4u(id, primitive, bitcast<u32>(depth), 0);
}
