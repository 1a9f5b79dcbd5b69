//! Selecting by rectangle, circle or lasso.

mod area;
mod area_test;
mod caps;
mod edges;
mod exact;
mod facing;
mod outline;
mod rim;
mod through;
mod vertices;
mod visible;

use fixedbitset::FixedBitSet;

pub use area::Area;
use area_test::AreaContext;

use crate::number_set::NumberSet;
use crate::{Object, ObjectId, Role, Scene, Selection};

impl Scene {
    /// The objects that an area takes.
    pub fn select(&self, area: &Area) -> Selection {
        area.filter.unless_cancelled(self.select_objects(area))
    }

    fn select_objects(&self, area: &Area) -> Selection {
        let (context, mut touched) = (&AreaContext::new(self, area), Vec::new());
        context.each_target(|test| {
            if test.is_touched() && !(area.enclosed && test.sticks_out()) {
                touched.push((test.instance.id, test.instance.object));
            }
        });
        let groups = area.by_tag.then(|| Groups::new(self, context, &touched));
        if let Some(groups) = &groups {
            touched.retain(|(_, object)| {
                groups.of(object).is_some_and(|it| groups.members[it].is_some())
            });
        }
        if area.visible && context.scene.has_occluders() {
            touched = visible::objects(context, touched);
        }
        let Some(mut groups) = groups else { return touched.iter().map(|&(id, _)| id).collect() };
        let group =
            |(_, object): &(_, &Object)| groups.of(object).and_then(|it| groups.members[it].take());
        touched.iter().filter_map(group).flatten().collect()
    }

    /// The triangles, segments, points and spheres that an area takes, as the parts of their objects.
    pub fn select_primitives(&self, area: &Area) -> Selection {
        let parts = primitives(&AreaContext::new(self, area), area.enclosed);
        area.selection(parts.into_iter().map(|(id, taken)| (id, taken.into())).collect())
    }

    /// The features that an area takes, as the parts of their objects.
    ///
    /// A feature touches if one of its primitives does, and is enclosed if all that is drawn of it is inside.
    pub fn select_features(&self, area: &Area) -> Selection {
        let context = &AreaContext::new(self, area);
        let features = |(id, primitives): (ObjectId, FixedBitSet)| {
            let (object, mut taken) = (self.get(id)?, NumberSet::default());
            let feature = |primitive: u32| object.mesh().feature(primitive);
            let mut last = None;
            for primitive in NumberSet::from(primitives).iter() {
                // A feature's primitives mostly follow one another.
                if let Some(new) = feature(primitive).filter(|&it| last.replace(it) != Some(it)) {
                    taken.insert(new);
                }
            }
            if area.enclosed && !taken.is_empty() {
                context.test(id, object).any_outside(&mut |primitive, escapes| {
                    if let Some(it) =
                        feature(primitive.id).filter(|&it| taken.contains(it) && escapes(primitive))
                    {
                        taken.remove(it);
                    }
                    false
                });
            }
            Some((id, taken))
        };
        area.selection(primitives(context, false).into_iter().filter_map(features).collect())
    }
}

fn primitives(context: &AreaContext, enclosed: bool) -> Vec<(ObjectId, FixedBitSet)> {
    if context.area.visible && context.scene.has_occluders() {
        return visible::primitives(context, enclosed);
    }
    let mut parts = Vec::new();
    context.each_target(|test| parts.push((test.instance.id, test.primitives(enclosed))));
    parts
}

/// The objects that share each tag that was touched. A map would add its code to the WebAssembly.
struct Groups {
    /// Ascending.
    tags: Vec<u64>,
    /// The targets of each, or `None` if the area must enclose them and does not.
    members: Vec<Option<Vec<ObjectId>>>,
}

impl Groups {
    fn new<'a>(
        scene: &'a Scene,
        context: &AreaContext<'a>,
        touched: &[(ObjectId, &Object)],
    ) -> Self {
        let mut tags: Vec<_> = touched.iter().map(|(_, object)| object.tag()).collect();
        tags.sort_unstable();
        tags.dedup();
        let (area, mut groups) =
            (context.area, Self { members: vec![Some(Vec::new()); tags.len()], tags });
        for (id, object) in scene.iter() {
            if let Some(place) = groups.of(object)
                && let Some(group) = &mut groups.members[place]
                && area.filter.role(id, object) == Role::Target
            {
                group.push(id);
                if area.enclosed && context.test(id, object).sticks_out() {
                    groups.members[place] = None;
                }
            }
        }
        groups
    }

    fn of(&self, object: &Object) -> Option<usize> {
        self.tags.binary_search(&object.tag()).ok()
    }
}
