//! Hovers in whole three.js scenes: the `Picker` and `installRaycast` beside the stock `Raycaster`
//! and three-mesh-bvh's `ObjectBVH`.

use anyhow::Result;
use bench_harness::{Against, Camera, Comparison, Measure, Model, Options, Report};
use bench_harness::{Workload, plant};
use glam::{Vec3, vec3};
use serde_json::json;

use crate::browser::{Browser, OURS};
use crate::picks::compare;

const HOVER: Measure = Measure::judged("web_hover", "ms", Against::Fastest, [0.35, 0.15]);
const SMALL: Measure = Measure::judged("web_hover_small", "ms", Against::Fastest, [1.0, 0.5]);
const TOLD: Measure = Measure::judged("web_hover_told", "ms", Against::Fastest, [1.5, 0.8]);
const ALL_MOVING: Measure = Measure::informative("web_hover_all_moving", "ms");
const OTHER_OBJECTS: Measure = Measure::informative("web_hover_other_objects", "ms");
const FIRST_SCENE: Measure = Measure::judged("web_first_scene", "ms", Against::Fastest, [1.0, 0.3]);
const INSTALL: Measure = Measure::judged("web_install", "ms", Against::Fastest, [1.05, 0.8]);
const INSTALL_ROWS: Measure = Measure::informative("web_install_rows", "ms");

const STOCK: &str = "stock Raycaster";
const OBJECT_BVH: &str = "three-mesh-bvh, ObjectBVH";
const OURS_TOLD: &str = "pick3d, told";
const OURS_INSTALLED: &str = "pick3d, installRaycast";

/// The plant's lightest meshes. With its heavy ones the stock code would spend its time on
/// triangles, and flatter every ratio. It is a multiple of 3, so that a pipe stays a pipe.
const LIGHT_MESHES: usize = 63;
const PATH_STEPS: usize = 2000;

/// A name, the number of objects, and the layout and the change as `web/bench/layouts.ts` has them.
const LARGE: [(&str, usize, &str, &str); 8] = [
    ("20,000 meshes, still", 20_000, "meshes", "none"),
    ("20,000 meshes, 10 moving", 20_000, "meshes", "few"),
    ("20,000 meshes, a section plane moving", 20_000, "meshes", "section"),
    ("100,000 meshes, still", 100_000, "meshes", "none"),
    ("100,000 meshes, 10 moving", 100_000, "meshes", "few"),
    ("100,000 meshes, a section plane moving", 100_000, "meshes", "section"),
    ("200,000 instances, one changed", 200_000, "instances", "none"),
    ("a batch of 50,000, one hidden", 50_000, "batch", "none"),
];

/// A measure, the turn that the page takes for it, and its contenders.
type Race = (&'static Measure, &'static str, [&'static str; 2]);
const INSTALL_RACE: Race = (&INSTALL, "hovers", [OURS_INSTALLED, STOCK]);

pub fn time(
    options: &Options,
    browser: &mut Browser,
    workload: &Workload,
    report: &mut Report,
) -> Result<()> {
    let mut run = |name: &str, races: &[Race], [layout, change]: [&str; 2], make: Make| {
        let is_chosen = options.subject.as_ref().is_none_or(|word| name.contains(word));
        let races: Vec<_> = races.iter().filter(|it| is_chosen && options.wants(it.0)).collect();
        if races.is_empty() {
            return anyhow::Ok(());
        }
        let (model, camera) = make()?;
        let path = Camera::loops_from([960.0, 540.0], PATH_STEPS);
        browser.stage(
            &model,
            &camera,
            json!({ "layout": layout, "change": change, "path": path }),
        )?;
        for &(measure, work, contenders) in races {
            let figures = compare(browser, work, &contenders, options.rounds(), &camera)?;
            report.add(Comparison { measure, mesh: name.into(), figures })?;
        }
        Ok(())
    };
    let races = [
        (&HOVER, "hovers", [OURS, STOCK]),
        INSTALL_RACE,
        (&TOLD, "manyHovers", [OURS_TOLD, OBJECT_BVH]),
    ];
    for (name, count, layout, change) in LARGE {
        let make = if layout == "instances" { cubes } else { light_plant };
        run(name, &races, [layout, change], &|| make(count))?;
    }
    let races = [(&FIRST_SCENE, "coldAnswer", [OURS, OBJECT_BVH])];
    run("100,000 meshes, new page", &races, ["meshes", "none"], &|| light_plant(100_000))?;
    let races = [(&ALL_MOVING, "hovers", [OURS, STOCK])];
    run("100,000 meshes, all moving", &races, ["meshes", "all"], &|| light_plant(100_000))?;
    run("200,000 instances, all moving", &[INSTALL_RACE], ["instances", "all"], &|| {
        cubes(200_000)
    })?;

    let races = [
        (&OTHER_OBJECTS, "manyHovers", [OURS, STOCK]),
        (&INSTALL_ROWS, "manyHovers", INSTALL_RACE.2),
    ];
    run("5,000 sprites", &races[..1], ["sprites", "none"], &|| light_plant(5000))?;
    run("5,000 rows of 8 instances", &races, ["rows", "none"], &|| light_plant(5000))?;

    let races = [(&SMALL, "manyHovers", [OURS, STOCK]), (&INSTALL, "manyHovers", INSTALL_RACE.2)];
    for house in workload.houses() {
        let make = || Ok((house.copy(), Camera::facing(house.merged().bounds())?));
        run(&house.name, &races, ["meshes", "none"], &make)?;
    }
    let camera = || Camera::looking(vec3(0.0, 3.0, 9.0), vec3(0.0, -0.25, -1.0), Vec3::Y, 20.0);
    run("20 skinned characters", &races, ["characters", "none"], &|| {
        Ok((Model::default(), camera()?))
    })
}

type Make<'a> = &'a dyn Fn() -> Result<(Model, Camera)>;

/// Without the gizmo and the lines, which only pick3d would treat apart.
fn light_plant(count: usize) -> Result<(Model, Camera)> {
    let mut model = plant::with_objects(count);
    model.instances.truncate(count);
    model.instances.iter_mut().for_each(|instance| instance.mesh %= LIGHT_MESHES);
    model.meshes.truncate(LIGHT_MESHES);
    Ok((model, plant::camera()?))
}

/// The plant's floors and equipment, all of its first mesh. A cube in a pipe's place would fill a room.
fn cubes(count: usize) -> Result<(Model, Camera)> {
    let (mut model, camera) = light_plant(2 * count)?;
    model.instances.retain(|instance| !plant::is_pipe(instance.mesh));
    model.instances.truncate(count);
    Ok((model, camera))
}
