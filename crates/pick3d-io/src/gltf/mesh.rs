//! Meshes to geometry, made once for each pose and shared between placements.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{DMat4, DVec3};
use pick3d::Geometry;

use super::attributes::{Attributes, check_count};
use super::buffers::Buffers;
use super::material::{Look, Materials};
use super::schema::{Primitive, find};
use super::topology::{self, TRIANGLES, Vertices};
use super::{features, skin};
use crate::error::{Fault, Locate, Result, fault};
use crate::model::{Builder, name_from};

const POSITION: &str = "POSITION";
/// About what a geometry and its object take beyond the arrays. Poses multiply them.
const BYTES_PER_GEOMETRY: usize = 1024;

/// A mesh in one pose.
pub(super) struct Posed {
    pub name: Option<Arc<str>>,
    pub shapes: Vec<Shape>,
}

/// One primitive of a posed mesh.
pub(super) struct Shape {
    pub geometry: Geometry,
    pub look: Look,
    /// A skin puts its vertices in the world, whatever the transform of its node.
    pub world_from_skinned: Option<DMat4>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Pose {
    mesh: usize,
    /// The bits of the node's own morph weights.
    weights: Option<Vec<u32>>,
    skin: Option<usize>,
    /// Only for a skin, where the mirroring is in the vertices and must still swap the winding.
    is_mirrored: bool,
}

/// All that decides the geometry of a primitive that is neither posed nor compressed.
#[derive(PartialEq, Eq, Hash)]
struct Recipe {
    mode: Option<u32>,
    positions: Option<usize>,
    uvs: Option<usize>,
    indices: Option<usize>,
    features: Option<(Option<usize>, Option<u32>)>,
}

pub(super) struct Meshes<'a> {
    buffers: &'a Buffers<'a>,
    world_from_node: &'a [DMat4],
    materials: Materials<'a>,
    posed: HashMap<Pose, Rc<Posed>>,
    plain: HashMap<Recipe, Geometry>,
    joints: HashMap<usize, Vec<DMat4>>,
    /// By accessor: the primitives of a mesh often index one long list of vertices.
    positions: HashMap<usize, Arc<[[f32; 3]]>>,
}

impl<'a> Meshes<'a> {
    pub fn new(buffers: &'a Buffers<'a>, world_from_node: &'a [DMat4]) -> Self {
        Self {
            buffers,
            world_from_node,
            materials: Materials::new(buffers),
            posed: HashMap::new(),
            plain: HashMap::new(),
            joints: HashMap::new(),
            positions: HashMap::new(),
        }
    }

    /// The `mesh` as the `node` poses it.
    pub fn posed(&mut self, mesh: usize, node: usize, builder: &mut Builder) -> Result<Rc<Posed>> {
        let placement = &self.buffers.root.nodes[node];
        let pose = Pose {
            mesh,
            weights: placement
                .weights
                .as_ref()
                .map(|weights| weights.iter().map(|w| w.to_bits()).collect()),
            skin: placement.skin,
            is_mirrored: placement.skin.is_some() && self.world_from_node[node].determinant() < 0.0,
        };
        if let Some(posed) = self.posed.get(&pose) {
            return Ok(posed.clone());
        }
        let stored = find(&self.buffers.root.meshes, mesh, "mesh")?;
        let weights = placement.weights.as_deref().unwrap_or(&stored.weights);
        let mut shapes = Vec::with_capacity(stored.primitives.len());
        for (n, primitive) in stored.primitives.iter().enumerate() {
            if primitive.attributes.contains_key(POSITION) {
                let shape = self.shape(primitive, &pose, weights, builder);
                shapes.push(shape.at(format_args!("mesh {mesh}, primitive {n}"))?);
            } else {
                builder.warn(format!(
                    "mesh {mesh} has a primitive without positions, which was left out"
                ));
            }
        }
        let posed = Rc::new(Posed { name: name_from(stored.name.as_bytes()), shapes });
        self.posed.insert(pose, posed.clone());
        Ok(posed)
    }

