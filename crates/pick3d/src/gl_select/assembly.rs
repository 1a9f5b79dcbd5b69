//! From the vertices between `glBegin` and `glEnd` to points, segments and triangles.

use glam::DVec4;

/// The argument of `glBegin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GlMode {
    /// `GL_POINTS`
    Points,
    /// `GL_LINES`
    Lines,
    /// `GL_LINE_STRIP`
    LineStrip,
    /// `GL_LINE_LOOP`
    LineLoop,
    /// `GL_TRIANGLES`
    Triangles,
    /// `GL_TRIANGLE_STRIP`
    TriangleStrip,
    /// `GL_TRIANGLE_FAN`
    TriangleFan,
    /// `GL_QUADS`
    Quads,
    /// `GL_QUAD_STRIP`
    QuadStrip,
    /// `GL_POLYGON`, which must be convex.
    Polygon,
}

impl GlMode {
    /// In the order of OpenGL's values, from `GL_POINTS`, which is 0.
    pub const ALL: [Self; 10] = {
        use GlMode::*;
        [
            Points,
            Lines,
            LineLoop,
            LineStrip,
            Triangles,
            TriangleStrip,
            TriangleFan,
            Quads,
            QuadStrip,
            Polygon,
        ]
    };

    pub(super) fn assemble(self, vertices: &[DVec4], mut emit: impl FnMut(&[DVec4])) {
        match self {
            Self::Points => vertices.chunks(1).for_each(emit),
            Self::Lines => vertices.chunks_exact(2).for_each(emit),
            Self::LineStrip => vertices.windows(2).for_each(emit),
            Self::LineLoop => {
                vertices.windows(2).for_each(&mut emit);
                if let [first, .., last] = vertices {
                    emit(&[*last, *first]);
                }
            }
            Self::Triangles => vertices.chunks_exact(3).for_each(emit),
            Self::TriangleStrip => strip(vertices, emit),
            Self::QuadStrip => strip(&vertices[..vertices.len() & !1], emit),
            Self::TriangleFan | Self::Polygon => fan(vertices, emit),
            Self::Quads => vertices.chunks_exact(4).for_each(|quad| fan(quad, &mut emit)),
        }
    }
}

/// Every other triangle is turned over, so that all wind alike.
fn strip(vertices: &[DVec4], mut emit: impl FnMut(&[DVec4])) {
    for (place, &[a, b, c]) in vertices.array_windows().enumerate() {
        emit(&if place % 2 == 0 { [a, b, c] } else { [b, a, c] });
    }
}

fn fan(vertices: &[DVec4], mut emit: impl FnMut(&[DVec4])) {
    for &[b, c] in vertices.array_windows().skip(1) {
        emit(&[vertices[0], b, c]);
    }
}
