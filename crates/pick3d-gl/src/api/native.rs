//! OpenGL and OpenGL ES, on glow.
//!
//! Every call here rests on the promise made to [`Api::load`]: that the context is current.

#![allow(unsafe_code, reason = "GL is a C interface")]

use std::cell::Cell;
use std::ffi::{CStr, CString, c_void};
use std::mem::transmute;
use std::num::NonZeroU32;

use glow::{
    HasContext, NativeBuffer, NativeFramebuffer, NativeRenderbuffer, NativeTexture, PixelPackData,
    PixelUnpackData,
};
use pick3d::IdFormat;

use super::native_profile::Abilities;
use super::{CLIP_CONTROL, CLIP_DEPTH_MODE, Profile, Value, binding_of, gl, layout_of};
use crate::Error;

pub(crate) type Name = Option<NonZeroU32>;
pub(crate) type Fence = glow::Fence;

type GetString = unsafe extern "system" fn(u32) -> *const u8;
type ClipControl = unsafe extern "system" fn(u32, u32);
type ResetStatus = unsafe extern "system" fn() -> u32;

pub(crate) struct Api {
    pub profile: Profile,
    gl: glow::Context,
    /// Blending and the colour mask can be set for our draw buffer alone, sparing the host's others.
    has_indexed_state: bool,
    clip_control: Option<ClipControl>,
    reset_status: Option<ResetStatus>,
    /// GL reports a reset only until it is over, and our objects stay gone after that.
    was_lost: Cell<bool>,
}

impl Api {
    /// # Safety
    /// As [`IdBuffer::from_loader`](crate::IdBuffer::from_loader).
    pub unsafe fn load(loader: &mut dyn FnMut(&CStr) -> *const c_void) -> Result<Self, Error> {
        // SAFETY: each pointer is null, which is `None`, or the function of its name, whose
        // signature is the one that the specification gives. glow gets a current context.
        unsafe {
            let get_string: Option<GetString> = transmute(loader(c"glGetString"));
            if get_string.is_none_or(|get_string| get_string(gl::VERSION).is_null()) {
                return Err(Error::Unsupported("a current GL context"));
            }
            let gl = glow::Context::from_loader_function_cstr(|name| or_extension(loader, name));
            let it = Abilities(&gl);
            let mut first_of = |options: &[(bool, &CStr)]| {
                options.iter().find(|option| option.0).map_or(std::ptr::null(), |it| loader(it.1))
            };
            let clip_control: Option<ClipControl> = transmute(first_of(&[
                (it.is_desktop_from(4, 5) || it.has("GL_ARB_clip_control"), c"glClipControl"),
                (it.has("GL_EXT_clip_control"), c"glClipControlEXT"),
            ]));
            let is_robust = it.is_desktop_from(4, 5) || it.is_embedded_from(3, 2);
            let reset_status: Option<ResetStatus> = transmute(first_of(&[
                (is_robust, c"glGetGraphicsResetStatus"),
                (it.has("GL_ARB_robustness"), c"glGetGraphicsResetStatusARB"),
                (it.has("GL_EXT_robustness"), c"glGetGraphicsResetStatusEXT"),
                (it.has("GL_KHR_robustness"), c"glGetGraphicsResetStatusKHR"),
            ]));
            let has_bit = |name, bit: u32| gl.get_parameter_i32(name) as u32 & bit != 0;
            let is_legacy = if it.is_desktop_from(3, 2) {
                has_bit(gl::CONTEXT_PROFILE_MASK, gl::CONTEXT_COMPATIBILITY_PROFILE_BIT)
            } else if it.is_desktop_from(3, 1) {
                it.has("GL_ARB_compatibility")
            } else {
                !(it.is_desktop_from(3, 0)
                    && has_bit(gl::CONTEXT_FLAGS, gl::CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT))
            };
            Ok(Self {
                profile: it.profile(is_legacy, clip_control.is_some())?,
                has_indexed_state: it.is_desktop_from(3, 0) || it.is_embedded_from(3, 2) || it.has("GL_EXT_draw_buffers_indexed"),
                gl,
                clip_control,
                reset_status,
                was_lost: Cell::new(false),
            })
        }
    }

    pub fn is_lost(&self) -> bool {
        // SAFETY: the context is current, and has this function.
        if self.reset_status.is_some_and(|status| unsafe { status() } != gl::NO_ERROR) {
            self.was_lost.set(true);
        }
        self.was_lost.get()
    }

    pub fn is_on(&self, switch: u32) -> bool {
        // SAFETY: the context is current.
        unsafe { self.gl.is_enabled(switch) }
    }

