//! The off-screen framebuffer: ids and depth.

use pick3d::IdFormat;

use crate::Error;
use crate::api::{Api, Name, gl};
use crate::state::Saved;

pub(crate) struct Target {
    pub format: IdFormat,
    pub framebuffer: Name,
    color: Name,
    depth: Name,
    size: [u32; 2],
    longest_side: u32,
}

impl Target {
    pub fn new(api: &Api, format: IdFormat) -> Result<Self, Error> {
        match format {
            IdFormat::Rgba8 => {}
            IdFormat::Wide if api.profile.is_modern => {}
            _ => return Err(Error::Unsupported("OpenGL 3, ES 3 or WebGL 2 for this format")),
        }
        let limits = [gl::MAX_TEXTURE_SIZE, gl::MAX_RENDERBUFFER_SIZE].map(|name| api.get(name)[0]);
        let [viewport_width, viewport_height, ..] = api.get(gl::MAX_VIEWPORT_DIMS);
        Ok(Self {
            format,
            framebuffer: api.create(gl::FRAMEBUFFER),
            color: api.create(gl::TEXTURE_2D),
            depth: api.create(gl::RENDERBUFFER),
            size: [0, 0],
            longest_side: limits[0].min(limits[1]).min(viewport_width).min(viewport_height) as u32,
        })
    }

    pub fn resize(&mut self, api: &Api, size: [u32; 2]) -> Result<(), Error> {
        let size = size.map(|side| side.max(1));
        if size == self.size {
            return Ok(());
        }
        let bytes = f64::from(size[0]) * f64::from(size[1]) * self.format.bytes_per_pixel() as f64;
        if size[0].max(size[1]) > self.longest_side || bytes > i32::MAX.into() {
            return Err(Error::TooLarge { size });
        }
        let mut saved = Saved::default();
        saved.bind_framebuffer(api, &self.framebuffer);
        saved.bind(api, gl::TEXTURE_2D, &self.color);
        saved.bind(api, gl::RENDERBUFFER, &self.depth);
        if api.profile.has_pixel_buffers {
            saved.bind(api, gl::PIXEL_UNPACK_BUFFER, &None);
        }
        let stored_as =
            if self.format == IdFormat::Wide { gl::RGBA32UI } else { api.profile.rgba8_format };
        let sides = size.map(|side| side as i32);
        let is_complete = api.allocate(self.format, stored_as, sides, [&self.color, &self.depth]);
        saved.restore(api);
        self.size = if is_complete { size } else { [0, 0] };
        match is_complete {
            true => Ok(()),
            false if api.is_lost() => Err(Error::Lost),
            false if size == [1, 1] => Err(Error::Unsupported("a framebuffer of this format")),
            false => Err(Error::TooLarge { size }),
        }
    }

    /// The rectangle that `glReadPixels` takes, which counts rows from the bottom.
    pub fn area(&self, [left, top]: [u32; 2], [width, height]: [u32; 2]) -> [i32; 4] {
        [left, self.size[1] - top - height, width, height].map(|value| value as i32)
    }

    pub fn delete(&self, api: &Api) {
        api.delete(gl::FRAMEBUFFER, &self.framebuffer);
        api.delete(gl::TEXTURE_2D, &self.color);
        api.delete(gl::RENDERBUFFER, &self.depth);
    }
}
