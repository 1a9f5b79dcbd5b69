//! A curve's dimensions, as JSON and as text.

use std::fmt;

use pick3d::Curve;
use serde::Serialize;

use crate::output::numbers;

#[derive(Serialize)]
pub struct Measured {
    closed: bool,
    length: f64,
    ends: [[f64; 3]; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    centre: Option<[f64; 3]>,
}

impl From<Curve> for Measured {
    fn from(Curve { closed, length, ends, circle, .. }: Curve) -> Self {
        let (radius, centre) = circle.map(|it| (it.radius, it.centre)).unzip();
        Self { closed, length, ends, radius, centre }
    }
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let show = |length: f64| numbers(&[length], length);
        write!(f, "{}, length {}", if self.closed { "closed" } else { "open" }, show(self.length))?;
        self.radius.iter().try_for_each(|&radius| write!(f, ", radius {}", show(radius)))
    }
}
