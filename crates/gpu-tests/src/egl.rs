//! Headless contexts from Mesa.

use std::ffi::{CStr, c_void};
use std::sync::LazyLock;

use glow::HasContext;
use khronos_egl as egl;

const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;

static EGL: LazyLock<egl::DynamicInstance<egl::EGL1_5>> = LazyLock::new(|| {
    // SAFETY: the system's libEGL is EGL.
    unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }.expect("no libEGL")
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flavour {
    Core,
    Compatibility,
    Gl30,
    Gl21,
    Es3,
    Es2,
}

impl Flavour {
    /// Mesa gives its newest version unless it is told not to.
    pub fn environment(self) -> &'static [(&'static str, &'static str)] {
        const WITHOUT_EXTRAS: (&str, &str) = (
            "MESA_EXTENSION_OVERRIDE",
            "-GL_ARB_sync -GL_ARB_clip_control -GL_EXT_clip_control -GL_ARB_framebuffer_object",
        );
        match self {
            Self::Gl30 => &[("MESA_GL_VERSION_OVERRIDE", "3.0")],
            Self::Gl21 => &[("MESA_GL_VERSION_OVERRIDE", "2.1"), WITHOUT_EXTRAS],
            Self::Es2 => &[("MESA_GLES_VERSION_OVERRIDE", "2.0"), WITHOUT_EXTRAS],
            _ => &[],
        }
    }

    pub fn is_modern(self) -> bool {
        !matches!(self, Self::Gl21 | Self::Es2)
    }

    pub fn is_embedded(self) -> bool {
        matches!(self, Self::Es2 | Self::Es3)
    }
}

/// Current on its thread from when it is made.
pub struct Context {
    pub gl: glow::Context,
    pub flavour: Flavour,
    display: egl::Display,
    context: egl::Context,
}

impl Context {
    pub fn new(flavour: Flavour) -> Self {
        let attributes: &[_] = match flavour {
            Flavour::Core => &[egl::CONTEXT_MAJOR_VERSION, 3, egl::CONTEXT_MINOR_VERSION, 3],
            Flavour::Es2 | Flavour::Es3 => &[egl::CONTEXT_MAJOR_VERSION, 2],
            _ => &[],
        };
        // SAFETY: the surfaceless platform takes the default display.
        let display = unsafe {
            EGL.get_platform_display(
                PLATFORM_SURFACELESS,
                egl::DEFAULT_DISPLAY,
                &[egl::ATTRIB_NONE],
            )
        };
        let display = display.expect("no surfaceless EGL");
        EGL.initialize(display).unwrap();
        let api = if flavour.is_embedded() { egl::OPENGL_ES_API } else { egl::OPENGL_API };
        EGL.bind_api(api).unwrap();
        let any_config = [egl::SURFACE_TYPE, 0, egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::NONE];
        let config = EGL.choose_first_config(display, &any_config).unwrap().unwrap();
        let attributes = [attributes, &[egl::NONE]].concat();
        let context = EGL.create_context(display, config, None, &attributes).unwrap();
        EGL.make_current(display, None, None, Some(context)).unwrap();
        // SAFETY: the context is current.
        let gl = unsafe { glow::Context::from_loader_function_cstr(Self::address) };
        let version = gl.version();
        assert_eq!(version.is_embedded, flavour.is_embedded());
        assert_eq!(version.major >= 3, flavour.is_modern(), "{version:?}");
        assert!(flavour != Flavour::Gl30 || (version.major, version.minor) == (3, 0));
        Self { gl, flavour, display, context }
    }

    pub fn address(name: &CStr) -> *const c_void {
        EGL.get_proc_address(name.to_str().unwrap()).map_or(std::ptr::null(), |found| found as _)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: the context is current.
        let error = unsafe { self.gl.get_error() };
        EGL.make_current(self.display, None, None, None).unwrap();
        EGL.destroy_context(self.display, self.context).unwrap();
        assert!(error == glow::NO_ERROR || std::thread::panicking(), "GL error {error:#x}");
    }
}
