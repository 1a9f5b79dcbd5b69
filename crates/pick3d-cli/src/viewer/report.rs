//! `--json`: a line on standard output for each change, under the name of what changed.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;
use serde_json::{Value, json};

use super::settings::Settings;
use super::workbench::Workbench;
use crate::answer::Answer;
use crate::measured::Measured;
use crate::output;
use crate::selected::{Selected, Taken};

#[derive(Default)]
pub struct Report {
    last: HashMap<&'static str, Value>,
    selection_revision: Option<u64>,
    hidden: Option<BTreeSet<u32>>,
}

impl Report {
    /// Says everything afresh from here on.
    pub fn opened(&mut self, workbench: &Workbench) {
        *self = Self::default();
        print("opened", &workbench.document.model.title);
    }

    pub fn error(&self, message: &str) {
        print("error", &message);
    }

    pub fn changes(&mut self, workbench: &Workbench, settings: Settings) {
        let Workbench { document, orbit, section, chooser, ruler, .. } = workbench;
        self.note("settings", json!(settings));
        self.note(
            "camera",
            json!({
                "eye": orbit.eye().to_array(),
                "target": orbit.target.to_array(),
                "up": orbit.up.to_array(),
                "ortho": orbit.is_orthographic.then(|| orbit.height()),
            }),
        );
        self.note("section", json!(section.plane(document.bounds).map(|plane| plane.to_array())));

        let hover = workbench.hovered().map(|finding| {
            let at = finding.question.pixel.to_array();
            let mut answer = json!(Answer::new(&document.model, at, finding.hit.as_slice()));
            answer["method"] = json!(finding.question.method);
            answer
        });
        self.note("hover", json!(hover));

        let measurement = ruler.span().filter(|_| ruler.ends.len() == 2).map(|[from, to]| {
            json!({"from": from.to_array(), "to": to.to_array(), "distance": from.distance(to)})
        });
        self.note("measurement", json!(measurement));
        self.note("curve", json!(ruler.curve.as_ref().map(|it| Measured::from(it.0))));
        if self.hidden.as_ref() != Some(&workbench.hidden) {
            print("hidden", self.hidden.insert(workbench.hidden.clone()));
        }

        if self.selection_revision.replace(chooser.revision) != Some(chooser.revision) {
            print("selection", &selection(workbench));
        }
    }

    fn note(&mut self, name: &'static str, value: Value) {
        if self.last.get(name) != Some(&value) {
            print(name, &value);
            self.last.insert(name, value);
        }
    }
}

/// As `pick3d select --json` prints it.
pub fn selection(workbench: &Workbench) -> Selected<'_> {
    let primitives = Some(workbench.chooser.selection.clone());
    Selected::new(&workbench.document.model, &Taken { primitives, ..Taken::default() })
}

fn print(name: &str, value: &impl Serialize) {
    // The window is still of use when the reader has gone.
    let _ = output::print(|out| output::json_line(out, &HashMap::from([(name, value)])));
}
