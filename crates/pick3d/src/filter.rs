//! Which objects a query considers, and how.

use std::fmt;

use crate::{Cancel, Clip, Error, Object, ObjectId, PartRoles, Role};

type Roles<'a> = &'a dyn Fn(ObjectId, &Object) -> Role;

/// The part of a scene that a pick, an area or a snap sees. By default, every visible object is a target.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    pub(crate) settings: Settings<'a>,
    roles: Option<Roles<'a>>,
}

/// All of a filter but its closure, which may be tied to its thread.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings<'a> {
    targets: u32,
    blockers: u32,
    pub is_two_sided: bool,
    clip: Option<&'a Clip>,
    parts: Option<&'a PartRoles>,
    parts_of: &'a [(ObjectId, PartRoles)],
    pub cancel: Option<&'a Cancel>,
}

impl<'a> Filter<'a> {
    /// Every visible object is a target, and nothing is clipped.
    #[inline]
    pub const fn new() -> Self {
        let (targets, blockers, is_two_sided) = (u32::MAX, 0, false);
        let (clip, parts, parts_of, cancel) = (None, None, [].as_slice(), None);
        Self::of(Settings { targets, blockers, is_two_sided, clip, parts, parts_of, cancel })
    }

    #[inline]
    pub(crate) const fn of(settings: Settings<'a>) -> Self {
        Self { settings, roles: None }
    }

    /// An object on any layer of `targets` is a target; else on any of `blockers`, a blocker; else absent.
    #[must_use]
    pub fn with_layers(self, targets: u32, blockers: u32) -> Self {
        Self { settings: Settings { targets, blockers, ..self.settings }, ..self }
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
        Self { settings: Settings { clip: clip.into(), ..self.settings }, ..self }
    }

    /// Lowers the roles of some features or primitives, in every object.
    #[must_use]
    pub fn with_part_roles(self, roles: impl Into<Option<&'a PartRoles>>) -> Self {
        Self { settings: Settings { parts: roles.into(), ..self.settings }, ..self }
    }

    /// The same in some objects only. If an object is listed twice, the first counts.
    #[must_use]
    pub fn with_part_roles_of(self, roles: &'a [(ObjectId, PartRoles)]) -> Self {
        Self { settings: Settings { parts_of: roles, ..self.settings }, ..self }
    }

    /// Turns off the [culling](Object::with_cull) of every object, so that back faces count too.
    #[must_use]
    pub fn with_two_sided(self, is_two_sided: bool) -> Self {
        Self { settings: Settings { is_two_sided, ..self.settings }, ..self }
    }

    /// Lets the query be ended early.
    #[must_use]
    pub fn with_cancel(self, cancel: impl Into<Option<&'a Cancel>>) -> Self {
        Self { settings: Settings { cancel: cancel.into(), ..self.settings }, ..self }
    }

    /// What an object is under this filter.
    #[inline]
    pub fn role(&self, id: ObjectId, object: &Object) -> Role {
        let Settings { targets, blockers, .. } = self.settings;
        if !object.is_visible() || object.layers() & (targets | blockers) == 0 {
            return Role::Absent;
        }
        match self.roles.map_or(Role::Target, |roles| roles(id, object)) {
            Role::Target if object.layers() & targets == 0 => Role::Blocker,
            role => role,
        }
    }

    pub(crate) fn may_block(&self) -> bool {
        let Settings { blockers, parts, parts_of, .. } = self.settings;
        blockers != 0
            || self.roles.is_some()
            || parts.is_some_and(PartRoles::has_blockers)
            || parts_of.iter().any(|(_, roles)| roles.has_blockers())
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.settings.cancel.is_some_and(Cancel::is_cancelled)
    }

    /// An answer, or an empty one if it may have been cut short.
    #[inline]
    pub(crate) fn unless_cancelled<T: Default>(&self, answer: T) -> T {
        if self.is_cancelled() { T::default() } else { answer }
    }

    /// All that gives roles to an object's parts.
    #[inline]
    pub(crate) fn part_roles(
        &self,
        id: ObjectId,
        object: &'a Object,
    ) -> [Option<&'a PartRoles>; 3] {
        let own = self.settings.parts_of.iter().find(|it| it.0 == id).map(|it| &it.1);
        [object.part_roles(), self.settings.parts, own]
    }

    /// Its settings, unless it has a closure.
    pub(crate) fn for_other_threads(&self) -> Result<Settings<'a>, Error> {
        const TIED: &str =
            "a filter with a closure cannot go to another thread; use layers instead";
        self.roles.map_or(Ok(self.settings), |_| Err(Error::Invalid(TIED)))
    }

    /// A copy that borrows nothing.
    pub(crate) fn detached(&self) -> Result<DetachedFilter, Error> {
        let settings @ Settings { clip, parts, parts_of, cancel, .. } = self.for_other_threads()?;
        let Settings { targets, blockers, is_two_sided, .. } = settings;
        let plain = Filter::new().with_layers(targets, blockers).with_two_sided(is_two_sided);
        let (clip, parts, cancel) = (clip.cloned(), parts.cloned(), cancel.cloned());
        Ok(DetachedFilter { plain: plain.settings, clip, parts, parts_of: parts_of.into(), cancel })
    }

    /// The query's clip and the object's own, where they apply.
    pub(crate) fn clips(&self, object: &'a Object) -> [Option<&'a Clip>; 2] {
        [self.settings.clip.filter(|_| !object.is_clip_exempt()), object.clip()]
    }
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Filter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filter").field("settings", &self.settings).finish_non_exhaustive()
    }
}

/// A filter that owns what it names.
#[derive(Clone, Debug)]
pub(crate) struct DetachedFilter {
    plain: Settings<'static>,
    clip: Option<Clip>,
    parts: Option<PartRoles>,
    parts_of: Vec<(ObjectId, PartRoles)>,
    cancel: Option<Cancel>,
}

impl DetachedFilter {
    pub fn get(&self) -> Filter<'_> {
        Filter::of(self.plain)
            .with_clip(&self.clip)
            .with_part_roles(&self.parts)
            .with_part_roles_of(&self.parts_of)
            .with_cancel(&self.cancel)
    }
}
