//! What is picked: a file, or the built-in cubes. An object's number is its tag.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use glam::DVec3;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use pick3d::{Object, ObjectId, Scene};

use crate::{cubes, output};

/// A load shorter than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(250);

pub struct Model {
    /// What messages call it.
    pub title: String,
    source: Source,
    /// By object number.
    ids: Vec<ObjectId>,
}

enum Source {
    File(Box<pick3d_io::Model>),
    Cubes(Box<cubes::Cubes>),
}

impl Model {
    /// Loads the file, with progress and warnings on standard error; with no file, the cubes.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let model = Self::open_with(path, load)?;
        model.warnings().iter().for_each(|warning| output::tell("warning", warning));
        Ok(model)
    }

    /// As [`Self::open`], but `load` shows the progress, and the caller the warnings.
    pub fn open_with(
        path: Option<&Path>,
        load: impl FnOnce(&Path) -> Result<pick3d_io::Model>,
    ) -> Result<Self> {
        let (title, source) = match path {
            Some(path) => (path.display().to_string(), Source::File(Box::new(load(path)?))),
            None => ("the built-in scene".into(), Source::Cubes(Box::new(cubes::build()?))),
        };
        let mut model = Self { title, source, ids: Vec::new() };
        model.ids = model.scene().iter().map(|(id, _)| id).collect();
        Ok(model)
    }

    pub fn scene(&self) -> &Scene {
        match &self.source {
            Source::File(file) => &file.scene,
            Source::Cubes(cubes) => &cubes.scene,
        }
    }

    pub fn update_all(&mut self, change: impl Fn(Object) -> Object) -> Result<()> {
        let scene = match &mut self.source {
            Source::File(file) => &mut file.scene,
            Source::Cubes(cubes) => &mut cubes.scene,
        };
        for &id in &self.ids {
            scene.update(id, &change)?;
        }
        Ok(())
    }

    pub fn id(&self, object: u64) -> ObjectId {
        self.ids[object as usize]
    }

    pub fn name(&self, object: u64) -> &str {
        match &self.source {
            Source::File(file) => file.name(self.ids[object as usize]).unwrap_or_default(),
            Source::Cubes(cubes) => &cubes.names[object as usize],
        }
    }

    /// In linear RGB, where the model gives one.
    pub fn color(&self, object: u64) -> Option<[f32; 3]> {
        match &self.source {
            Source::File(file) => file.color(self.ids[object as usize]),
            Source::Cubes(cubes) => Some(cubes.colors[object as usize]),
        }
    }

    /// The polygon that a triangle was cut from, where the file has polygons.
    pub fn face(&self, object: u64, primitive: u32) -> Option<u32> {
        self.file()?.face(self.ids[object as usize], primitive)
    }

    /// The glTF node that places an object.
    pub fn node(&self, object: u64) -> Option<u32> {
        self.file()?.node(self.ids[object as usize])
    }

    pub fn cameras(&self) -> &[pick3d_io::Camera] {
        self.file().map_or(&[], |file| file.cameras())
    }

    pub fn warnings(&self) -> &[String] {
        self.file().map_or(&[], |file| file.warnings())
    }

    pub fn file(&self) -> Option<&pick3d_io::Model> {
        match &self.source {
            Source::File(file) => Some(file),
            Source::Cubes(_) => None,
        }
    }
}

/// A box in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: DVec3,
    pub high: DVec3,
}

impl Bounds {
    /// An empty scene counts as a point at the origin.
    pub fn of(scene: &Scene) -> Self {
        scene.bounds().unwrap_or_default().into()
    }

    pub fn centre(self) -> DVec3 {
        self.low.midpoint(self.high)
    }

    pub fn diagonal(self) -> f64 {
        self.low.distance(self.high)
    }

    /// The diagonal, or for a single point a length that is not lost in its coordinates.
    pub fn size(self) -> f64 {
        const OF_COORDINATES: f64 = 1e-6;
        match self.diagonal() {
            0.0 => (self.low.length() * OF_COORDINATES).max(1.0),
            diagonal => diagonal,
        }
    }

    pub fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|bits| {
            let is_high = glam::BVec3::from_array([1, 2, 4].map(|bit| bits & bit != 0));
            DVec3::select(is_high, self.high, self.low)
        })
    }
}

impl From<[[f64; 3]; 2]> for Bounds {
    fn from([low, high]: [[f64; 3]; 2]) -> Self {
        Self { low: low.into(), high: high.into() }
    }
}

fn load(path: &Path) -> Result<pick3d_io::Model> {
    let template = "{spinner} Loading {msg} {wide_bar} {bytes} of {total_bytes}";
    let bar = ProgressBar::hidden()
        .with_style(ProgressStyle::with_template(template)?)
        .with_message(output::inert(&path.file_name().unwrap_or_default().to_string_lossy()))
        .with_finish(ProgressFinish::AndClear);
    let reveal = std::sync::Once::new();
    let progress = |done, total| {
        bar.set_length(total);
        bar.set_position(done);
        if bar.elapsed() > PATIENCE {
            reveal.call_once(|| {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(PATIENCE);
            });
        }
    };
    let loaded = quietly(|| pick3d_io::Loader::new().with_progress(&progress).load(path));
    bar.finish_and_clear();
    Ok(loaded?)
}

/// The loader turns a decoder's panic on a damaged file into an error, but the hook would print it.
fn quietly<T>(load: impl FnOnce() -> T) -> T {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(load));
    panic::set_hook(hook);
    outcome.unwrap_or_else(|cause| {
        let message = cause.downcast_ref::<String>().map(String::as_str);
        panic!("while loading: {}", message.or(cause.downcast_ref().copied()).unwrap_or_default())
    })
}
