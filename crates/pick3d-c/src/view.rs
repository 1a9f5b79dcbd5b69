//! Cameras.

use pick3d::{ClipSpace, View, Viewport};

use crate::handles::Table;
use crate::memory::{Growable, In, Out};
use crate::status::{guard, pick3d_status};
use crate::values::{decode, pick3d_matrix};

pub(crate) static VIEWS: Table<View> = Table::new("view");

/// A camera and a viewport, at one moment. Make a new one when they change.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_view {
    pub id: u64,
}

/// The depths of the near and the far plane.
pub type pick3d_clip_space = u32;
/// -1 and 1.
pub const PICK3D_CLIP_SPACE_OPENGL: pick3d_clip_space = 0;
/// 1 and -1.
pub const PICK3D_CLIP_SPACE_OPENGL_REVERSED: pick3d_clip_space = 1;
/// 0 and 1, as in Direct3D, Metal and Vulkan too. y is up.
pub const PICK3D_CLIP_SPACE_WGPU: pick3d_clip_space = 2;
/// 1 and 0.
pub const PICK3D_CLIP_SPACE_WGPU_REVERSED: pick3d_clip_space = 3;

const CLIP_SPACES: [ClipSpace; 4] =
    [ClipSpace::OPENGL, ClipSpace::OPENGL_REVERSED, ClipSpace::WGPU, ClipSpace::WGPU_REVERSED];

#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_view_desc {
    pub struct_size: usize,
    /// Leave it out if `clip_from_view` is the product of both.
    pub view_from_world: pick3d_matrix,
    pub clip_from_view: pick3d_matrix,
    pub clip_space: pick3d_clip_space,
    pub width: f64,
    pub height: f64,
    /// The viewport's corner in the window.
    pub origin: [f64; 2],
}

impl Growable for pick3d_view_desc {}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_view_create(
    desc: In<pick3d_view_desc>,
    view: Out<pick3d_view>,
) -> pick3d_status {
    guard(|| {
        view.set("view", || {
            let desc = desc.read("desc")?;
            let (camera, lens) = (desc.view_from_world, desc.clip_from_view.read()?);
            let clip_space = decode(&CLIP_SPACES, desc.clip_space, "clip space")?;
            let viewport = Viewport::new(desc.width, desc.height).with_origin(desc.origin);
            let view = match camera.floats.is_null() && camera.doubles.is_null() {
                true => View::from_combined(lens, clip_space, viewport),
                false => View::new(camera.read()?, lens, clip_space, viewport),
            };
            Ok(pick3d_view { id: VIEWS.insert(view?) })
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_view_destroy(view: pick3d_view) -> pick3d_status {
    guard(|| VIEWS.remove(view.id))
}

/// From a position (3 numbers) to its pixel and depth (3 numbers), or to NaN if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_view_project(
    view: pick3d_view,
    position: In<f64>,
    pixel: Out<f64>,
) -> pick3d_status {
    guard(|| {
        pixel.cast().set("pixel", || {
            Ok(VIEWS
                .get(view.id)?
                .project(position.array::<3>("position")?)
                .unwrap_or([f64::NAN; 3]))
        })
    })
}

/// The ray through a pixel: its origin, then its unit direction (6 numbers), or NaN if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_view_ray(
    view: pick3d_view,
    x: f64,
    y: f64,
    ray: Out<f64>,
) -> pick3d_status {
    guard(|| {
        ray.cast().set("ray", || {
            let ray = VIEWS.get(view.id)?.ray([x, y]);
            Ok(ray.map_or([[f64::NAN; 3]; 2], |ray| [ray.origin(), ray.direction()]))
        })
    })
}
