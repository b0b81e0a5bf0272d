//! The lessons that are written as worksheets. Each is an ordinary scene file in `assets/worksheets/`.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use glam::{DVec3, dvec3};

use super::Worksheet;
use super::read::Listing;
use super::state::Stage;
use crate::scene::file::{Section, Source};
use crate::scene::{Loading, Missing, Scene};

macro_rules! sheets {
    ($($id:literal at $position:expr, label $height:literal;)+) => {
        [$(($id, include_str!(concat!("../../../assets/worksheets/", $id, ".toml")), $position, $height)),+]
    };
}

/// Each with the place of its exhibit, and the height of its label.
const SHEETS: [(&str, &str, DVec3, f64); 6] = sheets! {
    "1.1" at dvec3(-6.5, 0.0, 8.5), label 1.8;
    "2.1" at dvec3(-1.8, 0.0, 8.5), label 1.8;
    "3.1" at dvec3(10.0, 0.0, -7.0), label 2.8;
    "4.4" at dvec3(5.4, 0.0, -7.5), label 2.8;
    "5.1" at dvec3(-1.2, 0.0, -1.8), label 1.5;
    "5.2" at dvec3(3.0, 0.0, 7.0), label 1.8;
};

pub fn built_in() -> &'static [Worksheet] {
    static ALL: LazyLock<[Worksheet; 6]> =
        LazyLock::new(|| SHEETS.map(|sheet| read(sheet).expect("worksheets are tested")));
    &*ALL
}

fn read((id, text, position, height): (&'static str, &str, DVec3, f64)) -> Result<Worksheet> {
    let source = Source { path: format!("{id}.toml").into(), text: text.into() };
    let parsed = source.parse()?;
    let root = Section { source: &source, table: parsed.as_table(), span: None };
    let scene = Scene::read(&root, &["display", "worksheet"], Missing::Refuse, &Loading::default())?;
    let base = Stage { scene, display: root.optional("display")?.unwrap_or_default() };
    let listing = Listing { id, position, label: height * DVec3::Y };
    Worksheet::listed(root.section("worksheet")?.context("it has no worksheet")?, base, listing)
}
