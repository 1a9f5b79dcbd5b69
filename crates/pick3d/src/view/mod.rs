//! Cameras: from a pixel to a ray, and from a point back to its pixel.

mod beam;
mod camera;
mod clip_space;
mod ray;
mod viewport;

use glam::{DAffine3, DMat3, DMat4, DVec2, DVec3};

pub(crate) use beam::Beam;
pub(crate) use camera::{Camera, Projection};
pub use clip_space::ClipSpace;
pub use ray::Ray;
pub use viewport::{Viewport, pixel_from_logical};

use crate::Error;
use crate::math::{Matrix, Plane, Rect, affine, matrix, vec2, vec3};

/// A camera and the viewport that it draws into.
///
/// Any perspective or orthographic projection will do: off-axis, reversed or with no far plane.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// Its screen is in pixels from the viewport's centre.
    pub(crate) camera: Camera,
    /// Inverts the camera: a direction from `(x, y, 1)` in perspective, else a start from `(x, y, 0)`.
    from_screen: DMat3,
    /// For points measured from the camera's origin.
    pub(crate) clip_from_eye: DMat4,
    clip_space: ClipSpace,
    viewport: Viewport,
}

impl View {
    /// From the view and projection matrices that the scene is drawn with.
    ///
    /// # Errors
    /// If a matrix is singular or not finite, the view matrix is not affine, or the viewport is empty.
    pub fn new(
        view_from_world: impl Matrix,
        clip_from_view: impl Matrix,
        clip_space: ClipSpace,
        viewport: Viewport,
    ) -> Result<Self, Error> {
        let view_matrix = affine(view_from_world);
        let view_matrix = view_matrix.ok_or(Error::NotAffine("the view matrix"))?;
        Self::build(Some(view_matrix), matrix(clip_from_view), clip_space, viewport)
    }

    /// From one model-view-projection matrix.
    ///
    /// Results are in the matrix's input space. Orthographic distances count from the near plane.
    ///
    /// # Errors
    /// If the matrix is singular or not finite, or the viewport is empty.
    pub fn from_combined(
        clip_from_world: impl Matrix,
        clip_space: ClipSpace,
        viewport: Viewport,
    ) -> Result<Self, Error> {
        Self::build(None, matrix(clip_from_world), clip_space, viewport)
    }

    fn build(
        view_matrix: Option<DAffine3>,
        clip_from_view: DMat4,
        clip_space: ClipSpace,
        viewport: Viewport,
    ) -> Result<Self, Error> {
        const PROJECTION: &str = "the projection matrix";
        if !viewport.is_valid() {
            return Err(Error::Invalid(
                "the viewport must be finite, with a positive width and height of at most a million pixels",
            ));
        }
        if !clip_from_view.is_finite() {
            return Err(Error::NotFinite(PROJECTION));
        }
        if !clip_from_view.determinant().is_normal() {
            return Err(Error::Singular(PROJECTION));
        }
        let view_from_world = view_matrix.unwrap_or(DAffine3::IDENTITY);
        let world_from_view =
            invert(view_from_world.matrix3).ok_or(Error::Singular("the view matrix"))?;

        let [x, y, _, w] = rows(&clip_from_view);
        let eye = match view_matrix {
            _ if w.normal != DVec3::ZERO => meet([x, y, w]),
            Some(_) => Some(DVec3::ZERO),
            None => meet([x, y, ends(&clip_from_view, clip_space)[0]]),
        };
        let eye = eye.ok_or(Error::Singular(PROJECTION))?;
        let origin = world_from_view * (eye - view_from_world.translation);
        let clip_from_eye =
            clip_from_view * DMat4::from_mat3_translation(view_from_world.matrix3, eye);
        let eye_plane = view_matrix.map(|matrix| matrix.matrix3.row(2));
        let (camera, from_screen) = focus(origin, &clip_from_eye, eye_plane, clip_space, &viewport)
            .filter(|_| origin.is_finite() && clip_from_eye.is_finite())
            .ok_or(Error::Singular(PROJECTION))?;
        Ok(Self { camera, from_screen, clip_from_eye, clip_space, viewport })
    }

    /// The rectangle that the view is drawn into.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// The depth convention of its projection.
    pub fn clip_space(&self) -> ClipSpace {
        self.clip_space
    }

    /// The projection matrix times the view matrix, column-major.
    pub fn clip_from_world(&self) -> [[f64; 4]; 4] {
        (self.clip_from_eye * DMat4::from_translation(-self.camera.origin)).to_cols_array_2d()
    }

    /// The unproject matrix: the inverse of [`Self::clip_from_world`].
    pub fn world_from_clip(&self) -> [[f64; 4]; 4] {
        (DMat4::from_translation(self.camera.origin) * self.clip_from_eye.inverse())
            .to_cols_array_2d()
    }

    /// The picking ray under a pointer, from the near plane to the far plane.
    ///
    /// `None` outside the viewport.
    #[inline(always)]
    pub fn ray(&self, pixel: [impl Into<f64>; 2]) -> Option<Ray> {
        let pixel = vec2(pixel);
        if !self.viewport.contains(pixel.to_array()) {
            return None;
        }
        self.ray_at(self.screen(pixel))
    }

