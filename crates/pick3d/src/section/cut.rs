//! The stretches in which a plane cuts one object's triangles, and how they follow one another.

use glam::DVec3;

use crate::instance::Instance;
use crate::intersect::SurfacePoint;
use crate::math::{NOISE, Plane};
use crate::mesh::Joiner;
use crate::simd::inlined;
use crate::topology::{Chains, UNPAIRED, each_group};
use crate::traverse::Context;
use crate::volume::Region;
use crate::{Kind, Role};

/// A straight part of a primitive.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub primitive: u32,
    pub ends: [SurfacePoint; 2],
}

impl Stretch {
    pub fn step(&self) -> DVec3 {
        self.ends[1].at - self.ends[0].at
    }
}

pub(crate) struct Cut {
    /// Chain after chain. Each has a length, and starts where the one before it ends.
    stretches: Vec<Stretch>,
    /// Where each chain ends, and whether it is closed.
    chains: Vec<(usize, bool)>,
}

/// A joined vertex, and how far it is above the plane.
struct Vertex {
    at: DVec3,
    height: f64,
}

/// The stretches before they are chained. Each end has the joined vertices of the side that it is on.
#[derive(Default)]
struct Loose {
    stretches: Vec<Stretch>,
    sides: Vec<[u32; 2]>,
    /// The number of joined vertices, and of the made-up ones for ends that lie on no side.
    vertices: u32,
}

impl Cut {
    /// Cuts what is drawn of the target primitives, by a plane for points measured from the instance's origin.
    pub fn within_clips(context: &Context, instance: &Instance, plane: &Plane) -> Self {
        // A clip plane that lies in this one would keep or drop each stretch by its rounding.
        let unit = |plane: &Plane| plane.scaled(plane.normal.length().recip());
        let (own, noise) = (unit(plane), NOISE * instance.origin.abs().max_element());
        let is_same = |other: Plane| {
            let other = unit(&other.seen_from(instance.origin));
            let gap = other.plus(-other.normal.dot(own.normal).signum(), &own);
            gap.normal.length() <= NOISE && gap.offset.abs() <= noise + NOISE * own.offset.abs()
        };
        // A union that keeps all of the object is back, since it leaves no cut in its own planes.
        let mut rest = Instance { clips: context.filter.clips(instance.object), ..*instance };
        let mut bounds = Vec::new();
        for clip in &mut rest.clips {
            if let Some(clip) = clip.take_if(|clip| clip.half_spaces().any(is_same)) {
                // In a union, what another plane keeps is not cut.
                let sign = if clip.is_union() { -1.0 } else { 1.0 };
                let others = clip.half_spaces().filter(|&it| !is_same(it));
                bounds.extend(others.map(|it| it.seen_from(instance.origin).scaled(sign)));
            }
        }
        Self::new(context, &rest.without_idle_clips().unwrap_or(rest), plane, &bounds)
    }

    fn new(context: &Context, instance: &Instance, plane: &Plane, bounds: &[Plane]) -> Self {
        let Instance { object, transform, origin, .. } = instance;
        let (mesh, local) = (object.mesh(), transform.pull_back(plane));
        // A vertex that is within its own rounding of the plane is on it.
        let tolerance = mesh.join_tolerance() * local.normal.abs().element_sum()
            + object.transform.rounding(mesh.aabb.magnitude().into())
                * plane.normal.abs().element_sum();
        let [above, below] =
            [1.0, -1.0].map(|sign| plane.scaled(sign).plus(3.0 * tolerance, &Plane::ONE));
        let slab = [above, below, above, below, above, below];
        let mut near = Vec::new();
        if let (Kind::Triangle, Some(volume)) =
            (instance.kind, &mut instance.volume(Region::Planes(*origin, &slab)))
        {
            context.each_primitive(instance, Role::Target, volume, |it, _| near.push(*it));
        }
        // The index's order must not show in the answer.
        let mut order: Vec<_> =
            (0..).zip(&near).map(|(place, it)| u64::from(it.id) << 32 | place).collect();
        order.sort_unstable();

        let mut joiner = Joiner::new(mesh.join_tolerance(), 3 * near.len());
        let triangles: Vec<_> = (order.iter().map(|&key| &near[key as u32 as usize]))
            .filter(|it| !transform.is_flat || instance.is_proper(it))
            .map(|it| (it.id, [0, 1, 2].map(|at| joiner.join(it.corners[at].as_dvec3()))))
            .collect();
        let vertex = |&point: &DVec3| {
            let height = local.at(point);
            let height = if height.abs() > tolerance { height } else { 0.0 };
            Vertex { at: transform.vector(point) + transform.offset, height }
        };
        let vertices: Vec<_> = joiner.points.iter().map(vertex).collect();
        let mut loose = Loose {
            stretches: Vec::with_capacity(triangles.len()),
            sides: Vec::with_capacity(2 * triangles.len()),
            vertices: vertices.len() as u32,
        };
        for (primitive, joined) in &triangles {
            loose.add(*primitive, joined, &vertices, transform.is_mirrored);
        }
        if !(bounds.is_empty() && instance.is_uncut()) {
            loose = loose.trimmed(instance, bounds);
        }
        loose.chained(plane.normal)
    }

