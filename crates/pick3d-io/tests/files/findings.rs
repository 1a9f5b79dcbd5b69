//! Inputs with which the fuzzer once found a fault.

use std::path::Path;

#[test]
fn each_is_refused_in_one_clean_line() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/findings");
    let causes = [
        ("decoder-panic.laz", "the data is damaged"),
        ("draco-error-of-two-lines.glb", "more than the 64 bytes left"),
        ("endless-gps-switches.laz", "GPS times are damaged"),
    ];
    assert_eq!(folder.read_dir().unwrap().count(), causes.len(), "each file needs its cause");
    for (name, cause) in causes {
        let error = pick3d_io::load(folder.join(name)).unwrap_err();
        let reason = error.reason();
        assert!(reason.contains(cause) && !reason.contains(char::is_control), "{error:?}");
    }
}
