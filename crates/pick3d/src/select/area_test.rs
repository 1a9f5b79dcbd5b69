//! An object as an area sees it, and what can be said of a whole box of it.

use std::cell::{Cell, RefCell};

use fixedbitset::FixedBitSet;
use glam::{DVec2, DVec3, Vec3};

use super::Area;
use super::outline::{Outline, Overlap};
use crate::accel::{Classify, MeshVisitor, TakeIds, VisitLeaf};
use crate::instance::{Instance, Intersection};
use crate::math::{Aabb, Plane, Rect};
use crate::mesh::Primitive;
use crate::pick::Closest;
use crate::simd::inlined;
use crate::traverse::Context;
use crate::view::Camera;
use crate::volume::{Region, Volume};
use crate::{Kind, Object, ObjectId, Role, Scene, View};

/// How much of a box survives the near, far and clip planes, and how much is in the area.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Containment {
    pub kept: Overlap,
    pub inside: Overlap,
}

impl Containment {
    pub const UNKNOWN: Self = Self { kept: Overlap::Partial, inside: Overlap::Partial };
    pub const ON_RIM: Self = Self { kept: Overlap::Full, inside: Overlap::Partial };
    pub const WITHIN: Self = Self { kept: Overlap::Full, inside: Overlap::Full };

    /// As the flags that a traversal carries from a box to those in it.
    pub fn flags(self) -> u8 {
        self.kept as u8 + 4 * self.inside as u8
    }

    #[inline(always)]
    pub fn from_flags(flags: u8) -> Self {
        let of = inlined!(|bits: u8| match bits {
            0 => Overlap::None,
            1 => Overlap::Partial,
            _ => Overlap::Full,
        });
        Self { kept: of(flags % 4), inside: of(flags / 4) }
    }
}

type Wanted = fn(&Containment) -> bool;

/// What occlusion culling has found out about whole objects.
#[derive(Default)]
pub(super) struct Covered {
    /// By slot: those that have been tried, and those of them that other surfaces cover in the area.
    pub tried: RefCell<FixedBitSet>,
    pub found: RefCell<FixedBitSet>,
    /// The triangles that it has saved, less what its failures have cost.
    pub credit: Cell<isize>,
}

/// The context of one selection.
pub(super) struct AreaContext<'a> {
    pub scene: Context<'a>,
    pub area: &'a Area<'a>,
    /// The sides of the area's bounds.
    window: [Plane; 4],
    pub covered: Covered,
}

impl<'a> AreaContext<'a> {
    pub fn new(scene: &'a Scene, area: &'a Area) -> Self {
        let [_, _, window @ ..] = area.view.camera.frustum(area.outline.bounds);
        Self {
            scene: Context::for_area(scene, &area.filter),
            area,
            window,
            covered: Covered::default(),
        }
    }

    pub fn each_target(&self, mut visit: impl FnMut(&AreaTest<'_, 'a>)) {
        self.each_within(&self.area.outline.bounds, &mut |test, role| {
            if role == Role::Target {
                visit(test);
            }
        });
    }

    /// Visits the targets and blockers that may reach a rectangle on the screen.
    pub fn each_within(&self, rect: &Rect, visit: &mut dyn FnMut(&AreaTest<'_, 'a>, Role)) {
        let region = Region::Window(&self.area.view.camera, *rect);
        let each = &mut |instance: &Instance<'a>, role, volume: &mut Volume| {
            visit(&AreaTest::new(self, *instance, volume), role);
            false
        };
        self.scene.traverse(&|_| Some(region), each);
    }

    /// The target whose surface is drawn at a point of the screen, if that is in the area and the viewport.
    pub fn shown_at(&self, point: DVec2) -> Option<Intersection<'a>> {
        let Area { view, outline, .. } = self.area;
        let query = view.at((point + view.viewport().centre()).to_array());
        let (ray, beam) = (query.ray().filter(|_| outline.contains(point))?, query.beam());
        let mut closest = Closest::new(&self.scene, &ray, Some(&beam));
        closest.cast();
        closest.best
    }

    pub fn test(&self, id: ObjectId, object: &'a Object) -> AreaTest<'_, 'a> {
        let instance = Instance::new(id, object, self.area.view.camera.origin, &self.area.filter);
        AreaTest::new(self, instance.without_idle_clips().unwrap_or(instance), &Volume::EVERYTHING)
    }
}

