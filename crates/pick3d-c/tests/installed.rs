//! Installs the package with CMake, and builds C and C++ programs on it outside the checkout.
//!
//! The programs run under AddressSanitizer, where the compiler is not Microsoft's.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

fn root() -> &'static Path {
    Path::new(CRATE).ancestors().nth(2).unwrap()
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [out, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?}\n{out}\n{errors}");
    out.into_owned()
}

/// The debug profile, in the workspace's own folder, spares the tests a second build of the core.
fn cmake(source: &Path, build: &Path, settings: &[String], targets: &[&str]) {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap().display();
    let common = [
        "PICK3D_CARGO_PROFILE=dev".into(),
        format!("PICK3D_CARGO_TARGET_DIR={target}"),
        format!("VERSION={}", env!("CARGO_PKG_VERSION")),
        format!("CMAKE_RUNTIME_OUTPUT_DIRECTORY=$<1:{}>", build.display()),
    ];
    let settings = common.iter().chain(settings).map(|setting| format!("-D{setting}"));
    run(Command::new("cmake").arg("-S").arg(source).arg("-B").arg(build).args(settings));
    let targets = targets.iter().flat_map(|target| ["--target", target]);
    run(Command::new("cmake").arg("--build").arg(build).args(["--parallel", "2"]).args(targets));
}

/// It is moved after the install, as a package that was unpacked elsewhere is.
static PREFIX: LazyLock<PathBuf> = LazyLock::new(|| {
    let (build, prefix) =
        (TempDir::new().unwrap(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("c package"));
    let first = prefix.with_extension("first");
    let settings =
        [format!("CMAKE_INSTALL_PREFIX={}", first.display()), "CMAKE_INSTALL_LIBDIR=lib".into()];
    cmake(root(), build.path(), &settings, &["install"]);
    _ = fs::remove_dir_all(&prefix);
    fs::rename(first, &prefix).unwrap();
    prefix
});

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        for source in ["tests/programs", "examples/porting"] {
            for file in fs::read_dir(Path::new(CRATE).join(source)).unwrap().map(Result::unwrap) {
                fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
            }
        }
        for (page, language) in [("docs/c.md", "c"), ("README.md", "cpp")] {
            let page = fs::read_to_string(root().join(page)).unwrap().replace('\r', "");
            let sample =
                page.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next();
            fs::write(folder.path().join(format!("sample_{language}.{language}")), sample.unwrap())
                .unwrap();
        }
        Self(folder)
    }

    fn built(settings: &[&str], targets: &[&str]) -> Self {
        let project = Self::new();
        let mut settings: Vec<_> = settings.iter().map(|it| it.to_string()).collect();
        settings.push(format!("CMAKE_PREFIX_PATH={}", PREFIX.display()));
        cmake(project.0.path(), &project.0.path().join("build"), &settings, targets);
        project
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.0.path().join("build").join(program));
        command.current_dir(PREFIX.join(if cfg!(windows) { "bin" } else { "" }));
        command
    }

    fn run(&self, program: &str) -> String {
        run(&mut self.command(program))
    }
}

#[test]
fn the_programs_pass_on_the_static_library() {
    let programs = ["queries", "misuse", "classes", "sample_c", "sample_cpp"];
    let project = Project::built(&[], &programs);
    let printed = programs.map(|program| project.run(program).trim().to_owned());
    assert_eq!(printed, ["", "", "", "tag 42, 5 away", "42"]);
}

#[test]
fn find_package_gives_the_shared_library_on_request() {
    let project = Project::built(&["BUILD_SHARED_LIBS=ON"], &["queries"]);
    project.run("queries");
    let program = project.command("queries").get_program().to_owned();
    let size = fs::metadata(Path::new(&program).with_extension(std::env::consts::EXE_EXTENSION));
    assert!(size.unwrap().len() < 1 << 20, "the library was linked in");
}

#[test]
fn fetch_content_builds_it_from_the_checkout() {
    Project::built(&[&format!("CHECKOUT={}", root().display())], &["misuse"]).run("misuse");
}

#[cfg(unix)]
#[test]
fn pkg_config_gives_the_flags() {
    let (project, library) = (Project::new(), PREFIX.join("lib"));
    let line = "eval cc -std=c99 sample_c.c $(pkg-config --cflags --libs pick3d) && ./a.out";
    let variables =
        [("PKG_CONFIG_PATH", library.join("pkgconfig")), ("LD_LIBRARY_PATH", library.clone())];
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("export DYLD_LIBRARY_PATH=\"$LD_LIBRARY_PATH\"; {line}")]);
    assert_eq!(run(shell.envs(variables).current_dir(project.0.path())), "tag 42, 5 away\n");
}

#[cfg(target_os = "linux")]
#[test]
fn on_mesa_the_port_gives_the_same_records_and_the_selection_buffer_works() {
    /// Mesa transforms and clips in f32.
    const DEPTH_TOLERANCE: u64 = u32::MAX as u64 / 500_000;
    let programs = ["before", "after", "id_buffer"];
    let project = Project::built(&[], &programs);
    // Mesa keeps memory until the process ends.
    let [before, after, _] =
        programs.map(|it| run(project.command(it).env("ASAN_OPTIONS", "detect_leaks=0")));

    assert_eq!(before.lines().count(), after.lines().count());
    let mut clicks_by_hits = [0; 3];
    for (theirs, ours) in before.lines().zip(after.lines()) {
        let [mesa, pick3d] = [theirs, ours]
            .map(|line| line.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<u64>>());
        // A line has five numbers, and then five for each record, of which two are depths.
        let allowed =
            |at: usize| if at >= 5 && matches!(at % 5, 1 | 2) { DEPTH_TOLERANCE } else { 0 };
        let is_same = |at: usize| mesa[at].abs_diff(pick3d[at]) <= allowed(at);
        assert!(mesa.len() == pick3d.len() && (0..mesa.len()).all(is_same), "{theirs}\n{ours}");
        clicks_by_hits[mesa[4].min(2) as usize] += 1;
    }
    assert!(clicks_by_hits.iter().all(|&clicks| clicks > 20), "{clicks_by_hits:?}");
}

#[test]
fn the_guide_counts_the_lines_of_the_port() {
    let example = Path::new(CRATE).join("examples/porting");
    let mut diff = Command::new("git");
    diff.args(["diff", "--no-index", "--numstat", "before.c", "after.c"]).current_dir(&example);
    let counts = String::from_utf8(diff.output().unwrap().stdout).unwrap();
    let [added, removed] = [0, 1].map(|at| counts.split('\t').nth(at).unwrap());
    let total = fs::read_to_string(example.join("before.c")).unwrap().lines().count();
    let claim = format!("{removed} of its {total} lines go, and {added} come");
    assert!(
        fs::read_to_string(root().join("docs/gl-select.md")).unwrap().contains(&claim),
        "{claim}"
    );
}
