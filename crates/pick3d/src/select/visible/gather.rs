//! Collecting an object's triangles and centroids for a tile.

use std::cmp::Ordering;

use glam::{DMat4, DVec4, Vec2, Vec3A, Vec3Swizzles, Vec4Swizzles};

use super::centroids::Centroid;
use super::raster::{Frame, ON_TOP, ScreenTriangle, divide};
use super::visibility::Owner;
use crate::bvh::{LEAF_SIZE, Leaf};
use crate::instance::Instance;
use crate::intersect::SurfacePoint;
use crate::math::{Aabb, Flow, Plane, ROUNDING, Rect, stop_if};
use crate::mesh::Primitive;
use crate::select::area_test::{AreaTest, Containment};
use crate::select::outline::Overlap;
use crate::simd::{inlined, with_avx};
use crate::view::Projection;
use crate::{Cull, Kind, Role};

/// What a tile holds.
#[derive(Default)]
pub(super) struct TileContents {
    pub owners: Vec<Owner>,
    pub triangles: Vec<ScreenTriangle>,
    pub centroids: Vec<Centroid>,
}

pub(super) struct Tile {
    pub frame: Frame,
    /// It owns the points in here, but not those on the far sides.
    pub rect: Rect,
    /// Triangles are cut to this, which is a little wider.
    pub frustum: [Plane; 6],
    /// The corners of that, on the tile.
    pub bounds: [Vec2; 2],
    /// A triangle that reaches further from the centre is cut, to keep its precision.
    pub reach: f32,
    /// A gather gives up past this many centroids.
    pub capacity: usize,
}

pub(super) struct Gather<'g, 'a> {
    pub tile: &'g Tile,
    pub test: &'g AreaTest<'g, 'a>,
    pub contents: &'g mut TileContents,
    pub candidate: u32,
    /// How the object's priority compares with the one that is drawn in depth.
    pub priority: Ordering,
    pub wants_centroids: bool,
}

#[derive(Clone, Copy, Default)]
struct Vertex {
    homogeneous: DVec4,
    on_tile: Vec3A,
}

impl Gather<'_, '_> {
    /// Returns whether the tile is full.
    pub fn run(&mut self) -> bool {
        let test = self.test;
        if test.instance.has_caps() {
            let noise = self.noise(test.instance.object.mesh().aabb.magnitude().into());
            let owner = self.own(u32::MAX);
            _ = test.sections(&self.tile.frustum, &mut |it| self.add_fan(it, noise, owner, false));
        }
        let (matrix, vertices) = (
            &self.tile.frame.matrix(&test.instance.transform),
            &mut [Vertex::default(); LEAF_SIZE],
        );
        AreaTest { also: Role::Blocker, ..*test }.visit_touched(&mut |leaf, flags| {
            with_avx(inlined!(|| self.leaf(leaf, flags, matrix, vertices)))
        })
    }

    #[inline(always)]
    fn own(&mut self, primitive: u32) -> u32 {
        let instance = &self.test.instance;
        let is_blocker = instance.has_part_roles() && instance.role_of(primitive) != Role::Target;
        let candidate = if is_blocker { u32::MAX } else { self.candidate };
        self.contents.owners.push(Owner { candidate, primitive });
        self.contents.owners.len() as u32 - 1
    }

    fn noise(&self, magnitude: f64) -> f32 {
        let Instance { transform, origin, object, .. } = &self.test.instance;
        // Rays measure from the world's origin, and round accordingly.
        let rounding = 2.0 * ROUNDING * origin.abs().max_element();
        self.tile
            .frame
            .noise(transform.uncertainty(magnitude) + rounding + object.depth_tolerance())
    }

    /// Adds a plain triangle or point that no plane cuts.
    #[inline(always)]
    fn add_simple(
        &mut self,
        [a, b, c]: [&Vertex; 3],
        (id, primitive): (u32, impl Fn() -> Primitive),
        noise: f32,
        inside: Overlap,
    ) {
        let (AreaTest { instance, outline, .. }, tile) = (self.test, self.tile);
        let corners = [a.on_tile, b.on_tile, c.on_tile];
        let Aabb { min, max } = Aabb::around(corners);
        // Narrowing keeps the order of numbers, so this drops only what the tile's frustum would.
        let is_beside = (min.xy().cmpgt(tile.bounds[1]) | max.xy().cmplt(tile.bounds[0])).any();
        if is_beside || (instance.cull != Cull::None && self.is_culled([a, b, c])) {
            return;
        }
        let (owner, magnitude) = (self.own(id), max.max(-min));
        let is_small = magnitude.cmple(Vec3A::new(tile.reach, tile.reach, ON_TOP / 2.0)).all();

        let whole =
            || outline.overlap(&Rect::around(&[a, b, c].map(|it| divide(it.homogeneous).xy())));
        if self.wants_centroids && (inside == Overlap::Full || whole() == Overlap::Full) {
            let centroid = divide(a.homogeneous + b.homogeneous + c.homogeneous);
            let is_here =
                (tile.rect.min.cmple(centroid.xy()) & centroid.xy().cmplt(tile.rect.max)).all();
            if is_here && magnitude.z < ON_TOP / 2.0 {
                let at = tile.frame.narrow(centroid);
                self.contents.centroids.push(Centroid { at, noise, owner });
            }
        }
        let triangle = ScreenTriangle { corners, noise, owner, is_solid: true };
        match instance.kind {
            Kind::Triangle if is_small => self.contents.triangles.push(triangle),
            Kind::Triangle => self.add_cut(&primitive(), noise, owner),
            _ => {}
        }
    }

