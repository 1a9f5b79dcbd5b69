//! Events on a real scene, and drags along planes and axes.

use glam::{DMat4, DVec2, DVec3};

use super::EventKind::*;
use super::*;
use crate::{ClipSpace, Geometry, Object, ObjectId, Scene, View, Viewport};

const PERSPECTIVE: [[f64; 4]; 4] =
    [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, -1.0, -1.0], [0.0, 0.0, -0.1, 0.0]];

fn view(eye: [f64; 3], projection: [[f64; 4]; 4]) -> View {
    let camera = DMat4::from_translation(-DVec3::from(eye)).to_cols_array();
    View::new(camera, projection, ClipSpace::WGPU, Viewport::new(100, 100)).unwrap()
}

/// Two triangles of one tag, at x = 0 and x = 3.
fn door() -> (Scene, [ObjectId; 2]) {
    let mut scene = Scene::new();
    let ids = [0.0, 3.0].map(|x| {
        let corners = vec![[x - 1.0, -1.0, 0.0], [x + 1.0, -1.0, 0.0], [x, 1.0, 0.0]];
        let geometry = Geometry::triangles(corners, vec![0_u32, 1, 2]).unwrap();
        scene.insert(Object::new(geometry).with_tag(7)).unwrap()
    });
    (scene, ids)
}

fn frame(pointers: &mut Pointers, scene: &Scene, eye_x: f64) -> Vec<(EventKind, ObjectId)> {
    let view = view([eye_x, 0.0, 5.0], PERSPECTIVE);
    let events = pointers.update(scene, |pixel| scene.pick(&view.at(pixel)));
    events.iter().map(|event| (event.kind, event.hit.unwrap().object)).collect()
}

#[test]
fn hover_follows_the_camera_and_the_scene_under_a_still_pointer() {
    let ((mut scene, [left, right]), mut pointers) = (door(), Pointers::new());
    pointers.move_to(MOUSE, [50, 50]);
    assert_eq!(frame(&mut pointers, &scene, 0.0), [(Enter, left)]);
    assert_eq!(frame(&mut pointers, &scene, 0.0), []);
    assert_eq!(frame(&mut pointers, &scene, 3.0), [(Leave, left), (Enter, right)]);
    scene.set_visible(right, false).unwrap();
    assert_eq!(frame(&mut pointers, &scene, 3.0), [(Leave, right)]);
}

#[test]
fn the_objects_of_one_tag_can_be_one_thing() {
    let ((scene, [left, right]), mut pointers) = (door(), Pointers::by_tag());
    pointers.press(MOUSE, [50, 50], 0, 0.0);
    assert_eq!(frame(&mut pointers, &scene, 0.0), [(Enter, left), (Down, left)]);
    pointers.release(MOUSE, [50, 50], 0);
    assert_eq!(frame(&mut pointers, &scene, 3.0), [(Up, left), (Click, left)]);
    assert_eq!(pointers.hovered(MOUSE).unwrap().object, right);
}

#[test]
fn a_removed_object_ends_its_drag_and_its_successor_inherits_nothing() {
    let ((mut scene, [left, _]), mut pointers) = (door(), Pointers::new());
    pointers.press(MOUSE, [50, 50], 0, 0.0);
    pointers.move_to(MOUSE, [50, 56]);
    assert_eq!(frame(&mut pointers, &scene, 0.0).last(), Some(&(Drag, left)));
    let object = scene.remove(left).unwrap();
    let new = scene.insert(object).unwrap();
    pointers.release(MOUSE, [50, 56], 0);
    let ends = [(DragEnd, left), (Cancel, left), (Leave, left), (Enter, new)];
    assert_eq!(frame(&mut pointers, &scene, 0.0), ends);
}

#[test]
fn a_point_on_a_plane_stays_under_the_pointer_up_to_the_horizon() {
    let view = view([6e6, 2.0, 0.0], PERSPECTIVE);
    let on_floor = |pixel| view.point_on_plane(pixel, [0, 0, 0], [0, 3, 0]);
    let outside = DVec3::from(on_floor([150, 75]).unwrap());
    assert!(outside.distance(DVec3::new(6e6 + 8.0, 0.0, -4.0)) < 1e-8);
    assert_eq!([on_floor([50, 50]), on_floor([50, 20])], [None; 2]);
    assert_eq!(view.point_on_plane([50, 75], [0, 0, 0], [0, 0, 0]), None);
}

#[test]
fn a_point_on_an_axis_is_the_nearest_on_screen() {
    let orthographic = DMat4::from_scale(DVec3::new(0.2, 0.1, -0.01)).to_cols_array_2d();
    let (start, axis) = (DVec3::new(1.0, -1.0, 0.0), DVec3::new(1.0, 2.0, -1.0));
    for view in [PERSPECTIVE, orthographic].map(|projection| view([0.0, 0.0, 5.0], projection)) {
        let point = view.point_on_axis([80, 30], start.to_array(), axis.to_array()).unwrap();
        let point = DVec3::from(point);
        assert!((point - start).cross(axis).length() < 1e-12);
        let pixel = |point: DVec3| DVec2::from_slice(&view.project(point.to_array()).unwrap());
        let gap = pixel(point) - DVec2::new(80.0, 30.0);
        assert!(gap.dot(pixel(point) - pixel(start)).abs() < 1e-9 && point != start);
        assert_eq!(view.point_on_axis([60, 50], [0, 0, 0], [0, 0, 1]), None, "seen end on");
    }
    let past_vanishing =
        view([0.0, 0.0, 5.0], PERSPECTIVE).point_on_axis([40, 50], [1, 0, 0], [0, 0, 1]);
    assert_eq!(past_vanishing, None);
}
