//! The arrays of a geometry, checked once.

use std::sync::Arc;

use glam::{DVec2, Vec2, Vec3A};

use super::bounds;
use super::buffers::{IndexSlice, Indices, Positions};
use super::primitive::Kind;
use super::view::MeshView;
use crate::Error;
use crate::math::{Aabb, VERTEX_ERROR, sort_by};
use crate::simd::RUN;

/// The index keeps the top two bits of a number for itself.
pub(crate) const MAX_PRIMITIVES: usize = 1 << 30;
pub(crate) const NO_FEATURE: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Mesh {
    /// It holds every finite primitive.
    pub aabb: Aabb,
    pub kind: Kind,
    pub count: usize,
    pub vertex_count: usize,
    pub uvs: Option<Arc<Vec<[f32; 2]>>>,
    pub radii: Option<Arc<Vec<f32>>>,
    pub features: Option<Arc<Vec<u32>>>,
    /// For each point, the factor of its object's width.
    pub sizes: Option<Arc<Vec<f32>>>,
    pub max_size: f64,
    /// A box for each run of vertices, with which a scan skips most of a coherent mesh.
    pub runs: Vec<Aabb>,
    positions: Positions,
    indices: Indices,
}

impl Mesh {
    pub fn new(
        kind: Kind,
        positions: Positions,
        indices: Indices,
        radii: Option<Vec<f32>>,
    ) -> Result<Self, Error> {
        let vertex_count = positions.count()?;
        Error::check_limit("vertices", vertex_count, u32::MAX as usize)?;
        let range = match indices.slice() {
            IndexSlice::Sequential => None,
            IndexSlice::U16(all) => Some((all.len(), all.iter().fold(0, |a, &b| b.max(a)).into())),
            IndexSlice::U32(all) => Some((all.len(), bounds::largest(all))),
        };
        let count = match range {
            None => Error::elements("the list of vertices", vertex_count, kind.arity())?,
            Some((1.., index)) if index as usize >= vertex_count => {
                return Err(Error::IndexOutOfRange { index, vertex_count });
            }
            Some((length, _)) => Error::elements("the index array", length, kind.arity())?,
        };
        Error::check_limit("primitives", count, MAX_PRIMITIVES)?;
        Error::check_count("radii", radii.as_ref().map_or(count, Vec::len), count)?;
        let mesh = Self {
            aabb: Aabb::EMPTY,
            kind,
            count,
            vertex_count,
            uvs: None,
            radii: radii.map(Arc::new),
            features: None,
            sizes: None,
            max_size: 1.0,
            runs: Vec::new(),
            positions,
            indices,
        };
        Ok(mesh.measured())
    }

    pub fn with_positions(&self, positions: Positions) -> Result<Self, Error> {
        Error::check_count("positions", positions.count()?, self.vertex_count)?;
        Ok(Self { positions, ..self.clone() }.measured())
    }

    /// The vertices must exist. Only the runs whose boxes may shrink are measured again.
    pub fn set_vertices(&mut self, vertices: &[u32], positions: &[[f32; 3]]) {
        let (runs, mut stale) = (&mut self.runs, Vec::new());
        self.positions.edit(|all| {
            for (&vertex, &new) in vertices.iter().zip(positions) {
                let (run, old) = (vertex as usize / RUN, &mut all[vertex as usize]);
                let [old, new] = [std::mem::replace(old, new), new].map(Vec3A::from);
                let Some(aabb) = runs.get_mut(run) else { continue };
                if (old.cmpgt(aabb.min) & old.cmplt(aabb.max)).all() && new.is_finite() {
                    *aabb = aabb.union(Aabb::point(new));
                } else {
                    stale.push(run);
                }
            }
        });
        sort_by(&mut stale, Ord::cmp);
        stale.dedup();
        for run in stale {
            self.runs[run] = bounds::run_aabb(&self.view(), run * RUN);
        }
        self.aabb = match self.runs.is_empty() {
            true => bounds::measure(&self.view()).0,
            false => Aabb::union_of(self.runs.iter().copied()),
        };
    }

    fn measured(self) -> Self {
        let (aabb, runs) = bounds::measure(&self.view());
        Self { aabb, runs, ..self }
    }

    pub fn view(&self) -> MeshView<'_> {
        let (floats, stride) = self.positions.floats();
        let Self { kind, count, vertex_count, .. } = *self;
        let radii = self.radii.as_deref().map_or(&[][..], Vec::as_slice);
        MeshView { kind, count, vertex_count, floats, stride, indices: self.indices.slice(), radii }
    }

    /// Segments with these ends, in place of its triangles.
    pub fn with_segments(&self, ends: Vec<f32>) -> Self {
        let (count, positions) = (ends.len() / 6, ends.into());
        let (kind, indices, vertex_count) = (Kind::Segment, Indices::SEQUENTIAL, 2 * count);
        let (uvs, features) = (None, None);
        Self { kind, count, vertex_count, uvs, features, positions, indices, ..self.clone() }
            .measured()
    }

    /// Vertices whose coordinates differ by no more than this are one.
    pub fn join_tolerance(&self) -> f64 {
        VERTEX_ERROR * f64::from(self.aabb.magnitude()).max(0.0)
    }

    #[inline]
    pub fn feature(&self, primitive: u32) -> Option<u32> {
        self.features.as_ref()?.get(primitive as usize).copied().filter(|&it| it != NO_FEATURE)
    }

    /// A sphere's radius, and 0 for anything else.
    pub fn radius(&self, primitive: u32) -> f64 {
        let radii = self.radii.as_deref().map_or(&[][..], Vec::as_slice);
        radii.get(primitive as usize).map_or(0.0, |&radius| radius.into())
    }

    /// The texture coordinates at the corners of a primitive.
    pub fn uvs_of(&self, primitive: u32) -> Option<[DVec2; 3]> {
        let uvs = self.uvs.as_ref().filter(|_| self.kind != Kind::Sphere)?;
        Some(self.view().vertices(primitive).map(|at| Vec2::from(uvs[at as usize]).as_dvec2()))
    }
}
