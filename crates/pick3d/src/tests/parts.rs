//! Roles on the parts of an object equal the same roles on objects made of those parts.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use glam::Vec3;

use super::random::{Aim, Dice, Marquee, Mesh, Staged, Thing, World};
use super::tally::Tally;
use crate::{
    Area, Filter, Geometry, NearestQuery, Object, ObjectId, PartRoles, Role, Scene, Selection,
    SnapKind,
};

const ROLES: [Role; 4] = [Role::Target, Role::Target, Role::Blocker, Role::Absent];

/// Sparse, and some primitives have none.
fn feature_of(primitive: usize) -> u32 {
    [7, 40_000, 4_000_000_000, Geometry::NO_FEATURE][primitive / 3 % 4]
}

/// Some roles, and what they give each primitive.
fn random_roles(rng: &mut Rng, mesh: &Mesh) -> (PartRoles, Vec<Role>) {
    let ([named, other, listed], count) =
        ([(); 3].map(|()| rng.one_of(&ROLES)), mesh.primitives.len());
    let (feature, vertex) = (feature_of(rng.usize(..9)), rng.u32(..mesh.positions.len() as u32));
    let primitives: Vec<_> = (0..count as u32).filter(|_| rng.one_in(5)).collect();
    let other = if rng.bool() { Role::Target } else { other };
    let role_of = |at: usize| {
        let given = [
            if feature_of(at) == feature { named } else { other },
            if primitives.contains(&(at as u32)) { listed } else { Role::Target },
            if mesh.primitives[at].contains(&vertex) { Role::Absent } else { Role::Target },
        ];
        [Role::Absent, Role::Blocker]
            .into_iter()
            .find(|it| given.contains(it))
            .unwrap_or(Role::Target)
    };
    let each = (0..count).map(role_of).collect();
    let roles = PartRoles::new().with_features([feature], named).with_other_features(other);
    (roles.with_primitives(primitives, listed).with_vertices([vertex], Role::Absent), each)
}

/// The primitives that are left out keep their numbers, and are not finite.
fn only(thing: &Thing, keeps: impl Fn(usize) -> bool) -> Thing {
    let mut mesh = Mesh::clone(&thing.mesh);
    let corners = mesh
        .primitives
        .iter()
        .enumerate()
        .flat_map(|(at, all)| all.iter().map(move |&it| (at, it as usize)));
    let corners: Vec<_> = corners.collect();
    mesh.positions = corners
        .iter()
        .map(|&(at, it)| if keeps(at) { mesh.positions[it] } else { Vec3::NAN })
        .collect();
    mesh.uvs = mesh.uvs.take().map(|uvs| corners.iter().map(|it| uvs[it.1]).collect());
    mesh.primitives.iter_mut().flatten().zip(0..).for_each(|(vertex, next)| *vertex = next);
    Thing { mesh: Arc::new(mesh), ..thing.clone() }
}

fn with_features(geometry: Geometry) -> Geometry {
    geometry.with_features((0..geometry.primitive_count()).map(feature_of).collect()).unwrap()
}

fn listed(staged: &Staged, selection: &Selection) -> Vec<(usize, Vec<u32>)> {
    selection.objects().map(|id| (staged.thing(id), selection.parts(id).collect())).collect()
}

/// Every kind of query, as text in which an object is its place in the world.
fn answers(staged: &Staged, marquee: &Marquee, aims: &[Aim], filter: Filter) -> Vec<String> {
    let (Staged { scene, frame, .. }, mut answers) = (staged, Vec::new());
    let brief = |it: crate::Hit| (staged.thing(it.object), it.primitive, it.feature, it.position);
    for aim in aims {
        let Aim::Pointer(camera, pixel) = aim else { unreachable!() };
        let view = camera.view(frame);
        for query in [0.0, 4.0]
            .map(|radius| view.at(pixel.to_array()).with_radius(radius).with_filter(filter))
        {
            let all: Vec<_> = scene.pick_all(&query).into_iter().map(brief).collect();
            assert_eq!(scene.hits_any(&query), !all.is_empty());
            let each: Vec<_> =
                scene.pick_per_object(&query).iter().map(|it| staged.thing(it.object)).collect();
            let objects: BTreeSet<_> = all.iter().map(|it| it.0).collect();
            assert!(each.len() == objects.len() && each.iter().all(|it| objects.contains(it)));
            answers.push(format!("{:?} {all:?}", scene.pick(&query).map(brief)));
        }
        let snap = scene.snap(
            &view.snap_at(pixel.to_array()).with_kinds(&[SnapKind::Vertex]).with_filter(filter),
        );
        answers.push(format!(
            "{:?}",
            snap.map(|it| (staged.thing(it.object), it.primitive, it.feature))
        ));
        if let Some(ray) = view.ray(pixel.to_array()) {
            let query =
                NearestQuery::new(ray.point_at(3.0 * frame.scale)).unwrap().with_filter(filter);
            answers.push(format!("{:?}", scene.nearest(&query).map(brief)));
        }
    }
    let view = marquee.camera.view(frame);
    let area = marquee.area(&view).with_filter(filter);
    for area in [area.clone(), area.clone().enclosed(), area.visible()] {
        let ways: [fn(&Scene, &Area) -> Selection; 3] =
            [Scene::select, Scene::select_primitives, Scene::select_features];
        answers.extend(ways.map(|way| format!("{:?}", listed(staged, &way(scene, &area)))));
    }
    answers
}