    /// The stretches of each chain, and whether it is closed.
    pub fn chains(&self) -> impl Iterator<Item = (&[Stretch], bool)> {
        let mut start = 0;
        let ranges =
            self.chains.iter().map(move |&(end, it)| (std::mem::replace(&mut start, end)..end, it));
        ranges.map(|(range, is_closed)| (&self.stretches[range], is_closed))
    }
}

impl Loose {
    /// Adds a triangle's stretch. Seen from the side that is cut away, its back is on the left.
    fn add(&mut self, primitive: u32, joined: &[u32; 3], vertices: &[Vertex], is_mirrored: bool) {
        let vertex = |at: usize| &vertices[joined[at] as usize];
        // The corners that are kept cannot be predicted, so they are bits, and turned by one for the next.
        let kept = (0..3).fold(0_u32, |bits, at| bits | u32::from(vertex(at).height >= 0.0) << at);
        let next = (kept >> 1 | kept << 2) & 0b111;
        if kept == next {
            return;
        }
        let [entry, exit] = [next & !kept, kept & !next].map(|bit| bit as usize / 2 % 3);
        // Each end is a kept corner and one that is not, so that both triangles there round alike.
        let mut ends = [[(entry + 1) % 3, entry], [exit, (exit + 1) % 3]];
        if is_mirrored {
            ends.reverse();
        }
        let sides = ends.map(|corners| corners.map(|at| joined[at]));
        if sides[0] != sides[1] {
            let corner = |at: usize| SurfacePoint { at: vertex(at).at, coords: DVec3::AXES[at] };
            let end = inlined!(|[a, b]: [usize; 2]| {
                let (from, to) = (vertex(a).height, vertex(b).height);
                corner(a).lerp(&corner(b), from / (from - to))
            });
            self.stretches.push(Stretch { primitive, ends: [end(ends[0]), end(ends[1])] });
            self.sides.extend(sides);
        }
    }

    fn trimmed(&self, instance: &Instance, bounds: &[Plane]) -> Self {
        let mut kept = Self { vertices: self.vertices, ..Self::default() };
        for (&Stretch { primitive, ends: whole }, sides) in
            self.stretches.iter().zip(self.sides.chunks(2))
        {
            for ends in instance.spans(whole, bounds, primitive) {
                kept.stretches.push(Stretch { primitive, ends });
                for end in 0..2 {
                    let is_trimmed = ends[end] != whole[end];
                    kept.sides.push(if is_trimmed { [kept.vertices; 2] } else { sides[end] });
                    kept.vertices += u32::from(is_trimmed);
                }
            }
        }
        kept
    }

    fn chained(&self, normal: DVec3) -> Cut {
        let mut partners = vec![UNPAIRED; self.sides.len()];
        each_group(&self.sides, self.vertices as usize, &mut |group| match *group {
            [a, b] => (partners[a as usize], partners[b as usize]) = (b, a),
            _ => self.pair_at_junction(group, normal, &mut partners),
        });
        let Chains { entries, chains } = Chains::new(&partners);
        let mut cut = Cut { stretches: Vec::with_capacity(entries.len()), chains: Vec::new() };
        for (range, is_closed) in chains {
            let start = cut.stretches.len();
            for &entry in &entries[range] {
                let &Stretch { primitive, ref ends } = &self.stretches[entry as usize / 2];
                let ends = [ends[entry as usize % 2], ends[1 - entry as usize % 2]];
                cut.stretches
                    .extend((ends[0].at != ends[1].at).then_some(Stretch { primitive, ends }));
            }
            cut.chains
                .extend((cut.stretches.len() > start).then_some((cut.stretches.len(), is_closed)));
        }
        cut
    }

    /// Where solids touch, each outline takes its sharpest left turn, and so stays round its own solid.
    fn pair_at_junction(&self, ends: &[u32], normal: DVec3, partners: &mut [u32]) {
        /// Only so many are compared, or a fan of triangles round one edge would take quadratic time.
        const MAX_CHOICES: usize = 16;
        let step = |end: u32| self.stretches[end as usize / 2].step();
        let (mut arrivals, mut departures): (Vec<u32>, Vec<u32>) =
            ends.iter().partition(|&end| end % 2 == 1);
        let mut pair = |a: u32, b: u32| (partners[a as usize], partners[b as usize]) = (b, a);
        while let Some(arrival) = arrivals.pop_if(|_| !departures.is_empty()) {
            let turn = |place: &usize| {
                let (from, to) = (step(arrival), step(departures[*place]));
                let angle = to.cross(from).dot(normal.normalize()).atan2(from.dot(to));
                // Going back along a face that two solids share is the last choice.
                if angle.abs() > 179.99_f64.to_radians() { f64::MIN } else { angle }
            };
            let choices = 0..departures.len().min(MAX_CHOICES);
            let best = choices.max_by(|a, b| turn(a).total_cmp(&turn(b))).unwrap_or(0);
            pair(arrival, departures.swap_remove(best));
        }
        // What is left has no consistent winding.
        arrivals.append(&mut departures);
        arrivals.as_chunks().0.iter().for_each(|&[a, b]| pair(a, b));
    }
}
