//! A list of things, and the scene that holds them at some scale and place.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use glam::{DAffine3, DMat4, DVec3, DVec4};

use super::{Cut, Dice, Mesh, Thing};
use crate::accel::Policy;
use crate::{Geometry, ObjectId, Scene};

/// Only the library sees a world through this, so the oracle's answers hold at every scale and place.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub scale: f64,
    offset: DVec3,
    /// The share of the scale that is in the vertices, where a power of two is exact.
    pub in_vertices: f32,
}

impl Frame {
    fn random(rng: &mut Rng) -> Self {
        let (small, large) = (0.5_f32.powi(20), 2.0_f32.powi(20));
        let scales = [(1e-6, 1.0), (1e6, 1.0), (small.into(), small), (large.into(), large)];
        let ((scale, in_vertices), offset) = match rng.u8(..4) {
            0 => ((1.0, 1.0), DVec3::ZERO),
            1 => ((1.0, 1.0), DVec3::new(4.2e6, -1.1e6, 4.3e6)),
            _ => (rng.one_of(&scales), DVec3::ZERO),
        };
        Self { scale, offset, in_vertices }
    }

    pub fn point(&self, point: DVec3) -> DVec3 {
        point * self.scale + self.offset
    }

    pub fn undo(&self, point: [f64; 3]) -> DVec3 {
        (DVec3::from(point) - self.offset) / self.scale
    }

    pub fn plane(&self, plane: DVec4) -> [f64; 4] {
        plane.with_w(plane.w * self.scale - plane.truncate().dot(self.offset)).to_array()
    }

    pub fn transform(&self, transform: &DAffine3) -> [f64; 16] {
        let linear = transform.matrix3 * (self.scale / f64::from(self.in_vertices));
        DMat4::from_mat3_translation(linear, self.point(transform.translation)).to_cols_array()
    }
}

pub struct World {
    /// In the order of insertion. A removed thing stays, hidden.
    pub things: Vec<Thing>,
    pub frame: Frame,
}

impl World {
    /// A few large things, or a crowd of small ones that share their meshes.
    pub fn random(rng: &mut Rng) -> Self {
        let (count, size, primitives) = match rng.u8(..8) {
            0 => (rng.u32(100..160), 0.3, [1, 2, 6]),
            1..4 => (rng.u32(5..12), 0.8, [2, 12, 120]),
            _ => (rng.u32(1..5), 1.2, [12, 120, 450]),
        };
        let mut mesh = |_| {
            let count = rng.one_of(&primitives);
            Arc::new(Mesh::random(rng, count))
        };
        let meshes: Vec<_> = (0..count.min(8)).map(&mut mesh).collect();
        let thing = |_| {
            let mesh = rng.one_of(&meshes);
            Thing::random(rng, mesh, size)
        };
        Self { things: (0..count).map(thing).collect(), frame: Frame::random(rng) }
    }

    /// Caps are too rare in [`Self::random`] to be tried in earnest.
    pub fn of_capped_solids(rng: &mut Rng) -> Self {
        let solid = |_| {
            let count = rng.one_of(&[2, 12, 40]);
            let mesh =
                std::iter::repeat_with(|| Mesh::random(rng, count)).find(|mesh| mesh.is_solid);
            let thing = Thing::random(rng, Arc::new(mesh.unwrap()), 1.0);
            let cut = Cut::random(rng, thing.transform.transform_point3(thing.mesh.centre), 0.3);
            Thing { is_capped: true, cut: Some(cut), ..thing }
        };
        Self { things: (0..2).map(solid).collect(), frame: Frame::random(rng) }
    }

    /// Somewhere on or near a primitive.
    pub fn landmark(&self, rng: &mut Rng) -> DVec3 {
        let thing = &self.things[rng.u32(..self.things.len() as u32) as usize];
        let corners = rng.one_of(&thing.mesh.primitives);
        let [from, to] =
            [(); 2].map(|()| thing.mesh.positions[rng.one_of(&corners) as usize].as_dvec3());
        let point = thing.transform.transform_point3(from.lerp(to, rng.f64()));
        let blur = rng.one_of(&[0.02, 0.1, 0.3]);
        (if point.is_finite() { point } else { DVec3::ZERO }) + rng.point(blur)
    }

    pub fn stage(&self, prepare: fn(Geometry) -> Geometry) -> Staged {
        let (mut scene, mut geometries) = (Scene::new(), HashMap::new());
        let insert = |thing: &Thing| {
            // Most meshes get trees so small that they are sorted into buckets, and those again.
            let tree_items =
                [96, 96, 32, Policy::DEFAULT.tree_items][thing.mesh.positions.len() % 4];
            let policy = Policy { tree_items, ..Policy::DEFAULT };
            let make = || prepare(thing.mesh.geometry(self.frame.in_vertices).with_policy(policy));
            let geometry = geometries.entry(Arc::as_ptr(&thing.mesh)).or_insert_with(make);
            scene.insert(thing.object(geometry.clone(), &self.frame)).unwrap()
        };
        let ids = self.things.iter().map(insert).collect();
        Staged { scene, ids, frame: self.frame }
    }
}

pub struct Staged {
    pub scene: Scene,
    pub ids: Vec<ObjectId>,
    pub frame: Frame,
}

impl Staged {
    pub fn thing(&self, id: ObjectId) -> usize {
        self.ids.binary_search(&id).unwrap()
    }
}
