//! All the curves of one object.

use std::fmt;
use std::sync::Arc;

use glam::DVec3;

use super::cuts::{CutCurve, cut_curves};
use super::measure::Curve;
use super::set::{CurveSet, Placed};
use crate::instance::Instance;
use crate::traverse::Context;
use crate::{Edges, Error, Filter, Object, ObjectId, Scene};

/// The curves of one object, to draw or to measure. Made by [`Scene::curves`].
///
/// A curve's edge is a segment, a boundary, a crease or a border between features. Edges chain
/// through each vertex where just two meet and turn by less than the angle. The object's own curves
/// come first, whole even where they are clipped, and then the outlines of its cuts.
pub struct Curves {
    id: ObjectId,
    object: Object,
    set: Arc<CurveSet>,
    cuts: Vec<CutCurve>,
}

impl Scene {
    /// An object's curves, with creases over an angle in radians. See [`Curves::DEFAULT_ANGLE`].
    ///
    /// # Errors
    /// If it is not in this scene, or the angle is negative or NaN.
    pub fn curves(&self, id: ObjectId, angle: f64, filter: &Filter) -> Result<Curves, Error> {
        let object = self.get(id).ok_or(Error::UnknownObject)?;
        Edges::checked(angle)?;
        let instance = &Instance::new(id, object, object.transform.offset, filter);
        let cuts = cut_curves(&Context::for_area(self, filter), instance, angle);
        Ok(Curves { id, object: object.clone(), set: self.curve_set(instance, angle), cuts })
    }
}

impl Curves {
    /// 30°, under which a cylinder of more than 12 sides has two curves.
    pub const DEFAULT_ANGLE: f64 = 30.0_f64.to_radians();

    /// How many there are.
    pub fn len(&self) -> usize {
        self.set.len() as usize + self.cuts.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One of them, by its [number](Curve::number).
    pub fn get(&self, number: u32) -> Option<Curve> {
        let instance = &self.instance();
        match number.checked_sub(self.set.len()) {
            None => Some(Placed { set: &self.set, instance }.curve(number)),
            Some(cut) => Some(self.cuts.get(cut as usize)?.curve(instance, number)),
        }
    }

    /// All of them, in the order of their numbers.
    pub fn iter(&self) -> impl Iterator<Item = Curve> {
        (0..).map_while(|number| self.get(number))
    }

    /// A curve's vertices in world space, as a line strip: a closed one ends on its first point.
    ///
    /// A number past the last gives none.
    pub fn points(&self, number: u32) -> Vec<[f64; 3]> {
        let instance = &self.instance();
        let edges: Vec<[DVec3; 2]> = match number.checked_sub(self.set.len()) {
            None => self
                .set
                .edges_of(number)
                .map(|it| Placed { set: &self.set, instance }.points(it))
                .collect(),
            Some(cut) => {
                let stretches =
                    self.cuts.get(cut as usize).into_iter().flat_map(|it| &it.stretches);
                stretches.map(|it| it.ends.map(|end| end.at + instance.origin)).collect()
            }
        };
        edges.iter().map(|it| it[0]).chain(edges.last().map(|it| it[1])).map(Into::into).collect()
    }

    fn instance(&self) -> Instance<'_> {
        Instance::new(self.id, &self.object, self.object.transform.offset, &Filter::new())
    }
}

impl fmt::Debug for Curves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
