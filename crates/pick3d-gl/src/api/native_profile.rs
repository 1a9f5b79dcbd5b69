//! What a native context can do, from its version and its extensions.

use glow::HasContext;

use super::{CLIP_MODES, DEPTH_CLAMP, FILLED, POLYGON_MODE, Profile, gl};
use crate::Error;

/// The fixed-function state that would tint or drop a flat colour.
const LEGACY_SWITCHES: [u32; 10] = [
    ALPHA_TEST,
    COLOR_SUM,
    FOG,
    LIGHTING,
    LINE_STIPPLE,
    POLYGON_STIPPLE,
    gl::TEXTURE_1D,
    gl::TEXTURE_2D,
    gl::TEXTURE_3D,
    gl::TEXTURE_CUBE_MAP,
];
const ALPHA_TEST: u32 = 0x0BC0;
const COLOR_SUM: u32 = 0x8458;
const FOG: u32 = 0x0B60;
const LIGHTING: u32 = 0x0B50;
const LINE_STIPPLE: u32 = 0x0B24;
const POLYGON_STIPPLE: u32 = 0x0B42;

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
        profile.clip_control = has_clip_control.then_some(CLIP_MODES);
        let has_depth_clamp = self.is_desktop_from(3, 2)
            || self.has("GL_ARB_depth_clamp")
            || self.has("GL_EXT_depth_clamp");
        profile.switches.extend(has_depth_clamp.then_some(DEPTH_CLAMP));
        Ok(profile)
    }

    fn embedded(&self) -> Profile {
        let mut profile = Profile::embedded(self.is_embedded_from(3, 0));
        if !profile.is_modern && self.has("GL_OES_depth24") {
            profile.depth_format = gl::DEPTH_COMPONENT24;
        }
        if self.has("GL_EXT_clip_cull_distance") {
            profile.switch_off_clip_distances(8);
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
        switches.extend(is_modern.then_some(gl::RASTERIZER_DISCARD));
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
            values: vec![(POLYGON_MODE, FILLED)],
            ..Profile::embedded(true)
        };
        profile.switch_off_clip_distances(if is_modern { 8 } else { 6 });
        profile.packing.push(gl::PACK_SWAP_BYTES);
        Ok(profile)
    }
}
