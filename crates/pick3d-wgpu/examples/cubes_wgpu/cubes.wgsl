struct Frame { clip_from_world: mat4x4f, seconds: f32, hovered: u32 }

@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var<uniform> crop: mat4x4f;

const SIDE = 24u;

// The geometry exists only here, so no ray on the CPU could pick it.
fn place(vertex: u32, cube: u32) -> vec4f {
    let face = vertex / 6;
    let corner = vertex % 3 + vertex % 6 / 3;
    let square = vec3f(vec3u(corner % 2, corner / 2, face % 2)) - 0.5;
    let local = array(square, square.zxy, square.yzx)[face / 2];
    let cell = vec2f(vec2u(cube % SIDE, cube / SIDE)) - f32(SIDE - 1) / 2.0;
    let centre = vec3f(cell.x, sin(length(cell) * 0.6 - frame.seconds), cell.y);
    return frame.clip_from_world * vec4f(centre + local * 0.7, 1.0);
}

@vertex
fn ids(@builtin(vertex_index) vertex: u32, @builtin(instance_index) cube: u32) -> Pick3dVertex {
    return Pick3dVertex(crop * place(vertex, cube), cube + 1, vertex / 3);
}

struct Shaded { @builtin(position) position: vec4f, @location(0) color: vec3f }

@vertex
fn shaded(@builtin(vertex_index) vertex: u32, @builtin(instance_index) cube: u32) -> Shaded {
    let color = select(vec3f(0.15, 0.35, 0.7), vec3f(1.0, 0.4, 0.02), cube + 1 == frame.hovered);
    return Shaded(place(vertex, cube), color * vec3f(0.5, 0.25, 1.0)[vertex / 12]);
}

@fragment
fn paint(in: Shaded) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}
