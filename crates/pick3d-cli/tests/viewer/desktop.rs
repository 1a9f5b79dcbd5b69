//! A private X server, and what another program on it can do.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, ImageFormat, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_FROM_PARENT, CURRENT_TIME};

/// Only a test that fails waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// A process that ends with the test, however that ends.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Asks until there is an answer.
#[track_caller]
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub struct Desktop {
    display: String,
    connection: RustConnection,
    server: Child,
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked to stop, not killed, it removes its socket.
        let _ = Command::new("sh").arg("-c").arg(format!("kill {}", self.server.id())).status();
        let _ = self.server.wait();
    }
}

impl Desktop {
    pub fn new() -> Self {
        // The server finds a free display, and prints its number once it is ready.
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -nolisten tcp -screen 0 1000x700x24".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is missing; `cargo xtask test` installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim().parse::<u32>().expect("Xvfb did not start"));
        let (connection, _) = RustConnection::connect(Some(&display)).unwrap();
        Self { display, connection, server }
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").stdin(Stdio::null());
        command
    }

    /// The standard output of a tool that succeeds.
    pub fn run(&self, line: &str) -> Option<String> {
        let mut words = line.split_whitespace();
        let output = self.command(words.next().unwrap()).args(words).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {line}: {error}"));
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    }

    /// Red, green and blue.
    pub fn color_at(&self, [x, y]: [i16; 2]) -> [u8; 3] {
        let request = self.connection.get_image(ImageFormat::Z_PIXMAP, self.root(), x, y, 1, 1, !0);
        let bgra = request.unwrap().reply().unwrap().data;
        [bgra[2], bgra[1], bgra[0]]
    }

    /// Drops a file on a window as a file manager does, by the XDND protocol.
    pub fn drop_file(&self, path: &Path, target: Window) {
        const VERSION: u32 = 5;
        let x = &self.connection;
        let atom =
            |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let source = x.generate_id().unwrap();
        let (class, none) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
        x.create_window(0, source, self.root(), 0, 0, 1, 1, 0, class, COPY_FROM_PARENT, &none)
            .unwrap();
        x.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();
        let send = |name: &str, data: [u32; 5]| {
            let message = ClientMessageEvent::new(32, target, atom(name), data);
            x.send_event(false, target, EventMask::NO_EVENT, message).unwrap().check().unwrap();
        };
        send("XdndEnter", [source, VERSION << 24, atom("text/uri-list"), 0, 0]);
        send("XdndPosition", [source, 0, 0, CURRENT_TIME, atom("XdndActionCopy")]);

        let request = eventually("the window to ask for the file", || {
            let Event::SelectionRequest(request) = x.poll_for_event().unwrap()? else {
                return None;
            };
            Some(request)
        });
        let (requestor, property) = (request.requestor, request.property);
        let uri = format!("file://{}\r\n", path.display());
        x.change_property8(PropMode::REPLACE, requestor, property, request.target, uri.as_bytes())
            .unwrap();
        let notice = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time: request.time,
            requestor,
            selection: request.selection,
            target: request.target,
            property,
        };
        x.send_event(false, requestor, EventMask::NO_EVENT, notice).unwrap();
        send("XdndDrop", [source, 0, CURRENT_TIME, 0, 0]);
    }

    fn root(&self) -> Window {
        self.connection.setup().roots[0].root
    }
}
