use std::io::Cursor;

use las::point::{Classification, Format};
use las::{Builder, Color, Point, Transform, Vector, Writer};
use laz::{LasZipCompressor, LazVlrBuilder};

use crate::support::*;

const START_OF_POINTS: usize = 96;
const LEGACY_COUNT: usize = 107;
const WIDE_COUNT: usize = 247;
const MINOR_VERSION: usize = 25;
const WITHHELD_HEIGHT: f64 = 7.0;

pub fn survey(count: u32) -> Vec<[f64; 3]> {
    (0..count)
        .map(|n| {
            [500_000.001 + f64::from(n % 300), 6_000_000.002 + f64::from(n / 300), f64::from(n % 7)]
        })
        .collect()
}

pub fn write(points: &[[f64; 3]], format: u8, is_compressed: bool) -> Vec<u8> {
    let mut builder = Builder::from((1, if format < 6 { 2 } else { 4 }));
    let format = Format { is_compressed, extra_bytes: 2, ..Format::new(format).unwrap() };
    let axis = |offset| Transform { scale: 0.001, offset };
    builder.point_format = format;
    builder.transforms = Vector { x: axis(0.0), y: axis(5_000_000.0), z: axis(-10.0) };
    let mut writer = Writer::new(Cursor::new(Vec::new()), builder.into_header().unwrap()).unwrap();
    for &[x, y, z] in points {
        let point = Point {
            gps_time: format.has_gps_time.then_some(x),
            color: format.has_color.then(Color::default),
            nir: format.has_nir.then_some(1),
            classification: Classification::new(z as u8 + if format.is_extended { 64 } else { 2 })
                .unwrap(),
            is_synthetic: true,
            is_withheld: z == WITHHELD_HEIGHT,
            extra_bytes: vec![1, z as u8],
            ..Point { x, y, z, ..Point::default() }
        };
        writer.write_point(point).unwrap();
    }
    writer.into_inner().unwrap().into_inner()
}

fn start_of_points(file: &[u8]) -> usize {
    u32::from_le_bytes(*file[START_OF_POINTS..].first_chunk().unwrap()) as usize
}

fn overwritten(file: &[u8], offset: usize, value: u32) -> Vec<u8> {
    [&file[..offset], &value.to_le_bytes(), &file[offset + 4..]].concat()
}

#[test]
fn every_point_format_keeps_its_millimetres() {
    let points = survey(20);
    for format in [0, 1, 2, 3, 6, 7, 8] {
        for is_compressed in [false, true] {
            let model = loaded("site.LAS", write(&points, format, is_compressed));
            assert_near(&corners(&model, 0), &points, 1e-5);
        }
    }
}

#[test]
fn points_run_on_from_chunk_to_chunk() {
    let points = survey(50_010);
    for format in [0, 6] {
        assert_near(&corners(&loaded("site.laz", write(&points, format, true)), 0), &points, 1e-4);
    }
}

#[test]
fn chunks_may_differ_in_size() {
    let points = survey(10);
    for format in [1, 6] {
        let (plain, packed) = (write(&points, format, false), write(&points, format, true));
        let vlr = LazVlrBuilder::default()
            .with_point_format(format, 2)
            .unwrap()
            .with_variable_chunk_size()
            .build();
        let mut description = Vec::new();
        vlr.write_to(&mut description).unwrap();
        let mut file = Cursor::new(
            [&packed[..start_of_points(&packed) - description.len()], &description].concat(),
        );
        file.set_position(start_of_points(&packed) as u64);
        let chunks = plain[start_of_points(&plain)..].chunks(4 * vlr.items_size() as usize);
        let mut compressor = LasZipCompressor::new(&mut file, vlr).unwrap();
        compressor.compress_chunks(chunks).unwrap();
        compressor.done().unwrap();
        drop(compressor);
        assert_near(&corners(&loaded("copc.laz", file.into_inner()), 0), &points, 1e-5);
    }
}

