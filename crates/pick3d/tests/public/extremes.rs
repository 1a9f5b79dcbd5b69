//! Whatever values the library accepts, however wild, every query returns: no panic, no hang, no NaN.

use std::panic::catch_unwind;
use std::sync::mpsc;
use std::time::Duration;

use fastrand::Rng;
use pick3d::{
    AlphaMask, Clip, ClipSpace, Cull, Filter, Geometry, IdFormat, IdRegion, Ids, Indices, Object,
    Query, Ray, Scene, View, Viewport, Wrap,
};

use crate::seeds::seeds;
use crate::support::*;

const WILD: [f64; 16] = [
    0.0,
    1.0,
    5e-324,
    1e-300,
    1e-160,
    1e-45,
    1e-38,
    1e-19,
    1e9,
    1e19,
    3.4e38,
    1e160,
    1e300,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
];

struct Spoiler {
    rng: Rng,
    /// One array in this many is spoiled.
    odds: u32,
}

impl Spoiler {
    fn values<const N: usize>(&mut self, mut values: [f64; N]) -> [f64; N] {
        if self.rng.u32(..self.odds) == 0 {
            let wild = WILD[self.rng.usize(..WILD.len())] * [1.0, -1.0][self.rng.usize(..2)];
            match self.rng.u8(..3) {
                0 => values[..N.min(12)].iter_mut().for_each(|value| *value *= wild),
                _ => values[self.rng.usize(..N)] = wild,
            }
        }
        values
    }

    fn within<const N: usize>(&mut self, low: f64, high: f64) -> [f64; N] {
        let values = [(); N].map(|()| low + (high - low) * self.rng.f64());
        self.values(values)
    }

    fn narrow<const N: usize>(&mut self, count: usize, low: f64, high: f64) -> Vec<[f32; N]> {
        (0..count).map(|_| self.within(low, high).map(|value| value as f32)).collect()
    }

    fn clip(&mut self) -> Option<Clip> {
        let planes: Vec<_> = (0..self.rng.u8(..3)).map(|_| self.within(-1.0, 1.0)).collect();
        if self.rng.bool() { Clip::union(planes) } else { Clip::intersection(planes) }.ok()
    }

    fn object(&mut self) -> Object {
        let count = [6, 6, 120][self.rng.usize(..3)];
        let (positions, kind) = (self.narrow::<3>(count, -2.0, 2.0), self.rng.u8(..6));
        let geometry = match kind {
            0 => Geometry::points(positions),
            1 => Geometry::segments(positions, Indices::SEQUENTIAL),
            2 => Geometry::spheres(positions[..6].to_vec(), self.narrow::<1>(6, 0.0, 1.0).concat()),
            3 => Ok(cube().geometry().clone()),
            _ => Geometry::triangles(positions, Indices::SEQUENTIAL),
        };
        let geometry = geometry.unwrap();
        let geometry = geometry.with_uvs(self.narrow(geometry.vertex_count(), 0.0, 1.0)).unwrap();
        let mask =
            AlphaMask::new(2, 2, [0, 255, 255, 0]).unwrap().with_wrap([Wrap::Mirror, Wrap::Repeat]);
        let mask =
            mask.with_uv_transform([[1.0, 0.0], [0.0, 1.0], [0.0; 2]].map(|at| self.values(at)));
        Object::new(geometry)
            .with_transform(self.values(moved([0.0, 0.0, -3.0])))
            .with_width(self.values([2.0])[0])
            .with_priority([0, 0, 0, i32::MIN, i32::MAX][self.rng.usize(..5)])
            .with_cull([Cull::None, Cull::Back, Cull::Front][self.rng.usize(..3)])
            .with_clip(self.clip())
            .with_cap(self.rng.bool())
            .with_alpha_mask((kind == 5).then_some(mask))
    }

    fn view(&mut self) -> Option<View> {
        let clip_space = CLIP_SPACES[self.rng.usize(..4)];
        let perspective = projection(0.1, 100.0, clip_space).as_flattened().try_into().unwrap();
        let lens = [perspective, scaled([0.2, 0.2, -0.1])][self.rng.usize(..2)];
        let (camera, lens) = (self.values(IDENTITY), self.values(lens));
        let [x, y, width, height] = self.values([0.0, 0.0, 40.0, 40.0]);
        let viewport = Viewport::new(width, height).with_origin([x, y]);
        match self.rng.bool() {
            true => View::new(camera, lens, clip_space, viewport).ok(),
            false => View::from_combined(lens, clip_space, viewport).ok(),
        }
    }

    /// Reads random pixels as if a GPU had drawn them.
    fn ask_ids(&mut self, scene: &Scene, view: &View) {
        let (from, to, [radius]): ([f64; 2], [f64; 2], _) =
            (self.within(0.0, 40.0), self.within(0.0, 40.0), self.within(0.0, 3.0));
        let (around, whole) = (IdRegion::around(view, from, radius), IdRegion::whole(view));
        for region in [whole.part(&around).1, IdRegion::rectangle(view, from, to), around] {
            _ = (region.crop(), region.clip_from_object(self.values(IDENTITY)));
            let candidates = scene.candidates(&region, &Filter::new());
            let [width, height] = region.size().map(|side| side.min(40) as usize);
            let depth = self.within::<1>(0.0, 1.0)[0] as f32;
            let pixel = [self.rng.u32(..4), self.rng.u32(..50), depth.to_bits(), 0];
            let row = pixel.map(u32::to_ne_bytes).concat().repeat(width);
            let format = [IdFormat::Rgba8, IdFormat::Wide][self.rng.usize(..2)];
            if let Ok(ids) = Ids::from_rows(region, format, vec![&row[..]; height]) {
                _ = (ids.nearest(), ids.at(to), ids.distinct(), candidates.resolve(&ids));
            }
        }
    }

