//! A geometry as vertex buffers. With no indices, a vertex's own number gives its primitive.

use std::ops::Range;

use pick3d::{Candidate, Geometry, Kind, Role};

/// Keeps each buffer well under any device's limit.
const CHUNK_PRIMITIVES: u32 = 1 << 20;

/// What the shaders draw.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// Three vertices, each a position and a UV.
    Triangle,
    /// An instance of a quad, with two positions.
    Segment,
    /// The same with one position, which serves as both.
    Point,
}

impl Shape {
    pub const ALL: [Self; 3] = [Self::Triangle, Self::Segment, Self::Point];

    pub fn of(geometry: &Geometry) -> Option<Self> {
        match geometry.kind() {
            Kind::Triangle => Some(Self::Triangle),
            Kind::Segment => Some(Self::Segment),
            Kind::Point => Some(Self::Point),
            _ => None,
        }
    }

    /// In bytes: the stride, and the offset of the second attribute.
    pub fn layout(self) -> (u8, u8) {
        match self {
            Self::Triangle => (20, 12),
            Self::Segment => (24, 12),
            Self::Point => (12, 0),
        }
    }
}

/// The primitives of each of a geometry's buffers.
pub fn chunks(geometry: &Geometry) -> impl Iterator<Item = Range<u32>> + use<> {
    let count = geometry.primitive_count() as u32;
    let starts = (0..count).step_by(CHUNK_PRIMITIVES as usize);
    starts.map(move |start| start..count.min(start.saturating_add(CHUNK_PRIMITIVES)))
}

/// An absent primitive keeps its place, with corners that draw nothing.
///
/// Buffers are kept by geometry, which holds because the command gives every object the same roles.
pub fn floats(candidate: &Candidate, primitives: Range<u32>) -> Vec<f32> {
    let geometry = candidate.object().geometry();
    let has_uvs = geometry.kind() == Kind::Triangle;
    let (nowhere, mut floats) = ([if has_uvs { 0.0 } else { f32::NAN }; 3], Vec::new());
    for primitive in primitives {
        let is_there = !candidate.has_part_roles() || candidate.role_of(primitive) != Role::Absent;
        for vertex in geometry.vertices_of(primitive) {
            floats.extend_from_slice(
                &geometry.position(vertex).filter(|_| is_there).unwrap_or(nowhere),
            );
            if has_uvs {
                floats.extend_from_slice(&geometry.uv(vertex).unwrap_or_default());
            }
        }
    }
    floats
}
