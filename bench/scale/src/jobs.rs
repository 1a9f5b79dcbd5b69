//! The queries of an editor. Each job gets a fresh scene, so it meets all the index work itself.

use std::f64::consts::TAU;

use anyhow::{Context, Result};
use bench_harness::Camera;
use glam::{DVec2, Vec2, dvec2};
use pick3d::{Area, Scene, View};

use crate::cost::Cost;
use crate::scenes;
use crate::subject::Costs;

pub const POINTER_STEPS: usize = 1000;
pub const DRAG_STEPS: usize = 10;
const RECTANGLE: DVec2 = dvec2(480.0, 270.0);
const MIDDLE: DVec2 = dvec2(960.0, 540.0);
const LASSO_RADIUS: f64 = 200.0;

pub struct Jobs<'a> {
    pub scene: &'a dyn Fn() -> Result<Scene>,
    pub camera: Camera,
    /// In pixels. Points need one.
    pub radius: f64,
}

impl<'s> Jobs<'s> {
    /// For a scene within [`scenes::BOUNDS`] that needs no radius.
    pub fn new(scene: &'s dyn Fn() -> Result<Scene>) -> Result<Self> {
        Ok(Self { scene, camera: Camera::facing(scenes::BOUNDS)?, radius: 0.0 })
    }

    /// Hovering, snapping and a rectangle.
    pub fn quick(&self) -> Result<Costs> {
        let (view, path) = (&self.camera.view, pointer_path());
        Ok(vec![
            self.job("pick", POINTER_STEPS, |scene, step| {
                Ok(scene.pick(&view.at(path[step]).with_radius(self.radius)).is_some())
            })?,
            self.job("snap", POINTER_STEPS, |scene, step| {
                Ok(scene.snap(&view.snap_at(path[step])).is_some())
            })?,
            self.area("rectangle", |step| self.rectangle(step))?,
        ])
    }

    /// Those, and the other areas.
    pub fn all(&self) -> Result<Costs> {
        let mut costs = self.quick()?;
        costs.push(self.area("visible rectangle", |step| Ok(self.rectangle(step)?.visible()))?);
        costs.push(self.area("lasso of 10,000", |step| self.lasso(10_000, step))?);
        Ok(costs)
    }

    /// Selects the objects that show in a rectangle that is dragged along.
    pub fn visible_objects(&self) -> Result<Costs> {
        Ok(vec![self.job("visible objects", DRAG_STEPS, |scene, step| {
            Ok(!scene.select(&self.rectangle(step)?.visible()).is_empty())
        })?])
    }

    /// Selects the primitives in an area that is dragged along.
    pub fn area<'a>(
        &self,
        name: &'static str,
        area: impl Fn(usize) -> Result<Area<'a>>,
    ) -> Result<(&'static str, Cost)> {
        self.job(name, DRAG_STEPS, |scene, step| {
            Ok(!scene.select_primitives(&area(step)?).is_empty())
        })
    }

    /// A concave outline with the tremor of a hand.
    pub fn lasso(&self, points: usize, step: usize) -> Result<Area<'_>> {
        let point = |point: usize| {
            let angle = TAU * point as f64 / points as f64;
            let radius = LASSO_RADIUS * (1.0 + (5.0 * angle).sin() / 4.0) + (point as f64).sin();
            (dragged(step) + DVec2::from_angle(angle) * radius).to_array()
        };
        Ok(self.camera.view.lasso(&(0..points).map(point).collect::<Vec<_>>())?)
    }

    pub fn rectangle(&self, step: usize) -> Result<Area<'_>> {
        let [from, to] = [-0.5, 0.5].map(|side| (dragged(step) + RECTANGLE * side).to_array());
        Ok(self.camera.view.rectangle(from, to)?)
    }

    pub fn job(
        &self,
        name: &'static str,
        calls: usize,
        call: impl Fn(&Scene, usize) -> Result<bool>,
    ) -> Result<(&'static str, Cost)> {
        let scene = (self.scene)()?;
        Ok((name, Cost::of(calls, |step| call(&scene, step)).context(name)?))
    }
}

/// Picks along the pointer's path once the index is complete.
pub fn indexed_picks(scene: &Scene, view: &View) -> Result<Cost> {
    scene.build_index();
    let path = pointer_path();
    Cost::of(path.len(), |step| Ok(scene.pick(&view.at(path[step])).is_some()))
}

/// Loops about the middle of the picture, near enough to stay on the scene most of the time.
pub fn pointer_path() -> Vec<[f64; 2]> {
    let wide = Camera::loops_from(MIDDLE.as_vec2().into(), POINTER_STEPS).into_iter();
    wide.map(|pixel| Vec2::from(pixel).as_dvec2().midpoint(MIDDLE).to_array()).collect()
}

fn dragged(step: usize) -> DVec2 {
    MIDDLE + dvec2(3.0, 2.0) * step as f64
}
