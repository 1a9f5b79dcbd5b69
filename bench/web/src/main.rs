//! pick3d beside three-mesh-bvh. The turns in Chromium are taken by the TypeScript in `web/bench`.

mod browser;
mod hovers;
mod picks;
mod section;
mod select;

use anyhow::Result;
use bench_harness::{Options, Report, Workload};

use browser::Browser;

fn main() -> Result<()> {
    let options = Options::from_arguments();
    let workload = Workload::load(&options.files)?;
    let mut browser = Browser::start()?;
    let mut report = Report::start(&options)?;
    for mesh in workload.dense() {
        let camera = browser.show(mesh)?;
        picks::time(&options, &mut browser, mesh, &camera, &mut report)?;
        select::time(&options, &mut browser, mesh, &camera, &mut report)?;
        section::time(&options, &mut browser, mesh, &mut report)?;
    }
    for mesh in workload.dense() {
        picks::weigh(&options, &mut browser, mesh, &mut report)?;
    }
    hovers::time(&options, &mut browser, &workload, &mut report)
}
