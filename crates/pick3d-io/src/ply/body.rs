//! PLY records to vertices, polygons and edges.

use glam::DVec3;

use super::header::{Element, Property};
use super::values::{Values, index};
use crate::error::{Locate, Result, bail, fault, quote};
use crate::limits::{self, reserve};
use crate::polygon::{self, Polygons};
use crate::precision::Narrowed;
use crate::progress::Progress;

const U_NAMES: [&str; 4] = ["s", "u", "texture_u", "texture_s"];
const V_NAMES: [&str; 4] = ["t", "v", "texture_v", "texture_t"];
const CORNER_NAMES: [&str; 2] = ["vertex_indices", "vertex_index"];
const STRIP_END: f64 = -1.0;

#[derive(Default)]
pub(super) struct Contents {
    pub vertices: Option<Narrowed>,
    pub uvs: Vec<[f32; 2]>,
    pub polygons: Polygons,
    pub edges: Vec<u32>,
    /// Whether a face's line had more values than the header declares.
    pub has_extra_values: bool,
}

pub(super) fn read<V: Values>(
    values: &mut V,
    elements: &[Element],
    progress: &Progress,
) -> Result<Contents> {
    let mut records =
        Records { total_bytes: values.bytes_left(), values, progress, has_extra_values: false };
    let mut contents = Contents::default();
    for element in elements.iter().filter(|element| element.count > 0) {
        records.check_count(element)?;
        match &element.name[..] {
            b"vertex" if contents.vertices.is_some() => bail!("the header declares vertices twice"),
            b"vertex" => contents.vertices = Some(records.vertices(element, &mut contents.uvs)?),
            b"face" => records.faces(element, &mut contents.polygons)?,
            b"tristrips" => records.strips(element, &mut contents.polygons)?,
            b"edge" => records.edges(element, &mut contents.edges)?,
            _ => records.scalars(element, [], |[]| Ok(()))?,
        }
    }
    Ok(Contents { has_extra_values: records.has_extra_values, ..contents })
}

/// The elements without the lists that are not read, which some tools declare and never write.
pub(super) fn without_other_lists(elements: &[Element]) -> Vec<Element> {
    let without = |element: &Element| {
        let kept = corner_list(element).filter(|_| element.name != b"vertex");
        let all = element.properties.iter().enumerate();
        let left = all.filter(|&(n, property)| property.length.is_none() || Some(n) == kept);
        Element { properties: left.map(|it| it.1.clone()).collect(), ..element.clone() }
    };
    elements.iter().map(without).collect()
}

fn corner_list(element: &Element) -> Option<usize> {
    element.list(&CORNER_NAMES).or_else(|| element.only_integer_list())
}

struct Records<'a, V> {
    values: &'a mut V,
    progress: &'a Progress<'a>,
    total_bytes: usize,
    has_extra_values: bool,
}

