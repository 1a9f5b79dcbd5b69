//! Alpha masks.

use pick3d::{AlphaMask, Object, Wrap};

use crate::support::*;

/// Clear where u is below a half.
pub fn half_clear() -> AlphaMask {
    AlphaMask::new(2, 1, [0, 200]).unwrap()
}

/// Whether the leaf is drawn in each of its four columns.
fn columns(mask: AlphaMask) -> [bool; 4] {
    let scene = scene([square(1.0).with_alpha_mask(mask), square(0.0)]);
    [-1.5, -0.5, 0.5, 1.5].map(|x| tag(&scene, down(x, 0.1)).unwrap() == 0)
}

#[test]
fn texels_under_the_cut_off_show_what_is_behind() {
    assert_eq!(columns(half_clear()), [false, false, true, true]);
    assert_eq!(columns(half_clear().with_cutoff(200.0 / 255.0)), [false, false, true, true]);
    assert_eq!(columns(half_clear().with_cutoff(0.8)), [false; 4]);
    assert_eq!(columns(half_clear().with_cutoff(0.0)), [true; 4]);
}

#[test]
fn a_mask_repeats_mirrors_or_clamps() {
    let doubled = half_clear().with_uv_transform([[2.0, 0.0], [0.0, 1.0], [-1.0, 0.0]]);
    let wrapped = |wrap| columns(doubled.clone().with_wrap([wrap, Wrap::Repeat]));
    assert_eq!(wrapped(Wrap::Repeat), [false, true, false, true]);
    assert_eq!(wrapped(Wrap::Mirror), [true, false, false, true]);
    assert_eq!(wrapped(Wrap::Clamp), [false, false, false, true]);
}

#[test]
fn a_radius_reaches_the_nearest_opaque_texel_and_a_hole_hides_nothing() {
    let (leaf, view) = (square(1.0).with_alpha_mask(half_clear()), orthographic());
    let query = view.at([47, 45]).with_radius(8.0);
    let with = |other: Object| scene([leaf.clone(), other]).pick(&query).unwrap();
    assert_eq!(with(point([-0.6, 0.5, 0.0])).tag, 1);
    let hit = with(point([0.2, 0.5, 0.0]));
    assert!(hit.tag == 0 && (hit.pixel_distance - 3.0).abs() < 1e-4, "{hit:?}");
}
