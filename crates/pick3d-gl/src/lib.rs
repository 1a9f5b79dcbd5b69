//! pick3d's selection buffer, inside your own OpenGL, OpenGL ES or WebGL context.
//!
//! You draw each object in its id, with your own buffers and vertex shaders. An [`IdBuffer`] does
//! the rest: the off-screen target, the state, the cropped projection and the read.
//!
//! ```no_run
//! # fn frame(buffer: &mut pick3d_gl::IdBuffer, view: &pick3d::View) -> Result<(), pick3d_gl::Error> {
//! # let draw_ids = |_crop: [[f32; 4]; 4]| {};
//! let region = pick3d::IdRegion::around(view, [320.0, 200.0], 0.0);
//! let ticket = buffer.request(&region, |region| draw_ids(region.crop()))?;
//!
//! // A frame or so later:
//! if let Some(ids) = buffer.poll(&ticket)? {
//!     println!("{:?}", ids.nearest().map(|sample| sample.id));
//! }
//! # Ok(())
//! # }
//! ```
//!
//! | Context | Formats | Reads |
//! |---|---|---|
//! | OpenGL 3.2, ES 3, WebGL 2 | Both | Asynchronous |
//! | OpenGL 3.0 | Both | Asynchronous with `GL_ARB_sync` |
//! | OpenGL 2.1 with framebuffer objects | `Rgba8` | Asynchronous with `GL_ARB_sync` |
//! | ES 2, WebGL 1 | `Rgba8` | Blocking |

mod api;
mod buffer;
mod context;
mod error;
mod readback;
mod shaders;
mod state;
mod target;

pub use buffer::IdBuffer;
pub use error::Error;
pub use readback::Ticket;
pub use shaders::GLSL_SNIPPET;