    /// Returns the number of hits.
    fn ask_everything(&mut self, scene: &Scene, view: &View) -> usize {
        let (clip, pixel, [radius]) = (self.clip(), self.within(10.0, 30.0), self.within(0.0, 1.5));
        let filter = Filter::new().with_clip(clip.as_ref());
        let mut queries = vec![view.at(pixel).with_radius(radius)];
        let [near, far] = self.values([0.0, 100.0]);
        let ray = Ray::new(self.within(-1.0, 1.0), self.values([0.0, 0.1, -1.0]));
        if let Ok(ray) = ray.and_then(|ray| ray.with_range(near, far)) {
            queries.extend([Query::along(ray).with_radius(radius), Query::cone(ray, radius)]);
        }
        let mut count = 0;
        for query in queries.iter().map(|query| query.with_filter(filter)) {
            for hit in scene.pick_all(&query).into_iter().chain(scene.pick(&query)) {
                assert!(
                    hit.position
                        .iter()
                        .chain([&hit.distance, &hit.pixel_distance])
                        .all(|at| at.is_finite()),
                    "{hit:?}"
                );
                count += 1;
            }
        }
        let snap = view.snap_at(pixel).with_radius(radius).with_crease_angle(self.values([0.1])[0]);
        let snap = scene.snap(&snap.with_filter(filter));
        assert!(snap.is_none_or(|snap| snap.position.iter().all(|at| at.is_finite())), "{snap:?}");

        self.ask_ids(scene, view);

        let path: Vec<[f64; 2]> = (0..5).map(|_| self.within(0.0, 40.0)).collect();
        let areas =
            [view.rectangle(path[0], path[1]), view.circle(pixel, 9.0 * radius), view.lasso(&path)];
        if let Ok(area) = &areas[self.rng.usize(..3)] {
            let area = area.clone().with_filter(filter);
            for area in [area.clone().visible(), area.enclosed().by_tag()] {
                _ = [
                    scene.select(&area),
                    scene.select_primitives(&area),
                    scene.select_vertices(&area),
                ];
            }
        }
        count
    }
}

fn run(seed: u64) -> usize {
    let mut spoiler = Spoiler { rng: Rng::with_seed(seed), odds: [3, 8, 30][seed as usize % 3] };
    let mut scene = Scene::new();
    for _ in 0..spoiler.rng.u8(1..9) {
        _ = scene.insert(spoiler.object());
    }
    _ = (scene.bounds(), scene.index_bytes());
    let mut hits = 0;
    for _ in 0..2 {
        hits += spoiler.view().map_or(0, |view| spoiler.ask_everything(&scene, &view));
        scene.build_index();
    }
    hits
}

#[test]
fn wild_values_never_panic_or_hang() {
    let (sender, results) = mpsc::channel();
    let seeds = seeds(600);
    let mut to_run = seeds.clone();
    std::thread::spawn(move || to_run.try_for_each(|seed| sender.send(catch_unwind(|| run(seed)))));
    let (mut hits, mut panicked) = (0, Vec::new());
    for seed in seeds.clone() {
        match results.recv_timeout(Duration::from_secs(20)) {
            Ok(Ok(found)) => hits += found,
            Ok(Err(_)) => panicked.push(seed),
            Err(_) => panic!("seed {seed} hangs, and {panicked:?} panicked"),
        }
    }
    assert_eq!(panicked, []);
    assert!(hits > seeds.count(), "too little got past the checks to test anything");
}

#[test]
fn an_object_whose_box_overflows_does_not_lose_the_others() {
    let far = vec![[1e10, 1e10, 0.0], [2e10, 1e10, 0.0], [1e10, 2e10, 0.0]];
    let [x, y] = [1e300, -1e300].map(|it| [it, it, it, 0.0]);
    let wild = triangles(far).with_transform([x, y, [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]]);
    let aside = triangle(0.0).with_transform(moved([10.0, 0.0, 0.0]));
    let scene = scene([triangle(0.0), wild, aside]);
    assert_eq!(tag(&scene, orthographic().at([50.0, 50.0])), Some(0));
}

#[test]
fn a_wide_view_finds_a_triangle_near_the_end_of_the_range_of_f32() {
    let corners = [[3.8, 3.7], [4.8, 3.7], [4.2, 4.7]].map(|[x, y]| [x * 1e37, y * 1e37, -1.05e37]);
    let endless =
        [[0.2, 0.0, 0.0, 0.0], [0.0, 0.2, 0.0, 0.0], [0.0, 0.0, -1.0, -1.0], [0.0, 0.0, -0.2, 0.0]];
    let view = View::new(moved([0.0; 3]), endless, ClipSpace::OPENGL, Viewport::new(100, 100));
    let scene = scene([triangles(corners.to_vec())]);
    assert_eq!(tag(&scene, view.unwrap().at([90.0, 10.0])), Some(0));
}
