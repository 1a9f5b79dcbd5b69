//! Embree 4, always in its robust mode, sharing the caller's arrays.
#![allow(unsafe_code, reason = "Embree is a C library")]

mod api;

use std::ffi::CString;
use std::rc::Rc;

use anyhow::{Result, ensure};
use bench_harness::Mesh;
use glam::Vec3;

use super::{Contender, Crowd, Deformable, Movable, Occluder, Picker, Placement};
pub use api::Api;
use api::*;

pub const MEDIUM: &str = "Embree medium, robust";

pub fn medium(device: Rc<Device>) -> Contender<dyn Picker> {
    Contender::<dyn Picker>::new(MEDIUM, move |mesh| {
        Ok(Box::new(MeshScene::new(&device, mesh, QUALITY_MEDIUM)?))
    })
}

pub fn occluder(device: Rc<Device>) -> Contender<dyn Occluder> {
    Contender::<dyn Occluder>::new(MEDIUM, move |mesh| {
        Ok(Box::new(MeshScene::new(&device, mesh, QUALITY_MEDIUM)?))
    })
}

pub fn low(device: Rc<Device>) -> Contender<dyn Picker> {
    Contender::<dyn Picker>::new("Embree low, robust", move |mesh| {
        Ok(Box::new(MeshScene::new(&device, mesh, QUALITY_LOW)?))
    })
}

pub fn deformable(device: Rc<Device>) -> Contender<dyn Deformable> {
    Contender::<dyn Deformable>::new("Embree refit, robust", move |mesh| {
        Ok(Box::new(MeshScene::new(&device, mesh, QUALITY_REFIT)?))
    })
}

pub fn movable(device: Rc<Device>) -> Contender<dyn Movable, Crowd> {
    Contender::<dyn Movable, _>::new("Embree instances", move |crowd| {
        Ok(Box::new(Instances::new(&device, crowd)?))
    })
}

pub struct Device {
    api: Rc<Api>,
    handle: Handle,
}

impl Device {
    pub fn new(api: &Rc<Api>, threads: usize) -> Result<Rc<Self>> {
        let settings = CString::new(format!("threads={threads},start_threads=1"))?;
        // SAFETY: the settings are a C string.
        let handle = unsafe { (api.new_device)(settings.as_ptr()) };
        ensure!(!handle.is_null(), "Embree cannot make a device");
        Ok(Rc::new(Self { api: api.clone(), handle }))
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: this is our one reference to a live device.
        unsafe { (self.api.release_device)(self.handle) }
    }
}

struct Scene {
    device: Rc<Device>,
    handle: Handle,
}

impl Scene {
    /// A dynamic scene of low quality leaves the choice of builder to each geometry.
    fn new(device: &Rc<Device>, dynamic: bool) -> Self {
        let api = &device.api;
        let (flags, quality) =
            if dynamic { (SCENE_DYNAMIC, QUALITY_LOW) } else { (0, QUALITY_MEDIUM) };
        // SAFETY: the device is live, and Embree checks the handle that it returned.
        unsafe {
            let handle = (api.new_scene)(device.handle);
            (api.set_scene_flags)(handle, flags | SCENE_ROBUST);
            (api.set_scene_quality)(handle, quality);
            Self { device: device.clone(), handle }
        }
    }

    /// A new geometry, which lives as long as the scene.
    fn add(&self, kind: u32) -> Handle {
        let api = &self.device.api;
        // SAFETY: the device and the scene are live, and the scene takes its own reference.
        unsafe {
            let geometry = (api.new_geometry)(self.device.handle, kind);
            (api.attach_geometry)(self.handle, geometry);
            (api.release_geometry)(geometry);
            geometry
        }
    }

    fn commit(&self) -> Result<()> {
        // SAFETY: the scene is live, and so are the buffers that its owner shared.
        let error = unsafe {
            (self.device.api.commit_scene)(self.handle);
            (self.device.api.device_error)(self.device.handle)
        };
        ensure!(error == 0, "Embree reports error {error}");
        Ok(())
    }

    #[inline]
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let mut query = ray(origin, direction, f32::INFINITY);
        // SAFETY: the scene is committed, and `query` is laid out as `RTCRayHit`.
        unsafe { (self.device.api.intersect)(self.handle, &mut query, std::ptr::null_mut()) };
        (query.geometry != INVALID_ID).then_some(query.far)
    }
}

