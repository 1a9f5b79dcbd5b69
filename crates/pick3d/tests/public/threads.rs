//! Queries that go to other threads, or are cancelled.

use std::sync::atomic::{AtomicU32, Ordering};

use pick3d::{Cancel, Clip, Filter, NearestQuery, OverlapQuery, Query, Ray, Role, Scene};

use crate::support::*;

fn on_a_thread<T: Send + 'static>(scene: &Scene, job: impl Fn(&Scene) -> T + Send + 'static) -> T {
    let scene = scene.clone();
    std::thread::spawn(move || job(&scene)).join().unwrap()
}

#[test]
fn each_kind_of_query_runs_on_another_thread() {
    let (scene, view) = (scene([cube(), square(-3.0)]), orthographic());
    let clip = Clip::intersection([[0.0, 0.0, -1.0, -2.0]]).unwrap();
    let filter = Filter::new().with_clip(&clip);

    let pick = view.at([52, 51]).with_filter(filter);
    assert_eq!(on_a_thread(&scene, pick.detach(Scene::pick).unwrap()).unwrap().tag, 1);
    let snap = view.snap_at([69, 31]).with_curves(true).with_filter(filter);
    assert_eq!(
        on_a_thread(&scene, snap.detach(Scene::snap).unwrap()).unwrap().position,
        [2.0, 2.0, -3.0]
    );
    let area = view.circle([50, 50], 5.0).unwrap().with_filter(filter);
    assert_eq!(on_a_thread(&scene, area.detach(Scene::select).unwrap()).len(), 1);
    let nearest = NearestQuery::new([0; 3]).unwrap().with_filter(filter);
    assert_eq!(on_a_thread(&scene, nearest.detach(Scene::nearest).unwrap()).unwrap().distance, 3.0);
    let ball = OverlapQuery::sphere([0; 3], 4.0).unwrap().with_filter(filter);
    assert_eq!(on_a_thread(&scene, ball.detach(Scene::overlap).unwrap()).len(), 1);

    let tied = pick.with_filter(Filter::new().with_roles(&|_, _| Role::Target));
    assert!(tied.detach(Scene::pick).is_err());
}

#[test]
fn a_batch_of_rays_equals_its_picks() {
    let scene = scene([triangles(ball(4).into_flattened()), square(0.0)]);
    let ray = |at: u32| {
        Ray::new(
            [f64::from(at % 50) / 10.0 - 2.5, f64::from(at / 50) / 10.0 - 2.5, 9.0],
            [0, 0, -1],
        )
    };
    let rays: Vec<_> = (0..2500).map(|at| ray(at).unwrap()).collect();
    for filter in [
        Filter::new(),
        Filter::new().with_roles(&|_, it| if it.tag() == 0 { Role::Blocker } else { Role::Target }),
    ] {
        let each: Vec<_> =
            rays.iter().map(|&ray| scene.pick(&Query::along(ray).with_filter(filter))).collect();
        assert!((1000..2400).contains(&each.iter().flatten().count()));
        assert_eq!(scene.pick_rays(&rays, &filter), each);
    }
}

#[test]
fn a_cancelled_query_stops_soon_and_finds_nothing() {
    let (scene, view) = (scene([triangles(ball(6).into_flattened())]), orthographic());
    let queries: [&dyn Fn(Filter) -> usize; 5] = [
        &|it| {
            scene
                .select_primitives(&view.circle([50, 50], 30.0).unwrap().visible().with_filter(it))
                .len()
        },
        &|it| {
            scene
                .select_edges(
                    &view.circle([50, 50], 30.0).unwrap().with_filter(it),
                    pick3d::Edges::All,
                )
                .len()
        },
        &|it| {
            scene
                .overlap_vertices(&OverlapQuery::sphere([0; 3], 2.0).unwrap().with_filter(it))
                .len()
        },
        &|it| scene.section([0.0, 0.0, 1.0, 0.1], &it).unwrap().len(),
        &|it| scene.pick_all(&view.at([50, 50]).with_radius(9.0).with_filter(it)).len(),
    ];
    for query in queries {
        let asked = std::sync::Arc::new(AtomicU32::new(0));
        let counter = asked.clone();
        let cancel = Cancel::when(move || counter.fetch_add(1, Ordering::Relaxed) == 20);
        assert_eq!(query(Filter::new().with_cancel(&cancel)), 0);
        assert!(cancel.is_cancelled() && asked.load(Ordering::Relaxed) == 21);
        assert!(query(Filter::new().with_cancel(&Cancel::new())) > 0);
    }
}
