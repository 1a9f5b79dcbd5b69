use std::f64::consts::FRAC_PI_2;
use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbaImage};
use serde_json::{Value, json};

use crate::document::*;
use crate::support::*;

/// Four texels along u, of these alphas.
const ALPHAS: [u8; 4] = [0, 100, 160, 255];

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn ramp() -> RgbaImage {
    RgbaImage::from_fn(4, 1, |x, _| [0, 0, 0, ALPHAS[x as usize]].into())
}

/// A triangle whose first UVs are its x and y, and whose second are y and x.
fn leaf() -> Document {
    let mut document = Document::triangle();
    document.primitive()["attributes"]["TEXCOORD_0"] =
        json!(document.floats(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]));
    document.primitive()["attributes"]["TEXCOORD_1"] =
        json!(document.floats(&[[0.0, 0.0], [0.0, 1.0], [1.0, 0.0]]));
    document.primitive()["material"] = json!(0);
    document.json["materials"] =
        json!([{"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
    document.json["textures"] = json!([{"source": 0, "sampler": 0}]);
    document.json["samplers"] = json!([{}]);
    document.json["images"] = json!([{"bufferView": document.view(&encoded(ramp(), ImageFormat::Png))}, {"uri": "unused.png"}]);
    document
}

fn base_color(document: &mut Document) -> &mut Value {
    &mut document.json["materials"][0]["pbrMetallicRoughness"]
}

/// Shows which quarters of the triangle's base are hit.
fn drawn(document: &Document) -> String {
    let model = document.load();
    [0.125, 0.375, 0.625, 0.875]
        .map(|x| if from_above(&model, x, 0.05).is_some() { "#" } else { "." })
        .concat()
}

#[test]
fn the_cutoff_takes_in_the_alpha_factor() {
    let mut document = leaf();
    assert_eq!(drawn(&document), "..##");
    assert!(document.load().warnings().is_empty());
    for (factor, cutoff, wanted) in
        [(1.0, 0.25, ".###"), (0.6, 0.5, "...#"), (0.4, 0.5, "...."), (0.0, 0.0, "####")]
    {
        base_color(&mut document)["baseColorFactor"] = json!([1, 1, 1, factor]);
        document.json["materials"][0]["alphaCutoff"] = json!(cutoff);
        assert_eq!(drawn(&document), wanted);
    }
}

#[test]
fn only_masks_cut() {
    let mut document = leaf();
    document.json["materials"][0]["alphaMode"] = json!("BLEND");
    assert_eq!(drawn(&document), "####");
}

#[test]
fn sets_transforms_and_wraps() {
    let cases = [
        (json!({"texCoord": 1}), 10497, "...."),
        (json!({"offset": [1, 0]}), 10497, "..##"),
        (json!({"offset": [1, 0]}), 33648, "##.."),
        (json!({"offset": [1, 0]}), 33071, "####"),
        (json!({"scale": [2, 1], "offset": [0.1, 0]}), 10497, ".#.#"),
        (json!({"texCoord": 1, "rotation": FRAC_PI_2}), 10497, "..##"),
    ];
    for (transform, wrap, wanted) in cases {
        let mut document = leaf();
        base_color(&mut document)["baseColorTexture"]["extensions"] =
            json!({"KHR_texture_transform": transform});
        document.json["samplers"][0]["wrapS"] = json!(wrap);
        assert_eq!(drawn(&document), wanted, "{transform} {wrap}");
    }
}

#[test]
fn webp_and_deep_png_cut_alike() {
    let mut document = leaf();
    document.json["textures"][0] = json!({"extensions": {"EXT_texture_webp": {"source": 0}}});
    for image in [
        encoded(ramp(), ImageFormat::WebP),
        encoded(DynamicImage::from(ramp()).to_luma_alpha16(), ImageFormat::Png),
    ] {
        document.json["images"][0] = json!({"uri": data_uri(&image)});
        assert_eq!(drawn(&document), "..##");
    }
}

#[test]
fn an_image_that_cannot_be_used_is_a_warning() {
    for (uri, cause) in [("gone.png", "gone.png"), ("data:,rubbish", "image 0")] {
        let mut document = leaf();
        document.json["images"][0] = json!({"uri": uri});
        assert_eq!(drawn(&document), "####");
        assert_warns(&document.load(), cause);
    }
}

#[test]
fn an_image_over_the_limit_is_refused() {
    let mut document = leaf();
    let oversized = data_uri(&encoded(RgbaImage::new(16_385, 1), ImageFormat::Png));
    document.json["images"][0] = json!({"uri": oversized});
    document.assert_refused("limit of 16384");
}
