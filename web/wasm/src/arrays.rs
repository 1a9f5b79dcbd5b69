//! The one copy of a host's positions and indices, which any number of geometries then share.

use std::ops::Range;
use std::sync::Arc;

use pick3d::{Indices, Positions};
use wasm_bindgen::prelude::*;

use crate::Result;

/// A run of a shared array.
struct Run<T>(Arc<Vec<T>>, Range<usize>);

impl<T> Run<T> {
    fn new(array: &Arc<Vec<T>>, range: Range<usize>) -> Result<Self> {
        array.get(range.clone()).ok_or_else(|| JsError::new("the range is outside its array"))?;
        Ok(Self(Arc::clone(array), range))
    }
}

impl<T> AsRef<[T]> for Run<T> {
    fn as_ref(&self) -> &[T] {
        &self.0[self.1.clone()]
    }
}

#[wasm_bindgen]
pub struct PositionArray(Arc<Vec<f32>>);

#[wasm_bindgen]
impl PositionArray {
    #[wasm_bindgen(constructor)]
    pub fn new(floats: Vec<f32>) -> Self {
        Self(Arc::new(floats))
    }

    /// Room for positions that must be gathered or converted, to be written through `address`.
    pub fn zeroed(vertex_count: usize) -> Self {
        Self::new(vec![0.0; vertex_count.saturating_mul(3)])
    }

    /// Where to write. There is nowhere once a geometry shares the array.
    pub fn address(&mut self) -> Result<usize> {
        let floats = Arc::get_mut(&mut self.0).ok_or_else(|| JsError::new("the array is in use"));
        Ok(floats?.as_mut_ptr().expose_provenance())
    }
}

impl PositionArray {
    /// All of it unless `vertices` says otherwise. A ragged end is an error only then.
    pub fn share(&self, vertices: Option<Range<usize>>) -> Result<Positions> {
        let floats = match vertices {
            Some(vertices) => vertices.start.saturating_mul(3)..vertices.end.saturating_mul(3),
            None => 0..crate::numbers::groups::<_, 3>("positions", &self.0)?.len() * 3,
        };
        Ok(Positions::strided(Run::new(&self.0, floats)?, 0, 3))
    }
}

#[wasm_bindgen]
pub struct IndexArray(Integers);

enum Integers {
    None,
    U16(Arc<Vec<u16>>),
    U32(Arc<Vec<u32>>),
}

#[wasm_bindgen]
impl IndexArray {
    pub fn none() -> Self {
        Self(Integers::None)
    }

    pub fn u16(indices: Vec<u16>) -> Self {
        Self(Integers::U16(Arc::new(indices)))
    }

    pub fn u32(indices: Vec<u32>) -> Self {
        Self(Integers::U32(Arc::new(indices)))
    }
}

impl IndexArray {
    /// What a draw call of `corners` reads: a run of the indices or, with none, of the positions.
    pub fn share(
        &self,
        positions: &PositionArray,
        corners: Option<Range<usize>>,
    ) -> Result<(Positions, Indices)> {
        let indices = match &self.0 {
            Integers::None => return Ok((positions.share(corners)?, Indices::SEQUENTIAL)),
            Integers::U16(all) => {
                Indices::shared_u16(Run::new(all, corners.unwrap_or(0..all.len()))?)
            }
            Integers::U32(all) => {
                Indices::shared_u32(Run::new(all, corners.unwrap_or(0..all.len()))?)
            }
        };
        Ok((positions.share(None)?, indices))
    }
}
