//! The project's own tasks, one file each: `cargo xtask TASK`.

mod bench;
mod chart;
mod cross;
mod dist;
mod install;
mod lint;
mod python;
mod shell;
mod task;
mod test;
mod web;

use std::process::ExitCode;

use task::Task;

const TASKS: &[Task] = &[
    test::TASK,
    lint::TASK,
    cross::TASK,
    bench::TASK,
    chart::TASK,
    web::TASK,
    python::TASK,
    dist::TASK,
    web::DEMO,
];
const WRONG_USAGE: u8 = 2;

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let name = words.first().map_or("help", String::as_str);
    if matches!(name, "help" | "--help" | "-h") {
        print!("{}", usage());
        return ExitCode::SUCCESS;
    }
    let Some(task) = TASKS.iter().find(|task| task.name == name) else {
        eprint!("error: there is no task {name:?}\n\n{}", usage());
        return ExitCode::from(WRONG_USAGE);
    };
    if let Err(error) = (task.run)(&words[1..]) {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn usage() -> String {
    let entry =
        |task: &Task| format!("cargo xtask {} {}\n    {}\n", task.name, task.arguments, task.about);
    TASKS.iter().map(entry).collect()
}
