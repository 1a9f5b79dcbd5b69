//! pick3d, through its public API alone.

use std::hint::black_box;

use anyhow::Result;
use bench_harness::{Camera, Instance, Mesh, Model, Pixel, Placement};
use glam::{DVec3, Vec3};
use pick3d::{Geometry, NearestQuery, Object, ObjectId, Query, Ray, Scene};

use super::picker::{Contender, Deformable, Movable, Picker, Projector};

pub const NAME: &str = "pick3d";

pub struct Ours {
    pub scene: Scene,
    pub objects: Vec<ObjectId>,
}

impl Ours {
    pub fn new(mesh: Mesh) -> Result<Self> {
        let mut scene = Scene::new();
        let object =
            scene.insert(Object::new(Geometry::triangles(mesh.positions, mesh.triangles)?))?;
        Ok(Self { scene, objects: vec![object] })
    }

    #[inline]
    fn position(&self, query: &Query) -> Option<Vec3> {
        let hit = self.scene.pick(query);
        // The whole `Hit` is paid for, although only its position is compared.
        black_box(&hit).as_ref().map(|hit| DVec3::from(hit.position).as_vec3())
    }

    pub fn of_model(model: Model) -> Result<Self> {
        let geometries: Vec<Geometry> = (model.meshes.into_iter())
            .map(|mesh| Geometry::triangles(mesh.positions, mesh.triangles))
            .collect::<Result<_, _>>()?;
        let mut scene = Scene::new();
        let insert = |&Instance { mesh, placement, priority }: &Instance| {
            let object = Object::new(geometries[mesh].clone()).with_priority(priority);
            scene.insert(object.with_transform(placement.matrix().to_cols_array()))
        };
        let objects = model.instances.iter().map(insert).collect::<Result<_, _>>()?;
        for points in model.lines {
            let segments: Vec<[u32; 2]> = (1..points.len() as u32).map(|n| [n - 1, n]).collect();
            scene.insert(Object::new(Geometry::segments(points, segments)?))?;
        }
        Ok(Self { scene, objects })
    }

    /// Only what the peers cannot pick as we do: the lines, and the objects with a priority.
    pub fn overlays_of(model: &Model) -> Result<Self> {
        let mut overlays = model.copy();
        overlays.instances.retain(|instance| instance.priority != 0);
        Self::of_model(overlays)
    }
}

pub fn scene() -> Contender<dyn Picker, Model> {
    Contender::<dyn Picker, _>::new(NAME, |model| Ok(Box::new(Ours::of_model(model)?)))
}

/// Takes the vertices of the mesh as points.
pub fn cloud() -> Contender<dyn Picker> {
    Contender::<dyn Picker>::new(NAME, |mesh| {
        let mut scene = Scene::new();
        let object = scene.insert(Object::new(Geometry::points(mesh.positions)?))?;
        Ok(Box::new(Cloud(Ours { scene, objects: vec![object] })))
    })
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

pub fn projector() -> Contender<dyn Projector> {
    Contender::<dyn Projector>::new(NAME, |mesh| {
        let mut ours = Ours::new(mesh)?;
        ours.finish_index();
        Ok(Box::new(ours))
    })
}

pub fn movable() -> Contender<dyn Movable, Model> {
    Contender::<dyn Movable, _>::new(NAME, |model| Ok(Box::new(Ours::of_model(model)?)))
}

impl Picker for Ours {
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let ray = Ray::new(origin.to_array(), direction.to_array()).ok()?;
        self.scene.pick(&Query::along(ray)).map(|hit| hit.distance as f32 / direction.length())
    }

    #[inline]
    fn pick(&self, camera: &Camera, pixel: Pixel) -> Option<Vec3> {
        self.position(&camera.view.at(pixel))
    }

    fn finish_index(&mut self) {
        self.scene.build_index();
    }
}

/// Points, which a pointer finds within a few pixels.
struct Cloud(Ours);

impl Picker for Cloud {
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        self.0.cast(origin, direction)
    }

    fn pick(&self, camera: &Camera, pixel: Pixel) -> Option<Vec3> {
        const RADIUS_IN_PIXELS: f64 = 4.0;
        self.0.position(&camera.view.at(pixel).with_radius(RADIUS_IN_PIXELS))
    }
}

impl Deformable for Ours {
    fn set_positions(&mut self, positions: Vec<[f32; 3]>) -> Result<()> {
        Ok(self.scene.set_positions(self.objects[0], positions)?)
    }

    fn set_vertices(
        &mut self,
        vertices: &[u32],
        moved: &[[f32; 3]],
        _: &mut Vec<[f32; 3]>,
    ) -> Result<()> {
        Ok(self.scene.set_vertices(self.objects[0], vertices.iter().copied(), moved)?)
    }
}

impl Projector for Ours {
    #[inline]
    fn distance(&self, position: Vec3) -> f32 {
        let hit =
            NearestQuery::new(position.to_array()).ok().and_then(|it| self.scene.nearest(&it));
        black_box(&hit).as_ref().map_or(f32::NAN, |hit| hit.distance as f32)
    }
}

impl Movable for Ours {
    fn move_objects(&mut self, moves: &[(usize, Placement)]) -> Result<()> {
        for &(object, placement) in moves {
            self.scene.set_transform(self.objects[object], placement.matrix().to_cols_array())?;
        }
        Ok(())
    }
}
