//! `cargo xtask chart`: the worst ratio of each measure, as bars on a logarithmic scale.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::Task;
use crate::shell::root;

pub const TASK: Task = Task {
    name: "chart",
    arguments: "[OUT.svg]",
    about: "Draws the ratios in target/bench.json, by default as docs/images/performance.svg",
    run: chart,
};

// In pixels.
const WIDTH: f64 = 1070.0;
const TOP: f64 = 84.0;
const ROW: f64 = 22.0;
const BOTTOM: f64 = 34.0;
const PLOT: [f64; 2] = [500.0, 790.0];

const STYLE: &str = "text{font:12px sans-serif;fill:#1f2933}.title{font-size:16px}\
    .title,.measure{font-weight:bold}.note{fill:#616e7c}.band{fill:#f3f5f8}\
    .win{fill:#1f8a8a}.loss{fill:#d9622b}.grid{stroke:#cbd2d9}.even{stroke:#1f2933}\
    .goal{fill:#fff;stroke:#1f2933}";

/// A result that has targets.
struct Bar<'a> {
    measure: &'a str,
    mesh: &'a str,
    peer: &'a str,
    ratio: f64,
    must: f64,
    goal: f64,
}

fn chart(arguments: &[String]) -> Result<()> {
    let path = match arguments {
        [] => root().join("docs").join("images").join("performance.svg"),
        [path] => PathBuf::from(path),
        _ => bail!("chart takes at most one path"),
    };
    ensure!(write(&path)?, "the last benchmark gave no ratio to a peer");
    Ok(())
}

/// Where the last benchmark's JSON list lies.
pub fn results_path() -> PathBuf {
    root().join("target").join("bench.json")
}

/// Draws the last benchmark's results, and says whether there were any to draw.
pub fn write(path: &Path) -> Result<bool> {
    let json = fs::read(results_path()).context("no results; run `cargo xtask bench` first")?;
    let rows: Vec<Value> = serde_json::from_slice(&json)?;
    let bars = worst_of_each_measure(&rows);
    if !bars.is_empty() {
        fs::create_dir_all(path.parent().unwrap_or(path))
            .and_then(|()| fs::write(path, svg(&bars)))
            .with_context(|| format!("cannot write {}", path.display()))?;
        eprintln!("Wrote {}", path.display());
    }
    Ok(!bars.is_empty())
}

/// In the order in which the measures were run.
fn worst_of_each_measure(rows: &[Value]) -> Vec<Bar<'_>> {
    let mut bars: Vec<Bar> = Vec::new();
    for bar in rows.iter().filter_map(Bar::of) {
        match bars.iter_mut().find(|worst| worst.measure == bar.measure) {
            Some(worst) if bar.ratio > worst.ratio => *worst = bar,
            Some(_) => {}
            None => bars.push(bar),
        }
    }
    bars
}

impl<'a> Bar<'a> {
    fn of(row: &'a Value) -> Option<Self> {
        Some(Self {
            measure: row["measure"].as_str()?,
            // A driver's details, in brackets, would run into the bars.
            mesh: row["mesh"].as_str()?.split(" (").next()?,
            peer: row["peer"].as_str()?,
            ratio: row["ratio"].as_f64().filter(|&ratio| ratio > 0.0)?,
            must: row["first_step"].as_f64().filter(|&must| must > 0.0)?,
            goal: row["goal"].as_f64().filter(|&goal| goal > 0.0)?,
        })
    }

    fn draw(&self, y: f64, x_of: impl Fn(f64) -> f64) -> String {
        let (even, end, goal) = (x_of(1.0), x_of(self.ratio), x_of(self.goal));
        let class = if self.ratio <= 1.0 { "win" } else { "loss" };
        let decimals = (1.0 - self.ratio.log10().floor()) as usize;
        [
            text(16.0, y, "measure", "start", self.measure),
            text(140.0, y, "note", "start", self.mesh),
            rectangle(class, [even.min(end), y - 7.0], [(even - end).abs(), 14.0]),
            format!("<path class='even' d='M{:.1} {}v18'/>\n", x_of(self.must), y - 9.0),
            format!("<path class='goal' d='M{goal:.1} {}l4 5-4 5-4-5z'/>\n", y - 5.0),
            text(PLOT[1] + 44.0, y, "measure", "end", &format!("{:.decimals$}", self.ratio)),
            text(PLOT[1] + 54.0, y, "note", "start", self.peer),
        ]
        .concat()
    }
}

