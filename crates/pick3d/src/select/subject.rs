//! An object as an area sees it, and what can be said of a whole box of it.

use std::ops::ControlFlow;

use glam::{DVec2, DVec3, Vec3};

use super::Area;
use super::outline::flat::Rect;
use super::outline::{Outline, Share};
use crate::index::{self, Budget, Region, Sieve, Sweep};
use crate::intersect::Placed;
use crate::math::{Bounds, Plane};
use crate::view::Lens;
use crate::{Object, ObjectId, View};

/// How much of a box survives the near, far and clip planes, and how much is in the area.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Standing {
    pub kept: Share,
    pub inside: Share,
}

impl Standing {
    pub const UNKNOWN: Self = Self { kept: Share::Some, inside: Share::Some };
    pub const WITHIN: Self = Self { kept: Share::All, inside: Share::All };
}

pub(super) struct Subject<'a> {
    pub placed: Placed<'a>,
    pub view: &'a View,
    pub lens: &'a Lens,
    pub outline: &'a Outline,
    /// Whether each proper primitive is drawn whole, unless a plane cuts it or it is culled.
    pub is_plain: bool,
    /// The sides of the area's bounds.
    window: [Plane; 4],
}

impl<'a> Subject<'a> {
    pub fn new(area: &'a Area, id: ObjectId, object: &'a Object) -> Self {
        let Area { view, outline, filter, .. } = area;
        let lens = &view.lens;
        let placed = Placed::new(id, object, lens.origin, filter);
        let is_plain = object.alpha_mask().is_none() && placed.placement.orientation() != 0.0;
        let window = lens.window(outline.bounds.min, outline.bounds.max);
        Self { placed, view, lens, outline, is_plain, window }
    }

    /// Sweeps the object's primitives.
    pub fn sweep(
        &self,
        budget: &Budget,
        sweep: &mut impl Sweep<Verdict = Standing>,
    ) -> ControlFlow<()> {
        let geometry = self.placed.object.geometry();
        let bounds = Some(*geometry.bounds()).filter(|bounds| !bounds.is_empty());
        let standing = bounds.and_then(|bounds| sweep.judge(&|| bounds, Standing::UNKNOWN));
        standing
            .into_iter()
            .try_for_each(|standing| index::sweep(geometry, budget, sweep, standing))
    }

    /// `None` unless something in the box may be drawn in the area.
    #[inline]
    pub fn touched(&self, bounds: &dyn Fn() -> Bounds, outer: Standing) -> Option<Standing> {
        if outer == Standing::WITHIN {
            return Some(outer);
        }
        self.standing(&self.block(&bounds()), outer)
            .filter(|standing| standing.inside != Share::None)
    }

    /// `None` if nothing in the box survives.
    pub fn standing(&self, block: &Block, outer: Standing) -> Option<Standing> {
        let kept = if outer.kept == Share::All { Share::All } else { self.kept(block) };
        let inside = || match outer.inside {
            Share::Some if block.share(&self.window) == Share::None => Share::None,
            Share::Some => self.cover(block).map_or(Share::Some, |rect| self.outline.share(&rect)),
            known => known,
        };
        (kept != Share::None).then(|| Standing { kept, inside: inside() })
    }

    fn kept(&self, block: &Block) -> Share {
        self.placed.clips().fold(block.share(&self.lens.ends), |kept, clip| {
            let each =
                clip.half_spaces().map(|plane| block.share(&[plane.seen_from(self.lens.origin)]));
            kept.min(if clip.is_union() { each.max() } else { each.min() }.unwrap_or(Share::All))
        })
    }

    /// A rectangle that holds the box on screen; `None` if the box reaches behind the eye.
    pub fn cover(&self, block: &Block) -> Option<Rect> {
        let Lens { x, y, w, .. } = self.lens;
        let [nearest, _] = block.range(w);
        (nearest > 0.0).then(|| {
            let project = |vector| {
                DVec3::new(x.normal.dot(vector), y.normal.dot(vector), w.normal.dot(vector))
            };
            let centre = project(block.centre) + DVec3::new(x.offset, y.offset, w.offset);
            let [a, b, c] = block.half_edges.map(project);
            let corners = [a + b + c, a + b - c, a - b + c, a - b - c].map(|offset| {
                [centre + offset, centre - offset]
                    .map(|corner| corner.truncate() * corner.z.recip())
            });
            let rect = Rect::around(corners.as_flattened());
            let gains = [x, y, w].map(|row| row.normal.abs().element_sum());
            rect.grown(block.error * (gains[0] + gains[1] + gains[2] * rect.magnitude()) / nearest)
        })
    }

    #[inline]
    pub fn block(&self, bounds: &Bounds) -> Block {
        let placement = &self.placed.placement;
        let (centre, half_size) = bounds.centre_and_half_size();
        Block {
            centre: placement.linear * centre + placement.offset,
            half_edges: [0, 1, 2].map(|axis| placement.linear.col(axis) * half_size[axis]),
            error: 8.0 * placement.rounding(bounds.magnitude()),
        }
    }

    #[inline]
    pub fn screen(&self, vertex: Vec3) -> DVec2 {
        self.lens.screen(self.placed.placement.apply(vertex))
    }

    pub fn sieve(&self, rect: &Rect) -> Option<Sieve> {
        let frustum = self.lens.frustum(rect.min, rect.max);
        Sieve::new(
            Region::Frustum(&frustum),
            &self.placed.placement,
            self.placed.object.geometry().bounds(),
        )
    }
}

/// A transformed box, measured from the lens's origin.
pub(super) struct Block {
    centre: DVec3,
    half_edges: [DVec3; 3],
    /// The most by which rounding moves a point of it.
    error: f64,
}

impl Block {
    /// The least and the most of a function over the block.
    #[inline]
    pub fn range(&self, plane: &Plane) -> [f64; 2] {
        let [a, b, c] = self.half_edges.map(|edge| plane.normal.dot(edge).abs());
        let spread = a + b + c + self.error * plane.normal.abs().element_sum();
        let middle = plane.at(self.centre);
        [middle - spread, middle + spread]
    }

    /// How much of it lies in all the half-spaces.
    #[inline]
    pub fn share(&self, planes: &[Plane]) -> Share {
        let mut all = true;
        for [least, most] in planes.iter().map(|plane| self.range(plane)) {
            if most < 0.0 {
                return Share::None;
            }
            all &= least >= 0.0;
        }
        Share::new(true, all)
    }
}
