//! The edges and the curves that an area takes.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::area::Area;
use super::area_test::{AreaContext, AreaTest, Containment};
use super::outline::Overlap;
use super::visible::{is_covered, touched_and_uncovered};
use crate::curves::{CurveSet, Placed, cut_curves, hinges_for};
use crate::instance::Instance;
use crate::intersect::SurfacePoint;
use crate::math::Flow;
use crate::mesh::Primitive;
use crate::topology::{CreaseTest, Hinges, Side};
use crate::volume::Region;
use crate::{Edges, Role, Scene, Selection};

/// A straight part of a primitive.
type Stretch = (Primitive, [SurfacePoint; 2]);

impl Scene {
    /// The edges that an area takes, as the parts of their objects.
    ///
    /// An edge has the [number](crate::Geometry::edge_vertices) of the lowest side that lies there. It is
    /// drawn where one of its primitives is. An angle that is negative or NaN takes nothing.
    pub fn select_edges(&self, area: &Area, edges: Edges) -> Selection {
        self.select_lines(area, edges, &|test| test.edges(edges))
    }

    /// The curves that an area takes, as the parts of their objects, by their [numbers](crate::Curve::number).
    ///
    /// The angle is that of [`Self::curves`]. One that is negative or NaN takes nothing.
    pub fn select_curves(&self, area: &Area, angle: f64) -> Selection {
        self.select_lines(area, Edges::Creases(angle), &|test| test.curves(self, angle))
    }

    fn select_lines(
        &self,
        area: &Area,
        edges: Edges,
        lines: &dyn Fn(&LineTest) -> FixedBitSet,
    ) -> Selection {
        let mut parts = Vec::new();
        AreaContext::new(self, area).each_target(|test| {
            if edges.is_valid()
                && test.instance.kind.arity() > 1
                && !(area.visible && is_covered(test))
            {
                parts.extend(LineTest::new(test).map(|it| (test.instance.id, lines(&it).into())));
            }
        });
        area.selection(parts)
    }
}

/// An object's edges against an area. Most are settled by the primitives that they lie on.
struct LineTest<'t, 'a> {
    test: &'t AreaTest<'t, 'a>,
    touched: FixedBitSet,
    /// The primitives whose sides are all taken, or `None` if those are all that touch.
    taken: Option<FixedBitSet>,
}

impl<'t, 'a> LineTest<'t, 'a> {
    /// `None` if it has no edge in the area.
    fn new(test: &'t AreaTest<'t, 'a>) -> Option<Self> {
        let touched = touched_and_uncovered(test);
        // A cut may lie along a side whose triangle is clipped away.
        if touched.is_empty() && test.instance.is_uncut() {
            return None;
        }
        let taken = match (!test.context.area.visible).then(|| test.containment()) {
            Some(Containment::WITHIN) => None,
            Some(Containment::ON_RIM) => Some(test.primitives(true)),
            _ => Some(FixedBitSet::new()),
        };
        Some(Self { test, touched, taken })
    }

    /// How much is surely taken of the edge that some sides lie along.
    #[inline]
    fn overlap(&self, sides: &[u32]) -> Overlap {
        let has_any = |set: &FixedBitSet| sides.iter().any(|side| set.contains(*side as usize / 3));
        let touches = has_any(&self.touched);
        Overlap::new(touches, touches && self.taken.as_ref().is_none_or(has_any))
    }

    fn edges(&self, edges: Edges) -> FixedBitSet {
        let (test @ AreaTest { instance, context, .. }, mesh) =
            (self.test, self.test.instance.object.mesh());
        let touched = self.touched.count_ones(..);
        let hinges = hinges_for(instance, edges, touched)
            .unwrap_or_else(|| self.hinges_in_area(edges).into());
        let (view, mut taken) = (&mesh.view(), FixedBitSet::with_capacity(3 * mesh.count));
        let takes = |numbers: &[u32]| {
            let targets = numbers.iter().filter(|&it| instance.role_of(it / 3) == Role::Target);
            let sides = targets.map(|&number| Side::new(view, number));
            let line: SmallVec<[_; 2]> =
                sides.map(|it| (it.primitive, instance.ends(&it))).collect();
            !context.area.filter.is_cancelled() && test.takes_line(instance, &line, true)
        };
        let offer: &mut dyn FnMut(u32, bool) = &mut |hinge, is_edge| {
            let numbers = hinges.sides(hinge);
            let (overlap, sides) =
                (self.overlap(numbers), numbers.iter().map(|&it| Side::new(view, it)));
            if overlap != Overlap::None
                && (is_edge || edges.include(instance.kind, sides, &instance.transform))
                && (overlap == Overlap::Full || takes(numbers))
            {
                taken.insert(numbers[0] as usize);
            }
        };
        match edges.crease_angle() {
            Some(angle) => {
                hinges.each_sharp(&CreaseTest::new(instance.transform.linear, angle), offer)
            }
            None if self.taken.is_none() && touched == mesh.count => {
                (0..hinges.len()).for_each(|hinge| taken.insert(hinges.sides(hinge)[0] as usize));
            }
            None => (0..hinges.len()).for_each(|hinge| offer(hinge, true)),
        }
        taken
    }