impl<V: Values> Records<'_, V> {
    fn check_count(&self, element: &Element) -> Result<()> {
        let record_bytes: usize = element.properties.iter().map(V::least_bytes).sum();
        if element.count.saturating_mul(record_bytes as u64) > self.values.bytes_left() as u64 {
            let (count, name) = (element.count, quote(&element.name));
            bail!("the header declares {count} {name} elements, more than the file holds");
        }
        Ok(())
    }

    fn vertices(&mut self, element: &Element, uvs: &mut Vec<[f32; 2]>) -> Result<Narrowed> {
        limits::VERTICES.check(element.count)?;
        if element.scalar(&["packed_position"]).is_some() {
            bail!("these are packed Gaussian splats; convert them to a plain PLY");
        }
        let axis = |name| {
            element.scalar(&[name]).ok_or_else(|| fault!("the vertices have no {name} property"))
        };
        let axes = [axis("x")?, axis("y")?, axis("z")?];
        if axes.iter().all(|&axis| V::fits_f32(element.properties[axis].value)) {
            return Ok(Narrowed::exact(
                self.points(element, axes, uvs, |point| point.as_vec3().to_array())?,
            ));
        }
        Narrowed::whole(self.points(element, axes, uvs, |point| point)?, |point| *point)
    }

    fn points<T>(
        &mut self,
        element: &Element,
        axes: [usize; 3],
        uvs: &mut Vec<[f32; 2]>,
        convert: impl Fn(DVec3) -> T,
    ) -> Result<Vec<T>> {
        let (u, v) = (element.scalar(&U_NAMES), element.scalar(&V_NAMES));
        let has_uvs = u.is_some() && v.is_some();
        let [x, y, z] = axes.map(Some);
        let mut points = Vec::new();
        reserve(&mut points, element.count as usize)?;
        reserve(uvs, if has_uvs { element.count as usize } else { 0 })?;
        self.scalars(element, [x, y, z, u, v], |[x, y, z, u, v]| {
            points.push(convert(DVec3::new(x, y, z)));
            if has_uvs {
                uvs.push([u as f32, v as f32]);
            }
            Ok(())
        })?;
        Ok(points)
    }

    fn faces(&mut self, element: &Element, polygons: &mut Polygons) -> Result<()> {
        // Most faces are triangles. A corner takes at least a byte, which bounds a false count.
        let corners = (element.count as usize).saturating_mul(3).min(self.values.bytes_left());
        reserve(&mut polygons.corners, corners)?;
        self.corner_lists(element, |corners| {
            for &corner in corners {
                polygons.corners.push(index(corner)?);
            }
            polygons.close(corners.len());
            Ok(())
        })
    }

    fn strips(&mut self, element: &Element, polygons: &mut Polygons) -> Result<()> {
        self.corner_lists(element, |corners| {
            for strip in corners.split(|&corner| corner == STRIP_END) {
                for triangle in polygon::strip(&indices(strip)?) {
                    polygons.corners.extend(triangle);
                    polygons.close(triangle.len());
                }
            }
            Ok(())
        })
    }

    fn edges(&mut self, element: &Element, edges: &mut Vec<u32>) -> Result<()> {
        let names = [["vertex0", "v0"], ["vertex1", "v1"], ["vertex2", "v2"]];
        let [zero, one, two] = names.map(|names| element.scalar(&names));
        let ends = if two.is_some() { [one, two] } else { [zero, one] };
        if ends.contains(&None) {
            return self.corner_lists(element, |polyline| {
                edges.extend(indices(polyline)?.windows(2).flatten());
                Ok(())
            });
        }
        self.scalars(element, ends, |[from, to]| {
            edges.extend([index(from)?, index(to)?]);
            Ok(())
        })
    }

    /// Hands over the `wanted` properties of each record.
    fn scalars<const N: usize>(
        &mut self,
        element: &Element,
        wanted: [Option<usize>; N],
        mut take: impl FnMut([f64; N]) -> Result<()>,
    ) -> Result<()> {
        let slot_of = |property| wanted.iter().position(|&wanted| wanted == Some(property));
        let plan: Vec<_> = element.properties.iter().zip((0..).map(slot_of)).collect();
        self.each(element, |values| {
            let mut record = [0.0; N];
            for &(property, slot) in &plan {
                match slot {
                    Some(slot) => record[slot] = values.read(property.value)?,
                    None => values.skip_property(property)?,
                }
            }
            take(record).map(|()| false)
        })
    }

    /// Hands over the list of vertex numbers of each record.
    fn corner_lists(
        &mut self,
        element: &Element,
        mut take: impl FnMut(&[f64]) -> Result<()>,
    ) -> Result<()> {
        let Some(wanted) = corner_list(element) else {
            bail!("the {} elements have no vertex_indices list", quote(&element.name));
        };
        let mut corners = Vec::new();
        self.each(element, |values| {
            corners.clear();
            let mut first_line = None;
            for (n, property) in element.properties.iter().enumerate() {
                match *property {
                    Property { length: Some(length), value, .. } if n == wanted => {
                        let count = values.read_index(length)?;
                        first_line = Some(values.line());
                        for _ in 0..count {
                            corners.push(values.read(value)?);
                        }
                    }
                    _ => values.skip_property(property)?,
                }
            }
            // A face that ran on to the next line lacked a value, and a short one may be a stray vertex.
            take(&corners).map(|()| corners.len() >= 3 && first_line == Some(values.line()))
        })
    }

    /// `read` tells whether more values may follow on the record's line. Elsewhere, a missing or an
    /// extra value would shift all that follows, unnoticed.
    fn each(
        &mut self,
        element: &Element,
        mut read: impl FnMut(&mut V) -> Result<bool>,
    ) -> Result<()> {
        // Records of no bytes could be declared by the quintillion.
        if element.properties.is_empty() {
            return Ok(());
        }
        let name = quote(&element.name);
        for record in 0..element.count {
            self.progress.reach(self.total_bytes - self.values.bytes_left(), self.total_bytes);
            let ended = read(self.values).and_then(|may_have_more| {
                let has_more = self.values.end_record();
                if has_more && !may_have_more {
                    bail!("the values do not match the properties that the header declares");
                }
                Ok(has_more)
            });
            self.has_extra_values |= ended.at(format_args!("{name} {record}"))?;
        }
        Ok(())
    }
}

fn indices(values: &[f64]) -> Result<Vec<u32>> {
    values.iter().map(|&value| index(value)).collect()
}
