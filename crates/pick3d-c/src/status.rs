//! Status codes, their messages, and the guard that keeps a panic from reaching C.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{self, AssertUnwindSafe};

/// What a call returns. Later versions may add errors.
pub type pick3d_status = u32;
pub const PICK3D_OK: pick3d_status = 0;
/// A null pointer, a bad length, or a value that is out of range.
pub const PICK3D_ERROR_ARGUMENT: pick3d_status = 1;
/// A handle that is zero, destroyed or of another kind, or an object that is not in the scene.
pub const PICK3D_ERROR_HANDLE: pick3d_status = 2;
/// The GL context lacks something.
pub const PICK3D_ERROR_UNSUPPORTED: pick3d_status = 3;
/// The GL context was lost.
pub const PICK3D_ERROR_LOST: pick3d_status = 4;
/// A bug in pick3d.
pub const PICK3D_ERROR_INTERNAL: pick3d_status = 5;

#[derive(Clone)]
pub(crate) struct Error(pub pick3d_status, pub String);

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

pub(crate) fn bad<T>(message: impl Into<String>) -> Result<T> {
    Err(Error(PICK3D_ERROR_ARGUMENT, message.into()))
}

impl From<pick3d::Error> for Error {
    fn from(error: pick3d::Error) -> Self {
        let is_stale = error == pick3d::Error::UnknownObject;
        Self(if is_stale { PICK3D_ERROR_HANDLE } else { PICK3D_ERROR_ARGUMENT }, error.to_string())
    }
}

impl From<pick3d_gl::Error> for Error {
    fn from(error: pick3d_gl::Error) -> Self {
        let status = match error {
            pick3d_gl::Error::Lost => PICK3D_ERROR_LOST,
            pick3d_gl::Error::Unsupported(_) => PICK3D_ERROR_UNSUPPORTED,
            pick3d_gl::Error::UnknownTicket => PICK3D_ERROR_HANDLE,
            _ => PICK3D_ERROR_ARGUMENT,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> pick3d_status {
    let outcome = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Error(PICK3D_ERROR_INTERNAL, format!("a bug in pick3d: {text}")))
    });
    let Err(Error(status, message)) = outcome else { return PICK3D_OK };
    // A static destructor may call after the thread's own storage is gone.
    _ = MESSAGE.try_with(|last| last.replace(CString::new(message).unwrap_or_default()));
    status
}

/// The cause of this thread's latest error. It is valid until the next one.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_last_error() -> *const c_char {
    MESSAGE.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("oh {}", "no".len())), PICK3D_ERROR_INTERNAL);
        MESSAGE.with_borrow(|it| assert_eq!(it.as_c_str(), c"a bug in pick3d: oh 2"));
    }
}
