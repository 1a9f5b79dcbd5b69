//! The small scenes and the two cameras that the tests share. Views are 100 × 100.

use glam::{DMat4, DVec3};
use pick3d::{
    ClipSpace, Geometry, Hit, Indices, Object, ObjectId, Query, Ray, Scene, View, Viewport,
};

pub const CLIP_SPACES: [ClipSpace; 4] =
    [ClipSpace::OPENGL, ClipSpace::OPENGL_REVERSED, ClipSpace::WGPU, ClipSpace::WGPU_REVERSED];
pub const IDENTITY: [f64; 16] = DMat4::IDENTITY.to_cols_array();

/// It faces +z.
pub fn corners(z: f32) -> Vec<[f32; 3]> {
    vec![[-1.0, -1.0, z], [1.0, -1.0, z], [0.0, 1.0, z]]
}

pub fn triangles(corners: Vec<[f32; 3]>) -> Object {
    Object::new(Geometry::triangles(corners, Indices::SEQUENTIAL).unwrap())
}

pub fn triangle(z: f32) -> Object {
    triangles(corners(z))
}

/// From -2 to 2 in x and y, facing +z, with UVs from 0 to 1.
pub fn square(z: f32) -> Object {
    let corners = vec![[-2.0, -2.0, z], [2.0, -2.0, z], [2.0, 2.0, z], [-2.0, 2.0, z]];
    let geometry = Geometry::triangles(corners, vec![[0_u16, 1, 2], [0, 2, 3]]).unwrap();
    Object::new(geometry.with_uvs(vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]).unwrap())
}

/// From -1 to 1. Bits 0, 1 and 2 of a vertex's number are its x, y and z.
pub fn cube() -> Object {
    let corners = (0..8).map(|bits| [1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
    let faces =
        [[4_u32, 5, 7, 6], [0, 2, 3, 1], [1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4]];
    let indices = faces.map(|[a, b, c, d]| [a, b, c, a, c, d]).to_vec();
    Object::new(Geometry::triangles(corners.collect::<Vec<[f32; 3]>>(), indices).unwrap())
}

pub fn segment(from: [f32; 3], to: [f32; 3]) -> Object {
    Object::new(Geometry::segments(vec![from, to], Indices::SEQUENTIAL).unwrap())
}

pub fn point(at: [f32; 3]) -> Object {
    Object::new(Geometry::points(vec![at]).unwrap())
}

pub fn sphere(centre: [f32; 3], radius: f32) -> Object {
    Object::new(Geometry::spheres(vec![centre], vec![radius]).unwrap())
}

/// Each object's tag is its position in the list.
pub fn scene(objects: impl IntoIterator<Item = Object>) -> Scene {
    let mut scene = Scene::new();
    for (object, tag) in objects.into_iter().zip(0..) {
        scene.insert(object.with_tag(tag)).unwrap();
    }
    scene
}

pub fn moved(by: [f64; 3]) -> [f64; 16] {
    DMat4::from_translation(by.into()).to_cols_array()
}

pub fn scaled(by: [f64; 3]) -> [f64; 16] {
    DMat4::from_scale(by.into()).to_cols_array()
}

/// A field of view of 90°.
pub fn projection(near: f64, far: f64, clip_space: ClipSpace) -> [[f64; 4]; 4] {
    let b = (clip_space.near() - clip_space.far()) / (near.recip() - far.recip());
    let a = b / far - clip_space.far();
    [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, a, -1.0], [0.0, 0.0, b, 0.0]]
}

pub fn perspective_in(viewport: Viewport) -> View {
    let projection = projection(0.1, 100.0, ClipSpace::OPENGL);
    View::new(IDENTITY, projection, ClipSpace::OPENGL, viewport).unwrap()
}

/// Along -z from the origin, with near 0.1 and far 100.
pub fn perspective() -> View {
    perspective_in(Viewport::new(100, 100))
}

/// Along -z from z = 10 to z = -22, with ten pixels to a unit: (x, y) is at (50 + 10x, 50 - 10y).
pub fn orthographic() -> View {
    let projection = scaled([0.2, 0.2, -1.0 / 32.0]);
    View::new(moved([0.0, 0.0, -10.0]), projection, ClipSpace::WGPU, Viewport::new(100, 100))
        .unwrap()
}

/// Along -z from z = 10.
pub fn down(x: f64, y: f64) -> Query<'static> {
    Query::along(Ray::new([x, y, 10.0], [0, 0, -1]).unwrap())
}

pub fn tag(scene: &Scene, query: Query) -> Option<u64> {
    scene.pick(&query).map(|hit| hit.tag)
}

pub fn tags(scene: &Scene, query: Query) -> Vec<u64> {
    scene.pick_all(&query).iter().map(|hit| hit.tag).collect()
}

pub fn primitives(hits: &[Hit]) -> Vec<u32> {
    hits.iter().map(|hit| hit.primitive.unwrap()).collect()
}

#[track_caller]
pub fn assert_near<const N: usize>(found: [f64; N], wanted: [f64; N]) {
    let is_near = found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-9);
    assert!(is_near, "found {found:?}, wanted {wanted:?}");
}

/// A closed ball of `8 * 4^levels` triangles whose vertices are jittered along their radii.
pub fn ball(levels: u32) -> Vec<[[f32; 3]; 3]> {
    let octant = |bits: u32| {
        let [x, y, z] =
            [0, 1, 2].map(|at| DVec3::AXES[at] * if bits >> at & 1 == 0 { 1.0 } else { -1.0 });
        if bits.count_ones().is_multiple_of(2) { [x, y, z] } else { [x, z, y] }
    };
    let mut faces: Vec<_> = (0..8).map(octant).collect();
    for _ in 0..levels {
        let split = |[a, b, c]: [DVec3; 3]| {
            let [ab, bc, ca] = [a + b, b + c, c + a].map(DVec3::normalize);
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        faces = faces.into_iter().flat_map(split).collect();
    }
    let jitter = |unit: DVec3| {
        let noise = unit.dot(DVec3::new(1234.5, 2345.6, 3456.7)).sin();
        (unit * (1.0 + 0.1 * noise / f64::from(1 << levels))).as_vec3().to_array()
    };
    faces.into_iter().map(|face| face.map(jitter)).collect()
}

/// A closed prism of radius 1 along z, from -1 to 1, as loose triangles.
pub fn cylinder(sides: u32) -> Object {
    let rim = |at: u32, z: f32| {
        let (y, x) = (std::f32::consts::TAU * (at % sides) as f32 / sides as f32).sin_cos();
        [x, y, z]
    };
    let wedge = |at| {
        let [a, b, c, d] = [rim(at, -1.0), rim(at + 1, -1.0), rim(at + 1, 1.0), rim(at, 1.0)];
        [a, b, c, a, c, d, d, c, [0.0, 0.0, 1.0], b, a, [0.0, 0.0, -1.0]]
    };
    triangles((0..sides).flat_map(wedge).collect())
}

pub fn polyline(points: Vec<[f32; 3]>) -> Object {
    let pairs: Vec<_> = (1..points.len() as u32).map(|end| [end - 1, end]).collect();
    Object::new(Geometry::segments(points, pairs).unwrap())
}

pub fn first(scene: &Scene) -> ObjectId {
    scene.iter().next().unwrap().0
}

/// To within the rounding of f32 vertices.
#[track_caller]
pub fn assert_about<const N: usize>(found: [f64; N], wanted: [f64; N]) {
    let is_near = found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-5);
    assert!(is_near, "found {found:?}, wanted {wanted:?}");
}
