//! LAS and LAZ point clouds.
//!
//! Only the `raw` layer of the las crate is used: its `Reader` needs a copy of the bytes, and
//! allocates whatever length an extended record declares.

mod compressed;
mod record;
mod shallow;

use glam::DVec3;
use las::raw::Header;
use pick3d::Geometry;

use self::record::{COMPRESSION_BITS, Points, WITHHELD};
use crate::error::{Locate, Result, bail, contain, fault};
use crate::limits;
use crate::model::{Builder, Details};
use crate::precision::{Narrowed, placed};
use crate::source::Source;

/// The size of a record without extra bytes, for each point format.
const RECORD_BYTES: [u16; 11] = [20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67];

pub(crate) fn read(source: &Source, builder: &mut Builder) -> Result<()> {
    if !source.head.starts_with(b"LASF") {
        bail!("not a LAS file: it does not start with \"LASF\"");
    }
    let header = read_header(&source.head).at("the header")?;
    check_layout(&header)?;
    let scale = DVec3::new(header.x_scale_factor, header.y_scale_factor, header.z_scale_factor);
    let offset = DVec3::new(header.x_offset, header.y_offset, header.z_offset);
    if !scale.is_finite() || !offset.is_finite() || scale.cmpeq(DVec3::ZERO).any() {
        bail!("the header's scale {scale:?} or offset {offset:?} is unusable");
    }
    let count = point_count(&header);
    limits::VERTICES.check(count)?;
    let points = match header.point_data_record_format & COMPRESSION_BITS {
        0 => read_plain(&header, count as usize, source, builder)?,
        _ => compressed::read(&header, count as usize, source, builder)
            .at("the compressed points")?,
    };
    if points.len() == 0 {
        return Ok(());
    }
    if points.withheld > 0 {
        builder
            .warn(format!("left out the points that are marked as withheld: {}", points.withheld));
    }
    let Narrowed { origin, positions } = Narrowed::whole(points.coordinates, |&point| {
        if point == WITHHELD { DVec3::NAN } else { point.as_dvec3() * scale + offset }
    })?;
    let mut classes = points.classes;
    classes.shrink_to_fit();
    builder.add(
        placed(Geometry::points(positions)?.with_features(classes)?, origin),
        Details::default(),
    )
}

fn read_header(head: &[u8]) -> Result<Header> {
    const MINOR_VERSION: usize = 25;
    // Version 1.5 only appends to the header of 1.4, but the las crate takes it for an old one.
    let mut head = head.to_vec();
    match head.get_mut(MINOR_VERSION - 1..=MINOR_VERSION) {
        Some([1, minor @ 5]) => *minor = 4,
        Some([1, minor @ 6..=u8::MAX]) => bail!("LAS 1.{minor} is not supported, only 1.0 to 1.5"),
        _ => {}
    }
    contain(|| Ok(Header::read_from(&head[..])?))
}

fn check_layout(header: &Header) -> Result<()> {
    let (format, length) =
        (header.point_data_record_format & !COMPRESSION_BITS, header.point_data_record_length);
    let least = RECORD_BYTES
        .get(usize::from(format))
        .ok_or_else(|| fault!("unknown point format {format}"))?;
    if length < *least {
        bail!("records of {length} bytes are too short for point format {format}");
    }
    if header.offset_to_point_data < header.header_size.into() {
        bail!("the points start inside the header");
    }
    Ok(())
}

/// LAS 1.4 has a second, wider count. Writers fill in either or both.
fn point_count(header: &Header) -> u64 {
    let wide = header.large_file.map(|large| large.number_of_point_records);
    wide.filter(|&count| count > 0).unwrap_or(header.number_of_point_records.into())
}

fn read_plain(
    header: &Header,
    declared: usize,
    source: &Source,
    builder: &mut Builder,
) -> Result<Points> {
    let end = header
        .evlr
        .filter(|evlr| evlr.number_of_evlrs > 0)
        .map_or(u64::MAX, |evlr| evlr.start_of_first_evlr);
    let waveforms = header.start_of_waveform_data_packet_record.filter(|&start| start > 0);
    let (start, end) = (header.offset_to_point_data as usize, end.min(source.size as u64) as usize);
    let record_bytes = usize::from(header.point_data_record_length);
    let held = end.saturating_sub(start) / record_bytes;
    let mismatch = format!("the header declares {declared} points, but the file holds {held}");
    if held < declared {
        bail!("{mismatch}");
    }
    // A writer that streams or appends may never go back to put the count right.
    let mut count = declared;
    let rest = start + declared * record_bytes;
    if held > declared
        && waveforms.is_none()
        && !source.stream(rest)?.starts_with_padding(end - rest)?
    {
        let is_whole = (end - start).is_multiple_of(record_bytes);
        count = if is_whole { held } else { declared };
        builder
            .warn(mismatch + if is_whole { "; all were read" } else { "; the rest were left out" });
        limits::VERTICES.check(count as u64)?;
    }
    let mut points = Points::new(header);
    points.reserve(count)?;
    source.stream(start)?.records(count, record_bytes, |record| {
        source.progress.reach(points.len(), count);
        points.push(record);
    })?;
    Ok(points)
}
