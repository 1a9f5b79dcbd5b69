//! Which objects a query considers, and how.

use std::fmt;

use crate::{Clip, Object, ObjectId};

/// What an object is to one query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It can be returned, and it hides what is behind it.
    Target,
    /// It hides what is behind it, but is never returned.
    Blocker,
    /// It is not there.
    Absent,
}

type Roles<'a> = &'a dyn Fn(ObjectId, &Object) -> Role;

/// The part of a scene that a pick, an area or a snap sees. By default, every visible object is a target.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    targets: u32,
    blockers: u32,
    roles: Option<Roles<'a>>,
    clip: Option<&'a Clip>,
}

impl<'a> Filter<'a> {
    /// Every visible object is a target, and nothing is clipped.
    #[inline]
    pub const fn new() -> Self {
        Self { targets: u32::MAX, blockers: 0, roles: None, clip: None }
    }

    /// An object on any layer of `targets` is a target; else on any of `blockers`, a blocker; else absent.
    #[must_use]
    pub fn with_layers(self, targets: u32, blockers: u32) -> Self {
        Self { targets, blockers, ..self }
    }

    /// Asks a closure too. It can lower the role that the layers give, but not raise it.
    ///
    /// It is called only for objects near the query, perhaps more than once for each.
    #[must_use]
    pub fn with_roles(self, roles: &'a dyn Fn(ObjectId, &Object) -> Role) -> Self {
        Self { roles: Some(roles), ..self }
    }

    /// Clips every object that is not exempt.
    #[must_use]
    pub fn with_clip(self, clip: impl Into<Option<&'a Clip>>) -> Self {
        Self { clip: clip.into(), ..self }
    }

    /// What an object is under this filter.
    #[inline]
    pub fn role(&self, id: ObjectId, object: &Object) -> Role {
        if !object.is_visible() || object.layers() & (self.targets | self.blockers) == 0 {
            return Role::Absent;
        }
        match self.roles.map_or(Role::Target, |roles| roles(id, object)) {
            Role::Target if object.layers() & self.targets == 0 => Role::Blocker,
            role => role,
        }
    }

    pub(crate) fn may_block(&self) -> bool {
        self.blockers != 0 || self.roles.is_some()
    }

    /// The query's clip and the object's own, where they apply.
    pub(crate) fn clips(&self, object: &'a Object) -> [Option<&'a Clip>; 2] {
        [self.clip.filter(|_| !object.is_clip_exempt()), object.clip()]
    }
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Filter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut filter = f.debug_struct("Filter");
        filter.field("targets", &self.targets).field("blockers", &self.blockers);
        filter.field("clip", &self.clip).finish_non_exhaustive()
    }
}
