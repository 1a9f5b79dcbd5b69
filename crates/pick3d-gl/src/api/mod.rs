//! The few GL calls that a selection buffer makes, behind one safe face on every platform.
//!
//! A browser's context is called directly. glow would switch on every extension of the page's
//! context, and cannot hand back the page's own objects, which restoring its bindings needs.

cfg_select! {
    target_arch = "wasm32" => {
        mod web;
        mod web_extensions;
        pub(crate) use web::{Api, Fence, Name};
        pub(crate) use web_sys::WebGl2RenderingContext as gl;
    }
    _ => {
        mod native;
        mod native_profile;
        pub(crate) use glow as gl;
        pub(crate) use native::{Api, Fence, Name};
    }
}

/// The value of a piece of state. Enumerations and booleans are exact in `f32`.
pub(crate) type Value = [f32; 4];

/// The origin, then the depth mode.
pub(crate) const CLIP_CONTROL: u32 = 0x935C;
/// Its values for depths from -1 and from 0, with the origin at the lower left.
const CLIP_MODES: [Value; 2] = [pair(0x8CA1, 0x935E), pair(0x8CA1, 0x935F)];

// ES and WebGL have these through extensions, with the desktop's numbers.
const CLIP_DEPTH_MODE: u32 = 0x935D;
const CLIP_DISTANCE0: u32 = 0x3000;
const DEPTH_CLAMP: u32 = 0x864F;
const POLYGON_MODE: u32 = 0x0B40;
const FILLED: Value = pair(0x1B02, 0x1B02);

pub(crate) fn scalar(value: u32) -> Value {
    [value as f32, 0.0, 0.0, 0.0]
}

const fn pair(first: u32, second: u32) -> Value {
    [first as f32, second as f32, 0.0, 0.0]
}

/// What a context can do, and what state it has beyond that of ES 2.
pub(crate) struct Profile {
    /// OpenGL 3, ES 3 or WebGL 2: integer targets, and GLSL with `in` and `out`.
    pub is_modern: bool,
    /// What follows `#version`.
    pub glsl: &'static str,
    pub has_read_framebuffer: bool,
    pub has_pixel_buffers: bool,
    pub has_fences: bool,
    /// The values of [`CLIP_CONTROL`] for depths from -1 and from 0.
    pub clip_control: Option<[Value; 2]>,
    pub rgba8_format: u32,
    pub depth_format: u32,
    pub depth_attachment: u32,
    /// More to switch off for a draw.
    pub switches: Vec<u32>,
    /// More to set for a draw.
    pub values: Vec<(u32, Value)>,
    /// More to set to zero for a read.
    pub packing: Vec<u32>,
}

impl Profile {
    /// ES 2 or ES 3, which WebGL 1 and 2 are too.
    pub fn embedded(is_modern: bool) -> Self {
        let if_modern = |names: &[u32]| if is_modern { names.to_vec() } else { Vec::new() };
        Self {
            is_modern,
            glsl: if is_modern { "300 es" } else { "100" },
            has_read_framebuffer: is_modern,
            has_pixel_buffers: is_modern,
            has_fences: is_modern,
            clip_control: None,
            rgba8_format: if is_modern { gl::RGBA8 } else { gl::RGBA },
            depth_format: if is_modern { gl::DEPTH_COMPONENT32F } else { gl::DEPTH_COMPONENT16 },
            depth_attachment: gl::DEPTH_ATTACHMENT,
            switches: if_modern(&[gl::RASTERIZER_DISCARD]),
            values: Vec::new(),
            packing: if_modern(&[gl::PACK_ROW_LENGTH, gl::PACK_SKIP_ROWS, gl::PACK_SKIP_PIXELS]),
        }
    }

    fn switch_off_clip_distances(&mut self, count: u32) {
        self.switches.extend(CLIP_DISTANCE0..CLIP_DISTANCE0 + count);
    }
}

/// The state that tells what is bound to a target.
fn binding_of(target: u32) -> u32 {
    match target {
        gl::FRAMEBUFFER | gl::DRAW_FRAMEBUFFER => gl::DRAW_FRAMEBUFFER_BINDING,
        gl::READ_FRAMEBUFFER => gl::READ_FRAMEBUFFER_BINDING,
        gl::RENDERBUFFER => gl::RENDERBUFFER_BINDING,
        gl::TEXTURE_2D => gl::TEXTURE_BINDING_2D,
        gl::PIXEL_PACK_BUFFER => gl::PIXEL_PACK_BUFFER_BINDING,
        _ => gl::PIXEL_UNPACK_BUFFER_BINDING,
    }
}

/// The format and the type with which pixels are transferred.
fn layout_of(format: pick3d::IdFormat) -> (u32, u32) {
    match format {
        pick3d::IdFormat::Wide => (gl::RGBA_INTEGER, gl::UNSIGNED_INT),
        _ => (gl::RGBA, gl::UNSIGNED_BYTE),
    }
}
