//! Areas on screen, volumes in the world, and the selections that they give.

use pick3d::{Combine, OverlapQuery, Scene, Selection};

use crate::filter::{filtered, pick3d_filter};
use crate::handles::Table;
use crate::memory::{Growable, In, Out};
use crate::scene::{SCENES, pick3d_scene};
use crate::status::{Result, bad, guard, pick3d_status};
use crate::values::{
    PICK3D_LEVEL_EDGES, PICK3D_LEVEL_FEATURES, PICK3D_LEVEL_OBJECTS, PICK3D_LEVEL_PRIMITIVES,
    PICK3D_LEVEL_VERTICES, decode, edges, pick3d_level, pick3d_matrix, pick3d_object_id,
};
use crate::view::{VIEWS, pick3d_view};

static SELECTIONS: Table<Selection> = Table::new("selection");

/// A set of objects, or of their parts.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_selection {
    pub id: u64,
}

pub type pick3d_shape = u32;
/// Between two opposite corners.
pub const PICK3D_SHAPE_RECTANGLE: pick3d_shape = 0;
/// About one point.
pub const PICK3D_SHAPE_CIRCLE: pick3d_shape = 1;
/// What the points wind round.
pub const PICK3D_SHAPE_LASSO: pick3d_shape = 2;

pub type pick3d_combine = u32;
pub const PICK3D_COMBINE_REPLACE: pick3d_combine = 0;
pub const PICK3D_COMBINE_ADD: pick3d_combine = 1;
pub const PICK3D_COMBINE_SUBTRACT: pick3d_combine = 2;
pub const PICK3D_COMBINE_TOGGLE: pick3d_combine = 3;

/// By default it takes the objects that touch it, hidden or not.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_area {
    pub struct_size: usize,
    pub view: pick3d_view,
    pub shape: pick3d_shape,
    pub level: pick3d_level,
    /// Pixels, two numbers each.
    pub points: In<f64>,
    pub point_count: usize,
    /// Of a circle.
    pub radius: f64,
    pub filter: In<pick3d_filter>,
    /// For edges: triangles that meet at more than this make one. Zero means 30 degrees.
    pub crease_angle: f64,
    pub all_edges: bool,
    /// Takes only what is wholly inside.
    pub enclosed: bool,
    /// Leaves out what is hidden.
    pub visible: bool,
    /// The objects of one tag count as one.
    pub by_tag: bool,
}

impl Growable for pick3d_area {}

/// A sphere; or with `is_box`, a box. Objects are surfaces: a sphere inside one touches nothing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_overlap_query {
    pub struct_size: usize,
    pub centre: [f64; 3],
    pub radius: f64,
    /// Two opposite ones of the box.
    pub corners: [[f64; 3]; 2],
    /// Places the box.
    pub transform: pick3d_matrix,
    pub filter: In<pick3d_filter>,
    pub level: pick3d_level,
    pub is_box: bool,
    pub enclosed: bool,
}

impl Growable for pick3d_overlap_query {}

fn select(scene: &Scene, desc: pick3d_area) -> Result<Selection> {
    let view = VIEWS.get(desc.view.id)?;
    let points = desc.points.cast::<[f64; 2]>().slice(desc.point_count, "points")?;
    let mut area = match (desc.shape, points) {
        (PICK3D_SHAPE_RECTANGLE, &[from, to]) => view.rectangle(from, to),
        (PICK3D_SHAPE_CIRCLE, &[centre]) => view.circle(centre, desc.radius),
        (PICK3D_SHAPE_LASSO, _) => view.lasso(points),
        _ => return bad("an area is a rectangle of two points, a circle of one, or a lasso"),
    }?;
    area = if desc.enclosed { area.enclosed() } else { area };
    area = if desc.visible { area.visible() } else { area };
    area = if desc.by_tag { area.by_tag() } else { area };
    filtered(desc.filter, |filter| {
        let area = &area.with_filter(filter);
        Ok(match desc.level {
            PICK3D_LEVEL_OBJECTS => scene.select(area),
            PICK3D_LEVEL_PRIMITIVES => scene.select_primitives(area),
            PICK3D_LEVEL_VERTICES => scene.select_vertices(area),
            PICK3D_LEVEL_FEATURES => scene.select_features(area),
            PICK3D_LEVEL_EDGES => {
                scene.select_edges(area, edges(desc.all_edges, desc.crease_angle))
            }
            other => return bad(format!("{other} is no level")),
        })
    })
}

fn overlap(scene: &Scene, desc: pick3d_overlap_query) -> Result<Selection> {
    let query = match desc.corners {
        [from, to] if desc.is_box => OverlapQuery::obb(from, to, desc.transform.read()?),
        _ => OverlapQuery::sphere(desc.centre, desc.radius),
    }?;
    let query = if desc.enclosed { query.enclosed() } else { query };
    filtered(desc.filter, |filter| {
        let query = &query.with_filter(filter);
        Ok(match desc.level {
            PICK3D_LEVEL_OBJECTS => scene.overlap(query),
            PICK3D_LEVEL_PRIMITIVES => scene.overlap_primitives(query),
            PICK3D_LEVEL_VERTICES => scene.overlap_vertices(query),
            PICK3D_LEVEL_FEATURES => scene.overlap_features(query),
            other => return bad(format!("{other} is no level that a volume takes")),
        })
    })
}

fn issue(selection: Selection) -> pick3d_selection {
    pick3d_selection { id: SELECTIONS.insert(selection) }
}

/// Makes a selection, which you destroy.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_select(
    scene: pick3d_scene,
    area: In<pick3d_area>,
    selection: Out<pick3d_selection>,
) -> pick3d_status {
    guard(|| {
        selection.set("selection", || select(&SCENES.get(scene.id)?, area.read("area")?).map(issue))
    })
}

/// Makes a selection, which you destroy.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_overlap(
    scene: pick3d_scene,
    query: In<pick3d_overlap_query>,
    selection: Out<pick3d_selection>,
) -> pick3d_status {
    guard(|| {
        selection
            .set("selection", || overlap(&SCENES.get(scene.id)?, query.read("query")?).map(issue))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_selection_destroy(selection: pick3d_selection) -> pick3d_status {
    guard(|| SELECTIONS.remove(selection.id))
}

/// Changes a selection by another of the same level.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_selection_combine(
    selection: pick3d_selection,
    how: pick3d_combine,
    other: pick3d_selection,
) -> pick3d_status {
    guard(|| {
        let ways = [Combine::Replace, Combine::Add, Combine::Subtract, Combine::Toggle];
        let (how, other) = (decode(&ways, how, "way to combine")?, SELECTIONS.get(other.id)?);
        SELECTIONS.with(selection.id, |selection| {
            selection.combine(how, &other);
            Ok(())
        })
    })
}

/// In the order of insertion.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_selection_objects(
    selection: pick3d_selection,
    objects: Out<pick3d_object_id>,
    capacity: usize,
    count: Out<usize>,
) -> pick3d_status {
    guard(|| {
        count.set("count", || {
            SELECTIONS.with(selection.id, |it| objects.fill(capacity, it.objects().map(Into::into)))
        })
    })
}

/// The numbers of what was taken of one object, ascending.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_selection_parts(
    selection: pick3d_selection,
    object: pick3d_object_id,
    parts: Out<u32>,
    capacity: usize,
    count: Out<usize>,
) -> pick3d_status {
    guard(|| {
        count.set("count", || {
            SELECTIONS.with(selection.id, |it| parts.fill(capacity, it.parts(object.into())))
        })
    })
}
