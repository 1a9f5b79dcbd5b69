//! What objects are made of.

mod alpha_mask;
mod buffers;
mod primitives;
mod survey;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use alpha_mask::{AlphaMask, Wrap};
pub(crate) use buffers::IndexSlice;
pub use buffers::{Indices, Positions};
use glam::{DVec2, DVec3, Vec2};
pub use primitives::Kind;
pub(crate) use primitives::{Primitive, Primitives};

use crate::Error;
use crate::index::{Index, Indexed, MAX_ITEMS, Source};
use crate::math::Bounds;

/// Triangles, segments, points or spheres, in object space.
///
/// Clones are cheap and share the arrays and the index, so one geometry can serve many objects.
/// Primitives keep the caller's numbering; degenerate and non-finite ones are never hit.
#[derive(Clone)]
pub struct Geometry(Arc<Inner>);

struct Inner {
    id: u64,
    arrays: Arrays,
    bounds: Bounds,
    index: Index,
}

#[derive(Clone)]
struct Arrays {
    kind: Kind,
    count: usize,
    vertex_count: usize,
    positions: Positions,
    indices: Indices,
    radii: Option<Arc<Vec<f32>>>,
    uvs: Option<Arc<Vec<[f32; 2]>>>,
}

impl Geometry {
    /// Triangles, three indices each. The front is the side that winds anticlockwise.
    ///
    /// # Errors
    /// If an index is out of range, or an array ends in the middle of a vertex or a triangle.
    pub fn triangles(
        positions: impl Into<Positions>,
        indices: impl Into<Indices>,
    ) -> Result<Self, Error> {
        Arrays::new(Kind::Triangle, positions.into(), indices.into()).map(Self::from_arrays)
    }

    /// Line segments, two indices each.
    ///
    /// # Errors
    /// If an index is out of range, or an array ends in the middle of a vertex or a segment.
    pub fn segments(
        positions: impl Into<Positions>,
        indices: impl Into<Indices>,
    ) -> Result<Self, Error> {
        Arrays::new(Kind::Segment, positions.into(), indices.into()).map(Self::from_arrays)
    }

    /// A point at each position.
    ///
    /// # Errors
    /// If the array ends in the middle of a position.
    pub fn points(positions: impl Into<Positions>) -> Result<Self, Error> {
        Arrays::new(Kind::Point, positions.into(), Indices::SEQUENTIAL).map(Self::from_arrays)
    }

    /// A sphere at each centre. Like any geometry, they stretch with their object's transform.
    ///
    /// # Errors
    /// Unless there is one radius for each centre.
    pub fn spheres(centres: impl Into<Positions>, radii: Vec<f32>) -> Result<Self, Error> {
        let arrays = Arrays::new(Kind::Sphere, centres.into(), Indices::SEQUENTIAL)?;
        Error::check_count("radii", radii.len(), arrays.count)?;
        Ok(Self::from_arrays(Arrays { radii: Some(Arc::new(radii)), ..arrays }))
    }

    /// Adds texture coordinates, for [`Hit::uv`](crate::Hit::uv) and for alpha masks.
    ///
    /// # Errors
    /// Unless there is one for each vertex.
    pub fn with_uvs(&self, uvs: Vec<[f32; 2]>) -> Result<Self, Error> {
        Error::check_count("UVs", uvs.len(), self.vertex_count())?;
        let arrays = Arrays { uvs: Some(Arc::new(uvs)), ..self.0.arrays.clone() };
        Ok(Self::assemble(arrays, self.0.bounds, self.0.index.restarted()))
    }

    /// The same primitives on new vertices. There is nothing to refit: the next pick scans them.
    ///
    /// # Errors
    /// If the number of vertices differs.
    pub fn with_positions(&self, positions: impl Into<Positions>) -> Result<Self, Error> {
        let positions = positions.into();
        Error::check_count("positions", positions.count()?, self.vertex_count())?;
        let arrays = Arrays { positions, ..self.0.arrays.clone() };
        let bounds = survey::bounds(&arrays.primitives());
        Ok(Self::assemble(arrays, bounds, self.0.index.restarted()))
    }

    /// Forgoes the index to save its memory. Every query then scans the whole geometry.
    #[must_use]
    pub fn without_index(&self) -> Self {
        Self::assemble(self.0.arrays.clone(), self.0.bounds, Index::forgone())
    }

    fn from_arrays(arrays: Arrays) -> Self {
        let bounds = survey::bounds(&arrays.primitives());
        Self::assemble(arrays, bounds, Index::default())
    }

