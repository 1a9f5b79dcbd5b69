//! The questions that need no view.

use glam::{DAffine3, DVec3};

use crate::math::{Plane, matrix, vec3};
use crate::{Error, Filter, Matrix, Scene};

/// Asks for the nearest point to a position. See [`Scene::nearest`].
#[derive(Clone, Copy, Debug)]
pub struct NearestQuery<'a> {
    pub(super) point: DVec3,
    pub(super) radius: f64,
    pub(super) filter: Filter<'a>,
}

impl<'a> NearestQuery<'a> {
    /// However far away it is.
    ///
    /// # Errors
    /// If the position is not finite.
    #[inline]
    pub fn new(position: [impl Into<f64>; 3]) -> Result<Self, Error> {
        let point = finite(position, "the position")?;
        Ok(Self { point, radius: f64::INFINITY, filter: Filter::new() })
    }

    /// Looks no further than a distance.
    ///
    /// # Errors
    /// If it is negative or NaN.
    pub fn within(self, distance: f64) -> Result<Self, Error> {
        const BAD: Error = Error::Invalid("the distance must not be negative or NaN");
        if distance >= 0.0 { Ok(Self { radius: distance, ..self }) } else { Err(BAD) }
    }

    /// Sets the roles of the objects, and the clip planes.
    #[must_use]
    pub fn with_filter(self, filter: Filter<'a>) -> Self {
        Self { filter, ..self }
    }

    /// Makes a job for another thread, as [`Query::detach`](crate::Query::detach) does.
    ///
    /// # Errors
    /// If its filter has a closure.
    pub fn detach<T, F>(&self, run: F) -> Result<impl Fn(&Scene) -> T + Send + use<T, F>, Error>
    where
        F: Fn(&Scene, &NearestQuery) -> T + Send,
    {
        let (filter, Self { point, radius, .. }) = (self.filter.detached()?, *self);
        Ok(move |scene: &Scene| run(scene, &NearestQuery { point, radius, filter: filter.get() }))
    }
}

/// A sphere or a box in the world, such as a brush or a section box. See [`Scene::overlap`].
///
/// By default it takes whatever touches it. Its surface counts as inside.
#[derive(Clone, Copy, Debug)]
pub struct OverlapQuery<'a> {
    pub(super) centre: DVec3,
    pub(super) shape: Shape,
    pub(super) enclosed: bool,
    pub(super) filter: Filter<'a>,
}

/// It is measured from its centre.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Ball(f64),
    Box([Plane; 6]),
}

impl<'a> OverlapQuery<'a> {
    /// A sphere.
    ///
    /// # Errors
    /// If a value is not finite, or the radius is negative.
    pub fn sphere(centre: [impl Into<f64>; 3], radius: f64) -> Result<Self, Error> {
        if !(0.0..f64::INFINITY).contains(&radius) {
            return Err(Error::Invalid("a sphere's radius must be finite and not negative"));
        }
        Ok(Self::new(finite(centre, "the sphere's centre")?, Shape::Ball(radius)))
    }

    /// The box along the world's axes between two opposite corners, in any order.
    ///
    /// # Errors
    /// If a coordinate is not finite.
    pub fn aabb<T: Into<f64>>(from: [T; 3], to: [T; 3]) -> Result<Self, Error> {
        Self::obb(from, to, glam::DMat4::IDENTITY.to_cols_array())
    }

    /// The same box, placed by a transform.
    ///
    /// # Errors
    /// If a coordinate is not finite, or the transform is not finite and affine, or is singular.
    pub fn obb<T: Into<f64>>(
        from: [T; 3],
        to: [T; 3],
        world_from_box: impl Matrix,
    ) -> Result<Self, Error> {
        const NAME: &str = "the box's transform";
        let (from, to) = (finite(from, "the box")?, finite(to, "the box")?);
        let world_from_box = matrix(world_from_box);
        let DAffine3 { matrix3, translation } =
            DAffine3::from_mat4(world_from_box / world_from_box.w_axis.w);
        if world_from_box.row(3).truncate() != DVec3::ZERO
            || !(matrix3.is_finite() && translation.is_finite())
        {
            return Err(Error::NotAffine(NAME));
        }
        let rows = matrix3
            .try_inverse()
            .filter(|it| it.is_finite())
            .ok_or(Error::Singular(NAME))?
            .transpose();
        let middle = from * 0.5 + to * 0.5;
        let (low, high) = (middle - from.min(to), from.max(to) - middle);
        let sides = [0, 1, 2]
            .map(|at| [Plane::new(rows.col(at), low[at]), Plane::new(-rows.col(at), high[at])]);
        let [[a, b], [c, d], [e, f]] = sides;
        Ok(Self::new(matrix3 * middle + translation, Shape::Box([a, b, c, d, e, f])))
    }

    fn new(centre: DVec3, shape: Shape) -> Self {
        Self { centre, shape, enclosed: false, filter: Filter::new() }
    }

    /// Takes only what is drawn at all, and is inside wherever it is drawn.
    #[must_use]
    pub fn enclosed(self) -> Self {
        Self { enclosed: true, ..self }
    }

    /// Sets the roles of the objects, and the clip planes.
    #[must_use]
    pub fn with_filter(self, filter: Filter<'a>) -> Self {
        Self { filter, ..self }
    }

    /// Makes a job for another thread, as [`Query::detach`](crate::Query::detach) does.
    ///
    /// # Errors
    /// If its filter has a closure.
    pub fn detach<T, F>(&self, run: F) -> Result<impl Fn(&Scene) -> T + Send + use<T, F>, Error>
    where
        F: Fn(&Scene, &OverlapQuery) -> T + Send,
    {
        let (filter, Self { centre, shape, enclosed, .. }) = (self.filter.detached()?, *self);
        Ok(move |scene: &Scene| {
            run(scene, &OverlapQuery { centre, shape, enclosed, filter: filter.get() })
        })
    }
}

#[inline]
fn finite(point: [impl Into<f64>; 3], name: &'static str) -> Result<DVec3, Error> {
    Some(vec3(point)).filter(|point| point.is_finite()).ok_or(Error::NotFinite(name))
}
