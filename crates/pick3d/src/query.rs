//! The question that a pick asks.

use glam::{DVec2, DVec3};

use crate::math::vec2;
use crate::view::{Beam, Camera};
use crate::{Error, Filter, Ray, Scene, View};

/// Where to pick: under a pointer, made by [`View::at`], or along a free ray.
///
/// A pointer outside the viewport, and a radius that is negative or NaN, hit nothing.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    pub(crate) aim: Aim<'a>,
    pub(crate) radius: f64,
    pub(crate) filter: Filter<'a>,
    pub(crate) lists_neighbours: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim<'a> {
    Pointer(&'a View, DVec2),
    Tube(Ray),
    Cone(Ray),
}

impl View {
    /// Asks what is under a pointer, given in window pixels from the top left.
    #[inline]
    pub fn at(&self, pixel: [impl Into<f64>; 2]) -> Query<'_> {
        Query::new(Aim::Pointer(self, vec2(pixel)))
    }
}

impl<'a> Query<'a> {
    #[inline]
    fn new(aim: Aim<'a>) -> Self {
        Self { aim, radius: 0.0, filter: Filter::new(), lists_neighbours: false }
    }

    /// Asks what a free ray meets, such as an XR controller's. Its radius is in world units.
    ///
    /// A free ray has no pixels, so segments and points have no width: give it a radius to hit them.
    #[inline]
    pub fn along(ray: Ray) -> Self {
        Self::new(Aim::Tube(ray))
    }

    /// Like [`Self::along`], but the radius is an angle from the ray: in radians, below a right angle.
    pub fn cone(ray: Ray, half_angle: f64) -> Self {
        Self::new(Aim::Cone(ray)).with_radius(half_angle)
    }

    /// Also reaches what comes this close: in pixels, for a pointer. The default is 0.
    #[must_use]
    #[inline]
    pub fn with_radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Sets the roles of the objects, and the clip planes.
    #[must_use]
    pub fn with_filter(self, filter: Filter<'a>) -> Self {
        Self { filter, ..self }
    }

    /// Makes [`Scene::pick_all`](crate::Scene::pick_all) list every triangle at an edge or a vertex
    /// that the ray passes through, as three.js does, and not only the lowest.
    ///
    /// ```
    /// # use pick3d::{Geometry, Object, Query, Ray, Scene};
    /// let corners = vec![[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
    /// let mut scene = Scene::new();
    /// scene.insert(Object::new(Geometry::triangles(corners, vec![0_u32, 1, 2, 0, 2, 3])?))?;
    /// let diagonal = Query::along(Ray::new([0.5, 0.5, 1.0], [0.0, 0.0, -1.0])?);
    /// assert_eq!(scene.pick_all(&diagonal).len(), 1);
    /// assert_eq!(scene.pick_all(&diagonal.with_neighbours(true)).len(), 2);
    /// # Ok::<(), pick3d::Error>(())
    /// ```
    #[must_use]
    pub fn with_neighbours(self, lists_neighbours: bool) -> Self {
        Self { lists_neighbours, ..self }
    }

    /// Makes a job that borrows nothing, to run on another thread: `query.detach(Scene::pick_all)`.
    ///
    /// # Errors
    /// If its filter has a closure.
    pub fn detach<T, F>(&self, run: F) -> Result<impl Fn(&Scene) -> T + Send + use<T, F>, Error>
    where
        F: Fn(&Scene, &Query) -> T + Send,
    {
        let (filter, Self { radius, lists_neighbours, .. }) = (self.filter.detached()?, *self);
        let aim = match self.aim {
            Aim::Pointer(view, pixel) => Ok((view.clone(), pixel)),
            Aim::Tube(ray) => Err(Aim::Tube(ray)),
            Aim::Cone(ray) => Err(Aim::Cone(ray)),
        };
        Ok(move |scene: &Scene| {
            let aim = aim.as_ref().map_or_else(|free| *free, |it| Aim::Pointer(&it.0, it.1));
            run(scene, &Query { aim, radius, filter: filter.get(), lists_neighbours })
        })
    }

    /// `None` if the query can hit nothing.
    pub(crate) fn ray(&self) -> Option<Ray> {
        self.ray_unless(|_, _| false)
    }

    /// The same, but `None` at once if a pointer's line, a point and a direction, `is_missed`.
    #[inline(always)]
    pub(crate) fn ray_unless(&self, is_missed: impl Fn(DVec3, DVec3) -> bool) -> Option<Ray> {
        match self.aim {
            _ if self.radius.is_nan() || self.radius < 0.0 => None,
            Aim::Pointer(view, pixel) => {
                let (start, heading) = view.heading_at(view.screen(pixel));
                let is_outside = !view.viewport().contains(pixel.to_array());
                let is_idle = is_outside || is_missed(view.camera.origin + start, heading);
                if is_idle { None } else { view.camera.ray_from(start, heading) }
            }
            Aim::Tube(ray) => Some(ray),
            Aim::Cone(ray) => (self.radius < std::f64::consts::FRAC_PI_2).then_some(ray),
        }
    }

    pub(crate) fn beam(&self) -> Beam {
        let (camera, centre, radius) = match self.aim {
            Aim::Pointer(view, pixel) => (view.camera, view.screen(pixel), self.radius),
            Aim::Tube(ray) => (Camera::tube(&ray), DVec2::ZERO, self.radius),
            Aim::Cone(ray) => (Camera::cone(&ray), DVec2::ZERO, self.radius.tan()),
        };
        let has_pixels = matches!(self.aim, Aim::Pointer(..));
        Beam::new(camera, centre, radius, has_pixels)
    }

    /// A gap on the beam's screen, in the unit of the radius.
    pub(crate) fn in_radius_unit(&self, gap: f64) -> f64 {
        if matches!(self.aim, Aim::Cone(_)) { gap.atan() } else { gap }
    }
}
