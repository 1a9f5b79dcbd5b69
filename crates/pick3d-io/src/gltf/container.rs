//! Finds the JSON and the binary chunk, and checks that this is a glTF that can be read.

use super::schema::{Preamble, Root};
use crate::error::{Locate, Result, bail, fault, quote};
use crate::limits::Budget;
use crate::text::{self, cut_off};

const GLB_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;
/// About the most that an object or an array of the JSON takes once it is read, be it only `{}`.
const BYTES_PER_JSON_ITEM: usize = 320;

/// Prefixes of the extensions that are applied, or that change no shape.
const UNDERSTOOD: [&str; 19] = [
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
    "EXT_mesh_features",
    "EXT_instance_features",
    "EXT_structural_metadata",
];

/// The document, and the binary chunk of a GLB.
pub(super) fn open(bytes: &[u8]) -> Result<(Root, Option<&[u8]>)> {
    let (json, binary) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    let json = text::decode(json);
    let json = text::content(&json);
    let items = memchr::memchr2_iter(b'{', b'[', json).count();
    Budget::new(bytes.len()).spend(items, BYTES_PER_JSON_ITEM).at("the JSON")?;
    let root = serde_json::from_slice::<Root>(json);
    // Version 1 has another layout, and its version says more than the first mismatch would.
    if root.is_err()
        && let Ok(preamble) = serde_json::from_slice::<Preamble>(json)
    {
        check_version(&preamble.asset.version)?;
    }
    let root = root.at("invalid glTF JSON")?;
    check_version(&root.asset.version)?;
    let is_understood = |name: &&String| UNDERSTOOD.iter().any(|prefix| name.starts_with(prefix));
    if let Some(name) = root.extensions_required.iter().find(|name| !is_understood(name)) {
        bail!("it requires the unsupported extension {}", quote(name));
    }
    Ok((root, binary))
}

fn check_version(version: &str) -> Result<()> {
    match version.split('.').next() {
        Some("2") => Ok(()),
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
