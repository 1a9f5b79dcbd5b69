struct Instance {
    @location(1) x: vec4f,
    @location(2) y: vec4f,
    @location(3) z: vec4f,
    @location(4) w: vec4f,
    @location(5) id: u32,
    @location(6) vertices_per_primitive: u32,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    instance: Instance,
) -> Pick3dVertex {
    let clip_from_object = mat4x4f(instance.x, instance.y, instance.z, instance.w);
    let count = instance.vertices_per_primitive;
    let primitive = select(PICK3D_NO_PRIMITIVE, index / max(count, 1), count > 0);
    return Pick3dVertex(clip_from_object * vec4f(position, 1.0), instance.id, primitive);
}

@fragment
fn rgba8(in: Pick3dVertex) -> @location(0) vec4f {
    return pick3d_color(in.id);
}

@fragment
fn wide(in: Pick3dVertex) -> @location(0) vec4u {
    return pick3d_wide(in.id, in.primitive, in.position.z);
}
