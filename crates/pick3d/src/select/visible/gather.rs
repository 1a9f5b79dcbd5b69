//! Collecting an object's facets and centroids for a tile.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use glam::{DVec3, Vec3, Vec3A, Vec3Swizzles};

use super::Owner;
use super::centroids::Centroid;
use super::facet::{Facet, Frame, ON_TOP};
use crate::geometry::Primitive;
use crate::index::{Budget, LEAF_SIZE, Leaf, Sieve, Sweep};
use crate::intersect::{Corner, Placed};
use crate::math::{Bounds, Plane, ROUNDING};
use crate::select::exact::stop_if;
use crate::select::outline::Share;
use crate::select::outline::flat::Rect;
use crate::select::subject::{Standing, Subject};
use crate::view::Sight;
use crate::{Cull, Kind};

/// What a tile holds.
#[derive(Default)]
pub(super) struct Load {
    pub owners: Vec<Owner>,
    pub facets: Vec<Facet>,
    pub centroids: Vec<Centroid>,
}

pub(super) struct Tile<'a> {
    pub frame: Frame<'a>,
    /// It owns the points in here, but not those on the far sides.
    pub rect: Rect,
    /// Facets are cut to this, which is a little wider.
    pub frustum: [Plane; 6],
    /// A facet that reaches further from the centre is cut, to keep its precision.
    pub reach: f32,
    /// Gathering gives up past this many centroids.
    pub capacity: usize,
}

pub(super) struct Gathering<'g, 'a> {
    pub tile: &'g Tile<'a>,
    pub subject: &'g Subject<'a>,
    pub load: &'g mut Load,
    pub candidate: u32,
    /// How the object's priority compares with the one that is drawn in depth.
    pub priority: Ordering,
    pub wants_centroids: bool,
}

#[derive(Clone, Copy, Default)]
struct Vertex {
    at: DVec3,
    projected: DVec3,
    on_tile: Vec3A,
}

impl Gathering<'_, '_> {
    /// Breaks if the tile is full.
    pub fn run(&mut self, budget: &Budget) -> ControlFlow<()> {
        let subject = self.subject;
        if subject.placed.has_caps() {
            let noise = self.noise(subject.placed.object.geometry().bounds().magnitude());
            let owner = self.own(u32::MAX);
            subject.sections(&self.tile.frustum, &mut |piece| {
                self.add_piece(piece, noise, owner, false)
            })?;
        }
        subject.sweep(budget, self)
    }

    #[inline]
    fn own(&mut self, primitive: u32) -> u32 {
        self.load.owners.push(Owner { candidate: self.candidate, primitive });
        self.load.owners.len() as u32 - 1
    }

    fn noise(&self, magnitude: f64) -> f32 {
        let Placed { placement, origin, .. } = &self.subject.placed;
        // Rays measure from the world's origin, and round accordingly.
        let rounding = 2.0 * ROUNDING * origin.abs().max_element();
        self.tile.frame.noise(placement.uncertainty(magnitude) + rounding)
    }

    #[inline(always)]
    fn vertex(&self, position: Vec3) -> Vertex {
        let at = self.subject.placed.placement.apply(position);
        let projected = self.tile.frame.project(at);
        Vertex { at, projected, on_tile: self.tile.frame.narrow(projected) }
    }

    fn is_simple(&self, standing: Standing) -> bool {
        let Subject { placed, is_plain, .. } = self.subject;
        *is_plain
            && standing.kept == Share::All
            && self.priority.is_eq()
            && placed.kind != Kind::Sphere
    }

    /// Adds a plain triangle or point that no plane cuts.
    #[inline(always)]
    fn add_simple(
        &mut self,
        [a, b, c]: [&Vertex; 3],
        (id, primitive): (u32, impl Fn() -> Primitive),
        noise: f32,
        inside: Share,
    ) {
        let (Subject { placed, lens, outline, .. }, tile) = (self.subject, self.tile);
        let cull = placed.object.cull();
        if cull != Cull::None && placed.kind == Kind::Triangle {
            let facing = (b.at - a.at).cross(c.at - a.at).dot(lens.towards(a.at));
            if (facing * placed.placement.linear.determinant() > 0.0) == (cull == Cull::Back) {
                return;
            }
        }
        let owner = self.own(id);
        let corners = [a.on_tile, b.on_tile, c.on_tile];
        let magnitude = corners[0].abs().max(corners[1].abs()).max(corners[2].abs());
        let is_small = magnitude.cmple(Vec3A::new(tile.reach, tile.reach, ON_TOP / 2.0)).all();

        let whole = || outline.share(&Rect::around(&[a, b, c].map(|vertex| vertex.projected.xy())));
        if self.wants_centroids && (inside == Share::All || whole() == Share::All) {
            let centroid = tile.frame.project((a.at + b.at + c.at) * (1.0 / 3.0));
            let is_here =
                (tile.rect.min.cmple(centroid.xy()) & centroid.xy().cmplt(tile.rect.max)).all();
            if is_here && magnitude.z < ON_TOP / 2.0 {
                self.load.centroids.push(Centroid {
                    at: tile.frame.narrow(centroid),
                    noise,
                    owner,
                });
            }
        }
        if placed.kind == Kind::Triangle {
            if is_small {
                self.load.facets.push(Facet { corners, noise, owner, is_solid: true });
            } else {
                self.add_cut(&primitive(), noise, owner);
            }
        }
    }

