//! A running viewer. The tests wait on what it prints with `--json`, and on what it draws.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::desktop::{Desktop, PATIENCE, Process, eventually};

/// Fifty pixels a unit, with the origin at 300,300.
pub const FRONT: &str = "--size 600x600 --eye 0,0,10 --target 0,0,0 --ortho 12";

/// From [`FRONT`], `left` spans 150 to 250 by 250 to 350 and hides `behind`; `right` spans 350 to
/// 450; `wire` runs along y = 450; and `dot` is at 300,150.
pub const SCENE: &str = "
o left\nv -3 -1 1\nv -1 -1 1\nv -1 1 1\nv -3 1 1\nf -4 -3 -2 -1
o behind\nv -2.5 -0.5 -2\nv -1.5 -0.5 -2\nv -1.5 0.5 -2\nv -2.5 0.5 -2\nf -4 -3 -2 -1
o right\nv 1 -1 -1\nv 3 -1 -1\nv 3 1 -1\nv 1 1 -1\nf -4 -3 -2 -1
o wire\nv -3 -3 0\nv 3 -3 0\nl -2 -1
o dot\nv 0 3 0\np -1
";

pub struct Viewer {
    /// Ends before the desktop does.
    _process: Process,
    pub desktop: Desktop,
    pub folder: TempDir,
    pub window: u32,
    lines: Receiver<Value>,
    /// The latest of each kind of line.
    pub state: Value,
}

impl Viewer {
    /// With [`SCENE`] open.
    pub fn new(options: &str) -> Self {
        let mut viewer = Self::start(&format!("scene.obj {options}"));
        assert_eq!(viewer.next("opened"), "scene.obj");
        assert_eq!(viewer.selected(), [""; 0]);
        viewer
    }

    pub fn start(arguments: &str) -> Self {
        let (desktop, folder) = (Desktop::new(), TempDir::new().unwrap());
        std::fs::write(folder.path().join("scene.obj"), SCENE).unwrap();
        let mut command = desktop.command(env!("CARGO_BIN_EXE_pick3d"));
        command.args(["view", "--json"]).args(arguments.split_whitespace()).current_dir(&folder);
        command.env("WINIT_X11_SCALE_FACTOR", "1").stdout(Stdio::piped());
        let mut process = Process(command.spawn().unwrap());

        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(process.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || {
            output
                .map(|line| serde_json::from_str(&line).unwrap())
                .all(|line| sender.send(line).is_ok())
        });
        let window = eventually("the window", || {
            assert_eq!(process.0.try_wait().unwrap(), None, "the viewer has exited");
            desktop.run("xdotool search --onlyvisible --name pick3d")?.trim().parse().ok()
        });
        let viewer = Self { _process: process, desktop, folder, window, lines, state: json!({}) };
        // There is no window manager to do this.
        viewer.send(&format!("windowmove {window} 0 0 windowfocus --sync {window}"));
        viewer
    }

    /// Runs xdotool's commands.
    #[track_caller]
    pub fn send(&self, commands: &str) {
        assert!(self.desktop.run(&format!("xdotool {commands}")).is_some(), "{commands}");
    }

    /// Holds a button along a path.
    pub fn drag(&self, button: u8, path: &[[i16; 2]]) {
        let moves: Vec<_> = path.iter().map(|[x, y]| format!("mousemove {x} {y}")).collect();
        let (start, rest) = (&moves[0], moves[1..].join(" "));
        self.send(&format!("{start} mousedown {button} {rest} mouseup {button}"));
    }

    /// The next line of one kind.
    #[track_caller]
    pub fn next(&mut self, kind: &str) -> Value {
        self.until(kind, |_| true)
    }

    /// The next line of one kind that passes a test.
    #[track_caller]
    pub fn until(&mut self, kind: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let line = match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => line,
                Err(error) => panic!("no such {kind} came ({error}); last seen: {:#}", self.state),
            };
            let (name, value) = line.as_object().unwrap().iter().next().unwrap();
            self.state[name] = value.clone();
            if name == kind && is_wanted(value) {
                return value.clone();
            }
            assert_ne!(name, "error", "{value}");
        }
    }

    /// The names in the next selection.
    #[track_caller]
    pub fn selected(&mut self) -> Vec<String> {
        let selection = self.next("selection");
        let objects = selection["objects"].as_array().unwrap().iter();
        objects.map(|object| object["name"].as_str().unwrap().into()).collect()
    }

    /// Moves the pointer to a new place, and returns the hit there or null.
    #[track_caller]
    pub fn hover(&mut self, [x, y]: [i16; 2]) -> Value {
        self.send(&format!("mousemove {x} {y}"));
        let at = json!([f64::from(x), f64::from(y)]);
        self.until("hover", |hover| hover["at"] == at)["hits"][0].clone()
    }

    /// Presses a key that changes the settings, and waits until it has.
    #[track_caller]
    pub fn switch(&mut self, key: &str) -> Value {
        self.send(&format!("key {key}"));
        self.next("settings")
    }

    /// Waits until a pixel's red, green and blue pass a test.
    #[track_caller]
    pub fn shows(&self, what: &str, at: [i16; 2], test: impl Fn([u8; 3]) -> bool) -> [u8; 3] {
        eventually(what, || Some(self.desktop.color_at(at)).filter(|&color| test(color)))
    }
}

pub fn is_plain([red, _, blue]: [u8; 3]) -> bool {
    blue > red && red > 100
}

pub fn is_orange([red, green, blue]: [u8; 3]) -> bool {
    red > 150 && green < red - 50 && blue < 100
}

pub fn numbers<const N: usize>(value: &Value) -> [f64; N] {
    std::array::from_fn(|place| value[place].as_f64().unwrap_or_else(|| panic!("{value}")))
}

#[track_caller]
pub fn assert_near<const N: usize>(got: &Value, wanted: [f64; N]) {
    let is_near = numbers::<N>(got).iter().zip(wanted).all(|(got, want)| (got - want).abs() < 1e-4);
    assert!(is_near, "wanted {wanted:?}, got {got}");
}
