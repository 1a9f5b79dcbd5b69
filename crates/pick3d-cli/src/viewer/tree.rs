//! The model's objects as the rows of a tree.

use std::ops::Range;

use crate::model::Model;
use crate::output::inert;

/// Only the nearest this many nodes above an object get rows.
const MOST_DEPTH: usize = 24;

pub struct Row {
    pub name: String,
    pub depth: usize,
    /// The numbers of the objects at or under it. A file lists those one after another.
    pub objects: Range<u32>,
    /// The place of the next row that is not under it.
    pub end: usize,
}

/// A glTF node is known by its number, and anything else by its name.
type Step<'a> = (Option<u32>, &'a str);

/// Depth first. The objects of one node are one row, as a part of several materials is one thing.
pub fn rows(model: &Model) -> Vec<Row> {
    let (mut rows, mut open) = (Vec::<Row>::new(), Vec::<(Step, usize)>::new());
    for object in 0..model.scene().len() as u32 {
        let path = path(model, object.into());
        let shared = open.iter().zip(&path).take_while(|(open, step)| open.0 == **step).count();
        open.truncate(shared);
        for (depth, &step) in path.iter().enumerate().skip(shared) {
            open.push((step, rows.len()));
            let name = match step {
                (Some(node), "") => format!("node {node}"),
                (_, name) => inert(name),
            };
            rows.push(Row { name, depth, objects: object..object, end: 0 });
        }
        for &(_, place) in &open {
            (rows[place].objects.end, rows[place].end) = (object + 1, rows.len());
        }
    }
    rows
}

/// From the top down.
fn path(model: &Model, object: u64) -> Vec<Step<'_>> {
    let (own, name) = (model.node(object), model.name(object));
    let mut path = vec![(own, name)];
    if let Some(file) = model.file() {
        let node = |number: u32| &file.nodes()[number as usize];
        let above = std::iter::successors(own, |&it| node(it).parent()).skip(1);
        path.extend(
            above.take(MOST_DEPTH).map(|it| (Some(it), node(it).name().unwrap_or_default())),
        );
        path.extend(
            file.parents(model.id(object)).take_while(|_| own.is_none()).map(|it| (None, it)),
        );
    }
    path.reverse();
    path
}