    fn assemble(arrays: Arrays, bounds: Bounds, index: Index) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self(Arc::new(Inner { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), arrays, bounds, index }))
    }

    /// A number that clones share and no other geometry has: a key for the host's GPU buffers.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// What the primitives are.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.0.arrays.kind
    }

    /// The number of primitives, degenerate ones included.
    pub fn primitive_count(&self) -> usize {
        self.0.arrays.count
    }

    /// The number of positions.
    pub fn vertex_count(&self) -> usize {
        self.0.arrays.vertex_count
    }

    /// A vertex's position in object space.
    pub fn position(&self, vertex: u32) -> Option<[f32; 3]> {
        ((vertex as usize) < self.vertex_count()).then(|| self.primitives().position(vertex).into())
    }

    /// A vertex's texture coordinates.
    pub fn uv(&self, vertex: u32) -> Option<[f32; 2]> {
        self.0.arrays.uvs.as_ref()?.get(vertex as usize).copied()
    }

    /// A sphere's radius.
    pub fn radius(&self, sphere: u32) -> Option<f32> {
        self.0.arrays.radii.as_ref()?.get(sphere as usize).copied()
    }

    /// The three, two or one vertices of a primitive; none if there is no such primitive.
    pub fn vertices_of(&self, primitive: u32) -> impl Iterator<Item = u32> + use<> {
        let exists = (primitive as usize) < self.primitive_count();
        let vertices = exists.then(|| self.primitives().vertices(primitive));
        vertices.into_iter().flatten().take(self.kind().arity())
    }

    /// Finishes the index now. Call it on a clone in another thread while queries go on.
    ///
    /// This is never required: see [`Scene::build_index`](crate::Scene::build_index).
    pub fn build_index(&self) {
        self.0.index.build(self.source());
    }

    /// The memory that the index holds now, beyond the caller's arrays.
    pub fn index_bytes(&self) -> usize {
        self.0.index.bytes()
    }

    #[inline]
    pub(crate) fn bounds(&self) -> &Bounds {
        &self.0.bounds
    }

    #[inline]
    pub(crate) fn primitives(&self) -> Primitives<'_> {
        self.0.arrays.primitives()
    }

    pub(crate) fn has_uvs(&self) -> bool {
        self.0.arrays.uvs.is_some()
    }

    /// The texture coordinates at barycentric `weights` of a primitive.
    #[inline(always)]
    pub(crate) fn uv_at(&self, primitive: u32, weights: DVec3) -> Option<DVec2> {
        let uvs = self.0.arrays.uvs.as_ref().filter(|_| self.kind() != Kind::Sphere)?;
        let vertices = self.primitives().vertices(primitive);
        let [a, b, c] = vertices.map(|vertex| Vec2::from(uvs[vertex as usize]).as_dvec2());
        Some(a + (b - a) * weights.y + (c - a) * weights.z)
    }
}

impl Indexed for Geometry {
    #[inline]
    fn index(&self) -> &Index {
        &self.0.index
    }

    fn source(&self) -> Source<'_> {
        Source::Primitives(self.primitives())
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut geometry = f.debug_struct("Geometry");
        geometry.field("kind", &self.kind()).field("primitive_count", &self.primitive_count());
        geometry.finish_non_exhaustive()
    }
}

impl Arrays {
    fn new(kind: Kind, positions: Positions, indices: Indices) -> Result<Self, Error> {
        let vertex_count = positions.count()?;
        Error::check_limit("vertices", vertex_count, u32::MAX as usize)?;
        let count = match survey::measure(indices.slice()) {
            None => Error::elements("the list of vertices", vertex_count, kind.arity())?,
            Some((1.., index)) if index as usize >= vertex_count => {
                return Err(Error::IndexOutOfRange { index, vertex_count });
            }
            Some((length, _)) => Error::elements("the index array", length, kind.arity())?,
        };
        Error::check_limit("primitives", count, MAX_ITEMS)?;
        Ok(Self { kind, count, vertex_count, positions, indices, radii: None, uvs: None })
    }

    #[inline]
    fn primitives(&self) -> Primitives<'_> {
        let (floats, stride) = self.positions.floats();
        Primitives {
            kind: self.kind,
            count: self.count,
            vertex_count: self.vertex_count,
            floats,
            stride,
            indices: self.indices.slice(),
            radii: self.radii.as_deref().map_or(&[], Vec::as_slice),
        }
    }
}
