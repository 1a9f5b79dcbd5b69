//! The curves of one geometry, under one shape of transform and one set of roles.

use std::sync::{Arc, OnceLock};

use glam::{DMat3, DVec3};

use super::measure::{Curve, Measure, runs_on};
use crate::instance::Instance;
use crate::intersect::SurfacePoint;
use crate::math::{DAabb, Transform};
use crate::topology::{Chains, CreaseTest, Edges, Hinges, Side, UNPAIRED};
use crate::{Geometry, Indices, PartRoles, Role};

/// All that a set depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Key {
    pub geometry: u64,
    pub angle: f64,
    /// The placement's matrix, unless that keeps shapes as they are.
    pub distortion: Option<DMat3>,
    pub roles: [Option<PartRoles>; 3],
}

impl Key {
    pub fn new(instance: &Instance, angle: f64) -> Self {
        let distortion =
            Some(instance.transform.linear).filter(|_| !instance.transform.is_similarity());
        let roles = instance.part_roles.map(Option::<&_>::cloned);
        Self { geometry: instance.object.geometry().id(), angle, distortion, roles }
    }
}

pub(crate) struct CurveSet {
    pub(super) key: Key,
    hinges: Arc<Hinges>,
    /// Curve after curve: each edge's hinge times 2, plus the end by which it is entered.
    edges: Vec<u32>,
    /// Each curve's first edge. It is measured with the key's distortion applied.
    curves: Vec<(u32, Measure)>,
    /// The curves that lie on circles.
    pub circles: Vec<u32>,
    /// A box around the centres that lie outside the geometry's box, where no search of it finds them.
    pub outliers: Option<DAabb>,
    /// The edges and the centres as geometry, which has an index. Most sets are never searched.
    searchable: OnceLock<[Geometry; 2]>,
}

impl CurveSet {
    /// The hinges must hold every one that the key can make an edge.
    pub(super) fn new(instance: &Instance, key: Key, hinges: Arc<Hinges>) -> Self {
        let mesh = instance.object.mesh();
        let shape = Transform::new(key.distortion.unwrap_or(DMat3::IDENTITY), DVec3::ZERO);
        let noise = shape.uncertainty(mesh.aabb.magnitude().into());
        let (is_plain, mut chosen) = (!instance.has_part_roles() && !shape.is_flat, Vec::new());
        let mut choose = |hinge: u32, is_crease: bool| {
            let sides = || hinges.sides(hinge);
            if is_crease
                || (is_plain && sides().len() == 1)
                || is_edge(instance, &shape, sides(), key.angle)
            {
                chosen.push(hinge);
            }
        };
        if is_plain {
            hinges
                .each_sharp(&CreaseTest::new(shape.linear, key.angle).with_borders(), &mut choose);
        } else {
            (0..hinges.len()).for_each(|hinge| choose(hinge, false));
        }
        let point_of = |end: u32| hinges.ends(chosen[end as usize / 2])[end as usize % 2];
        let at = |end: u32| shape.vector(hinges.points[point_of(end) as usize]);

        let mut ends: Vec<_> = (0..2 * chosen.len() as u32)
            .map(|end| u64::from(point_of(end)) << 32 | u64::from(end))
            .collect();
        ends.sort_unstable();
        let mut partners = vec![UNPAIRED; ends.len()];
        for meeting in ends.chunk_by(|a, b| a >> 32 == b >> 32) {
            if let &[a, b] = meeting
                && let (a, b) = (a as u32, b as u32)
                && runs_on(at(a) - at(a ^ 1), at(b ^ 1) - at(b), key.angle, noise)
            {
                (partners[a as usize], partners[b as usize]) = (b, a);
            }
        }

        let (Chains { entries, chains }, mut points) = (Chains::new(&partners), Vec::new());
        let measure = |(range, is_closed): (std::ops::Range<usize>, bool)| {
            points.clear();
            points.extend(entries[range.clone()].iter().map(|&end| at(end)));
            points.push(at(entries[range.end - 1] ^ 1));
            (range.start as u32, Measure::new(&points, is_closed, noise))
        };
        let curves: Vec<_> = chains.into_iter().map(measure).collect();
        let edges = entries.iter().map(|&end| 2 * chosen[end as usize / 2] + end % 2).collect();
        let circles =
            (0..curves.len() as u32).filter(|&it| curves[it as usize].1.circle.is_some()).collect();

        let (inverse, own) = (shape.linear.inverse(), mesh.aabb.at(DVec3::ZERO));
        let centres = curves.iter().filter_map(|it| Some(it.1.circle.as_ref()?.centre));
        let is_outside = |centre: &DVec3| {
            let local = inverse * *centre;
            !(own.min.cmple(local) & local.cmple(own.max)).all() || shape.is_flat
        };
        let outliers = centres
            .filter(is_outside)
            .map(|it| DAabb::new(it, DVec3::ZERO))
            .reduce(|a, b| a.union(&b));
        Self { key, hinges, edges, curves, circles, outliers, searchable: OnceLock::new() }
    }

