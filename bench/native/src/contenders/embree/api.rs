//! The part of Embree 4's C interface that the benchmark calls, loaded at run time.

use std::ffi::{c_char, c_void};

use crate::contenders::library::functions;

pub type Handle = *mut c_void;

pub const GEOMETRY_TRIANGLE: u32 = 0;
pub const GEOMETRY_INSTANCE: u32 = 121;
pub const BUFFER_INDEX: u32 = 0;
pub const BUFFER_VERTEX: u32 = 1;
pub const FORMAT_UINT3: u32 = 0x5003;
pub const FORMAT_FLOAT3: u32 = 0x9003;
pub const FORMAT_FLOAT4X4_COLUMN_MAJOR: u32 = 0x9244;
pub const QUALITY_LOW: u32 = 0;
pub const QUALITY_MEDIUM: u32 = 1;
pub const QUALITY_HIGH: u32 = 2;
pub const QUALITY_REFIT: u32 = 3;
pub const SCENE_DYNAMIC: u32 = 1;
pub const SCENE_ROBUST: u32 = 4;
pub const INVALID_ID: u32 = u32::MAX;

/// `RTCRayHit`.
#[derive(Default)]
#[repr(C, align(16))]
pub struct RayHit {
    pub origin: [f32; 3],
    pub near: f32,
    pub direction: [f32; 3],
    pub time: f32,
    pub far: f32,
    pub mask: u32,
    pub id: u32,
    pub flags: u32,
    pub normal: [f32; 3],
    pub uv: [f32; 2],
    pub primitive: u32,
    pub geometry: u32,
    /// Two words in a default build; the rest is for builds with up to four levels of instances.
    pub instances: [u32; 9],
}

/// `RTCPointQuery`.
#[repr(C, align(16))]
pub struct PointQuery {
    pub position: [f32; 3],
    pub time: f32,
    pub radius: f32,
}

/// Room for an `RTCPointQueryContext` of any build. Zeros are an empty stack of instances.
#[repr(C, align(16))]
pub struct PointQueryContext(pub [u32; 160]);

/// The start of `RTCPointQueryFunctionArguments`.
#[repr(C)]
pub struct PointQueryArguments {
    pub query: *mut PointQuery,
    pub user: *mut c_void,
    pub primitive: u32,
}

pub type PointQueryFunction = unsafe extern "C" fn(*mut PointQueryArguments) -> bool;

functions! {
    new_device = "rtcNewDevice"(*const c_char) -> Handle;
    device_error = "rtcGetDeviceError"(Handle) -> u32;
    release_device = "rtcReleaseDevice"(Handle);
    new_scene = "rtcNewScene"(Handle) -> Handle;
    set_scene_flags = "rtcSetSceneFlags"(Handle, u32);
    set_scene_quality = "rtcSetSceneBuildQuality"(Handle, u32);
    attach_geometry = "rtcAttachGeometry"(Handle, Handle) -> u32;
    commit_scene = "rtcCommitScene"(Handle);
    release_scene = "rtcReleaseScene"(Handle);
    new_geometry = "rtcNewGeometry"(Handle, u32) -> Handle;
    set_geometry_quality = "rtcSetGeometryBuildQuality"(Handle, u32);
    share_buffer = "rtcSetSharedGeometryBuffer"(Handle, u32, u32, u32, *const c_void, usize, usize, usize);
    set_instanced_scene = "rtcSetGeometryInstancedScene"(Handle, Handle);
    set_transform = "rtcSetGeometryTransform"(Handle, u32, u32, *const f32);
    commit_geometry = "rtcCommitGeometry"(Handle);
    release_geometry = "rtcReleaseGeometry"(Handle);
    occluded = "rtcOccluded1"(Handle, *mut RayHit, *mut c_void);
    point_query = "rtcPointQuery"(Handle, *mut PointQuery, *mut PointQueryContext, PointQueryFunction, *mut c_void) -> bool;
    intersect = "rtcIntersect1"(Handle, *mut RayHit, *mut c_void);
}
