//! Work that would freeze the window, done on a thread of its own.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use anyhow::{Result, anyhow};
use eframe::egui::Context;

/// Dropping it abandons the result.
pub struct Job<T>(Receiver<Result<T>>);

impl<T: Send + 'static> Job<T> {
    /// The window is woken when `work` is done.
    pub fn start(window: &Context, work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let window = window.clone();
        thread::spawn(move || {
            if sender.send(work()).is_ok() {
                window.request_repaint();
            }
        });
        Self(receiver)
    }

    /// A job whose result is at hand, to take its turn among others.
    pub fn done(result: T) -> Self {
        let (sender, receiver) = mpsc::channel();
        sender.send(Ok(result)).expect("the receiver is still here");
        Self(receiver)
    }

    /// The result, once there is one.
    pub fn finish(&self) -> Option<Result<T>> {
        match self.0.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(anyhow!("the work stopped unexpectedly"))),
        }
    }
}
