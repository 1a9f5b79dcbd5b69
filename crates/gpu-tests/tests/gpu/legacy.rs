//! The fixed-function pipeline.

/// Calls a function of old OpenGL, which glow leaves out.
macro_rules! legacy {
    ($name:literal, ($($argument:expr => $kind:ty),*) $(-> $result:ty)?) => {{
        let name: &std::ffi::CStr = $name;
        // SAFETY: the context is current, the signature is the specification's, and each pointer
        // is to as many values as the function takes.
        unsafe {
            let function: extern "system" fn($($kind),*) $(-> $result)? =
                std::mem::transmute(crate::hosts::Context::address(name));
            function($($argument),*)
        }
    }};
}

pub(crate) use legacy;
