//! A closed path under the non-zero winding rule.
//!
//! Its sides are kept in a strip tree (Ballard 1981): a box round each run of sides, halved again
//! and again. Seen from outside its box, a run winds just as the chord between its ends does, so
//! every test costs about the logarithm of the path's length.

use std::ops::{ControlFlow, Range};

use glam::DVec2;
use smallvec::SmallVec;

use super::flat::{self, Polygon, Rect, Segment};
use crate::math::sort_by;

const SIDES_IN_A_LEAF: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Lasso {
    /// The last is the first again.
    points: Vec<DVec2>,
    /// Run `n` is halved into runs `2n` and `2n + 1`.
    boxes: Vec<Rect>,
}

impl Lasso {
    /// There must be a point.
    pub fn new(mut points: Vec<DVec2>) -> Self {
        points.dedup();
        points.push(points[0]);
        let sides = points.len() - 1;
        let runs = 2 * sides.div_ceil(SIDES_IN_A_LEAF).next_power_of_two();
        let mut lasso = Self { points, boxes: vec![Rect::EMPTY; runs] };
        lasso.measure(1, 0..sides);
        lasso
    }

    fn measure(&mut self, run: usize, sides: Range<usize>) -> Rect {
        self.boxes[run] = match halves(&sides) {
            Some([first, second]) => {
                self.measure(2 * run, first).union(&self.measure(2 * run + 1, second))
            }
            None => Rect::around(&self.points[sides.start..=sides.end]),
        };
        self.boxes[run]
    }

    pub fn bounds(&self) -> Rect {
        self.boxes[1]
    }

    pub fn start(&self) -> DVec2 {
        self.points[0]
    }

    /// Visits a shorter path that is the same within `window`. The flag marks its true sides.
    fn trace(
        &self,
        window: &Rect,
        visit: &mut impl FnMut(Segment, bool) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.trace_run(1, 0..self.points.len() - 1, window, visit)
    }

    fn trace_run(
        &self,
        run: usize,
        sides: Range<usize>,
        window: &Rect,
        visit: &mut impl FnMut(Segment, bool) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !self.boxes[run].overlaps(window) {
            return visit([self.points[sides.start], self.points[sides.end]], false);
        }
        match halves(&sides) {
            Some([first, second]) => {
                self.trace_run(2 * run, first, window, visit)?;
                self.trace_run(2 * run + 1, second, window, visit)
            }
            None => self.points[sides.start..=sides.end]
                .array_windows()
                .try_for_each(|&side| visit(side, true)),
        }
    }

    /// The winding number all over a rectangle, or `None` if the path meets it.
    pub fn winding(&self, rect: &Rect) -> Option<i32> {
        let (centre, mut winding) = (rect.centre(), 0);
        let flow = self.trace(rect, &mut |side, is_true| {
            if is_true && Rect::around(&side).overlaps(rect) && rect.span(side).is_some() {
                return ControlFlow::Break(());
            }
            winding += flat::turn(side, centre);
            ControlFlow::Continue(())
        });
        flow.is_continue().then_some(winding)
    }

    /// How far along a segment the path crosses it, or has a corner within `slack` of it.
    pub fn cuts(&self, segment: Segment, slack: f64) -> SmallVec<[f64; 8]> {
        let mut cuts = SmallVec::new();
        _ = self.trace(&Rect::around(&segment).grown(slack), &mut |side, is_true| {
            if is_true {
                let (along, gap) = flat::nearest(segment, side[0]);
                cuts.extend((gap <= slack).then_some(along));
                cuts.extend(flat::crossing(segment, side));
            }
            ControlFlow::Continue(())
        });
        cuts
    }

    /// A polygon that winds as the path does within `window`.
    pub fn near(&self, window: &Rect) -> Polygon {
        let mut polygon = Polygon::new();
        _ = self.trace(window, &mut |[from, _], _| {
            polygon.push(from);
            ControlFlow::Continue(())
        });
        polygon
    }

    /// Whether `covers` holds anywhere in `window` that the path leaves out.
    ///
    /// It must be constant over each such region, so one look beside each stretch of path is enough.
    pub fn has_gap(&self, window: &Rect, slack: f64, covers: &dyn Fn(DVec2) -> bool) -> bool {
        let flow = self.trace(window, &mut |side, is_true| match window.span(side) {
            Some(span) if is_true => {
                let within = span.map(|along| side[0].lerp(side[1], along));
                self.look_beside(within, slack, covers)
            }
            _ => ControlFlow::Continue(()),
        });
        flow.is_break()
    }

    fn look_beside(
        &self,
        side: Segment,
        slack: f64,
        covers: &dyn Fn(DVec2) -> bool,
    ) -> ControlFlow<()> {
        let aside = (side[1] - side[0]).normalize_or_zero().perp() * 8.0 * slack;
        let mut cuts = self.cuts(side, slack);
        cuts.extend([0.0, 1.0]);
        sort_by(&mut cuts, f64::total_cmp);
        for aside in [aside, -aside] {
            let mut stretches = cuts.array_windows();
            let mut skipped = 0;
            while let Some(&[start, end]) = stretches.nth(skipped) {
                let point = side[0].lerp(side[1], start.midpoint(end)) + aside;
                let winding = self.winding(&Rect::around(&[point]).grown(slack));
                if winding == Some(0) && covers(point) {
                    return ControlFlow::Break(());
                }
                // Each cut changes the winding by one at most.
                skipped =
                    winding.map_or(0, |winding| winding.unsigned_abs().saturating_sub(1) as usize);
            }
        }
        ControlFlow::Continue(())
    }
}

fn halves(sides: &Range<usize>) -> Option<[Range<usize>; 2]> {
    let middle = sides.start.midpoint(sides.end);
    (sides.len() > SIDES_IN_A_LEAF).then_some([sides.start..middle, middle..sides.end])
}
