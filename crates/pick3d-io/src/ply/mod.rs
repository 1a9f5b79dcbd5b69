//! PLY meshes, edges and point clouds.
//!
//! Read here because ply-rs-bw narrows text declared `float` before it can be recentred, and
//! refuses headers that tools do write: comments in other encodings, CR line ends, free text.

mod body;
mod header;
mod values;

use pick3d::{Geometry, Positions};

use self::body::Contents;
use self::header::{Element, Encoding, Header};
use self::values::Binary;
use crate::error::{Locate, Result, bail};
use crate::model::{Builder, Details};
use crate::precision::{Narrowed, placed};
use crate::source::Source;
use crate::text::{self, Lines, Tokens};

pub(crate) fn read(source: &Source, builder: &mut Builder) -> Result<()> {
    // A header that reaches the end of the head may run on past it.
    let found = match header_in(&source.head).filter(|&(_, end)| end < source.head.len()) {
        None => header_in(&source.whole()?),
        found => found,
    };
    let contents = match found {
        Some((header, end)) if header.encoding == Encoding::LittleEndian => {
            read_binary::<false>(&header, end, source, builder)?
        }
        Some((header, end)) if header.encoding == Encoding::BigEndian => {
            read_binary::<true>(&header, end, source, builder)?
        }
        _ => read_text(source, builder)?,
    };
    add_objects(contents, builder)
}

/// The header and where it ends. One that cannot be parsed as it is may be UTF-16 text.
fn header_in(bytes: &[u8]) -> Option<(Header, usize)> {
    let mut lines = Lines::new(bytes);
    let header = Header::parse(&mut lines).ok()?;
    let end = bytes.len() - lines.rest().len();
    // After a header whose lines end in a lone CR, a first byte of 10 is data, not half a line end.
    let took_data = bytes[..end].strip_suffix(b"\r\n").is_some_and(|text| !text.contains(&b'\n'));
    Some((header, end - usize::from(took_data)))
}

fn read_binary<const BIG_ENDIAN: bool>(
    header: &Header,
    start: usize,
    source: &Source,
    builder: &mut Builder,
) -> Result<Contents> {
    let mut values = Binary::<BIG_ENDIAN>(source.stream(start)?);
    let contents = body::read(&mut values, &header.elements, &source.progress)?;
    let left = values.0.bytes_left();
    // Records that are all too wide leave the same number of bytes each, which may well be zeros.
    let fits = |it: &Element| it.count > 2 && (left as u64).is_multiple_of(it.count);
    if (left > 2 && header.elements.iter().any(fits)) || !values.0.ends_in_padding()? {
        builder.warn(format!(
            "ignored {left} bytes after the data that the header declares; \
             if the records are wider than it says, the coordinates may be wrong"
        ));
    }
    Ok(contents)
}

fn read_text(source: &Source, builder: &mut Builder) -> Result<Contents> {
    let bytes = source.whole()?;
    let text = text::decode(&bytes);
    let mut lines = Lines::new(text::content(&text));
    let header = Header::parse(&mut lines)?;
    if header.encoding != Encoding::Text {
        bail!("this binary file starts with a byte order mark, so a text editor has rewritten it");
    }
    let read = |elements: &[Element]| {
        let mut tokens = Tokens::new(lines.clone());
        let contents = body::read(&mut tokens, elements, &source.progress);
        contents.at(format_args!("line {}", tokens.lines.number())).map(|it| (it, tokens))
    };
    let (contents, mut tokens) = read(&header.elements).or_else(|fault| {
        let fewer =
            Some(body::without_other_lists(&header.elements)).filter(|it| *it != header.elements);
        // With a value to spare, the list is there, and the fault is elsewhere.
        let read = fewer.and_then(|it| read(&it).ok()).filter(|it| !it.0.has_extra_values);
        read.inspect(|_| builder.warn("the header declares a list that the records lack"))
            .ok_or(fault)
    })?;
    if tokens.next().is_some_and(|word| text::number(word).is_ok()) {
        let surplus = format!(
            "line {}: there are more records than the header declares",
            tokens.lines.number()
        );
        // A vertex too many would have been read as a face, and have pushed the last face out.
        if contents.polygons.has_short() || !contents.edges.is_empty() {
            bail!("{surplus}");
        }
        builder.warn(surplus + "; they were left out");
    }
    if contents.has_extra_values {
        builder.warn("ignored values that the header does not declare, on the lines of faces");
    }
    Ok(contents)
}

fn add_objects(contents: Contents, builder: &mut Builder) -> Result<()> {
    let Contents { vertices, uvs, polygons, edges, .. } = contents;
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
    let (triangles, faces) = polygons.triangulate(&positions)?;
    let positions = Positions::from(positions);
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
