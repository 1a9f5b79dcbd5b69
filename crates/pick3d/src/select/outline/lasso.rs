//! A closed path under the non-zero winding rule. A k-d tree, built as queries reach it, lists the
//! sides through each cell. All the other sides add one constant to the winding number there.

use std::sync::OnceLock;

use glam::DVec2;
use smallvec::SmallVec;

use super::flat::{self, Polygon, Segment};
use crate::math::{Rect, sort_numbers};

const SIDES_IN_A_LEAF: usize = 8;
/// A long side is listed in many leaves. These limits on the copies bound the tree's memory.
const MAX_COPIES_OF_A_SIDE: usize = 256;
const MAX_COPIES: usize = 1 << 23;

#[derive(Clone, Debug)]
pub(super) struct Lasso {
    /// The last is the first again.
    pub points: Vec<DVec2>,
    slack: f64,
    root: Box<Cell>,
}

#[derive(Clone, Debug, Default)]
struct Cell {
    rect: Rect,
    sides: Vec<u32>,
    /// The sum of `flat::turn` over the sides that are not listed.
    backdrop: i32,
    /// A straight walk crosses each side once at most, so a winding above their count is never 0.
    is_solid: bool,
    /// The factor by which splitting may still multiply the list.
    allowance: f32,
    children: OnceLock<Box<[Cell; 2]>>,
}

impl Lasso {
    /// There must be a point, and `rect` must hold them all.
    pub fn new(mut points: Vec<DVec2>, rect: Rect, slack: f64) -> Self {
        points.dedup();
        let sides = (0..points.len() as u32).collect();
        let allowance = (MAX_COPIES / points.len()).min(MAX_COPIES_OF_A_SIDE) as f32;
        points.push(points[0]);
        Self { points, slack, root: Box::new(Cell { rect, sides, allowance, ..Cell::default() }) }
    }

    fn side(&self, id: u32) -> Segment {
        #[cfg(test)]
        super::work::count_side();
        [self.points[id as usize], self.points[id as usize + 1]]
    }

    /// The winding number at a point of a cell, and how many of the cell's sides meet `rect`.
    fn survey(&self, cell: &Cell, point: DVec2, rect: &Rect) -> (i32, u32) {
        cell.sides.iter().map(|&id| self.side(id)).fold((cell.backdrop, 0), |(sum, count), side| {
            (sum + flat::turn(side, point, cell.rect.min.x), count + u32::from(rect.meets(side)))
        })
    }

    /// The cell for a part of another. It holds for 16 slacks around, as `has_gap` looks 8 + 1 away.
    fn narrow(&self, cell: &Cell, rect: Rect) -> Cell {
        let (centre, reach) = (rect.centre(), rect.grown(16.0 * self.slack));
        let mut sides = Vec::with_capacity(cell.sides.len());
        let (mut winding, mut listed) = (cell.backdrop, 0);
        for (id, side) in cell.sides.iter().map(|&id| (id, self.side(id))) {
            // A side through the centre rounds alike in both sums, so the backdrop is exact.
            winding += flat::turn(side, centre, cell.rect.min.x);
            if reach.meets(side) {
                listed += flat::turn(side, centre, rect.min.x);
                sides.push(id);
            }
        }
        sides.shrink_to_fit();
        let is_solid = winding.unsigned_abs() as usize > sides.len();
        Cell { rect, sides, backdrop: winding - listed, is_solid, ..Cell::default() }
    }

    /// Halves a cell along its sides if they are long, which cuts few, and otherwise across itself.
    fn split(&self, cell: &Cell) -> Box<[Cell; 2]> {
        let (size, sample) = (cell.rect.size(), cell.sides.iter().step_by(cell.sides.len() / 7));
        let least = DVec2::splat(0.5 * size.min_element() * sample.len() as f64);
        let extent = sample.fold(least, |sum, &id| sum + Rect::around(&self.side(id)).size());
        let (axis, mut halves) = ((extent / size).min_position(), [cell.rect; 2]);
        [halves[0].max[axis], halves[1].min[axis]] = [cell.rect.centre()[axis]; 2];
        let [low, high] = halves.map(|half| self.narrow(cell, half));
        let growth = (low.sides.len() + high.sides.len()) as f32 / cell.sides.len() as f32;
        Box::new([low, high].map(|half| Cell { allowance: cell.allowance / growth, ..half }))
    }

    /// Tests the leaves in reach of the first rectangle. A cell within the second is tested whole.
    fn any(&self, cell: &Cell, rects: [&Rect; 2], f: &mut impl FnMut(&Cell) -> bool) -> bool {
        let is_leaf = cell.sides.len() <= SIDES_IN_A_LEAF || cell.is_solid || cell.allowance <= 1.0;
        if is_leaf || cell.rect.size().min_element() < self.slack || rects[1].holds(&cell.rect) {
            return f(cell);
        }
        let [low, high] = &**cell.children.get_or_init(|| self.split(cell));
        (low.rect.overlaps(rects[0]) && self.any(low, rects, f))
            || (high.rect.overlaps(rects[0]) && self.any(high, rects, f))
    }