    /// A point's pixel and normalised depth, as `[x, y, depth]`, inside the viewport or not.
    ///
    /// `None` if the point is not in front of a perspective eye.
    pub fn project(&self, point: [impl Into<f64>; 3]) -> Option<[f64; 3]> {
        let point = vec3(point) - self.camera.origin;
        let clip = self.clip_from_eye * point.extend(1.0);
        let projected =
            (self.camera.screen(point) + self.viewport.centre()).extend(clip.z / clip.w);
        (clip.w > 0.0 && projected.is_finite()).then(|| projected.into())
    }

    /// The point at a pixel and a normalised depth: the inverse of [`Self::project`].
    ///
    /// `None` if it is at infinity, as an infinite far plane is.
    pub fn unproject(&self, pixel: [impl Into<f64>; 2], depth: impl Into<f64>) -> Option<[f64; 3]> {
        let (start, direction) = self.line_at(self.screen(vec2(pixel)));
        let [_, _, z, w] = rows(&self.clip_from_eye);
        let at_depth = z.plus(-depth.into(), &w);
        let along = -at_depth.at(start) / at_depth.normal.dot(direction);
        let point = self.camera.origin + (start + direction * along);
        point.is_finite().then(|| point.into())
    }

    /// A window pixel on the camera's screen.
    pub(crate) fn screen(&self, pixel: DVec2) -> DVec2 {
        pixel - self.viewport.centre()
    }

    /// The viewport on the camera's screen.
    pub(crate) fn screen_rect(&self) -> Rect {
        let max = 0.5 * DVec2::from(self.viewport.size());
        Rect { min: -max, max }
    }

    #[inline(always)]
    pub(crate) fn ray_at(&self, screen: DVec2) -> Option<Ray> {
        let (start, heading) = self.heading_at(screen);
        self.camera.ray_from(start, heading)
    }

    pub(crate) fn line_at(&self, screen: DVec2) -> (DVec3, DVec3) {
        let (start, direction) = self.heading_at(screen);
        (start, direction / direction.length())
    }

    /// The start of a line of sight, from the camera's origin, and its direction, at least 1 long.
    #[inline]
    pub(crate) fn heading_at(&self, screen: DVec2) -> (DVec3, DVec3) {
        match self.camera.projection {
            Projection::Perspective => (DVec3::ZERO, self.from_screen * screen.extend(1.0)),
            Projection::Orthographic { direction, .. } => {
                let at_origin = DVec2::new(self.camera.x.offset, self.camera.y.offset);
                (self.from_screen * (screen - at_origin).extend(0.0), direction)
            }
        }
    }
}

/// The camera of a projection, and its inverse.
fn focus(
    origin: DVec3,
    clip_from_eye: &DMat4,
    eye_plane: Option<DVec3>,
    clip_space: ClipSpace,
    viewport: &Viewport,
) -> Option<(Camera, DMat3)> {
    let [x, y, _, w] = rows(clip_from_eye);
    let ends = ends(clip_from_eye, clip_space);
    let pixels = viewport.pixels_per_ndc();
    if w.normal != DVec3::ZERO {
        // The origin is where these three vanish, so their offsets are only rounding.
        let normals = [x.normal * pixels.x, y.normal * pixels.y, w.normal];
        let [x, y, w] = normals.map(|normal| Plane::new(normal, 0.0));
        let camera = Camera { origin, x, y, w, ends, projection: Projection::Perspective };
        // The scale keeps every heading at least 1 long, so that its square cannot vanish.
        return Some((camera, invert_rows(normals)? * w.normal.length()));
    }
    let (x, y) = (x.scaled(pixels.x / w.offset), y.scaled(pixels.y / w.offset));
    let axis = x.normal.cross(y.normal).try_normalize()?;
    let direction = axis * axis.dot(ends[0].normal).signum();
    let across = eye_plane.unwrap_or(ends[0].normal);
    let depth = across / across.dot(direction);
    let projection = Projection::Orthographic { direction, depth };
    let camera = Camera { origin, x, y, w: Plane::ONE, ends, projection };
    Some((camera, invert_rows([x.normal, y.normal, depth])?))
}

fn rows(matrix: &DMat4) -> [Plane; 4] {
    [0, 1, 2, 3].map(|row| Plane::from_row(matrix.row(row)))
}

/// The near and far planes, facing each other.
fn ends(projection: &DMat4, clip_space: ClipSpace) -> [Plane; 2] {
    let [_, _, z, w] = rows(projection);
    let inward = (clip_space.far() - clip_space.near()).signum();
    [z.plus(-clip_space.near(), &w).scaled(inward), z.plus(-clip_space.far(), &w).scaled(-inward)]
}

/// The point that three planes share.
fn meet(planes: [Plane; 3]) -> Option<DVec3> {
    let offsets = DVec3::from_array(planes.map(|plane| plane.offset));
    Some(invert_rows(planes.map(|plane| plane.normal))? * -offsets)
}

fn invert_rows([first, second, third]: [DVec3; 3]) -> Option<DMat3> {
    invert(DMat3::from_cols(first, second, third).transpose())
}

fn invert(matrix: DMat3) -> Option<DMat3> {
    matrix.determinant().is_normal().then(|| matrix.inverse()).filter(DMat3::is_finite)
}
