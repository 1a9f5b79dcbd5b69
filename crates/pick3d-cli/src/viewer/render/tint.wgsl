// Colours the lit model, with what is hovered and selected. Colours are in linear RGB.

@group(0) @binding(3) var lights: texture_2d<f32>;
// One word for each object: NONE, WHOLE, or where its bits start, one for each primitive.
@group(0) @binding(4) var<storage> selection: array<u32>;
@group(0) @binding(5) var selected_ids: texture_2d<u32>;
// A bit for each primitive of the hovered object, set for those of the hovered face.
@group(0) @binding(6) var<storage> face: array<u32>;

const NONE = 0u;
const WHOLE = 0xffffffffu;

// In points. A thinner line breaks into dots on a diagonal.
const OUTLINE = 2.0;

const SKY = vec3(0.008, 0.010, 0.019);
const GROUND = vec3(0.026, 0.032, 0.054);
const SELECTED = vec3(1.0, 0.30, 0.035);
const SELECTED_EDGE = vec3(1.0, 0.52, 0.16);
const HOVERED = vec3(1.0, 0.74, 0.20);
const HOVERED_EDGE = vec3(1.0, 0.93, 0.70);
const SECTION = vec3(0.90, 0.17, 0.47);
const LOW = vec3(0.10, 0.12, 0.75);
const MIDDLE = vec3(0.03, 0.58, 0.62);
const HIGH = vec3(0.72, 0.92, 0.70);

fn is_selected(id: vec2<u32>) -> bool {
    let start = selection[id.x - 1u];
    if start == NONE || start == WHOLE || id.y == CAP {
        return start == WHOLE;
    }
    return ((selection[start + id.y / 32u] >> (id.y % 32u)) & 1u) == 1u;
}

// The face under the pointer, or else the primitive.
fn is_hovered_part(id: vec2<u32>) -> bool {
    if id.x != frame.hovered.x || frame.has_face == 0u || id.y == CAP {
        return all(id == frame.hovered);
    }
    return ((face[id.y / 32u] >> (id.y % 32u)) & 1u) == 1u;
}

// Small ids are all nearly black, so they are spread over the 24 bits. No two get one colour.
fn id_color(id: vec2<u32>) -> vec3<f32> {
    return unpack4x8unorm((id.x + id.y * frame.by_primitive * 0x10001u) * 0x9e3779u).rgb;
}

fn material(id: vec2<u32>, height: f32) -> vec3<f32> {
    let object = objects[id.x - 1u];
    if object.kind == POINTS {
        return mix(mix(LOW, MIDDLE, saturate(2.0 * height)), HIGH, saturate(2.0 * height - 1.0));
    }
    return select(object.color, mix(object.color, SECTION, 0.45), id.y == CAP);
}

// The mean over a square of four texels, leaving out the background.
fn open_sky(texel: vec2<i32>) -> f32 {
    var sum = vec2(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let sky = textureLoad(lights, max(texel - vec2(corner & 1, corner >> 1u), vec2(0)), 0).w;
        sum += vec2(sky, sign(sky));
    }
    return sum.x / max(sum.y, 1.0);
}

fn surface(texel: vec2<i32>, id: vec2<u32>) -> vec3<f32> {
    let light = textureLoad(lights, texel, 0);
    let brightness = 2.0 * light.x * open_sky(texel);
    let is_surface = objects[id.x - 1u].kind == SURFACE;
    let is_chosen = is_selected(id);
    let is_hovered = id.x == frame.hovered.x;
    let is_hovered_primitive = is_hovered_part(id);

    var color = select(material(id, light.y), SELECTED, is_chosen);
    color = select(color, 1.15 * color + 0.025, is_hovered) * brightness;
    color = select(color, pow(id_color(id), vec3(2.2)), frame.id_colors == 1u);
    if is_hovered_primitive {
        color = mix(color, HOVERED, select(1.0, 0.5, is_surface));
    }
    if !is_surface {
        return select(color, SELECTED, is_chosen && frame.id_colors == 1u);
    }

    var edge = vec4(0.0);
    for (var side = 0; side < 4; side++) {
        let beside = texel + neighbour(side, OUTLINE);
        let other = id_at(beside);
        let is_apart = other.x != id.x;
        // It goes on behind the other, or that has an outline of its own. Depth alone cannot say so:
        // where two surfaces meet, the nearer changes from texel to texel.
        let is_covered = selected_at(beside) == id.x
            || (other.x != BACKGROUND && is_selected(other) && depth_at(beside) > depth_at(texel));
        if is_apart && is_covered && !is_hovered {
            continue;
        }
        if (is_hovered && is_apart) || (is_hovered_primitive && !is_hovered_part(other)) {
            return HOVERED_EDGE;
        }
        if is_chosen && (is_apart || !is_selected(other)) {
            edge = vec4(SELECTED_EDGE, 1.0);
        }
    }
    return mix(mix(color, SECTION, light.z), edge.rgb, edge.a);
}

fn selected_at(texel: vec2<i32>) -> u32 {
    return textureLoad(selected_ids, clamp(texel, vec2(0), vec2<i32>(textureDimensions(ids)) - 1), 0).x;
}

// How strongly a selected object shows through what hides it.
fn ghost(texel: vec2<i32>, front: vec2<u32>) -> f32 {
    let object = selected_at(texel);
    if object == BACKGROUND || is_selected(front) {
        return 0.0;
    }
    for (var side = 0; side < 4; side++) {
        if selected_at(texel + neighbour(side, OUTLINE)) != object {
            return 0.8;
        }
    }
    return 0.2;
}

@fragment
fn tint(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<i32>(at.xy);
    let id = id_at(texel);
    var color = vec3(0.0);
    if id.x != BACKGROUND {
        color = mix(surface(texel, id), SELECTED, ghost(texel, id));
    } else if frame.id_colors == 0u {
        color = mix(SKY, GROUND, at.y / f32(textureDimensions(ids).y));
    }
    // Noise of one step breaks up the bands in the dark background.
    let noise = fract(52.98292 * fract(dot(at.xy, vec2(0.06711, 0.00584)))) - 0.5;
    let dither = select(0.0, noise / 255.0, frame.id_colors == 0u);
    return vec4(pow(saturate(color), vec3(1.0 / 2.2)) + dither, 1.0);
}
