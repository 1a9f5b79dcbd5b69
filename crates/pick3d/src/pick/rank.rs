//! Which of two finds is the better answer.

use std::cmp::Reverse;

use crate::intersect::Find;
use crate::math::denoise;
use crate::{Kind, Object, ObjectId};

/// The part of the rank that a whole object shares. The lesser wins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Class {
    priority: Reverse<i32>,
    dimensions: u8,
}

impl Class {
    #[inline]
    pub fn of(object: &Object) -> Self {
        let dimensions = match object.geometry().kind() {
            Kind::Point => 0,
            Kind::Segment => 1,
            Kind::Triangle | Kind::Sphere | Kind::Cap => 2,
        };
        Self { priority: Reverse(object.priority()), dimensions }
    }
}

/// The lesser wins, field by field.
#[derive(PartialEq, PartialOrd)]
pub(crate) struct Rank {
    class: Class,
    gap: f64,
    /// A triangle seen edge on can have no gap, yet it is not what is drawn there.
    is_beside: bool,
    distance: f64,
    object: ObjectId,
    primitive: u32,
}

impl Rank {
    #[inline(always)]
    pub fn of(find: &Find) -> Self {
        Self {
            class: Class::of(find.object),
            gap: find.contact.gap,
            is_beside: !find.contact.is_crossing(),
            distance: denoise(find.contact.distance),
            object: find.id,
            primitive: find.primitive.id,
        }
    }
}
