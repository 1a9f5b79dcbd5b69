//! Cutting an area into tiles that fit the cache, and settling what each one shows.

use fearless_simd::{dispatch, prelude::*};
use glam::{DVec2, DVec3};

use super::centroids::Centroids;
use super::culling::is_covered;
use super::gather::{Gather, Tile, TileContents};
use super::pixels::Pixels;
use super::raster::{Frame, Gains, ScreenTriangle, TriangleSetup};
use super::visibility::{Owner, Visibility};
use crate::instance::Intersection;
use crate::intersect::SurfacePoint;
use crate::math::{DAabb, Rect, stop_if};
use crate::mesh::Primitive;
use crate::select::Area;
use crate::select::area_test::AreaContext;
use crate::select::outline::Overlap;
use crate::traverse::Shadow;
use crate::volume::Volume;
use crate::{Kind, Role, simd};

const PLANNED_PRIMITIVES: f64 = 8192.0;
const MAX_SIDE: f64 = 128.0;
/// A tile with more centroids is quartered.
const CAPACITY: usize = 1 << 15;
const MAX_QUARTERINGS: u32 = 12;

pub(super) struct Tiler<'t, 'a> {
    context: &'t AreaContext<'a>,
    visibility: &'t mut Visibility<'a>,
    /// That of the largest candidate. Only surfaces of this priority are drawn in depth.
    priority: i32,
    typical: DVec3,
    contents: TileContents,
    pixels: Pixels,
    centroids: Centroids,
}

impl<'t, 'a> Tiler<'t, 'a> {
    /// Settles all that pixel centres show, and the centroids that need no ray.
    pub fn run(context: &'t AreaContext<'a>, visibility: &'t mut Visibility<'a>) {
        let area = context.area;
        let region =
            area.outline.bounds.grown(area.outline.slack).intersection(&area.view.screen_rect());
        let largest = visibility.candidates.iter().max_by_key(|it| it.primitives.len());
        let (Some(region), Some(largest)) = (region, largest) else { return };

        let obb = context.test(largest.id, largest.object).obb(&largest.object.mesh().aabb);
        let half: DVec3 = obb.half_edges.into_iter().sum();
        let (front, back) = (obb.centre - half, obb.centre + half);
        let typical = if front.length() > back.length() { front } else { back };
        let priority = largest.object.priority();

        let count: usize =
            visibility.candidates.iter().map(|it| it.primitives.count_ones(..)).sum();
        let size = region.size().max(DVec2::ONE);
        let side =
            (size.element_product() * PLANNED_PRIMITIVES / count as f64).sqrt().min(MAX_SIDE);
        let (contents, pixels, centroids) = Default::default();
        let mut tiler =
            Self { context, visibility, priority, typical, contents, pixels, centroids };
        tiler.divide(&region, (size / side).ceil(), 0);
    }

    /// Halves a block of so many tiles until they are single, and drops what is settled on the way.
    fn divide(&mut self, rect: &Rect, counts: DVec2, quarterings: u32) {
        let is_outside = self.context.area.outline.overlap(rect) == Overlap::None;
        let is_single = counts == DVec2::ONE;
        let is_done =
            is_outside || self.visibility.is_settled() || self.context.area.filter.is_cancelled();
        let is_sparse = !is_single && (rect.size() / counts).max_element() > 0.5 * MAX_SIDE;
        if is_done || (is_sparse && self.shows_nothing_new(rect)) {
            return;
        } else if is_single {
            return self.settle(rect, quarterings);
        }
        let axis = counts.max_position();
        let ([mut first, mut second], [mut before, mut after]) = ([*rect; 2], [counts; 2]);
        before[axis] = (0.5 * counts[axis]).floor();
        after[axis] -= before[axis];
        first.max[axis] = rect.min[axis] + rect.size()[axis] * before[axis] / counts[axis];
        second.min[axis] = first.max[axis];
        self.divide(&first, before, quarterings);
        self.divide(&second, after, quarterings);
    }

    /// Whether all that is wanted in a rectangle has been seen, or is behind the triangle in its middle.
    ///
    /// So the work in a large viewport follows the edges in the picture, and not its area.
    fn shows_nothing_new(&mut self, rect: &Rect) -> bool {
        const MAX_PRIMITIVES: usize = 256;
        let Self { context, visibility, .. } = self;
        let (camera, offset) = (&context.area.view.camera, context.area.view.viewport().centre());
        let wider = rect.grown(context.area.outline.slack);
        let shown = visibility.look(context, (rect.centre() + offset).floor() + 0.5 - offset);
        let instance = |it: &Intersection<'a>| context.test(it.id, it.object).instance;
        let shadow = shown.and_then(|it| Shadow::new(camera, wider, &it, &instance(&it)));
        let frustum = &camera.frustum(wider);
        let (mut allowance, mut is_new) = (0..MAX_PRIMITIVES, false);
        context.each_within(&wider, &mut |test, _| {
            let (instance, candidate) = (&test.instance, visibility.place_of(test.instance.id));
            let shows = |primitive: &Primitive| {
                let noise = instance.transform.uncertainty(primitive.magnitude());
                let noise = DVec3::splat(noise + instance.object.depth_tolerance());
                let is_hidden = |corner: &SurfacePoint| {
                    let (aabb, priority) =
                        (DAabb::new(corner.at, noise), instance.object.priority());
                    shadow.as_ref().is_some_and(|it| it.hides(&aabb, DVec3::ZERO, priority))
                };
                let stops = &mut |piece: &[_]| stop_if(!piece.iter().all(is_hidden));
                instance.kind == Kind::Sphere
                    || instance.pieces(camera, frustum, primitive, stops).is_break()
            };
            let visit = |primitive: &Primitive, volume: &mut Volume| {
                let is_wanted = visibility.wants(Owner { candidate, primitive: primitive.id });
                if allowance.next().is_none() || (is_wanted && shows(primitive)) {
                    volume.stop();
                }
            };
            if !is_new && visibility.is_open(candidate) {
                let volume = &mut test.volume.clone();
                context.scene.each_primitive(instance, Role::Target, volume, visit);
                is_new = volume.is_stopped() || (visibility.by_object && instance.has_caps());
            }
        });
        !is_new
    }

