//! The few objects that can reach a region.

use super::IdRegion;
use crate::accel::Class;
use crate::math::{Rect, sort_by};
use crate::traverse::{Context, Objects};
use crate::volume::Region;
use crate::{Clip, Filter, Object, ObjectId, PartRoles, Role, Scene};

/// An object to draw into a selection buffer, as it was when it was listed.
#[derive(Clone, Debug)]
pub struct Candidate {
    object_id: ObjectId,
    object: Object,
    role: Role,
    /// The filter's, unless the object is exempt.
    clip: Option<Clip>,
    /// The filter's, for every object and for this one.
    part_roles: [Option<PartRoles>; 2],
}

impl Candidate {
    /// The id to draw it with: [`ObjectId::index`] plus 1, or for a blocker 0, the background's.
    pub fn id(&self) -> u32 {
        if self.role == Role::Target { self.object_id.index() + 1 } else { 0 }
    }

    /// Its handle in the scene.
    pub fn object_id(&self) -> ObjectId {
        self.object_id
    }

    /// The object. Draw it with [`IdRegion::clip_from_object`] of its [`Object::transform`].
    pub fn object(&self) -> &Object {
        &self.object
    }

    /// The clip planes that cut it: the filter's unless it is exempt, then its own.
    pub fn clips(&self) -> impl Iterator<Item = &Clip> {
        self.clip.iter().chain(self.object.clip())
    }

    /// Whether any of its primitives may differ in [`Self::role_of`].
    pub fn has_part_roles(&self) -> bool {
        self.all_part_roles().next().is_some()
    }

    /// The role of a primitive. Leave out those that are absent, and draw blockers with the id 0.
    pub fn role_of(&self, primitive: u32) -> Role {
        let mesh = self.object.mesh();
        let own = if (primitive as usize) < mesh.count { self.role } else { return Role::Absent };
        self.all_part_roles().fold(own, |role, roles| role.lower(roles.role(mesh, primitive)))
    }

    fn all_part_roles(&self) -> impl Iterator<Item = &PartRoles> {
        self.part_roles.iter().flatten().chain(self.object.part_roles())
    }

    /// Calls a closure with the filter as it applied to this object.
    pub(super) fn with_filter<T>(&self, run: impl FnOnce(Filter) -> T) -> T {
        let [every, own] = &self.part_roles;
        let own = own.clone().map(|roles| (self.object_id, roles));
        let filter = Filter::new().with_clip(&self.clip).with_part_roles(every);
        run(filter.with_part_roles_of(own.as_slice()))
    }

    /// Whether its transform mirrors it, so that its front faces wind clockwise on screen.
    pub fn is_mirrored(&self) -> bool {
        self.object.transform.is_mirrored
    }
}

/// What to draw for one request, made by [`Scene::candidates`]. Keep it until the ids arrive.
///
/// It is a snapshot that shares the geometry: later edits to the scene do not reach it.
#[derive(Clone, Debug, Default)]
pub struct Candidates {
    in_order: Vec<Candidate>,
    /// Each id with its place in `in_order`, ascending.
    places: Vec<(u32, u32)>,
}

impl Candidates {
    /// In the order to draw them in: by rising priority, then the earliest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Candidate> {
        self.in_order.iter()
    }

    /// The target that was drawn with an id.
    pub fn get(&self, id: u32) -> Option<&Candidate> {
        let found = self.places.binary_search_by_key(&id, |&(id, _)| id).ok()?;
        Some(&self.in_order[self.places[found].1 as usize])
    }
}

impl Scene {
    /// The targets and blockers whose bounds reach a region. No other object need be drawn.
    pub fn candidates(&self, region: &IdRegion, filter: &Filter) -> Candidates {
        if region.is_empty() {
            return Candidates::default();
        }
        let view = region.view();
        let window = |class: &Class| {
            let Rect { min, max } = region.rect().grown((0.5 * class.width).min(u32::MAX.into()));
            Some(Region::Window(&view.camera, Rect::around(&[min, max].map(|it| view.screen(it)))))
        };
        let mut in_order = Vec::new();
        let context = Context::new(Objects::Scene(self), filter, None);
        context.traverse(&window, &mut |instance, role, _| {
            let object = instance.object.clone().with_cull(instance.cull);
            let clip = filter.clips(instance.object)[0].cloned();
            let [_, part_roles @ ..] = instance.part_roles.map(Option::<&_>::cloned);
            in_order.push(Candidate { object_id: instance.id, object, role, clip, part_roles });
            false
        });
        let key = |each: &Candidate| (each.object.priority(), each.object_id);
        sort_by(&mut in_order, |a, b| key(a).cmp(&key(b)));
        let ids = in_order.iter().map(Candidate::id);
        let mut places: Vec<_> = ids.zip(0..).filter(|&(id, _)| id != 0).collect();
        sort_by(&mut places, Ord::cmp);
        Candidates { in_order, places }
    }
}
