//! What a section asks, and what it answers.

use glam::{DVec3, DVec4};

use super::cut::{Cut, Stretch};
use crate::accel::Class;
use crate::instance::Instance;
use crate::math::{Plane, denoise, sort_by};
use crate::traverse::Context;
use crate::volume::Region;
use crate::{Clip, Error, Filter, Kind, ObjectId, Scene};

/// One outline in which a plane cuts an object, in world space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SectionOutline {
    /// The object.
    pub object: ObjectId,
    /// The caller's tag for it.
    pub tag: u64,
    /// Whether a last side runs from the last point back to the first, which is not repeated.
    pub closed: bool,
    /// The sum of its sides.
    pub length: f64,
    /// Seen from the side that is cut away, they run anticlockwise round a solid, clockwise round a hole.
    pub points: Vec<[f64; 3]>,
    /// The triangle that each side lies on. Side `n` starts at point `n`.
    pub primitives: Vec<u32>,
}

impl Scene {
    /// The outlines in which a plane cuts the targets' triangles: by object, and the longest first.
    ///
    /// The plane `[a, b, c, d]` keeps `ax + by + cz + d >= 0`, and a vertex on it counts as kept.
    /// Clip planes trim the outlines; this plane may be among them.
    ///
    /// # Errors
    /// If the plane is not finite or has no normal.
    pub fn section(&self, plane: [f64; 4], filter: &Filter) -> Result<Vec<SectionOutline>, Error> {
        Clip::check_plane(&plane)?;
        let row = DVec4::from(plane);
        let plane = Plane::from_row(row / row.truncate().abs().max_element());
        let (context, mut outlines) = (&Context::for_area(self, filter), Vec::new());
        let slab = [1.0, -1.0, 1.0, -1.0, 1.0, -1.0].map(|sign| plane.scaled(sign));
        let region = |class: &Class| {
            (class.kind == Kind::Triangle).then_some(Region::Planes(DVec3::ZERO, &slab))
        };
        context.each_target(&region, &mut |instance, _| {
            // Far from the world's origin, the object's own keeps the precision of its vertices.
            let instance = &instance.seen_from(instance.object.transform.offset);
            let local = Plane::new(plane.normal, plane.at(instance.origin));
            let cut = Cut::within_clips(context, instance, &local);
            outlines.extend(cut.chains().map(|(sides, closed)| outline(instance, sides, closed)));
            false
        });
        sort_by(&mut outlines, |a, b| {
            a.object.cmp(&b.object).then(denoise(b.length).total_cmp(&denoise(a.length)))
        });
        Ok(filter.unless_cancelled(outlines))
    }
}

fn outline(instance: &Instance, sides: &[Stretch], closed: bool) -> SectionOutline {
    let last = sides.last().filter(|_| !closed).map(|side| side.ends[1]);
    let points = sides.iter().map(|side| side.ends[0]).chain(last);
    SectionOutline {
        object: instance.id,
        tag: instance.object.tag(),
        closed,
        length: sides.iter().map(|side| side.step().length()).sum(),
        points: points.map(|point| (point.at + instance.origin).into()).collect(),
        primitives: sides.iter().map(|side| side.primitive).collect(),
    }
}
