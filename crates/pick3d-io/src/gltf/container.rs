//! Finds the JSON and the binary chunk, and checks that this is a glTF that can be read.

use serde_json::Value;

use super::schema::Root;
use crate::error::{Locate, Result, bail, fault, quote};
use crate::limits::Budget;
use crate::text::{self, cut_off};

const GLB_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;
/// About the most that an object or an array of the JSON takes once it is read, be it only `{}`.
const BYTES_PER_JSON_ITEM: usize = 320;

/// The extensions that are applied, warned of, or change no shape. An underscore ends a prefix.
const UNDERSTOOD: &[&str] = &[
    "EXT_mesh_features",
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "EXT_meshopt_compression",
    "EXT_mesh_gpu_instancing",
    "KHR_node_visibility",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_techniques_webgl",
    "KHR_animation_pointer",
    "KHR_xmp",
    "EXT_instance_features",
    "EXT_structural_metadata",
    "KHR_xmp_",
    "KHR_node_selectability",
    "KHR_node_hoverability",
    "KHR_interactivity",
    "KHR_technique_webgl",
    "KHR_gaussian_splatting",
    "CESIUM_RTC",
    "CESIUM_primitive_outline",
    "EXT_mesh_manifold",
    "MSFT_lod",
];

/// The document, and the binary chunk of a GLB.
pub(super) fn open(bytes: &[u8]) -> Result<(Root, Option<&[u8]>)> {
    let (json, binary) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    let json = text::decode(json);
    let json = text::content(&json);
    let items = memchr::memchr2_iter(b'{', b'[', json).count();
    Budget::new(bytes.len()).spend(items, BYTES_PER_JSON_ITEM).at("the JSON")?;
    let root = match serde_json::from_slice::<Root>(json) {
        Err(error) if error.is_data() => {
            Budget::new(bytes.len()).spend(items, 3 * BYTES_PER_JSON_ITEM).at("the JSON")?;
            read_loosely(json, error)?
        }
        root => root.at("invalid glTF JSON")?,
    };
    check_version(&root.asset.version)?;
    if let Some(least) =
        root.asset.min_version.as_ref().filter(|it| !matches!(&it[..], "2" | "2.0" | "2.0.0"))
    {
        bail!("it needs a reader of glTF {}, and this is one of 2.0", quote(least));
    }
    let is_understood = |name: &&String| {
        UNDERSTOOD.iter().any(|it| name == it || (it.ends_with('_') && name.starts_with(it)))
    };
    if let Some(name) = root.extensions_required.iter().find(|name| !is_understood(name)) {
        bail!("it requires the unsupported extension {}", quote(name));
    }
    Ok((root, binary))
}

/// As JavaScript reads it, which is what exporters test with: `1.0` is an integer, and of a repeated
/// key the last counts. It takes several times the memory.
fn read_loosely(json: &[u8], strict: serde_json::Error) -> Result<Root> {
    fn make_integers(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(make_integers),
            Value::Object(fields) => fields.values_mut().for_each(make_integers),
            _ => {
                if let Some(whole) = value.as_f64().filter(|&it| it == f64::from(it as u32)) {
                    *value = (whole as u32).into();
                }
            }
        }
    }
    let mut value: Value = serde_json::from_slice(json).at("invalid glTF JSON")?;
    // Version 1 has another layout, and that says more than the first mismatch would.
    match value["asset"]["version"].as_str() {
        Some(version) => check_version(version)?,
        None if value["meshes"].is_object() || value["nodes"].is_object() => check_version("1")?,
        None => {}
    }
    make_integers(&mut value);
    // The strict reader's error has the line, if it is about the same thing.
    let placed = |loose: serde_json::Error| {
        if strict.to_string().starts_with(&loose.to_string()) { strict } else { loose }
    };
    serde_json::from_value(value).map_err(placed).at("invalid glTF JSON")
}

fn check_version(version: &str) -> Result<()> {
    match version.split('.').next() {
        Some("2") => Ok(()),
        Some("1") => bail!("this is glTF 1 (version {}); convert it to glTF 2", quote(version)),
        Some("") => bail!("not a glTF file: it has no asset.version"),
        _ => bail!("glTF version {} is not supported, only 2", quote(version)),
    }
}

fn word(bytes: &[u8], n: usize) -> Result<usize> {
    let (words, _) = bytes.as_chunks();
    Ok(u32::from_le_bytes(*words.get(n).ok_or_else(cut_off)?) as usize)
}

fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let (version, length) = (word(bytes, 1)?, word(bytes, 2)?);
    check_version(&version.to_string())?;
    let Some(mut rest) = bytes.get(GLB_HEADER_BYTES..length) else {
        bail!("the header declares {length} bytes, but the file has {}", bytes.len());
    };
    let (mut json, mut binary) = (None, None);
    while let Some((header, body)) = rest.split_first_chunk::<CHUNK_HEADER_BYTES>() {
        let chunk;
        (chunk, rest) = body.split_at_checked(word(header, 0)?).ok_or_else(cut_off)?;
        match header {
            [.., b'J', b'S', b'O', b'N'] => json = json.or(Some(chunk)),
            [.., b'B', b'I', b'N', 0] => binary = binary.or(Some(chunk)),
            _ => {}
        }
    }
    Ok((json.ok_or_else(|| fault!("the GLB has no JSON chunk"))?, binary))
}
