//! The tree validators, over a whole scene.

use crate::Scene;

pub fn validate(scene: &Scene) {
    let indexed = scene.index().validate();
    let objects =
        scene.iter().filter_map(|(id, object)| Some((id.index(), object.aabb()?, object)));
    assert_eq!(indexed.len(), scene.iter().filter(|(_, it)| it.aabb().is_some()).count());
    for ((slot, aabb, class), (index, wanted, object)) in indexed.into_iter().zip(objects) {
        assert_eq!((slot, aabb, class.kind), (index, wanted, object.class().kind));
        assert!(class.priority >= object.priority() && class.width >= object.class().width);
    }
    let mut seen = std::collections::HashSet::new();
    for (_, object) in scene.iter().filter(|(_, object)| seen.insert(object.geometry().id())) {
        object.geometry().index().validate(&object.mesh().view());
    }
}