#[test]
fn damage_is_refused() {
    let plain = write(&survey(3), 0, false);
    assert_refused(
        "a.las",
        overwritten(&plain, LEGACY_COUNT, 4),
        "declares 4 points, but the file holds 3",
    );
    assert_refused("a.las", overwritten(&plain, LEGACY_COUNT, u32::MAX), "over the limit");
    assert_survives_damage("a.las", &plain, plain.len());

    let (chunked, layered) = (write(&survey(3), 0, true), write(&survey(3), 6, true));
    assert_refused("a.laz", overwritten(&chunked, LEGACY_COUNT, 900_000_000), "expands past");
    assert_refused("a.laz", overwritten(&chunked, LEGACY_COUNT, 40_000), "ends too early");
    assert_refused("a.laz", overwritten(&layered, WIDE_COUNT, 4), "ends too early");
    // After the table's offset, the first point and the chunk's count.
    let first_layer_size = start_of_points(&layered) + 8 + 32 + 4;
    assert_refused("a.laz", overwritten(&layered, first_layer_size, u32::MAX), "ends too early");
    for file in [chunked, layered] {
        let chunk_table =
            u32::from_le_bytes(*file[start_of_points(&file)..].first_chunk().unwrap());
        assert_survives_damage("a.laz", &file, chunk_table as usize);
    }
}

#[test]
fn a_field_of_the_wrong_size_never_reaches_its_decoder() {
    // The description ends with each field's type, size and version: here 20, 8 and 2 bytes.
    let mut file = write(&survey(3), 1, true);
    let end = start_of_points(&file);
    (file[end - 16], file[end - 10]) = (27, 1);
    assert_refused("a.laz", file, "wrong size");
}

#[test]
fn a_class_is_a_feature_whatever_the_flags_beside_it() {
    for (format, is_compressed, first) in
        [(1, false, 2), (3, true, 2), (6, false, 64), (7, true, 64)]
    {
        let model = loaded("a.laz", write(&survey(9), format, is_compressed));
        let (_, object) = model.scene.iter().next().unwrap();
        let wanted: Vec<u32> = (0..9).map(|n| first + n % 7).collect();
        assert_eq!(object.geometry().features().unwrap(), wanted, "format {format}");
    }
}

#[test]
fn a_withheld_point_is_never_hit_and_the_others_keep_their_numbers() {
    for (format, is_compressed) in [(0, false), (1, true), (6, false), (6, true)] {
        let points = [[0.0, 5e6, 0.0], [1.0, 5e6, WITHHELD_HEIGHT], [1.0, 5e6, 1.0]];
        let model = loaded("site.las", write(&points, format, is_compressed));
        let hit = model.scene.nearest(&pick3d::NearestQuery::new(points[1]).unwrap()).unwrap();
        assert_eq!(hit.primitive, Some(2));
        assert_warns(&model, "withheld: 1");
    }
}

#[test]
fn version_1_5_has_the_wide_count() {
    for is_compressed in [false, true] {
        let mut file = overwritten(&write(&survey(5), 6, is_compressed), LEGACY_COUNT, 0);
        file[MINOR_VERSION] = 5;
        assert_near(&corners(&loaded("site.las", &file), 0), &survey(5), 1e-5);
        file[MINOR_VERSION] = 6;
        assert_refused("site.las", &file, "LAS 1.6");
    }
}

#[test]
fn a_stale_count_is_never_silent() {
    let with_count = |format, is_compressed, count| {
        let file = overwritten(&write(&survey(900), format, is_compressed), LEGACY_COUNT, count);
        if format < 6 { file } else { overwritten(&file, WIDE_COUNT, count) }
    };
    for format in [1, 6] {
        for count in [0, 10] {
            let model = loaded("site.las", with_count(format, false, count));
            assert_eq!(corners(&model, 0).len(), 900);
            assert_warns(&model, "all were read");
        }
        assert_refused("site.laz", with_count(format, true, 0), "needs repair");
        assert_warns(&loaded("site.laz", with_count(format, true, 10)), "holds more");
        assert_eq!(loaded("site.laz", with_count(format, true, 900)).warnings(), [""; 0]);
    }
}

#[test]
fn zeros_before_the_extended_records_are_no_points() {
    const FIRST_EVLR: usize = 235;
    const EVLR_COUNT: usize = 243;
    let mut file = write(&survey(5), 6, false);
    file.extend([0; 64]);
    let file = overwritten(&overwritten(&file, FIRST_EVLR, file.len() as u32), EVLR_COUNT, 1);
    let model = loaded("site.las", [&file[..], b"\0\0a user", &[0; 52]].concat());
    assert_eq!((corners(&model, 0).len(), model.warnings().len()), (5, 0));
}
