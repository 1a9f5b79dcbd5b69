//! `GlSelect` beside Mesa's real `GL_SELECT`, on seeded random scenes.

use fastrand::Rng;
use glam::dcamera::rh::proj::opengl;
use glam::{DMat4, DQuat, DVec2, DVec3};
use glow::HasContext;
use pick3d::{Cull, GlMode, GlSelect, IdFormat, IdRegion};
use pick3d_gl::IdBuffer;

use crate::hosts::{Context, Flavour};
use crate::legacy::legacy;
use crate::scenes::orthographic;

const MODELVIEW: u32 = 0x1700;
const PROJECTION: u32 = 0x1701;
const RENDER: u32 = 0x1C00;
const SELECT: u32 = 0x1C02;
/// Mesa transforms and clips in f32.
const DEPTH_TOLERANCE: u32 = u32::MAX / 500_000;

/// Gives each command to both.
struct Pair<'a> {
    gl: &'a glow::Context,
    ours: GlSelect,
    depth: usize,
}

impl Pair<'_> {
    fn load(&mut self, stack: u32, matrix: DMat4) {
        let values = matrix.to_cols_array();
        legacy!(c"glMatrixMode", (stack => u32));
        legacy!(c"glLoadMatrixd", (values.as_ptr() => *const f64));
        match stack {
            PROJECTION => self.ours.set_projection(values).unwrap(),
            _ => self.ours.set_model_view(values).unwrap(),
        }
    }

    fn switch(&self, name: u32, on: bool) {
        // SAFETY: the context is current.
        unsafe { if on { self.gl.enable(name) } else { self.gl.disable(name) } }
    }

    fn cull(&mut self, random: &mut Rng) {
        let cull = [Cull::None, Cull::Back, Cull::Front][random.usize(..3)];
        self.switch(glow::CULL_FACE, cull != Cull::None);
        legacy!(c"glCullFace", (if cull == Cull::Front { glow::FRONT } else { glow::BACK } => u32));
        self.ours.set_cull(cull);
        if cull != Cull::None && random.u8(..5) == 0 {
            legacy!(c"glCullFace", (glow::FRONT_AND_BACK => u32));
            self.ours.set_cull_front_and_back();
        }
    }

    fn clip(&mut self, index: u32, plane: Option<[f64; 4]>) {
        let (name, values) = (glow::CLIP_DISTANCE0 + index, plane.unwrap_or_default());
        legacy!(c"glClipPlane", (name => u32, values.as_ptr() => *const f64));
        self.switch(name, plane.is_some());
        self.ours.set_clip_plane(index as usize, plane).unwrap();
    }

    fn rename(&mut self, random: &mut Rng) {
        let name = random.u32(..);
        match random.u8(..12) {
            0 => {
                legacy!(c"glInitNames", ());
                self.ours.init_names();
                self.depth = 0;
            }
            1..=3 if self.depth > 0 => {
                legacy!(c"glPopName", ());
                self.ours.pop_name().unwrap();
                self.depth -= 1;
            }
            4..=8 if self.depth > 0 => {
                legacy!(c"glLoadName", (name => u32));
                self.ours.load_name(name).unwrap();
            }
            _ => {
                legacy!(c"glPushName", (name => u32));
                self.ours.push_name(name);
                self.depth += 1;
            }
        }
    }

    fn draw(&mut self, random: &mut Rng) {
        let mode = random.usize(..GlMode::ALL.len());
        let count = random.u32(1..10);
        // OpenGL defines quads and polygons only when they are flat and convex.
        let vertex = |at: u32| match GlMode::ALL[mode] {
            GlMode::Polygon => DVec2::from_angle(0.6 * f64::from(at)).extend(0.0),
            GlMode::Quads => DVec2::from_angle(1.4 * f64::from(at)).extend(f64::from(at / 4)),
            GlMode::QuadStrip => DVec3::new(f64::from(at / 2) - 2.0, f64::from(at % 2), 0.0),
            _ => point(random),
        };
        let vertices: Vec<_> = (0..count).map(vertex).map(|at| at.as_vec3().to_array()).collect();
        legacy!(c"glBegin", (mode as u32 => u32));
        if random.bool() {
            vertices.iter().for_each(|at| legacy!(c"glVertex3fv", (at.as_ptr() => *const f32)));
            self.ours.draw(GlMode::ALL[mode], vertices);
        } else {
            let weigh = |[x, y, z]: [f32; 3]| {
                let w = 0.5 + random.f32();
                [x * w, y * w, z * w, w]
            };
            let vertices: Vec<_> = vertices.into_iter().map(weigh).collect();
            vertices.iter().for_each(|at| legacy!(c"glVertex4fv", (at.as_ptr() => *const f32)));
            self.ours.draw_homogeneous(GlMode::ALL[mode], vertices);
        }
        legacy!(c"glEnd", ());
    }

    fn play(&mut self, random: &mut Rng) {
        let (centre, size) = ([(); 2].map(|()| random.u8(30..90)), random.u8(3..40));
        let pick = GlSelect::pick_matrix(centre, [size; 2], [10, 10, 100, 100]).unwrap();
        let lens = match random.bool() {
            true => opengl::perspective(0.9, 1.0, 1.0, 6.0),
            false => opengl::orthographic(-2.0, 2.0, -2.0, 2.0, 1.0, 6.0),
        };
        self.load(PROJECTION, DMat4::from_cols_array_2d(&pick) * lens);
        let [near, far] = if random.bool() { [0.0, 1.0] } else { [random.f64(), random.f64()] };
        legacy!(c"glDepthRange", (near => f64, far => f64));
        self.ours.set_depth_range(near, far).unwrap();
        (0..2).for_each(|index| self.clip(index, None));
        for _ in 0..40 {
            let (turn, place) = (DQuat::from_scaled_axis(point(random) * 3.0), point(random));
            let place = place * DVec3::new(1.0, 1.0, 3.0) - DVec3::Z * 3.0;
            let scale = point(random).signum() * (0.5 + random.f64());
            self.load(MODELVIEW, DMat4::from_scale_rotation_translation(scale, turn, place));
            self.cull(random);
            if random.u8(..5) == 0 {
                let plane = random.bool().then(|| point(random).extend(0.3).to_array());
                self.clip(random.u32(..2), plane);
            }
            (0..random.u8(..3)).for_each(|_| self.rename(random));
            self.draw(random);
        }
    }
}