    pub fn switch(&self, switch: u32, on: bool) {
        // SAFETY: the context is current, and has the indexed forms where they are used.
        unsafe {
            match (on, switch == gl::BLEND && self.has_indexed_state) {
                (true, true) => self.gl.enable_draw_buffer(switch, 0),
                (false, true) => self.gl.disable_draw_buffer(switch, 0),
                (true, false) => self.gl.enable(switch),
                (false, false) => self.gl.disable(switch),
            }
        }
    }

    pub fn get(&self, name: u32) -> Value {
        let mut value = Value::default();
        // SAFETY: the context is current, and no state that we ask for has more than four numbers.
        unsafe {
            self.gl.get_parameter_f32_slice(name, &mut value);
            if name == CLIP_CONTROL {
                value[1] = self.gl.get_parameter_f32(CLIP_DEPTH_MODE);
            }
        }
        value
    }

    pub fn set(&self, name: u32, value: Value) {
        let (gl, [a, b, c, d]) = (&self.gl, value);
        let [red, green, blue, alpha] = value.map(|flag| flag != 0.0);
        // SAFETY: the context is current, and the profile names only state that it has.
        unsafe {
            match name {
                gl::VIEWPORT => gl.viewport(a as i32, b as i32, c as i32, d as i32),
                gl::SCISSOR_BOX => gl.scissor(a as i32, b as i32, c as i32, d as i32),
                gl::COLOR_WRITEMASK if self.has_indexed_state => {
                    gl.color_mask_draw_buffer(0, red, green, blue, alpha);
                }
                gl::COLOR_WRITEMASK => gl.color_mask(red, green, blue, alpha),
                gl::COLOR_CLEAR_VALUE => gl.clear_color(a, b, c, d),
                gl::DEPTH_CLEAR_VALUE => gl.clear_depth(a.into()),
                gl::DEPTH_FUNC => gl.depth_func(a as u32),
                gl::DEPTH_WRITEMASK => gl.depth_mask(a != 0.0),
                gl::DEPTH_RANGE => gl.depth_range(a.into(), b.into()),
                gl::CULL_FACE_MODE => gl.cull_face(a as u32),
                gl::FRONT_FACE => gl.front_face(a as u32),
                // A core context may report one mode, for both sides.
                gl::POLYGON_MODE if a == b || b == 0.0 => {
                    gl.polygon_mode(gl::FRONT_AND_BACK, a as u32);
                }
                gl::POLYGON_MODE => {
                    gl.polygon_mode(gl::FRONT, a as u32);
                    gl.polygon_mode(gl::BACK, b as u32);
                }
                CLIP_CONTROL => self.clip_control.iter().for_each(|set| set(a as u32, b as u32)),
                _ => gl.pixel_store_i32(name, a as i32),
            }
        }
    }

    pub fn bound(&self, target: u32) -> Name {
        // SAFETY: the context is current.
        NonZeroU32::new(unsafe { self.gl.get_parameter_i32(binding_of(target)) } as u32)
    }

    pub fn bind(&self, target: u32, name: &Name) {
        // SAFETY: the context is current.
        unsafe {
            match target {
                gl::TEXTURE_2D => self.gl.bind_texture(target, name.map(NativeTexture)),
                gl::RENDERBUFFER => self.gl.bind_renderbuffer(target, name.map(NativeRenderbuffer)),
                gl::PIXEL_PACK_BUFFER | gl::PIXEL_UNPACK_BUFFER => {
                    self.gl.bind_buffer(target, name.map(NativeBuffer));
                }
                _ => self.gl.bind_framebuffer(target, name.map(NativeFramebuffer)),
            }
        }
    }

    /// A new object for a target. Only a lost context gives `None`.
    pub fn create(&self, target: u32) -> Name {
        // SAFETY: the context is current.
        let created = unsafe {
            match target {
                gl::TEXTURE_2D => self.gl.create_texture().map(|it| it.0),
                gl::RENDERBUFFER => self.gl.create_renderbuffer().map(|it| it.0),
                gl::PIXEL_PACK_BUFFER => self.gl.create_buffer().map(|it| it.0),
                _ => self.gl.create_framebuffer().map(|it| it.0),
            }
        };
        created.ok()
    }

    pub fn delete(&self, target: u32, name: &Name) {
        let Some(name) = *name else { return };
        // SAFETY: the context is current.
        unsafe {
            match target {
                gl::TEXTURE_2D => self.gl.delete_texture(NativeTexture(name)),
                gl::RENDERBUFFER => self.gl.delete_renderbuffer(NativeRenderbuffer(name)),
                gl::PIXEL_PACK_BUFFER => self.gl.delete_buffer(NativeBuffer(name)),
                _ => self.gl.delete_framebuffer(NativeFramebuffer(name)),
            }
        }
    }

