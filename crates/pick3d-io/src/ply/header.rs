//! The text at the start of a PLY file, which declares its elements.

use crate::error::{Locate, Result, bail, fault, quote};
use crate::text::{self, Lines, Words};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Scalar {
    fn named(name: &[u8]) -> Result<Self> {
        Ok(match name {
            b"char" | b"int8" => Self::I8,
            b"uchar" | b"uint8" => Self::U8,
            b"short" | b"int16" => Self::I16,
            b"ushort" | b"uint16" => Self::U16,
            b"int" | b"int32" => Self::I32,
            b"uint" | b"uint32" => Self::U32,
            b"int64" => Self::I64,
            b"uint64" => Self::U64,
            b"float" | b"float32" => Self::F32,
            b"double" | b"float64" => Self::F64,
            _ => bail!("unknown property type {}", quote(name)),
        })
    }

    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Property {
    pub name: Vec<u8>,
    /// The type of the length, for a list.
    pub length: Option<Scalar>,
    pub value: Scalar,
}

#[derive(Clone, PartialEq)]
pub(super) struct Element {
    pub name: Vec<u8>,
    pub count: u64,
    pub properties: Vec<Property>,
}

impl Element {
    pub fn scalar(&self, names: &[&str]) -> Option<usize> {
        self.find(names, false)
    }

    pub fn list(&self, names: &[&str]) -> Option<usize> {
        self.find(names, true)
    }

    /// Where there is just one, it can only be the vertex numbers, whatever its name.
    pub fn only_integer_list(&self) -> Option<usize> {
        let is_one =
            |it: &Property| it.length.is_some() && !matches!(it.value, Scalar::F32 | Scalar::F64);
        let first = self.properties.iter().position(is_one);
        first.filter(|_| first == self.properties.iter().rposition(is_one))
    }

    fn find(&self, names: &[&str], is_list: bool) -> Option<usize> {
        self.properties.iter().position(|property| {
            property.length.is_some() == is_list
                && names.iter().any(|name| name.as_bytes() == property.name)
        })
    }
}

pub(super) struct Header {
    pub encoding: Encoding,
    pub elements: Vec<Element>,
}

impl Header {
    /// Leaves `lines` after `end_header`. Names are put in lower case.
    pub fn parse(lines: &mut Lines) -> Result<Self> {
        let first = lines.map(<[u8]>::trim_ascii).find(|line| !line.is_empty());
        if !first.is_some_and(|line| line.eq_ignore_ascii_case(b"ply")) {
            bail!("not a PLY file: its first line is not \"ply\"");
        }
        let (mut encoding, mut elements) = (None, Vec::new());
        while let Some(line) = lines.next() {
            let line = line.trim_ascii().to_ascii_lowercase();
            if line == b"end_header" {
                let encoding = encoding.ok_or_else(|| fault!("the header has no format line"))?;
                return Ok(Self { encoding, elements });
            }
            declare(&line, &mut encoding, &mut elements)
                .at(format_args!("line {}", lines.number()))?;
        }
        bail!("the file ends before end_header")
    }
}

fn declare(
    line: &[u8],
    encoding: &mut Option<Encoding>,
    elements: &mut Vec<Element>,
) -> Result<()> {
    const LONGEST_DECLARATION: usize = 5;
    let words: Vec<_> = Words(line).take(LONGEST_DECLARATION).collect();
    let (name, length, value) = match words[..] {
        [b"property", b"list", length, value, name] => (name, Some(Scalar::named(length)?), value),
        [b"property", value, name, ..] => (name, None, value),
        [b"element", name, count] => {
            let count =
                u64::try_from(text::integer(count)?).map_err(|_| fault!("a count is negative"))?;
            elements.push(Element { name: name.to_vec(), count, properties: Vec::new() });
            return Ok(());
        }
        [b"format", name, ..] => {
            *encoding = Some(match name {
                b"ascii" => Encoding::Text,
                b"binary_little_endian" => Encoding::LittleEndian,
                b"binary_big_endian" => Encoding::BigEndian,
                _ => bail!("unknown format {}", quote(name)),
            });
            return Ok(());
        }
        [b"property" | b"element" | b"format", ..] => {
            bail!("cannot read the declaration {}", quote(line))
        }
        // Comments, which some tools write without the keyword.
        _ => return Ok(()),
    };
    let element =
        elements.last_mut().ok_or_else(|| fault!("a property comes before any element"))?;
    element.properties.push(Property { name: name.to_vec(), length, value: Scalar::named(value)? });
    Ok(())
}
