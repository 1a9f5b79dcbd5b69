//! Filters and clip planes.

use pick3d::{Clip, Object, ObjectId, Role};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::numbers::{decode, groups};

const ROLES: [Role; 3] = [Role::Target, Role::Blocker, Role::Absent];

#[wasm_bindgen(typescript_custom_section)]
const FILTER: &str = "
export interface Filter {
  targets: number;
  blockers: number;
  clip: Float64Array | undefined;
  hasRoles: boolean;
  /** It must not throw. */
  role(index: number): number;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Filter")]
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
}

impl Filter {
    /// Runs a query under the core's form of this filter, which borrows from this frame.
    pub fn lend<T>(&self, query: impl FnOnce(pick3d::Filter) -> T) -> Result<T> {
        let clip = read_clip(&self.clip().unwrap_or_default())?;
        let roles = |id: ObjectId, _: &Object| {
            decode(&ROLES, self.role(id.index())).unwrap_or(Role::Absent)
        };
        let filter = pick3d::Filter::new()
            .with_layers(self.targets(), self.blockers())
            .with_clip(clip.as_ref());
        Ok(query(if self.has_roles() { filter.with_roles(&roles) } else { filter }))
    }
}

/// From 1 for a union or 0, and then the planes. An empty array is no clip.
pub fn read_clip(numbers: &[f64]) -> Result<Option<Clip>> {
    let Some((&is_union, planes)) = numbers.split_first() else { return Ok(None) };
    let planes = groups("clip planes", planes)?.iter().copied();
    Ok(Some(if is_union == 1.0 { Clip::union(planes) } else { Clip::intersection(planes) }?))
}
