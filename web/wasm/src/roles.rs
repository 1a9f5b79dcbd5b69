//! The roles of an object's parts.

use pick3d::{PartRoles, Role};
use wasm_bindgen::JsError;

use crate::Result;
use crate::numbers::decode;

pub const ROLES: [Role; 3] = [Role::Target, Role::Blocker, Role::Absent];

/// From lists, each after its kind of part, its role and its length. With no lists there are no roles.
pub fn read(mut numbers: &[u32]) -> Result<Option<PartRoles>> {
    let mut roles = None;
    while let [level, role, count, ref rest @ ..] = *numbers {
        let list;
        (list, numbers) = rest
            .split_at_checked(count as usize)
            .ok_or_else(|| JsError::new("a list is cut off"))?;
        let (so_far, role, list) =
            (roles.unwrap_or_else(PartRoles::new), decode(&ROLES, role)?, list.iter().copied());
        roles = Some(match level {
            0 => so_far.with_features(list, role),
            1 => so_far.with_primitives(list, role),
            2 => so_far.with_vertices(list, role),
            _ => so_far.with_other_features(role),
        });
    }
    Ok(roles)
}
