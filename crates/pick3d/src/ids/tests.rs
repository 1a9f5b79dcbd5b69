//! What needs no GPU. The rest is in the conformance suite of `crates/gpu-tests`.

use glam::{DMat4, DVec3};

use crate::{
    Clip, ClipSpace, Filter, Geometry, IdColor, IdFormat, IdRegion, Ids, Indices, Kind, Object,
    Scene, View, Viewport,
};

/// Fifty pixels to the unit, looking along +Z, with the origin at (50, 50).
fn view() -> View {
    let identity = DMat4::IDENTITY.to_cols_array();
    View::from_combined(identity, ClipSpace::OPENGL, Viewport::new(100, 100)).unwrap()
}

fn triangle_at(x: f64) -> Object {
    let corners = vec![[-0.1_f32, -0.1, 0.0], [0.1, -0.1, 0.0], [0.0, 0.1, 0.0]];
    Object::new(Geometry::triangles(corners, Indices::SEQUENTIAL).unwrap())
        .with_transform(DMat4::from_translation(DVec3::X * x).to_cols_array())
}

fn centre() -> IdRegion {
    IdRegion::around(&view(), [50, 50], 0.0)
}

fn wide(id: u32, primitive: u32) -> Ids {
    let pixel = [id, primitive, 0.5_f32.to_bits(), 0];
    Ids::from_rows(centre(), IdFormat::Wide, [bytemuck::cast_slice(&pixel)]).unwrap()
}

#[test]
fn a_colour_holds_24_bits_and_no_more() {
    for id in (0..IdColor::MAX_ID).step_by(251).chain([IdColor::MAX_ID]) {
        let color = IdColor::new(id).unwrap();
        assert_eq!(IdColor::from_bytes(color.bytes()).id(), id);
        assert_eq!(IdColor::from_floats(color.floats()).id(), id);
    }
    assert_eq!(IdColor::new(0xFF_00_00).unwrap().floats(), [0.0, 0.0, 1.0, 1.0]);
    assert!(IdColor::new(16_777_216).unwrap_err().to_string().contains("16777215"));
}

#[test]
fn rows_that_do_not_fit_the_region_are_an_error() {
    let read = |rows: &[&[u8]]| Ids::from_rows(centre(), IdFormat::Rgba8, rows.iter().copied());
    assert_eq!(read(&[&[7, 0, 0, 0, 9, 9]]).unwrap().distinct(), [7]);
    assert!(read(&[]).is_err() && read(&[&[0; 3]]).is_err() && read(&[&[0; 4], &[0; 4]]).is_err());
}

#[test]
fn candidates_are_what_can_reach_the_region_in_drawing_order() {
    let mut scene = Scene::new();
    let dot = Object::new(Geometry::points(vec![[0.2_f32, 0.0, 0.0]]).unwrap());
    let objects = [
        triangle_at(0.0).with_priority(1),
        triangle_at(0.5),
        triangle_at(0.0).with_visible(false),
        triangle_at(0.0).with_layers(2).with_clip_exempt(true),
        dot.clone().with_width(24.0),
        dot,
        triangle_at(0.05),
    ];
    let ids = objects.map(|object| scene.insert(object).unwrap());
    let clip = Clip::intersection([[1.0, 0.0, 0.0, 9.0]]).unwrap();
    let candidates = scene.candidates(&centre(), &Filter::new().with_layers(1, 2).with_clip(&clip));
    let listed: Vec<_> = candidates.iter().map(|each| (each.id(), each.clips().count())).collect();
    assert_eq!(listed, [(0, 0), (5, 1), (7, 1), (1, 1)]);
    assert_eq!(candidates.get(7).unwrap().object_id(), ids[6]);
    assert!(candidates.get(0).is_none() && candidates.get(2).is_none());
}

#[test]
fn what_the_scene_does_not_have_resolves_to_a_miss() {
    let mut scene = Scene::new();
    scene.insert(triangle_at(0.0)).unwrap();
    let candidates = scene.candidates(&centre(), &Filter::new());
    let expected = scene.pick(&view().at([50, 50]));
    assert!(expected.is_some());
    assert_eq!(
        [0, u32::MAX].map(|primitive| candidates.resolve(&wide(1, primitive))),
        [expected; 2]
    );
    assert_eq!([wide(1, 1), wide(2, 0)].map(|ids| candidates.resolve(&ids)), [None; 2]);
}

#[test]
fn a_cap_drawn_with_no_primitive_resolves_to_the_cap() {
    let mut scene = Scene::new();
    let ball = Geometry::spheres(vec![[0.0_f32; 3]], vec![0.5]).unwrap();
    scene.insert(Object::new(ball).with_cap(true)).unwrap();
    let clip = Clip::intersection([[0.0, 0.0, 1.0, 0.0]]).unwrap();
    let candidates = scene.candidates(&centre(), &Filter::new().with_clip(&clip));
    let hit = candidates.resolve(&wide(1, u32::MAX)).unwrap();
    assert_eq!((hit.kind, hit.position), (Kind::Cap, [0.0; 3]));
}
