//! WebGL 1 and 2. The methods mean what their native twins do.

use js_sys::{Reflect, Uint8Array, Uint32Array};
use pick3d::IdFormat;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{WebGl2RenderingContext, WebGlRenderingContext, WebGlSync};

use super::web_extensions::Extensions;
use super::{CLIP_CONTROL, CLIP_DEPTH_MODE, POLYGON_MODE, Profile, Value, binding_of, gl, layout_of};

pub(crate) type Name = Option<JsValue>;
pub(crate) type Fence = WebGlSync;

pub(crate) struct Api {
    pub profile: Profile,
    /// JavaScript finds methods by name, so this type also serves for those of WebGL 1.
    gl: WebGl2RenderingContext,
    extensions: Extensions,
    /// An object that dies with the context, and so tells of a loss that has since been restored.
    witness: Name,
}

impl Api {
    pub fn webgl1(context: WebGlRenderingContext) -> Self {
        let gl: WebGl2RenderingContext = context.unchecked_into();
        let witness = gl.create_shader(gl::VERTEX_SHADER).map(Into::into);
        // The only depth format of WebGL 1 that can have more than 16 bits.
        let profile = Profile {
            depth_format: gl::DEPTH_STENCIL,
            depth_attachment: gl::DEPTH_STENCIL_ATTACHMENT,
            ..Profile::embedded(false)
        };
        Self::new(gl, profile, witness)
    }

