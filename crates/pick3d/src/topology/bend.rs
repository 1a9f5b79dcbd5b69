//! A quick test of whether two triangles make a crease, for the many placements of one geometry.

use glam::{DMat3, Mat3, Vec3};

use super::crease::Side;
use crate::math::Transform;
use crate::simd::{LANES, first_lanes, inlined, lanes, with_avx};

/// The unit normals of two triangles that share a side, in object space, and then the angle that
/// rounding may add where the gain is 1. The normals agree where it is flat.
#[derive(Clone, Copy)]
pub(super) struct Bend([f32; 7]);

/// Many bends, laid out so that a vector's worth is tested at once.
#[derive(Default)]
pub(super) struct Bends {
    blocks: Vec<[[f32; LANES]; 7]>,
    /// For each block, a bit for each bend that lies between two features.
    borders: Vec<u16>,
    len: usize,
}

impl Bend {
    /// No test settles it.
    pub const UNKNOWN: Self = Self([f32::NAN; 7]);

    pub fn new(sides: [Side; 2]) -> Self {
        let identity = &Transform::translation(glam::DVec3::ZERO);
        let [(left, a), (right, b)] = sides.map(|side| side.wing(identity));
        let [from, to] = sides[0].corners().map(|at| sides[0].primitive.corners[at].as_dvec3());
        let normals = [(to - from).cross(left), right.cross(to - from)];
        // Joined sides may differ by rounding, which turns a short one far.
        let slant = 4.0 * identity.uncertainty(sides[0].primitive.magnitude()) / from.distance(to);
        let [p, q] = normals.map(|it| it.normalize().as_vec3());
        Self([p.x, p.y, p.z, q.x, q.y, q.z, (a + b + slant) as f32])
    }
}

impl Bends {
    pub fn push(&mut self, Bend(values): Bend, is_border: bool) {
        // Most small meshes fill one block, and a list's first growth would make room for four.
        self.blocks.reserve_exact(usize::from(self.len == 0));
        self.blocks.resize(self.len / LANES + 1, [[0.0; LANES]; 7]);
        let rows = self.blocks[self.len / LANES].iter_mut().zip(values);
        rows.for_each(|(row, value)| row[self.len % LANES] = value);
        self.borders.resize(self.blocks.len(), 0);
        self.borders[self.len / LANES] |= u16::from(is_border) << (self.len % LANES);
        self.len += 1;
    }

    /// Visits each that may be a crease, with whether it surely is.
    pub fn each_sharp(&self, test: &CreaseTest, visit: &mut dyn FnMut(u32, bool)) {
        with_avx(inlined!(|| for (first, rows) in (0..).step_by(LANES).zip(&self.blocks) {
            let (mut excess, mut doubt) = ([0.0; LANES], [0.0; LANES]);
            for lane in 0..LANES {
                (excess[lane], doubt[lane]) = test.excess(inlined!(|row: usize| rows[row][lane]));
            }
            let is_flat = |lane: usize| u64::from(excess[lane] < -doubt[lane]) << lane;
            let flat = (0..LANES).fold(0, |flat, lane| flat | is_flat(lane));
            let borders = if test.takes_borders { self.borders[first / LANES].into() } else { 0 };
            for lane in lanes((!flat | borders) & first_lanes(LANES.min(self.len - first))) {
                visit(
                    (first + lane) as u32,
                    excess[lane] > doubt[lane] || borders >> lane & 1 == 1,
                );
            }
        }));
    }
}

pub(crate) struct CreaseTest {
    to_world: Mat3,
    cosine: f32,
    /// No error in an angle grows by more than this on its way to the world.
    condition: f32,
    /// Whether a border between features counts as a crease, however flat.
    takes_borders: bool,
}

impl CreaseTest {
    pub fn new(linear: DMat3, crease_angle: f64) -> Self {
        let norm = |it: DMat3| it.to_cols_array().map(|x| x * x).iter().sum::<f64>().sqrt();
        let inverse = linear.try_inverse().unwrap_or(DMat3::NAN);
        Self {
            to_world: (inverse.transpose() / norm(inverse)).as_mat3(),
            cosine: crease_angle.min(std::f64::consts::PI).cos() as f32,
            condition: (2.0 * norm(linear) * norm(inverse)) as f32,
            takes_borders: false,
        }
    }

    pub fn with_borders(self) -> Self {
        Self { takes_borders: true, ..self }
    }

    /// Whether [`Edges::include`](crate::Edges) would surely say no.
    pub(super) fn is_flat(&self, Bend(values): &Bend) -> bool {
        let (excess, doubt) = self.excess(|at| values[at]);
        excess < -doubt
    }

    /// How far a bend's cosine is past the limit, and how far that may be off.
    #[inline(always)]
    fn excess(&self, value: impl Fn(usize) -> f32) -> (f32, f32) {
        let a = self.to_world * Vec3::new(value(0), value(1), value(2));
        let b = self.to_world * Vec3::new(value(3), value(4), value(5));
        let excess = self.cosine - a.dot(b) / (a.length_squared() * b.length_squared()).sqrt();
        // A cosine changes by no more than its angle does.
        (excess, self.condition * (value(6) + 1e-6))
    }
}
