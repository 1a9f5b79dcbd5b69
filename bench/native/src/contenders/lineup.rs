//! Who takes part in which work, at the settings that suit it.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};
use bench_harness::{Model, Options};

use super::picker::{Contender, Deformable, Movable, Picker};
use super::{embree, obvhs, ours, parry};

/// The peers that could be loaded. pick3d comes first in each list that has it.
pub struct Lineup {
    embree: Option<Rc<embree::Api>>,
    obvhs: Option<Rc<obvhs::Api>>,
}

impl Lineup {
    pub fn new(options: &Options) -> Self {
        let system_embree = PathBuf::from(libloading::library_filename("embree4"));
        let embree = embree::Api::load(options.embree.as_ref().unwrap_or(&system_embree));
        let obvhs = options.obvhs.as_deref().context("no --obvhs").and_then(obvhs::Api::load);
        Self { embree: unless_absent("Embree", embree), obvhs: unless_absent("obvhs", obvhs) }
    }

    /// The quickest builds of one mesh.
    pub fn for_first_answers(&self) -> Result<Vec<Contender<dyn Picker>>> {
        let mut all = vec![ours::picker()];
        all.extend(self.embree(1, &[embree::low])?);
        all.extend(self.other_builders());
        Ok(all)
    }

    /// The quickest builds of many objects. Which of Embree's is quicker depends on the meshes.
    pub fn for_first_scenes(&self) -> Result<Vec<Contender<dyn Picker, Model>>> {
        let mut all = vec![ours::scene(), parry::scene()];
        all.extend(self.embree(1, &[embree::instances_low, embree::instances_medium])?);
        Ok(all)
    }

    pub fn for_deforming(&self) -> Result<Vec<Contender<dyn Deformable>>> {
        let mut all = vec![ours::deformable(), parry::deformable()];
        all.extend(self.obvhs.clone().map(obvhs::deformable));
        all.extend(self.embree(1, &[embree::deformable])?);
        Ok(all)
    }

    pub fn for_moving(&self) -> Result<Vec<Contender<dyn Movable, Model>>> {
        let mut all = vec![ours::movable()];
        all.extend(parry::movables());
        all.extend(self.embree(1, &[embree::movable])?);
        Ok(all)
    }

    /// The Rust peers at their quickest builds.
    pub fn other_builders(&self) -> Vec<Contender<dyn Picker>> {
        self.obvhs.clone().map(obvhs::quickest_build).into_iter().chain([parry::picker()]).collect()
    }

    /// The Rust peers at their quickest picks.
    pub fn other_pickers(&self) -> Vec<Contender<dyn Picker>> {
        self.obvhs.clone().map(obvhs::quickest_picks).into_iter().chain([parry::picker()]).collect()
    }

    /// Embree at each of these settings, or nothing if it is absent. Its devices share their
    /// threads, so drop these before asking for another number of threads.
    pub fn embree<C>(
        &self,
        threads: usize,
        settings: &[fn(Rc<embree::Device>) -> C],
    ) -> Result<Vec<C>> {
        let Some(api) = &self.embree else { return Ok(Vec::new()) };
        let device = embree::Device::new(api, threads)?;
        Ok(settings.iter().map(|contender| contender(device.clone())).collect())
    }
}

fn unless_absent<Api>(peer: &str, api: Result<Api>) -> Option<Rc<Api>> {
    api.inspect_err(|error| println!("{peer}: absent ({error})")).ok().map(Rc::new)
}
