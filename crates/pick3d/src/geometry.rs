//! What objects are made of.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use crate::accel::{Index, Policy};
use crate::mesh::Mesh;
use crate::{Error, Indices, Kind, Positions};

/// Triangles, segments, points or spheres, in object space.
///
/// Clones are cheap and share the arrays and the index, so one geometry can serve many objects.
/// Primitives keep the caller's numbering; degenerate and non-finite ones are never hit.
#[derive(Clone)]
pub struct Geometry(Arc<Inner>);

struct Inner {
    mesh: Mesh,
    index: Index,
    id: u64,
    boundary: OnceLock<Geometry>,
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
        Mesh::new(Kind::Triangle, positions.into(), indices.into(), None).map(Self::new)
    }

    /// Line segments, two indices each.
    ///
    /// # Errors
    /// If an index is out of range, or an array ends in the middle of a vertex or a segment.
    pub fn segments(
        positions: impl Into<Positions>,
        indices: impl Into<Indices>,
    ) -> Result<Self, Error> {
        Mesh::new(Kind::Segment, positions.into(), indices.into(), None).map(Self::new)
    }

    /// A point at each position.
    ///
    /// # Errors
    /// If the array ends in the middle of a position.
    pub fn points(positions: impl Into<Positions>) -> Result<Self, Error> {
        Mesh::new(Kind::Point, positions.into(), Indices::SEQUENTIAL, None).map(Self::new)
    }

    /// A sphere at each centre. Like any geometry, they stretch with their object's transform.
    ///
    /// # Errors
    /// Unless there is one radius for each centre.
    pub fn spheres(centres: impl Into<Positions>, radii: Vec<f32>) -> Result<Self, Error> {
        Mesh::new(Kind::Sphere, centres.into(), Indices::SEQUENTIAL, Some(radii)).map(Self::new)
    }

    /// Adds texture coordinates, for [`Hit::uv`](crate::Hit::uv) and for alpha masks.
    ///
    /// # Errors
    /// Unless there is one for each vertex.
    pub fn with_uvs(&self, uvs: Vec<[f32; 2]>) -> Result<Self, Error> {
        Error::check_count("UVs", uvs.len(), self.vertex_count())?;
        let mut mesh = self.mesh().clone();
        mesh.uvs = Some(Arc::new(uvs));
        Ok(Self::with_index(mesh, Index::new(self.index().policy)))
    }

    /// The same primitives on new vertices. The next query refits the index, or scans them.
    ///
    /// # Errors
    /// If the number of vertices differs.
    pub fn with_positions(&self, positions: impl Into<Positions>) -> Result<Self, Error> {
        Ok(Self::with_index(self.mesh().with_positions(positions.into())?, self.index().posed()))
    }

    /// Forgoes the index to save its memory. Every query then scans the whole geometry.
    #[must_use]
    pub fn without_index(&self) -> Self {
        self.with_policy(Policy { is_forgone: true, ..Policy::DEFAULT })
    }

    pub(crate) fn with_policy(&self, policy: Policy) -> Self {
        Self::with_index(self.mesh().clone(), Index::new(policy))
    }

    fn new(mesh: Mesh) -> Self {
        Self::with_index(mesh, Index::new(Policy::DEFAULT))
    }

    fn with_index(mesh: Mesh, index: Index) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self(Arc::new(Inner { mesh, index, id, boundary: OnceLock::new() }))
    }

    /// A number that clones share and no other geometry has: a key for the host's GPU buffers.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// What the primitives are.
    pub fn kind(&self) -> Kind {
        self.0.mesh.kind
    }

    /// The number of primitives, degenerate ones included.
    pub fn primitive_count(&self) -> usize {
        self.0.mesh.count
    }

    /// The number of positions.
    pub fn vertex_count(&self) -> usize {
        self.0.mesh.vertex_count
    }

    /// A vertex's position in object space.
    pub fn position(&self, vertex: u32) -> Option<[f32; 3]> {
        ((vertex as usize) < self.vertex_count())
            .then(|| self.mesh().view().position(vertex).into())
    }

    /// A vertex's texture coordinates.
    pub fn uv(&self, vertex: u32) -> Option<[f32; 2]> {
        self.0.mesh.uvs.as_ref()?.get(vertex as usize).copied()
    }

    /// A sphere's radius.
    pub fn radius(&self, sphere: u32) -> Option<f32> {
        self.0.mesh.radii.as_ref()?.get(sphere as usize).copied()
    }

    /// The three, two or one vertices of a primitive; none if there is no such primitive.
    pub fn vertices_of(&self, primitive: u32) -> impl Iterator<Item = u32> + use<> {
        let exists = (primitive as usize) < self.primitive_count();
        let vertices = exists.then(|| self.mesh().view().vertices(primitive));
        vertices.into_iter().flatten().take(self.kind().arity())
    }

    /// Finishes the index now. Call it on a clone in another thread while queries go on.
    ///
    /// This is never required: see [`Scene::build_index`](crate::Scene::build_index).
    pub fn build_index(&self) {
        self.0.index.build(&self.mesh().view());
    }

    /// The memory that the index holds now, beyond the caller's arrays.
    pub fn index_bytes(&self) -> usize {
        self.0.index.bytes()
    }

    /// The open edges of its triangles, as segments. They are found at the first call.
    pub(crate) fn boundary(&self) -> &Self {
        self.0.boundary.get_or_init(|| Self::new(self.mesh().boundary()))
    }

    pub(crate) fn mesh(&self) -> &Mesh {
        &self.0.mesh
    }

    pub(crate) fn index(&self) -> &Index {
        &self.0.index
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut geometry = f.debug_struct("Geometry");
        geometry.field("kind", &self.kind()).field("primitive_count", &self.primitive_count());
        geometry.finish_non_exhaustive()
    }
}
