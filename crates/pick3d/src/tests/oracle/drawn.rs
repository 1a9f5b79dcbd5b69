//! What is drawn of a primitive: as a test of one point, and as convex polygons.

use glam::{DVec2, DVec3, DVec4};

use super::{Body, Oracle, Shape, Spot};
use crate::tests::random::Mask;
use crate::{Cull, Kind, Wrap};

/// The barycentric weights of each corner. A segment's has two corners or more, and a point's one.
pub type Polygon = Vec<DVec3>;

impl Shape {
    pub fn at(&self, weights: DVec3) -> DVec3 {
        self.corners.iter().zip(weights.to_array()).map(|(corner, weight)| *corner * weight).sum()
    }
}

impl Body<'_> {
    pub fn uv(&self, primitive: u32, weights: DVec3) -> Option<DVec2> {
        let (mesh, weights) = (&self.thing.mesh, weights.to_array());
        let (uvs, vertices) = (mesh.uvs.as_ref()?, &mesh.primitives[primitive as usize]);
        let uv = |vertex: u32| DVec2::from(uvs[vertex as usize].map(f64::from));
        Some(vertices.iter().zip(weights).map(|(&vertex, weight)| uv(vertex) * weight).sum())
    }

    pub fn culls(&self, is_back: bool) -> bool {
        matches!((self.thing.cull, is_back), (Cull::Back, true) | (Cull::Front, false))
    }

    /// The unit normal of a triangle's front.
    pub fn normal(&self, shape: &Shape) -> Option<DVec3> {
        let [a, b, c] = shape.corners[..] else { return None };
        Some((b - a).cross(c - a).normalize() * if self.thing.is_mirrored { -1.0 } else { 1.0 })
    }

    fn texel(&self, mask: &Mask, shape: &Shape, weights: DVec3) -> DVec2 {
        let uv = mask.transform.transform_point2(self.uv(shape.number, weights).unwrap());
        uv * DVec2::from(mask.size.map(f64::from))
    }
}

impl Oracle<'_> {
    /// A spot on a triangle, a segment or a point.
    pub fn spot(&self, body: &Body, shape: &Shape, weights: DVec3) -> Spot {
        let (position, normal) = (shape.at(weights), body.normal(shape));
        let is_back = normal.is_some_and(|normal| normal.dot(self.eye.towards(position)) > 1e-12);
        let (thing, primitive, kind) = (body.number, Some(shape.number), body.kind());
        Spot { thing, primitive, kind, position, weights, normal, is_back, gap: 0.0 }
    }

    pub fn is_in_range(&self, point: DVec3) -> bool {
        let depth = self.eye.depth(point);
        self.is_positive(depth - self.eye.near) && self.is_positive(self.eye.far - depth)
    }

    /// How far a point is inside what the clip planes keep; negative outside.
    pub fn clip_margin(&self, body: &Body, point: DVec3) -> f64 {
        let margins = body.cuts.iter().map(|cut| {
            let values = cut.planes.iter().map(|plane| plane.dot(point.extend(1.0)));
            values.reduce(if cut.is_union { f64::max } else { f64::min }).unwrap()
        });
        margins.fold(f64::INFINITY, f64::min)
    }

    pub fn is_drawn(&self, body: &Body, shape: &Shape, spot: &Spot) -> bool {
        !(body.is_surface() && body.culls(spot.is_back))
            && self.is_in_range(spot.position)
            && self.is_positive(self.clip_margin(body, spot.position))
            && body.thing.mask.as_ref().is_none_or(|mask| {
                let texel = body.texel(mask, shape, spot.weights);
                self.doubt_if((texel - texel.round()).abs().min_element() < super::CLOSE);
                is_opaque(mask, texel.floor().to_array().map(|at| at as i64))
            })
    }

    /// The near and far planes.
    pub fn ends(&self) -> [DVec4; 2] {
        let (forward, at_origin) = (self.eye.forward(), self.eye.depth(DVec3::ZERO));
        [forward.extend(at_origin - self.eye.near), (-forward).extend(self.eye.far - at_origin)]
    }

    /// Not for spheres. The polygons may overlap.
    pub fn polygons(&self, body: &Body, shape: &Shape) -> Vec<Polygon> {
        self.parts(body, shape, DVec3::AXES[..shape.corners.len()].to_vec())
    }

    /// What is drawn of some of a primitive.
    pub fn parts(&self, body: &Body, shape: &Shape, whole: Polygon) -> Vec<Polygon> {
        if let Some(normal) = body.normal(shape) {
            // Seen edge on, it has no side to cull.
            let facing = normal.dot(self.eye.towards(shape.corners[0]));
            self.doubt_if((1e-15..super::CLOSE).contains(&facing.abs()));
            if facing.abs() > 1e-12 && body.culls(facing > 0.0) {
                return Vec::new();
            }
        }
        let by = |polygon: &Polygon, plane: &DVec4| {
            cut(polygon, |weights| plane.dot(shape.at(weights).extend(1.0)))
        };
        let all_of = |polygon: &Polygon, planes: &[DVec4]| {
            planes.iter().fold(polygon.clone(), |polygon, plane| by(&polygon, plane))
        };
        let mut polygons = vec![all_of(&whole, &self.ends())];
        for cut in &body.cuts {
            let parts = |polygon| match cut.is_union {
                true => cut.planes.iter().map(|plane| by(polygon, plane)).collect(),
                false => vec![all_of(polygon, &cut.planes)],
            };
            polygons = polygons.iter().flat_map(parts).collect();
        }
        if let Some(mask) = body.thing.mask.as_ref().filter(|_| body.kind() == Kind::Triangle) {
            let texel = |weights| body.texel(mask, shape, weights);
            polygons = polygons.iter().flat_map(|polygon| opaque(mask, polygon, texel)).collect();
        }
        polygons.retain(|polygon| !polygon.is_empty());
        polygons
    }
}

