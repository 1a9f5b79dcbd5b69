//! An id comes back as it was drawn.

use pick3d::{Filter, IdColor, IdFormat, IdRegion, Scene};

use crate::hosts::Host;
use crate::scenes::{Item, orthographic, perspective, triangle};

/// Ids that blending, multisampling, dithering or sRGB would turn into others.
pub fn easily_mixed() -> [Item; 5] {
    [
        Item::new(10, [[-5.0, 0.0, 0.0], [3.3, 0.0, 0.0], [-5.0, 5.0, 0.0]]),
        Item::new(30, [[3.3, 0.0, 0.0], [5.0, 5.0, 0.0], [-5.0, 5.0, 0.0]]),
        Item::quad(100, [-5.0, -5.0], [0.0, 0.0], 0.0),
        Item::quad(200, [-4.05, -4.05], [-1.05, -1.05], 1.0),
        Item::quad(128, [0.0, -5.0], [5.0, 0.0], 0.0),
    ]
}

pub fn ids_come_back_unmixed(mut host: impl Host) {
    let ids = host.ids(&IdRegion::whole(&orthographic()), &easily_mixed());
    assert_eq!(ids.distinct(), [10, 30, 100, 128, 200]);
    assert_eq!(ids.at([25.0, 75.0]).unwrap().id, 200);
}

pub fn a_large_id_is_exact_on_a_steep_triangle(mut host: impl Host) {
    let steep = Item::new(8_388_609, [[-1.0, -0.2, -0.2], [1.0, -0.2, -0.2], [0.0, 30.0, -90.0]]);
    let ids = host.ids(&IdRegion::whole(&perspective(100.0)), &[steep]);
    assert_eq!(ids.distinct(), [8_388_609]);
    assert!(ids.samples().count() > 3000);
}

pub fn the_widest_ids_survive(mut host: impl Host) {
    let region = IdRegion::around(&orthographic(), [50.0, 50.0], 0.0);
    let mut ids = vec![1, 255, 256, 65_535, 65_536, 0x03_02_01, IdColor::MAX_ID];
    if host.setup().format == IdFormat::Wide {
        ids.extend([IdColor::MAX_ID + 1, u32::MAX]);
    }
    for id in ids {
        assert_eq!(host.id(&region, &[Item::wall(id, 0.0)]), Some(id));
    }
}

pub fn the_background_is_a_miss(mut host: impl Host) {
    let (mut scene, view) = (Scene::new(), orthographic());
    let first = scene.insert(Item::new(0, triangle(0.0)).object()).unwrap();
    for (pixel, expected) in [([50.0, 50.0], Some(first)), ([42.0, 42.0], None)] {
        let region = IdRegion::around(&view, pixel, 0.0);
        let candidates = scene.candidates(&region, &Filter::new());
        assert_eq!(candidates.iter().len(), 1);
        let ids = host.ids(&region, &Item::all_of(&candidates));
        assert_eq!(ids.nearest().is_some(), expected.is_some());
        assert_eq!(candidates.resolve(&ids).map(|hit| hit.object), expected);
    }
}
