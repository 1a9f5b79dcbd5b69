//! What touches a sphere or a box, or lies in it.

use glam::DVec3;

use super::query::{OverlapQuery, Shape};
use crate::instance::Instance;
use crate::intersect::{SurfacePoint, closest_point};
use crate::math::{ROUNDING, stop_if};
use crate::mesh::Primitive;
use crate::number_set::NumberSet;
use crate::traverse::Context;
use crate::volume::{Region, Volume};
use crate::{Kind, Role, Scene, Selection};

impl Scene {
    /// The objects that a sphere or a box takes.
    ///
    /// Objects are surfaces, whichever way they face: a sphere inside a closed box touches nothing.
    pub fn overlap(&self, query: &OverlapQuery) -> Selection {
        let mut taken = Vec::new();
        self.each_overlap(query, &mut |test| {
            let is_taken = test.any(test.volume, &mut |it| test.touches(it))
                && !(query.enclosed && test.any(&Volume::EVERYTHING, &mut |it| test.escapes(it)));
            taken.extend(is_taken.then_some(test.instance.id));
        });
        query.filter.unless_cancelled(taken.into_iter().collect())
    }

    /// The primitives that it takes, as the parts of their objects.
    pub fn overlap_primitives(&self, query: &OverlapQuery) -> Selection {
        self.overlap_parts(
            query,
            &|test, primitive, taken| {
                if test.touches(primitive) && !(query.enclosed && test.escapes(primitive)) {
                    taken.insert(primitive.id);
                }
            },
            &|_, _| {},
        )
    }

    /// The vertices that are drawn in it, as the parts of their objects. A sphere's is its centre.
    pub fn overlap_vertices(&self, query: &OverlapQuery) -> Selection {
        self.overlap_parts(
            query,
            &|Test { instance, .. }, primitive, taken| {
                let vertices = instance.object.mesh().view().vertices(primitive.id);
                for (vertex, corner) in vertices.into_iter().zip(instance.corners(primitive)) {
                    if query.holds(corner.at)
                        && instance.keeps(primitive, &corner)
                        && instance.is_proper(primitive)
                    {
                        taken.insert(vertex);
                    }
                }
            },
            &|_, _| {},
        )
    }

    /// The features that it takes, as the parts of their objects.
    ///
    /// A feature touches if one of its primitives does, and is enclosed if all that is drawn of it is inside.
    pub fn overlap_features(&self, query: &OverlapQuery) -> Selection {
        let feature = |test: &Test, of: &Primitive| test.instance.object.mesh().feature(of.id);
        self.overlap_parts(
            query,
            &|test, primitive, taken| {
                if let Some(new) = feature(test, primitive)
                    .filter(|&it| !taken.contains(it) && test.touches(primitive))
                {
                    taken.insert(new);
                }
            },
            &|test, taken| {
                _ = query.enclosed
                    && !taken.is_empty()
                    && test.any(&Volume::EVERYTHING, &mut |primitive| {
                        if let Some(old) = feature(test, primitive)
                            .filter(|&it| taken.contains(it) && test.escapes(primitive))
                        {
                            taken.remove(old);
                        }
                        false
                    });
            },
        )
    }

    fn overlap_parts(
        &self,
        query: &OverlapQuery,
        take: &dyn Fn(&Test, &Primitive, &mut NumberSet),
        finish: &dyn Fn(&Test, &mut NumberSet),
    ) -> Selection {
        let mut parts = Vec::new();
        self.each_overlap(query, &mut |test| {
            let mut taken = NumberSet::default();
            test.any(test.volume, &mut |primitive| {
                take(test, primitive, &mut taken);
                false
            });
            finish(test, &mut taken);
            parts.push((test.instance.id, taken));
        });
        query.filter.unless_cancelled(Selection::from_parts(parts))
    }

    fn each_overlap(&self, query: &OverlapQuery, visit: &mut dyn FnMut(&Test)) {
        let context = &Context::for_area(self, &query.filter);
        let region = match &query.shape {
            Shape::Ball(radius) => Region::Ball(query.centre, *radius),
            Shape::Box(sides) => Region::Planes(query.centre, sides),
        };
        context.each_target(&|_| Some(region), &mut |instance, volume| {
            visit(&Test { context, query, instance, volume });
            false
        });
    }
}

impl OverlapQuery<'_> {
    /// Whether it holds a point that is measured from its centre.
    fn holds(&self, point: DVec3) -> bool {
        match &self.shape {
            Shape::Ball(radius) => point.length() <= radius * (1.0 + ROUNDING),
            Shape::Box(sides) => sides.iter().all(|side| side.margin(point) >= 0.0),
        }
    }
}

/// One object against a query.
struct Test<'t> {
    context: &'t Context<'t>,
    query: &'t OverlapQuery<'t>,
    instance: &'t Instance<'t>,
    volume: &'t Volume,
}

impl Test<'_> {
    fn any(&self, volume: &Volume, test: &mut dyn FnMut(&Primitive) -> bool) -> bool {
        let (volume, mut passes) = (&mut volume.clone(), false);
        self.context.each_primitive(self.instance, Role::Target, volume, |primitive, volume| {
            if !passes && test(primitive) {
                passes = true;
                volume.stop();
            }
        });
        passes
    }

    fn touches(&self, primitive: &Primitive) -> bool {
        let Self { instance, query, .. } = self;
        let flow = match &query.shape {
            Shape::Ball(_) => instance.pieces_in_space([&[], &[]], primitive, &mut |piece| {
                stop_if(query.holds(piece[0].at) || query.holds(closest_point(piece).at))
            }),
            Shape::Box(sides) => {
                instance.pieces_in_space([sides, &[]], primitive, &mut |_| stop_if(true))
            }
        };
        flow.is_break()
    }

    fn escapes(&self, primitive: &Primitive) -> bool {
        let Self { instance, query, .. } = self;
        let sides = match &query.shape {
            Shape::Box(sides) if instance.kind == Kind::Sphere => &sides[..],
            _ => &[],
        };
        let escapes =
            &mut |piece: &[SurfacePoint]| stop_if(!piece.iter().all(|it| query.holds(it.at)));
        instance.pieces_in_space([&[], sides], primitive, escapes).is_break()
    }
}
