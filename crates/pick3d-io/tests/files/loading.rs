use std::cell::RefCell;
use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::path::Path;

use pick3d_io::{Loader, Model, load};

use crate::document::Document;
use crate::support::*;

fn load_naming(folder: &Path, buffer_uri: &str) -> Result<Model, pick3d_io::Error> {
    let path = folder.join("model.gltf");
    fs::write(&path, Document::triangle().gltf(buffer_uri)).unwrap();
    load(path)
}

#[test]
fn buffers_are_found_beside_the_model() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    for name in ["data/é b.bin", "50%20.bin"] {
        fs::write(folder.path().join(name), Document::triangle().buffer).unwrap();
    }
    for uri in ["data/%C3%A9%20b.bin", "./data/é b.bin", "data\\é b.bin", "data/../50%2520.bin"] {
        assert_eq!(corners(&load_naming(folder.path(), uri).unwrap(), 0), TRIANGLE, "{uri}");
    }
}

#[test]
fn a_missing_or_short_buffer_is_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("short.bin"), [0; 35]).unwrap();
    for uri in ["gone.bin", "short.bin"] {
        let error = load_naming(folder.path(), uri).unwrap_err();
        assert!(error.file().ends_with("model.gltf") && error.reason().contains(uri), "{error}");
    }
    assert_refused("a.gltf", Document::triangle().gltf("Cargo.toml"), "loaded from bytes");
}

#[test]
fn urls_and_absolute_paths_are_never_followed() {
    let folder = tempfile::tempdir().unwrap();
    let buffer = folder.path().join("a.bin");
    fs::write(&buffer, Document::triangle().buffer).unwrap();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let (host, buffer) = (server.local_addr().unwrap(), buffer.display());
    for uri in [
        format!("http://{host}/a.bin"),
        format!("%5C%5C{host}/a"),
        format!("file://{buffer}"),
        buffer.to_string(),
    ] {
        assert!(
            load_naming(folder.path(), &uri).unwrap_err().reason().contains("never a URL"),
            "{uri}"
        );
    }
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[cfg(unix)]
#[test]
fn a_fifo_is_never_opened() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe.obj");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    for result in [load_naming(folder.path(), "pipe.obj"), load(pipe)] {
        assert!(result.unwrap_err().reason().contains("not a regular file"));
    }
}

#[test]
fn what_is_no_model_says_so() {
    assert!(load("absent.obj").unwrap_err().to_string().starts_with("absent.obj: "));
    assert!(load(".").unwrap_err().reason().contains("directory"));
    assert_refused("a.obj", "", "empty");
    assert_refused("a.fbx", "Kaydara", "unknown format");
    assert_refused("a.stl", "version https://git-lfs.example/spec/v1\n", "Git LFS");
    assert_warns(&loaded("a.stl", "solid\nendsolid"), "no geometry");
    assert_eq!(corners(&loaded("download", Document::triangle().glb()), 0), TRIANGLE);
}

#[test]
fn progress_runs_from_nothing_to_all() {
    let (text, reports) = ("v 0 0 0\n".repeat(10_000), RefCell::new(Vec::new()));
    let listener = |done, total| reports.borrow_mut().push((done, total));
    Loader::new().with_progress(&listener).load_bytes("a.obj", text.as_bytes()).unwrap();
    let reports = reports.into_inner();
    assert!(reports.is_sorted() && (100..=202).contains(&reports.len()));
    assert_eq!((reports[0], reports[reports.len() - 1]), ((0, 80_000), (80_000, 80_000)));
}

#[test]
fn an_object_that_takes_a_freed_slot_has_no_name() {
    let mut model = Document::triangle().load();
    let object = model.scene.remove(id(&model, 0)).unwrap();
    let new = model.scene.insert(object).unwrap();
    assert_eq!(model.name(new), None);
}
