//! STL, binary and text.
//!
//! Read here because stl_io takes a binary file that starts with `solid` for text, and narrows text
//! to f32 before it can be recentred.

use std::sync::Arc;

use glam::DVec3;
use pick3d::{Geometry, Indices};

use crate::error::{Locate, Result, bail, quote};
use crate::limits::{self, reserve};
use crate::model::{Builder, Details, name_from};
use crate::precision::{Narrowed, placed};
use crate::progress::Progress;
use crate::source::Source;
use crate::text::{self, Lines, Tokens};

const COMMENT_BYTES: usize = 80;
const HEADER_BYTES: usize = COMMENT_BYTES + 4;
const FACET_BYTES: usize = 50;

pub(crate) fn read(source: &Source, builder: &mut Builder) -> Result<()> {
    let (vertices, name) = if is_text(source) {
        read_text(source, builder)?
    } else {
        (read_binary(source, builder)?, None)
    };
    if vertices.positions.is_empty() {
        return Ok(());
    }
    let geometry = Geometry::triangles(vertices.positions, Indices::SEQUENTIAL)?;
    builder.add(placed(geometry, vertices.origin), Details { name, ..Details::default() })
}

fn declared_facets(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(*bytes.get(COMMENT_BYTES..)?.first_chunk()?).into())
}

/// Binary files may start with `solid` too, but then their size or their zero bytes tell.
fn is_text(source: &Source) -> bool {
    const PROBE_BYTES: usize = 512;
    let head = &source.head[..];
    let binary_size =
        declared_facets(head).map(|count| HEADER_BYTES as u64 + count * FACET_BYTES as u64);
    let probe = text::decode(&head[..head.len().min(PROBE_BYTES)]);
    binary_size != Some(source.size as u64) && !text::content(&probe).contains(&0) && {
        let start = probe.trim_start().as_bytes().first_chunk::<5>();
        start.is_some_and(|word| word.eq_ignore_ascii_case(b"solid"))
    }
}

fn read_binary(source: &Source, builder: &mut Builder) -> Result<Narrowed> {
    let Some(declared) = declared_facets(&source.head) else {
        bail!("not an STL file: it does not start with \"solid\", and is too short to be binary");
    };
    let mut body = source.stream(HEADER_BYTES)?;
    let (held, remainder) = (body.bytes_left() / FACET_BYTES, body.bytes_left() % FACET_BYTES);
    if declared > held as u64 {
        bail!("the header declares {declared} triangles, but the file holds {held}");
    }
    // A writer that streams may never go back to fill in the count.
    let count = if declared == 0 && remainder == 0 { held } else { declared as usize };
    limits::VERTICES.check(3 * count as u64)?;
    let mut positions = Vec::new();
    reserve(&mut positions, 3 * count)?;
    body.records(count, FACET_BYTES, |facet| {
        source.progress.reach(positions.len(), 3 * count);
        let (floats, _attribute) = facet.as_chunks::<4>();
        let (vectors, _) = floats.as_chunks::<3>();
        // The first vector is the normal.
        positions.extend(vectors[1..4].iter().map(|vertex| vertex.map(f32::from_le_bytes)));
    })?;
    builder.warn_of_trailing_bytes(body)?;
    Ok(Narrowed::exact(positions))
}

fn read_text(source: &Source, builder: &mut Builder) -> Result<(Narrowed, Option<Arc<str>>)> {
    let bytes = source.whole()?;
    let text = text::decode(&bytes);
    let mut parser =
        Parser { tokens: Tokens::new(Lines::new(text::content(&text))), vertices: Vec::new() };
    let name = parser
        .solids(&source.progress, builder)
        .at(format_args!("line {}", parser.tokens.lines.number()))?;
    limits::VERTICES.check(parser.vertices.len() as u64)?;
    Ok((Narrowed::whole(parser.vertices, |vertex| *vertex)?, name))
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    vertices: Vec<DVec3>,
}

impl Parser<'_> {
    /// Reads all solids. Returns the name of the solid if there is only one.
    fn solids(&mut self, progress: &Progress, builder: &mut Builder) -> Result<Option<Arc<str>>> {
        let length = self.tokens.lines.rest().len();
        let (mut name, mut solids, mut is_open) = (None, 0, false);
        while let Some(word) = self.tokens.next() {
            progress.reach(length - self.tokens.lines.rest().len(), length);
            if is_open && word.eq_ignore_ascii_case(b"facet") {
                self.facet()?;
            } else if word.eq_ignore_ascii_case(b"solid") {
                name = name_from(self.tokens.take_rest_of_line()).filter(|_| solids == 0);
                solids += 1;
                is_open = true;
            } else if word.eq_ignore_ascii_case(b"endsolid") || word.eq_ignore_ascii_case(b"end") {
                if word.eq_ignore_ascii_case(b"end") {
                    self.keyword("solid")?;
                }
                self.tokens.take_rest_of_line();
                is_open = false;
            } else if is_open && word.eq_ignore_ascii_case(b"color") {
                self.tokens.take_rest_of_line();
            } else {
                bail!(
                    "expected {}, found {}",
                    if is_open { "facet or endsolid" } else { "solid" },
                    quote(word)
                );
            }
        }
        if is_open && self.vertices.is_empty() {
            bail!("the file ends before endsolid");
        } else if is_open {
            builder.warn("the file ends before endsolid, so it may be cut off");
        }
        Ok(name)
    }

    fn facet(&mut self) -> Result<()> {
        // The normal is not needed, and some writers leave it out or fill it with rubbish.
        const WORDS_UP_TO_OUTER: usize = 5;
        if !self
            .tokens
            .by_ref()
            .take(WORDS_UP_TO_OUTER)
            .any(|word| word.eq_ignore_ascii_case(b"outer"))
        {
            bail!("a facet has no outer loop");
        }
        self.keyword("loop")?;
        for _ in 0..3 {
            self.keyword("vertex")?;
            let mut coordinate = || text::number(self.tokens.require()?);
            self.vertices.push(DVec3::new(coordinate()?, coordinate()?, coordinate()?));
        }
        self.keyword("endloop")?;
        self.keyword("endfacet")
    }

    fn keyword(&mut self, keyword: &str) -> Result<()> {
        let word = self.tokens.require()?;
        if !word.eq_ignore_ascii_case(keyword.as_bytes()) {
            bail!("expected {keyword}, found {}", quote(word));
        }
        Ok(())
    }
}
