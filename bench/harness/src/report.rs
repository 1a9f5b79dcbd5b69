//! The printed table and the JSON list.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::Value;

use crate::measure::{Against, Measure, Targets};
use crate::options::Options;

/// One contender's result.
#[derive(Clone)]
pub struct Figure {
    /// Who it is.
    pub contender: String,
    /// In the measure's unit.
    pub value: f64,
    /// How many of its answers differ from ours, where answers are compared.
    pub disagreements: Option<usize>,
}

/// The results of one measure on one mesh.
pub struct Comparison<'a> {
    /// What was measured.
    pub measure: &'a Measure,
    /// On what, and how.
    pub mesh: String,
    /// Ours first, then the peers'.
    pub figures: Vec<Figure>,
}

#[derive(Serialize)]
struct Row<'a> {
    measure: &'a str,
    mesh: &'a str,
    unit: &'a str,
    ours: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    peer: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    theirs: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ratio: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    disagreements: Option<usize>,
    /// Only on the row that the targets apply to.
    #[serde(flatten)]
    verdict: Option<Verdict>,
}

#[derive(Serialize)]
struct Verdict {
    must: f64,
    /// The same as `must`, for the programs that read it by this name.
    first_step: f64,
    goal: f64,
    reached: Reached,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Reached {
    Goal,
    #[serde(rename = "first step")]
    Must,
    Neither,
}

impl Verdict {
    fn new(Targets { must, goal }: Targets, value: f64) -> Self {
        let reached = match value {
            _ if value <= goal => Reached::Goal,
            _ if value <= must => Reached::Must,
            _ => Reached::Neither,
        };
        Self { must, first_step: must, goal, reached }
    }
}

impl Comparison<'_> {
    fn rows(&self) -> Vec<Row<'_>> {
        let Some((ours, peers)) = self.figures.split_first() else { return Vec::new() };
        let measure = self.measure;
        let has_ratio = !matches!(measure.against, Against::Nobody);
        let row = |peer: Option<usize>| Row {
            measure: measure.name,
            mesh: &self.mesh,
            unit: measure.unit,
            ours: ours.value,
            peer: peer.map(|peer| peers[peer].contender.as_str()),
            theirs: peer.map(|peer| peers[peer].value),
            ratio: peer.filter(|_| has_ratio).map(|peer| ours.value / peers[peer].value),
            disagreements: peer.and_then(|peer| peers[peer].disagreements),
            verdict: None,
        };
        let mut rows: Vec<Row> = (0..peers.len()).map(Some).map(row).collect();
        if rows.is_empty() {
            rows.push(row(None));
        }
        rows.sort_by(|a, b| a.theirs.unwrap_or(0.0).total_cmp(&b.theirs.unwrap_or(0.0)));
        let judged = match measure.against {
            Against::Peer(name) => {
                rows.iter_mut().find(|row| row.peer.is_some_and(|peer| peer.starts_with(name)))
            }
            Against::Fastest | Against::Nobody => rows.first_mut(),
        };
        if let Some(row) = judged {
            let value = if has_ratio { row.ratio } else { Some(row.ours) };
            row.verdict =
                measure.targets.zip(value).map(|(targets, value)| Verdict::new(targets, value));
        }
        rows
    }
}

/// Prints results as they come, and keeps the JSON list up to date.
pub struct Report {
    path: Option<PathBuf>,
    rows: Vec<Value>,
}

impl Report {
    /// Prints the table's heading. Rows that earlier suites left in the JSON list are kept.
    pub fn start(options: &Options) -> Result<Self> {
        print_cells(["", "ours", "theirs", "ratio", "must", "goal", "reached", "disagree"]);
        Self::without_heading(options)
    }

    /// For a suite that prints a table of its own, and calls [`Self::record`].
    pub fn without_heading(options: &Options) -> Result<Self> {
        let rows = match &options.json {
            Some(path) if path.exists() => serde_json::from_slice(&fs::read(path)?)?,
            _ => Vec::new(),
        };
        Ok(Self { path: options.json.clone(), rows })
    }

    /// Adds a row for each peer.
    pub fn add(&mut self, comparison: Comparison) -> Result<()> {
        let Measure { name, unit, against, .. } = comparison.measure;
        println!("{name} ({unit}), {}", comparison.mesh);
        let rows = comparison.rows();
        if let Against::Peer(peer) = against
            && rows.iter().all(|row| row.verdict.is_none())
        {
            println!("  {peer}: absent, so the targets cannot be judged");
        }
        rows.iter().for_each(print_row);
        rows.iter().try_for_each(|row| self.record(row))
    }

    /// Adds an entry to the JSON list.
    pub fn record(&mut self, row: &impl Serialize) -> Result<()> {
        self.rows.push(serde_json::to_value(row)?);
        let Some(path) = &self.path else { return Ok(()) };
        fs::write(path, serde_json::to_vec_pretty(&self.rows)?)
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

fn print_row(row: &Row) {
    let verdict = row.verdict.as_ref();
    print_cells([
        row.peer.unwrap_or_default(),
        &three_digits(row.ours),
        &row.theirs.map(three_digits).unwrap_or_default(),
        &row.ratio.map(three_digits).unwrap_or_default(),
        &verdict.map(|verdict| verdict.must.to_string()).unwrap_or_default(),
        &verdict.map(|verdict| verdict.goal.to_string()).unwrap_or_default(),
        verdict.map_or("", |verdict| match verdict.reached {
            Reached::Goal => "goal",
            Reached::Must => "must",
            Reached::Neither => "neither",
        }),
        &row.disagreements.map(|count| count.to_string()).unwrap_or_default(),
    ]);
}

fn print_cells([peer, cells @ ..]: [&str; 8]) {
    let cells = cells.map(|cell| format!("{cell:>11}")).concat();
    println!("{}", format!("  {peer:<36}{cells}").trim_end());
}

/// As the tables show a figure.
pub fn three_digits(value: f64) -> String {
    let decimals = if value.fract() == 0.0 { 0.0 } else { 2.0 - value.log10().floor() };
    format!("{value:.*}", decimals as usize)
}
