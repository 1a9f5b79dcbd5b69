//! `GL_SELECT`, against section 5.2 of the OpenGL 2.1 specification.

use crate::{Cull, Error, GlMode, GlSelect};

const HALF: u32 = 1 << 31;

fn triangle(z: f64) -> [[f64; 3]; 3] {
    [[-0.5, -0.5, z], [0.5, -0.5, z], [0.0, 0.5, z]]
}

fn hit(select: &mut GlSelect) {
    select.draw(GlMode::Triangles, triangle(0.0));
}

/// The depths of the one record that a drawing leaves, from 0 to 1.
fn depths(draw: impl FnOnce(&mut GlSelect)) -> Option<[f64; 2]> {
    let mut select = GlSelect::new(3);
    draw(&mut select);
    let records = select.finish();
    let fraction = |depth| (f64::from(depth) / f64::from(u32::MAX) * 1e6).round() / 1e6;
    records.nearest().map(|record| [record.min_depth, record.max_depth].map(fraction))
}

#[test]
fn a_record_is_written_at_the_next_name_command_with_the_stack_as_it_was() {
    let mut select = GlSelect::new(usize::MAX);
    hit(&mut select);
    select.push_name(1);
    select.push_name(2);
    hit(&mut select);
    hit(&mut select);
    select.load_name(3).unwrap();
    select.load_name(4).unwrap();
    hit(&mut select);
    select.pop_name().unwrap();
    hit(&mut select);
    select.init_names();
    select.push_name(5);
    hit(&mut select);
    let records = select.finish();
    let names: Vec<_> = records.iter().map(|record| record.names).collect();
    assert_eq!(names, [&[][..], &[1, 2], &[1, 4], &[1], &[5]]);
    assert_eq!(records.words()[..8], [0, HALF, HALF, 2, HALF, HALF, 1, 2]);
    assert_eq!(records.count(), Some(5));
}

#[test]
fn depths_are_the_window_range_after_clipping() {
    let mut select = GlSelect::new(3);
    select.draw(GlMode::Lines, [[0.0, 0.0, -9.0], [0.0, 0.0, 9.0]]);
    assert_eq!(select.finish().words(), [0, 0, u32::MAX]);

    let slope = [[-4.0, 0.0, -1.0], [4.0, 0.0, 1.0]];
    assert_eq!(depths(|select| select.draw(GlMode::Lines, slope)), Some([0.375, 0.625]));
    let reversed = depths(|select| {
        select.set_depth_range(0.8, -3.0).unwrap();
        select.draw(GlMode::Lines, slope);
    });
    assert_eq!(reversed, Some([0.3, 0.5]));
}

#[test]
fn culled_and_clipped_parts_do_not_hit() {
    for (cull, hits) in [(Cull::None, true), (Cull::Back, true), (Cull::Front, false)] {
        let found = depths(|select| {
            select.set_cull(cull);
            hit(select);
        });
        assert_eq!(found.is_some(), hits, "{cull:?}");
    }
    for (offset, expected) in [(-0.25, Some([0.625, 0.75])), (-0.75, None)] {
        let found = depths(|select| {
            select.set_clip_plane(7, Some([0.0, 0.0, 1.0, offset])).unwrap();
            select.draw(GlMode::Lines, [[0.0, 0.0, -0.5], [0.0, 0.0, 0.5]]);
        });
        assert_eq!(found, expected);
    }
}

#[test]
fn culling_both_sides_leaves_points_and_lines() {
    let [a, b, c] = triangle(0.0);
    for (mode, hits) in [(GlMode::Triangles, false), (GlMode::Lines, true), (GlMode::Points, true)]
    {
        let found = depths(|select| {
            select.set_cull_front_and_back();
            select.draw(mode, [a, b, c, a, c, b]);
        });
        assert_eq!(found.is_some(), hits, "{mode:?}");
    }
}

#[test]
fn a_fourth_component_divides_the_others() {
    let point = depths(|select| select.draw_homogeneous(GlMode::Points, [[3.0, 0.0, 2.0, 4.0]]));
    assert_eq!(point, Some([0.75; 2]));
    let to_infinity = [[0.0, 0.0, 0.0, 1.0], [2.0, 0.0, -1.0, 0.0]];
    let line = depths(|select| select.draw_homogeneous(GlMode::Lines, to_infinity));
    assert_eq!(line, Some([0.25, 0.5]));
}

#[test]
fn occlusion_plays_no_part() {
    let mut select = GlSelect::new(8);
    select.push_name(1);
    select.draw(GlMode::Points, [[0.0, 0.0, 0.5]]);
    select.load_name(2).unwrap();
    hit(&mut select);
    let records = select.finish();
    assert_eq!((records.count(), records.nearest().unwrap().names), (Some(2), &[2][..]));
}

#[test]
fn what_fits_is_written_and_an_exact_fit_is_no_overflow() {
    let run = |capacity| {
        let mut select = GlSelect::new(capacity);
        select.push_name(0);
        for name in 0..100 {
            select.load_name(name).unwrap();
            hit(&mut select);
        }
        select.finish()
    };
    let (exact, short, none) = (run(400), run(399), run(0));
    assert_eq!((exact.count(), exact.words().len()), (Some(100), 400));
    assert_eq!((short.count(), short.words()), (None, &exact.words()[..399]));
    assert_eq!((short.iter().count(), none.count(), none.words().len()), (99, None, 0));
}

#[test]
fn an_empty_stack_refuses_a_load_and_a_pop_and_a_deep_one_is_kept() {
    let mut select = GlSelect::new(100);
    hit(&mut select);
    assert!(select.load_name(1).is_err() && select.pop_name().is_err());
    hit(&mut select);
    (0..64).for_each(|name| select.push_name(name));
    hit(&mut select);
    let lengths: Vec<_> = select.finish().iter().map(|record| record.names.len()).collect();
    assert_eq!(lengths, [0, 64]);
}

#[test]
fn the_pick_matrix_counts_from_the_viewports_bottom_left() {
    let pick = GlSelect::pick_matrix([60, 45], [4, 5], [10, 20, 200, 100]).unwrap();
    let (x, y, z) = ([50.0, 0.0, 0.0, 0.0], [0.0, 20.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]);
    assert_eq!(pick, [x, y, z, [25.0, 10.0, 0.0, 1.0]]);
}

#[test]
fn bad_values_are_errors_or_misses() {
    for size in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(GlSelect::pick_matrix([1, 1], [size, 1.0], [0, 0, 9, 9]).is_err(), "{size}");
    }
    let mut select = GlSelect::new(9);
    assert!(select.set_projection([f64::NAN; 16]).is_err());
    assert!(select.set_depth_range(0.0, f64::NAN).is_err());
    assert!(select.set_clip_plane(GlSelect::MAX_CLIP_PLANES, None).is_err());
    assert!(select.set_clip_plane(0, Some([f64::INFINITY; 4])).is_err());
    select.draw(GlMode::Triangles, triangle(f64::NAN));
    select.draw(GlMode::Quads, triangle(0.0));
    select.draw(GlMode::LineLoop, [[0.0; 3]]);
    select.draw::<f32>(GlMode::Polygon, []);
    select.set_model_view([0.0; 16]).unwrap();
    let singular = select.set_clip_plane(0, Some([1.0; 4]));
    assert_eq!(singular, Err(Error::Singular("the model-view matrix")));
    hit(&mut select);
    assert_eq!(select.finish().count(), Some(0));
}
