//! What touches a sphere or a box, or lies in it.

use std::cell::{Cell, RefCell};

use glam::{BVec3A, DVec3, Vec3A};

use super::query::{OverlapQuery, Shape};
use crate::accel::{Classify, MeshVisitor, WHOLE};
use crate::bvh::Leaf;
use crate::instance::Instance;
use crate::intersect::{SurfacePoint, closest_point};
use crate::math::{Aabb, ROUNDING, stop_if};
use crate::mesh::{MeshView, Primitive};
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
            let is_taken = test
                .any_near(&mut |_, doubtful| doubtful.is_none_or(|it| test.touches(it)))
                && !(query.enclosed && test.any_not_inside(&mut |it| test.escapes(it)));
            taken.extend(is_taken.then_some(test.instance.id));
        });
        query.filter.unless_cancelled(taken.into_iter().collect())
    }

    /// The primitives that it takes, as the parts of their objects.
    pub fn overlap_primitives(&self, query: &OverlapQuery) -> Selection {
        self.overlap_parts(
            query,
            &|test, id, doubtful, taken| {
                if doubtful
                    .is_none_or(|it| test.touches(it) && !(query.enclosed && test.escapes(it)))
                {
                    taken.insert(id);
                }
            },
            &|_, _| {},
        )
    }

    /// The vertices that are drawn in it, as the parts of their objects. A sphere's is its centre.
    pub fn overlap_vertices(&self, query: &OverlapQuery) -> Selection {
        self.overlap_parts(
            query,
            &|Test { instance, view, .. }, id, doubtful, taken| {
                for (corner, vertex) in view.vertices(id).into_iter().enumerate() {
                    let is_drawn = |primitive: &Primitive| {
                        let corner = instance.corner(primitive, corner);
                        query.holds(corner.at)
                            && instance.keeps(primitive, &corner)
                            && instance.is_proper(primitive)
                    };
                    if !taken.contains(vertex) && doubtful.is_none_or(is_drawn) {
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
        let feature = |test: &Test, id: u32| test.instance.object.mesh().feature(id);
        self.overlap_parts(
            query,
            &|test, id, doubtful, taken| {
                if let Some(new) = feature(test, id)
                    .filter(|&it| !taken.contains(it) && doubtful.is_none_or(|it| test.touches(it)))
                {
                    taken.insert(new);
                }
            },
            &|test, taken| {
                _ = query.enclosed
                    && !taken.is_empty()
                    && test.any_not_inside(&mut |primitive| {
                        if let Some(old) = feature(test, primitive.id)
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
        take: &dyn Fn(&Test, u32, Doubtful, &mut NumberSet),
        finish: &dyn Fn(&Test, &mut NumberSet),
    ) -> Selection {
        let mut parts = Vec::new();
        self.each_overlap(query, &mut |test| {
            let mut taken = NumberSet::default();
            test.any_near(&mut |id, doubtful| {
                take(test, id, doubtful, &mut taken);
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
            visit(&Test { context, query, instance, view: instance.object.mesh().view(), volume });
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
    view: MeshView<'t>,
    volume: &'t Volume,
}

/// A primitive, unless it is known to be drawn whole and to lie inside.
type Doubtful<'p> = Option<&'p Primitive>;

impl Test<'_> {
    /// Whether a test holds for any primitive that may touch.
    fn any_near(&self, test: &mut dyn FnMut(u32, Doubtful) -> bool) -> bool {
        self.any(self.volume, Some(WHOLE), test)
    }

    /// The same for those that may reach outside.
    fn any_not_inside(&self, test: &mut dyn FnMut(&Primitive) -> bool) -> bool {
        self.any(&Volume::EVERYTHING, None, &mut |_, doubtful| doubtful.is_some_and(&mut *test))
    }

    /// A box that lies inside gets the flags `inside`, or is skipped if there are none.
    fn any(
        &self,
        volume: &Volume,
        inside: Option<u8>,
        test: &mut dyn FnMut(u32, Doubtful) -> bool,
    ) -> bool {
        let (test, passes) = (&RefCell::new(test), &Cell::new(false));
        let classify: Classify = &|aabb, parent| match parent {
            _ if passes.get() => None,
            0 if !self.holds(&aabb()) => Some(0),
            _ => inside,
        };
        let take = &|ids: &[u32]| {
            let test = &mut *test.borrow_mut();
            passes.set(passes.get() || ids.iter().any(|&id| test(id, None)));
        };
        let leaf = &mut |leaf: &Leaf, flags| {
            let is_near = |it: &Primitive| {
                self.view
                    .aabb_of(it.id, it.corners.map(Vec3A::from))
                    .is_some_and(|it| volume.overlaps(&it))
            };
            let passes_test = |it: Primitive| test.borrow_mut()(it.id, Some(&it));
            match flags {
                0 => passes.set(passes.get() || leaf.primitives().filter(is_near).any(passes_test)),
                _ => take(leaf.ids()),
            }
            stop_if(passes.get())
        };
        if let Some(flags) = classify(&|| self.instance.object.mesh().aabb, 0) {
            let visitor = MeshVisitor::Leaves(classify, leaf, take);
            self.context.search((self.instance, Role::Target), &mut volume.clone(), visitor, flags);
        }
        passes.get()
    }

    /// Whether all that is in a box is drawn, and lies inside.
    fn holds(&self, aabb: &Aabb) -> bool {
        let transform = &self.instance.transform;
        let holds = |corner: u8| {
            let is_high = BVec3A::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            self.query.holds(transform.point(Vec3A::select(is_high, aabb.max, aabb.min).into()))
        };
        self.instance.is_uncut() && !transform.is_flat && (0..8).all(holds)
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
