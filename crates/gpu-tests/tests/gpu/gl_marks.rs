//! Points and lines as OpenGL itself draws them: clipped by their centres, and stippled.

use glam::DMat4;
use glow::HasContext;
use pick3d::{IdFormat, IdRegion};
use pick3d_gl::IdBuffer;

use crate::hosts::{Context, Flavour};
use crate::legacy::legacy;
use crate::scenes::orthographic;

const LINE_STIPPLE: u32 = 0x0B24;
const POLYGON_STIPPLE: u32 = 0x0B42;

fn open() -> (IdBuffer, Context) {
    let context = Context::new(Flavour::Compatibility);
    // SAFETY: the pair drops the buffer first, while the context is current.
    (unsafe { IdBuffer::from_loader(Context::address, IdFormat::Rgba8) }.unwrap(), context)
}

/// How many samples of the region the vertices cover.
fn covered(buffer: &mut IdBuffer, region: &IdRegion, mode: u32, vertices: &[[f32; 2]]) -> usize {
    let ticket = buffer.request(region, |region| {
        let matrix = region.clip_from_object(DMat4::IDENTITY.to_cols_array());
        legacy!(c"glLoadMatrixf", (matrix.as_ptr().cast() => *const f32));
        legacy!(c"glBegin", (mode => u32));
        vertices.iter().for_each(|at| legacy!(c"glVertex2fv", (at.as_ptr() => *const f32)));
        legacy!(c"glEnd", ());
    });
    buffer.wait(&ticket.unwrap()).unwrap().samples().count()
}

#[test]
fn a_wide_point_or_line_reaches_into_the_crop() {
    let mut host = open();
    let buffer = &mut host.0;
    legacy!(c"glPointSize", (20.0 => f32));
    legacy!(c"glLineWidth", (20.0 => f32));
    let at = |x: f64| IdRegion::around(&orthographic(), [x, 50.0], 0.0);
    let line = [[0.0, -4.0], [0.0, 4.0]];
    for (x, samples) in [(50.0, 1), (59.0, 1), (41.0, 1), (61.0, 0), (39.0, 0)] {
        assert_eq!(covered(buffer, &at(x), glow::POINTS, &[[0.0, 0.0]]), samples, "at {x}");
        assert_eq!(covered(buffer, &at(x), glow::LINES, &line), samples, "at {x}");
    }
    let beside = IdRegion::rectangle(&orthographic(), [55.0, 0.0], [100.0, 45.0]);
    assert_eq!(covered(buffer, &beside, glow::POINTS, &[[0.0, 0.0]]), 5 * 5);

    legacy!(c"glPointSize", (90.0 => f32));
    assert_eq!(covered(buffer, &at(90.0), glow::POINTS, &[[0.0, 0.0]]), 0);
    buffer.set_guard_band(45);
    assert_eq!(covered(buffer, &at(90.0), glow::POINTS, &[[0.0, 0.0]]), 1);
}

#[test]
fn the_guard_band_is_never_read() {
    let mut host = open();
    let region = IdRegion::rectangle(&orthographic(), [40.0, 40.0], [43.0, 42.0]);
    let with_band = host.0.bind(&region).unwrap();
    assert_eq!(with_band.size(), [67, 66]);
    assert_eq!(host.0.read_now(&with_band).unwrap().region(), &region);
    let whole = IdRegion::whole(&orthographic());
    assert_eq!(host.0.bind(&whole).unwrap(), whole);
}

#[test]
fn stipples_do_not_leak_in() {
    let mut host = open();
    let (buffer, gl) = (&mut host.0, &host.1.gl);
    legacy!(c"glLineStipple", (1 => i32, 0 => u16));
    legacy!(c"glPolygonStipple", ([0_u8; 128].as_ptr() => *const u8));
    let switches = [LINE_STIPPLE, POLYGON_STIPPLE];
    // SAFETY: the context is current.
    switches.into_iter().for_each(|name| unsafe { gl.enable(name) });
    let region = IdRegion::around(&orthographic(), [50.0, 50.0], 0.0);
    assert_eq!(covered(buffer, &region, glow::LINES, &[[-1.0, 0.0], [1.0, 0.0]]), 1);
    let triangle = [[-1.0, -1.0], [1.0, -1.0], [0.0, 1.0]];
    assert_eq!(covered(buffer, &region, glow::TRIANGLES, &triangle), 1);
    // SAFETY: the context is current.
    assert_eq!(switches.map(|name| unsafe { gl.is_enabled(name) }), [true; 2]);
}
