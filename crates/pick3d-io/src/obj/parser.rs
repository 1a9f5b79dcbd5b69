//! OBJ statements to a [`Document`].

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec3;

use super::document::{Document, Element, NONE, Part};
use crate::error::{Locate, Result, bail, fault, quote};
use crate::limits;
use crate::model::{AncestorId, Builder, name_from};
use crate::polygon::Polygons;
use crate::source::Source;
use crate::text::{self, Lines, Words};

/// Statements that have no bearing on picking.
const IGNORED: [&str; 27] = [
    "vn",
    "s",
    "usemtl",
    "mtllib",
    "vp",
    "mg",
    "cstype",
    "deg",
    "bmat",
    "step",
    "curv2",
    "parm",
    "trim",
    "hole",
    "scrv",
    "sp",
    "end",
    "con",
    "bevel",
    "c_interp",
    "d_interp",
    "lod",
    "maplib",
    "usemap",
    "shadow_obj",
    "trace_obj",
    "ctech",
];

/// For each kind of element, the part that takes it.
type GroupParts = [Option<usize>; 3];

#[derive(Default)]
struct Parser {
    document: Document,
    object: Option<Arc<str>>,
    object_as_parent: Option<AncestorId>,
    group: Option<Arc<str>>,
    group_parts: GroupParts,
    /// The object's other groups, which a later `g` may take up again.
    left_groups: HashMap<Option<Arc<str>>, GroupParts>,
    line: usize,
    /// The highest vertex number in any element, and its line. The vertex may come later.
    highest_vertex: Option<(u32, usize)>,
    first_unknown: Option<String>,
    first_short_face: Option<usize>,
    has_free_forms: bool,
}

pub(super) fn parse(source: &Source, builder: &mut Builder) -> Result<Document> {
    let bytes = source.whole()?;
    let text = text::decode(&bytes);
    let mut lines = Lines::new(text::content(&text));
    let mut parser = Parser::default();
    while let Some(line) = lines.next() {
        source.progress.reach(text.len() - lines.rest().len(), text.len());
        parser.line = lines.number();
        parser
            .statement(&joined(line, &mut lines), builder)
            .at(format_args!("line {}", parser.line))?;
    }
    parser.finish(builder)
}

/// The line without the backslash that continues it, if it has one. A comment or a Windows path
/// may end in a backslash that continues nothing.
#[inline]
fn continued(line: &[u8]) -> Option<&[u8]> {
    let start = line.trim_ascii_end().strip_suffix(b"\\")?;
    let follows_value =
        start.last().is_none_or(|last| last.is_ascii_whitespace() || last.is_ascii_digit());
    (follows_value && !start.contains(&b'#')).then_some(start)
}

#[inline]
fn joined<'a>(mut line: &'a [u8], lines: &mut Lines<'a>) -> Cow<'a, [u8]> {
    let mut whole = Vec::new();
    while let Some(start) = continued(line) {
        whole.extend_from_slice(start);
        whole.push(b' ');
        line = lines.next().unwrap_or_default();
    }
    if whole.is_empty() { line.into() } else { [&whole, line].concat().into() }
}

impl Parser {
    fn statement(&mut self, line: &[u8], builder: &mut Builder) -> Result<()> {
        let mut words = Words(without_comment(line));
        let Some(keyword) = words.next() else { return Ok(()) };
        match keyword {
            b"v" => self.vertex(words)?,
            b"vt" => self.uv(words)?,
            b"f" | b"fo" => self.element(Element::Face, words, builder)?,
            b"l" => self.element(Element::Line, words, builder)?,
            b"p" => self.element(Element::Point, words, builder)?,
            b"o" => self.start_object(name_in(line)),
            b"g" => self.start_group(name_in(line)),
            b"curv" | b"surf" => self.has_free_forms = true,
            _ if IGNORED.iter().any(|ignored| ignored.as_bytes() == keyword) => {}
            // Files that were joined end to end keep their byte order marks.
            _ if line.starts_with(BOM) => return self.statement(without_marks(line), builder),
            _ if is_extension(keyword) => {
                let describe =
                    || format!("unknown statement {} on line {}", quote(keyword), self.line);
                self.first_unknown.get_or_insert_with(describe);
            }
            _ => bail!("{} is not an OBJ statement", quote(keyword)),
        }
        Ok(())
    }

    /// A weight or a colour may follow the coordinates.
    fn vertex(&mut self, mut words: Words) -> Result<()> {
        let mut coordinate = || {
            text::number(words.next().ok_or_else(|| fault!("a vertex needs three coordinates"))?)
        };
        self.document.vertices.push(DVec3::new(coordinate()?, coordinate()?, coordinate()?));
        limits::VERTICES.check(self.document.vertices.len() as u64)
    }

    fn uv(&mut self, mut words: Words) -> Result<()> {
        let mut coordinate = || words.next().map_or(Ok(0.0), text::number);
        self.document.uvs.push([coordinate()? as f32, coordinate()? as f32]);
        limits::VERTICES.check(self.document.uvs.len() as u64)
    }

