//! Running a test in a process of its own, for a driver setting or a memory reading.

use std::process::Command;
use std::{env, thread};

pub type Environment = &'static [(&'static str, &'static str)];

const IS_CHILD: &str = "PICK3D_TEST_IS_ALONE";

pub fn with(environment: Environment, test: impl FnOnce()) {
    if environment.is_empty() { test() } else { alone(environment, test) }
}

pub fn alone(environment: Environment, test: impl FnOnce()) {
    if env::var_os(IS_CHILD).is_some() {
        return test();
    }
    let output = Command::new(env::current_exe().unwrap())
        .args([thread::current().name().unwrap(), "--exact", "--nocapture"])
        .envs(environment.iter().copied())
        .env(IS_CHILD, "1")
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && printed.contains(" 1 passed"), "{printed}");
    print!("{printed}");
}

pub fn resident_kilobytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    line.trim().trim_end_matches(" kB").parse().unwrap()
}
