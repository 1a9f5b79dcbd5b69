//! The question that a selection asks.

use glam::DVec2;

use super::outline::Outline;
use crate::math::vec2;
use crate::number_set::NumberSet;
use crate::{Error, Filter, ObjectId, Scene, Selection, View};

/// A rectangle, circle or lasso on the screen, and how it selects.
///
/// By default it takes whatever touches it, hidden or not. Its rim counts as inside. It tests the
/// exact geometry that is drawn, without the width of segments and points.
#[derive(Clone, Debug)]
pub struct Area<'a> {
    pub(super) view: &'a View,
    pub(super) outline: Outline,
    pub(super) filter: Filter<'a>,
    pub(super) enclosed: bool,
    pub(super) visible: bool,
    pub(super) by_tag: bool,
}

impl View {
    /// The rectangle between two opposite corners, in window pixels and in any order.
    ///
    /// # Errors
    /// If a coordinate is not finite, or is past [`Area::MAX_COORDINATE`].
    pub fn rectangle<T: Into<f64>>(&self, from: [T; 2], to: [T; 2]) -> Result<Area<'_>, Error> {
        let corners = [self.outline_point(vec2(from))?, self.outline_point(vec2(to))?];
        Ok(self.area(Outline::rectangle(corners, self.screen_size())))
    }

    /// A disc, in window pixels.
    ///
    /// # Errors
    /// If the radius is negative, or a value is not finite or is past [`Area::MAX_COORDINATE`].
    pub fn circle(&self, centre: [impl Into<f64>; 2], radius: f64) -> Result<Area<'_>, Error> {
        let centre = self.outline_point(vec2(centre))?;
        self.outline_point(DVec2::splat(radius))?;
        if radius < 0.0 {
            return Err(Error::Invalid("a circle's radius must not be negative"));
        }
        Ok(self.area(Outline::circle(centre, radius, self.screen_size())))
    }

    /// What a path of window pixels winds round. It closes itself, and may be concave or cross itself.
    ///
    /// # Errors
    /// If there are no points or more than [`Area::MAX_OUTLINE_POINTS`], or a coordinate is not finite
    /// or is past [`Area::MAX_COORDINATE`].
    pub fn lasso<T: Into<f64> + Copy>(&self, outline: &[[T; 2]]) -> Result<Area<'_>, Error> {
        if outline.is_empty() {
            return Err(Error::Invalid("a lasso needs at least one point"));
        }
        Error::check_limit("points in a lasso", outline.len(), Area::MAX_OUTLINE_POINTS)?;
        let points = outline.iter().map(|&point| self.outline_point(vec2(point)));
        Ok(self.area(Outline::lasso(points.collect::<Result<_, _>>()?, self.screen_size())))
    }

    fn outline_point(&self, pixel: DVec2) -> Result<DVec2, Error> {
        if !pixel.is_finite() {
            Err(Error::NotFinite("the outline"))
        } else if pixel.abs().max_element() > Area::MAX_COORDINATE {
            Err(Error::Invalid("the outline reaches past the limit of 1e9 pixels"))
        } else {
            Ok(self.screen(pixel))
        }
    }

    fn screen_size(&self) -> f64 {
        DVec2::from(self.viewport().size()).max_element()
    }

    fn area(&self, outline: Outline) -> Area<'_> {
        let filter = Filter::new();
        Area { view: self, outline, filter, enclosed: false, visible: false, by_tag: false }
    }
}

impl<'a> Area<'a> {
    /// The most points in a lasso.
    pub const MAX_OUTLINE_POINTS: usize = 100_000;
    /// The largest coordinate or radius, in pixels.
    pub const MAX_COORDINATE: f64 = 1e9;

    /// Takes only what is drawn at all, and is inside wherever it is drawn.
    #[must_use]
    pub fn enclosed(self) -> Self {
        Self { enclosed: true, ..self }
    }

    /// Leaves out what is hidden.
    ///
    /// What is wholly hidden inside the area is never taken. What is seen at a pixel centre there, or
    /// at the centroid of its part there, always is, so geometry smaller than a pixel counts.
    ///
    /// Only surfaces and [opaque points](crate::Object::with_opaque_points) hide.
    #[must_use]
    pub fn visible(self) -> Self {
        Self { visible: true, ..self }
    }

    /// Makes [`Scene::select`](crate::Scene::select) treat the targets of one tag as one thing.
    #[must_use]
    pub fn by_tag(self) -> Self {
        Self { by_tag: true, ..self }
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
        F: Fn(&Scene, &Area) -> T + Send,
    {
        let (view, outline, filter) =
            (self.view.clone(), self.outline.clone(), self.filter.detached()?);
        let Self { enclosed, visible, by_tag, .. } = *self;
        Ok(move |scene: &Scene| {
            let (view, outline, filter) = (&view, outline.clone(), filter.get());
            run(scene, &Area { view, outline, filter, enclosed, visible, by_tag })
        })
    }

    /// Whether a window pixel is inside.
    pub fn contains(&self, pixel: [impl Into<f64>; 2]) -> bool {
        self.outline.contains(self.view.screen(vec2(pixel)))
    }

    pub(super) fn selection(&self, parts: Vec<(ObjectId, NumberSet)>) -> Selection {
        self.filter.unless_cancelled(Selection::from_parts(parts))
    }
}
