//! Polygons to triangles, remembering which came from which.

use earcut::Earcut;
use glam::{DVec3, Vec3};

use crate::error::{Locate, Result};
use crate::limits;

/// The polygon that each triangle of an object came from.
#[derive(Default)]
pub(crate) enum Faces {
    /// The format has no polygons.
    #[default]
    None,
    /// This many polygons, all of them triangles.
    Triangles(u32),
    /// For each polygon, the number of triangles up to and including its own.
    Ends(Box<[u32]>),
}

impl Faces {
    pub fn of(&self, triangle: u32) -> Option<u32> {
        match self {
            Self::None => None,
            Self::Triangles(count) => (triangle < *count).then_some(triangle),
            Self::Ends(ends) => {
                let face = ends.partition_point(|&end| end <= triangle);
                (face < ends.len()).then_some(face as u32)
            }
        }
    }
}

/// Polygons of any size, as vertex numbers end to end.
#[derive(Default)]
pub(crate) struct Polygons {
    pub corners: Vec<u32>,
    count: usize,
    /// Stays empty while all are triangles.
    sizes: Vec<u32>,
}

impl Polygons {
    /// Makes a polygon of the last `size` corners.
    #[inline]
    pub fn close(&mut self, size: usize) {
        if size != 3 || !self.sizes.is_empty() {
            self.sizes.resize(self.count, 3);
            self.sizes.push(size as u32);
        }
        self.count += 1;
    }

    /// Whether any has too few corners for a triangle.
    pub fn has_short(&self) -> bool {
        self.sizes.iter().any(|&size| size < 3)
    }

    /// Gives n - 2 triangles for n corners, wound as their polygon. Every corner must be in range.
    pub fn triangulate(mut self, positions: &[[f32; 3]]) -> Result<(Vec<u32>, Faces)> {
        let count: usize = self.sizes.iter().map(|&size| size.saturating_sub(2) as usize).sum();
        limits::PRIMITIVES.check(count.max(self.count) as u64)?;
        if self.sizes.is_empty() {
            self.corners.shrink_to_fit();
            return Ok((self.corners, Faces::Triangles(self.count as u32)));
        }
        let mut triangles = Vec::with_capacity(count);
        let (mut rest, mut outline) = (&self.corners[..], Vec::new());
        for (face, size) in self.sizes.iter_mut().enumerate() {
            let corners;
            (corners, rest) = rest.split_at(*size as usize);
            let position = |corner: u32| Vec3::from(positions[corner as usize]).as_dvec3();
            outline.clear();
            outline.extend(corners.iter().map(|&corner| position(corner) - position(corners[0])));
            split(corners, &outline, &mut triangles).at(format_args!("face {face}"))?;
            *size = triangles.len() as u32;
        }
        Ok((triangles.into_flattened(), Faces::Ends(self.sizes.into())))
    }
}

/// `outline` holds the corners' positions relative to the first.
fn split(corners: &[u32], outline: &[DVec3], triangles: &mut Vec<[u32; 3]>) -> Result<()> {
    let fan_areas = || outline.windows(2).map(|edge| edge[0].cross(edge[1]));
    let normal: DVec3 = fan_areas().sum();
    // Corners on a straight edge may round to either side of it.
    let sliver = f64::from(f32::EPSILON) * normal.length_squared();
    // A fan in which no triangle is turned over covers the polygon exactly.
    if !normal.is_finite() || fan_areas().all(|area| area.dot(normal) >= -sliver) {
        triangles.extend(corners.windows(2).skip(1).map(|edge| [corners[0], edge[0], edge[1]]));
        return Ok(());
    }
    limits::CONCAVE_CORNERS.check(corners.len() as u64)?;
    let end = triangles.len() + corners.len() - 2;
    triangles.extend(ears(outline, normal).map(|ear| ear.map(|corner| corners[corner])));
    // Ear clipping skips corners on straight edges. Empty triangles keep the numbering predictable.
    triangles.resize(end, [corners[0]; 3]);
    Ok(())
}

fn ears(outline: &[DVec3], normal: DVec3) -> impl Iterator<Item = [usize; 3]> {
    // Dropping an axis, unlike rotating, is exact.
    let facing = normal.abs().max_position();
    let flat = outline.iter().map(|point| [point[(facing + 1) % 3], point[(facing + 2) % 3]]);
    let mut corners: Vec<usize> = Vec::new();
    Earcut::new().earcut(flat, &[], &mut corners);
    (0..corners.len() / 3).map(move |ear| {
        let [a, b, c] = [0, 1, 2].map(|corner| corners[3 * ear + corner]);
        let area = (outline[b] - outline[a]).cross(outline[c] - outline[a]);
        if area[facing] * normal[facing] < 0.0 { [a, c, b] } else { [a, b, c] }
    })
}

/// The triangles of a strip, all wound as the first.
pub(crate) fn strip(corners: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    corners.windows(3).enumerate().map(|(n, run)| [run[0], run[1 + n % 2], run[2 - n % 2]])
}
