//! Selecting by rectangle, circle or lasso.

mod area;
mod area_test;
mod caps;
mod exact;
mod outline;
mod selection;
mod through;
mod visible;

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

pub use area::Area;
use area_test::{AreaContext, AreaTest};
pub use selection::{Combine, Selection};

use crate::{Object, ObjectId, Role, Scene};

impl Scene {
    /// The objects that an area takes.
    pub fn select(&self, area: &Area) -> Selection {
        let (context, mut touched) = (&AreaContext::new(self, area), Vec::new());
        context.each_target(|test| {
            if test.is_touched() && !(area.enclosed && test.sticks_out()) {
                touched.push((test.instance.id, test.instance.object));
            }
        });
        let groups = area.by_tag.then(|| groups(self, context, &touched));
        if let Some(groups) = &groups {
            touched.retain(|(_, object)| groups[&object.tag()].is_some());
        }
        if area.visible && context.scene.has_surfaces() {
            touched = visible::objects(context, touched);
        }
        let Some(mut groups) = groups else { return touched.iter().map(|&(id, _)| id).collect() };
        let group = |(_, object): &(_, &Object)| groups.get_mut(&object.tag())?.take();
        touched.iter().filter_map(group).flatten().collect()
    }

    /// The triangles, segments, points and spheres that an area takes, as the parts of their objects.
    pub fn select_primitives(&self, area: &Area) -> Selection {
        let context = &AreaContext::new(self, area);
        if area.visible && context.scene.has_surfaces() {
            return Selection::from_parts(visible::primitives(context));
        }
        let mut parts = Vec::new();
        context.each_target(|test| parts.push((test.instance.id, test.primitives(area.enclosed))));
        Selection::from_parts(parts)
    }

    /// The vertices that are drawn in an area, as the parts of their objects.
    ///
    /// A vertex is drawn if a primitive that it belongs to is drawn there. A sphere's is its centre.
    pub fn select_vertices(&self, area: &Area) -> Selection {
        let mut parts = Vec::new();
        AreaContext::new(self, area)
            .each_target(|test| parts.push((test.instance.id, vertices(test))));
        Selection::from_parts(parts)
    }
}

fn vertices(test: &AreaTest) -> FixedBitSet {
    let AreaTest { context, instance, camera, outline, .. } = test;
    let (mesh, primitives) = (instance.object.mesh().view(), test.primitives(false));
    let length = if primitives.is_empty() { 0 } else { mesh.vertex_count };
    let [mut tried, mut taken] = [length; 2].map(FixedBitSet::with_capacity);
    for id in primitives.ones().map(|id| id as u32) {
        let primitive = mesh.get(id);
        for (vertex, corner) in mesh.vertices(id).into_iter().zip(instance.corners(&primitive)) {
            let is_taken = !tried.put(vertex as usize)
                && camera.ends.iter().all(|end| end.margin(corner.at) >= 0.0)
                && outline.contains(camera.screen(corner.at))
                && instance.keeps(&primitive, &corner)
                && (!context.area.visible
                    || test.is_unhidden(&instance.intersection_at(&primitive, corner)));
            if is_taken {
                taken.insert(vertex as usize);
            }
        }
    }
    taken
}

/// The targets of each tag that was touched, or `None` if the area must enclose them and does not.
fn groups<'a>(
    scene: &'a Scene,
    context: &AreaContext<'a>,
    touched: &[(ObjectId, &Object)],
) -> BTreeMap<u64, Option<Vec<ObjectId>>> {
    let (area, mut groups) = (context.area, BTreeMap::new());
    groups.extend(touched.iter().map(|(_, object)| (object.tag(), Some(Vec::new()))));
    for (id, object) in scene.iter() {
        if let Some(entry) = groups.get_mut(&object.tag())
            && let Some(group) = entry
            && area.filter.role(id, object) == Role::Target
        {
            group.push(id);
            if area.enclosed && context.test(id, object).sticks_out() {
                *entry = None;
            }
        }
    }
    groups
}
