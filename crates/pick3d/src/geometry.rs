//! What objects are made of.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use crate::accel::{Index, Policy};
use crate::cache::Cache;
use crate::mesh::{Mesh, NO_FEATURE};
use crate::topology::{boundary, faces};
use crate::{Edges, Error, Indices, Kind, Positions};

/// Triangles, segments, points or spheres, in object space.
///
/// Clones are cheap and share the arrays and the index, so one geometry can serve many objects.
/// Primitives keep the caller's numbering; degenerate and non-finite ones are never hit.
#[derive(Clone)]
pub struct Geometry(Arc<Inner>);

#[derive(Clone)]
struct Inner {
    mesh: Mesh,
    index: Arc<Index>,
    id: u64,
    boundary: OnceLock<Geometry>,
    /// It holds the curves, which are made of geometry themselves.
    cache: Cache,
}

impl Geometry {
    /// Stands for no feature in [`Self::with_features`].
    pub const NO_FEATURE: u32 = NO_FEATURE;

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
        Ok(self.with_attribute(|mesh| mesh.uvs = Some(Arc::new(uvs))))
    }

    /// Gives each primitive a number: a CAD face, a BIM element, a point's class. The index is kept.
    ///
    /// # Errors
    /// Unless there is one for each primitive.
    pub fn with_features(&self, features: Vec<u32>) -> Result<Self, Error> {
        Error::check_count("features", features.len(), self.primitive_count())?;
        Ok(self.with_attribute(|mesh| mesh.features = Some(Arc::new(features))))
    }

    /// The same from a vertex attribute: a primitive takes its first vertex's number.
    ///
    /// # Errors
    /// Unless there is one for each vertex.
    pub fn with_vertex_features(&self, features: &[u32]) -> Result<Self, Error> {
        Error::check_count("features", features.len(), self.vertex_count())?;
        let mesh = self.mesh().view();
        let first = |id| features[mesh.vertices(id)[0] as usize];
        self.with_features((0..mesh.count as u32).map(first).collect())
    }

    /// Makes a feature of each smooth face, for a file that names none, such as an STL.
    ///
    /// Faces end at boundaries, and at creases over an angle in radians. They are numbered from 0.
    ///
    /// # Errors
    /// Unless these are triangles, and the angle is not negative or NaN.
    pub fn with_face_angle(&self, angle: f64) -> Result<Self, Error> {
        if self.kind() != Kind::Triangle {
            return Err(Error::Invalid("only triangles have faces"));
        }
        self.with_features(faces(self.mesh(), Edges::checked(angle)?))
    }

    /// Gives each point a size, which multiplies its object's [width](crate::Object::with_width).
    ///
    /// # Errors
    /// Unless these are points, with one size each that is finite and not negative.
    pub fn with_sizes(&self, sizes: Vec<f32>) -> Result<Self, Error> {
        if self.kind() != Kind::Point {
            return Err(Error::Invalid("only points have sizes"));
        }
        Error::check_count("sizes", sizes.len(), self.primitive_count())?;
        if !sizes.iter().all(|size| (0.0..f32::INFINITY).contains(size)) {
            return Err(Error::Invalid("a point's size must be finite and not negative"));
        }
        let max_size = sizes.iter().copied().fold(0.0, f32::max).into();
        Ok(self.with_attribute(|mesh| (mesh.sizes, mesh.max_size) = (Some(sizes.into()), max_size)))
    }

    fn with_attribute(&self, set: impl FnOnce(&mut Mesh)) -> Self {
        let mut mesh = self.mesh().clone();
        set(&mut mesh);
        Self::with_index(mesh, self.0.index.clone())
    }

    /// See [`Scene::set_vertices`](crate::Scene::set_vertices).
    pub(crate) fn set_vertices(&mut self, vertices: &[u32], to: &[[f32; 3]]) -> Result<(), Error> {
        Error::check_count("positions", to.len(), vertices.len())?;
        let vertex_count = self.vertex_count();
        if let Some(&index) = vertices.iter().max().filter(|&&last| last as usize >= vertex_count) {
            return Err(Error::IndexOutOfRange { index, vertex_count });
        }
        let Inner { mesh, index, id, boundary, cache } = Arc::make_mut(&mut self.0);
        mesh.set_vertices(vertices, to);
        *index = index.edited(&mesh.view(), vertices).into();
        (*id, *boundary, *cache) = (next_id(), OnceLock::new(), Cache::default());
        Ok(())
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

    fn with_index(mesh: Mesh, index: impl Into<Arc<Index>>) -> Self {
        let (boundary, cache) = Default::default();
        Self(Arc::new(Inner { mesh, index: index.into(), id: next_id(), boundary, cache }))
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

    /// A primitive's feature, if it has one.
    pub fn feature(&self, primitive: u32) -> Option<u32> {
        self.0.mesh.feature(primitive)
    }

    /// The feature of every primitive, if it was given any.
    pub fn features(&self) -> Option<&[u32]> {
        Some(self.0.mesh.features.as_ref()?)
    }

    /// The primitives of a feature, to highlight it. This takes a pass over them all.
    pub fn primitives_of(&self, feature: u32) -> impl Iterator<Item = u32> {
        let all = (0..).zip(self.features().unwrap_or_default());
        all.filter_map(move |(primitive, &own)| (own == feature).then_some(primitive))
    }

    /// A point's size, if it was given one.
    pub fn size(&self, point: u32) -> Option<f32> {
        self.0.mesh.sizes.as_ref()?.get(point as usize).copied()
    }

    /// The vertices at the ends of an edge, as snaps and selections number it.
    ///
    /// Edge `3 p + c` runs from corner `c` of primitive `p` to its next corner.
    pub fn edge_vertices(&self, edge: u32) -> Option<[u32; 2]> {
        let mut corners = self.vertices_of(edge / 3).chain(self.vertices_of(edge / 3));
        let exists = self.kind() == Kind::Triangle || (self.kind(), edge % 3) == (Kind::Segment, 0);
        Some([corners.nth(edge as usize % 3).filter(|_| exists)?, corners.next()?])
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
        self.0.boundary.get_or_init(|| Self::new(boundary(self.mesh())))
    }

    /// Whether [`Self::boundary`] takes no longer than a pointer may wait for one tree.
    pub(crate) fn has_quick_boundary(&self) -> bool {
        self.mesh().count <= Policy::DEFAULT.tree_items || self.0.boundary.get().is_some()
    }

    pub(crate) fn cache(&self) -> &Cache {
        &self.0.cache
    }

    pub(crate) fn mesh(&self) -> &Mesh {
        &self.0.mesh
    }

    pub(crate) fn index(&self) -> &Index {
        &self.0.index
    }
}

fn next_id() -> u64 {
    static NEXT_ID: AtomicU64 = AtomicU64::new(0);
    NEXT_ID.fetch_add(1, Ordering::Relaxed)
}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut geometry = f.debug_struct("Geometry");
        geometry.field("kind", &self.kind()).field("primitive_count", &self.primitive_count());
        geometry.finish_non_exhaustive()
    }
}