    fn element(&mut self, element: Element, words: Words, builder: &mut Builder) -> Result<()> {
        let part = self.part_for(element, builder)?;
        let Document { vertices, uvs, parts } = &mut self.document;
        let Part { polygons, uvs: corner_uvs, .. } = &mut parts[part];
        let mut size = 0;
        for word in words {
            let mut numbers = word.split(|&byte| byte == b'/');
            let vertex = vertex_number(numbers.next().unwrap_or_default(), vertices.len())?;
            if self.highest_vertex.is_none_or(|(highest, _)| vertex > highest) {
                self.highest_vertex = Some((vertex, self.line));
            }
            if element == Element::Line && size >= 2 {
                polygons.corners.extend_from_within(polygons.corners.len() - 1..);
            }
            if let (Element::Face, Some(uv @ [_, ..])) = (element, numbers.next()) {
                corner_uvs.resize(polygons.corners.len(), NONE);
                // An impossible number is kept out of range, to be warned of with the others.
                corner_uvs.push(resolve(text::integer(uv)?, uvs.len()).unwrap_or(NONE - 1));
            }
            polygons.corners.push(vertex);
            size += 1;
        }
        match (element, size) {
            (Element::Face, ..3) => {
                // It gives no triangle, and keeps its number.
                polygons.close(size);
                self.first_short_face.get_or_insert(self.line);
            }
            (Element::Line, ..2) => bail!("a line needs at least two vertices"),
            (Element::Point, 0) => bail!("a point needs a vertex"),
            (Element::Face, _) => polygons.close(size),
            _ => {}
        }
        Ok(())
    }

    fn part_for(&mut self, element: Element, builder: &mut Builder) -> Result<usize> {
        if let Some(part) = self.group_parts[element as usize] {
            return Ok(part);
        }
        let part = self.document.parts.len();
        limits::OBJECTS.check(part as u64 + 1)?;
        let parent = self.group.as_ref().and(self.object.as_ref()).map(|object| {
            *self.object_as_parent.get_or_insert_with(|| builder.add_ancestor(object.clone(), None))
        });
        let name = self.group.as_ref().or(self.object.as_ref()).cloned();
        self.document.parts.push(Part {
            element,
            name,
            parent,
            polygons: Polygons::default(),
            uvs: Vec::new(),
        });
        self.group_parts[element as usize] = Some(part);
        Ok(part)
    }

    fn start_object(&mut self, name: Option<Arc<str>>) {
        self.object = name;
        self.object_as_parent = None;
        self.group = None;
        self.group_parts = GroupParts::default();
        // Clearing would cost the map's whole capacity for every later object.
        self.left_groups = HashMap::new();
    }

    fn start_group(&mut self, name: Option<Arc<str>>) {
        if self.group_parts != GroupParts::default() {
            self.left_groups.insert(self.group.take(), self.group_parts);
        }
        self.group_parts = self.left_groups.get(&name).copied().unwrap_or_default();
        self.group = name;
    }

    fn finish(self, builder: &mut Builder) -> Result<Document> {
        let count = self.document.vertices.len();
        if let Some((vertex, line)) =
            self.highest_vertex.filter(|&(vertex, _)| vertex as usize >= count)
        {
            bail!("line {line}: there is no vertex {}; the file has {count}", vertex + 1);
        }
        match (self.has_free_forms, self.document.parts.is_empty()) {
            (true, true) => {
                bail!("it holds only free-form curves or surfaces; export it as a polygon mesh")
            }
            (true, false) => builder.warn("free-form curves and surfaces were left out"),
            (false, _) => {}
        }
        if let Some(line) = self.first_short_face {
            builder
                .warn(format!("faces of under three vertices were left out, from line {line} on"));
        }
        match self.first_unknown {
            Some(unknown) if count == 0 => bail!("not an OBJ file: no vertices, and an {unknown}"),
            Some(unknown) => builder.warn(format!("ignored an {unknown}")),
            None => {}
        }
        Ok(self.document)
    }
}

/// The `#` in Microsoft's `1.#INF` starts no comment.
#[inline]
fn without_comment(line: &[u8]) -> &[u8] {
    let mut starts = memchr::memchr_iter(b'#', line).map(|end| &line[..end]);
    starts.find(|start| !start.ends_with(b"1.")).unwrap_or(line)
}

const BOM: &[u8] = "\u{feff}".as_bytes();

fn without_marks(mut line: &[u8]) -> &[u8] {
    while let Some(rest) = line.strip_prefix(BOM) {
        line = rest;
    }
    line
}

/// Whether this could be some tool's own keyword. A known one that was mangled (`V`, or `v1.5`
/// with its space lost) is not: skipping it would renumber all later vertices.
fn is_extension(keyword: &[u8]) -> bool {
    let is_word = keyword.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'_');
    // Banners and comments in the manner of other formats.
    let is_remark = matches!(keyword, [b'$' | b'!' | b';' | b'%', ..] | [b'/', b'/', ..]);
    is_remark || is_word && !matches!(keyword, b"V" | b"F" | b"L" | b"P")
}

/// The name in an `o` or `g` line. It may hold spaces and `#`, as in `Bolt #2`.
fn name_in(line: &[u8]) -> Option<Arc<str>> {
    let name = &line.trim_ascii_start()[1..];
    let comment = name.windows(3).position(|run| matches!(run, [b' ' | b'\t', b'#', b' ']));
    name_from(&name[..comment.unwrap_or(name.len())])
}

#[inline]
fn vertex_number(word: &[u8], defined: usize) -> Result<u32> {
    let number = text::integer(word)?;
    resolve(number, defined).ok_or_else(|| fault!("there is no vertex {number}"))
}

/// Numbers count from 1, or back from the last of the `defined` so far.
#[inline]
fn resolve(number: i64, defined: usize) -> Option<u32> {
    let index = if number < 0 { defined as i64 + number } else { number - 1 };
    u32::try_from(index).ok().filter(|&index| index != NONE)
}