/// One object against an area.
#[derive(Clone, Copy)]
pub(super) struct AreaTest<'c, 'a> {
    pub context: &'c AreaContext<'a>,
    pub instance: Instance<'a>,
    /// It holds all of the object that matters.
    pub volume: &'c Volume,
    pub view: &'a View,
    pub camera: &'a Camera,
    pub outline: &'a Outline,
    /// Whether each proper primitive is drawn whole, unless a plane cuts it or it is culled.
    pub is_plain: bool,
    /// A role besides that of target, whose primitives are visited.
    pub also: Role,
}

impl<'c, 'a> AreaTest<'c, 'a> {
    fn new(context: &'c AreaContext<'a>, instance: Instance<'a>, volume: &'c Volume) -> Self {
        let Area { view, outline, .. } = context.area;
        let is_plain = instance.object.alpha_mask().is_none() && !instance.transform.is_flat;
        Self {
            context,
            instance,
            volume,
            view,
            camera: &view.camera,
            outline,
            is_plain,
            also: Role::Target,
        }
    }

    /// Visits the object's leaves in a volume. Returns whether `leaf` broke off.
    pub fn visit(&self, volume: &Volume, classify: Classify, leaf: VisitLeaf) -> bool {
        self.visit_or_take(volume, classify, leaf, &|_| ())
    }

    /// The same, where `classify` may call a box whole. Its ids may then go to `take` instead.
    pub fn visit_or_take(
        &self,
        volume: &Volume,
        classify: Classify,
        leaf: VisitLeaf,
        take: TakeIds,
    ) -> bool {
        let (aabb, volume) = (self.instance.object.mesh().aabb, &mut volume.clone());
        if !aabb.is_empty()
            && let Some(flags) = classify(&|| aabb, Containment::UNKNOWN.flags())
        {
            let visitor = MeshVisitor::Leaves(classify, leaf, take);
            self.context.scene.search((&self.instance, self.also), volume, visitor, flags);
        }
        volume.is_stopped()
    }

    /// The same for the leaves that may be drawn in the area.
    pub fn visit_touched(&self, leaf: VisitLeaf) -> bool {
        self.visit(self.volume, &|aabb, parent| self.touched(aabb, parent), leaf)
    }

    /// What is known of the object's whole box. Nothing is, unless the object is plain.
    pub fn containment(&self) -> Containment {
        let (aabb, unknown) = (self.instance.object.mesh().aabb, Containment::UNKNOWN);
        let flags = self.classify(&|| aabb, unknown.flags(), |_| true).filter(|_| self.is_plain);
        flags.map_or(unknown, Containment::from_flags)
    }

    pub fn is_unhidden(&self, spot: &Intersection) -> bool {
        !self.context.scene.is_occluded(self.camera, &spot.spot())
    }

    /// The box of a proper primitive.
    pub fn aabb(&self, primitive: &Primitive) -> Aabb {
        let sphere = || self.instance.object.mesh().view().aabb(primitive.id);
        (self.instance.kind == Kind::Sphere).then(sphere).flatten().unwrap_or(primitive.aabb())
    }

    /// `None` unless something in the box may be drawn in the area.
    pub fn touched(&self, aabb: &dyn Fn() -> Aabb, parent: u8) -> Option<u8> {
        if parent == Containment::WITHIN.flags() {
            return Some(parent);
        }
        self.classify(aabb, parent, |it| it.inside != Overlap::None)
    }

