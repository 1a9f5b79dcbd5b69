//! Which objects and parts a query sees.

use pick3d::{Clip, Role};
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PySet};

use crate::arrays::{self, Any};
use crate::values::{self, choice};

const ROLES: [(&str, Role); 3] =
    [("target", Role::Target), ("blocker", Role::Blocker), ("absent", Role::Absent)];

#[pyclass(frozen, module = "pick3d")]
pub struct PartRoles(pub pick3d::PartRoles);

/// From numbers, a set of them, or a mask.
fn list(numbers: &Any) -> PyResult<Vec<u32>> {
    let numpy = numbers.py().import("numpy")?;
    let mut array =
        match numbers.is_instance_of::<PySet>() || numbers.is_instance_of::<PyFrozenSet>() {
            true => numpy.call_method1("fromiter", (numbers, "float64"))?,
            false => numpy.call_method1("asarray", (numbers,))?,
        };
    if array.getattr("dtype")?.eq("bool")? {
        array = numpy.call_method1("flatnonzero", (array,))?;
    }
    arrays::numbers(&array, "the numbers", 1, None)
}

#[pymethods]
impl PartRoles {
    #[new]
    fn new() -> Self {
        Self(pick3d::PartRoles::new())
    }

    fn with_features(&self, features: &Any, role: &str) -> PyResult<Self> {
        Ok(Self(self.0.clone().with_features(list(features)?, choice("role", &ROLES, role)?)))
    }

    fn with_other_features(&self, role: &str) -> PyResult<Self> {
        Ok(Self(self.0.clone().with_other_features(choice("role", &ROLES, role)?)))
    }

    fn with_primitives(&self, primitives: &Any, role: &str) -> PyResult<Self> {
        Ok(Self(self.0.clone().with_primitives(list(primitives)?, choice("role", &ROLES, role)?)))
    }

    fn with_vertices(&self, vertices: &Any, role: &str) -> PyResult<Self> {
        Ok(Self(self.0.clone().with_vertices(list(vertices)?, choice("role", &ROLES, role)?)))
    }
}

#[pyclass(frozen, module = "pick3d")]
pub struct Filter {
    targets: u32,
    blockers: u32,
    clip: Option<Clip>,
    part_roles: Option<pick3d::PartRoles>,
    two_sided: bool,
}

#[pymethods]
impl Filter {
    #[new]
    #[pyo3(signature = (*, targets=None, blockers=0, clip=None, clip_union=false, part_roles=None, two_sided=false))]
    fn new(
        targets: Option<u32>,
        blockers: u32,
        clip: Option<&Any>,
        clip_union: bool,
        part_roles: Option<&PartRoles>,
        two_sided: bool,
    ) -> PyResult<Self> {
        let (clip, part_roles) =
            (values::clip(clip, clip_union)?, part_roles.map(|it| it.0.clone()));
        Ok(Self { targets: targets.unwrap_or(!blockers), blockers, clip, part_roles, two_sided })
    }
}

pub fn core(filter: Option<&Filter>) -> pick3d::Filter<'_> {
    filter.map_or(pick3d::Filter::new(), |it| {
        pick3d::Filter::new()
            .with_layers(it.targets, it.blockers)
            .with_clip(&it.clip)
            .with_part_roles(&it.part_roles)
            .with_two_sided(it.two_sided)
    })
}
