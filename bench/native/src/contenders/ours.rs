//! pick3d, through its public API alone.

use std::hint::black_box;

use anyhow::Result;
use bench_harness::{Camera, Mesh, Pixel};
use glam::{DVec3, Vec3};
use pick3d::{Geometry, Object, ObjectId, Query, Ray, Scene};

use super::{Contender, Crowd, Deformable, Movable, Picker, Placement};

const NAME: &str = "pick3d";

pub struct Ours {
    pub scene: Scene,
    objects: Vec<ObjectId>,
}

impl Ours {
    pub fn new(mesh: Mesh) -> Result<Self> {
        let mut scene = Scene::new();
        let object =
            scene.insert(Object::new(Geometry::triangles(mesh.positions, mesh.triangles)?))?;
        Ok(Self { scene, objects: vec![object] })
    }

    fn crowd((mesh, placements): Crowd) -> Result<Self> {
        let geometry = Geometry::triangles(mesh.positions, mesh.triangles)?;
        let mut scene = Scene::new();
        let placed = |at: &Placement| Object::new(geometry.clone()).with_transform(at.matrix());
        let objects =
            placements.iter().map(|at| scene.insert(placed(at))).collect::<Result<_, _>>()?;
        Ok(Self { scene, objects })
    }
}

pub fn picker() -> Contender<dyn Picker> {
    Contender::<dyn Picker>::new(NAME, |mesh| Ok(Box::new(Ours::new(mesh)?)))
}

pub fn builder(threads: usize) -> Result<Contender<dyn Picker>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    Ok(Contender::<dyn Picker>::new(NAME, move |mesh| {
        let mut ours = Ours::new(mesh)?;
        pool.install(|| ours.finish_index());
        Ok(Box::new(ours))
    }))
}

pub fn deformable() -> Contender<dyn Deformable> {
    Contender::<dyn Deformable>::new(NAME, |mesh| Ok(Box::new(Ours::new(mesh)?)))
}

pub fn movable() -> Contender<dyn Movable, Crowd> {
    Contender::<dyn Movable, _>::new(NAME, |crowd| Ok(Box::new(Ours::crowd(crowd)?)))
}

impl Picker for Ours {
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let ray = Ray::new(origin.to_array(), direction.to_array()).ok()?;
        self.scene.pick(&Query::along(ray)).map(|hit| hit.distance as f32 / direction.length())
    }

    #[inline]
    fn pick(&self, camera: &Camera, pixel: Pixel) -> Option<Vec3> {
        let hit = self.scene.pick(&camera.view.at(pixel));
        // The whole `Hit` is paid for, although only its position is compared.
        black_box(&hit).as_ref().map(|hit| DVec3::from(hit.position).as_vec3())
    }

    fn finish_index(&mut self) {
        self.scene.build_index();
    }
}

impl Deformable for Ours {
    fn set_positions(&mut self, positions: Vec<[f32; 3]>) -> Result<()> {
        Ok(self.scene.set_positions(self.objects[0], positions)?)
    }
}

impl Movable for Ours {
    fn move_objects(&mut self, moves: &[(usize, Placement)]) -> Result<()> {
        for &(object, placement) in moves {
            self.scene.set_transform(self.objects[object], placement.matrix())?;
        }
        Ok(())
    }
}