    /// Whether any of a rectangle may be inside, and whether all of it surely is.
    pub fn covers(&self, rect: &Rect) -> (bool, bool) {
        let (mut any, mut all) = (false, true);
        self.any(&self.root, [rect, &Rect::EMPTY], &mut |cell| {
            let at = rect.centre().clamp(cell.rect.min, cell.rect.max);
            let (winding, count) = if cell.is_solid { (1, 0) } else { self.survey(cell, at, rect) };
            (any, all) = (any || winding != 0 || count > 0, all && winding.unsigned_abs() > count);
            any && !all
        });
        (any, all)
    }

    /// The cell for any rectangle.
    fn gather(&self, rect: Rect) -> Cell {
        let (mut sides, mut winding, centre) = (Vec::new(), 0, rect.centre());
        let reach = rect.grown(16.0 * self.slack);
        self.any(&self.root, [&reach; 2], &mut |cell| {
            sides.extend(cell.sides.iter().filter(|&&id| reach.meets(self.side(id))));
            if cell.rect.holds(&Rect::point(centre)) {
                winding = self.survey(cell, centre, &rect).0;
            }
            false
        });
        sort_numbers(&mut sides);
        sides.dedup();
        let cell = Cell { rect, sides, ..Cell::default() };
        Cell { backdrop: winding - self.survey(&cell, centre, &rect).0, ..cell }
    }

    /// How far along a segment the rim crosses it, or has a corner within `slack` of it, in order.
    pub fn cuts(&self, segment: Segment, slack: f64) -> SmallVec<[f64; 8]> {
        let cell = self.gather(Rect::around(&segment));
        flat::cuts(segment, cell.sides.iter().map(|&id| self.side(id)), slack)
    }

    /// A polygon that winds as the path does within `window`.
    pub fn near(&self, window: &Rect) -> Polygon {
        let (cell, [a, b, c, d]) = (self.gather(*window), window.grown(self.slack).corners());
        // Closed through a corner by these elbows, each side winds just as `flat::turn` says.
        let elbow = |at: DVec2| if at.x < window.min.x { at.with_y(c.y) } else { at.with_x(c.x) };
        let sides = cell.sides.iter().map(|&id| self.side(id));
        let sides = sides.flat_map(|[from, to]| [c, elbow(from), from, to, elbow(to)]);
        let lap = if cell.backdrop < 0 { [c, d, a, b] } else { [c, b, a, d] };
        sides.chain((0..cell.backdrop.abs()).flat_map(|_| lap)).collect()
    }

    /// Whether `covers` holds anywhere in `window` that the path leaves out.
    ///
    /// It must be constant over each such region, so one look beside each stretch of path is enough.
    pub fn has_gap(&self, window: &Rect, covers: &dyn Fn(DVec2) -> bool) -> bool {
        self.has_gap_in(&self.gather(*window), usize::MAX, covers)
    }

    fn has_gap_in(&self, cell: &Cell, limit: usize, covers: &dyn Fn(DVec2) -> bool) -> bool {
        // The looks take quadratic time, so the cell is quartered for as long as that sheds sides.
        if (SIDES_IN_A_LEAF..limit).contains(&cell.sides.len()) {
            return cell.rect.corners().into_iter().any(|corner| {
                let part = self.narrow(cell, Rect::around(&[corner, cell.rect.centre()]));
                !part.is_solid && self.has_gap_in(&part, cell.sides.len() * 15 / 16, covers)
            });
        }
        let sides = cell.sides.iter().map(|&id| self.side(id));
        let trim = |side: Segment| Some(cell.rect.span(side)?.map(|at| side[0].lerp(side[1], at)));
        let mut parts: Vec<Segment> = sides.clone().filter_map(trim).collect();
        // A path that retraces itself would only repeat the same looks.
        parts.dedup_by(|a, b| a[0].distance(b[0]) + a[1].distance(b[1]) < self.slack);
        parts.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).any(|part @ [from, to]| {
            let aside = (to - from).normalize_or_zero().perp() * 8.0 * self.slack;
            let (mut cuts, mut next) = (flat::cuts(part, sides.clone(), self.slack), 0);
            cuts.insert(0, 0.0);
            while let Some(start) = cuts.get(next) {
                let at = from.lerp(to, start.midpoint(*cuts.get(next + 1).unwrap_or(&1.0))) + aside;
                match self.survey(cell, at, &Rect::point(at).grown(self.slack)) {
                    (0, 0) if covers(at) => return true,
                    // Each cut changes the winding by one at most.
                    (winding, 0) => next += winding.unsigned_abs().max(1) as usize,
                    _ => next += 1,
                }
            }
            false
        })
    }
}
