//! The switches that outlast a model.

use serde::{Serialize, Serializer};

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Settings {
    pub tool: Tool,
    pub method: Method,
    /// How far beside the pointer a pick reaches, in points.
    pub radius: f64,
    #[serde(flatten)]
    pub level: Level,
    pub enclosed: bool,
    pub visible: bool,
    /// Whether measurements snap to the part, and not to its triangles.
    pub curves: bool,
    pub fill: bool,
    /// Whether the panel shows the objects in place of the switches.
    pub tree: bool,
    pub id_colors: bool,
    pub smooth_edges: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            method: Method::Ray,
            radius: 3.0,
            level: Level::Objects,
            enclosed: false,
            visible: true,
            curves: true,
            fill: true,
            tree: false,
            id_colors: false,
            smooth_edges: true,
        }
    }
}

/// What is hovered and selected.
#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Objects,
    Faces,
    Primitives,
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([
            ("primitives", *self == Self::Primitives),
            ("faces", *self == Self::Faces),
        ])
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
