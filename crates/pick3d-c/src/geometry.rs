//! Meshes, lines, clouds and spheres.

use pick3d::{Geometry, Indices, Positions};

use crate::arrays::{IndexSlice, pick3d_indices, pick3d_vertices};
use crate::handles::Table;
use crate::memory::{Growable, In, Out};
use crate::status::{Result, bad, guard, pick3d_status};
use crate::values::{
    PICK3D_KIND_POINT, PICK3D_KIND_SEGMENT, PICK3D_KIND_SPHERE, PICK3D_KIND_TRIANGLE, pick3d_kind,
    unless_zero,
};

pub(crate) static GEOMETRIES: Table<Geometry> = Table::new("geometry");

/// Primitives in object space. Many objects can share one.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_geometry {
    pub id: u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_geometry_desc {
    pub struct_size: usize,
    pub kind: pick3d_kind,
    pub positions: pick3d_vertices,
    /// For triangles and segments.
    pub indices: pick3d_indices,
    /// Uses the positions and indices where they are. They must not move or change for as long as
    /// this geometry, or an object or candidate that has it, exists, and until the calls that began
    /// meanwhile have returned.
    pub borrow: bool,
    /// For spheres: one for each position.
    pub radii: In<f32>,
    /// Two for each position, or null.
    pub uvs: In<f32>,
    /// A number for each primitive, such as its CAD face, or `PICK3D_NONE`. It may be null.
    pub features: In<u32>,
    pub feature_count: usize,
    /// With no features, makes one of each smooth face. Faces end at creases over this angle.
    pub face_angle: f64,
}

impl Growable for pick3d_geometry_desc {}

impl pick3d_geometry_desc {
    fn positions(&self) -> Result<Positions> {
        if !self.borrow {
            return Ok(self.positions.copied()?.into());
        }
        let floats = self.positions.positions()?;
        Ok(Positions::strided(floats.numbers, 0, floats.stride))
    }

    fn indices(&self) -> Result<Indices> {
        Ok(match self.indices.read()? {
            IndexSlice::Absent => Indices::SEQUENTIAL,
            IndexSlice::Bytes(all) => {
                all.iter().map(|&it| u16::from(it)).collect::<Vec<_>>().into()
            }
            IndexSlice::Shorts(all) if self.borrow => Indices::shared_u16(all),
            IndexSlice::Ints(all) if self.borrow => Indices::shared_u32(all),
            IndexSlice::Shorts(all) => all.to_vec().into(),
            IndexSlice::Ints(all) => all.to_vec().into(),
        })
    }

    fn build(&self) -> Result<Geometry> {
        let (positions, count) = (self.positions()?, self.positions.count);
        let mut geometry = match self.kind {
            PICK3D_KIND_TRIANGLE => Geometry::triangles(positions, self.indices()?),
            PICK3D_KIND_SEGMENT => Geometry::segments(positions, self.indices()?),
            PICK3D_KIND_POINT | PICK3D_KIND_SPHERE if self.indices.count > 0 => {
                return bad("points and spheres take no indices");
            }
            PICK3D_KIND_POINT => Geometry::points(positions),
            PICK3D_KIND_SPHERE => {
                Geometry::spheres(positions, self.radii.slice(count, "radii")?.into())
            }
            other => return bad(format!("{other} is no kind of geometry")),
        }?;
        if !self.uvs.is_null() {
            geometry = geometry.with_uvs(self.uvs.cast().slice(count, "uvs")?.into())?;
        }
        if !self.features.is_null() || self.feature_count > 0 {
            let features = self.features.slice(self.feature_count, "features")?;
            geometry = geometry.with_features(features.into())?;
        } else if let Some(angle) = unless_zero(self.face_angle) {
            geometry = geometry.with_face_angle(angle)?;
        }
        Ok(geometry)
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_geometry_create(
    desc: In<pick3d_geometry_desc>,
    geometry: Out<pick3d_geometry>,
) -> pick3d_status {
    guard(|| {
        geometry.set("geometry", || {
            Ok(pick3d_geometry { id: GEOMETRIES.insert(desc.read("desc")?.build()?) })
        })
    })
}

/// The objects that have it keep it.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_geometry_destroy(geometry: pick3d_geometry) -> pick3d_status {
    guard(|| GEOMETRIES.remove(geometry.id))
}
