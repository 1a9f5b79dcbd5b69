//! Selecting by rectangle, circle or lasso.

mod area;
mod caps;
mod exact;
mod outline;
mod selection;
mod subject;
mod through;
mod visible;

use std::collections::BTreeMap;

pub use area::Area;
use fixedbitset::FixedBitSet;
use outline::flat::Rect;
pub use selection::{Combine, Selection};
use subject::Subject;

use crate::index::{Budget, Region};
use crate::{Object, ObjectId, Role, Scene};

impl Scene {
    /// The objects that an area takes.
    pub fn select(&self, area: &Area) -> Selection {
        let budget = Budget::for_area();
        let mut touched = Vec::new();
        self.each_target(area, &budget, |subject| {
            if subject.is_touched(&budget) && !(area.enclosed && subject.sticks_out(&budget)) {
                touched.push((subject.placed.id, subject.placed.object));
            }
        });
        let groups = area.by_tag.then(|| self.groups(area, &touched, &budget));
        if let Some(groups) = &groups {
            touched.retain(|(_, object)| groups[&object.tag()].is_some());
        }
        if area.visible {
            touched = visible::objects(self, area, &touched);
        }
        let Some(mut groups) = groups else { return touched.iter().map(|&(id, _)| id).collect() };
        touched
            .iter()
            .filter_map(|(_, object)| groups.get_mut(&object.tag())?.take())
            .flatten()
            .collect()
    }

    /// The triangles, segments, points and spheres that an area takes, as the parts of their objects.
    pub fn select_primitives(&self, area: &Area) -> Selection {
        let budget = Budget::for_area();
        let mut taken = Vec::new();
        self.each_target(area, &budget, |subject| {
            let primitives = subject.primitives(area.enclosed, &budget);
            if !primitives.is_empty() {
                taken.push((subject.placed.id, primitives));
            }
        });
        Selection::from_parts(if area.visible {
            visible::primitives(self, area, taken)
        } else {
            taken
        })
    }

    /// The vertices that are drawn in an area, as the parts of their objects.
    ///
    /// A vertex is drawn if a primitive that it belongs to is drawn there. A sphere's is its centre.
    pub fn select_vertices(&self, area: &Area) -> Selection {
        let budget = Budget::for_area();
        let mut taken = Vec::new();
        self.each_target(area, &budget, |subject| {
            let vertices = self.vertices(area, subject, &subject.primitives(false, &budget));
            if !vertices.is_clear() {
                taken.push((subject.placed.id, vertices));
            }
        });
        Selection::from_parts(taken)
    }

    fn vertices(&self, area: &Area, subject: &Subject, primitives: &FixedBitSet) -> FixedBitSet {
        let Subject { placed, lens, outline, .. } = subject;
        let arrays = placed.object.geometry().primitives();
        let length = if primitives.is_empty() { 0 } else { arrays.vertex_count };
        let [mut tried, mut taken] = [length; 2].map(FixedBitSet::with_capacity);
        for id in primitives.ones().map(|id| id as u32) {
            let primitive = arrays.get(id);
            for (vertex, corner) in arrays.vertices(id).into_iter().zip(placed.corners(&primitive))
            {
                let is_taken = !tried.put(vertex as usize)
                    && lens.ends.iter().all(|end| end.margin(corner.at) >= 0.0)
                    && outline.contains(lens.screen(corner.at))
                    && placed.keeps(&primitive, &corner)
                    && !(area.visible
                        && self.hides(lens, &area.filter, &placed.find_at(&primitive, corner)));
                if is_taken {
                    taken.insert(vertex as usize);
                }
            }
        }
        taken
    }

    /// The targets of each tag that was touched, or `None` if the area must enclose them and does not.
    fn groups(
        &self,
        area: &Area,
        touched: &[(ObjectId, &Object)],
        budget: &Budget,
    ) -> BTreeMap<u64, Option<Vec<ObjectId>>> {
        let mut groups = BTreeMap::new();
        groups.extend(touched.iter().map(|(_, object)| (object.tag(), Some(Vec::new()))));
        for (id, object) in self.iter() {
            if let Some(entry) = groups.get_mut(&object.tag())
                && let Some(group) = entry
                && area.filter.role(id, object) == Role::Target
            {
                group.push(id);
                if area.enclosed && Subject::new(area, id, object).sticks_out(budget) {
                    *entry = None;
                }
            }
        }
        groups
    }

    fn each_target<'a>(
        &'a self,
        area: &'a Area,
        budget: &Budget,
        mut visit: impl FnMut(&Subject<'a>),
    ) {
        self.each_within(area, &area.outline.bounds, budget, &mut |id, object| {
            if area.filter.role(id, object) == Role::Target {
                visit(&Subject::new(area, id, object));
            }
        });
    }

    /// Visits the objects that may reach a rectangle on the screen.
    fn each_within<'a>(
        &'a self,
        area: &Area,
        rect: &Rect,
        budget: &Budget,
        visit: &mut dyn FnMut(ObjectId, &'a Object),
    ) {
        let lens = &area.view.lens;
        let frustum = lens.frustum(rect.min, rect.max);
        self.objects_in(Region::Frustum(&frustum), lens.origin, budget, None, |id, object| {
            visit(id, object);
            f64::INFINITY
        });
    }
}
