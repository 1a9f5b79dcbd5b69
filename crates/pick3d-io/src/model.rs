//! The result of a load, and the builder that readers fill.

use std::collections::HashMap;
use std::fmt;
use std::iter;
use std::sync::Arc;

use pick3d::{Object, ObjectId, Scene};

use crate::camera::Camera;
use crate::error::Result;
use crate::limits;
use crate::node::Node;
use crate::polygon::Faces;
use crate::stream::Stream;

/// A loaded file: the scene, and what the file says about its objects.
///
/// Objects are numbered from 0 in file order. That number is the object's tag and its
/// [`ObjectId::index`]. For an object that the host inserts later, the methods here give nothing.
#[non_exhaustive]
pub struct Model {
    /// The objects, ready to be picked.
    pub scene: Scene,
    objects: Vec<(ObjectId, Details)>,
    ancestors: Vec<Ancestor>,
    nodes: Vec<Node>,
    cameras: Vec<Camera>,
    warnings: Vec<String>,
}

/// What a file says about one object, beyond its shape.
#[derive(Default)]
pub(crate) struct Details {
    pub name: Option<Arc<str>>,
    pub parent: Option<AncestorId>,
    /// The glTF node, and which of its instances.
    pub node: Option<[u32; 2]>,
    pub faces: Faces,
    pub color: Option<[f32; 3]>,
}

#[derive(Clone, Copy)]
pub(crate) struct AncestorId(usize);

struct Ancestor {
    name: Arc<str>,
    parent: Option<AncestorId>,
}

impl Model {
    /// The object's own name, or else the file's.
    pub fn name(&self, id: ObjectId) -> Option<&str> {
        self.details(id)?.name.as_deref()
    }

    /// The named glTF nodes above the object's node, nearest first, or the `o` around an OBJ group.
    pub fn parents(&self, id: ObjectId) -> impl Iterator<Item = &str> {
        let find = |parent: Option<AncestorId>| parent.map(|id| &self.ancestors[id.0]);
        let nearest = find(self.details(id).and_then(|details| details.parent));
        iter::successors(nearest, move |ancestor| find(ancestor.parent))
            .map(|ancestor| &*ancestor.name)
    }

    /// The number of the glTF node that places the object. A node has an object for each of its materials.
    pub fn node(&self, id: ObjectId) -> Option<u32> {
        Some(self.details(id)?.node?[0])
    }

    /// Which of its node's `EXT_mesh_gpu_instancing` instances the object belongs to; 0 without those.
    pub fn instance(&self, id: ObjectId) -> Option<u32> {
        Some(self.details(id)?.node?[1])
    }

    /// Every node of a glTF, with or without a mesh, in file order.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Gives all the objects of a glTF node, or of one instance of it, the tag of the first.
    ///
    /// A part of several materials is then one thing to [`Area::by_tag`](pick3d::Area::by_tag) and
    /// [`Pointers::by_tag`](pick3d::Pointers::by_tag).
    pub fn share_tags(&mut self) {
        let mut tags = HashMap::new();
        for (id, details) in &self.objects {
            if let Some(node) = details.node {
                let tag = *tags.entry(node).or_insert(u64::from(id.index()));
                // It fails only for an object that the host has removed.
                _ = self.scene.update(*id, |object| object.with_tag(tag));
            }
        }
    }

    /// The number, within its object, of the OBJ or PLY polygon that a triangle is part of.
    pub fn face(&self, id: ObjectId, primitive: u32) -> Option<u32> {
        self.details(id)?.faces.of(primitive)
    }

    /// The base colour factor of the object's glTF material, in linear RGB.
    pub fn color(&self, id: ObjectId) -> Option<[f32; 3]> {
        self.details(id)?.color
    }

    /// The cameras that a glTF's nodes place, in the order of its `cameras` list.
    pub fn cameras(&self) -> &[Camera] {
        &self.cameras
    }

    /// What was odd or left out, such as the missing image of an alpha mask. Each names the file.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn details(&self, id: ObjectId) -> Option<&Details> {
        let (loaded, details) = self.objects.get(id.index() as usize)?;
        (*loaded == id).then_some(details)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model")
            .field("objects", &self.scene.len())
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}

pub(crate) struct Builder {
    model: Model,
    file_name: Arc<str>,
}

impl Builder {
    const MOST_WARNINGS: usize = 50;

    pub fn new(file_name: &str) -> Self {
        let model = Model {
            scene: Scene::new(),
            objects: Vec::new(),
            ancestors: Vec::new(),
            nodes: Vec::new(),
            cameras: Vec::new(),
            warnings: Vec::new(),
        };
        Self { model, file_name: file_name.into() }
    }

    pub fn add(&mut self, object: Object, mut details: Details) -> Result<()> {
        let number = self.model.objects.len() as u64;
        limits::OBJECTS.check(number + 1)?;
        details.name.get_or_insert_with(|| self.file_name.clone());
        let id = self.model.scene.insert(object.with_tag(number))?;
        self.model.objects.push((id, details));
        Ok(())
    }

    pub fn add_ancestor(&mut self, name: Arc<str>, parent: Option<AncestorId>) -> AncestorId {
        self.model.ancestors.push(Ancestor { name, parent });
        AncestorId(self.model.ancestors.len() - 1)
    }

    pub fn set_nodes(&mut self, nodes: Vec<Node>) {
        self.model.nodes = nodes;
    }

    pub fn add_camera(&mut self, camera: Camera) {
        self.model.cameras.push(camera);
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let name = self.file_name.replace(char::is_control, "\u{fffd}");
        let (warnings, warning) = (&mut self.model.warnings, format!("{name}: {}", warning.into()));
        if warnings.len() < Self::MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn warn_of_trailing_bytes(&mut self, rest: Stream) -> Result<()> {
        let count = rest.bytes_left();
        if !rest.ends_in_padding()? {
            self.warn(format!("ignored {count} bytes after the data that the header declares"));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Model {
        if self.model.objects.is_empty() {
            self.warn("the file holds no geometry");
        }
        self.model
    }
}

/// A name as a file gives it; a blank one is none.
pub(crate) fn name_from(text: &[u8]) -> Option<Arc<str>> {
    let text = text.trim_ascii();
    (!text.is_empty()).then(|| String::from_utf8_lossy(text).into())
}
