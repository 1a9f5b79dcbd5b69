//! What an object, or a part of one, is to a query.

use std::sync::Arc;

use crate::mesh::Mesh;
use crate::number_set::NumberSet;

/// What an object, or a part of one, is to one query.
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

const ROLES: [Role; 3] = [Role::Target, Role::Blocker, Role::Absent];

impl Role {
    /// Absent is lower than a blocker, and a blocker than a target.
    pub(crate) fn lower(self, other: Self) -> Self {
        if (self as u8) < other as u8 { other } else { self }
    }
}

/// The roles of an object's features and primitives. Changing them does no work on the index.
///
/// Give them to one placement with [`Object::with_part_roles`](crate::Object::with_part_roles), or
/// to one query with [`Filter::with_part_roles`](crate::Filter::with_part_roles). A primitive has
/// the lowest role that anything gives it. A number that a geometry lacks has no effect on it.
///
/// ```
/// # use pick3d::{PartRoles, Role};
/// let no_roof = PartRoles::new().with_features([7], Role::Absent);
/// let only_ground = PartRoles::new().with_features([2], Role::Target).with_other_features(Role::Absent);
/// ```
#[derive(Clone, Debug, Default)]
pub struct PartRoles(Arc<Table>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Table {
    features: Numbers,
    other_features: Option<Role>,
    primitives: Numbers,
    vertices: Numbers,
    /// These spare each query a pass over the sets.
    names_vertices: bool,
    has_blockers: bool,
    has_holes: bool,
}

/// The numbers that have each role.
#[derive(Clone, Debug, Default, PartialEq)]
struct Numbers([NumberSet; ROLES.len()]);

impl Numbers {
    fn set(&mut self, numbers: impl IntoIterator<Item = u32>, role: Role) {
        let numbers = numbers.into_iter().collect();
        self.0.iter_mut().for_each(|set| set.subtract(&numbers));
        self.0[role as usize].add(&numbers);
    }

    fn get(&self, number: u32) -> Option<Role> {
        ROLES.into_iter().find(|&role| self.0[role as usize].contains(number))
    }

    fn has(&self, role: Role) -> bool {
        !self.0[role as usize].is_empty()
    }
}

impl PartRoles {
    /// Every part is a target.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives some features a role, in place of any that they had.
    #[must_use]
    pub fn with_features(self, features: impl IntoIterator<Item = u32>, role: Role) -> Self {
        self.changed(|table| table.features.set(features, role))
    }

    /// The role of the features that are not named, and of primitives with none.
    #[must_use]
    pub fn with_other_features(self, role: Role) -> Self {
        self.changed(|table| table.other_features = Some(role))
    }

    /// Gives some primitives a role, in place of any that they had.
    #[must_use]
    pub fn with_primitives(self, primitives: impl IntoIterator<Item = u32>, role: Role) -> Self {
        self.changed(|table| table.primitives.set(primitives, role))
    }

    /// Gives a role to every primitive that has one of these vertices, such as one that is dragged.
    #[must_use]
    pub fn with_vertices(self, vertices: impl IntoIterator<Item = u32>, role: Role) -> Self {
        self.changed(|table| table.vertices.set(vertices, role))
    }

    fn changed(mut self, change: impl FnOnce(&mut Table)) -> Self {
        let table = Arc::make_mut(&mut self.0);
        change(table);
        let Table { features, primitives, vertices, .. } = &*table;
        let by_primitive = |role| primitives.has(role) || vertices.has(role);
        (table.names_vertices, table.has_holes, table.has_blockers) = (
            vertices.has(Role::Blocker) || vertices.has(Role::Absent),
            by_primitive(Role::Absent),
            by_primitive(Role::Blocker)
                || features.has(Role::Blocker)
                || table.other_features == Some(Role::Blocker),
        );
        self
    }

    pub(crate) fn role(&self, mesh: &Mesh, primitive: u32) -> Role {
        let Table { features, other_features, primitives, vertices, .. } = &*self.0;
        let by_feature =
            mesh.feature(primitive).and_then(|it| features.get(it)).or(*other_features);
        let corners = self.0.names_vertices.then(|| mesh.view().vertices(primitive));
        let by_vertex = corners.into_iter().flatten().filter_map(|vertex| vertices.get(vertex));
        by_vertex.chain(by_feature).chain(primitives.get(primitive)).fold(Role::Target, Role::lower)
    }

    pub(crate) fn has_blockers(&self) -> bool {
        self.0.has_blockers
    }

    /// Whether it takes anything out of a feature, and not just whole features.
    pub(crate) fn has_holes(&self) -> bool {
        self.0.has_holes
    }
}

impl PartialEq for PartRoles {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}
