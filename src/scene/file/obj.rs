//! Wavefront OBJ: positions, normals, polygons and the names of groups. Textures and materials are passed over.
//!
//! It is read here, and not by a library, so that every error can name its line. A bad line costs only itself, unless
//! bad lines cost so many faces that the model would mislead.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::{DVec3, Vec3};

use super::source::read_bytes;
use super::{MAX_COORDINATE, MAX_MESH_BYTES, MAX_TRIANGLES};
use crate::scene::Model;
use crate::transport::geometry::MeshData;

const NO_NORMAL: u32 = u32::MAX;
/// Cutting a polygon that crosses itself takes a time that grows as the square of this.
const MOST_CORNERS: usize = 10_000;
/// The share of the faces that may be lost.
const MOST_LOST: f64 = 0.1;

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
    has_lines: bool,
    /// Those with three corners or more.
    faces: usize,
    lost_faces: usize,
    /// How many lines were bad, and what was wrong with the first.
    bad_lines: Option<(usize, String)>,
    /// Each name, and the number of its first triangle.
    groups: Vec<(String, usize)>,
}

pub fn read(path: &Path) -> Result<Model> {
    let bytes = read_bytes(path, MAX_MESH_BYTES)?;
    let mut reader = parse(&encoding_rs::UTF_8.decode(&bytes).0, path)?;
    drop(bytes);
    let left_out = [(reader.has_materials, "materials"), (reader.has_lines, "lines")];
    let left_out = left_out.into_iter().filter_map(|(present, name)| present.then_some(name)).collect();
    Ok(Model { left_out, bad_lines: reader.bad_lines.take(), ..reader.into_model() })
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
        if let Err(error) = reader.statement(statement) {
            reader.bad_lines.get_or_insert_with(|| (0, format!("{}:{number}: {error}", path.display()))).0 += 1;
        }
        ensure!(
            reader.triangles.len() <= MAX_TRIANGLES,
            "{}: a mesh may have at most {MAX_TRIANGLES} triangles",
            path.display()
        );
    }
    let is_ruined = reader.triangles.is_empty() || reader.lost_faces as f64 > MOST_LOST * reader.faces as f64;
    match &reader.bad_lines {
        Some((_, first)) if is_ruined => bail!("{first}"),
        _ if is_ruined => bail!("{}: it has no faces (lines that start with `f`)", path.display()),
        _ => Ok(reader),
    }
}

fn triple<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<DVec3> {
    let mut next = || {
        let word = words.next().context("the line ends early; it needs three numbers")?;
        let number = word.parse::<f64>().ok().filter(|number| number.abs() <= MAX_COORDINATE);
        number.with_context(|| format!("`{word:.40}` is not a number from -{MAX_COORDINATE:e} to {MAX_COORDINATE:e}, written with a decimal point"))
    };
    Ok(DVec3::new(next()?, next()?, next()?))
}

/// Indices count from 1, or back from the latest entry if negative.
fn place(written: i64, count: usize) -> Option<u32> {
    let index = if written < 0 { count as i64 + written } else { written - 1 };
    (0..count as i64).contains(&index).then_some(index as u32)
}

fn vertex(word: &str, count: usize) -> Result<u32> {
    let written: i64 = word.parse().ok().with_context(|| format!("`{word:.40}` is not the number of a vertex"))?;
    place(written, count)
        .with_context(|| format!("the face uses vertex {written}, but {count} have been given, counted from 1"))
}

impl Reader {
    fn statement(&mut self, line: &str) -> Result<()> {
        let mut words = line.split_ascii_whitespace();
        match words.next() {
            // A bad vertex or normal keeps its number, or all later ones would be misread.
            Some("v") => {
                let position = triple(&mut words);
                self.positions.push(*position.as_ref().unwrap_or(&DVec3::NAN));
                position?;
            }
            // Some tools write NaN for the normal of a sliver, which then is shaded flat.
            Some("vn") => self.normals.push(triple(&mut words).unwrap_or_default().normalize_or_zero().as_vec3()),
            Some("f") => {
                ensure!(words.clone().nth(2).is_some(), "a face needs at least three corners");
                self.faces += 1;
                self.face(words).inspect_err(|_| self.lost_faces += 1)?;
            }
            Some("l" | "p") => self.has_lines = true,
            Some("o" | "g") => self.groups.push((words.collect::<Vec<_>>().join(" "), self.triangles.len())),
            Some("usemtl") => self.has_materials = true,
            _ => {}
        }
        Ok(())
    }

    fn face<'a>(&mut self, corners: impl Iterator<Item = &'a str>) -> Result<()> {
        self.polygon.clear();
        for word in corners {
            let mut parts = word.as_bytes().split(|&byte| byte == b'/');
            let position = vertex(&word[..parts.next().map_or(0, <[u8]>::len)], self.positions.len())?;
            ensure!(!self.positions[position as usize].is_nan(), "the face uses a vertex that could not be read");
            // A face whose normals are not there is shaded flat.
            let normal =
                parts.nth(1).and_then(|part| place(str::from_utf8(part).ok()?.parse().ok()?, self.normals.len()));
            self.polygon.push(Corner { position, normal: normal.unwrap_or(NO_NORMAL) });
            ensure!(self.polygon.len() <= MOST_CORNERS, "a face may have at most {MOST_CORNERS} corners");
        }
        self.triangulate();
        Ok(())
    }

    /// Concave polygons too, which a fan would get wrong.
    fn triangulate(&mut self) {
        let position = |corner: Corner| self.positions[corner.position as usize];
        let facing = |[a, b, c]: [Corner; 3]| (position(b) - position(a)).cross(position(c) - position(a));
        match *self.polygon.as_slice() {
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
