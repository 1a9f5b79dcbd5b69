//! The WebGL extensions that add state. A page cannot be asked which it uses, so we take them all.

use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use super::{CLIP_MODES, DEPTH_CLAMP, FILLED, POLYGON_MODE, Profile};

#[wasm_bindgen]
extern "C" {
    pub(super) type Extension;

    #[wasm_bindgen(method, js_name = clipControlEXT)]
    pub(super) fn clip_control(this: &Extension, origin: u32, depth: u32);

    #[wasm_bindgen(method, js_name = polygonModeWEBGL)]
    pub(super) fn polygon_mode(this: &Extension, face: u32, mode: u32);

    #[wasm_bindgen(method, js_name = colorMaskiOES)]
    pub(super) fn color_mask(this: &Extension, buffer: u32, r: bool, g: bool, b: bool, a: bool);

    #[wasm_bindgen(method, js_name = enableiOES)]
    pub(super) fn enable(this: &Extension, switch: u32, buffer: u32);

    #[wasm_bindgen(method, js_name = disableiOES)]
    pub(super) fn disable(this: &Extension, switch: u32, buffer: u32);
}

pub(super) struct Extensions {
    pub clip_control: Option<Extension>,
    pub polygon_mode: Option<Extension>,
    /// Sets blending and the colour mask for our draw buffer alone, sparing the host's others.
    pub indexed: Option<Extension>,
}

impl Extensions {
    /// Also adds their state to the profile.
    pub fn enable(gl: &WebGl2RenderingContext, profile: &mut Profile) -> Self {
        let get = |name| gl.get_extension(name).ok().flatten().map(JsCast::unchecked_into);
        let extensions = Self {
            clip_control: get("EXT_clip_control"),
            polygon_mode: get("WEBGL_polygon_mode"),
            indexed: get("OES_draw_buffers_indexed"),
        };
        profile.clip_control = extensions.clip_control.as_ref().map(|_| CLIP_MODES);
        profile.values.extend(extensions.polygon_mode.as_ref().map(|_| (POLYGON_MODE, FILLED)));
        profile.switches.extend(get("EXT_depth_clamp").map(|_| DEPTH_CLAMP));
        if get("WEBGL_clip_cull_distance").is_some() {
            profile.switch_off_clip_distances(8);
        }
        extensions
    }
}
