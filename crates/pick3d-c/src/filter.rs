//! Which objects and parts a query sees.

use std::cell::Cell;
use std::ffi::c_void;

use pick3d::{Filter, Object, ObjectId, PartRoles, Role};

use crate::handles::Table;
use crate::memory::{Growable, In, Out};
use crate::status::{Result, bad, guard, pick3d_status};
use crate::values::{
    PICK3D_LEVEL_FEATURES, PICK3D_LEVEL_PRIMITIVES, PICK3D_LEVEL_VERTICES, decode, pick3d_clip,
    pick3d_level, pick3d_object_id, unless_zero,
};

pub(crate) static PART_ROLES: Table<PartRoles> = Table::new("part roles");

pub type pick3d_role = u32;
/// It can be found, and it hides what is behind it.
pub const PICK3D_ROLE_TARGET: pick3d_role = 0;
/// It hides what is behind it, but is never found.
pub const PICK3D_ROLE_BLOCKER: pick3d_role = 1;
pub const PICK3D_ROLE_ABSENT: pick3d_role = 2;

fn role_of(role: pick3d_role) -> Result<Role> {
    decode(&[Role::Target, Role::Blocker, Role::Absent], role, "role")
}

/// It is asked only about objects near the query. It must not throw, nor call `longjmp`.
pub type pick3d_role_callback =
    Option<extern "C" fn(context: *mut c_void, object: pick3d_object_id, tag: u64) -> pick3d_role>;

/// The roles of features and primitives. An object or a query takes them as they are then.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_part_roles {
    pub id: u64,
}

/// Where a filter is null, every visible object is a target.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_filter {
    pub struct_size: usize,
    /// The layers of the targets. Zero means all that are not those of `blockers`.
    pub targets: u32,
    pub blockers: u32,
    pub role: pick3d_role_callback,
    pub context: *mut c_void,
    pub clip: pick3d_clip,
    /// In every object.
    pub part_roles: pick3d_part_roles,
    /// Counts the faces that objects cull.
    pub two_sided: bool,
}

impl Growable for pick3d_filter {}

/// Runs a query with the caller's filter.
pub(crate) fn filtered<R>(
    filter: In<pick3d_filter>,
    query: impl FnOnce(Filter) -> Result<R>,
) -> Result<R> {
    if filter.is_null() {
        return query(Filter::new());
    }
    let desc = filter.read("the filter")?;
    let (clip, parts) = (desc.clip.read()?, PART_ROLES.optional(desc.part_roles.id)?);
    let filter = Filter::new()
        .with_layers(unless_zero(desc.targets).unwrap_or(!desc.blockers), desc.blockers)
        .with_clip(&clip)
        .with_part_roles(&parts)
        .with_two_sided(desc.two_sided);
    let Some(callback) = desc.role else { return query(filter) };
    let fault = Cell::new(None);
    let roles = |id: ObjectId, object: &Object| {
        role_of(callback(desc.context, id.into(), object.tag())).unwrap_or_else(|error| {
            fault.set(Some(error));
            Role::Absent
        })
    };
    let answer = query(filter.with_roles(&roles));
    fault.take().map_or(answer, Err)
}

/// Every part starts as a target.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_part_roles_create(roles: Out<pick3d_part_roles>) -> pick3d_status {
    guard(|| {
        roles.set("roles", || Ok(pick3d_part_roles { id: PART_ROLES.insert(PartRoles::new()) }))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_part_roles_destroy(roles: pick3d_part_roles) -> pick3d_status {
    guard(|| PART_ROLES.remove(roles.id))
}

/// Gives a role to some features or primitives, or to the primitives at some vertices.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_part_roles_set(
    roles: pick3d_part_roles,
    level: pick3d_level,
    numbers: In<u32>,
    count: usize,
    role: pick3d_role,
) -> pick3d_status {
    guard(|| {
        PART_ROLES.with(roles.id, |roles| {
            let (numbers, role) =
                (numbers.slice(count, "numbers")?.iter().copied(), role_of(role)?);
            *roles = match level {
                PICK3D_LEVEL_FEATURES => roles.clone().with_features(numbers, role),
                PICK3D_LEVEL_PRIMITIVES => roles.clone().with_primitives(numbers, role),
                PICK3D_LEVEL_VERTICES => roles.clone().with_vertices(numbers, role),
                _ => return bad("only features, primitives and vertices have roles"),
            };
            Ok(())
        })
    })
}

/// The role of the features that are not named, and of primitives with none.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_part_roles_set_other_features(
    roles: pick3d_part_roles,
    role: pick3d_role,
) -> pick3d_status {
    guard(|| {
        PART_ROLES.with(roles.id, |roles| {
            *roles = roles.clone().with_other_features(role_of(role)?);
            Ok(())
        })
    })
}
