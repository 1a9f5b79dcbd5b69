//! The selection buffer, and the bridge from its ids to hits.

use pick3d::{IdColor, IdFormat, IdRegion};
use wasm_bindgen::prelude::*;

use crate::filter::Filter;
use crate::numbers::{ABSENT, exactly};
use crate::scene::Scene;
use crate::{Result, pick, view};

/// A radius follows a pointer's pixel, a rectangle is two pixels, and none is the whole view.
fn read_region(view: &[f64], region: &[f64]) -> Result<IdRegion> {
    let view = view::read(view)?;
    Ok(match *region {
        [x, y, radius] => IdRegion::around(&view, [x, y], radius),
        [x0, y0, x1, y1] => IdRegion::rectangle(&view, [x0, y0], [x1, y1]),
        _ => IdRegion::whole(&view),
    })
}

#[wasm_bindgen(js_name = colorFromId)]
pub fn color_from_id(id: u32) -> Result<Vec<f32>> {
    Ok(IdColor::new(id)?.floats().into())
}

#[wasm_bindgen(js_name = idFromColor)]
pub fn id_from_color(red: u8, green: u8, blue: u8) -> u32 {
    IdColor::from_bytes([red, green, blue, 0]).id()
}

#[wasm_bindgen]
pub struct IdBuffer(pick3d_gl::IdBuffer);

#[wasm_bindgen]
pub struct Ticket(pick3d_gl::Ticket);

#[wasm_bindgen]
impl IdBuffer {
    #[wasm_bindgen(constructor)]
    pub fn new(context: JsValue, is_webgl2: bool, is_wide: bool) -> Result<Self> {
        let format = if is_wide { IdFormat::Wide } else { IdFormat::Rgba8 };
        Ok(Self(if is_webgl2 {
            pick3d_gl::IdBuffer::from_webgl2(context.unchecked_into(), format)
        } else {
            pick3d_gl::IdBuffer::from_webgl1(context.unchecked_into(), format)
        }?))
    }

    pub fn shaders(&self) -> Vec<String> {
        vec![self.0.vertex_shader(), self.0.fragment_shader()]
    }

    pub fn bind(&mut self, view: &[f64], region: &[f64], guard_band: u32) -> Result<Pass> {
        self.0.set_guard_band(guard_band);
        Ok(Pass(self.0.bind(&read_region(view, region)?)?))
    }

    pub fn unbind(&mut self) {
        self.0.unbind();
    }

    pub fn read(&mut self, view: &[f64], region: &[f64]) -> Result<Ticket> {
        Ok(Ticket(self.0.read(&read_region(view, region)?)?))
    }

    #[wasm_bindgen(js_name = readNow)]
    pub fn read_now(&mut self, view: &[f64], region: &[f64]) -> Result<Ids> {
        Ok(Ids(self.0.read_now(&read_region(view, region)?)?))
    }

    pub fn poll(&mut self, ticket: &Ticket) -> Result<Option<Ids>> {
        Ok(self.0.poll(&ticket.0)?.map(Ids))
    }
}

/// The region that is being drawn.
#[wasm_bindgen]
pub struct Pass(IdRegion);

#[wasm_bindgen]
impl Pass {
    pub fn size(&self) -> Vec<u32> {
        self.0.size().into()
    }

    pub fn crop(&self) -> Vec<f32> {
        self.0.crop().as_flattened().into()
    }

    #[wasm_bindgen(js_name = clipFromObject)]
    pub fn clip_from_object(&self, transform: &[f64]) -> Result<Vec<f32>> {
        Ok(self.0.clip_from_object(exactly::<16>("a transform", transform)?).as_flattened().into())
    }
}

#[wasm_bindgen]
pub struct Ids(pick3d::Ids);

#[wasm_bindgen]
impl Ids {
    pub fn nearest(&self) -> Vec<f64> {
        self.0.nearest().map_or(Vec::new(), |sample| {
            let ([x, y], [px, py, pz]) = (sample.pixel, sample.position.unwrap_or([ABSENT; 3]));
            let primitive = sample.primitive.map_or(ABSENT, f64::from);
            vec![sample.id.into(), x, y, sample.pixel_distance, primitive, px, py, pz]
        })
    }

    pub fn distinct(&self) -> Vec<u32> {
        self.0.distinct()
    }
}

#[wasm_bindgen]
pub struct Candidates(pick3d::Candidates);

#[wasm_bindgen]
impl Scene {
    pub fn candidates(&self, view: &[f64], region: &[f64], filter: &Filter) -> Result<Candidates> {
        let region = read_region(view, region)?;
        filter.lend(&self.handles, |filter| Candidates(self.core.candidates(&region, &filter)))
    }
}

#[wasm_bindgen]
impl Candidates {
    /// The index, the id and whether it is mirrored, for each.
    pub fn list(&self) -> Vec<u32> {
        let each = self.0.iter();
        each.flat_map(|one| [one.object_id().index(), one.id(), one.is_mirrored().into()]).collect()
    }

    pub fn resolve(&self, ids: &Ids) -> Vec<f64> {
        pick::write(self.0.resolve(&ids.0).as_slice())
    }
}
