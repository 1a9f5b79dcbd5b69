//! Filters and clip planes.

use std::sync::atomic::{AtomicU32, Ordering};

use pick3d::{Cancel, Clip, Object, ObjectId, PartRoles, Role};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::numbers::{decode, groups};
use crate::roles::{self, ROLES};

/// A call to the host costs as much as this many of the core's checks.
const CHECKS_A_CALL: u32 = 256;

#[wasm_bindgen(typescript_custom_section)]
const FILTER: &str = "
export interface Filter {
  targets: number;
  blockers: number;
  clip: Float64Array | undefined;
  hasRoles: boolean;
  /** Whether any of the next four is set. */
  hasMore: boolean;
  twoSided: boolean;
  canCancel: boolean;
  partRoles: Uint32Array;
  /** For each object, its index, the length of its lists, and those. */
  partRolesOf: Uint32Array;
  /** Neither method may throw. */
  role(index: number): number;
  isCancelled(): boolean;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Filter")]
    #[derive(Clone)]
    pub type Filter;

    #[wasm_bindgen(method, getter)]
    fn targets(this: &Filter) -> u32;
    #[wasm_bindgen(method, getter)]
    fn blockers(this: &Filter) -> u32;
    #[wasm_bindgen(method, getter)]
    fn clip(this: &Filter) -> Option<Vec<f64>>;
    #[wasm_bindgen(method, getter = hasRoles)]
    fn has_roles(this: &Filter) -> bool;
    #[wasm_bindgen(method)]
    fn role(this: &Filter, index: u32) -> u32;
    #[wasm_bindgen(method, getter = hasMore)]
    fn has_more(this: &Filter) -> bool;
    #[wasm_bindgen(method, getter = twoSided)]
    fn two_sided(this: &Filter) -> bool;
    #[wasm_bindgen(method, getter = canCancel)]
    fn can_cancel(this: &Filter) -> bool;
    #[wasm_bindgen(method, getter = partRoles)]
    fn part_roles(this: &Filter) -> Vec<u32>;
    #[wasm_bindgen(method, getter = partRolesOf)]
    fn part_roles_of(this: &Filter) -> Vec<u32>;
    #[wasm_bindgen(method, js_name = isCancelled)]
    fn is_cancelled(this: &Filter) -> bool;
}

impl Filter {
    /// Runs a query under the core's form of this filter, which borrows from this frame.
    ///
    /// `handles` has the object of each index.
    pub fn lend<T>(
        &self,
        handles: &[ObjectId],
        query: impl FnOnce(pick3d::Filter) -> T,
    ) -> Result<T> {
        let (clip, more) = (read_clip(&self.clip().unwrap_or_default())?, self.more(handles)?);
        let roles = |id: ObjectId, _: &Object| {
            decode(&ROLES, self.role(id.index())).unwrap_or(Role::Absent)
        };
        let filter = pick3d::Filter::new()
            .with_layers(self.targets(), self.blockers())
            .with_clip(clip.as_ref())
            .with_two_sided(more.is_two_sided)
            .with_part_roles(&more.part_roles)
            .with_part_roles_of(&more.part_roles_of)
            .with_cancel(&more.cancel);
        Ok(query(if self.has_roles() { filter.with_roles(&roles) } else { filter }))
    }

    fn more(&self, handles: &[ObjectId]) -> Result<More> {
        if !self.has_more() {
            return Ok(More::default());
        }
        let (all, mut part_roles_of) = (self.part_roles_of(), Vec::new());
        let mut rest = &all[..];
        while let [index, length, ref after @ ..] = *rest
            && let Some((own, next)) = after.split_at_checked(length as usize)
        {
            part_roles_of.extend(handles.get(index as usize).copied().zip(roles::read(own)?));
            rest = next;
        }
        let (host, checks) = (self.clone(), AtomicU32::new(0));
        let is_due = move || checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(CHECKS_A_CALL);
        let cancel =
            self.can_cancel().then(|| Cancel::when(move || is_due() && host.is_cancelled()));
        Ok(More {
            is_two_sided: self.two_sided(),
            part_roles: roles::read(&self.part_roles())?,
            part_roles_of,
            cancel,
        })
    }
}

/// The settings that few queries have.
#[derive(Default)]
struct More {
    is_two_sided: bool,
    part_roles: Option<PartRoles>,
    part_roles_of: Vec<(ObjectId, PartRoles)>,
    cancel: Option<Cancel>,
}

/// From 1 for a union or 0, and then the planes. An empty array is no clip.
pub fn read_clip(numbers: &[f64]) -> Result<Option<Clip>> {
    let Some((&is_union, planes)) = numbers.split_first() else { return Ok(None) };
    let planes = groups("clip planes", planes)?.iter().copied();
    Ok(Some(if is_union == 1.0 { Clip::union(planes) } else { Clip::intersection(planes) }?))
}
