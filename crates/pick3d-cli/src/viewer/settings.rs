//! The switches that outlast a model.

use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Settings {
    pub tool: Tool,
    pub method: Method,
    /// How far beside the pointer a pick reaches, in points.
    pub radius: f64,
    pub primitives: bool,
    pub enclosed: bool,
    pub visible: bool,
    pub id_colors: bool,
    pub smooth_edges: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            method: Method::Ray,
            radius: 3.0,
            primitives: false,
            enclosed: false,
            visible: true,
            id_colors: false,
            smooth_edges: true,
        }
    }
}

/// What the left button does.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Select,
    Rectangle,
    Lasso,
    Measure,
}

/// Named as in `pick3d pick --method`.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Ray,
    Sphere,
    Wgpu,
}
