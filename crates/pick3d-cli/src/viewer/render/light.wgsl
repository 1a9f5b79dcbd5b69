// Lights the model from its depths alone. The lights move with the camera.

const KEY = vec3(-0.46, 0.54, 0.70);
const FILL = vec3(0.62, 0.12, 0.78);
const GOLDEN_ANGLE = 2.39996;
const OCCLUDERS = 8;
// In points.
const OCCLUSION_RADIUS = 18.0;

// In view space, where the camera's target is at a depth of 1.
fn position(texel: vec2<i32>) -> vec3<f32> {
    let size = vec2<f32>(textureDimensions(ids));
    let ndc = (vec2<f32>(texel) + 0.5) / size * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    // The background of a perspective view is infinitely far away.
    let position = frame.view_from_clip * vec4(ndc, max(depth_at(texel), 1e-9), 1.0);
    return position.xyz / position.w;
}

// A plane's depth is linear on screen, so the side that bends less lies on this texel's own face.
fn tangent(texel: vec2<i32>, step: vec2<i32>, here: vec3<f32>) -> vec3<f32> {
    let depth = depth_at(texel);
    let ahead = abs(2.0 * depth_at(texel + step) - depth_at(texel + 2 * step) - depth);
    let behind = abs(2.0 * depth_at(texel - step) - depth_at(texel - 2 * step) - depth);
    let is_ahead = depth_at(texel - step) == 0.0 || (depth_at(texel + step) > 0.0 && ahead < behind);
    let side = select(-1, 1, is_ahead);
    return (position(texel + side * step) - here) * f32(side);
}

// How much of the sky the surfaces nearby shut out.
fn occlusion(texel: vec2<i32>, here: vec3<f32>, normal: vec3<f32>, point_size: f32) -> f32 {
    // Each texel of a square of four looks in other directions, and the next pass averages them.
    let phase = f32((texel.x & 1) * 2 + ((texel.x ^ texel.y) & 1));
    var sum = 0.0;
    for (var i = 0; i < OCCLUDERS; i++) {
        let place = f32(i) * 4.0 + phase;
        let radius = OCCLUSION_RADIUS * frame.texels_per_point * (place + 3.0) / f32(OCCLUDERS * 4 + 2);
        let offset = radius * vec2(cos(place * GOLDEN_ANGLE), sin(place * GOLDEN_ANGLE));
        let step = (position(texel + vec2<i32>(round(offset))) - here) / point_size;
        let gap = max(length(step), 1.0);
        sum += saturate(dot(step, normal) / gap - 0.15) * saturate(2.0 - gap / (2.0 * OCCLUSION_RADIUS));
    }
    return sum / f32(OCCLUDERS);
}

// 1 just behind the outline of a nearer surface.
fn contour(texel: vec2<i32>, here: vec3<f32>, normal: vec3<f32>, point_size: f32) -> f32 {
    var rise = 0.0;
    for (var side = 0; side < 4; side++) {
        rise = max(rise, dot(position(texel + neighbour(side, 0.75)) - here, normal) / point_size);
    }
    return saturate(rise / 2.0 - 1.0);
}

// Eye-dome lighting, for what has no normal: a point is darker where its neighbours are nearer.
fn eye_dome(texel: vec2<i32>, here: vec3<f32>, point_size: f32) -> f32 {
    var sum = 0.0;
    for (var i = 0; i < 4; i++) {
        sum += saturate((position(texel + neighbour(i, 1.5)).z - here.z) / (point_size * 24.0));
    }
    return exp(-0.45 * sum);
}

// Half the brightness; the height within the model; how near the section plane is; and the open sky.
@fragment
fn light(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<i32>(at.xy);
    let id = id_at(texel);
    if id.x == BACKGROUND {
        return vec4(0.0);
    }
    let here = position(texel);
    let point_size = dot(frame.point_size, vec2(-here.z, 1.0));
    let height = dot(frame.height, vec4(here, 1.0));
    if objects[id.x - 1u].kind != SURFACE {
        return vec4(0.5 * eye_dome(texel, here, point_size), height, 0.0, 1.0);
    }

    let down = tangent(texel, vec2(0, 1), here) / point_size;
    let across = tangent(texel, vec2(1, 0), here) / point_size;
    let normal = normalize(cross(down, across));
    let direct = 0.72 * saturate(dot(normal, KEY)) + 0.22 * saturate(dot(normal, FILL));
    let gloss = 0.16 * pow(saturate(dot(normal, normalize(KEY + vec3(0.0, 0.0, 1.0)))), 40.0);
    let ambient = 0.11 + 0.05 * normal.y;
    let brightness = (direct + gloss + ambient) * (1.0 - 0.45 * contour(texel, here, normal, point_size));
    let sky = exp(-2.2 * occlusion(texel, here, normal, point_size));

    // Along the surface, so that a face which is parallel to the plane gets no line.
    let slope = length(cross(frame.section.xyz, normal));
    let to_section = abs(dot(frame.section, vec4(here, 1.0))) / (point_size * max(slope, 1e-6));
    // A cap lies in the plane, where the quotient is all noise.
    return vec4(0.5 * brightness, height, select(saturate(2.5 - to_section), 0.0, id.y == CAP), sky);
}