fn svg(bars: &[Bar]) -> String {
    let values = || bars.iter().flat_map(|bar| [bar.ratio, bar.must, bar.goal]);
    let low = values().fold(0.1, f64::min).log10().floor();
    let high = values().fold(4.0, f64::max).log10();
    let x_of = |ratio: f64| PLOT[0] + (PLOT[1] - PLOT[0]) * (ratio.log10() - low) / (high - low);
    let foot = TOP + ROW * bars.len() as f64;
    let (mut behind, mut before) = (String::new(), String::new());
    for (number, bar) in bars.iter().enumerate() {
        let top = TOP + ROW * number as f64;
        if number % 2 == 0 {
            behind += &rectangle("band", [8.0, top], [WIDTH - 16.0, ROW]);
        }
        before += &bar.draw(top + ROW / 2.0, x_of);
    }
    for power in low as i32..=high as i32 {
        let ratio = 10_f64.powi(power);
        let (x, class) = (x_of(ratio), if power == 0 { "even" } else { "grid" });
        behind += &format!("<path class='{class}' d='M{x:.1} {TOP}V{foot}'/>\n");
        behind += &text(x, foot + 14.0, "note", "middle", &ratio.to_string());
    }
    let legend = "The worst case of each measure; lower is better. A bar to the left of 1 is a win. \
        The tick must be reached, and the diamond is the goal.";
    let heading = [
        text(16.0, 24.0, "title", "start", "pick3d as a share of its peer, in the same run"),
        text(16.0, 46.0, "note", "start", legend),
        text(PLOT[1] + 44.0, TOP - 12.0, "note", "end", "ratio"),
        text(PLOT[1] + 54.0, TOP - 12.0, "note", "start", "peer"),
    ];
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
        viewBox='0 0 {WIDTH} {height}'>\n<style>{STYLE}</style>\n\
        <rect width='100%' height='100%' fill='#fff'/>\n{}{behind}{before}</svg>\n",
        heading.concat(),
        height = foot + BOTTOM,
    )
}

fn rectangle(class: &str, [x, y]: [f64; 2], [width, height]: [f64; 2]) -> String {
    format!("<rect class='{class}' x='{x:.1}' y='{y}' width='{width:.1}' height='{height}'/>\n")
}

/// `y` is the middle of the line.
fn text(x: f64, y: f64, class: &str, anchor: &str, words: &str) -> String {
    let (baseline, words) = (y + 4.0, words.replace('&', "&amp;").replace('<', "&lt;"));
    format!(
        "<text class='{class}' x='{x:.1}' y='{baseline}' text-anchor='{anchor}'>{words}</text>\n"
    )
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_worst_judged_ratio_is_drawn_and_a_loss_shows_as_one() {
        let judged = |mesh: &str, ratio: f64| {
            json!({"measure": "pick", "mesh": mesh, "peer": "x", "ratio": ratio,
                "first_step": 0.95, "goal": 0.75})
        };
        let rows = [
            judged("c", 0.5),
            judged("<a&b>", 1.5),
            judged("d", 0.9),
            json!({"measure": "pick_nonrobust", "mesh": "<a&b>", "peer": "y", "ratio": 2.0}),
            json!({"measure": "index_bytes", "mesh": "c", "ours": 20, "goal": 19}),
        ];
        let svg = svg(&worst_of_each_measure(&rows));
        let counts =
            ["class='loss'", "class='win'", "&lt;a&amp;b>"].map(|s| svg.matches(s).count());
        assert_eq!(counts, [1, 0, 1], "{svg}");
    }
}
