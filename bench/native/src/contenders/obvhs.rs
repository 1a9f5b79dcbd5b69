//! obvhs, through the library that `bench-obvhs` builds for this CPU.
#![allow(unsafe_code, reason = "the library has a C interface")]

use std::ffi::c_void;
use std::rc::Rc;

use anyhow::{Result, ensure};
use bench_harness::Mesh;
use glam::Vec3;

use super::library::functions;
use super::picker::{Contender, Deformable, Picker};

functions! {
    build = "obvhs_build"(Purpose, *const [f32; 3], usize, *const [u32; 3], usize) -> *mut c_void;
    cast = "obvhs_cast"(*mut c_void, &[f32; 3], &[f32; 3]) -> f32;
    refit = "obvhs_refit"(*mut c_void, *const [f32; 3], usize) -> bool;
    release = "obvhs_release"(*mut c_void);
}

const BINARY: &str = "obvhs Bvh2 fastest";

#[repr(u32)]
pub enum Purpose {
    FirstAnswer,
    Refits,
    Picks,
}

pub fn quickest_build(api: Rc<Api>) -> Contender<dyn Picker> {
    Contender::<dyn Picker>::new(BINARY, move |mesh| {
        Ok(Tree::new(&api, mesh, Purpose::FirstAnswer))
    })
}

pub fn quickest_picks(api: Rc<Api>) -> Contender<dyn Picker> {
    Contender::<dyn Picker>::new("obvhs CwBvh, best build", move |mesh| {
        Ok(Tree::new(&api, mesh, Purpose::Picks))
    })
}

pub fn deformable(api: Rc<Api>) -> Contender<dyn Deformable> {
    Contender::<dyn Deformable>::new(BINARY, move |mesh| Ok(Tree::new(&api, mesh, Purpose::Refits)))
}

struct Tree {
    api: Rc<Api>,
    handle: *mut c_void,
    /// The library reads these arrays.
    mesh: Mesh,
}

impl Tree {
    fn new(api: &Rc<Api>, mesh: Mesh, purpose: Purpose) -> Box<Self> {
        let Mesh { positions, triangles, .. } = &mesh;
        // SAFETY: the arrays have these lengths, and are kept for as long as the tree.
        let handle = unsafe {
            (api.build)(
                purpose,
                positions.as_ptr(),
                positions.len(),
                triangles.as_ptr(),
                triangles.len(),
            )
        };
        Box::new(Self { api: api.clone(), handle, mesh })
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // SAFETY: this is the one handle of a live tree.
        unsafe { (self.api.release)(self.handle) }
    }
}

impl Picker for Tree {
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        // SAFETY: the tree is live.
        let along = unsafe { (self.api.cast)(self.handle, origin.as_ref(), direction.as_ref()) };
        along.is_finite().then_some(along)
    }
}

impl Deformable for Tree {
    fn set_positions(&mut self, positions: Vec<[f32; 3]>) -> Result<()> {
        // SAFETY: the tree is live, and the vertices are kept if it takes them.
        let is_refitted =
            unsafe { (self.api.refit)(self.handle, positions.as_ptr(), positions.len()) };
        ensure!(is_refitted, "only obvhs's binary tree can be refitted");
        self.mesh.positions = positions;
        Ok(())
    }
}
