//! LAZ, chunk by chunk.
//!
//! The laz crate decodes the records. The chunks are walked here, because its own walk allocates
//! whatever sizes the chunk table and the layers declare.

use std::io::Cursor;

use las::raw::{Header, Vlr};
use laz::laszip::ChunkTable;
use laz::record::{
    LayeredPointRecordDecompressor, RecordDecompressor, SequentialPointRecordDecompressor,
};
use laz::{DecompressionSelection, LazItemRecordBuilder, LazItemType, LazVlr};

use super::record::Points;
use super::shallow::Shallow;
use crate::error::{Result, bail, contain, fault};
use crate::limits::{self, Budget};
use crate::model::Builder;
use crate::source::Source;
use crate::stream::read_fault;
use crate::text::cut_off;

const ONE_STREAM: u8 = 1;
const CHUNKED: u8 = 2;
const LAYERED: u8 = 3;
const TABLE_OFFSET_BYTES: usize = 8;
const POINT14_LAYERS: usize = 9;

pub(super) fn read(
    header: &Header,
    count: usize,
    source: &Source,
    builder: &mut Builder,
) -> Result<Points> {
    let file = &source.whole()?[..];
    let start = header.offset_to_point_data as usize;
    if count == 0 {
        let record_bytes = header.point_data_record_length.into();
        if chunks(file, start).is_ok_and(|chunks| chunks.len() > record_bytes) {
            bail!("the header declares none, but the file holds some; its count needs repair");
        }
        return Ok(Points::new(header));
    }
    let description = description(header, file)?;
    let vlr = LazVlr::from_buffer(&description)?;
    let record_bytes = usize::from(header.point_data_record_length);
    limits::LAZ_RECORD_BYTES.check(record_bytes as u64)?;
    if vlr.items().iter().map(|item| usize::from(item.size())).sum::<usize>() != record_bytes {
        bail!("their description does not match the header's record length");
    }
    // The decoders trust these sizes, and some of them do not check their bounds.
    let proper_size = |kind| LazItemRecordBuilder::new().add_item(kind).build()[0].size();
    if vlr.items().iter().any(|item| item.size() != proper_size(item.item_type())) {
        bail!("their description gives a field the wrong size");
    }
    Budget::new(file.len()).spend(count, size_of::<[i32; 3]>())?;
    let mut decoder = Decoder {
        vlr: &vlr,
        source,
        count,
        record: vec![0; record_bytes],
        points: Points::new(header),
        has_more: false,
    };
    contain(|| match description[0] {
        ONE_STREAM => decoder.sequential(file.get(start..).ok_or_else(cut_off)?, [count], false),
        CHUNKED => {
            let counts = chunk_counts(file, start, &vlr, count)?;
            decoder.sequential(chunks(file, start)?, counts, table_offset(file, start)?.is_some())
        }
        LAYERED => decoder.layered(chunks(file, start)?, table_offset(file, start)?.is_some()),
        other => bail!("unknown compressor {other}"),
    })?;
    if decoder.points.len() != count {
        bail!("the header declares {count}, but the file holds {}", decoder.points.len());
    }
    if decoder.has_more {
        builder.warn(format!(
            "the header declares {count} points, but the file holds more; the rest were left out"
        ));
    }
    Ok(decoder.points)
}

/// The record that says how the points were compressed.
fn description(header: &Header, file: &[u8]) -> Result<Vec<u8>> {
    let mut rest = file.get(header.header_size.into()..).unwrap_or_default();
    for _ in 0..header.number_of_variable_length_records {
        let record = Vlr::read_from(&mut rest, false).map_err(|_| cut_off())?;
        if record.record_id == LazVlr::RECORD_ID
            && record.user_id.starts_with(LazVlr::USER_ID.as_bytes())
        {
            return Ok(record.data);
        }
    }
    bail!("the LASzip record that describes them is missing")
}

fn bytes_at<const N: usize>(bytes: &[u8], offset: usize) -> Result<[u8; N]> {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).copied().ok_or_else(cut_off)
}

fn u32_at(bytes: &[u8], offset: usize) -> Result<usize> {
    Ok(u32::from_le_bytes(bytes_at(bytes, offset)?) as usize)
}

