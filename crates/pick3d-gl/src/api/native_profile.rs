//! What a native context can do, from its version and its extensions.

use glow::HasContext;

use super::{Profile, Value, gl};
use crate::Error;

/// The fixed-function state that would tint or drop a flat colour.
const LEGACY_SWITCHES: [u32; 4] = [ALPHA_TEST, FOG, LIGHTING, gl::TEXTURE_2D];
const ALPHA_TEST: u32 = 0x0BC0;
const FOG: u32 = 0x0B60;
const LIGHTING: u32 = 0x0B50;

/// Answers questions about one context.
pub(super) struct Abilities<'a>(pub &'a glow::Context);

impl Abilities<'_> {
    pub fn is_desktop_from(&self, major: u32, minor: u32) -> bool {
        let version = self.0.version();
        !version.is_embedded && (version.major, version.minor) >= (major, minor)
    }

    pub fn is_embedded_from(&self, major: u32, minor: u32) -> bool {
        let version = self.0.version();
        version.is_embedded && (version.major, version.minor) >= (major, minor)
    }

    pub fn has(&self, extension: &str) -> bool {
        self.0.supported_extensions().contains(extension)
    }

    /// `is_legacy` says whether the fixed-function pipeline is there.
    pub fn profile(&self, is_legacy: bool, has_clip_control: bool) -> Result<Profile, Error> {
        let mut profile = if self.is_embedded_from(2, 0) {
            self.embedded()
        } else if self.is_desktop_from(2, 1) {
            self.desktop(is_legacy)?
        } else {
            return Err(Error::Unsupported("OpenGL 2.1 or OpenGL ES 2"));
        };
        let modes = [gl::NEGATIVE_ONE_TO_ONE, gl::ZERO_TO_ONE];
        profile.clip_control = has_clip_control.then(|| modes.map(|z| pair(gl::LOWER_LEFT, z)));
        Ok(profile)
    }

    fn embedded(&self) -> Profile {
        let mut profile = Profile::embedded(self.is_embedded_from(3, 0));
        if !profile.is_modern && self.has("GL_OES_depth24") {
            profile.depth_format = gl::DEPTH_COMPONENT24;
        }
        profile
    }

    fn desktop(&self, is_legacy: bool) -> Result<Profile, Error> {
        let is_modern = self.is_desktop_from(3, 0);
        let has_read_framebuffer = is_modern
            || self.has("GL_ARB_framebuffer_object")
            || self.has("GL_EXT_framebuffer_blit");
        if !(has_read_framebuffer || self.has("GL_EXT_framebuffer_object")) {
            return Err(Error::Unsupported("framebuffer objects"));
        }
        let mut switches = vec![gl::COLOR_LOGIC_OP, gl::LINE_SMOOTH, gl::POLYGON_SMOOTH];
        switches.extend((0..if is_modern { 8 } else { 6 }).map(|plane| gl::CLIP_DISTANCE0 + plane));
        switches.extend(is_modern.then_some(gl::RASTERIZER_DISCARD));
        switches.extend(self.is_desktop_from(3, 2).then_some(gl::DEPTH_CLAMP));
        switches.extend(LEGACY_SWITCHES.into_iter().filter(|_| is_legacy));
        let mut profile = Profile {
            is_modern,
            glsl: [(3, "330"), (2, "150"), (1, "140"), (0, "130")]
                .into_iter()
                .find(|&(minor, _)| self.is_desktop_from(3, minor))
                .map_or("120", |(_, glsl)| glsl),
            has_read_framebuffer,
            has_fences: self.is_desktop_from(3, 2) || self.has("GL_ARB_sync"),
            depth_format: if is_modern { gl::DEPTH_COMPONENT32F } else { gl::DEPTH_COMPONENT24 },
            switches,
            values: vec![(gl::POLYGON_MODE, pair(gl::FILL, gl::FILL))],
            ..Profile::embedded(true)
        };
        profile.packing.push(gl::PACK_SWAP_BYTES);
        Ok(profile)
    }
}

fn pair(first: u32, second: u32) -> Value {
    [first as f32, second as f32, 0.0, 0.0]
}
