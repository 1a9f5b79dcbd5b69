//! Both sizes side by side, printed and in the JSON list.

use anyhow::Result;
use bench_harness::{Options, Report, three_digits};
use serde::Serialize;

use crate::cost::Cost;
use crate::subject::Costs;

pub struct Table(Report);

#[derive(Serialize)]
struct Row<'a> {
    measure: &'a str,
    mesh: &'a str,
    job: &'a str,
    unit: &'a str,
    /// The median at full size.
    ours: f64,
    tenth: Cost,
    full: Cost,
}

impl Table {
    pub fn start(options: &Options) -> Result<Self> {
        println!("Each cell: at a tenth of the size > at full size (growth)");
        print_cells("", ["median ms", "slowest ms", "peak MB", "calls"].map(String::from));
        Ok(Self(Report::without_heading(options)?))
    }

    pub fn add(
        &mut self,
        measure: &str,
        size: usize,
        items: &str,
        tenth: &Costs,
        full: &Costs,
    ) -> Result<()> {
        let mesh = &format!("{} {items}", short(size));
        println!("{measure}, {mesh}");
        for (&(job, tenth), &(_, full)) in tenth.iter().zip(full) {
            let cells = [
                growth(tenth.median_ms, full.median_ms),
                growth(tenth.slowest_ms, full.slowest_ms),
                growth(tenth.peak_megabytes, full.peak_megabytes),
                format!("{} > {}", calls(tenth), calls(full)),
            ];
            print_cells(job, cells);
            let ours = full.median_ms;
            self.0.record(&Row { measure, mesh, job, unit: "ms", ours, tenth, full })?;
        }
        Ok(())
    }
}

fn calls(cost: Cost) -> String {
    format!("{}{}", cost.calls, if cost.stopped_early { "+" } else { "" })
}

fn growth(tenth: f64, full: f64) -> String {
    let factor = if tenth > 0.0 { format!(" (x{:.1})", full / tenth) } else { String::new() };
    format!("{} > {}{factor}", three_digits(tenth), three_digits(full))
}

fn print_cells(job: &str, [median, slowest, peak, calls]: [String; 4]) {
    println!("  {job:<24}{median:>28}{slowest:>26}{peak:>26}{calls:>15}");
}

fn short(count: usize) -> String {
    if count >= 1_000_000 { format!("{}M", count / 1_000_000) } else { count.to_string() }
}