    pub fn webgl2(context: WebGl2RenderingContext) -> Self {
        // A browser knows whether a fence is alive without asking the GPU.
        let witness = context.fence_sync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0).map(Into::into);
        Self::new(context, Profile::embedded(true), witness)
    }

    fn new(gl: WebGl2RenderingContext, mut profile: Profile, witness: Name) -> Self {
        let extensions = Extensions::enable(&gl, &mut profile);
        Self { profile, gl, extensions, witness }
    }

    pub fn is_lost(&self) -> bool {
        match self.profile.is_modern {
            true => !self.gl.is_sync(cast(&self.witness)),
            false => !self.gl.is_shader(cast(&self.witness)),
        }
    }

    pub fn is_on(&self, switch: u32) -> bool {
        self.gl.is_enabled(switch)
    }

    pub fn switch(&self, switch: u32, on: bool) {
        match (on, self.extensions.indexed.as_ref().filter(|_| switch == gl::BLEND)) {
            (true, Some(indexed)) => indexed.enable(switch, 0),
            (false, Some(indexed)) => indexed.disable(switch, 0),
            (true, None) => self.gl.enable(switch),
            (false, None) => self.gl.disable(switch),
        }
    }

    pub fn get(&self, name: u32) -> Value {
        let value = match name {
            gl::COLOR_WRITEMASK if self.extensions.indexed.is_some() => {
                self.gl.get_indexed_parameter(name, 0)
            }
            _ => self.gl.get_parameter(name),
        };
        let value = value.unwrap_or_default();
        let number = |value: &JsValue| {
            value.as_f64().unwrap_or_else(|| u8::from(value.is_truthy()).into()) as f32
        };
        if value.is_object() {
            [0, 1, 2, 3].map(|at| number(&Reflect::get_u32(&value, at).unwrap_or_default()))
        } else if name == CLIP_CONTROL {
            [number(&value), self.get(CLIP_DEPTH_MODE)[0], 0.0, 0.0]
        } else {
            [number(&value), 0.0, 0.0, 0.0]
        }
    }

    pub fn set(&self, name: u32, [a, b, c, d]: Value) {
        let (gl, Extensions { clip_control, polygon_mode, indexed }) = (&self.gl, &self.extensions);
        let [red, green, blue, alpha] = [a, b, c, d].map(|flag| flag != 0.0);
        match name {
            gl::VIEWPORT => gl.viewport(a as i32, b as i32, c as i32, d as i32),
            gl::SCISSOR_BOX => gl.scissor(a as i32, b as i32, c as i32, d as i32),
            gl::COLOR_WRITEMASK => match indexed {
                Some(indexed) => indexed.color_mask(0, red, green, blue, alpha),
                None => gl.color_mask(red, green, blue, alpha),
            },
            CLIP_CONTROL => clip_control.iter().for_each(|it| it.clip_control(a as u32, b as u32)),
            POLYGON_MODE => {
                polygon_mode.iter().for_each(|it| it.polygon_mode(gl::FRONT_AND_BACK, a as u32));
            }
            gl::COLOR_CLEAR_VALUE => gl.clear_color(a, b, c, d),
            gl::DEPTH_CLEAR_VALUE => gl.clear_depth(a),
            gl::DEPTH_FUNC => gl.depth_func(a as u32),
            gl::DEPTH_WRITEMASK => gl.depth_mask(a != 0.0),
            gl::DEPTH_RANGE => gl.depth_range(a, b),
            gl::CULL_FACE_MODE => gl.cull_face(a as u32),
            gl::FRONT_FACE => gl.front_face(a as u32),
            _ => gl.pixel_storei(name, a as i32),
        }
    }

    pub fn bound(&self, target: u32) -> Name {
        self.gl.get_parameter(binding_of(target)).ok().filter(JsValue::is_object)
    }

    pub fn bind(&self, target: u32, name: &Name) {
        match target {
            gl::TEXTURE_2D => self.gl.bind_texture(target, cast(name)),
            gl::RENDERBUFFER => self.gl.bind_renderbuffer(target, cast(name)),
            gl::PIXEL_PACK_BUFFER | gl::PIXEL_UNPACK_BUFFER => {
                self.gl.bind_buffer(target, cast(name));
            }
            _ => self.gl.bind_framebuffer(target, cast(name)),
        }
    }

    pub fn create(&self, target: u32) -> Name {
        match target {
            gl::TEXTURE_2D => self.gl.create_texture().map(Into::into),
            gl::RENDERBUFFER => self.gl.create_renderbuffer().map(Into::into),
            gl::PIXEL_PACK_BUFFER => self.gl.create_buffer().map(Into::into),
            _ => self.gl.create_framebuffer().map(Into::into),
        }
    }

    pub fn delete(&self, target: u32, name: &Name) {
        match target {
            gl::TEXTURE_2D => self.gl.delete_texture(cast(name)),
            gl::RENDERBUFFER => self.gl.delete_renderbuffer(cast(name)),
            gl::PIXEL_PACK_BUFFER => self.gl.delete_buffer(cast(name)),
            _ => self.gl.delete_framebuffer(cast(name)),
        }
    }

    pub fn allocate(
        &self,
        format: IdFormat,
        stored_as: u32,
        [width, height]: [i32; 2],
        [color, depth]: [&Name; 2],
    ) -> bool {
        let (gl, (layout, kind), texture) = (&self.gl, layout_of(format), gl::TEXTURE_2D);
        let (color, depth) = (cast(color), cast(depth));
        let Profile { depth_format, depth_attachment, .. } = self.profile;
        gl.tex_parameteri(texture, gl::TEXTURE_MIN_FILTER, gl::NEAREST as i32);
        let sized = gl.tex_image_2d_with_i32_and_i32_and_i32_and_format_and_type_and_opt_u8_array(
            texture,
            0,
            stored_as as i32,
            width,
            height,
            0,
            layout,
            kind,
            None,
        );
        gl.renderbuffer_storage(gl::RENDERBUFFER, depth_format, width, height);
        gl.framebuffer_texture_2d(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, texture, color, 0);
        gl.framebuffer_renderbuffer(gl::FRAMEBUFFER, depth_attachment, gl::RENDERBUFFER, depth);
        sized.is_ok() && gl.check_framebuffer_status(gl::FRAMEBUFFER) == gl::FRAMEBUFFER_COMPLETE
    }

    pub fn clear(&self, format: IdFormat) {
        if format == IdFormat::Wide {
            self.gl.clear_bufferuiv_with_u32_array(gl::COLOR, 0, &[0; 4]);
            self.gl.clear(gl::DEPTH_BUFFER_BIT);
        } else {
            self.gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        }
    }

    pub fn read(&self, format: IdFormat, [x, y, width, height]: [i32; 4]) -> Vec<u8> {
        let (layout, kind) = layout_of(format);
        let bytes = Uint8Array::new_with_length((width * height) as u32 * pixel_bytes(format));
        // WebGL insists on an array of the pixels' own type.
        let words = Uint32Array::new(&bytes.buffer());
        let into: &js_sys::Object = if format == IdFormat::Wide { &words } else { &bytes };
        let gl = &self.gl;
        match gl.read_pixels_with_opt_array_buffer_view(
            x,
            y,
            width,
            height,
            layout,
            kind,
            Some(into),
        ) {
            Ok(()) => bytes.to_vec(),
            Err(_) => Vec::new(),
        }
    }

    pub fn start_read(&self, format: IdFormat, area: [i32; 4], length: i32) -> Option<Fence> {
        let ([x, y, width, height], (layout, kind)) = (area, layout_of(format));
        self.gl.buffer_data_with_i32(gl::PIXEL_PACK_BUFFER, length, gl::STREAM_READ);
        self.gl.read_pixels_with_i32(x, y, width, height, layout, kind, 0).ok()?;
        let fence = self.gl.fence_sync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0);
        self.gl.flush();
        fence
    }

    pub fn status(&self, fence: &Fence) -> u32 {
        self.gl.client_wait_sync_with_u32(fence, 0, 0)
    }

    pub fn delete_fence(&self, fence: Fence) {
        self.gl.delete_sync(Some(&fence));
    }

    pub fn finish_read(&self, length: i32) -> Option<Vec<u8>> {
        let mut bytes = vec![0; length as usize];
        self.gl.get_buffer_sub_data_with_i32_and_u8_array(gl::PIXEL_PACK_BUFFER, 0, &mut bytes);
        Some(bytes)
    }
}

impl Drop for Api {
    fn drop(&mut self) {
        match self.profile.is_modern {
            _ if self.is_lost() => {}
            true => self.gl.delete_sync(cast(&self.witness)),
            false => self.gl.delete_shader(cast(&self.witness)),
        }
    }
}

fn cast<T: JsCast>(name: &Name) -> Option<&T> {
    name.as_ref().map(JsCast::unchecked_ref)
}

fn pixel_bytes(format: IdFormat) -> u32 {
    format.bytes_per_pixel() as u32
}
