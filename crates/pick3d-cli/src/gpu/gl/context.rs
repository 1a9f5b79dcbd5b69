//! An OpenGL context with no window.

use std::ffi::{CStr, c_void};
use std::marker::PhantomData;

use anyhow::{Context as _, Result};
use khronos_egl as egl;

const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;

/// Current on the thread that opened it, until it is dropped.
pub struct Context {
    /// Never unloaded, since a driver's threads may outlive its contexts.
    egl: &'static egl::DynamicInstance<egl::EGL1_5>,
    display: egl::Display,
    stays_on_its_thread: PhantomData<*const ()>,
}

impl Context {
    pub fn open() -> Result<Self> {
        // SAFETY: the system's libEGL is EGL.
        let egl = unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }?;
        let egl = Box::leak(Box::new(egl));
        // SAFETY: both take the default display.
        let display = unsafe {
            egl.get_platform_display(
                PLATFORM_SURFACELESS,
                egl::DEFAULT_DISPLAY,
                &[egl::ATTRIB_NONE],
            )
            .ok()
            .or_else(|| egl.get_display(egl::DEFAULT_DISPLAY))
        };
        let display = display.context("EGL has no display")?;
        egl.initialize(display)?;
        egl.bind_api(egl::OPENGL_API)?;
        let wanted = [egl::SURFACE_TYPE, 0, egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::NONE];
        let config = egl.choose_first_config(display, &wanted)?.context("EGL has no OpenGL")?;
        let version = [egl::CONTEXT_MAJOR_VERSION, 3, egl::CONTEXT_MINOR_VERSION, 3, egl::NONE];
        let context = egl.create_context(display, config, None, &version)?;
        egl.make_current(display, None, None, Some(context))?;
        Ok(Self { egl, display, stays_on_its_thread: PhantomData })
    }

    pub fn address(&self, name: &CStr) -> *const c_void {
        let found = self.egl.get_proc_address(&name.to_string_lossy());
        found.map_or(std::ptr::null(), |function| function as _)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // This frees the context and all that it holds. A failure leaves that to the process's end.
        _ = self.egl.make_current(self.display, None, None, None);
        _ = self.egl.terminate(self.display);
    }
}
