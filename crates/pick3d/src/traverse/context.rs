//! The state of one query, and the traversal that every query is made of.

use std::cell::{OnceCell, RefCell};

use super::shadow::Shadow;
use crate::accel::{Budget, Class, MeshVisitor, ObjectVisitor, Search, World};
use crate::instance::Instance;
use crate::math::{DAabb, Transform};
use crate::mesh::Primitive;
use crate::scene::Counts;
use crate::simd::{inlined, with_avx};
use crate::view::Beam;
use crate::volume::{Region, Volume};
use crate::{Filter, Geometry, Kind, Object, ObjectId, Role, Scene};

pub(crate) struct Context<'a> {
    objects: Objects<'a>,
    pub filter: &'a Filter<'a>,
    budget: Budget,
    /// If there is one, every traversal stays within its reach.
    pub(super) beam: Option<&'a Beam>,
    /// The latest occluders by their object and primitive. One that has come up twice is likely a
    /// wall with much more behind it, and is given its shadow.
    pub(super) occluders: RefCell<Vec<Occluder>>,
}

type Occluder = ((ObjectId, u32), OnceCell<Option<Shadow>>);

#[derive(Clone, Copy)]
pub(crate) enum Objects<'a> {
    Scene(&'a Scene),
    One(ObjectId, &'a Object),
}

impl<'a> Context<'a> {
    pub fn new(objects: Objects<'a>, filter: &'a Filter<'a>, beam: Option<&'a Beam>) -> Self {
        Self { objects, filter, budget: Budget::for_pointer(), beam, occluders: RefCell::default() }
    }

    pub fn for_area(scene: &'a Scene, filter: &'a Filter<'a>) -> Self {
        Self { budget: Budget::for_area(), ..Self::new(Objects::Scene(scene), filter, None) }
    }

    /// Visits each target and blocker whose box a region reaches, once, and roughly from near to far.
    ///
    /// `region` says where objects of a class are still wanted, and `visit` whether that has shrunk.
    /// What is clipped away, or lies in the shadow of an occluder that this query has found, may be left out.
    #[inline(never)]
    pub fn traverse<'r>(
        &self,
        region: &dyn Fn(&Class) -> Option<Region<'r>>,
        visit: &mut dyn FnMut(&Instance<'a>, Role, &mut Volume) -> bool,
    ) {
        self.traverse_inline(region, visit);
    }

    /// The same for a pick, which is worth a copy of this code.
    #[inline(always)]
    pub(super) fn traverse_inline<'r>(
        &self,
        region: impl Fn(&Class) -> Option<Region<'r>>,
        mut visit: impl FnMut(&Instance<'a>, Role, &mut Volume) -> bool,
    ) {
        // It carries the region into an object's space, and visits the object if that reaches its box.
        let mut enter = inlined!(|found: Option<(ObjectId, &'a Object)>, world: World| {
            let (id, object) =
                found.filter(|it| it.1.is_visible() && !self.filter.is_cancelled())?;
            let region = region(&object.class())?;
            let instance =
                Instance::new(id, object, region.origin(), self.filter).without_idle_clips()?;
            let world =
                world.filter(|it| *it.0 == object.class() && object.transform.is_identity());
            let volume = &mut match world {
                Some((_, volume)) => volume.clone(),
                None => instance.volume(region)?,
            };
            let role = self.filter.role(id, object);
            (role != Role::Absent && visit(&instance, role, volume)).then_some(())
        });
        let scene = match self.objects {
            Objects::Scene(scene) => scene,
            Objects::One(id, only) => return enter(Some((id, only)), None).unwrap_or(()),
        };
        for group in scene.index().groups() {
            if let Some(slots) = group.few() {
                for &slot in slots {
                    enter(scene.in_slot(slot), None);
                }
                continue;
            }
            let visitor = &mut ObjectVisitor {
                region: &region,
                whole_query: &|| self.whole_window(),
                is_culled: &|class, aabb| {
                    // The disc of a hidden point may reach out of the shadow, and hide more.
                    let may_hide = class.kind == Kind::Point && self.counts().opaque > 0;
                    !may_hide && self.is_shadowed(class.priority, aabb)
                },
                object: &mut |slot, world| {
                    with_avx(inlined!(|| enter(scene.in_slot(slot), world))).is_some()
                },
            };
            group.search(visitor, &self.budget);
        }
    }

    /// Visits each target whose box a region reaches.
    pub fn each_target<'r>(
        &self,
        region: &dyn Fn(&Class) -> Option<Region<'r>>,
        visit: &mut dyn FnMut(&Instance<'a>, &mut Volume) -> bool,
    ) {
        self.traverse(region, &mut |instance, role, volume| {
            role == Role::Target && visit(instance, volume)
        });
    }

    /// Visits the primitives of an instance that a volume may touch. `visit` may narrow the volume.
    ///
    /// It finds targets, and primitives of the role `also`.
    #[inline(always)]
    pub fn each_primitive<F>(
        &self,
        instance: &Instance,
        also: Role,
        volume: &mut Volume,
        mut visit: F,
    ) where
        F: FnMut(&Primitive, &mut Volume),
    {
        let visitor = MeshVisitor::Primitives(&mut |leaf, slot, volume| {
            with_avx(inlined!(|| visit(&leaf.primitive(slot), volume)));
        });
        self.search((instance, also), volume, visitor, 0);
    }

    /// The same for any kind of visitor. `flags` are the instance's whole box's.
    #[inline(always)]
    pub fn search(&self, of: (&Instance, Role), volume: &mut Volume, with: MeshVisitor, flags: u8) {
        if of.0.has_part_roles() || self.filter.settings.cancel.is_some() {
            self.search_parts(of, volume, with, flags);
        } else {
            self.search_all(of.0, volume, with, flags);
        }
    }

    /// The same whatever the roles of its parts.
    #[inline(always)]
    pub(super) fn search_all(
        &self,
        instance: &Instance,
        volume: &mut Volume,
        with: MeshVisitor,
        flags: u8,
    ) {
        let Instance { id: ObjectId { serial, .. }, object, .. } = *instance;
        // A test of whether a point is inside a solid runs on past the far plane.
        let whole_query = &|| {
            let region = self.whole_window().filter(|_| !object.is_capped())?;
            instance.seen_from(region.origin()).volume(region)
        };
        let (mesh, budget) = (object.mesh(), &self.budget);
        let mut search = Search { mesh, visitor: with, budget, serial, whole_query };
        search.run(object.geometry().index(), volume, flags);
    }

    /// Visits the ids in a region of a geometry that is no object's own, such as that of its curves.
    pub fn each_of(
        &self,
        geometry: &Geometry,
        placed: &Transform,
        region: Region,
        visit: &mut dyn FnMut(u32),
    ) {
        let (mesh, budget) = (geometry.mesh(), &self.budget);
        let visitor = MeshVisitor::Primitives(&mut |leaf, slot, _| visit(leaf.id(slot)));
        if let Some(volume) = &mut Volume::new(region, placed, &mesh.aabb) {
            let mut search = Search { mesh, visitor, budget, serial: 0, whole_query: &|| None };
            search.run(geometry.index(), volume, 0);
        }
    }

    /// The window within which every traversal stays.
    pub(super) fn whole_window(&self) -> Option<Region<'a>> {
        /// The spots that a query looks at lie in its reach, to within far less than this factor.
        const MARGIN: f64 = 1.01;
        let beam = self.beam?;
        let widest = match self.objects {
            Objects::Scene(it) => it.index().groups().map(|it| it.class.width).fold(0.0, f64::max),
            Objects::One(_, object) => object.class().width,
        };
        // A spot at the rim of the reach can be hidden by a point beyond it.
        let widths = if self.counts().opaque > 0 { 2.0 } else { 1.0 };
        let radius = MARGIN * (beam.radius + widths * beam.half_of(widest + 2.0 * Beam::MARGIN));
        Some(Region::Window(&beam.camera, beam.square(radius)))
    }

    /// Whether a box is in the shadow of an occluder that this query has found.
    pub fn is_shadowed(&self, priority: i32, aabb: &dyn Fn() -> DAabb) -> bool {
        let (Some(beam), occluders) = (self.beam, self.occluders.borrow()) else { return false };
        let mut shadows = occluders.iter().filter_map(|it| it.1.get()?.as_ref());
        shadows.any(|shadow| shadow.hides(&aabb(), beam.camera.origin, priority))
    }

    pub fn has_surfaces(&self) -> bool {
        self.objects.any(|class| class.kind.is_surface())
    }

    /// Whether anything can be hidden.
    pub fn has_occluders(&self) -> bool {
        self.has_surfaces() || self.counts().opaque > 0
    }

    #[inline]
    pub fn counts(&self) -> Counts {
        self.objects.counts()
    }
}

impl Objects<'_> {
    #[inline]
    pub fn counts(self) -> Counts {
        match self {
            Self::Scene(scene) => scene.counts(),
            Self::One(_, object) => Counts::of(object),
        }
    }

    /// Whether a test holds for any class. Each object is of the kind of one, and has no more of the rest.
    #[inline(always)]
    pub fn any(self, mut test: impl FnMut(&Class) -> bool) -> bool {
        match self {
            Self::Scene(scene) => scene.index().groups().any(|group| test(&group.class)),
            Self::One(_, object) => test(&object.class()),
        }
    }
}