/// Where the chunk table lies. A writer that cannot seek puts this at the very end instead.
fn table_offset(file: &[u8], start: usize) -> Result<Option<usize>> {
    for place in [start, file.len() - TABLE_OFFSET_BYTES] {
        let offset = i64::from_le_bytes(bytes_at(file, place)?);
        if offset > start as i64 {
            return Ok(usize::try_from(offset).ok().filter(|&offset| offset < file.len()));
        }
    }
    Ok(None)
}

/// The bytes of all chunks, without the table, so that it is never decoded as points.
fn chunks(file: &[u8], start: usize) -> Result<&[u8]> {
    let end = table_offset(file, start)?.unwrap_or(file.len());
    file.get(start + TABLE_OFFSET_BYTES..end).ok_or_else(cut_off)
}

/// How many points each chunk holds, for the formats whose chunks do not say.
fn chunk_counts(file: &[u8], start: usize, vlr: &LazVlr, total: usize) -> Result<Vec<usize>> {
    let most_chunks = file.len() / vlr.items_size() as usize;
    if !vlr.uses_variable_size_chunks() {
        let size = vlr.chunk_size() as usize;
        return Ok(vec![size; total.div_ceil(size).min(most_chunks)]);
    }
    let offset = table_offset(file, start)?.ok_or_else(|| fault!("the chunk table is missing"))?;
    // The count follows the table's version.
    if u32_at(file, offset + size_of::<u32>())? > most_chunks {
        bail!("the chunk table declares more chunks than the file holds");
    }
    let table = ChunkTable::read(&mut Cursor::new(&file[offset..]), true)?;
    Ok(table.as_ref().iter().map(|chunk| chunk.point_count as usize).collect())
}

struct Decoder<'a> {
    vlr: &'a LazVlr,
    source: &'a Source<'a>,
    count: usize,
    record: Vec<u8>,
    points: Points,
    /// Whether the chunks go on after the declared points.
    has_more: bool,
}

impl Decoder<'_> {
    fn sequential(
        &mut self,
        chunks: &[u8],
        counts: impl IntoIterator<Item = usize>,
        is_delimited: bool,
    ) -> Result<()> {
        let mut stream = Shallow::new(chunks);
        for count in counts {
            self.chunk(SequentialPointRecordDecompressor::new(&mut stream), count)?;
        }
        // The encoder flushes a few bytes that the decoder need not read.
        self.has_more = is_delimited && stream.bytes_left() > 8;
        Ok(())
    }

    /// A layered chunk is one plain record, the number of points, each layer's size, and the layers.
    fn layered(&mut self, mut rest: &[u8], is_delimited: bool) -> Result<()> {
        let layers: usize = self.vlr.items().iter().map(|item| layer_count(item.item_type())).sum();
        let empty_chunk = self.record.len() + (1 + layers) * size_of::<u32>();
        while self.points.len() < self.count {
            let field = |n: usize| u32_at(rest, self.record.len() + n * size_of::<u32>());
            let (count, mut length) = (field(0)?, empty_chunk);
            for layer in 1..=layers {
                length = length.saturating_add(field(layer)?);
            }
            let chunk;
            (chunk, rest) = rest.split_at_checked(length).ok_or_else(cut_off)?;
            let wanted = self.count - self.points.len();
            self.has_more = count > wanted || (is_delimited && rest.len() > empty_chunk);
            self.chunk(LayeredPointRecordDecompressor::new(Cursor::new(chunk)), count)?;
        }
        Ok(())
    }

    fn chunk<R>(&mut self, mut records: impl RecordDecompressor<R>, count: usize) -> Result<()> {
        let count = count.min(self.count - self.points.len());
        if count == 0 {
            return Ok(());
        }
        records.set_fields_from(self.vlr.items())?;
        records.set_selection(
            DecompressionSelection::xy_returns_channel()
                .decompress_z()
                .decompress_classification()
                .decompress_flags(),
        );
        for _ in 0..count {
            self.source.progress.reach(self.points.len(), self.count);
            records.decompress_next(&mut self.record).map_err(read_fault)?;
            self.points.reserve(1)?;
            self.points.push(&self.record);
        }
        Ok(())
    }
}

fn layer_count(item: LazItemType) -> usize {
    match item {
        LazItemType::Point14 => POINT14_LAYERS,
        LazItemType::RGBNIR14 => 2,
        LazItemType::Byte14(bytes) => bytes.into(),
        _ => 1,
    }
}
