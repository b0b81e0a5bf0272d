//! Image skies: their orientation, their sampling, and files that are wrong.

use std::f64::consts::PI;
use std::path::Path;

use glam::{DVec3, UVec2, Vec3, Vec4};
use raygarden::document::Document;
use raygarden::film::Image;
use raygarden::film::files::write_exr;
use raygarden::scene::file::Source;
use raygarden::scene::{Scene, bearing};
use raygarden::transport::examination::over_sphere;
use raygarden::transport::light::Panorama;

use crate::chi_squared::follows;
use crate::support::*;

fn under(sky: &Path, more: &str) -> anyhow::Result<Scene> {
    let text = format!("[sky]\nkind = 'image'\nfile = '{}'\n{more}", sky.file_name().unwrap().display());
    Ok(Document::read(&Source { path: sky.with_file_name("scene.toml"), text })?.compose())
}

const FLOOR: &str = "[camera]\nposition = [0, 1, 1]\nfov = 1\n[[object]]\nshape = { kind = 'box', size = [9, 0.1, 9] }\nmaterial = { kind = 'diffuse', albedo = 1 }";

#[test]
fn the_top_row_is_up_and_azimuth_grows_to_the_right_from_the_rotation() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("天空.EXR");
    write_exr(&path, &Image::from_fn(UVec2::new(36, 18), |texel| (10.0 * (texel.as_vec2() + 0.5)).extend(1.0)))
        .unwrap();
    for (elevation, azimuth) in [(0.0, 25.0), (40.0, 100.0), (-70.0, -120.0)] {
        let more = format!(
            "rotation = 25\nstrength = 2\n[camera]\nposition = [0, 0, 0]\nlook_at = {}\nfov = 0.01",
            bearing(elevation, azimuth)
        );
        assert_close(
            render(&under(&path, &more).unwrap(), 1).mean(),
            2.0 * DVec3::new(155.0 + azimuth, 90.0 - elevation, 1.0),
            0.01,
        );
    }
}

#[test]
fn directions_follow_the_pdf_at_the_poles_and_across_the_seam() {
    let size = UVec2::new(48, 24);
    let texel =
        |at: UVec2| Vec4::splat(if at.y == 0 || at == UVec2::new(47, 15) { 40.0 } else { (at.x * at.y % 7) as f32 });
    let panorama = Panorama::new(size, Image::from_fn(size, texel).pixels);
    // The test's poles are then the panorama's.
    let upright = |wi: raygarden::math::Vector<_>| raygarden::math::Vector::new(wi.y, wi.z, -wi.x);
    let pdf = |wi| panorama.look_up(upright(wi), 0.25).1;
    let sample = |[u, v, _]: [_; 3]| {
        let wi = panorama.sample([u, v], 0.25);
        Some(raygarden::math::Vector::new(-wi.z, wi.x, wi.y))
    };
    assert!(follows(sample, pdf) && (over_sphere(pdf) - 1.0).abs() < 1e-3);
}

#[test]
fn a_sun_of_one_texel_gives_its_irradiance_with_little_noise() {
    let folder = tempfile::tempdir().unwrap();
    let (path, size) = (folder.path().join("sky.exr"), UVec2::new(1024, 512));
    for sun in [UVec2::new(700, 170), UVec2::new(0, 100), UVec2::new(1023, 20)] {
        write_exr(&path, &Image::from_fn(size, |texel| Vec3::splat(if texel == sun { 1e5 + 0.5 } else { 0.5 })))
            .unwrap();
        let from_zenith = PI * (f64::from(sun.y) + 0.5) / 512.0;
        let expected = 0.5 + 1e5 * (PI / 512.0).powi(2) * from_zenith.sin() * from_zenith.cos() / PI;
        let picture = render(&under(&path, FLOOR).unwrap(), 64);
        assert_close(picture.mean(), DVec3::splat(expected), 0.002);
        assert!(picture.rms_difference(&Image::filled(SMALL, Vec3::splat(expected as f32))) < 0.04 * expected);
    }
}

#[test]
fn even_black_tiny_and_damaged_texels_all_light_a_floor_rightly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sky.exr");
    type Texel = fn(UVec2) -> f32;
    let cases: [(UVec2, Texel, f64); 5] = [
        (UVec2::ONE, |_| 2.0, 2.0),
        (UVec2::new(64, 32), |_| 0.0, 0.0),
        (UVec2::new(7, 31), |_| 0.3, 0.3),
        (UVec2::new(64, 32), |at| if at.x == 5 { f32::INFINITY } else { 1.0 }, 1.0),
        (UVec2::new(64, 32), |at| [-3.0, f32::NAN, f32::NEG_INFINITY, 4.0][at.x as usize % 4], 1.0),
    ];
    for (size, texel, expected) in cases {
        write_exr(&path, &Image::from_fn(size, |at| Vec3::splat(texel(at)))).unwrap();
        assert_close(render(&under(&path, FLOOR).unwrap(), 256).mean(), DVec3::splat(expected), 0.004);
    }
}

#[test]
fn a_broken_or_oversized_image_is_refused_with_its_line_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, exr) = (studio_sky(), folder.path().join("whole.exr"));
    write_exr(&exr, &Image::from_fn(UVec2::splat(64), |at| at.as_vec2().extend(0.0))).unwrap();
    let exr = std::fs::read(exr).unwrap();
    let mut huge_exr = exr.clone();
    let window = huge_exr.windows(16).position(|bytes| bytes == b"dataWindow\0box2i").unwrap() + 21;
    huge_exr[window + 8..window + 16].copy_from_slice([99_999i32.to_le_bytes(); 2].as_flattened());
    let cases: [(&str, &[u8], &str); 8] = [
        ("short.hdr", &whole[..whole.len() / 2], "cut short"),
        (
            "huge.hdr",
            b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 20000 +X 40000\n",
            "40000 × 20000 pixels, and the limit",
        ),
        ("none.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 0 +X 0\n", "no pixels"),
        ("empty.hdr", b"", "as a sky"),
        ("short.exr", &exr[..exr.len() - 200], "damaged"),
        ("huge.exr", &huge_exr, "100000 × 100000 pixels, and the limit"),
        ("page.exr", b"<html>Not found</html>", "as a sky"),
        ("photo.jpg", b"", ".hdr or .exr"),
    ];
    for (name, bytes, cause) in cases {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let message = format!("{:#}", under(&folder.path().join(name), "").unwrap_err());
        assert!(message.contains("scene.toml:3") && message.contains(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_scene_saved_elsewhere_still_finds_its_sky() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sky.hdr"), studio_sky()).unwrap();
    std::fs::create_dir(folder.path().join("copies")).unwrap();
    let source =
        Source { path: folder.path().join("a.toml"), text: "sky = { kind = 'image', file = 'sky.hdr' }\n".into() };
    let text = Document::read(&source).unwrap().to_toml(&folder.path().join("copies")).unwrap();
    assert!(text.contains("\"../sky.hdr\""), "{text}");
    Document::read(&Source { path: folder.path().join("copies/a.toml"), text }).unwrap();
}
