//! What is under the pointer, by whichever method is chosen.

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::DVec2;
use pick3d::{Hit, IdRegion, Query};

use super::document::Document;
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

pub struct Finding {
    pub question: Question,
    pub hit: Option<Hit>,
    /// For the selection buffer, until the answer was collected.
    pub time: Duration,
}

#[derive(Default)]
pub struct Probe {
    pub finding: Option<Finding>,
    /// A selection buffer that is being drawn.
    pending: Option<(Question, Pending, Instant)>,
}

impl Question {
    fn query(&self) -> Query<'_> {
        self.sight.query(self.pixel, self.radius)
    }

    fn request(&self, document: &Document, picker: &mut WgpuPicker) -> Result<Pending> {
        let region = IdRegion::around(&self.sight.shot.view, self.pixel.to_array(), self.radius);
        picker.request(document.model.scene(), &region, &self.sight.filter())
    }

    /// Answers at once, waiting for the GPU if that is the method.
    pub fn hit(&self, document: &Document, picker: &mut WgpuPicker) -> Result<Option<Hit>> {
        match self.method {
            Method::Ray => Ok(document.model.scene().pick(&self.query())),
            Method::Sphere => Ok(document.spheres.pick(&self.query()).map(of_stand_in)),
            Method::Wgpu => {
                let pending = self.request(document, picker)?;
                Ok(picker.wait(&pending)?.hit())
            }
        }
    }

    /// Front to back. A selection buffer holds only the front, so the ray finds the rest.
    pub fn all_hits(&self, document: &Document) -> Vec<Hit> {
        match self.method {
            Method::Sphere => {
                document.spheres.pick_all(&self.query()).into_iter().map(of_stand_in).collect()
            }
            Method::Ray | Method::Wgpu => document.model.scene().pick_all(&self.query()),
        }
    }
}

impl Probe {
    /// Asks if the question is new, without waiting for the GPU.
    pub fn update(
        &mut self,
        question: Option<Question>,
        document: &Document,
        picker: &mut WgpuPicker,
    ) -> Result<()> {
        let Some(question) = question else {
            *self = Self::default();
            return Ok(());
        };
        if let Some((question, pending, start)) = self.pending.take() {
            match picker.poll(&pending)? {
                Some(seen) => {
                    self.finding =
                        Some(Finding { question, hit: seen.hit(), time: start.elapsed() });
                }
                None => self.pending = Some((question, pending, start)),
            }
        }
        let is_answered = self.finding.as_ref().is_some_and(|found| found.question == question);
        if is_answered || self.is_waiting() {
            return Ok(());
        }
        let start = Instant::now();
        if question.method == Method::Wgpu {
            let pending = question.request(document, picker)?;
            self.pending = Some((question, pending, start));
        } else {
            let hit = question.hit(document, picker)?;
            self.finding = Some(Finding { question, hit, time: start.elapsed() });
        }
        Ok(())
    }

    pub fn is_waiting(&self) -> bool {
        self.pending.is_some()
    }

    pub fn hit(&self) -> Option<Hit> {
        self.finding.as_ref()?.hit
    }
}

/// A sphere that stands in for an object is none of the file's primitives.
fn of_stand_in(mut hit: Hit) -> Hit {
    hit.primitive = None;
    hit
}