    /// Sizes the bound texture and renderbuffer, and returns whether the bound framebuffer takes them.
    pub fn allocate(
        &self,
        format: IdFormat,
        stored_as: u32,
        [width, height]: [i32; 2],
        [color, depth]: [&Name; 2],
    ) -> bool {
        let (gl, (layout, kind)) = (&self.gl, layout_of(format));
        let (color, depth) = (color.map(NativeTexture), depth.map(NativeRenderbuffer));
        let Profile { depth_format, depth_attachment, .. } = self.profile;
        // SAFETY: the context is current, and no pixels are passed.
        unsafe {
            let (texture, none) = (gl::TEXTURE_2D, PixelUnpackData::Slice(None));
            gl.tex_parameter_i32(texture, gl::TEXTURE_MIN_FILTER, gl::NEAREST as i32);
            gl.tex_image_2d(texture, 0, stored_as as i32, width, height, 0, layout, kind, none);
            gl.renderbuffer_storage(gl::RENDERBUFFER, depth_format, width, height);
            gl.framebuffer_texture_2d(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, texture, color, 0);
            gl.framebuffer_renderbuffer(gl::FRAMEBUFFER, depth_attachment, gl::RENDERBUFFER, depth);
            gl.check_framebuffer_status(gl::FRAMEBUFFER) == gl::FRAMEBUFFER_COMPLETE
        }
    }

    pub fn clear(&self, format: IdFormat) {
        // SAFETY: the context is current, and the colour has the four numbers that GL reads.
        unsafe {
            if format == IdFormat::Wide {
                self.gl.clear_buffer_u32_slice(gl::COLOR, 0, &[0; 4]);
                self.gl.clear(gl::DEPTH_BUFFER_BIT);
            } else {
                self.gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
            }
        }
    }

    /// Reads now. The packing must be tight, and no pack buffer bound.
    pub fn read(&self, format: IdFormat, [x, y, width, height]: [i32; 4]) -> Vec<u8> {
        let (layout, kind) = layout_of(format);
        let mut bytes = vec![0; width as usize * height as usize * format.bytes_per_pixel()];
        let into = PixelPackData::Slice(Some(&mut bytes));
        // SAFETY: the context is current, and tightly packed pixels fill `bytes` exactly.
        unsafe { self.gl.read_pixels(x, y, width, height, layout, kind, into) };
        bytes
    }

    /// Starts a read into the bound pack buffer.
    pub fn start_read(&self, format: IdFormat, area: [i32; 4], length: i32) -> Option<Fence> {
        let ([x, y, width, height], (layout, kind)) = (area, layout_of(format));
        // SAFETY: the context is current, and GL checks a write into a buffer against its size.
        unsafe {
            self.gl.buffer_data_size(gl::PIXEL_PACK_BUFFER, length, gl::STREAM_READ);
            self.gl.read_pixels(x, y, width, height, layout, kind, PixelPackData::BufferOffset(0));
            let fence = self.gl.fence_sync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0).ok();
            self.gl.flush();
            fence.filter(|fence| !fence.0.is_null())
        }
    }

    /// The result of `glClientWaitSync` with no timeout.
    pub fn status(&self, fence: &Fence) -> u32 {
        // SAFETY: the context is current, and the fence has not been deleted.
        unsafe { self.gl.client_wait_sync(*fence, 0, 0) }
    }

    pub fn delete_fence(&self, fence: Fence) {
        // SAFETY: the context is current.
        unsafe { self.gl.delete_sync(fence) }
    }

    /// The contents of the bound pack buffer, once the GPU has written them.
    pub fn finish_read(&self, length: i32) -> Option<Vec<u8>> {
        const PACK: u32 = gl::PIXEL_PACK_BUFFER;
        // SAFETY: the context is current, and a mapping holds `length` bytes until it is unmapped.
        unsafe {
            if !self.gl.version().is_embedded {
                let mut bytes = vec![0; length as usize];
                self.gl.get_buffer_sub_data(PACK, 0, &mut bytes);
                return Some(bytes);
            }
            let start = self.gl.map_buffer_range(PACK, 0, length, gl::MAP_READ_BIT);
            (!start.is_null()).then(|| {
                let bytes = std::slice::from_raw_parts(start, length as usize).to_vec();
                self.gl.unmap_buffer(PACK);
                bytes
            })
        }
    }
}

/// Old contexts may have framebuffer objects and indexed state under an extension's names alone.
fn or_extension(loader: &mut dyn FnMut(&CStr) -> *const c_void, name: &CStr) -> *const c_void {
    match loader(name) {
        found if found.is_null() => {
            CString::new([name.to_bytes(), b"EXT"].concat()).map_or(found, |name| loader(&name))
        }
        found => found,
    }
}