    /// The flags of a box, unless nothing in it survives or `is_wanted` refuses it.
    pub fn classify(&self, aabb: &dyn Fn() -> Aabb, parent: u8, is_wanted: Wanted) -> Option<u8> {
        let (obb, parent) = (&self.obb(&aabb()), Containment::from_flags(parent));
        let kept = if parent.kept == Overlap::Full { Overlap::Full } else { self.kept(obb) };
        let inside = || match parent.inside {
            Overlap::Partial => match obb.overlap(&self.context.window) {
                overlap if overlap == Overlap::None || self.outline.is_rectangle() => overlap,
                _ => self.cover(obb).map_or(Overlap::Partial, |rect| self.outline.overlap(&rect)),
            },
            known => known,
        };
        let containment = (kept != Overlap::None).then(|| Containment { kept, inside: inside() });
        containment.filter(is_wanted).map(Containment::flags)
    }

    fn kept(&self, obb: &Obb) -> Overlap {
        self.instance.clips().fold(obb.overlap(&self.camera.ends), |kept, clip| {
            let each =
                clip.half_spaces().map(|plane| obb.overlap(&[plane.seen_from(self.camera.origin)]));
            kept.min(if clip.is_union() { each.max() } else { each.min() }.unwrap_or(Overlap::Full))
        })
    }

    /// A rectangle that holds the box on screen; `None` if the box reaches behind the eye.
    pub fn cover(&self, obb: &Obb) -> Option<Rect> {
        let Camera { x, y, w, .. } = self.camera;
        let [nearest, _] = obb.range(w);
        (nearest > 0.0).then(|| {
            let project = |vector| {
                DVec3::new(x.normal.dot(vector), y.normal.dot(vector), w.normal.dot(vector))
            };
            let centre = project(obb.centre) + DVec3::new(x.offset, y.offset, w.offset);
            let [a, b, c] = obb.half_edges.map(project);
            let corners = [a + b + c, a + b - c, a - b + c, a - b - c].map(|offset| {
                [centre + offset, centre - offset]
                    .map(|corner| corner.truncate() * corner.z.recip())
            });
            let rect = Rect::around(corners.as_flattened());
            let gains = [x, y, w].map(|row| row.normal.abs().element_sum());
            rect.grown(obb.error * (gains[0] + gains[1] + gains[2] * rect.magnitude()) / nearest)
        })
    }

    pub fn obb(&self, bounds: &Aabb) -> Obb {
        let transform = &self.instance.transform;
        let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
        Obb {
            centre: transform.linear * min.midpoint(max) + transform.offset,
            half_edges: [0, 1, 2]
                .map(|axis| transform.linear.col(axis) * (0.5 * (max - min)[axis])),
            error: 8.0 * transform.rounding(bounds.magnitude().into()),
        }
    }

    #[inline(always)]
    pub fn screen(&self, vertex: Vec3) -> DVec2 {
        self.camera.screen(self.instance.transform.point(vertex))
    }
}

/// An oriented bounding box, measured from the camera's origin.
pub(super) struct Obb {
    pub centre: DVec3,
    pub half_edges: [DVec3; 3],
    /// The most by which rounding moves a point of it.
    error: f64,
}

impl Obb {
    /// The least and the most of a function over the box.
    pub fn range(&self, plane: &Plane) -> [f64; 2] {
        let [a, b, c] = self.half_edges.map(|edge| plane.normal.dot(edge).abs());
        let spread = a + b + c + self.error * plane.normal.abs().element_sum();
        let middle = plane.at(self.centre);
        [middle - spread, middle + spread]
    }

    /// How much of it lies in all the half-spaces.
    pub fn overlap(&self, planes: &[Plane]) -> Overlap {
        let mut all = true;
        for [least, most] in planes.iter().map(|plane| self.range(plane)) {
            if most < 0.0 {
                return Overlap::None;
            }
            all &= least >= 0.0;
        }
        Overlap::new(true, all)
    }
}
