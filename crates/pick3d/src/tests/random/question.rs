//! Picks of every kind, with every filter.

use fastrand::Rng;
use glam::{DVec2, DVec3};

use super::{Camera, Cut, Dice, Frame, Staged, World};
use crate::tests::oracle::Eye;
use crate::{Filter, Hit, Object, ObjectId, Query, Ray, Role};

#[derive(Clone, Debug)]
pub struct Sift {
    /// The targets and the blockers.
    pub layers: Option<(u32, u32)>,
    pub role_of_tag: Option<[Role; 6]>,
    pub cut: Option<Cut>,
}

impl Sift {
    pub fn random(rng: &mut Rng) -> Self {
        let roles = [Role::Target, Role::Target, Role::Blocker, Role::Absent];
        Self {
            layers: rng.one_in(4).then(|| rng.one_of(&[(1, 0), (1, 6), (6, 1), (3, 7)])),
            role_of_tag: rng.one_in(4).then(|| [(); 6].map(|()| rng.one_of(&roles))),
            cut: rng.one_in(3).then(|| Cut::random(rng, DVec3::ZERO, 1.0)),
        }
    }

    pub fn with_filter<T>(&self, frame: &Frame, run: impl FnOnce(Filter) -> T) -> T {
        let clip = self.cut.as_ref().map(|cut| cut.clip(frame));
        let roles = |_: ObjectId, object: &Object| self.role_of_tag.unwrap()[object.tag() as usize];
        let mut filter = Filter::new().with_clip(clip.as_ref());
        if let Some((targets, blockers)) = self.layers {
            filter = filter.with_layers(targets, blockers);
        }
        run(if self.role_of_tag.is_some() { filter.with_roles(&roles) } else { filter })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Aim {
    Pointer(Camera, DVec2),
    Free { origin: DVec3, direction: DVec3, near: f64, far: f64, is_cone: bool },
}

impl Aim {
    pub fn pointer(rng: &mut Rng, world: &World) -> Self {
        let camera = Camera::random(rng);
        let pixel = Eye::of(&camera).screen(world.landmark(rng));
        let anywhere = camera.corner + camera.pixels * (rng.point(0.52).truncate() + 0.5);
        let inside = (pixel - camera.corner) / camera.pixels - 0.5;
        Self::Pointer(camera, if inside.abs().max_element() < 0.5 { pixel } else { anywhere })
    }

    fn free(rng: &mut Rng, world: &World) -> Self {
        let direction = rng.rotation() * DVec3::NEG_Z;
        let distance = rng.within(0.2..5.0);
        let (near, far) = rng.one_of(&[(0.0, f64::INFINITY), (0.8 * distance, 1.2 * distance)]);
        let origin = world.landmark(rng) - direction * distance;
        Self::Free { origin, direction, near, far, is_cone: rng.bool() }
    }
}

#[derive(Clone, Debug)]
pub struct Question {
    pub aim: Aim,
    pub radius: f64,
    pub sift: Sift,
}

impl Question {
    pub fn random(rng: &mut Rng, world: &World) -> Self {
        let (aim, most) = match rng.one_in(3) {
            true => (Aim::free(rng, world), 0.2),
            false => (Aim::pointer(rng, world), 10.0),
        };
        let radius = if rng.one_in(3) { 0.0 } else { rng.within(0.0..most) };
        Self { aim, radius, sift: Sift::random(rng) }
    }

    /// The best hit and all hits.
    pub fn ask(&self, Staged { scene, frame, .. }: &Staged) -> (Option<Hit>, Vec<Hit>) {
        let view;
        let query = match self.aim {
            Aim::Pointer(camera, pixel) => {
                view = camera.view(frame);
                view.at(pixel.to_array()).with_radius(self.radius)
            }
            Aim::Free { origin, direction, near, far, is_cone } => {
                let ray = Ray::new(frame.point(origin).to_array(), (direction * 3.0).to_array());
                let ray = ray.unwrap().with_range(near * frame.scale, far * frame.scale).unwrap();
                match is_cone {
                    true => Query::cone(ray, self.radius),
                    false => Query::along(ray).with_radius(self.radius * frame.scale),
                }
            }
        };
        self.sift.with_filter(frame, |filter| {
            let query = query.with_filter(filter);
            (scene.pick(&query), scene.pick_all(&query))
        })
    }
}
