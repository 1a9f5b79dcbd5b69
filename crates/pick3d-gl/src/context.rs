//! Makes a selection buffer in the host's context, on each platform.

#[cfg(not(target_arch = "wasm32"))]
use std::ffi::{CStr, c_void};

use pick3d::IdFormat;
#[cfg(target_arch = "wasm32")]
use web_sys::{WebGl2RenderingContext, WebGlRenderingContext};

use crate::api::Api;
use crate::{Error, IdBuffer};

#[cfg(not(target_arch = "wasm32"))]
#[allow(unsafe_code, reason = "GL is a C interface")]
impl IdBuffer {
    /// A buffer in the current OpenGL or OpenGL ES context, given its `GetProcAddress`.
    ///
    /// # Safety
    /// `loader` must give that context's functions, or null. The context must be current whenever
    /// the buffer is used or dropped.
    ///
    /// # Errors
    /// If no context is current, or it cannot hold the format.
    pub unsafe fn from_loader(
        mut loader: impl FnMut(&CStr) -> *const c_void,
        format: IdFormat,
    ) -> Result<Self, Error> {
        // SAFETY: the caller makes the same promises.
        Self::new(unsafe { Api::load(&mut loader) }?, format)
    }
}

#[cfg(target_arch = "wasm32")]
impl IdBuffer {
    /// A buffer in a page's WebGL 1 context.
    ///
    /// # Errors
    /// If the context is lost, or the format is not [`IdFormat::Rgba8`].
    pub fn from_webgl1(context: WebGlRenderingContext, format: IdFormat) -> Result<Self, Error> {
        Self::new(Api::webgl1(context), format)
    }

    /// A buffer in a page's WebGL 2 context.
    ///
    /// # Errors
    /// If the context is lost.
    pub fn from_webgl2(context: WebGl2RenderingContext, format: IdFormat) -> Result<Self, Error> {
        Self::new(Api::webgl2(context), format)
    }
}
