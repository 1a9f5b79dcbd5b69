//! The window of `pick3d view`.
//!
//! Each frame, [`input`] changes the [`workbench`], [`render`] draws its model, and [`ui`] adds the rest.

mod app;
mod caps;
mod chooser;
mod document;
mod input;
mod job;
mod opening;
mod orbit;
mod press;
mod probe;
mod render;
mod report;
mod ruler;
mod section;
mod settings;
mod shown;
mod sight;
mod tree;
mod ui;
mod workbench;

use std::sync::Arc;

use anyhow::{Result, anyhow};
use eframe::egui::{ViewportBuilder, vec2};
use eframe::egui_wgpu::WgpuSetup;
use eframe::{Error, NativeOptions};

use crate::stage::SharedOptions;
use ui::theme::PANEL_WIDTH;

const INSTEAD: &str = "`pick3d pick --image OUT.png` draws a pick without one";

/// Returns when the window is closed.
pub fn run(options: SharedOptions) -> Result<()> {
    let [width, height] = options.camera.size.map(|side| side as f32);
    let viewport = ViewportBuilder::default()
        .with_app_id("pick3d")
        .with_inner_size(vec2(width + PANEL_WIDTH, height))
        .with_min_inner_size(vec2(PANEL_WIDTH + 100.0, 100.0))
        .with_drag_and_drop(true);
    let mut native = NativeOptions { viewport, dithering: false, ..NativeOptions::default() };
    if let WgpuSetup::CreateNew(setup) = &mut native.wgpu_options.wgpu_setup {
        // A large model needs the largest buffers that the adapter has.
        setup.device_descriptor = Arc::new(|adapter| wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..wgpu::DeviceDescriptor::default()
        });
    }
    #[cfg(target_os = "linux")]
    prefer_x11(&mut native);

    let create: eframe::AppCreator = Box::new(|cx| Ok(Box::new(app::App::new(cx, options)?)));
    eframe::run_native("pick3d", native, create).map_err(|error| match error {
        Error::WinitEventLoop(_) => anyhow!("there is no display to open a window on; {INSTEAD}"),
        Error::Wgpu(_) => {
            anyhow!("the viewer needs a Vulkan, Metal or Direct3D 12 driver; {INSTEAD} ({error})")
        }
        _ => anyhow!("cannot open a window; {INSTEAD} ({error})"),
    })
}

/// winit takes dropped files on X11 but not on Wayland, where most desktops offer both.
#[cfg(target_os = "linux")]
fn prefer_x11(native: &mut NativeOptions) {
    use winit::platform::x11::EventLoopBuilderExtX11;
    if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        native.event_loop_builder = Some(Box::new(|builder| _ = builder.with_x11()));
    }
}