#[test]
fn roles_on_parts_equal_roles_on_objects() {
    let mut tally = Tally::default();
    for seed in super::seeds(120) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = World::random(rng);
        world.things.iter_mut().for_each(|thing| thing.is_capped = false);
        let (roles, each): (Vec<_>, Vec<_>) =
            world.things.iter().map(|it| random_roles(rng, &it.mesh)).unzip();
        let part = |role| {
            world
                .things
                .iter()
                .zip(&each)
                .map(move |(thing, each)| only(thing, |at| each[at] == role))
        };
        let split = World {
            things: part(Role::Target).chain(part(Role::Blocker)).collect(),
            frame: world.frame,
        };
        let (mut whole, split) = (world.stage(with_features), split.stage(with_features));

        let mut of_query = Vec::new();
        for (&id, roles) in whole.ids.iter().zip(roles) {
            match rng.bool() {
                true => whole.scene.update(id, |object| object.with_part_roles(roles)).unwrap(),
                false => of_query.push((id, roles)),
            }
        }
        let marquee = Marquee::random(rng, &world, &[6.0, 25.0]);
        let aims: Vec<_> = (0..6).map(|_| Aim::pointer(rng, &world)).collect();
        marquee.sift.with_filter(&world.frame, |filter| {
            let by_half = |id: ObjectId, object: &Object| match filter.role(id, object) {
                Role::Target if split.thing(id) >= whole.ids.len() => Role::Blocker,
                role => role,
            };
            let wanted = answers(&split, &marquee, &aims, filter.with_roles(&by_half));
            for (found, wanted) in
                answers(&whole, &marquee, &aims, filter.with_part_roles_of(&of_query))
                    .iter()
                    .zip(&wanted)
            {
                tally.judge(found == wanted, false, || format!("seed {seed}\n{found}\n{wanted}"));
                tally.saw(if found.contains("4000000000") { "sparse" } else { "other" });
            }
        });
    }
    tally.finish(&["sparse"]);
}

#[test]
fn a_feature_is_selected_as_an_object_of_its_primitives_is() {
    let mut tally = Tally::default();
    for seed in super::seeds(100) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = World::random(rng);
        world.things.iter_mut().for_each(|thing| thing.is_capped = false);
        let things =
            world.things.iter().map(|thing| only(thing, |at| feature_of(at) == 7)).collect();
        let (whole, part) =
            (world.stage(with_features), World { things, frame: world.frame }.stage(with_features));
        let marquee = Marquee::random(rng, &world, &[10.0, 40.0]);
        let view = marquee.camera.view(&world.frame);
        marquee.sift.with_filter(&world.frame, |filter| {
            let area = marquee.area(&view).with_filter(filter);
            for (name, area) in [("touching", area.clone()), ("enclosed", area.enclosed())] {
                let (features, objects) =
                    (whole.scene.select_features(&area), part.scene.select(&area));
                for (&ours, &theirs) in whole.ids.iter().zip(&part.ids) {
                    tally.judge(
                        features.contains_part(ours, 7) == objects.contains(theirs),
                        false,
                        || format!("seed {seed}, {name}"),
                    );
                    tally.saw(if objects.contains(theirs) { name } else { "out" });
                }
            }
        });
    }
    tally.finish(&["touching", "enclosed"]);
}
