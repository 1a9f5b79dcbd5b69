//! The right pixels are drawn and read.

use glam::{DMat4, DVec3};
use pick3d::{ClipSpace, IdFormat, IdRegion};

use crate::hosts::Host;
use crate::scenes::{Item, orthographic, perspective, projection, triangle, view, viewport};

/// A stripe of id 1 + row for each of the top five rows, with id 100 over the third column.
pub fn stripes() -> Vec<Item> {
    let stripe = |row: u8| {
        let top = 5.0 - 0.1 * f32::from(row);
        Item::quad(1 + u32::from(row), [-5.0, top - 0.1], [5.0, top], 0.0)
    };
    (0..5).map(stripe).chain([Item::quad(100, [-4.8, -5.0], [-4.7, 5.0], 1.0)]).collect()
}

pub fn check_stripes(host: &mut impl Host, width: u32) {
    let region = IdRegion::rectangle(&orthographic(), [0, 0], [width, 5]);
    let seen: Vec<_> = host.ids(&region, &stripes()).samples().map(|sample| sample.id).collect();
    let row = |row: u32| (0..width).map(move |column| if column == 2 { 100 } else { 1 + row });
    assert_eq!(seen, (0..5).flat_map(row).collect::<Vec<_>>(), "{width} wide");
}

pub fn rows_are_right_at_any_width(mut host: impl Host) {
    [3, 63, 64, 65].into_iter().for_each(|width| check_stripes(&mut host, width));
}

pub fn the_pick_view_is_one_sample_wide(mut host: impl Host) {
    let items = [Item::quad(1, [-4.0, -4.0], [0.0, 4.0], -5.0), Item::wall(2, -6.0)];
    for far in [100.0, 1e5] {
        let ids = [49.99, 50.01]
            .map(|x| host.id(&IdRegion::around(&perspective(far), [x, 50.0], 0.0), &items));
        assert_eq!(ids, [Some(1), Some(2)], "far {far}");
    }
}

pub fn a_radius_finds_the_nearest_id(mut host: impl Host) {
    let items = [
        Item::quad(1, [0.35, -1.0], [1.0, 1.0], 5.0),
        Item::quad(2, [-1.0, 0.25], [0.2, 1.0], 0.0),
        // In the square about the pointer, but not in the circle.
        Item::quad(3, [-1.0, -1.0], [-0.35, -0.35], 0.0),
    ];
    let around = |radius| IdRegion::around(&orthographic(), [50.0, 50.0], radius);
    assert_eq!(host.id(&around(2.9), &items), None);
    let ids = host.ids(&around(5.0), &items);
    let nearest = ids.nearest().unwrap();
    assert_eq!((nearest.id, nearest.pixel, nearest.pixel_distance), (2, [50.0, 47.0], 3.0));
    assert_eq!(ids.distinct(), [1, 2]);
}

pub fn a_full_buffer_is_read_many_times(mut host: impl Host) {
    let camera = DMat4::from_translation(DVec3::NEG_Z * 10.0);
    let projection = glam::dcamera::rh::proj::opengl::orthographic(-5.0, 5.0, -5.0, 5.0, 1.0, 20.0);
    let view = view(camera, projection, ClipSpace::OPENGL, viewport().with_origin([200, 30]));
    host.draw(&IdRegion::whole(&view), &stripes()).unwrap();
    let reads: [(_, &[u32]); 7] = [
        (IdRegion::around(&view, [200.0, 30.0], 0.0), &[1]),
        (IdRegion::around(&view, [299.9, 34.9], 0.0), &[5]),
        (IdRegion::around(&view, [250.0, 35.0], 0.0), &[]),
        (IdRegion::around(&view, [202.0, 129.9], 0.0), &[100]),
        (IdRegion::around(&view, [200.5, 30.5], 2.0), &[1, 2, 3, 100]),
        (IdRegion::rectangle(&view, [900, 33], [250, 31]), &[2, 3]),
        (IdRegion::around(&view, [2.0, 2.0], 0.0), &[]),
    ];
    for (region, expected) in reads {
        let ticket = host.read(&region).unwrap();
        assert_eq!(host.wait(&ticket).unwrap().distinct(), expected, "{region:?}");
    }
}

pub fn outside_the_viewport_is_a_miss(mut host: impl Host) {
    let (view, wall) = (orthographic(), [Item::wall(1, 0.0)]);
    assert_eq!(host.id(&IdRegion::around(&view, [0.0, 99.9], 0.0), &wall), Some(1));
    for region in [
        IdRegion::around(&view, [-0.1, 50.0], 3.0),
        IdRegion::around(&view, [50.0, 100.0], 0.0),
        IdRegion::around(&view, [f64::NAN, 50.0], 0.0),
        IdRegion::around(&view, [50.0, 50.0], f64::NAN),
        IdRegion::rectangle(&view, [120, 0], [130, 50]),
        IdRegion::rectangle(&view, [0.0, f64::NAN], [50.0, 50.0]),
    ] {
        assert_eq!(host.id(&region, &wall), None);
    }
    assert_eq!(host.id(&IdRegion::around(&view, [50.0, 50.0], f64::INFINITY), &wall), Some(1));
}

pub fn every_depth_convention_finds_the_nearest(mut host: impl Host) {
    let items = [(1, -7.0), (2, -5.0), (3, -6.0), (4, -0.09), (5, 3.0)];
    let items = items.map(|(id, z)| Item::new(id, triangle(z)));
    let (gl, wgpu) = (ClipSpace::OPENGL, ClipSpace::WGPU);
    for space in [gl, ClipSpace::OPENGL_REVERSED, wgpu, ClipSpace::WGPU_REVERSED] {
        let (half, middle) =
            ((space.far() - space.near()) / 2.0, space.far().midpoint(space.near()));
        let from_gl = DMat4::from_translation(DVec3::Z * middle)
            * DMat4::from_scale(DVec3::new(1.0, 1.0, half));
        let view = view(DMat4::IDENTITY, from_gl * projection(100.0), space, viewport());
        let region = IdRegion::around(&view, [52.0, 53.0], 0.0);
        let sample = host.ids(&region, &items).nearest().unwrap();
        assert_eq!(sample.id, 2, "{space:?}");
        if host.setup().format == IdFormat::Wide {
            let error = DVec3::from(sample.position.unwrap()).distance(DVec3::new(0.2, -0.3, -5.0));
            assert!(error < 1e-3 && sample.primitive == Some(0), "{space:?}: {sample:?}");
        }
        assert_eq!(host.id(&region, &[Item::wall(1, -101.0)]), None, "{space:?}");
    }
}
