//! What the suite shares with the samples of the manual.

#![allow(missing_docs, unsafe_code, reason = "only tests use it, and it calls EGL")]

pub mod egl;
