//! The scenes that are built in.

use crate::scene::file::Source;

pub fn garden() -> Source {
    Source { path: "garden.toml".into(), text: include_str!("../../scenes/garden.toml").into() }
}

/// What **File → New** starts with.
pub fn new_scene() -> Source {
    Source { path: "scene.toml".into(), text: include_str!("../../assets/new_scene.toml").into() }
}

pub fn new_worksheet() -> Source {
    Source { path: "worksheet.toml".into(), text: include_str!("../../assets/new_worksheet.toml").into() }
}

/// Scenes worth opening, by the key of their names.
pub fn examples() -> impl Iterator<Item = (&'static str, Source)> {
    static SCENES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/scenes");
    SCENES.files().filter_map(|file| {
        Some((
            file.path().file_stem()?.to_str()?,
            Source { path: file.path().into(), text: file.contents_utf8()?.into() },
        ))
    })
}
