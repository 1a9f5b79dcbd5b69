//! Owners of Embree's devices and scenes.

use std::ffi::CString;
use std::rc::Rc;

use anyhow::{Result, ensure};
use bench_harness::{Mesh, Model, Placement};
use glam::Vec3;

use super::api::*;
use crate::contenders::parry::distance_to_triangle;
use crate::contenders::picker::{Deformable, Movable, Occluder, Picker, Projector};

/// How a scene is built.
#[derive(Clone, Copy)]
pub struct Settings {
    pub quality: u32,
    pub is_robust: bool,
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
    fn new(device: &Rc<Device>, settings: Settings) -> Self {
        let api = &device.api;
        let (flags, quality) = match settings.quality {
            QUALITY_LOW | QUALITY_REFIT => (SCENE_DYNAMIC, QUALITY_LOW),
            quality => (0, quality),
        };
        let flags = if settings.is_robust { flags | SCENE_ROBUST } else { flags };
        // SAFETY: the device is live, and Embree checks the handle that it returned.
        unsafe {
            let handle = (api.new_scene)(device.handle);
            (api.set_scene_flags)(handle, flags);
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

pub struct MeshScene {
    scene: Scene,
    geometry: Handle,
    /// Read by Embree, so dropped after the scene.
    mesh: Mesh,
}

impl MeshScene {
    pub fn new(device: &Rc<Device>, mut mesh: Mesh, settings: Settings) -> Result<Self> {
        let scene = Scene::new(device, settings);
        let geometry = scene.add(GEOMETRY_TRIANGLE);
        let (triangles, count) = (mesh.triangles.as_ptr().cast(), mesh.triangles.len());
        let stride = size_of::<[u32; 3]>();
        // SAFETY: the geometry is live, and the triangles stay where they are until the scene is gone.
        unsafe {
            (device.api.set_geometry_quality)(geometry, settings.quality);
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

impl Projector for MeshScene {
    fn distance(&self, position: Vec3) -> f32 {
        unsafe extern "C" fn shrink(arguments: *mut PointQueryArguments) -> bool {
            // SAFETY: Embree hands back the query and the mesh that are given below.
            let (query, mesh, primitive) = unsafe {
                let PointQueryArguments { query, user, primitive } = *arguments;
                (&mut *query, &*user.cast::<Mesh>(), primitive)
            };
            let corners = mesh.corners(mesh.triangles[primitive as usize]);
            let distance = distance_to_triangle(query.position, corners);
            let is_nearer = distance < query.radius;
            query.radius = query.radius.min(distance);
            is_nearer
        }
        let Scene { device, handle } = &self.scene;
        let mut query = PointQuery { position: position.into(), time: 0.0, radius: f32::INFINITY };
        let (mut context, mesh) = (PointQueryContext([0; 160]), (&raw const self.mesh).cast_mut());
        // SAFETY: the scene is committed, and the callback only reads the mesh.
        unsafe { (device.api.point_query)(*handle, &mut query, &mut context, shrink, mesh.cast()) };
        query.radius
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

pub struct Instances {
    scene: Scene,
    instances: Vec<Handle>,
    _meshes: Vec<MeshScene>,
}

impl Instances {
    /// `bottom` is for the tree of each mesh, and `top` for the tree over the instances.
    pub fn new(device: &Rc<Device>, model: Model, [bottom, top]: [Settings; 2]) -> Result<Self> {
        let meshes = model.meshes.into_iter().map(|mesh| MeshScene::new(device, mesh, bottom));
        let (meshes, scene) = (meshes.collect::<Result<Vec<_>>>()?, Scene::new(device, top));
        let instances = model.instances.iter().map(|instance| {
            let handle = scene.add(GEOMETRY_INSTANCE);
            // SAFETY: both are live, and the meshes outlive the scene.
            unsafe { (device.api.set_instanced_scene)(handle, meshes[instance.mesh].scene.handle) };
            handle
        });
        let mut built = Self { instances: instances.collect(), scene, _meshes: meshes };
        let placements = model.instances.iter().map(|instance| instance.placement);
        built.move_objects(&placements.enumerate().collect::<Vec<_>>())?;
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
            let (instance, matrix) = (self.instances[object], placement.matrix().to_cols_array());
            // SAFETY: the instance is live, and the matrix has the 16 numbers of its format.
            unsafe {
                (api.set_transform)(instance, 0, FORMAT_FLOAT4X4_COLUMN_MAJOR, matrix.as_ptr());
                (api.commit_geometry)(instance);
            }
        }
        self.scene.commit()
    }
}