    fn add_cut(&mut self, triangle: &Primitive, noise: f32, owner: u32) {
        let Subject { placed, lens, .. } = self.subject;
        if placed.is_proper(triangle) && !placed.is_culled(lens, triangle) {
            let is_solid = placed.object.alpha_mask().is_none();
            _ = placed.trim_solid(&placed.corners(triangle), &self.tile.frustum, &mut |piece| {
                self.add_piece(piece, noise, owner, is_solid)
            });
        }
    }

    fn add_piece(
        &mut self,
        piece: &[Corner],
        noise: f32,
        owner: u32,
        is_solid: bool,
    ) -> ControlFlow<()> {
        let frame = self.tile.frame;
        let on_tile = |corner: &Corner| frame.narrow(frame.project(corner.at));
        for [b, c] in piece[1..].array_windows() {
            self.add(Facet { corners: [&piece[0], b, c].map(on_tile), noise, owner, is_solid });
        }
        ControlFlow::Continue(())
    }

    /// A sphere raises doubt all over its box, at its nearest.
    fn add_sphere(&mut self, sphere: u32, owner: u32) {
        let (subject, Tile { frame, rect, .. }) = (self.subject, self.tile);
        let Some(bounds) = subject.placed.object.geometry().primitives().bounds(sphere) else {
            return;
        };
        let (block, everywhere) = (subject.block(&bounds), rect.grown(1.0));
        let cover = subject.cover(&block).unwrap_or(everywhere);
        let inward = match subject.lens.sight {
            Sight::Diverging => subject.lens.w.normal,
            Sight::Parallel { depth, .. } => depth,
        };
        let nearest = block.range(&Plane::new(inward, 0.0))[0];
        let nearness = frame.project(inward * (nearest / inward.length_squared())).z;
        let noise = self.noise(bounds.magnitude());
        if let Some(cover) = cover.intersection(&everywhere) {
            let [a, b, c, d] = cover.corners().map(|corner| frame.narrow(corner.extend(nearness)));
            for corners in [[a, b, c], [a, c, d]] {
                self.add(Facet { corners, noise, owner, is_solid: false });
            }
        }
    }

    /// Another priority, or a depth out of range, leaves it to rays to say what is in front.
    fn add(&mut self, facet: Facet) {
        let at = |nearness: f32| Facet {
            corners: facet.corners.map(|corner| corner.with_z(nearness)),
            noise: 0.0,
            is_solid: false,
            ..facet
        };
        self.load.facets.push(match self.priority {
            Ordering::Less => at(-ON_TOP),
            Ordering::Equal if facet.corners.iter().all(|corner| corner.z.abs() < ON_TOP / 2.0) => {
                facet
            }
            _ => at(ON_TOP),
        });
    }
}

impl Sweep for Gathering<'_, '_> {
    type Verdict = Standing;

    #[inline]
    fn judge(&self, bounds: &dyn Fn() -> Bounds, outer: Standing) -> Option<Standing> {
        let block = self.subject.block(&bounds());
        if block.share(&self.tile.frustum[2..]) == Share::None {
            return None;
        }
        self.subject.standing(&block, outer).filter(|standing| standing.inside != Share::None)
    }

    fn sieve(&self) -> Option<Sieve> {
        self.subject.sieve(&self.tile.rect.grown(self.subject.outline.slack))
    }

    fn primitive(&mut self, primitive: &Primitive, standing: Standing) -> ControlFlow<()> {
        let (kind, noise) = (self.subject.placed.kind, self.noise(primitive.magnitude()));
        if self.is_simple(standing) && primitive.is_proper(kind) {
            let vertices = primitive.corners.map(|corner| self.vertex(corner));
            self.add_simple(
                vertices.each_ref(),
                (primitive.id, || *primitive),
                noise,
                standing.inside,
            );
        } else if kind.is_surface() {
            let owner = self.own(primitive.id);
            match kind {
                Kind::Sphere => self.add_sphere(primitive.id, owner),
                _ => self.add_cut(primitive, noise, owner),
            }
        }
        stop_if(self.load.centroids.len() > self.tile.capacity)
    }

    fn leaf(&mut self, leaf: &Leaf, standing: Standing) -> ControlFlow<()> {
        if !self.is_simple(standing) {
            return (0..leaf.count)
                .try_for_each(|slot| self.primitive(&leaf.primitive(slot), standing));
        }
        let (mut vertices, mut largest) = ([Vertex::default(); LEAF_SIZE], Vec3A::ZERO);
        for (vertex, position) in vertices.iter_mut().zip(leaf.vertices()) {
            *vertex = self.vertex(position);
            largest = largest.max(Vec3A::from(position).abs());
        }
        let noise = self.noise(largest.max_element().into());
        for (slot, &id) in leaf.ids().iter().enumerate() {
            let [a, b, c] = leaf.vertices_of(slot);
            let corners = [&vertices[a], &vertices[b], &vertices[c]];
            self.add_simple(corners, (id, || leaf.primitive(slot)), noise, standing.inside);
        }
        stop_if(self.load.centroids.len() > self.tile.capacity)
    }
}
