//! Which meshes the measures run on.

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::Result;

use crate::{Mesh, files, stand_ins};

/// Subdivision quadruples, so stopping here lands within a factor of two of a million.
const FEWEST_DENSE_TRIANGLES: usize = 500_000;

/// The meshes of one run.
pub struct Workload {
    scans: Vec<Mesh>,
    houses: Vec<Mesh>,
    dense: OnceCell<Vec<Mesh>>,
}

impl Workload {
    /// A file of one object is a scan, and a file of several a house. A missing kind is generated.
    pub fn load(paths: &[PathBuf]) -> Result<Self> {
        let (mut scans, mut houses) = (Vec::new(), Vec::new());
        for path in paths {
            let (mesh, objects) = files::load_merged(path)?;
            if objects == 1 { &mut scans } else { &mut houses }.push(mesh);
        }
        if scans.is_empty() {
            scans.push(stand_ins::scan());
        }
        if houses.is_empty() {
            houses.push(stand_ins::house());
        }
        Ok(Self { scans, houses, dense: OnceCell::new() })
    }

    /// Each scan at about a million triangles, in file order and shuffled.
    pub fn dense(&self) -> &[Mesh] {
        self.dense.get_or_init(|| self.scans.iter().flat_map(dense_pair).collect())
    }

    /// Each house as it is.
    pub fn houses(&self) -> &[Mesh] {
        &self.houses
    }
}

fn dense_pair(scan: &Mesh) -> [Mesh; 2] {
    let mut mesh = scan.copy();
    while mesh.triangles.len() < FEWEST_DENSE_TRIANGLES {
        mesh = mesh.subdivided();
    }
    mesh.name += &format!(" {:.1}M", mesh.triangles.len() as f64 / 1e6);
    let shuffled = mesh.shuffled();
    [mesh, shuffled]
}