/// The part where an affine function is not negative.
pub fn cut(polygon: &Polygon, value: impl Fn(DVec3) -> f64) -> Polygon {
    let mut kept = Vec::new();
    for (from, to) in edges(polygon) {
        let (start, end) = (value(from), value(to));
        kept.extend((start >= 0.0).then_some(from));
        if (start >= 0.0) != (end >= 0.0) {
            kept.push(from.lerp(to, start / (start - end)));
        }
    }
    kept
}

pub fn edges<T: Copy>(polygon: &[T]) -> impl Iterator<Item = (T, T)> {
    (0..polygon.len()).map(|at| (polygon[at], polygon[(at + 1) % polygon.len()]))
}

/// One polygon for each opaque texel.
fn opaque(mask: &Mask, polygon: &Polygon, texel: impl Fn(DVec3) -> DVec2) -> Vec<Polygon> {
    let span = |axis: usize| {
        let texels = polygon.iter().map(|&weights| texel(weights)[axis].floor() as i64);
        texels.clone().min().unwrap_or(1)..=texels.max().unwrap_or(0)
    };
    let texels = span(0).flat_map(|column| span(1).map(move |row| [column, row]));
    let within = |at: [i64; 2]| {
        (0..2).fold(polygon.clone(), |polygon, axis| {
            let past = |weights| texel(weights)[axis] - at[axis] as f64;
            cut(&cut(&polygon, past), |weights| 1.0 - past(weights))
        })
    };
    texels.filter(|&at| is_opaque(mask, at)).map(within).collect()
}

fn is_opaque(mask: &Mask, texel: [i64; 2]) -> bool {
    let [column, row] = [0, 1].map(|axis| {
        let (at, size) = (texel[axis], i64::from(mask.size[axis]));
        match mask.wrap[axis] {
            Wrap::Clamp => at.clamp(0, size - 1),
            Wrap::Mirror if at.div_euclid(size) % 2 != 0 => size - 1 - at.rem_euclid(size),
            _ => at.rem_euclid(size),
        }
    });
    f64::from(mask.alpha[(row * i64::from(mask.size[0]) + column) as usize]) >= mask.cutoff * 255.0
}
