//! The edges and the curves that an area takes.

use smallvec::SmallVec;

use super::area::Area;
use super::area_test::{AreaContext, AreaTest};
use crate::curves::{Placed, cut_curves};
use crate::instance::Instance;
use crate::intersect::SurfacePoint;
use crate::math::Flow;
use crate::mesh::Primitive;
use crate::number_set::NumberSet;
use crate::topology::{Hinges, Side};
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
        self.select_lines(area, edges, &|test| {
            let (instance, mut ids) = (&test.instance, Vec::new());
            // Every triangle at an edge in the area is in the area too, though it may not be drawn.
            AreaTest { also: Role::Blocker, ..*test }.visit_touched(&mut |leaf, _| {
                ids.extend(leaf.ids());
                Flow::Continue(())
            });
            ids.sort_unstable();
            let (mesh, view) = (instance.object.mesh(), &instance.object.mesh().view());
            let hinges = Hinges::new(
                mesh,
                &ids,
                if let Edges::Creases(_) = edges { Some(0.0) } else { None },
            );
            let is_taken = |numbers: &&[u32]| {
                let sides = numbers.iter().map(|&number| Side::new(view, number));
                let targets =
                    sides.clone().filter(|it| instance.role_of(it.primitive.id) == Role::Target);
                edges.include(instance.kind, sides, &instance.transform)
                    && !area.filter.is_cancelled()
                    && test.takes_line(
                        instance,
                        &targets
                            .map(|it| (it.primitive, instance.ends(&it)))
                            .collect::<SmallVec<[_; 2]>>(),
                        true,
                    )
            };
            (0..hinges.len()).map(|it| hinges.sides(it)).filter(is_taken).map(|it| it[0]).collect()
        })
    }

    /// The curves that an area takes, as the parts of their objects, by their [numbers](crate::Curve::number).
    ///
    /// The angle is that of [`Self::curves`]. One that is negative or NaN takes nothing.
    pub fn select_curves(&self, area: &Area, angle: f64) -> Selection {
        self.select_lines(area, Edges::Creases(angle), &|test| {
            let AreaTest { context, instance, camera, outline, .. } = test;
            let (set, mut near) = (&*self.curve_set(instance, angle), NumberSet::default());
            let (segments, region) =
                (&set.searchable()[0], Region::Window(camera, outline.bounds.grown(1.0)));
            context.scene.each_of(segments, &instance.transform, region, &mut |it| {
                near.insert(set.curve_of(it))
            });
            let placed = Placed { set, instance };
            let is_taken = |&curve: &u32| {
                let sides = set.edges_of(curve).flat_map(|edge| placed.stretches(edge));
                test.takes_line(
                    instance,
                    &sides.map(|(it, ends)| (it.primitive, ends)).collect::<Vec<_>>(),
                    false,
                )
            };
            let mut taken: NumberSet = near.iter().filter(is_taken).collect();
            // A cut is trimmed already, and rounding must not let its own plane clip it.
            let (whole, view) =
                (&Instance { clips: [None, None], ..*instance }, instance.object.mesh().view());
            for (number, cut) in (set.len()..).zip(cut_curves(&context.scene, instance, angle)) {
                let line: Vec<_> =
                    cut.stretches.iter().map(|it| (view.get(it.primitive), it.ends)).collect();
                if test.takes_line(whole, &line, false) {
                    taken.insert(number);
                }
            }
            taken
        })
    }

    fn select_lines(
        &self,
        area: &Area,
        edges: Edges,
        lines: &dyn Fn(&AreaTest) -> NumberSet,
    ) -> Selection {
        let mut parts = Vec::new();
        AreaContext::new(self, area).each_target(|test| {
            if edges.is_valid() && test.instance.kind.arity() > 1 {
                parts.push((test.instance.id, lines(test)));
            }
        });
        area.selection(parts)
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
