//! Textures on boxes and spheres.

use glam::{DVec3, UVec2};
use raygarden::document::Document;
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
