//! The colour at one spot of the picture. The lights move with the camera, so any view is well lit.

use anyhow::Result;
use glam::{DVec3, Vec3, dvec3, vec3};
use pick3d::{Hit, Kind, Query, Ray, Scene, Side};

use crate::camera::depth_range;
use crate::model::Bounds;
use crate::stage::Stage;

// Colours are in linear RGB.
const BACKGROUND_TOP: Vec3 = vec3(0.006, 0.008, 0.016);
const BACKGROUND_BOTTOM: Vec3 = vec3(0.022, 0.028, 0.05);
const PLAIN: Vec3 = vec3(0.48, 0.56, 0.68);
const CHOSEN_OBJECT: Vec3 = vec3(1.0, 0.34, 0.04);
const CHOSEN_PRIMITIVE: Vec3 = vec3(1.0, 0.6, 0.1);
/// Even a black material reflects this much, so that its shape shows.
const DARKEST: f32 = 0.03;

// Directions towards the lights, in view space.
const KEY_DIRECTION: DVec3 = dvec3(-0.55, 0.62, 0.56);
const FILL_DIRECTION: DVec3 = dvec3(0.45, 0.25, 0.86);
const KEY: Vec3 = vec3(0.78, 0.73, 0.66);
const FILL: Vec3 = vec3(0.24, 0.26, 0.31);
const AMBIENT: Vec3 = vec3(0.09, 0.1, 0.13);
/// Lines and points have no normal, so they fade to this with depth instead.
const FARTHEST_LIGHT: Vec3 = vec3(0.1, 0.14, 0.25);
const NEAREST_LIGHT: Vec3 = Vec3::splat(1.4);
const DEEPEST_RELIEF: f32 = 0.2;
/// In pixels: a point this far behind its neighbours has lost most of its light.
const RELIEF_DEPTH: f64 = 14.0;
const GAMMA: f32 = 2.2;

// In pixels: wide enough to cover a pixel centre wherever they fall.
const SEGMENT_WIDTH: f64 = 1.5;
const POINT_WIDTH: f64 = 2.0;

/// How a part of the scene stands out.
#[derive(Clone, Copy)]
pub enum Tint {
    None,
    /// It belongs to a chosen object.
    Object,
    /// It is itself chosen.
    Primitive,
}

pub struct Shader<'a> {
    stage: &'a Stage<'a>,
    /// The stage's scene, with segments and points wide enough to see.
    scene: Scene,
    tint: &'a (dyn Fn(&Hit) -> Tint + Sync),
    to_key: DVec3,
    to_fill: DVec3,
    depths: [f64; 2],
}

impl<'a> Shader<'a> {
    pub fn new(stage: &'a Stage<'a>, tint: &'a (dyn Fn(&Hit) -> Tint + Sync)) -> Result<Self> {
        let mut scene = Scene::new();
        for (_, object) in stage.scene.iter() {
            let is_points = object.geometry().kind() == Kind::Point;
            let width = if is_points { POINT_WIDTH } else { SEGMENT_WIDTH };
            scene.insert(object.clone().with_width(width))?;
        }
        scene.build_index();
        let view_from_world = stage.camera.view_from_world;
        let [to_key, to_fill] = [KEY_DIRECTION, FILL_DIRECTION]
            .map(|direction| view_from_world.inverse().transform_vector3(direction).normalize());
        let depths = depth_range(view_from_world, Bounds::of(&scene));
        Ok(Self { stage, scene, tint, to_key, to_fill, depths })
    }

    /// Ready for display, from 0 to 1.
    pub fn color(&self, pixel: [f64; 2]) -> Vec3 {
        let linear = match self.scene.pick(&self.stage.query(pixel)) {
            Some(hit) if hit.kind == Kind::Point => {
                self.material(&hit) * self.light(&hit) * self.relief(&hit, pixel)
            }
            Some(hit) => self.material(&hit) * self.light(&hit),
            None => {
                let down = pixel[1] / f64::from(self.stage.camera.size[1]);
                BACKGROUND_TOP.lerp(BACKGROUND_BOTTOM, down as f32)
            }
        };
        linear.min(Vec3::ONE).powf(1.0 / GAMMA)
    }

    fn material(&self, hit: &Hit) -> Vec3 {
        match (self.tint)(hit) {
            Tint::Primitive => CHOSEN_PRIMITIVE,
            Tint::Object => CHOSEN_OBJECT,
            Tint::None => {
                self.stage.model.color(hit.tag).map_or(PLAIN, Vec3::from).max(Vec3::splat(DARKEST))
            }
        }
    }

    fn light(&self, hit: &Hit) -> Vec3 {
        let position = DVec3::from(hit.position);
        let Some(front) = hit.normal.map(DVec3::from) else { return self.depth_cue(position) };
        let normal = if hit.side == Some(Side::Back) { -front } else { front };
        let facing = |light: DVec3| normal.dot(light).max(0.0) as f32;
        let key = facing(self.to_key);
        let key = if key > 0.0 && self.is_in_shadow(position, normal) { 0.0 } else { key };
        AMBIENT + KEY * key + FILL * facing(self.to_fill)
    }

    fn is_in_shadow(&self, position: DVec3, normal: DVec3) -> bool {
        // Starting a pixel above the surface keeps it from shading itself, at any scale.
        let start = position + normal * self.stage.camera.pixel_size(position);
        Ray::new(start.to_array(), self.to_key.to_array()).is_ok_and(|ray| {
            self.scene.pick(&Query::along(ray).with_filter(self.stage.filter())).is_some()
        })
    }

    /// Eye-dome lighting, which gives a cloud its shape: a point darkens beside nearer ones.
    fn relief(&self, hit: &Hit, [x, y]: [f64; 2]) -> f32 {
        let pixel_size = self.stage.camera.pixel_size(hit.position.into());
        let neighbours = [[x - POINT_WIDTH, y], [x, y - POINT_WIDTH], [x + POINT_WIDTH, y]];
        let pixels_nearer = neighbours
            .into_iter()
            .filter_map(|pixel| self.scene.pick(&self.stage.query(pixel)))
            .map(|neighbour| (hit.distance - neighbour.distance).max(0.0) / pixel_size);
        let shade = (-pixels_nearer.sum::<f64>() / RELIEF_DEPTH).exp() as f32;
        DEEPEST_RELIEF + (1.0 - DEEPEST_RELIEF) * shade
    }

    fn depth_cue(&self, position: DVec3) -> Vec3 {
        let [least, most] = [self.depths[0].max(0.0), self.depths[1]];
        let nearness = if most > least {
            (most - self.stage.camera.depth(position)) / (most - least)
        } else {
            1.0
        };
        FARTHEST_LIGHT.lerp(NEAREST_LIGHT, nearness.clamp(0.0, 1.0).powi(2) as f32)
    }
}
