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

use self::record::{COMPRESSION_BITS, Points};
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
    let header = contain(|| Ok(Header::read_from(&source.head[..])?)).at("the header")?;
    check_layout(&header)?;
    let scale = DVec3::new(header.x_scale_factor, header.y_scale_factor, header.z_scale_factor);
    let offset = DVec3::new(header.x_offset, header.y_offset, header.z_offset);
    if !scale.is_finite() || !offset.is_finite() || scale.cmpeq(DVec3::ZERO).any() {
        bail!("the header's scale {scale:?} or offset {offset:?} is unusable");
    }
    let count = point_count(&header);
    limits::VERTICES.check(count)?;
    if count == 0 {
        return Ok(());
    }
    let points = match header.point_data_record_format & COMPRESSION_BITS {
        0 => read_plain(&header, count as usize, source)?,
        _ => compressed::read(&header, count as usize, source).at("the compressed points")?,
    };
    let Narrowed { origin, positions } =
        Narrowed::whole(points.coordinates, |point| point.as_dvec3() * scale + offset)?;
    let mut classes = points.classes;
    classes.shrink_to_fit();
    builder.add(
        placed(Geometry::points(positions)?.with_features(classes)?, origin),
        Details::default(),
    )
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

fn read_plain(header: &Header, count: usize, source: &Source) -> Result<Points> {
    let end = header
        .evlr
        .filter(|evlr| evlr.number_of_evlrs > 0)
        .map_or(u64::MAX, |evlr| evlr.start_of_first_evlr);
    let (start, end) = (header.offset_to_point_data as usize, end.min(source.size as u64) as usize);
    let record_bytes = usize::from(header.point_data_record_length);
    let held = end.saturating_sub(start) / record_bytes;
    if held < count {
        bail!("the header declares {count} points, but the file holds {held}");
    }
    let mut points = Points::new(header);
    points.reserve(count)?;
    source.stream(start)?.records(count, record_bytes, |record| {
        source.progress.reach(points.len(), count);
        points.push(record);
    })?;
    Ok(points)
}
