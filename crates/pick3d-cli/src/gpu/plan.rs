//! The draws of one request, and their uniforms, which the WGSL and the GLSL lay out alike.

use std::f64::consts::SQRT_2;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec2, DVec3, DVec4, Mat4, Vec4Swizzles};
use pick3d::{AlphaMask, Candidate, Candidates, Clip, Cull, Geometry, IdRegion, Object, Wrap};

use super::vertices::{Shape, chunks};

/// Marks are drawn this many pixels' worth nearer, to beat the rounding of a surface that they lie on.
const LIFT_PIXELS: f64 = 0.125;

/// Clip planes, for points measured from the eye.
pub type Planes = [[f32; 4]; Clip::MAX_PLANES];

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Uniforms {
    clip_from_object: [[f32; 4]; 4],
    eye_from_object: [[f32; 4]; 4],
    /// For u and v: a row of the mask's transform, then its wrap mode.
    mask_rows: [[f32; 4]; 2],
    id: u32,
    /// The last number stands for none, and stays as it is.
    first_primitive: u32,
    /// 1 drops what winds anticlockwise on screen, and 2 the rest.
    culled: u32,
    /// The least byte of the mask that is drawn.
    least_alpha: u32,
    plane_count: u32,
    is_union: u32,
    pixels_per_ndc: [f32; 2],
    half_width: f32,
    lift: f32,
    /// A surface's depth is its furthest within this many pixels, or a slope would cover half a mark.
    setback: f32,
    /// To 256 bytes, at which any device can bind a part of a buffer.
    padding: [f32; 13],
}

pub struct Draw<'a> {
    pub candidate: &'a Candidate,
    pub geometry: &'a Geometry,
    pub shape: Shape,
    pub primitives: Range<u32>,
    pub mask: Option<&'a AlphaMask>,
}

pub struct Plan<'a> {
    pub draws: Vec<Draw<'a>>,
    /// One for each draw.
    pub uniforms: Vec<Uniforms>,
    pub planes: Planes,
}

impl<'a> Plan<'a> {
    /// The region's depths must be reversed.
    pub fn new(candidates: &'a Candidates, region: &IdRegion) -> Result<Self> {
        let eye = eye_of(region).context("the view has no depth")?;
        let shared = Uniforms {
            pixels_per_ndc: region.size().map(|side| side as f32 / 2.0),
            lift: lift(region, eye),
            setback: candidates.iter().map(|each| setback(each.object())).fold(0.0, f32::max),
            ..Uniforms::default()
        };
        let clip = candidates.iter().flat_map(Candidate::clips).next();
        let mut plan = Self { draws: Vec::new(), uniforms: Vec::new(), planes: planes(clip, eye) };
        for candidate in candidates.iter() {
            let (object, geometry) = (candidate.object(), candidate.object().geometry());
            let shape = Shape::of(geometry).context("the GPU methods draw no spheres")?;
            ensure!(
                candidate.clips().all(|each| Some(each) == clip),
                "the GPU methods draw with one set of clip planes"
            );
            let uniforms = shared.of(candidate, shape, region, eye);
            for primitives in chunks(geometry) {
                plan.uniforms.push(Uniforms { first_primitive: primitives.start, ..uniforms });
                plan.draws.push(Draw {
                    candidate,
                    geometry,
                    shape,
                    primitives,
                    mask: object.alpha_mask(),
                });
            }
        }
        Ok(plan)
    }

    /// Makes it draw cut faces: each with the id of the object that its tag numbers, and no primitive.
    #[cfg(feature = "viewer")]
    pub fn of_caps(mut self) -> Self {
        for (uniforms, draw) in self.uniforms.iter_mut().zip(&self.draws) {
            uniforms.id = draw.candidate.object().tag() as u32 + 1;
            uniforms.first_primitive = u32::MAX;
        }
        self
    }
}

impl Uniforms {
    fn of(self, candidate: &Candidate, shape: Shape, region: &IdRegion, eye: DVec3) -> Self {
        let (object, clip) = (candidate.object(), candidate.clips().next());
        let transform = DMat4::from_cols_array_2d(&object.transform());
        // A narrower disc can fall between the samples.
        let is_sparse = shape == Shape::Point && region.size() != [1, 1];
        let width = if is_sparse { object.width().max(SQRT_2) } else { object.width() };
        Self {
            clip_from_object: region.clip_from_object(object.transform()),
            eye_from_object: (DMat4::from_translation(-eye) * transform)
                .as_mat4()
                .to_cols_array_2d(),
            mask_rows: object.alpha_mask().map(mask_rows).unwrap_or_default(),
            id: candidate.id(),
            culled: match (object.cull(), candidate.is_mirrored()) {
                (Cull::Front, false) | (Cull::Back, true) => 1,
                (Cull::Back, false) | (Cull::Front, true) => 2,
                _ => 0,
            },
            least_alpha: object
                .alpha_mask()
                .map_or(0, |mask| (mask.cutoff() * 255.0).ceil() as u32),
            plane_count: clip.map_or(0, |clip| clip.planes().len() as u32),
            is_union: clip.is_some_and(Clip::is_union).into(),
            half_width: width as f32 / 2.0,
            ..self
        }
    }
}

fn setback(object: &Object) -> f32 {
    let is_mark = Shape::of(object.geometry()).is_some_and(|shape| shape != Shape::Triangle);
    if is_mark { object.width().max(SQRT_2) as f32 / 2.0 } else { 0.0 }
}

fn eye_of(region: &IdRegion) -> Option<DVec3> {
    let viewport = region.view().viewport();
    let centre = DVec2::from(viewport.origin()) + DVec2::from(viewport.size()) / 2.0;
    Some(region.view().ray(centre.to_array())?.origin().into())
}

fn planes(clip: Option<&Clip>, eye: DVec3) -> Planes {
    let mut planes = Planes::zeroed();
    for (from_eye, &plane) in planes.iter_mut().zip(clip.map_or(&[][..], Clip::planes)) {
        let plane = DVec4::from(plane) / DVec4::from(plane).xyz().abs().max_element();
        *from_eye = plane.with_w(plane.dot(eye.extend(1.0))).as_vec4().into();
    }
    planes
}

/// What to add to a clip position's z. In perspective, that moves it by a share of its distance.
fn lift(region: &IdRegion, eye: DVec3) -> f32 {
    let on_screen = DMat4::from_cols_array_2d(&region.view().clip_from_world());
    let pixel = 2.0 / (region.view().viewport().size()[1] * on_screen.row(1).xyz().length());
    let from_eye = region.clip_from_object(DMat4::from_translation(eye).to_cols_array());
    let depth = Mat4::from_cols_array_2d(&from_eye).as_dmat4().row(2);
    let is_orthographic = on_screen.row(3).xyz() == DVec3::ZERO;
    (LIFT_PIXELS * pixel * if is_orthographic { depth.xyz().length() } else { depth.w }) as f32
}

fn mask_rows(mask: &AlphaMask) -> [[f32; 4]; 2] {
    let [u, v, offset] = mask.uv_transform();
    [0, 1].map(|axis| {
        let wrap = match mask.wrap()[axis] {
            Wrap::Repeat => 1.0,
            Wrap::Mirror => 2.0,
            _ => 0.0,
        };
        [u[axis] as f32, v[axis] as f32, offset[axis] as f32, wrap]
    })
}
