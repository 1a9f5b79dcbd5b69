//! What is under the pointer, by whichever method is chosen.

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::DVec2;
use pick3d::{Hit, IdRegion, Pointers, Probe, Query};

use super::settings::Method;
use super::sight::Sight;
use crate::gpu::{Pending, WgpuPicker};

#[derive(Clone, PartialEq)]
pub struct Question {
    pub sight: Sight,
    pub pixel: DVec2,
    pub radius: f64,
    pub method: Method,
}

#[derive(Clone)]
pub struct Finding {
    pub question: Question,
    pub hit: Option<Hit>,
    /// For the selection buffer, until the answer was collected.
    pub time: Duration,
}

/// Answers the probes of [`Pointers`]. A probe that fails is answered too, or it would hold up the rest.
#[derive(Default)]
pub struct Prober {
    /// A selection buffer that is being drawn.
    pending: Option<(Probe, Question, Pending, Instant)>,
}

impl Question {
    fn query(&self) -> Query<'_> {
        self.sight.query(self.pixel, self.radius)
    }

    fn request(&self, picker: &mut WgpuPicker) -> Result<Pending> {
        let region = IdRegion::around(&self.sight.shot.view, self.pixel.to_array(), self.radius);
        picker.request(&self.sight.shown.scene, &region, &self.sight.filter())
    }

    /// Answers at once, waiting for the GPU if that is the method.
    fn hit(&self, picker: &mut WgpuPicker) -> Result<Option<Hit>> {
        match self.method {
            Method::Ray => Ok(self.sight.shown.scene.pick(&self.query())),
            Method::Sphere => Ok(self.sight.shown.spheres.pick(&self.query()).map(of_stand_in)),
            Method::Wgpu => {
                let pending = self.request(picker)?;
                Ok(picker.wait(&pending)?.hit())
            }
        }
    }

    /// Front to back. A selection buffer holds only the front, so the ray finds the rest.
    pub fn all_hits(&self) -> Vec<Hit> {
        match self.method {
            Method::Sphere => self
                .sight
                .shown
                .spheres
                .pick_all(&self.query())
                .into_iter()
                .map(of_stand_in)
                .collect(),
            Method::Ray | Method::Wgpu => self.sight.shown.scene.pick_all(&self.query()),
        }
    }
}

impl Prober {
    /// Answers now, or for a selection buffer that `may_lag`, in a later call to [`Self::collect`].
    pub fn answer(
        &mut self,
        pointers: &mut Pointers<Finding>,
        (probe, question): (Probe, Question),
        may_lag: bool,
        picker: &mut WgpuPicker,
    ) -> Result<()> {
        self.pending = None;
        let start = Instant::now();
        let finding = match pointers.hovered(probe.pointer()) {
            Some(known) if known.question == question => Ok(known.clone()),
            _ if may_lag && question.method == Method::Wgpu => match question.request(picker) {
                Ok(pending) => {
                    self.pending = Some((probe, question, pending, start));
                    return Ok(());
                }
                Err(error) => Err(error),
            },
            _ => question.hit(picker).map(|hit| Finding::new(question, hit, start)),
        };
        deliver(pointers, probe, finding)
    }

    /// Hands over the selection buffer's answer, if it is ready.
    pub fn collect(
        &mut self,
        pointers: &mut Pointers<Finding>,
        picker: &mut WgpuPicker,
    ) -> Result<()> {
        let seen =
            self.pending.as_ref().and_then(|(.., pending, _)| picker.poll(pending).transpose());
        let Some(seen) = seen else { return Ok(()) };
        self.pending.take().map_or(Ok(()), |(probe, question, _, start)| {
            deliver(pointers, probe, seen.map(|seen| Finding::new(question, seen.hit(), start)))
        })
    }

    pub fn is_waiting(&self) -> bool {
        self.pending.is_some()
    }
}

impl Finding {
    fn new(question: Question, hit: Option<Hit>, start: Instant) -> Self {
        Self { question, hit, time: start.elapsed() }
    }
}

fn deliver(pointers: &mut Pointers<Finding>, probe: Probe, finding: Result<Finding>) -> Result<()> {
    pointers.answer(probe, finding.as_ref().ok().cloned());
    finding.map(drop)
}

/// A sphere that stands in for an object is none of the file's primitives.
fn of_stand_in(mut hit: Hit) -> Hit {
    hit.primitive = None;
    hit
}
