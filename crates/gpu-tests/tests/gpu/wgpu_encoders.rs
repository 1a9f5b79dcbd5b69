//! What only wgpu can get wrong: the host owns the encoder.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pick3d::{ClipSpace, IdColor, IdFormat, IdRegion};
use pick3d_wgpu::Error;
use pick3d_wgpu::v30::IdBuffer;

use crate::hosts::v30::WgpuHost;
use crate::hosts::{Host, Setup, Shader};
use crate::scenes::{Item, orthographic};

fn start() -> (WgpuHost, IdRegion) {
    let host = WgpuHost::on_native_api(Setup { format: IdFormat::Rgba8, shader: Shader::Own });
    (host.unwrap(), IdRegion::around(&orthographic(), [50.0, 50.0], 0.0))
}

#[test]
fn nothing_is_submitted_unasked() {
    let (mut host, region) = start();
    let ticket = host.request(&region, &[Item::wall(1, 0.0)]).unwrap();
    assert_eq!(host.buffer.poll(&ticket), Ok(None));
    assert_eq!(host.buffer.wait(&ticket), Err(Error::NotSubmitted));
    host.submit();
    assert_eq!(host.buffer.wait(&ticket).unwrap().distinct(), [1]);
}

#[test]
fn a_dropped_encoder_fails_its_tickets_alone() {
    let (mut host, region) = start();
    let ticket = host.request(&region, &[Item::wall(1, 0.0)]).unwrap();
    host.encoder = None;
    assert_eq!(host.buffer.poll(&ticket), Err(Error::NotSubmitted));
    assert_eq!(host.id(&region, &[Item::wall(2, 0.0)]), Some(2));
}

#[test]
fn a_device_lost_before_the_submission_is_an_error() {
    let (mut host, region) = start();
    let ticket = host.request(&region, &[]).unwrap();
    host.device.destroy();
    assert_eq!(host.buffer.wait(&ticket), Err(Error::Lost));
}

/// No driver here can be made to fail during a poll, so a callback stands in for it.
#[test]
fn a_panic_in_a_poll_is_an_error_only_if_the_device_is_lost() {
    for is_lost in [true, false] {
        let (mut host, region) = start();
        let ticket = host.request(&region, &[]).unwrap();
        host.submit();
        let device = host.device.clone();
        let usage = wgpu_30::BufferUsages::MAP_READ;
        let descriptor =
            wgpu_30::BufferDescriptor { label: None, size: 8, usage, mapped_at_creation: false };
        let buffer = device.create_buffer(&descriptor);
        buffer.map_async(wgpu_30::MapMode::Read, .., move |_| {
            if is_lost {
                device.destroy();
            }
            panic!("during the poll");
        });
        let outcome = catch_unwind(AssertUnwindSafe(|| host.buffer.wait(&ticket)));
        assert_eq!(outcome.ok(), is_lost.then_some(Err(Error::Lost)));
    }
}

#[test]
fn an_id_past_24_bits_is_never_another_id() {
    let (mut host, region) = start();
    assert_eq!(host.id(&region, &[Item::wall(IdColor::MAX_ID + 6, 0.0)]), None);
}

#[test]
fn opengl_depths_are_refused() {
    let buffer = IdBuffer::new(&start().0.device, IdFormat::Wide, ClipSpace::OPENGL);
    assert!(matches!(buffer, Err(Error::Unsupported(_))));
}
