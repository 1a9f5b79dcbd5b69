//! What the answers mean, by plain f64 brute force. It shares no code with the library.
//!
//! It has no care for rounding. Instead it notes when a decision was too close to call.

mod area;
mod crossing;
mod curves;
mod drawn;
mod eye;
mod nearest;
mod pick;
mod region;
mod sight;
mod snap;
mod space;

use std::cell::Cell;

pub use area::Presence;
pub use eye::Eye;
use glam::{DVec2, DVec3};
pub use pick::Reach;
pub use region::Region;

use super::random::{Cut, Sift, Thing, World};
use crate::{Kind, Role};

/// A distance that the rounding of a world 6,000 km from its origin stays well within.
pub const CLOSE: f64 = 1e-6;

/// A world, as one eye sees it through one filter.
pub struct Oracle<'a> {
    pub eye: Eye,
    pub bodies: Vec<Body<'a>>,
    is_close: Cell<bool>,
}

/// A thing that is not absent.
pub struct Body<'a> {
    pub number: usize,
    pub thing: &'a Thing,
    pub is_target: bool,
    pub cuts: Vec<&'a Cut>,
    pub shapes: Vec<Shape>,
}

/// A primitive that is finite and not degenerate.
pub struct Shape {
    pub number: u32,
    /// In the world. A sphere has its centre.
    pub corners: Vec<DVec3>,
    /// Holds it on the screen.
    pub extent: [DVec2; 2],
}

/// A point on a primitive or a cap.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub thing: usize,
    pub primitive: Option<u32>,
    pub kind: Kind,
    pub position: DVec3,
    pub weights: DVec3,
    pub normal: Option<DVec3>,
    pub is_back: bool,
    /// On the screen, from the pointer, whatever the width.
    pub gap: f64,
}

impl<'a> Oracle<'a> {
    pub fn new(world: &'a World, eye: Eye, sift: &'a Sift) -> Self {
        let present = world.things.iter().enumerate().filter_map(|(number, thing)| {
            let role = Some(role(thing, sift)).filter(|&role| role != Role::Absent)?;
            let cuts = sift.cut.iter().filter(|_| !thing.is_exempt).chain(&thing.cut).collect();
            let shapes = (0..thing.mesh.primitives.len() as u32)
                .filter_map(|number| shape(&eye, thing, number))
                .collect();
            Some(Body { number, thing, is_target: role == Role::Target, cuts, shapes })
        });
        Self { bodies: present.collect(), eye, is_close: Cell::new(false) }
    }

    /// Whether any decision since the last call was too close to call.
    pub fn take_doubt(&self) -> bool {
        self.is_close.take()
    }

    pub fn doubt_if(&self, is_close: bool) {
        self.is_close.set(self.is_close.get() || is_close);
    }

    pub fn is_positive(&self, value: f64) -> bool {
        self.doubt_if(value.abs() < CLOSE);
        value >= 0.0
    }

    pub fn body(&self, thing: usize) -> &Body<'a> {
        &self.bodies[self.bodies.binary_search_by_key(&thing, |body| body.number).unwrap()]
    }

    pub fn targets(&self) -> impl Iterator<Item = &Body<'a>> {
        self.bodies.iter().filter(|body| body.is_target)
    }
}

impl Body<'_> {
    pub fn kind(&self) -> Kind {
        self.thing.mesh.kind
    }

    pub fn is_surface(&self) -> bool {
        matches!(self.kind(), Kind::Triangle | Kind::Sphere)
    }

    pub fn shapes_near(&self, screen: DVec2, reach: f64) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(move |Shape { extent: [min, max], .. }| {
            screen.distance(screen.clamp(*min, *max)) <= reach + 1e-3
        })
    }
}

fn role(thing: &Thing, sift: &Sift) -> Role {
    let by_layers = match sift.layers {
        _ if !thing.visible => Role::Absent,
        Some((targets, _)) if thing.layers & targets != 0 => Role::Target,
        Some((_, blockers)) if thing.layers & blockers != 0 => Role::Blocker,
        Some(_) => Role::Absent,
        None => Role::Target,
    };
    let by_tag = sift.role_of_tag.map_or(Role::Target, |roles| roles[thing.tag as usize]);
    let either = |role| by_layers == role || by_tag == role;
    [Role::Absent, Role::Blocker].into_iter().find(|&role| either(role)).unwrap_or(Role::Target)
}

fn shape(eye: &Eye, thing: &Thing, number: u32) -> Option<Shape> {
    let mesh = &thing.mesh;
    let place = |&vertex: &u32| {
        thing.transform.transform_point3(mesh.positions[vertex as usize].as_dvec3())
    };
    let corners: Vec<DVec3> = mesh.primitives[number as usize].iter().map(place).collect();
    let radius = mesh.radii.get(number as usize).map(|&radius| f64::from(radius));
    let size = match corners[..] {
        [a, b, c] => (b - a).cross(c - a).length(),
        [a, b] => a.distance(b),
        _ => radius.unwrap_or(1.0),
    };
    if !(size > 0.0 && size.is_finite() && corners[0].is_finite()) {
        return None;
    }
    let extent = match radius {
        Some(radius) => eye.extent((0..8).map(|bits| {
            let unit = DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
            corners[0] + thing.transform.matrix3 * unit * radius
        })),
        None => eye.extent(corners.iter().copied()),
    };
    Some(Shape { number, corners, extent })
}
