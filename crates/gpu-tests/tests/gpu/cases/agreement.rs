//! The GPU and the CPU give one answer, away from edges and depth ties.

use fastrand::Rng;
use glam::dcamera::rh::{proj, view::look_at_mat4};
use glam::{DMat4, DQuat, DVec3};
use pick3d::{ClipSpace, Cull, Filter, Hit, IdRegion, Scene, View, Viewport};

use crate::hosts::Host;
use crate::scenes::{Item, orthographic_at, triangle, view};

/// The promise of docs/selection-buffer.md, in pixels and as a share of the distance.
const EDGE: f64 = 1.0 / 8.0;
const TIE: f64 = 1e-3;

const SIZE: [f64; 2] = [160.0, 90.0];
const TARGETS: u32 = 1;
const BLOCKERS: u32 = 2;

fn point(random: &mut Rng, reach: f64) -> DVec3 {
    DVec3::from([(); 3].map(|()| (random.f64() * 2.0 - 1.0) * reach))
}

/// Objects that are turned, stretched and mirrored; some culled, hidden, blockers or absent.
fn random_scene(random: &mut Rng) -> Scene {
    let mut scene = Scene::new();
    for _ in 0..30 {
        let corners: Vec<_> = (0..12).map(|_| point(random, 1.5).as_vec3().to_array()).collect();
        let stretch = point(random, 1.0);
        let turn = DQuat::from_scaled_axis(point(random, 3.0));
        let scale = stretch + stretch.signum() * 0.5;
        let transform = DMat4::from_scale_rotation_translation(scale, turn, point(random, 3.5));
        let object = Item::new(0, corners)
            .object()
            .with_transform(transform.to_cols_array())
            .with_cull(if random.bool() { Cull::Back } else { Cull::None })
            .with_visible(random.u8(..10) > 0)
            .with_layers([BLOCKERS, 4].get(random.usize(..10)).copied().unwrap_or(TARGETS));
        scene.insert(object).unwrap();
    }
    scene
}

fn random_view(random: &mut Rng) -> View {
    let camera = look_at_mat4(point(random, 1.0).normalize() * 7.0, point(random, 1.0), DVec3::Y);
    let projection = match random.bool() {
        true => proj::opengl::perspective(0.8, SIZE[0] / SIZE[1], 3.0, 10.0),
        false => proj::opengl::orthographic(-4.0, 5.0, -3.0, 2.0, 3.0, 10.0),
    };
    view(camera, projection, ClipSpace::OPENGL, Viewport::new(SIZE[0], SIZE[1]))
}

fn filter() -> Filter<'static> {
    Filter::new().with_layers(TARGETS, BLOCKERS)
}

fn pick(host: &mut impl Host, scene: &Scene, region: &IdRegion) -> Option<Hit> {
    let candidates = scene.candidates(region, &filter());
    candidates.resolve(&host.ids(region, &Item::all_of(&candidates)))
}

/// Whether an edge, or a second surface at nearly the same depth, is at the pixel.
fn is_doubtful(scene: &Scene, view: &View, pixel: [f64; 2]) -> bool {
    let drawn = Filter::new().with_layers(TARGETS | BLOCKERS, 0);
    let crossed = |[x, y]: [f64; 2]| {
        scene.pick_all(&view.at([pixel[0] + x, pixel[1] + y]).with_filter(drawn))
    };
    let first = |hits: &[Hit]| hits.first().map(|hit| (hit.object, hit.primitive));
    let hits = crossed([0.0, 0.0]);
    let corners = [[-EDGE, -EDGE], [EDGE, -EDGE], [-EDGE, EDGE], [EDGE, EDGE]];
    corners.into_iter().any(|corner| first(&crossed(corner)) != first(&hits))
        || hits.get(1).is_some_and(|next| next.distance < hits[0].distance * (1.0 + TIE))
}

pub fn random_scenes_agree_with_the_ray(mut host: impl Host) {
    let (mut hits, mut misses) = (0, 0);
    for seed in 0..6 {
        let random = &mut Rng::with_seed(seed);
        let (scene, view) = (random_scene(random), random_view(random));
        let expected = |pixel| scene.pick(&view.at(pixel).with_filter(filter()));
        for _ in 0..20 {
            let pixel = SIZE.map(|side| side * random.f64());
            if !is_doubtful(&scene, &view, pixel) {
                let hit = pick(&mut host, &scene, &IdRegion::around(&view, pixel, 0.0));
                assert_eq!(hit, expected(pixel), "seed {seed} at {pixel:?}");
                *(if hit.is_some() { &mut hits } else { &mut misses }) += 1;
            }
        }
        let whole = IdRegion::whole(&view);
        let ids = host.ids(&whole, &Item::all_of(&scene.candidates(&whole, &filter())));
        for _ in 0..200 {
            let pixel = SIZE.map(|side| (side * random.f64()).floor() + 0.5);
            let (sample, hit) = (ids.at(pixel), expected(pixel));
            let agrees = sample.map(|sample| sample.id) == hit.map(|hit| hit.object.index() + 1)
                && sample.zip(hit).is_none_or(|(sample, hit)| {
                    let near = |at| DVec3::from(at).distance(hit.position.into()) < 0.02;
                    sample.position.is_none_or(near)
                        && sample.primitive.is_none_or(|seen| Some(seen) == hit.primitive)
                });
            assert!(agrees || is_doubtful(&scene, &view, pixel), "{sample:?} is not {hit:?}");
        }
    }
    assert!(hits > 30 && misses > 15, "{hits} hits and {misses} misses");
}

pub fn a_radius_agrees_with_the_ray(mut host: impl Host) {
    let (mut scene, view) = (Scene::new(), orthographic_at(DVec3::ZERO, 5.0));
    scene.insert(Item::new(0, triangle(0.0)).object()).unwrap();
    scene.insert(Item::quad(0, [1.5, -3.0], [3.0, 3.0], -2.0).object()).unwrap();
    for pixel in [[50.3, 63.4], [50.0, 67.0], [61.7, 57.2], [63.6, 57.2], [50.0, 50.0]] {
        let hit = pick(&mut host, &scene, &IdRegion::around(&view, pixel, 5.0));
        let expected = scene.pick(&view.at(pixel).with_radius(5.0));
        assert_eq!(hit.map(|hit| hit.object), expected.map(|hit| hit.object), "{pixel:?}");
        for (hit, expected) in hit.zip(expected).iter() {
            assert!(DVec3::from(hit.position).distance(expected.position.into()) < 1e-9);
            assert!((hit.pixel_distance - expected.pixel_distance).abs() < 1e-9);
        }
    }
}

pub fn a_millimetre_is_resolved_on_a_map_grid(mut host: impl Host) {
    let (mut scene, site) = (Scene::new(), DVec3::new(500_000.0, 6_000_000.0, 100.0));
    let objects = [0.0, 0.002].map(|east| {
        let transform = DMat4::from_translation(site + DVec3::X * east).to_cols_array();
        let square = Item::quad(0, [0.0, 0.0], [0.001, 0.001], 0.0).object();
        scene.insert(square.with_transform(transform)).unwrap()
    });
    let view = orthographic_at(site, 0.05);
    let seen = [50.5, 51.5, 52.5].map(|x| {
        pick(&mut host, &scene, &IdRegion::around(&view, [x, 49.4], 0.0)).map(|hit| hit.object)
    });
    assert_eq!(seen, [Some(objects[0]), None, Some(objects[1])], "{:?}", host.setup());
}
