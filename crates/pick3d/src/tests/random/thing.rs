//! Objects with every setting.

use std::sync::Arc;

use fastrand::Rng;
use glam::{DAffine2, DAffine3, DMat3, DVec2, DVec3, DVec4};

use super::{Dice, Frame, Mesh};
use crate::{AlphaMask, Clip, Cull, Geometry, Kind, Object, Wrap};

#[derive(Clone)]
pub struct Thing {
    pub mesh: Arc<Mesh>,
    pub transform: DAffine3,
    pub is_mirrored: bool,
    pub tag: u64,
    pub priority: i32,
    pub layers: u32,
    pub width: f64,
    pub visible: bool,
    pub cull: Cull,
    pub cut: Option<Cut>,
    pub is_exempt: bool,
    pub is_capped: bool,
    pub mask: Option<Mask>,
}

impl Thing {
    pub fn random(rng: &mut Rng, mesh: Arc<Mesh>, size: f64) -> Self {
        let mut linear = DMat3::from_diagonal((rng.point(0.4) + 1.0) * size);
        let oddity = rng.u8(..12);
        match oddity {
            0 | 1 => linear.y_axis = -linear.y_axis,
            2 | 3 => linear.x_axis.y = 0.5 * size,
            4 if !mesh.is_solid => linear.z_axis = DVec3::ZERO,
            _ => {}
        }
        let linear = DMat3::from_quat(rng.rotation()) * linear;
        let centre = rng.point(1.5);
        let takes_mask = mesh.kind == Kind::Triangle && mesh.uvs.is_some();
        Self {
            transform: DAffine3::from_mat3_translation(linear, centre - linear * mesh.centre),
            is_mirrored: oddity < 2,
            tag: rng.u64(..6),
            priority: if rng.one_in(6) { rng.i32(-1..=2) } else { 0 },
            layers: rng.one_of(&[1, 1, 1, 2, 3, 4]),
            width: rng.one_of(&[1.0, 1.0, 0.0, 3.0, 9.0]),
            visible: !rng.one_in(12),
            cull: rng.one_of(&[Cull::None, Cull::None, Cull::Back, Cull::Back, Cull::Front]),
            cut: rng
                .one_in(if mesh.is_solid { 2 } else { 5 })
                .then(|| Cut::random(rng, centre, 0.5 * size)),
            is_exempt: rng.one_in(6),
            is_capped: mesh.is_solid && rng.bool(),
            mask: (takes_mask && rng.bool()).then(|| Mask::random(rng)),
            mesh,
        }
    }

    pub fn object(&self, geometry: Geometry, frame: &Frame) -> Object {
        Object::new(geometry)
            .with_transform(frame.transform(&self.transform))
            .with_tag(self.tag)
            .with_priority(self.priority)
            .with_layers(self.layers)
            .with_width(self.width)
            .with_visible(self.visible)
            .with_cull(self.cull)
            .with_clip(self.cut.as_ref().map(|cut| cut.clip(frame)))
            .with_clip_exempt(self.is_exempt)
            .with_cap(self.is_capped)
            .with_alpha_mask(self.mask.as_ref().map(Mask::alpha_mask))
    }
}

#[derive(Clone, Debug)]
pub struct Cut {
    /// With unit normals.
    pub planes: Vec<DVec4>,
    pub is_union: bool,
}

impl Cut {
    pub fn random(rng: &mut Rng, centre: DVec3, reach: f64) -> Self {
        let (count, is_union) = (rng.u8(1..=3), rng.bool());
        let planes = (0..count).map(|_| {
            let normal = rng.rotation() * DVec3::Z * rng.one_of(&[1.0, -1.0]);
            normal.extend(-normal.dot(centre + rng.point(reach)))
        });
        Self { planes: planes.collect(), is_union }
    }

    pub fn clip(&self, frame: &Frame) -> Clip {
        let planes = self.planes.iter().map(|plane| frame.plane(*plane));
        if self.is_union { Clip::union(planes) } else { Clip::intersection(planes) }.unwrap()
    }
}

#[derive(Clone)]
pub struct Mask {
    pub size: [u32; 2],
    pub alpha: Vec<u8>,
    pub cutoff: f64,
    pub wrap: [Wrap; 2],
    pub transform: DAffine2,
}

impl Mask {
    fn random(rng: &mut Rng) -> Self {
        let size = [rng.u32(1..4), rng.u32(2..4)];
        let shift = DVec2::new(rng.f64(), rng.f64());
        Self {
            size,
            alpha: (0..size[0] * size[1]).map(|_| rng.u8(..)).collect(),
            cutoff: rng.within(0.2..0.6),
            wrap: [(); 2].map(|()| rng.one_of(&[Wrap::Repeat, Wrap::Mirror, Wrap::Clamp])),
            transform: DAffine2::from_angle_translation(rng.one_of(&[0.0, 0.7]), shift),
        }
    }

    fn alpha_mask(&self) -> AlphaMask {
        let mask = AlphaMask::new(self.size[0], self.size[1], self.alpha.clone()).unwrap();
        let mask = mask.with_cutoff(self.cutoff).with_wrap(self.wrap);
        mask.with_uv_transform(self.transform.to_cols_array_2d())
    }
}
