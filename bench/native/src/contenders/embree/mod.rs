//! Embree 4, sharing the caller's arrays.
#![allow(unsafe_code, reason = "Embree is a C library")]

mod api;
mod scene;

use std::rc::Rc;

use bench_harness::Model;

use super::picker::{Contender, Deformable, Movable, Occluder, Picker, Projector};
pub use api::Api;
use api::{QUALITY_HIGH, QUALITY_LOW, QUALITY_MEDIUM, QUALITY_REFIT};
pub use scene::Device;
use scene::{Instances, MeshScene, Settings};

pub const LOW: &str = "Embree low, robust";
pub const MEDIUM: &str = "Embree medium, robust";
/// The name of each contender that has instances starts with this.
pub const INSTANCES: &str = "Embree instances";

const fn robust(quality: u32) -> Settings {
    Settings { quality, is_robust: true }
}

const fn nonrobust(quality: u32) -> Settings {
    Settings { quality, is_robust: false }
}

pub fn low(device: Rc<Device>) -> Contender<dyn Picker> {
    one_mesh(LOW, device, robust(QUALITY_LOW))
}

pub fn medium(device: Rc<Device>) -> Contender<dyn Picker> {
    one_mesh(MEDIUM, device, robust(QUALITY_MEDIUM))
}

pub fn medium_nonrobust(device: Rc<Device>) -> Contender<dyn Picker> {
    one_mesh("Embree medium, non-robust", device, nonrobust(QUALITY_MEDIUM))
}

pub fn instances_low(device: Rc<Device>) -> Contender<dyn Picker, Model> {
    instances("Embree instances, low, robust", device, robust(QUALITY_LOW))
}

pub fn instances_medium(device: Rc<Device>) -> Contender<dyn Picker, Model> {
    instances("Embree instances, medium, robust", device, robust(QUALITY_MEDIUM))
}

pub fn instances_high(device: Rc<Device>) -> Contender<dyn Picker, Model> {
    instances("Embree instances, high, robust", device, robust(QUALITY_HIGH))
}

pub fn instances_nonrobust(device: Rc<Device>) -> Contender<dyn Picker, Model> {
    instances("Embree instances, high, non-robust", device, nonrobust(QUALITY_HIGH))
}

pub fn occluder(device: Rc<Device>) -> Contender<dyn Occluder> {
    Contender::<dyn Occluder>::new(MEDIUM, move |mesh| {
        Ok(Box::new(MeshScene::new(&device, mesh, robust(QUALITY_MEDIUM))?))
    })
}

pub fn projector(device: Rc<Device>) -> Contender<dyn Projector> {
    Contender::<dyn Projector>::new("Embree point query", move |mesh| {
        Ok(Box::new(MeshScene::new(&device, mesh, nonrobust(QUALITY_MEDIUM))?))
    })
}

pub fn deformable(device: Rc<Device>) -> Contender<dyn Deformable> {
    Contender::<dyn Deformable>::new("Embree refit, robust", move |mesh| {
        Ok(Box::new(MeshScene::new(&device, mesh, robust(QUALITY_REFIT))?))
    })
}

pub fn movable(device: Rc<Device>) -> Contender<dyn Movable, Model> {
    Contender::<dyn Movable, _>::new(INSTANCES, move |model| {
        Ok(Box::new(Instances::new(&device, model, [QUALITY_MEDIUM, QUALITY_LOW].map(robust))?))
    })
}

fn one_mesh(name: &'static str, device: Rc<Device>, settings: Settings) -> Contender<dyn Picker> {
    Contender::<dyn Picker>::new(name, move |mesh| {
        Ok(Box::new(MeshScene::new(&device, mesh, settings)?))
    })
}

fn instances(
    name: &'static str,
    device: Rc<Device>,
    settings: Settings,
) -> Contender<dyn Picker, Model> {
    Contender::<dyn Picker, _>::new(name, move |model| {
        Ok(Box::new(Instances::new(&device, model, [settings; 2])?))
    })
}
