//! The state of one query, and the traversal that every query is made of.

use std::cell::{OnceCell, RefCell};

use glam::DVec2;

use super::shadow::Shadow;
use crate::accel::{Budget, Class, MeshVisitor, ObjectVisitor, Search};
use crate::instance::Instance;
use crate::math::DAabb;
use crate::view::Beam;
use crate::volume::{Region, Volume};
use crate::{Filter, Object, ObjectId, Role, Scene, simd};

pub(crate) struct Context<'a> {
    objects: Objects<'a>,
    pub filter: Filter<'a>,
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

pub(crate) trait Visitor<'a> {
    /// Where objects of a class are still wanted.
    fn region(&self, class: &Class) -> Option<Region<'_>>;

    /// Whether nothing in a box is wanted, although it may be in the region.
    fn culls(&self, _: &Class, _: &dyn Fn() -> DAabb) -> bool {
        false
    }

    /// Visits a target or a blocker whose box the region reaches. Returns whether a region has shrunk.
    fn instance(&mut self, instance: &Instance<'a>, role: Role, volume: &mut Volume) -> bool;
}

impl<'a> Context<'a> {
    pub fn for_pointer(objects: Objects<'a>, filter: Filter<'a>, beam: Option<&'a Beam>) -> Self {
        Self { objects, filter, budget: Budget::for_pointer(), beam, occluders: RefCell::default() }
    }

    pub fn for_area(scene: &'a Scene, filter: Filter<'a>) -> Self {
        let (objects, budget) = (Objects::Scene(scene), Budget::for_area());
        Self { objects, filter, budget, beam: None, occluders: RefCell::default() }
    }

    /// Visits each object that the visitor's region may reach, once, and roughly from near to far.
    #[inline(always)]
    pub fn traverse(&self, visitor: &mut impl Visitor<'a>) {
        match self.objects {
            Objects::One(id, object) => _ = self.visit(id, object, visitor),
            Objects::Scene(scene) => {
                let slots = &mut Slots { context: self, scene, visitor };
                for group in scene.index.groups() {
                    group.search(slots, &self.budget);
                }
            }
        }
    }

    /// A traversal whose region stays as it is.
    pub fn each_instance<'r>(
        &self,
        region: &dyn Fn(&Class) -> Option<Region<'r>>,
        visit: &mut dyn FnMut(&Instance<'a>, Role, &Volume),
    ) {
        self.traverse(&mut Each(region, visit));
    }

    #[inline(always)]
    fn visit(&self, id: ObjectId, object: &'a Object, visitor: &mut impl Visitor<'a>) -> bool {
        let Some(region) = visitor.region(&object.class()).filter(|_| object.is_visible()) else {
            return false;
        };
        let instance = Instance::new(id, object, region.origin(), &self.filter);
        let Some(volume) = &mut instance.volume(region) else { return false };
        let role = self.filter.role(id, object);
        role != Role::Absent && visitor.instance(&instance, role, volume)
    }

    /// Visits the primitives of an instance that a volume may touch. `flags` are its whole box's.
    #[inline(always)]
    pub fn search(
        &self,
        instance: &Instance,
        volume: &mut Volume,
        visitor: MeshVisitor,
        flags: u8,
    ) {
        let Instance { id: ObjectId { serial, .. }, object, .. } = *instance;
        // A test of whether a point is inside a solid runs on past the far plane.
        let whole_query = &|| {
            let region = self.whole_region().filter(|_| !object.is_capped())?;
            instance.seen_from(region.origin()).volume(region)
        };
        let mut search = Search {
            mesh: object.mesh(),
            volume,
            visitor,
            budget: &self.budget,
            serial,
            whole_query,
        };
        search.run(object.geometry().index(), flags);
    }

    /// The corners on the screen between which every traversal stays.
    pub(super) fn whole_window(&self) -> Option<[DVec2; 2]> {
        /// The spots that a query looks at lie in its reach, to within far less than this.
        const MARGIN: f64 = 1.01;
        let (beam, mut widest) = (self.beam?, 0.0_f64);
        self.objects.any(|class| {
            widest = widest.max(class.width);
            false
        });
        Some(beam.square(MARGIN * (beam.radius + beam.half_of(widest))))
    }

    fn whole_region(&self) -> Option<Region<'a>> {
        Some(Region::Window(&self.beam?.camera, self.whole_window()?))
    }

    pub fn has_surfaces(&self) -> bool {
        self.objects.any(|class| class.kind.is_surface())
    }

    pub fn has_caps(&self) -> bool {
        match self.objects {
            Objects::Scene(scene) => scene.capped > 0,
            Objects::One(_, object) => object.is_capped(),
        }
    }
}

impl Objects<'_> {
    /// Whether a test holds for any class. Each object is of the kind of one, and has no more of the rest.
    #[inline(always)]
    pub fn any(self, mut test: impl FnMut(&Class) -> bool) -> bool {
        match self {
            Self::Scene(scene) => scene.index.groups().any(|group| test(&group.class)),
            Self::One(_, object) => test(&object.class()),
        }
    }
}

/// Turns the slots that the index finds into instances.
struct Slots<'c, 'a, V> {
    context: &'c Context<'a>,
    scene: &'a Scene,
    visitor: &'c mut V,
}

impl<'a, V: Visitor<'a>> ObjectVisitor for Slots<'_, 'a, V> {
    fn region(&self, class: &Class) -> Option<Region<'_>> {
        self.visitor.region(class)
    }

    fn culls(&self, class: &Class, aabb: &dyn Fn() -> DAabb) -> bool {
        self.visitor.culls(class, aabb)
    }

    fn object(&mut self, slot: u32) -> bool {
        let Some((id, object)) = self.scene.in_slot(slot) else { return false };
        simd::with_avx(
            #[inline(always)]
            || self.context.visit(id, object, self.visitor),
        )
    }

    fn whole_query(&self) -> Option<Region<'_>> {
        self.context.whole_region()
    }
}

struct Each<R, F>(R, F);

impl<'a, 'r: 'f, 'f, F: FnMut(&Instance<'a>, Role, &Volume)> Visitor<'a>
    for Each<&'f dyn Fn(&Class) -> Option<Region<'r>>, F>
{
    fn region(&self, class: &Class) -> Option<Region<'_>> {
        (self.0)(class)
    }

    fn instance(&mut self, instance: &Instance<'a>, role: Role, volume: &mut Volume) -> bool {
        (self.1)(instance, role, volume);
        false
    }
}