    fn shape(
        &mut self,
        primitive: &Primitive,
        pose: &Pose,
        weights: &[f32],
        builder: &mut Builder,
    ) -> Result<Shape> {
        let mut look = self.materials.look(primitive.material, builder)?;
        let uv_name = format!("TEXCOORD_{}", look.uv_set);
        let accessor = |name: &str| primitive.attributes.get(name).copied();
        if accessor(&uv_name).is_none() && look.mask.take().is_some() {
            builder.warn(format!(
                "mesh {} has no {uv_name} for its alpha mask, so it is solid",
                pose.mesh
            ));
        }
        let skin = pose.skin.filter(|_| accessor("JOINTS_0").is_some());
        let is_morphed = primitive.targets.iter().zip(weights).any(|(_, &weight)| weight != 0.0);
        let is_plain = skin.is_none() && !is_morphed && primitive.extensions.draco.is_none();
        let recipe = is_plain.then(|| Recipe {
            mode: primitive.mode,
            positions: accessor(POSITION),
            uvs: accessor(&uv_name),
            indices: primitive.indices,
            features: features::recipe(primitive),
        });
        if let Some(geometry) = recipe.as_ref().and_then(|recipe| self.plain.get(recipe)) {
            return Ok(Shape { geometry: geometry.clone(), look, world_from_skinned: None });
        }
        self.buffers.budget.spend(1, BYTES_PER_GEOMETRY)?;
        let attributes = Attributes::new(self.buffers, primitive)?;
        let mut vertices = self.vertices(&attributes, &uv_name, weights)?;
        // A renderer would draw on without them.
        match features::read(&attributes, vertices.positions.len()) {
            Ok(features) => vertices.features = features,
            Err(Fault(reason)) => {
                builder.warn(format!("the features of mesh {} were left out: {reason}", pose.mesh))
            }
        }
        let skinned =
            skin.map(|skin| self.apply_skin(&attributes, &mut vertices, skin, pose.is_mirrored));
        let world_from_skinned = skinned.transpose()?;
        // Draco stores strips as separate triangles.
        let is_unrolled = attributes.draco.is_some() && vertices.indices.is_some();
        let mode = primitive.mode.filter(|_| !is_unrolled).unwrap_or(TRIANGLES);
        if vertices.drop_leftovers(mode) {
            builder.warn(format!(
                "mesh {} ends on part of a primitive, which was left out",
                pose.mesh
            ));
        }
        let geometry = topology::geometry(mode, vertices, &self.buffers.budget)?;
        self.plain.extend(recipe.map(|recipe| (recipe, geometry.clone())));
        Ok(Shape { geometry, look, world_from_skinned })
    }

    fn vertices(
        &mut self,
        attributes: &Attributes,
        uv_name: &str,
        weights: &[f32],
    ) -> Result<Vertices> {
        let mut positions = self.positions(attributes)?;
        attributes.morph(POSITION, &mut positions, weights)?;
        let mut uvs = attributes.read::<2>(uv_name)?;
        if let Some(uvs) = &mut uvs {
            check_count(uv_name, uvs.len(), positions.len())?;
            attributes.morph(uv_name, uvs, weights)?;
        }
        let indices = match &attributes.draco {
            Some(draco) => {
                Some(draco.triangles()).filter(|corners| !corners.is_empty()).map(Arc::from)
            }
            None => attributes
                .primitive
                .indices
                .map(|accessor| self.buffers.indices(accessor))
                .transpose()?,
        };
        Ok(Vertices { positions, uvs, features: None, indices })
    }

    fn positions(&mut self, attributes: &Attributes) -> Result<Arc<[[f32; 3]]>> {
        let accessor =
            attributes.primitive.attributes.get(POSITION).filter(|_| attributes.draco.is_none());
        if let Some(positions) = accessor.and_then(|accessor| self.positions.get(accessor)) {
            return Ok(positions.clone());
        }
        let positions = attributes.read(POSITION)?.ok_or_else(|| fault!("it has no positions"))?;
        self.positions.extend(accessor.map(|&accessor| (accessor, positions.clone())));
        Ok(positions)
    }

    /// Returns the transform that puts the new positions in the world.
    fn apply_skin(
        &mut self,
        attributes: &Attributes,
        vertices: &mut Vertices,
        skin: usize,
        is_mirrored: bool,
    ) -> Result<DMat4> {
        if !self.joints.contains_key(&skin) {
            let joints = skin::joint_matrices(self.buffers, skin, self.world_from_node);
            self.joints.insert(skin, joints.at(format_args!("skin {skin}"))?);
        }
        let flip = if is_mirrored { DVec3::NEG_ONE } else { DVec3::ONE };
        let posed = skin::pose(attributes, &vertices.positions, &self.joints[&skin], flip)?;
        vertices.positions = posed.positions.into();
        Ok(DMat4::from_scale(flip) * DMat4::from_translation(posed.origin))
    }
}
