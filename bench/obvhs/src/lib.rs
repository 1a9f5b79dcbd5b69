//! obvhs behind a C interface.
//!
//! Generic and inlined code takes the instructions of the crate that calls it. So all the calls to
//! obvhs are here, in a library that is built for this CPU, and pick3d keeps the default flags.
#![allow(unsafe_code, reason = "a C interface takes raw pointers")]

mod trees;

use std::slice::from_raw_parts;

use obvhs::ray::Ray;

use trees::{Arrays, Binary, Wide};

/// Either of obvhs's trees.
pub enum Tree {
    /// Quickest to build and to refit.
    Binary(Binary<'static>),
    /// Quickest to pick.
    Wide(Wide),
}

/// Builds a tree for the first answer (`purpose` 0), for refits (1) or for picks (2).
///
/// # Safety
/// The arrays have these lengths, and stay as they are until the tree is released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn obvhs_build(
    purpose: u32,
    positions: *const [f32; 3],
    vertex_count: usize,
    triangles: *const [u32; 3],
    triangle_count: usize,
) -> Box<Tree> {
    // SAFETY: the caller promises it.
    let arrays = unsafe {
        let positions = from_raw_parts(positions, vertex_count);
        Arrays { positions, triangles: from_raw_parts(triangles, triangle_count) }
    };
    Box::new(match purpose {
        0 => Tree::Binary(Binary::new(arrays)),
        1 => Tree::Binary(Binary::new(arrays).ordered_for_refits()),
        _ => Tree::Wide(Wide::new(arrays)),
    })
}

/// The nearest hit's place along the ray, in lengths of `direction`, or infinity.
#[unsafe(no_mangle)]
pub extern "C" fn obvhs_cast(tree: &Tree, origin: &[f32; 3], direction: &[f32; 3]) -> f32 {
    let ray = Ray::new_inf((*origin).into(), (*direction).into());
    let hit = match tree {
        Tree::Binary(tree) => tree.cast(ray),
        Tree::Wide(tree) => tree.cast(ray),
    };
    hit.unwrap_or(f32::INFINITY)
}

/// Refits a binary tree to new vertices, and returns whether the tree was one.
///
/// # Safety
/// As for [`obvhs_build`]. The old vertices are not read after this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn obvhs_refit(
    tree: &mut Tree,
    positions: *const [f32; 3],
    vertex_count: usize,
) -> bool {
    let Tree::Binary(tree) = tree else { return false };
    // SAFETY: the caller promises it.
    tree.refit(unsafe { from_raw_parts(positions, vertex_count) });
    true
}

/// Frees a tree.
#[unsafe(no_mangle)]
pub extern "C" fn obvhs_release(_tree: Box<Tree>) {}
