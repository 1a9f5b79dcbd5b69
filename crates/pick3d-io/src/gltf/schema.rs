//! The part of glTF's JSON that bears on picking.
//!
//! Declared here because gltf-json narrows node transforms to f32, which moves a model on a map
//! grid by up to a quarter of a metre.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::error::{Result, fault};

/// Declares structs whose fields may all be absent.
macro_rules! optional_fields {
    ($(struct $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name { $($(#[$meta])* pub $field: $type,)* }
    )*};
}

/// Attribute names, each with its accessor.
pub(super) type Attributes = BTreeMap<String, usize>;

optional_fields! {
    struct Root {
        asset: Asset,
        extensions_required: Vec<String>,
        extensions: RootExtensions,
        scene: Option<usize>,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        skins: Vec<Skin>,
        cameras: Vec<Camera>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        samplers: Vec<Sampler>,
        images: Vec<Image>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<BufferView>,
        buffers: Vec<Buffer>,
    }
    struct RootExtensions {
        #[serde(rename = "CESIUM_RTC")]
        tile_centre: Option<serde::de::IgnoredAny>,
    }
    struct Asset {
        version: String,
        min_version: Option<String>,
    }
    struct Scene {
        nodes: Vec<usize>,
    }
    // A file may have millions of nodes, so what is large and often absent is boxed.
    struct Node {
        name: Box<str>,
        children: Box<[usize]>,
        matrix: Option<Box<[f64; 16]>>,
        translation: [f64; 3],
        rotation: Option<Box<[f64; 4]>>,
        scale: Option<Box<[f64; 3]>>,
        mesh: Option<usize>,
        skin: Option<usize>,
        camera: Option<usize>,
        weights: Option<Box<[f32]>>,
        extensions: NodeExtensions,
    }
    struct NodeExtensions {
        #[serde(rename = "EXT_mesh_gpu_instancing")]
        instancing: Instancing,
        #[serde(rename = "KHR_node_visibility")]
        visibility: Visibility,
        #[serde(rename = "KHR_node_selectability")]
        selectability: Selectability,
    }
    struct Selectability {
        selectable: Option<bool>,
    }
    struct Instancing {
        attributes: Attributes,
    }
    struct Visibility {
        visible: Option<bool>,
    }
    struct Mesh {
        name: String,
        primitives: Vec<Primitive>,
        weights: Vec<f32>,
    }
    struct Primitive {
        attributes: Attributes,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
        targets: Vec<Attributes>,
        extensions: PrimitiveExtensions,
    }
    struct PrimitiveExtensions {
        #[serde(rename = "KHR_draco_mesh_compression")]
        draco: Option<Draco>,
        #[serde(rename = "EXT_mesh_features")]
        features: Features,
    }
    struct Features {
        feature_ids: Vec<FeatureSet>,
    }
    struct FeatureSet {
        attribute: Option<u32>,
        texture: Option<serde::de::IgnoredAny>,
        null_feature_id: Option<u32>,
    }
    struct Skin {
        joints: Vec<usize>,
        inverse_bind_matrices: Option<usize>,
    }
    struct Camera {
        name: String,
        perspective: Option<Perspective>,
        orthographic: Option<Orthographic>,
    }
    struct Perspective {
        yfov: f64,
        znear: f64,
        zfar: Option<f64>,
    }
    struct Orthographic {
        ymag: f64,
        znear: f64,
        zfar: f64,
    }
    struct Material {
        double_sided: bool,
        alpha_mode: String,
        alpha_cutoff: Option<f32>,
        pbr_metallic_roughness: BaseColor,
        extensions: MaterialExtensions,
    }
    struct MaterialExtensions {
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
        specular_glossiness: Option<BaseColor>,
    }
    struct BaseColor {
        #[serde(alias = "diffuseFactor")]
        base_color_factor: Option<[f32; 4]>,
        #[serde(alias = "diffuseTexture")]
        base_color_texture: Option<TextureUse>,
    }
    struct TextureUse {
        index: usize,
        tex_coord: u32,
        extensions: TextureUseExtensions,
    }
    struct TextureUseExtensions {
        #[serde(rename = "KHR_texture_transform")]
        transform: TextureTransform,
    }
    struct TextureTransform {
        offset: [f64; 2],
        rotation: f64,
        scale: Option<[f64; 2]>,
        tex_coord: Option<u32>,
    }
    struct Texture {
        source: Option<usize>,
        sampler: Option<usize>,
        extensions: TextureExtensions,
    }
    struct TextureExtensions {
        #[serde(rename = "EXT_texture_webp")]
        webp: TextureSource,
    }
    struct TextureSource {
        source: Option<usize>,
    }
    struct Sampler {
        wrap_s: u32,
        wrap_t: u32,
    }
    struct Image {
        uri: Option<String>,
        buffer_view: Option<usize>,
    }
    struct BufferViewExtensions {
        #[serde(rename = "EXT_meshopt_compression")]
        ext_meshopt: Option<Box<Meshopt>>,
        #[serde(rename = "KHR_meshopt_compression")]
        khr_meshopt: Option<Box<Meshopt>>,
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Draco {
    pub buffer_view: usize,
    pub attributes: BTreeMap<String, u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    pub buffer_view: Option<usize>,
    #[serde(default)]
    pub byte_offset: usize,
    pub component_type: u32,
    #[serde(default)]
    pub normalized: bool,
    pub count: usize,
    #[serde(rename = "type")]
    pub shape: String,
    pub sparse: Option<Box<Sparse>>,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub count: usize,
    pub indices: SparseData,
    pub values: SparseData,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseData {
    pub buffer_view: usize,
    #[serde(default)]
    pub byte_offset: usize,
    #[serde(default)]
    pub component_type: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BufferView {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: Option<usize>,
    #[serde(default)]
    pub extensions: BufferViewExtensions,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meshopt {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: usize,
    pub count: usize,
    pub mode: String,
    pub filter: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Buffer {
    pub uri: Option<String>,
    pub byte_length: u64,
}

/// Follows a reference into one of the file's lists.
pub(super) fn find<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    list.get(index).ok_or_else(|| fault!("there is no {what} {index}"))
}
