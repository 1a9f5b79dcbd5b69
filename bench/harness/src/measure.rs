//! What is measured, and the targets that it is held to.

/// One thing that is measured. Lower is better.
pub struct Measure {
    /// Its name in `--only` and in the report.
    pub name: &'static str,
    pub(crate) unit: &'static str,
    pub(crate) against: Against,
    pub(crate) targets: Option<Targets>,
}

/// What a measure's targets apply to.
pub enum Against {
    /// The ratio to the peer with the lowest figure.
    Fastest,
    /// The ratio to the fastest of the peers whose names start with this.
    Peer(&'static str),
    /// Our own figure.
    Nobody,
}

#[derive(Clone, Copy)]
pub(crate) struct Targets {
    pub must: f64,
    pub goal: f64,
}

impl Measure {
    /// A measure whose worst row must reach `must`, and should reach `goal`.
    pub const fn judged(
        name: &'static str,
        unit: &'static str,
        against: Against,
        [must, goal]: [f64; 2],
    ) -> Self {
        Self { name, unit, against, targets: Some(Targets { must, goal }) }
    }

    /// A measure that has ratios but no targets.
    pub const fn informative(name: &'static str, unit: &'static str) -> Self {
        Self { name, unit, against: Against::Fastest, targets: None }
    }
}
