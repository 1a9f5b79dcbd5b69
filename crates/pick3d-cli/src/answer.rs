//! The hits at one pixel, as JSON and as text.

use std::io::{self, Write};

use pick3d::{Hit, Side};
use serde::Serialize;

use crate::model::Model;
use crate::output::{field, inert, numbers};

#[derive(Serialize)]
pub struct Answer<'a> {
    at: [f64; 2],
    hits: Vec<NamedHit<'a>>,
}

#[derive(Serialize)]
pub struct NamedHit<'a> {
    object: u64,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<u32>,
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    primitive: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    face: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    feature: Option<u32>,
    position: [f64; 3],
    distance: f64,
    pixel_distance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    normal: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    barycentric: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    uv: Option<[f64; 2]>,
}

impl<'a> Answer<'a> {
    pub fn new(model: &'a Model, at: [f64; 2], hits: &[Hit]) -> Self {
        Self { at, hits: hits.iter().map(|hit| NamedHit::new(model, hit)).collect() }
    }

    /// Lengths are rounded to suit `model_size`.
    pub fn describe(&self, out: &mut dyn Write, model_size: f64) -> io::Result<()> {
        let at = numbers(&self.at, 1.0);
        if self.hits.is_empty() {
            return writeln!(out, "{at}: nothing");
        }
        for (place, hit) in (1..).zip(&self.hits) {
            let count = self.hits.len();
            let which = if count > 1 { format!(", hit {place} of {count}") } else { String::new() };
            hit.describe(out, &format!("{at}{which}"), model_size)?;
        }
        Ok(())
    }
}

impl<'a> NamedHit<'a> {
    pub fn new(model: &'a Model, hit: &Hit) -> Self {
        Self {
            object: hit.tag,
            name: model.name(hit.tag),
            node: model.node(hit.tag),
            kind: format!("{:?}", hit.kind).to_lowercase(),
            primitive: hit.primitive,
            face: hit.primitive.and_then(|primitive| model.face(hit.tag, primitive)),
            feature: hit.feature,
            position: hit.position,
            distance: hit.distance,
            pixel_distance: hit.pixel_distance,
            normal: hit.normal,
            side: hit.side.map(|side| if side == Side::Back { "back" } else { "front" }),
            barycentric: hit.barycentric,
            uv: hit.uv,
        }
    }

    pub fn describe(&self, out: &mut dyn Write, title: &str, model_size: f64) -> io::Result<()> {
        writeln!(out, "{title}: {} (object {})", inert(self.name), self.object)?;
        let part = [
            self.primitive.map(|primitive| primitive.to_string()),
            self.face.map(|face| format!("of face {face}")),
            self.side.map(|side| format!("from the {side}")),
        ];
        let part = part.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let scale = model_size.min(self.distance.abs());
        let fields = [
            (self.kind.as_str(), Some(part)),
            ("feature", self.feature.map(|feature| feature.to_string())),
            ("position", Some(numbers(&self.position, scale))),
            ("distance", Some(numbers(&[self.distance], scale))),
            (
                "pixels away",
                (self.pixel_distance > 0.0).then(|| format!("{:.2}", self.pixel_distance)),
            ),
            ("normal", self.normal.map(|normal| numbers(&normal, 1.0))),
            ("barycentric", self.barycentric.map(|weights| numbers(&weights, 1.0))),
            ("uv", self.uv.map(|uv| numbers(&uv, 1.0))),
        ];
        fields.iter().try_for_each(|(label, value)| {
            value.iter().try_for_each(|value| field(out, label, value))
        })
    }
}
