//! What a material means for picking: its sides, its colour, and where it is cut out.

use std::collections::HashMap;
use std::io::Cursor;

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageReader};
use pick3d::{AlphaMask, Cull, Wrap};

use super::buffers::Buffers;
use super::schema::{Material, TextureTransform, TextureUse, find};
use crate::error::{Fault, Locate, Result, contain};
use crate::limits;
use crate::model::Builder;

const DEFAULT_CUTOFF: f32 = 0.5;
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;

#[derive(Clone)]
pub(super) struct Look {
    pub cull: Cull,
    pub color: Option<[f32; 3]>,
    pub mask: Option<AlphaMask>,
    /// The texture coordinates that the geometry carries: the mask's, else the first.
    pub uv_set: u32,
    /// False when no texel can reach the cut-off.
    pub is_drawn: bool,
}

impl Look {
    const DEFAULT: Self =
        Self { cull: Cull::Back, color: None, mask: None, uv_set: 0, is_drawn: true };
}

pub(super) struct Materials<'a> {
    buffers: &'a Buffers<'a>,
    looks: HashMap<usize, Look>,
    /// By image; `None` for one that is opaque or could not be read.
    alphas: HashMap<usize, Option<AlphaMask>>,
    texels: u64,
}

impl<'a> Materials<'a> {
    pub fn new(buffers: &'a Buffers<'a>) -> Self {
        Self { buffers, looks: HashMap::new(), alphas: HashMap::new(), texels: 0 }
    }

    pub fn look(&mut self, material: Option<usize>, builder: &mut Builder) -> Result<Look> {
        let Some(index) = material else { return Ok(Look::DEFAULT) };
        if !self.looks.contains_key(&index) {
            let material = find(&self.buffers.root.materials, index, "material")?;
            let look = self.new_look(material, builder).at(format_args!("material {index}"))?;
            self.looks.insert(index, look);
        }
        Ok(self.looks[&index].clone())
    }

    fn new_look(&mut self, material: &Material, builder: &mut Builder) -> Result<Look> {
        let base = material
            .extensions
            .specular_glossiness
            .as_ref()
            .unwrap_or(&material.pbr_metallic_roughness);
        let [red, green, blue, alpha] = base.base_color_factor.unwrap_or([1.0; 4]);
        let cull = if material.double_sided { Cull::None } else { Cull::Back };
        let mut look = Look { cull, color: Some([red, green, blue]), ..Look::DEFAULT };
        let cutoff = material.alpha_cutoff.unwrap_or(DEFAULT_CUTOFF);
        if material.alpha_mode != "MASK" || cutoff <= 0.0 {
            return Ok(look);
        }
        look.is_drawn = alpha >= cutoff;
        if let Some(texture) = base.base_color_texture.as_ref().filter(|_| look.is_drawn) {
            look.mask =
                self.mask(texture, builder)?.map(|mask| mask.with_cutoff((cutoff / alpha).into()));
            if look.mask.is_some() {
                look.uv_set = texture.extensions.transform.tex_coord.unwrap_or(texture.tex_coord);
            }
        }
        Ok(look)
    }

    fn mask(&mut self, used: &TextureUse, builder: &mut Builder) -> Result<Option<AlphaMask>> {
        let root = self.buffers.root;
        let texture = find(&root.textures, used.index, "texture")?;
        let sampler =
            texture.sampler.map(|sampler| find(&root.samplers, sampler, "sampler")).transpose()?;
        let wraps =
            sampler.map_or([Wrap::Repeat; 2], |sampler| [sampler.wrap_s, sampler.wrap_t].map(wrap));
        let Some(image) = texture.source.or(texture.extensions.webp.source) else {
            builder.warn(format!(
                "texture {} has no PNG, JPEG or WebP image, so its alpha mask is solid",
                used.index
            ));
            return Ok(None);
        };
        if !self.alphas.contains_key(&image) {
            let alpha = self.alpha(image, builder).at(format_args!("image {image}"))?;
            self.alphas.insert(image, alpha);
        }
        let transform = uv_transform(&used.extensions.transform);
        Ok(self.alphas[&image]
            .clone()
            .map(|mask| mask.with_wrap(wraps).with_uv_transform(transform)))
    }

    /// An image that is missing or damaged is a warning, as a renderer would draw on without it.
    /// One that is too large is an error.
    fn alpha(&mut self, image: usize, builder: &mut Builder) -> Result<Option<AlphaMask>> {
        let mut solid = |Fault(reason)| {
            builder
                .warn(format!("image {image} was not read, so its alpha mask is solid: {reason}"));
            Ok(None)
        };
        let bytes = match self.buffers.image(image) {
            Ok(bytes) => bytes,
            Err(fault) => return solid(fault),
        };
        let reader = ImageReader::new(Cursor::new(&bytes[..])).with_guessed_format()?;
        let decoder = match contain(|| Ok(reader.into_decoder()?)) {
            Ok(decoder) if decoder.color_type().has_alpha() => decoder,
            Ok(_) => return Ok(None),
            Err(fault) => return solid(fault),
        };
        let (width, height) = decoder.dimensions();
        limits::IMAGE_SIDE.check(width.max(height).into())?;
        self.texels += u64::from(width) * u64::from(height);
        limits::MASK_TEXELS.check(self.texels)?;
        // The colours are dropped at once, so only the alpha counts as spent.
        self.buffers.budget.check(decoder.total_bytes())?;
        self.buffers.budget.spend(width as usize, height as usize)?;
        contain(|| {
            let alpha = alpha_of(&DynamicImage::from_decoder(decoder)?);
            Ok(Some(AlphaMask::new(width, height, alpha)?))
        })
        .or_else(solid)
    }
}

fn alpha_of(image: &DynamicImage) -> Vec<u8> {
    match image.as_rgba8() {
        Some(image) => image.pixels().map(|texel| texel[3]).collect(),
        None => image.pixels().map(|(_, _, texel)| texel[3]).collect(),
    }
}

fn wrap(code: u32) -> Wrap {
    match code {
        CLAMP_TO_EDGE => Wrap::Clamp,
        MIRRORED_REPEAT => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}

/// Scale, then rotation, then offset. As v points down, a counter-clockwise turn takes u to -v.
fn uv_transform(transform: &TextureTransform) -> [[f64; 2]; 3] {
    let (sin, cos) = transform.rotation.sin_cos();
    let [u, v] = transform.scale.unwrap_or([1.0; 2]);
    [[cos * u, -sin * u], [sin * v, cos * v], transform.offset]
}