    fn hinges_in_area(&self, edges: Edges) -> Hinges {
        let mesh = self.test.instance.object.mesh();
        let mut near = FixedBitSet::with_capacity(mesh.count);
        // Every triangle at an edge in the area is in the area too, though it may not be drawn.
        AreaTest { also: Role::Blocker, ..*self.test }.visit_touched(&mut |leaf, _| {
            leaf.ids().iter().for_each(|&id| near.insert(id as usize));
            Flow::Continue(())
        });
        let ids: Vec<_> = near.ones().map(|id| id as u32).collect();
        Hinges::new(mesh, &ids, edges.crease_angle().map(|_| 0.0))
    }

    /// Those that may touch the area. A search is worthwhile only if few of many edges can.
    fn curves_near(&self, set: &CurveSet) -> FixedBitSet {
        let AreaTest { context, instance, camera, outline, .. } = self.test;
        let mut near = FixedBitSet::with_capacity(set.len() as usize);
        if set.edge_count() / 64 <= self.touched.count_ones(..) + 64 {
            near.toggle_range(..);
        } else {
            let region = Region::Window(camera, outline.bounds.grown(1.0));
            context.scene.each_of(&set.searchable()[0], &instance.transform, region, &mut |edge| {
                near.insert(set.curve_of(edge) as usize)
            });
        }
        near
    }

    fn curves(&self, scene: &Scene, angle: f64) -> FixedBitSet {
        let test @ AreaTest { context, instance, .. } = self.test;
        let (set, enclosed) = (&*scene.curve_set(instance, angle), context.area.enclosed);
        let (placed, mut taken) = (Placed { set, instance }, FixedBitSet::new());
        for curve in self.curves_near(set).ones().map(|curve| curve as u32) {
            let overlap = |edge: &u32| self.overlap(set.sides(*edge));
            let each = set.edges_of(curve).map(|edge| overlap(&edge));
            let (least, most) = each.fold((Overlap::Full, Overlap::None), |(least, most), it| {
                (least.min(it), most.max(it))
            });
            let takes = || {
                let edges =
                    set.edges_of(curve).filter(|it| enclosed || overlap(it) != Overlap::None);
                let sides = edges.flat_map(|edge| placed.stretches(edge));
                let line: Vec<_> = sides.map(|(it, ends)| (it.primitive, ends)).collect();
                test.takes_line(instance, &line, false)
            };
            let settled = if enclosed && self.taken.is_some() { least } else { most };
            if most != Overlap::None && (settled == Overlap::Full || takes()) {
                taken.grow_and_insert(curve as usize);
            }
        }
        // A cut is trimmed already, and rounding must not let its own plane clip it.
        let (whole, view) =
            (&Instance { clips: [None, None], ..*instance }, instance.object.mesh().view());
        for (number, cut) in (set.len()..).zip(cut_curves(&context.scene, instance, angle)) {
            let line: Vec<_> =
                cut.stretches.iter().map(|it| (view.get(it.primitive), it.ends)).collect();
            if test.takes_line(whole, &line, false) {
                taken.grow_and_insert(number as usize);
            }
        }
        taken
    }
}

impl AreaTest<'_, '_> {
    /// Whether the area takes what `instance` draws of some stretches, which may all lie on one another.
    fn takes_line(&self, instance: &Instance, line: &[Stretch], is_one_edge: bool) -> bool {
        let Self { camera, outline, .. } = self;
        let Area { enclosed, visible, .. } = *self.context.area;
        // Only a mask can draw one side of an edge and not the next.
        let enough =
            if is_one_edge && instance.object.alpha_mask().is_none() { 1 } else { usize::MAX };
        let drawn = line
            .iter()
            .filter(|it| instance.is_proper(&it.0) && !instance.is_culled(camera, &it.0))
            .take(enough);
        let escapes = |(of, ends): &Stretch| {
            let spans = instance.spans(*ends, &camera.ends, of.id);
            spans.iter().any(|span| !outline.holds_sides(&self.on_screen(span)))
        };
        let surroundings = &self.surroundings();
        let touches = |(of, ends): &Stretch| {
            instance.spans(*ends, surroundings, of.id).into_iter().any(|span| {
                if visible {
                    self.sees_span(instance, of, span)
                } else {
                    outline.meets_sides(&self.on_screen(&span)).is_some()
                }
            })
        };
        !(enclosed && drawn.clone().any(escapes)) && drawn.clone().any(touches)
    }

    /// Looks at the middle of each part in the area, and then at each pixel along it.
    fn sees_span(
        &self,
        instance: &Instance,
        primitive: &Primitive,
        [from, to]: [SurfacePoint; 2],
    ) -> bool {
        let on_screen @ [start, end] = [from, to].map(|end| self.camera.screen(end.at));
        let sees = |along: f64| {
            self.is_unhidden(
                &instance.intersection_at(primitive, from.lerp_on_screen(&to, along, self.camera)),
            )
        };
        let in_view = self.view.screen_rect().span(on_screen).unwrap_or([1.0, 0.0]);
        self.outline
            .stretches(on_screen)
            .filter(|([enter, leave], is_inside)| *is_inside && enter < leave)
            .any(|([enter, leave], _)| {
                let (first, last) = (enter.max(in_view[0]), leave.min(in_view[1]));
                let pixels = ((last - first) * start.distance(end)).round() as u32;
                let mut steps = (0..pixels).map(|step| {
                    first + (last - first) * (f64::from(step) + 0.5) / f64::from(pixels)
                });
                sees(enter.midpoint(leave)) || (pixels > 1 && steps.any(sees))
            })
    }
}
