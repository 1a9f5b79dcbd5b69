//! A field of cubes, moved by their vertex shader. The one under the pointer lights up.
//!
//! `cargo run -p pick3d-wgpu --features wgpu-30 --example cubes_wgpu`

mod renderer;

use std::sync::Arc;
use std::time::Instant;

use glam::Vec3;
use glam::camera::rh::{proj::directx::perspective, view::look_at_mat4};
use pick3d::{ClipSpace, IdFormat, IdRegion, View, Viewport};
use pick3d_wgpu::v30::{IdBuffer, Ticket};
use renderer::Renderer;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const OUTSIDE: [f64; 2] = [-1.0; 2];

struct App {
    window: Arc<Window>,
    renderer: Renderer,
    start: Instant,
    pointer: [f64; 2],
    buffer: IdBuffer,
    id_pipeline: wgpu_30::RenderPipeline,
    ticket: Option<Ticket>,
    hovered: u32,
}

impl App {
    fn new(events: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes().with_title("pick3d on wgpu");
        let window = Arc::new(events.create_window(attributes)?);
        let wgsl = [pick3d_wgpu::WGSL_SNIPPET, include_str!("cubes.wgsl")].concat();
        let renderer = pollster::block_on(Renderer::new(window.clone(), &wgsl))?;

        let buffer = IdBuffer::new(&renderer.device, IdFormat::Rgba8, ClipSpace::WGPU)?;
        let id_pipeline = renderer::pipeline(
            &renderer.device,
            &[Some(&renderer.frame_layout), Some(buffer.crop_layout())],
            (&renderer.shaders, "ids"),
            buffer.fragment(),
            buffer.depth_stencil(),
        );
        let (start, pointer) = (Instant::now(), OUTSIDE);
        Ok(Self { window, renderer, start, pointer, buffer, id_pipeline, ticket: None, hovered: 0 })
    }

    fn frame(&mut self) -> Result<()> {
        let size = self.window.inner_size();
        let (width, height) = (size.width.max(1), size.height.max(1));
        let camera = look_at_mat4(Vec3::new(15.0, 17.0, 22.0), Vec3::NEG_Y * 2.0, Vec3::Y);
        let lens = perspective(0.8, width as f32 / height as f32, 1.0, 100.0);
        let clip_from_world = (lens * camera).to_cols_array();
        let mut encoder = self.renderer.device.create_command_encoder(&Default::default());

        // The answer to an earlier frame's request, if it has come.
        if let Some(ticket) = &self.ticket
            && let Some(ids) = self.buffer.poll(ticket)?
        {
            self.hovered = ids.nearest().map_or(0, |sample| sample.id);
            self.ticket = None;
        }
        // The cubes move under a still pointer, so there is always a next request.
        if self.ticket.is_none() {
            let viewport = Viewport::new(width, height);
            let view = View::from_combined(clip_from_world, ClipSpace::WGPU, viewport)?;
            let region = IdRegion::around(&view, self.pointer, 0.0);
            self.ticket = Some(self.buffer.request(&mut encoder, &region, |pass, cropped| {
                pass.set_bind_group(1, cropped.bind_group(), &[]);
                self.renderer.draw_cubes(pass, &self.id_pipeline);
            })?);
        }

        self.renderer.set_frame(clip_from_world, self.start.elapsed().as_secs_f32(), self.hovered);
        self.renderer.present(encoder, (width, height));
        self.window.request_redraw();
        Ok(())
    }
}

/// winit opens windows only once its loop runs.
#[derive(Default)]
struct Launcher(Option<App>);

impl ApplicationHandler for Launcher {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0 = Some(App::new(events).expect("cannot open the window"));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(app) = &mut self.0 else { return };
        match event {
            WindowEvent::CursorMoved { position, .. } => app.pointer = position.into(),
            WindowEvent::CursorLeft { .. } => app.pointer = OUTSIDE,
            WindowEvent::RedrawRequested => app.frame().expect("cannot draw"),
            WindowEvent::CloseRequested => events.exit(),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.0 = None;
    }
}

fn main() -> Result<()> {
    Ok(EventLoop::new()?.run_app(&mut Launcher::default())?)
}
