//! Which meshes the measures run on.

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::Result;

use crate::mesh::Mesh;
use crate::model::Model;
use crate::{files, stand_ins};

/// Subdivision quadruples, so stopping here lands within a factor of two of a million.
const FEWEST_DENSE_TRIANGLES: usize = 500_000;

/// The meshes of one run. Each is made when a measure first asks for it.
pub struct Workload {
    scans: Vec<Model>,
    houses: Vec<Model>,
    generated_house: OnceCell<[Model; 1]>,
    dense: OnceCell<Vec<Mesh>>,
}

impl Workload {
    /// A file of one object is a scan, and a file of several a house. A missing kind is generated.
    pub fn load(paths: &[PathBuf]) -> Result<Self> {
        let models: Vec<Model> =
            paths.iter().map(|path| files::load(path)).collect::<Result<_>>()?;
        let (scans, houses) = models.into_iter().partition(|model| model.instances.len() == 1);
        Ok(Self { scans, houses, generated_house: OnceCell::new(), dense: OnceCell::new() })
    }

    /// Each scan at about a million triangles, in file order and shuffled.
    pub fn dense(&self) -> &[Mesh] {
        self.dense.get_or_init(|| match self.scans.as_slice() {
            [] => dense_pair(stand_ins::scan()).into(),
            scans => scans.iter().map(Model::merged).flat_map(dense_pair).collect(),
        })
    }

    /// Each house as its objects.
    pub fn houses(&self) -> &[Model] {
        match self.houses.as_slice() {
            [] => self.generated_house.get_or_init(|| [stand_ins::house()]),
            houses => houses,
        }
    }
}

fn dense_pair(mut mesh: Mesh) -> [Mesh; 2] {
    while mesh.triangles.len() < FEWEST_DENSE_TRIANGLES {
        mesh = mesh.subdivided();
    }
    mesh.name += &format!(" {:.1}M", mesh.triangles.len() as f64 / 1e6);
    let shuffled = mesh.shuffled();
    [mesh, shuffled]
}
