//! The progress of reading a model, stopping it, and its limits.

use raygarden::document::Document;
use raygarden::scene::file::Source;
use raygarden::scene::{Loading, Missing, Model};

use crate::posters::*;
use crate::support::*;

#[test]
fn loading_tells_its_share_and_stops_between_its_steps() {
    let folder = tempfile::tempdir().unwrap();
    let (gltf, obj) = (folder.path().join("a.gltf"), folder.path().join("b.obj"));
    std::fs::write(&gltf, poster(pictured(), &png(QUARTERS)).to_string()).unwrap();
    let loading = Loading::default();
    let model = Model::open(&gltf, &loading).unwrap();
    assert!(loading.progress().is_some_and(|(name, share)| name == "a.gltf" && 0.0 < share && share < 0.5));
    model.decode(&loading).unwrap();
    assert_eq!(loading.progress().unwrap().1, 1.0);
    let model = Model::open(&gltf, &loading).unwrap();
    loading.stop();
    assert!(model.decode(&loading).unwrap_err().to_string().contains("stopped"));

    // Where a missing model would get a placeholder, a stopped one must not.
    std::fs::write(&obj, knot_obj(3)).unwrap();
    let source =
        Source { path: folder.path().join("a.toml"), text: object("'mesh', file = 'b.obj'", "'diffuse'", [0.0; 3]) };
    let read = |loading| Document::read_with(&source, Missing::Replace(&mut Vec::new()), loading);
    assert!(read(&loading).is_err() && read(&Loading::default()).is_ok());
}

#[test]
fn a_texture_past_the_limit_is_refused_by_its_header_and_costs_the_window_only_the_textures() {
    let mut huge = Vec::new();
    png::Encoder::new(&mut huge, 60_000, 60_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0; 8])
        .unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.gltf"), poster(pictured(), &huge).to_string()).unwrap();
    let source = |material: &str| Source {
        path: folder.path().join("a.toml"),
        text: format!("{HEAD_ON}{WHITE_SKY}{}", object("'mesh', file = 'a.gltf'", material, [0.0; 3])),
    };
    for refused in [Document::open(Some(&folder.path().join("a.gltf"))), Document::read(&source("'from_file'"))] {
        let error = format!("{:#}", refused.unwrap_err());
        assert!(error.contains("a.gltf") && error.contains("60000 × 60000") && error.contains("16384"), "{error}");
    }
    Document::read(&source("'diffuse'")).unwrap();
    let mut causes = Vec::new();
    let opened =
        Document::read_with(&source("'from_file'"), Missing::Replace(&mut causes), &Loading::default()).unwrap();
    assert_eq!(causes.len(), 1);
    assert_eq!(opened.scene.assets.model("a.gltf").unwrap().triangles(), 2);
    assert_quarters(&opened.compose(), [glam::DVec3::ONE; 4], 0.005);
}
