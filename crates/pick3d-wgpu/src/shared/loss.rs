//! Telling that a device is lost. Its one callback for that is the host's.

use std::panic::{self, AssertUnwindSafe};

use super::wgpu;
use crate::Error;

pub(super) struct Loss {
    /// A lost native device makes no buffers. A browser's goes on making them, and maps none.
    can_probe: bool,
    is_known: bool,
}

impl Loss {
    pub fn of(device: &wgpu::Device) -> Self {
        let can_probe = device.adapter_info().backend != wgpu::Backend::BrowserWebGpu;
        Self { can_probe, is_known: false }
    }

    /// Where there is no probe, a read that failed is all that tells of the loss.
    pub fn learn_from<T>(&mut self, answer: &Result<T, Error>) {
        self.is_known |= matches!(answer, Err(Error::Lost));
    }

    pub fn check(&self, device: &wgpu::Device) -> Result<(), Error> {
        let is_lost =
            self.is_known || (self.can_probe && !makes_buffers(device));
        if is_lost { Err(Error::Lost) } else { Ok(()) }
    }

    /// wgpu panics if the driver reports the loss during a poll, so no earlier check can prevent it.
    pub fn poll(&self, device: &wgpu::Device, how: wgpu::PollType) -> Result<(), Error> {
        self.check(device)?;
        match panic::catch_unwind(AssertUnwindSafe(|| device.poll(how))) {
            Ok(status) => status.map(drop).map_err(|_| Error::Lost),
            Err(payload) => {
                self.check(device)?;
                // The device is alive, so the panic is from one of the host's callbacks.
                panic::resume_unwind(payload)
            }
        }
    }
}

fn makes_buffers(device: &wgpu::Device) -> bool {
    let probe = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("pick3d probe"),
        size: wgpu::MAP_ALIGNMENT,
        usage: wgpu::BufferUsages::MAP_WRITE,
        mapped_at_creation: true,
    });
    probe.get_mapped_range_mut(..).is_ok()
}