fn point(random: &mut Rng) -> DVec3 {
    DVec3::from([(); 3].map(|()| random.f64() * 2.0 - 1.0))
}

#[test]
fn the_records_are_mesas() {
    let context = Context::new(Flavour::Compatibility);
    // Even a selection needs a complete framebuffer, and a headless context has none.
    // SAFETY: the context outlives the buffer.
    let mut target = unsafe { IdBuffer::from_loader(Context::address, IdFormat::Rgba8) }.unwrap();
    target.bind(&IdRegion::whole(&orthographic())).unwrap();
    let (mut records, mut overflows, mut worst) = (0, 0, 0);
    for seed in 0..500 {
        let random = &mut Rng::with_seed(seed);
        let mut words = vec![0_u32; if seed % 5 == 0 { random.usize(1..30) } else { 2000 }];
        legacy!(c"glSelectBuffer", (words.len() as i32 => i32, words.as_mut_ptr() => *mut u32));
        legacy!(c"glRenderMode", (SELECT => u32) -> i32);
        let mut pair = Pair { gl: &context.gl, ours: GlSelect::new(words.len()), depth: 0 };
        pair.play(random);
        let count = legacy!(c"glRenderMode", (RENDER => u32) -> i32);
        let ours = pair.ours.finish();

        assert_eq!(ours.count(), usize::try_from(count).ok(), "seed {seed}");
        let mut start = 0;
        for (at, (&ours, &theirs)) in ours.words().iter().zip(&words).enumerate() {
            if at == start + 3 + words[start] as usize {
                start = at;
            }
            // Mesa's product for a depth of 1 wraps round to 0.
            let gap = ours.wrapping_sub(theirs).min(theirs.wrapping_sub(ours));
            let allowed = if matches!(at - start, 1 | 2) { DEPTH_TOLERANCE } else { 0 };
            assert!(gap <= allowed, "seed {seed}, word {at}: {ours} is not {theirs}");
            worst = worst.max(gap);
        }
        records += ours.iter().count();
        overflows += usize::from(ours.count().is_none());
    }
    println!("{records} records, {overflows} overflows; depths differ by at most {worst}");
    assert!(records > 1500 && overflows > 20, "{records} records, {overflows} overflows");
}
