//! A part of known dimensions, as OpenCASCADE 8.0 writes it.
//!
//! `parts/bracket.*` is our own design, meshed with a deflection of 0.1 and an angle of 0.5. A plate
//! runs from the origin to (80, 50, 10). It has a hole of radius 6 at (20, 25), and a notch of radius
//! 12 about (80, 0). A boss of radius 9 at (58, 30) rises to 25, with a bore of radius 2.5 through
//! it all. The whole is turned by 0.7 radians about (1, 2, 3).

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3};
use pick3d::{Curves, Filter};

use crate::support::loaded;

const FILES: [(&str, &[u8]); 2] = [
    ("bracket.stl", include_bytes!("../parts/bracket.stl")),
    ("bracket.glb", include_bytes!("../parts/bracket.glb")),
];

fn turn() -> DQuat {
    DQuat::from_axis_angle(DVec3::new(1.0, 2.0, 3.0).normalize(), 0.7)
}

fn rounded(value: f64) -> i64 {
    (value * 1e3).round() as i64
}

#[test]
fn its_curves_have_the_true_dimensions() {
    for (name, bytes) in FILES {
        let scene = loaded(name, bytes).scene;
        let (id, object) = scene.iter().next().unwrap();
        let curves = scene.curves(id, Curves::DEFAULT_ANGLE, &Filter::new()).unwrap();
        let (mut lines, mut circles) = (Vec::new(), Vec::new());
        for curve in curves.iter() {
            let Some(circle) = curve.circle else {
                lines.push(rounded(curve.length) / 1000);
                assert_eq!(rounded(curve.length) % 1000, 0, "{name}");
                continue;
            };
            let centre = turn().inverse() * DVec3::from(circle.centre);
            circles.push((centre.extend(circle.radius).to_array().map(rounded), curve.closed));
            let arc = circle.radius * if curve.closed { TAU } else { PI / 2.0 };
            assert!((0.99..1.0).contains(&(curve.length / arc)), "{name}");
        }
        lines.sort_unstable();
        assert_eq!(lines, [10, 10, 10, 10, 10, 38, 38, 50, 50, 68, 68, 80, 80], "{name}");
        circles.sort_unstable();
        let wanted = [
            ([20.0, 25.0, 0.0, 6.0], true),
            ([20.0, 25.0, 10.0, 6.0], true),
            ([58.0, 30.0, 0.0, 2.5], true),
            ([58.0, 30.0, 10.0, 9.0], true),
            ([58.0, 30.0, 25.0, 2.5], true),
            ([58.0, 30.0, 25.0, 9.0], true),
            ([80.0, 0.0, 0.0, 12.0], false),
            ([80.0, 0.0, 10.0, 12.0], false),
        ];
        assert_eq!(circles, wanted.map(|(it, closed)| (it.map(rounded), closed)), "{name}");

        let faces = object.geometry().with_face_angle(Curves::DEFAULT_ANGLE).unwrap();
        assert_eq!(faces.features().unwrap().iter().max(), Some(&10), "{name}");
    }
}

#[test]
fn its_section_is_the_outline_and_the_two_holes() {
    for (name, bytes) in FILES {
        let plane = (turn() * DVec3::Z).extend(-4.0).to_array();
        let outlines = loaded(name, bytes).scene.section(plane, &Filter::new()).unwrap();
        assert_eq!(outlines.len(), 3, "{name}");
        for (outline, length) in outlines.iter().zip([236.0 + 6.0 * PI, 12.0 * PI, 5.0 * PI]) {
            assert!(outline.closed && (0.99..1.0).contains(&(outline.length / length)), "{name}");
        }
    }
}
