//! The vertices that an area takes.

use fixedbitset::FixedBitSet;

use super::area::Area;
use super::area_test::{AreaContext, AreaTest, Containment};
use super::visible::{is_covered, touched_and_uncovered};
use crate::number_set::NumberSet;
use crate::{Scene, Selection};

impl Scene {
    /// The vertices that are drawn in an area, as the parts of their objects.
    ///
    /// A vertex is drawn if a primitive that it belongs to is drawn there. A sphere's is its centre.
    pub fn select_vertices(&self, area: &Area) -> Selection {
        let mut parts = Vec::new();
        AreaContext::new(self, area).each_target(|test| {
            if !(area.visible && is_covered(test)) {
                parts.push((test.instance.id, test.vertices().into()));
            }
        });
        area.selection(parts)
    }
}

impl AreaTest<'_, '_> {
    fn vertices(&self) -> FixedBitSet {
        let (mesh, primitives) = (self.instance.object.mesh().view(), touched_and_uncovered(self));
        let length = if primitives.is_empty() { 0 } else { mesh.vertex_count };
        let [mut tried, mut taken] = [length; 2].map(FixedBitSet::with_capacity);
        let takes_all = !self.context.area.visible && self.containment() == Containment::WITHIN;
        for id in NumberSet::from(primitives).iter() {
            for (corner, vertex) in mesh.vertices(id).into_iter().enumerate() {
                if takes_all || (!tried.put(vertex as usize) && self.takes_corner(id, corner)) {
                    taken.insert(vertex as usize);
                }
            }
        }
        taken
    }

    #[inline(never)]
    fn takes_corner(&self, id: u32, corner: usize) -> bool {
        let Self { context, instance, camera, outline, .. } = self;
        let primitive = &instance.object.mesh().view().get(id);
        let corner = instance.corner(primitive, corner);
        camera.is_in_range(corner.at)
            && outline.contains(camera.screen(corner.at))
            && instance.keeps(primitive, &corner)
            && (!context.area.visible
                || self.is_unhidden(&instance.intersection_at(primitive, corner)))
    }
}