    fn is_culled(&self, corners: [&Vertex; 3]) -> bool {
        let AreaTest { instance, camera, .. } = self.test;
        let [a, b, c] = corners.map(|corner| corner.homogeneous.xyw());
        // The projection may itself turn the winding round.
        let turn = camera.x.normal.cross(camera.y.normal).dot(camera.towards(camera.w.normal));
        let facing = (b - a).cross(c - a).dot(a) * turn.signum() * instance.transform.winding();
        instance.kind == Kind::Triangle && instance.culls(facing > 0.0)
    }

    fn add_cut(&mut self, triangle: &Primitive, noise: f32, owner: u32) {
        let AreaTest { instance, camera, .. } = self.test;
        if instance.is_proper(triangle) && !instance.is_culled(camera, triangle) {
            let is_solid = instance.object.alpha_mask().is_none();
            let (corners, frustum) = (instance.corners(triangle), &self.tile.frustum);
            _ = instance
                .trim_solid(&corners, frustum, &mut |it| self.add_fan(it, noise, owner, is_solid));
        }
    }

    fn add_fan(&mut self, piece: &[SurfacePoint], noise: f32, owner: u32, is_solid: bool) -> Flow {
        let frame = self.tile.frame;
        for [b, c] in piece[1..].array_windows() {
            let corners = [&piece[0], b, c].map(|corner| frame.narrow(frame.project(corner.at)));
            self.add(ScreenTriangle { corners, noise, owner, is_solid });
        }
        Flow::Continue(())
    }

    /// A sphere raises doubt all over its box, at its nearest.
    fn add_sphere(&mut self, sphere: &Primitive, owner: u32) {
        let (test, Tile { frame, rect, .. }) = (self.test, self.tile);
        let bounds = test.aabb(sphere);
        let (obb, everywhere) = (test.obb(&bounds), rect.grown(1.0));
        let cover = test.cover(&obb).unwrap_or(everywhere);
        let inward = match test.camera.projection {
            Projection::Perspective => test.camera.w.normal,
            Projection::Orthographic { depth, .. } => depth,
        };
        let nearest = obb.range(&Plane::new(inward, 0.0))[0];
        let nearness = frame.project(inward * (nearest / inward.length_squared())).z;
        let noise = self.noise(bounds.magnitude().into());
        if let Some(cover) = cover.intersection(&everywhere) {
            let [a, b, c, d] = cover.corners().map(|corner| frame.narrow(corner.extend(nearness)));
            for corners in [[a, b, c], [a, c, d]] {
                self.add(ScreenTriangle { corners, noise, owner, is_solid: false });
            }
        }
    }

    /// Another priority, or a depth out of range, leaves it to rays to say what is in front.
    fn add(&mut self, triangle: ScreenTriangle) {
        let at = |nearness: f32| ScreenTriangle {
            corners: triangle.corners.map(|corner| corner.with_z(nearness)),
            noise: 0.0,
            is_solid: false,
            ..triangle
        };
        let is_in_range = triangle.corners.iter().all(|corner| corner.z.abs() < ON_TOP / 2.0);
        self.contents.triangles.push(match self.priority {
            Ordering::Less => at(-ON_TOP),
            Ordering::Equal if is_in_range => triangle,
            _ => at(ON_TOP),
        });
    }

    #[inline(always)]
    fn leaf(
        &mut self,
        leaf: &Leaf,
        flags: u8,
        matrix: &DMat4,
        vertices: &mut [Vertex; LEAF_SIZE],
    ) -> Flow {
        let (kind, containment) = (self.test.instance.kind, Containment::from_flags(flags));
        let is_uncut = self.test.is_plain && containment.kept == Overlap::Full;
        if !is_uncut || self.priority.is_ne() || kind == Kind::Sphere {
            for primitive in leaf.primitives().filter(|_| kind.is_surface()) {
                let (owner, noise) = (self.own(primitive.id), self.noise(primitive.magnitude()));
                match kind {
                    Kind::Sphere => self.add_sphere(&primitive, owner),
                    _ => self.add_cut(&primitive, noise, owner),
                }
            }
            return Flow::Continue(());
        }
        let mut largest = Vec3A::ZERO;
        for (vertex, position) in vertices.iter_mut().zip(leaf.vertices()) {
            let homogeneous = matrix * position.as_dvec3().extend(1.0);
            *vertex = Vertex { homogeneous, on_tile: self.tile.frame.narrow(divide(homogeneous)) };
            largest = largest.max(Vec3A::from(position).abs());
        }
        let noise = self.noise(largest.max_element().into());
        for (slot, &id) in leaf.ids().iter().enumerate() {
            let [a, b, c] = leaf.vertices_of(slot);
            let corners = [&vertices[a], &vertices[b], &vertices[c]];
            self.add_simple(corners, (id, || leaf.primitive(slot)), noise, containment.inside);
        }
        stop_if(self.contents.centroids.len() > self.tile.capacity)
    }
}
