#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pick3d_fuzz::load_and_pick("input.ply", bytes));
