//! pick3d's selection buffer, inside your own wgpu device.
//!
//! You draw each object in its id, with your own buffers and vertex shaders. An `IdBuffer` does the
//! rest: the off-screen target, the cropped projection and the read. It records into your encoder,
//! and never submits or blocks unasked.
//!
//! Switch on the feature for your version of wgpu, and use its module. The modules are alike.
//!
//! | wgpu | Feature | Module |
//! |---|---|---|
//! | 30 | `wgpu-30` | `v30` |
//! | 31 | `wgpu-31` | `v31` |

#![forbid(unsafe_code)]
#![allow(clippy::duplicate_mod, reason = "one source is compiled for each version of wgpu")]

mod error;

pub use error::Error;

/// Declarations to put before your own WGSL.
///
/// ```wgsl
#[doc = include_str!("snippet.wgsl")]
/// ```
pub const WGSL_SNIPPET: &str = include_str!("snippet.wgsl");

/// Declares the module for one version of wgpu, given what its texture descriptor has besides.
macro_rules! version {
    ($module:ident, $feature:literal, $wgpu:ident, { $($texture_fields:tt)* }) => {
        #[doc = concat!("The selection buffer for hosts on `", $feature, "`.")]
        #[cfg(feature = $feature)]
        #[path = "shared"]
        pub mod $module {
            mod buffer;
            mod cropped;
            mod loss;
            mod pipeline;
            mod readback;
            mod target;

            pub use buffer::IdBuffer;
            pub use cropped::Cropped;
            pub use readback::Ticket;
            use $wgpu as wgpu;

            fn texture_descriptor(
                size: wgpu::Extent3d,
                format: wgpu::TextureFormat,
                usage: wgpu::TextureUsages,
            ) -> wgpu::TextureDescriptor<'static> {
                wgpu::TextureDescriptor {
                    label: Some("pick3d"),
                    size,
                    mip_level_count: 1,
                    sample_count: 1,
                    dimension: wgpu::TextureDimension::D2,
                    format,
                    usage,
                    view_formats: &[],
                    $($texture_fields)*
                }
            }
        }
    };
}

version!(v30, "wgpu-30", wgpu_30, {});
version!(v31, "wgpu-31", wgpu_31, { texture_binding_view_dimension: None });
