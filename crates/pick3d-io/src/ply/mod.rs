//! PLY meshes, edges and point clouds.
//!
//! Read here because ply-rs-bw narrows text declared `float` before it can be recentred, and
//! refuses headers that tools do write: comments in other encodings, CR line ends, free text.

mod body;
mod header;
mod values;

use std::sync::Arc;

use pick3d::Geometry;

use self::body::Contents;
use self::header::{Encoding, Header};
use self::values::Binary;
use crate::error::{Locate, Result, bail};
use crate::loader::Source;
use crate::model::{Builder, Details};
use crate::precision::{Narrowed, placed};
use crate::text::{self, Lines, Tokens};

pub(crate) fn read(source: &Source, builder: &mut Builder) -> Result<()> {
    let mut lines = Lines::new(source.bytes);
    let contents = match Header::parse(&mut lines) {
        Ok(header) if header.encoding != Encoding::Text => {
            read_binary(&header, binary_body(source.bytes, lines.rest()), source, builder)?
        }
        _ => read_text(source)?,
    };
    add_objects(contents, builder)
}

/// After a header whose lines end in a lone CR, a first byte of 10 is data, not half a line end.
fn binary_body<'a>(file: &'a [u8], after_header: &'a [u8]) -> &'a [u8] {
    let header = &file[..file.len() - after_header.len()];
    match header.split_last() {
        Some((b'\n', lines)) if lines.ends_with(b"\r") && !lines.contains(&b'\n') => {
            &file[lines.len()..]
        }
        _ => after_header,
    }
}

fn read_binary(
    header: &Header,
    body: &[u8],
    source: &Source,
    builder: &mut Builder,
) -> Result<Contents> {
    let (mut big, mut little) = (Binary::<true>(body), Binary::<false>(body));
    let (contents, rest) = match header.encoding {
        Encoding::BigEndian => (body::read(&mut big, &header.elements, &source.progress)?, big.0),
        _ => (body::read(&mut little, &header.elements, &source.progress)?, little.0),
    };
    builder.warn_of_trailing_bytes(rest);
    Ok(contents)
}

fn read_text(source: &Source) -> Result<Contents> {
    let text = text::decode(source.bytes);
    let mut lines = Lines::new(text::content(&text));
    let header = Header::parse(&mut lines)?;
    if header.encoding != Encoding::Text {
        bail!("this binary file starts with a byte order mark, so a text editor has rewritten it");
    }
    let mut tokens = Tokens::new(lines);
    let contents = body::read(&mut tokens, &header.elements, &source.progress)
        .at(format_args!("line {}", tokens.lines.number()))?;
    if tokens.next().is_some_and(|word| text::number(word).is_ok()) {
        bail!("line {}: there are more records than the header declares", tokens.lines.number());
    }
    Ok(contents)
}

fn add_objects(contents: Contents, builder: &mut Builder) -> Result<()> {
    let Contents { vertices, uvs, polygons, edges } = contents;
    let Narrowed { origin, positions } = vertices.unwrap_or(Narrowed::exact(Vec::new()));
    let highest = polygons.corners.iter().chain(&edges).max().copied();
    match highest {
        None if positions.is_empty() => return Ok(()),
        None => {
            return builder.add(placed(Geometry::points(positions)?, origin), Details::default());
        }
        Some(vertex) if vertex as usize >= positions.len() => {
            bail!("a face or edge names vertex {vertex}, but there are only {}", positions.len());
        }
        Some(_) => {}
    }
    let positions: Arc<[[f32; 3]]> = positions.into();
    let (triangles, faces) = polygons.triangulate(&positions)?;
    if !triangles.is_empty() {
        let mut mesh = Geometry::triangles(positions.clone(), triangles)?;
        if !uvs.is_empty() {
            mesh = mesh.with_uvs(uvs)?;
        }
        builder.add(placed(mesh, origin), Details { faces, ..Details::default() })?;
    }
    if !edges.is_empty() {
        builder.add(placed(Geometry::segments(positions, edges)?, origin), Details::default())?;
    }
    Ok(())
}
