//! Which of two intersections is the better answer.

use std::cmp::Reverse;

use crate::accel::Class;
use crate::instance::Intersection;
use crate::math::denoise;
use crate::{Kind, ObjectId};

/// The part of the rank that a whole object shares: its priority, then its dimensions. The lesser wins.
pub(super) fn precedence(class: &Class) -> (Reverse<i32>, u8) {
    let dimensions = match class.kind {
        Kind::Point => 0,
        Kind::Segment => 1,
        Kind::Triangle | Kind::Sphere | Kind::Cap => 2,
    };
    (Reverse(class.priority), dimensions)
}

/// The lesser wins, field by field.
#[derive(PartialEq, PartialOrd)]
pub(crate) struct Rank {
    precedence: (Reverse<i32>, u8),
    gap: f64,
    /// A triangle seen edge on can have no gap, yet it is not what is drawn there.
    is_beside: bool,
    distance: f64,
    object: ObjectId,
    primitive: u32,
}

impl Rank {
    #[inline(always)]
    pub fn of(found: &Intersection) -> Self {
        Self {
            precedence: precedence(&found.object.class()),
            gap: found.contact.gap,
            is_beside: !found.contact.is_crossing(),
            distance: denoise(found.contact.distance),
            object: found.id,
            primitive: found.primitive.id,
        }
    }
}
