//! A field of cubes, moved by their vertex shader. The one under the pointer lights up.
//!
//! `cargo run -p pick3d-gl --example cubes_glow`

#![allow(unsafe_code, reason = "GL is a C interface")]

mod renderer;

use std::time::Instant;

use glam::Vec3;
use glam::camera::rh::{proj::opengl::perspective, view::look_at_mat4};
use glutin::display::GlDisplay;
use pick3d::{ClipSpace, IdFormat, IdRegion, View, Viewport};
use pick3d_gl::{IdBuffer, Ticket};
use renderer::Renderer;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const OUTSIDE: [f64; 2] = [-1.0; 2];

struct App {
    // Before the renderer, so that it is dropped while the context is current.
    buffer: IdBuffer,
    renderer: Renderer,
    start: Instant,
    pointer: [f64; 2],
    ticket: Option<Ticket>,
    hovered: u32,
}

impl App {
    fn new(events: &ActiveEventLoop) -> Result<Self> {
        let vertex_shader = [pick3d_gl::GLSL_SNIPPET, include_str!("cubes.vert")].concat();
        let renderer = Renderer::new(events, &vertex_shader)?;
        // SAFETY: the renderer's context is current, and outlives the buffer.
        let buffer = unsafe {
            IdBuffer::from_loader(|name| renderer.display.get_proc_address(name), IdFormat::Rgba8)
        }?;
        let (start, pointer) = (Instant::now(), OUTSIDE);
        Ok(Self { buffer, renderer, start, pointer, ticket: None, hovered: 0 })
    }

    fn frame(&mut self) -> Result<()> {
        let size = self.renderer.window.inner_size();
        let (width, height) = (size.width.max(1), size.height.max(1));
        let camera = look_at_mat4(Vec3::new(15.0, 17.0, 22.0), Vec3::NEG_Y * 2.0, Vec3::Y);
        let lens = perspective(0.8, width as f32 / height as f32, 1.0, 100.0);
        let clip_from_world = (lens * camera).to_cols_array();

        // The answer to an earlier frame's request, if it has come.
        if let Some(ticket) = &self.ticket
            && let Some(ids) = self.buffer.poll(ticket)?
        {
            self.hovered = ids.nearest().map_or(0, |sample| sample.id);
            self.ticket = None;
        }
        self.renderer.set_frame(clip_from_world, self.start.elapsed().as_secs_f32(), self.hovered);
        // The cubes move under a still pointer, so there is always a next request.
        if self.ticket.is_none() {
            let viewport = Viewport::new(width, height);
            let view = View::from_combined(clip_from_world, ClipSpace::OPENGL, viewport)?;
            let region = IdRegion::around(&view, self.pointer, 0.0);
            let draw = |region: &IdRegion| self.renderer.draw_cubes(Some(region.crop()));
            self.ticket = Some(self.buffer.request(&region, draw)?);
        }

        self.renderer.present((width, height))?;
        self.renderer.window.request_redraw();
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
