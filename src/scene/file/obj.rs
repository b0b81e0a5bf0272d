//! Wavefront OBJ: positions, normals, polygons and the names of groups. Textures and materials are passed over.
//!
//! It is read here, and not by a library, so that every error can name its line.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::{DVec3, Vec3};

use super::source::read_bytes;
use super::{MAX_MESH_BYTES, MAX_TRIANGLES};
use crate::scene::Model;
use crate::transport::geometry::MeshData;

const NO_NORMAL: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Corner {
    position: u32,
    normal: u32,
}

#[derive(Default)]
struct Reader {
    positions: Vec<DVec3>,
    normals: Vec<Vec3>,
    triangles: Vec<[Corner; 3]>,
    polygon: Vec<Corner>,
    has_materials: bool,
    /// Each name, and the number of its first triangle.
    groups: Vec<(String, usize)>,
}

pub fn read(path: &Path) -> Result<Model> {
    let bytes = read_bytes(path, MAX_MESH_BYTES)?;
    let reader = parse(&encoding_rs::UTF_8.decode(&bytes).0, path)?;
    drop(bytes);
    let left_out = if reader.has_materials { vec!["materials"] } else { Vec::new() };
    Ok(Model { left_out, ..reader.into_model() })
}

fn parse(text: &str, path: &Path) -> Result<Reader> {
    let mut reader = Reader::default();
    let mut continued = String::new();
    for (line, number) in text.lines().zip(1..) {
        let line = line.split_once('#').map_or(line, |(before, _)| before).trim_ascii_end();
        if let Some(start) = line.strip_suffix('\\').filter(|_| !continued.is_empty() || line.starts_with(['f', 'v'])) {
            continued.extend([start, " "]);
            continue;
        }
        let statement = if continued.is_empty() { line } else { &(std::mem::take(&mut continued) + line) };
        reader.statement(statement).with_context(|| format!("{}:{number}", path.display()))?;
    }
    ensure!(!reader.triangles.is_empty(), "{}: it has no faces (lines that start with `f`)", path.display());
    Ok(reader)
}

fn triple<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<DVec3> {
    let mut next = || {
        let word = words.next().context("the line ends early; it needs three numbers")?;
        let number = word.parse::<f64>().ok().filter(|number| number.abs() <= 1e9);
        number.with_context(|| format!("`{word:.40}` is not a number from -1e9 to 1e9, written with a decimal point"))
    };
    Ok(DVec3::new(next()?, next()?, next()?))
}

/// Indices count from 1, or back from the latest entry if negative.
fn index(word: &str, count: usize, what: &str) -> Result<u32> {
    let written: i64 = word.parse().ok().with_context(|| format!("`{word:.40}` is not the number of a {what}"))?;
    let index = if written < 0 { count as i64 + written } else { written - 1 };
    ensure!(
        (0..count as i64).contains(&index),
        "the face uses {what} {written}, but {count} have been given, counted from 1"
    );
    Ok(index as u32)
}

impl Reader {
    fn statement(&mut self, line: &str) -> Result<()> {
        let mut words = line.split_ascii_whitespace();
        match words.next() {
            Some("v") => self.positions.push(triple(&mut words)?),
            // Some tools write NaN for the normal of a sliver, which then is shaded flat.
            Some("vn") if line.to_ascii_lowercase().contains("nan") => self.normals.push(Vec3::ZERO),
            Some("vn") => self.normals.push(triple(&mut words)?.normalize_or_zero().as_vec3()),
            Some("f") => {
                self.polygon.clear();
                for word in words {
                    let mut parts = word.as_bytes().split(|&byte| byte == b'/');
                    let position = index(&word[..parts.next().map_or(0, <[u8]>::len)], self.positions.len(), "vertex")?;
                    let normal = match parts.nth(1).filter(|part| !part.is_empty()) {
                        Some(part) => index(&String::from_utf8_lossy(part), self.normals.len(), "normal")?,
                        None => NO_NORMAL,
                    };
                    self.polygon.push(Corner { position, normal });
                }
                self.triangulate()?;
                ensure!(self.triangles.len() <= MAX_TRIANGLES, "a mesh may have at most {MAX_TRIANGLES} triangles");
            }
            Some("o" | "g") => self.groups.push((words.collect::<Vec<_>>().join(" "), self.triangles.len())),
            Some("usemtl") => self.has_materials = true,
            _ => {}
        }
        Ok(())
    }

    /// Concave polygons too, which a fan would get wrong.
    fn triangulate(&mut self) -> Result<()> {
        let position = |corner: Corner| self.positions[corner.position as usize];
        let facing = |[a, b, c]: [Corner; 3]| (position(b) - position(a)).cross(position(c) - position(a));
        match *self.polygon.as_slice() {
            [] | [_] | [_, _] => bail!("a face needs at least three corners"),
            [a, b, c] => self.triangles.push([a, b, c]),
            [a, b, c, d] if facing([a, b, c]).dot(facing([a, c, d])) >= 0.0 => {
                self.triangles.extend([[a, b, c], [a, c, d]])
            }
            [a, b, c, d] => self.triangles.extend([[b, c, d], [b, d, a]]),
            ref polygon => {
                let normal: DVec3 = polygon[1..].windows(2).map(|edge| facing([polygon[0], edge[0], edge[1]])).sum();
                let (across, along) = normal.normalize_or(DVec3::Z).any_orthonormal_pair();
                let flat = polygon.iter().map(|&corner| [position(corner).dot(across), position(corner).dot(along)]);
                let mut indices = Vec::<u32>::new();
                earcut::Earcut::new().earcut(flat, &[], &mut indices);
                for triangle in indices.as_chunks::<3>().0 {
                    let [a, b, c] = triangle.map(|corner| polygon[corner as usize]);
                    self.triangles.push(if facing([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] });
                }
            }
        }
        Ok(())
    }

    fn into_model(mut self) -> Model {
        let mut data = MeshData::default();
        if self.triangles.iter().flatten().all(|corner| corner.normal == NO_NORMAL) {
            data.triangles =
                self.triangles.into_iter().map(|triangle| triangle.map(|corner| corner.position)).collect();
            return Model::new(&self.positions, data, self.groups);
        }

        // A position keeps its number with the first normal that it is used with; each other
        // normal, as at a sharp edge, makes a copy of it.
        let mut normal_of = vec![None; self.positions.len()];
        let mut copies = HashMap::new();
        let mut vertex = |corner: Corner| {
            if *normal_of[corner.position as usize].get_or_insert(corner.normal) == corner.normal {
                return corner.position;
            }
            *copies.entry(corner).or_insert_with(|| {
                self.positions.push(self.positions[corner.position as usize]);
                normal_of.push(Some(corner.normal));
                normal_of.len() as u32 - 1
            })
        };
        data.triangles = self.triangles.into_iter().map(|triangle| triangle.map(&mut vertex)).collect();
        let normal = |index: Option<u32>| self.normals.get(index? as usize).copied();
        data.normals = normal_of.into_iter().map(|index| normal(index).unwrap_or(Vec3::ZERO)).collect();
        Model::new(&self.positions, data, self.groups)
    }
}
