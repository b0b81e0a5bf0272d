//! Textures on boxes and spheres.

use glam::{DVec3, UVec2};
use raygarden::document::Document;
use raygarden::math::{lane, srgb_to_linear};
use raygarden::scene::file::Source;

use crate::posters::*;
use crate::support::*;

#[test]
fn a_texture_stands_upright_on_each_side_of_a_box_and_on_a_sphere() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.png"), png(QUARTERS)).unwrap();
    let covered = |shape: &str, keys: &str| {
        let text = format!("{HEAD_ON}{WHITE_SKY}{}{keys}", object(shape, "'diffuse', albedo = 1", [0.5, 0.5, -0.5]));
        Document::read(&Source { path: folder.path().join("a.toml"), text }).map(|document| document.compose())
    };
    for rotation in [[0, 0, 0], [0, 90, 0], [0, 180, 0], [0, 270, 0], [90, 0, 0], [-90, 0, 0]] {
        assert_quarters(
            &covered("'box'", &format!("texture = 'a.png'\nrotation = {rotation:?}")).unwrap(),
            COLORS,
            0.005,
        );
    }
    let ball =
        render_with(&covered("'sphere'", "texture = 'a.png'").unwrap(), Default::default(), UVec2::splat(16), 64);
    for (pixel, color) in [[5, 5], [10, 5], [5, 10], [10, 10]].into_iter().zip(COLORS) {
        assert_close(ball.at(pixel.into()).as_dvec3(), color, 0.005);
    }
    // Eight squares in 4 m are half a metre each. The dark ones are 110 in sRGB.
    let squares = covered("'box'", "texture = 'built-in:checker'\ntexture_size = 4").unwrap();
    assert_quarters(&squares, [1.0, 0.1559, 0.1559, 1.0].map(DVec3::splat), 0.005);
    let error = covered("'box'", "texture = 'gone.png'").unwrap_err().to_string();
    assert!(error.contains("a.toml:7") && error.contains("gone.png"), "{error}");
}

#[test]
fn colours_are_decoded_within_a_thousandth() {
    for code in 0..=255 {
        let (encoded, decoded) = (code as f32 / 255.0, lane(f64::from(code) / 255.0).decoded_from_srgb().first());
        assert!(
            (decoded - srgb_to_linear(encoded)).abs() <= 1e-3 * decoded && decoded <= 1.0 + 1e-6,
            "{code}: {decoded}"
        );
    }
}

/// Each pixel of the picture has sixteen by sixteen of these, and the side is odd at the first halving.
fn speckled(texel: impl Fn(bool) -> [u8; 4]) -> Vec<u8> {
    let picture = image::RgbaImage::from_fn(514, 514, |x, y| texel((x + y) % 2 == 0).into());
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn a_fine_pattern_is_even_from_the_first_sample_and_keeps_its_mean() {
    let picture = speckled(|is_white| if is_white { [255; 4] } else { [0, 0, 0, 255] });
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.png"), &picture).unwrap();
    let head = format!("{HEAD_ON}sun = {{ elevation = 0, azimuth = 180, irradiance = 3.14159, angular_radius = 0 }}\n");
    let text = head.clone() + &object("'box'", "'diffuse', albedo = 1", [0.5, 0.5, -0.5]) + "texture = 'a.png'";
    let on_box = Document::read(&Source { path: folder.path().join("a.toml"), text }).unwrap().compose();
    for mut scene in [on_box, with_gltf(&head, "", &poster(pictured(), &picture))] {
        for (reference, spreads) in [(false, 0.0..0.01), (true, 0.1..0.3)] {
            scene.sampling.reference = reference;
            let seen = render_with(&scene, Default::default(), UVec2::splat(32), 1);
            assert_close(seen.mean(), DVec3::splat(0.5), 0.02);
            let spread = seen.map(|light| (light - 0.5) * (light - 0.5)).mean().y.sqrt();
            assert!(spreads.contains(&spread), "{reference}: {spread}");
        }
    }
}

#[test]
fn the_colour_of_a_hole_does_not_bleed_into_the_filter() {
    let mut material = pictured();
    material["alphaMode"] = "MASK".into();
    let file = poster(material, &speckled(|is_red| if is_red { [255, 0, 0, 255] } else { [0, 255, 0, 0] }));
    let filtered = render_with(&under_white_sky(&file), Default::default(), UVec2::splat(32), 64).mean();
    assert_close(filtered, glam::dvec3(1.0, 0.5, 0.5), 0.02);
}
