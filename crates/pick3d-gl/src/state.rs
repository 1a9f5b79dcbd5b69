//! Changing the host's GL state, and putting it back.

use pick3d::IdRegion;

use crate::api::{Api, CLIP_CONTROL, Name, Value, gl, scalar};

/// What the host had where we changed something.
#[derive(Default)]
#[must_use]
pub(crate) struct Saved {
    switches: Vec<(u32, bool)>,
    values: Vec<(u32, Value)>,
    bindings: Vec<(u32, Name)>,
}

impl Saved {
    /// Sets all that bears on an id reaching the target unchanged.
    pub fn for_drawing(
        api: &Api,
        framebuffer: &Name,
        region: &IdRegion,
        scissor: [i32; 4],
    ) -> Self {
        const OFF: [u32; 5] =
            [gl::BLEND, gl::DITHER, gl::STENCIL_TEST, gl::CULL_FACE, gl::POLYGON_OFFSET_FILL];
        let mut saved = Self::default();
        saved.bind_framebuffer(api, framebuffer);
        OFF.iter().chain(&api.profile.switches).for_each(|&name| saved.switch(api, name, false));
        saved.switch(api, gl::DEPTH_TEST, true);
        saved.switch(api, gl::SCISSOR_TEST, true);

        let [width, height] = region.size().map(|side| side as f32);
        let (near, far) = (region.clip_space().near(), region.clip_space().far());
        let values = [
            (gl::VIEWPORT, [0.0, 0.0, width, height]),
            (gl::SCISSOR_BOX, scissor.map(|value| value as f32)),
            (gl::COLOR_WRITEMASK, [1.0; 4]),
            (gl::COLOR_CLEAR_VALUE, [0.0; 4]),
            (gl::DEPTH_WRITEMASK, scalar(1)),
            (gl::DEPTH_RANGE, [0.0, 1.0, 0.0, 0.0]),
            (gl::DEPTH_CLEAR_VALUE, scalar((near < far).into())),
            (gl::DEPTH_FUNC, scalar(if near < far { gl::LESS } else { gl::GREATER })),
            (gl::CULL_FACE_MODE, scalar(gl::BACK)),
            (gl::FRONT_FACE, scalar(gl::CCW)),
        ];
        for &(name, value) in values.iter().chain(&api.profile.values) {
            saved.set(api, name, value);
        }
        if let Some(modes) = api.profile.clip_control {
            saved.set(api, CLIP_CONTROL, modes[usize::from(near.min(far) == 0.0)]);
        }
        saved
    }

    /// Sets tight packing, into `pack_buffer` or else into memory.
    pub fn for_reading(api: &Api, framebuffer: &Name, pack_buffer: &Name) -> Self {
        let mut saved = Self::default();
        saved.bind_framebuffer(api, framebuffer);
        saved.set(api, gl::PACK_ALIGNMENT, scalar(4));
        api.profile.packing.iter().for_each(|&name| saved.set(api, name, scalar(0)));
        if api.profile.has_pixel_buffers {
            saved.bind(api, gl::PIXEL_PACK_BUFFER, pack_buffer);
        }
        saved
    }

    pub fn bind(&mut self, api: &Api, target: u32, name: &Name) {
        self.bindings.push((target, api.bound(target)));
        api.bind(target, name);
    }

    pub fn bind_framebuffer(&mut self, api: &Api, name: &Name) {
        if api.profile.has_read_framebuffer {
            self.bind(api, gl::DRAW_FRAMEBUFFER, name);
            self.bind(api, gl::READ_FRAMEBUFFER, name);
        } else {
            self.bind(api, gl::FRAMEBUFFER, name);
        }
    }

    fn switch(&mut self, api: &Api, name: u32, on: bool) {
        self.switches.push((name, api.is_on(name)));
        api.switch(name, on);
    }

    fn set(&mut self, api: &Api, name: u32, value: Value) {
        self.values.push((name, api.get(name)));
        api.set(name, value);
    }

    pub fn restore(self, api: &Api) {
        self.switches.iter().for_each(|&(name, on)| api.switch(name, on));
        self.values.iter().for_each(|&(name, value)| api.set(name, value));
        self.bindings.iter().for_each(|(target, name)| api.bind(*target, name));
    }
}