#[inline]
fn ray(origin: Vec3, direction: Vec3, far: f32) -> RayHit {
    let (origin, direction) = (origin.into(), direction.into());
    RayHit { origin, direction, far, mask: u32::MAX, geometry: INVALID_ID, ..RayHit::default() }
}

impl Drop for Scene {
    fn drop(&mut self) {
        // SAFETY: this is our one reference to a live scene.
        unsafe { (self.device.api.release_scene)(self.handle) }
    }
}

struct MeshScene {
    scene: Scene,
    geometry: Handle,
    /// Read by Embree, so dropped after the scene.
    mesh: Mesh,
}

impl MeshScene {
    fn new(device: &Rc<Device>, mut mesh: Mesh, quality: u32) -> Result<Self> {
        let scene = Scene::new(device, quality != QUALITY_MEDIUM);
        let geometry = scene.add(GEOMETRY_TRIANGLE);
        let (triangles, count) = (mesh.triangles.as_ptr().cast(), mesh.triangles.len());
        let stride = size_of::<[u32; 3]>();
        // SAFETY: the geometry is live, and the triangles stay where they are until the scene is gone.
        unsafe {
            (device.api.set_geometry_quality)(geometry, quality);
            (device.api.share_buffer)(
                geometry,
                BUFFER_INDEX,
                0,
                FORMAT_UINT3,
                triangles,
                0,
                stride,
                count,
            );
        }
        let positions = std::mem::take(&mut mesh.positions);
        let mut built = Self { scene, geometry, mesh };
        built.set_positions(positions)?;
        Ok(built)
    }
}

impl Picker for MeshScene {
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        self.scene.cast(origin, direction)
    }
}

impl Occluder for MeshScene {
    fn is_blocked(&self, origin: Vec3, direction: Vec3, far: f32) -> bool {
        let (Scene { device, handle }, mut query) = (&self.scene, ray(origin, direction, far));
        // SAFETY: the scene is committed, and `query` starts with an `RTCRay`.
        unsafe { (device.api.occluded)(*handle, &mut query, std::ptr::null_mut()) };
        query.far < 0.0
    }
}

impl Deformable for MeshScene {
    fn set_positions(&mut self, mut positions: Vec<[f32; 3]>) -> Result<()> {
        let (api, count, stride) = (&self.scene.device.api, positions.len(), size_of::<[f32; 3]>());
        positions.push([0.0; 3]);
        let start = positions.as_ptr().cast();
        // SAFETY: the geometry is live; the vertices are padded for Embree's 16-byte loads, are as
        // many as the indices need, and are kept until they are replaced.
        unsafe {
            (api.share_buffer)(
                self.geometry,
                BUFFER_VERTEX,
                0,
                FORMAT_FLOAT3,
                start,
                0,
                stride,
                count,
            );
            (api.commit_geometry)(self.geometry);
        }
        self.mesh.positions = positions;
        self.scene.commit()
    }
}

struct Instances {
    scene: Scene,
    instances: Vec<Handle>,
    _shape: MeshScene,
}

impl Instances {
    fn new(device: &Rc<Device>, (mesh, placements): Crowd) -> Result<Self> {
        let shape = MeshScene::new(device, mesh, QUALITY_MEDIUM)?;
        let scene = Scene::new(device, true);
        let instances: Vec<Handle> =
            placements.iter().map(|_| scene.add(GEOMETRY_INSTANCE)).collect();
        for &instance in &instances {
            // SAFETY: both are live, and the shape outlives the scene.
            unsafe { (device.api.set_instanced_scene)(instance, shape.scene.handle) };
        }
        let mut built = Self { scene, instances, _shape: shape };
        built.move_objects(&placements.into_iter().enumerate().collect::<Vec<_>>())?;
        Ok(built)
    }
}

impl Picker for Instances {
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        self.scene.cast(origin, direction)
    }
}

impl Movable for Instances {
    fn move_objects(&mut self, moves: &[(usize, Placement)]) -> Result<()> {
        let api = &self.scene.device.api;
        for &(object, placement) in moves {
            let (instance, matrix) = (self.instances[object], placement.matrix());
            // SAFETY: the instance is live, and the matrix has the 16 numbers of its format.
            unsafe {
                (api.set_transform)(instance, 0, FORMAT_FLOAT4X4_COLUMN_MAJOR, matrix.as_ptr());
                (api.commit_geometry)(instance);
            }
        }
        self.scene.commit()
    }
}
