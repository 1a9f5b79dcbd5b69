//! Rectangles, circles and lassos: convex, concave, self-crossing, with holes and with many points.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::DVec2;

use super::{Aim, Camera, Dice, Sift, Staged, World};
use crate::{Area, Selection, View};

#[derive(Clone, Debug)]
pub enum Outline {
    Rectangle(DVec2, DVec2),
    Circle(DVec2, f64),
    Lasso(Vec<DVec2>),
}

impl Outline {
    fn random(rng: &mut Rng, centre: DVec2, size: f64) -> Self {
        let spoke =
            |turns: f64, length: f64| centre + DVec2::from_angle(turns * TAU) * length * size;
        let ring = |count: u32| (0..=count).map(move |at| f64::from(at) / f64::from(count));
        let anywhere = |rng: &mut Rng| centre + rng.point(size * 1.3).truncate();
        match rng.u8(..7) {
            0 | 1 => Self::Rectangle(anywhere(rng), anywhere(rng)),
            2 => Self::Circle(centre, size),
            3 => Self::Lasso((0..rng.u8(3..12)).map(|_| anywhere(rng)).collect()),
            4 => Self::Lasso(ring(60).skip(1).map(|at| spoke(at, rng.within(0.6..1.2))).collect()),
            // Twice round, so that the non-zero rule and the even-odd rule differ.
            5 => Self::Lasso(
                ring(13).skip(1).map(|at| spoke(2.0 * at, rng.within(0.7..1.3))).collect(),
            ),
            _ => {
                let (start, hole) = (rng.f64(), rng.within(0.02..0.3));
                let inner = ring(5).skip(1).map(|at| spoke(start - at, hole));
                Self::Lasso(ring(7).map(|at| spoke(start + 0.99 * at, 1.3)).chain(inner).collect())
            }
        }
    }

    pub fn shifted(&self, by: DVec2) -> Self {
        match self {
            Self::Rectangle(from, to) => Self::Rectangle(*from + by, *to + by),
            Self::Circle(centre, radius) => Self::Circle(*centre + by, *radius),
            Self::Lasso(points) => Self::Lasso(points.iter().map(|point| *point + by).collect()),
        }
    }
}

/// A selection's question.
#[derive(Clone, Debug)]
pub struct Marquee {
    pub camera: Camera,
    pub sift: Sift,
    pub outline: Outline,
}

/// What a marquee takes in one mode, as each thing's number and its parts.
#[derive(Debug, PartialEq)]
pub struct Taken {
    pub objects: Vec<usize>,
    pub by_tag: Vec<usize>,
    pub primitives: Vec<(usize, u32)>,
    pub vertices: Vec<(usize, u32)>,
}

impl Marquee {
    pub fn random(rng: &mut Rng, world: &World, sizes: &[f64]) -> Self {
        let Aim::Pointer(camera, centre) = Aim::pointer(rng, world) else { unreachable!() };
        let size = rng.one_of(sizes);
        Self { camera, outline: Outline::random(rng, centre, size), sift: Sift::random(rng) }
    }

    pub fn area<'a>(&self, view: &'a View) -> Area<'a> {
        let area = match &self.outline {
            Outline::Rectangle(from, to) => view.rectangle(from.to_array(), to.to_array()),
            Outline::Circle(centre, radius) => view.circle(centre.to_array(), *radius),
            Outline::Lasso(points) => {
                view.lasso(&points.iter().map(DVec2::to_array).collect::<Vec<_>>())
            }
        };
        area.unwrap()
    }

    pub fn ask(&self, staged: &Staged, enclosed: bool, visible: bool) -> Taken {
        let (view, scene) = (self.camera.view(&staged.frame), &staged.scene);
        let things =
            |selection: Selection| selection.objects().map(|id| staged.thing(id)).collect();
        let parts = |selection: Selection| {
            let of = |id| selection.parts(id).map(move |part| (staged.thing(id), part));
            selection.objects().flat_map(of).collect()
        };
        self.sift.with_filter(&staged.frame, |filter| {
            let area = self.area(&view).with_filter(filter);
            let area = if enclosed { area.enclosed() } else { area };
            let area = if visible { area.visible() } else { area };
            Taken {
                objects: things(scene.select(&area)),
                by_tag: things(scene.select(&area.clone().by_tag())),
                primitives: parts(scene.select_primitives(&area)),
                vertices: parts(scene.select_vertices(&area)),
            }
        })
    }
}