    pub fn len(&self) -> u32 {
        self.curves.len() as u32
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn measure(&self, curve: u32) -> &Measure {
        &self.curves[curve as usize].1
    }

    pub fn edges_of(&self, curve: u32) -> std::ops::Range<u32> {
        let end = self.curves.get(curve as usize + 1).map_or(self.edges.len() as u32, |it| it.0);
        self.curves[curve as usize].0..end
    }

    pub fn curve_of(&self, edge: u32) -> u32 {
        self.curves.partition_point(|it| it.0 <= edge) as u32 - 1
    }

    /// The numbers of the sides that lie along an edge, ascending.
    pub fn sides(&self, edge: u32) -> &[u32] {
        self.hinges.sides(self.edges[edge as usize] / 2)
    }

    /// In object space, in the order of the curve.
    pub fn ends(&self, edge: u32) -> [DVec3; 2] {
        let entry = self.edges[edge as usize];
        [entry, entry ^ 1]
            .map(|end| self.hinges.points[self.hinges.ends(end / 2)[end as usize % 2] as usize])
    }

    /// A segment for each edge, in object space, and a point for each of [`Self::circles`], as measured.
    pub fn searchable(&self) -> &[Geometry; 2] {
        self.searchable.get_or_init(|| {
            let narrow = |point: DVec3| point.as_vec3().to_array();
            let ends: Vec<_> =
                (0..self.edges.len() as u32).flat_map(|edge| self.ends(edge)).map(narrow).collect();
            let centres =
                self.curves.iter().filter_map(|it| Some(narrow(it.1.circle.as_ref()?.centre)));
            let both = [
                Geometry::segments(ends, Indices::SEQUENTIAL),
                Geometry::points(centres.collect::<Vec<_>>()),
            ];
            both.map(|it| {
                it.or_else(|_| Geometry::points(Vec::<f32>::new())).expect("no points are valid")
            })
        })
    }

    /// From the space that its curves are measured in, given that from object space.
    pub fn placement(&self, transform: &Transform) -> Transform {
        if self.key.distortion.is_some() {
            Transform::translation(transform.offset)
        } else {
            *transform
        }
    }
}

/// A border between features is an edge, however flat.
fn is_edge(instance: &Instance, shape: &Transform, sides: &[u32], angle: f64) -> bool {
    let mesh = instance.object.mesh();
    let is_there =
        |side: &&u32| !instance.has_part_roles() || instance.role_of(**side / 3) != Role::Absent;
    // A transform that flattens a solid collapses its sides.
    let view = &mesh.view();
    let is_whole = |side: &&u32| !shape.is_flat || instance.is_proper(&view.get(**side / 3));
    let sides = sides.iter().filter(is_there).filter(is_whole);
    let mut features = sides.clone().map(|side| mesh.feature(side / 3));
    let Some(first) = features.next() else { return false };
    features.any(|other| other != first)
        || Edges::Creases(angle).include(mesh.kind, sides.map(|&it| Side::new(view, it)), shape)
}

/// A set as one instance draws it.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'p, 'a> {
    pub set: &'p CurveSet,
    pub instance: &'p Instance<'a>,
}

impl Placed<'_, '_> {
    /// The target sides along an edge, each with its ends in the order of the curve.
    pub fn stretches(&self, edge: u32) -> impl Iterator<Item = (Side, [SurfacePoint; 2])> {
        let Self { set, instance } = *self;
        let (view, [from, to]) = (instance.object.mesh().view(), set.ends(edge));
        let is_target = move |side: &&u32| {
            !instance.has_part_roles() || instance.role_of(**side / 3) == Role::Target
        };
        let sides =
            set.sides(edge).iter().filter(is_target).map(move |&side| Side::new(&view, side));
        sides.filter(move |it| instance.is_proper(&it.primitive)).map(move |side| {
            let ([a, b], ends @ [start, end]) =
                (side.corners().map(|at| side.primitive.corners[at]), instance.ends(&side));
            (side, if (b - a).as_dvec3().dot(to - from) >= 0.0 { ends } else { [end, start] })
        })
    }

    /// In world space.
    pub fn points(&self, edge: u32) -> [DVec3; 2] {
        let transform = &self.instance.object.transform;
        self.set.ends(edge).map(|end| transform.vector(end) + transform.offset)
    }

    pub fn curve(&self, number: u32) -> Curve {
        let edges = self.set.edges_of(number);
        let ends = [self.points(edges.start)[0], self.points(edges.end - 1)[1]];
        self.set.measure(number).curve(
            number,
            ends,
            &self.set.placement(&self.instance.object.transform),
        )
    }
}