    fn settle(&mut self, rect: &Rect, quarterings: u32) {
        let Area { view, outline, .. } = self.context.area;
        let wider = rect.grown(outline.slack + rect.size().max_element() / 64.0);
        let (reach, offset) = (2.0 * MAX_SIDE, view.viewport().centre());
        // From one pixel centre, all the others are exact in f32.
        let centre = (rect.centre() + offset).floor() + 0.5;
        let frame = Frame::new(&view.camera, centre - offset, reach, self.typical);
        let tile = Tile {
            frame,
            bounds: [wider.min, wider.max]
                .map(|corner| frame.narrow(corner.extend(0.0)).truncate()),
            rect: *rect,
            frustum: view.camera.frustum(wider),
            reach: reach as f32,
            capacity: if quarterings < MAX_QUARTERINGS { CAPACITY } else { usize::MAX },
        };
        if !self.gather(&tile, &wider) {
            return self.divide(rect, DVec2::splat(2.0), quarterings + 1);
        }
        if self.contents.owners.iter().any(|owner| self.visibility.is_open(owner.candidate)) {
            self.pixels.reset(&Rect { min: rect.min + offset, max: rect.max + offset }, centre);
            self.centroids.reset(&self.contents.centroids);
            dispatch!(simd::level(), simd => self.draw(simd, tile.frame.gains));
            self.read(outline.overlap(&wider));
        }
    }

    /// Returns whether all fits.
    fn gather(&mut self, tile: &Tile, wider: &Rect) -> bool {
        let Self { context, visibility, contents, priority, .. } = self;
        contents.owners.clear();
        contents.triangles.clear();
        contents.centroids.clear();
        let mut fits = true;
        context.each_within(wider, &mut |test, _| {
            let (kind, candidate) = (test.instance.kind, visibility.place_of(test.instance.id));
            let wants_centroids =
                visibility.is_open(candidate) && matches!(kind, Kind::Triangle | Kind::Point);
            if fits && (wants_centroids || kind.is_surface()) && !is_covered(test) {
                let priority = test.instance.object.priority().cmp(priority);
                fits = !Gather { tile, test, contents, candidate, priority, wants_centroids }.run();
            }
        });
        fits
    }

    /// The back faces come last. On a closed surface, most of them can then be left out.
    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, gains: Gains) {
        // Each kind of work gets a loop of its own, so that one's mispredictions do not stall the rest.
        const BATCH: usize = 128;
        let Self { contents, pixels, centroids, .. } = self;
        let mut setups = Vec::with_capacity(BATCH);
        let (fronts, backs): (Vec<&ScreenTriangle>, _) =
            contents.triangles.iter().partition(|it| it.is_front());
        for (triangles, are_backs) in [(fronts, false), (backs, true)] {
            if are_backs && !triangles.is_empty() {
                pixels.set_limits(centroids.unhidden());
            }
            for batch in triangles.chunks(BATCH) {
                setups.clear();
                for triangle in batch {
                    if !(are_backs && pixels.is_behind_limits(triangle.reach(gains))) {
                        setups.push(TriangleSetup::new(triangle, gains));
                    }
                }
                pixels.draw(simd, &setups);
                centroids.draw(simd, &setups);
            }
        }
    }

    fn read(&mut self, overlap: Overlap) {
        let Self { context, visibility, contents, .. } = self;
        const JUDGED: u8 = 1;
        const SEEN: u8 = 2;
        let mut verdicts = vec![0; contents.owners.len()];
        // The tiles hold no discs, so with opaque points about they are sure only of what is hidden.
        let has_discs = context.scene.counts().opaque > 0;
        self.centroids.read(|owner, is_sure, is_seen| {
            let (is_sure, is_seen) = (is_sure & !(is_seen & has_discs), is_seen & !has_discs);
            verdicts[owner as usize] = u8::from(is_sure) * JUDGED + u8::from(is_seen) * SEEN;
        });
        self.pixels.read(|pixel, owner| match owner {
            _ if overlap != Overlap::Full && !context.area.contains(pixel.to_array()) => {}
            Some(owner) if !has_discs => verdicts[owner as usize] = JUDGED | SEEN,
            Some(owner) if !visibility.wants(contents.owners[owner as usize]) => {}
            _ => _ = visibility.look(context, context.area.view.screen(pixel)),
        });
        for (&owner, verdict) in contents.owners.iter().zip(verdicts).filter(|it| it.1 != 0) {
            visibility.record(owner, verdict & SEEN != 0);
        }
    }
}
