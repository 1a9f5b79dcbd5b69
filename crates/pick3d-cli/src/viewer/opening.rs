//! Opening a model on another thread, from reading its file to framing it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context as _, Result};
use eframe::egui::Context;
use glam::{DVec2, DVec3};

use super::document::Document;
use super::job::Job;
use super::orbit::Orbit;
use super::render::{Gpu, Renderer};
use crate::model::Model;
use crate::output;
use crate::stage::SharedOptions;

/// Formats whose files nearly all have Z up.
const Z_UP: [&str; 3] = ["stl", "las", "laz"];

pub struct Opening {
    pub name: String,
    pub job: Job<Opened>,
    /// The bits of an `f32`.
    share_read: Arc<AtomicU32>,
}

pub struct Opened {
    pub document: Document,
    pub renderer: Renderer,
    pub orbit: Orbit,
}

/// What to open.
pub enum Source {
    /// With the camera and the clip planes that were given for it.
    CommandLine(Box<SharedOptions>),
    Dropped(PathBuf),
}

impl Opening {
    pub fn start(window: &Context, gpu: &Gpu, source: Source, canvas: DVec2) -> Self {
        let name = source.path().map_or("Built-in cubes".into(), |path| {
            output::inert(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
        });
        let share_read = Arc::new(AtomicU32::new(0));
        let (gpu, share, title) = (gpu.clone(), share_read.clone(), name.clone());
        let job = Job::start(window, move || {
            let progress = |done, total: u64| {
                share.store((done as f32 / total.max(1) as f32).to_bits(), Ordering::Relaxed);
            };
            let loader = pick3d_io::Loader::new().with_progress(&progress);
            let model = Model::open_with(source.path(), |path| Ok(loader.load(path)?))?;
            let context = format!("cannot show {}", model.title);
            source.prepare(model, title, &gpu, canvas).context(context)
        });
        Self { name, job, share_read }
    }

    /// From 0 to 1.
    pub fn share_read(&self) -> f32 {
        f32::from_bits(self.share_read.load(Ordering::Relaxed))
    }
}

impl Source {
    fn path(&self) -> Option<&Path> {
        match self {
            Self::CommandLine(options) => options.file.as_deref(),
            Self::Dropped(path) => Some(path),
        }
    }

    fn prepare(&self, mut model: Model, name: String, gpu: &Gpu, canvas: DVec2) -> Result<Opened> {
        let options = match self {
            Self::CommandLine(options) => Some(options),
            Self::Dropped(_) => None,
        };
        options.iter().try_for_each(|options| options.dress(&mut model))?;
        let clip = options.map(|options| options.clip.clone()).unwrap_or_default();
        let document =
            Document::new(model, name, clip, options.is_some_and(|it| it.point_size.is_some()))?;

        let camera = options.map(|options| &options.camera);
        let up = camera.and_then(|camera| camera.up).unwrap_or_else(|| self.usual_up());
        let mut orbit = Orbit::new(document.bounds, up, canvas);
        let renderer = Renderer::new(gpu, &document, &orbit.shot()?.view)?;
        if let Some(camera) = camera.filter(|camera| camera.is_aimed()) {
            orbit.up = camera.up();
            let given = camera.resolve(&document.model, document.model.scene())?;
            let [_, target] = camera.eye_and_target(document.bounds);
            orbit.adopt(given.view_from_world, given.clip_from_view, target);
        }
        Ok(Opened { document, renderer, orbit })
    }

    fn usual_up(&self) -> DVec3 {
        let extension = self.path().and_then(Path::extension).unwrap_or_default();
        if Z_UP.iter().any(|z_up| extension.eq_ignore_ascii_case(z_up)) {
            DVec3::Z
        } else {
            DVec3::Y
        }
    }
}
