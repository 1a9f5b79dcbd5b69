//! Cutting an area into tiles that fit the cache, and settling what each one shows.

use fearless_simd::{dispatch, prelude::*};
use glam::{DVec2, DVec3};

use super::centroids::Centroids;
use super::facet::{Frame, Gains, Stencil};
use super::gather::{Gathering, Load, Tile};
use super::pixels::Pixels;
use super::{Ledger, Owner};
use crate::index::Budget;
use crate::select::Area;
use crate::select::outline::Share;
use crate::select::outline::flat::Rect;
use crate::select::subject::Subject;
use crate::{Kind, Role, Scene, simd};

const PLANNED_PRIMITIVES: f64 = 8192.0;
const MAX_SIDE: f64 = 128.0;
/// A tile with more centroids is quartered. Tests use a small number, to get there with small scenes.
const CAPACITY: usize = if cfg!(test) { 64 } else { 1 << 15 };
const MAX_QUARTERINGS: u32 = 12;

pub(super) struct Tiler<'t, 'a> {
    scene: &'a Scene,
    area: &'a Area<'a>,
    ledger: &'t mut Ledger<'a>,
    /// That of the largest candidate. Only surfaces of this priority are drawn in depth.
    priority: i32,
    typical: DVec3,
    load: Load,
    pixels: Pixels,
    centroids: Centroids,
}

impl<'t, 'a> Tiler<'t, 'a> {
    /// Settles all that pixel centres show, and the centroids that need no ray.
    pub fn run(scene: &'a Scene, area: &'a Area<'a>, ledger: &'t mut Ledger<'a>) {
        let half_size = 0.5 * DVec2::from(area.view.viewport().size());
        let screen = Rect { min: -half_size, max: half_size };
        let region = area.outline.bounds.grown(area.outline.slack).intersection(&screen);
        let largest = ledger.candidates.iter().max_by_key(|candidate| candidate.primitives.len());
        let (Some(region), Some(largest)) = (region, largest) else { return };

        let placement = Subject::new(area, largest.id, largest.object).placed.placement;
        let (centre, half_size) = largest.object.geometry().bounds().centre_and_half_size();
        let [front, back] = [-half_size, half_size]
            .map(|half| placement.linear * (centre + half) + placement.offset);
        let typical = if front.length() > back.length() { front } else { back };
        let priority = largest.object.priority();

        let count: usize =
            ledger.candidates.iter().map(|candidate| candidate.primitives.count_ones(..)).sum();
        let size = region.size().max(DVec2::ONE);
        let side =
            (size.element_product() * PLANNED_PRIMITIVES / count as f64).sqrt().min(MAX_SIDE);
        let (load, pixels, centroids) = Default::default();
        let mut tiler = Self { scene, area, ledger, priority, typical, load, pixels, centroids };
        tiler.divide(&region, (size / side).ceil(), 0);
    }

    fn divide(&mut self, rect: &Rect, counts: DVec2, quarterings: u32) {
        let corner = |column: u32, row: u32| {
            let step = DVec2::new(column.into(), row.into());
            DVec2::select(step.cmplt(counts), rect.min + rect.size() * step / counts, rect.max)
        };
        for row in 0..counts.y as u32 {
            for column in 0..counts.x as u32 {
                if self.ledger.is_settled() {
                    return;
                }
                self.settle(
                    &Rect { min: corner(column, row), max: corner(column + 1, row + 1) },
                    quarterings,
                );
            }
        }
    }

    fn settle(&mut self, rect: &Rect, quarterings: u32) {
        let Area { view, outline, .. } = self.area;
        let wider = rect.grown(outline.slack + rect.size().max_element() / 64.0);
        let share = outline.share(&wider);
        if share == Share::None {
            return;
        }
        let (reach, offset) = (2.0 * MAX_SIDE, view.viewport().centre());
        // From one pixel centre, all the others are exact in f32.
        let centre = (rect.centre() + offset).floor() + 0.5;
        let tile = Tile {
            frame: Frame::new(&view.lens, centre - offset, reach, self.typical),
            rect: *rect,
            frustum: view.lens.frustum(wider.min, wider.max),
            reach: reach as f32,
            capacity: if quarterings < MAX_QUARTERINGS { CAPACITY } else { usize::MAX },
        };
        if !self.gather(&tile, &wider) {
            return self.divide(rect, DVec2::splat(2.0), quarterings + 1);
        }
        if self.load.owners.iter().any(|owner| self.ledger.is_open(owner.candidate)) {
            self.pixels.reset(&Rect { min: rect.min + offset, max: rect.max + offset }, centre);
            self.centroids.reset(&self.load.centroids);
            dispatch!(simd::level(), simd => self.draw(simd, tile.frame.gains));
            self.read(share);
        }
    }

    /// Returns whether all fits.
    fn gather(&mut self, tile: &Tile<'a>, wider: &Rect) -> bool {
        let Self { scene, area, ledger, load, priority, .. } = self;
        load.owners.clear();
        load.facets.clear();
        load.centroids.clear();
        let (budget, mut fits) = (Budget::for_area(), true);
        scene.each_within(area, wider, &budget, &mut |id, object| {
            let (kind, candidate) = (object.geometry().kind(), ledger.place_of(id));
            let wants_centroids =
                ledger.is_open(candidate) && matches!(kind, Kind::Triangle | Kind::Point);
            if fits
                && (wants_centroids || kind.is_surface())
                && area.filter.role(id, object) != Role::Absent
            {
                let subject = &Subject::new(area, id, object);
                let priority = object.priority().cmp(priority);
                let mut gathering =
                    Gathering { tile, subject, load, candidate, priority, wants_centroids };
                fits = gathering.run(&budget).is_continue();
            }
        });
        fits
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, gains: Gains) {
        // Each kind of work gets a loop of its own, so that one's mispredictions do not stall the rest.
        const BATCH: usize = 128;
        let mut stencils = Vec::with_capacity(BATCH);
        for facets in self.load.facets.chunks(BATCH) {
            stencils.clear();
            for facet in facets {
                stencils.push(Stencil::new(facet, gains));
            }
            self.pixels.draw(simd, &stencils);
            self.centroids.draw(simd, &stencils);
        }
    }

    fn read(&mut self, share: Share) {
        let Self { scene, area, ledger, load, .. } = self;
        const JUDGED: u8 = 1;
        const SEEN: u8 = 2;
        let mut verdicts = vec![0; load.owners.len()];
        self.centroids.read(|owner, is_sure, is_seen| {
            verdicts[owner as usize] = u8::from(is_sure) * JUDGED + u8::from(is_seen) * SEEN;
        });
        self.pixels.read(|pixel, owner| match owner {
            _ if share != Share::All && !area.contains(pixel.to_array()) => {}
            Some(owner) => verdicts[owner as usize] = JUDGED | SEEN,
            None => {
                let query = area.view.at(pixel.to_array()).with_filter(area.filter);
                if let Some(find) = scene.best_crossed(&query) {
                    let owner =
                        Owner { candidate: ledger.place_of(find.id), primitive: find.primitive.id };
                    ledger.record(owner, true);
                }
            }
        });
        for (&owner, verdict) in
            load.owners.iter().zip(verdicts).filter(|&(_, verdict)| verdict != 0)
        {
            ledger.record(owner, verdict & SEEN != 0);
        }
    }
}
