//! pick3d beside the native peers: Embree, obvhs and parry3d.

mod contenders;
mod measures;

use anyhow::Result;
use bench_harness::{Options, Report, Workload};

use contenders::lineup::Lineup;
use measures::run::Run;

fn main() -> Result<()> {
    let options = Options::from_arguments();
    // One thread for everybody, unless a measure says otherwise.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let workload = Workload::load(&options.files)?;
    let lineup = Lineup::new(&options);
    let mut report = Report::start(&options)?;
    let run = Run { options: &options, workload: &workload, lineup: &lineup };
    measures::GROUPS.iter().try_for_each(|group| group(&run, &mut report))
}
