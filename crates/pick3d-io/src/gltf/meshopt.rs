//! EXT_meshopt_compression and KHR_meshopt_compression.

use meshoptimizer_rs::{Limits, Workspace, codec};

use super::schema::Meshopt;
use crate::error::{Result, bail, contain, quote};

/// The vertex codec spends at least two bits on 256 bytes, and the index codecs more.
const BEST_RATIO: usize = 1024;

/// Uses the raw codecs, since the crate's one-call helper refuses what only the KHR form allows.
pub(super) fn decode(view: &Meshopt, packed: &[u8]) -> Result<Vec<u8>> {
    let (count, stride) = (view.count, view.byte_stride);
    if count.saturating_mul(stride) / BEST_RATIO > packed.len() {
        bail!("{} bytes cannot hold {count} elements", packed.len());
    }
    let decode = match view.mode.as_str() {
        "ATTRIBUTES" => codec::decode_vertex_buffer,
        "TRIANGLES" => codec::decode_index_buffer,
        "INDICES" => codec::decode_index_sequence,
        other => bail!("unknown mode {}", quote(other)),
    };
    contain(|| {
        // The caller has charged the size to the file's budget.
        let workspace = &mut Workspace::new(Limits { max_bytes: usize::MAX, max_work: u64::MAX });
        let mut bytes = decode(count, stride, packed, workspace)?;
        let filter = match view.filter.as_deref() {
            None | Some("NONE") => return Ok(bytes),
            Some("OCTAHEDRAL") => codec::decode_filter_oct,
            Some("QUATERNION") => codec::decode_filter_quat,
            Some("EXPONENTIAL") => codec::decode_filter_exp,
            Some("COLOR") => codec::decode_filter_color,
            Some(other) => bail!("unknown filter {}", quote(other)),
        };
        filter(&mut bytes, count, stride, workspace)?;
        Ok(bytes)
    })
}
