//! Wavefront OBJ: polygons with their normals, uv and colours, and the names of groups and materials.
//!
//! It is read here, and not by a library, so that every error can name its line. A bad line costs only itself, unless
//! bad lines cost so many faces that the model would mislead.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::{DVec3, Vec2, Vec3, Vec4};

use super::source::read_bytes;
use super::{MAX_COORDINATE, MAX_MESH_BYTES, MAX_TRIANGLES, mtl};
use crate::math::srgb_to_linear;
use crate::scene::loading::{Loading, TRIANGLES_READ};
use crate::scene::model::{Attributes, FileMesh, Group, Model, Tally};
use crate::transport::geometry::MeshData;

const NONE: u32 = u32::MAX;
/// Cutting a polygon that crosses itself takes a time that grows as the square of this.
const MOST_CORNERS: usize = 10_000;
/// The share of the faces that may be lost.
const MOST_LOST: f64 = 0.1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Corner {
    position: u32,
    normal: u32,
    uv: u32,
    /// Of a corner with no normal, the smoothing group; 0 is none.
    smoothing: u32,
}

#[derive(Default)]
struct Reader {
    positions: Vec<DVec3>,
    normals: Vec<Vec3>,
    triangles: Vec<[Corner; 3]>,
    polygon: Vec<Corner>,
    uv: Vec<Vec2>,
    /// As far as the last vertex that has one.
    colors: Vec<Vec4>,
    smoothing: u32,
    libraries: Vec<String>,
    /// The name of each material, and its number.
    materials: HashMap<String, usize>,
    /// From the triangle of this number on, the material of that.
    runs: Vec<(usize, usize)>,
    has_lines: bool,
    /// Those with three corners or more.
    faces: usize,
    lost_faces: usize,
    bad_lines: Tally,
    /// Each name, and the number of its first triangle.
    groups: Vec<(String, usize)>,
}

pub fn read(path: &Path, loading: &Loading) -> Result<Model> {
    let bytes = read_bytes(path, MAX_MESH_BYTES)?;
    let reader = parse(&encoding_rs::UTF_8.decode(&bytes).0, path, loading)?;
    drop(bytes);
    Ok(reader.into_model(path))
}

fn parse(text: &str, path: &Path, loading: &Loading) -> Result<Reader> {
    let mut reader = Reader::default();
    let mut continued = String::new();
    for (line, number) in text.lines().zip(1u64..) {
        if number.is_multiple_of(1 << 16) {
            loading.reach(TRIANGLES_READ * (line.as_ptr().addr() - text.as_ptr().addr()) as f32 / text.len() as f32)?;
        }
        let line = line.split_once('#').map_or(line, |(before, _)| before).trim_ascii_end();
        if let Some(start) = line.strip_suffix('\\').filter(|_| !continued.is_empty() || line.starts_with(['f', 'v'])) {
            continued.extend([start, " "]);
            continue;
        }
        let statement = if continued.is_empty() { line } else { &(std::mem::take(&mut continued) + line) };
        if let Err(error) = reader.statement(statement) {
            reader.bad_lines.add(format_args!("{}:{number}: {error}", path.display()));
        }
        ensure!(
            reader.triangles.len() <= MAX_TRIANGLES,
            "{}: a mesh may have at most {MAX_TRIANGLES} triangles",
            path.display()
        );
    }
    let is_ruined = reader.triangles.is_empty() || reader.lost_faces as f64 > MOST_LOST * reader.faces as f64;
    match &reader.bad_lines.0 {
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
                if let Some(color) = words.clone().nth(2).and_then(|_| triple(&mut words).ok()) {
                    // Scanners write them as they are shown, some from 0 to 255.
                    let shown = if color.max_element() > 1.0 { color / 255.0 } else { color };
                    self.colors.resize(self.positions.len() - 1, Vec4::ONE);
                    self.colors.push(shown.as_vec3().clamp(Vec3::ZERO, Vec3::ONE).map(srgb_to_linear).extend(1.0));
                }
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
            Some("vt") => {
                self.uv.push([(); 2].map(|()| words.next().and_then(|word| word.parse().ok()).unwrap_or(0.0)).into())
            }
            Some("s") => self.smoothing = words.next().map_or(0, |word| word.parse().unwrap_or((word == "on").into())),
            Some("mtllib") => self.libraries.push(words.collect::<Vec<_>>().join(" ")),
            Some("usemtl") => {
                let next = self.materials.len();
                let number = self.materials.entry(words.collect::<Vec<_>>().join(" ")).or_insert(next);
                self.runs.push((self.triangles.len(), *number));
            }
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
            let [uv, normal] = [self.uv.len(), self.normals.len()].map(|count| {
                parts.next().and_then(|part| place(str::from_utf8(part).ok()?.parse().ok()?, count)).unwrap_or(NONE)
            });
            let smoothing = if normal == NONE { self.smoothing } else { 0 };
            self.polygon.push(Corner { position, normal, uv, smoothing });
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

    fn into_model(self, path: &Path) -> Model {
        let mut names = Vec::from_iter(self.materials);
        names.sort_by_key(|&(_, number)| number);
        let mut materials = mtl::read(&self.libraries, &Vec::from_iter(names.into_iter().map(|(name, _)| name)), path);
        let mut attributes = Attributes { runs: self.runs, ..Attributes::default() };

        let has_maps = !materials.images.is_empty();
        let (triangles, vertices) = vertices_of(&self.triangles, self.positions.len(), |corner| Corner {
            uv: if has_maps { corner.uv } else { NONE },
            ..corner
        });
        let positions: Vec<DVec3> = vertices.iter().map(|vertex| self.positions[vertex.position as usize]).collect();
        let normal = |vertex: &Corner| self.normals.get(vertex.normal as usize).copied().unwrap_or_default();
        let has_normals = vertices.iter().any(|vertex| vertex.normal != NONE);
        let normals = if has_normals { vertices.iter().map(normal).collect() } else { Vec::new() };
        if has_maps {
            attributes.uv[0] =
                vertices.iter().map(|vertex| self.uv.get(vertex.uv as usize).copied().unwrap_or_default()).collect();
        } else if !self.colors.is_empty() {
            materials.is_painted = true;
            attributes.colors = vertices
                .iter()
                .map(|vertex| self.colors.get(vertex.position as usize).copied().unwrap_or(Vec4::ONE))
                .collect();
        }
        if vertices.iter().any(|vertex| vertex.smoothing != 0) {
            // The faces of a group share a normal at a position, across the seams of uv too.
            let (shared, all) =
                vertices_of(&self.triangles, self.positions.len(), |corner| Corner { uv: NONE, ..corner });
            let mut sums = vec![DVec3::ZERO; all.len()];
            for (triangle, shared) in triangles.iter().zip(&shared) {
                let [a, b, c] = triangle.map(|corner| positions[corner as usize]);
                shared.iter().for_each(|&corner| sums[corner as usize] += (b - a).cross(c - a));
            }
            attributes.normals = vertices.iter().map(normal).collect();
            let corners = triangles.as_flattened().iter().zip(shared.as_flattened());
            for (&own, &shared) in corners.filter(|&(&own, _)| vertices[own as usize].smoothing != 0) {
                attributes.normals[own as usize] = sums[shared as usize].normalize_or_zero().as_vec3();
            }
        }
        let data = MeshData { triangles, normals, ..MeshData::default() };
        let ends = Vec::from_iter(self.groups.iter().map(|&(_, first)| first).chain([data.triangles.len()]));
        let group = |((name, first), end)| Group { name, mesh: 0, triangles: first..end, copies: Vec::new() };
        let groups = Vec::from_iter([(String::new(), 0)].into_iter().chain(self.groups).zip(ends).map(group));
        let mut model = Model::new(vec![FileMesh { positions, data, attributes }], &groups, materials);
        (model.left_out, model.bad_lines) = (Vec::from_iter(self.has_lines.then_some("lines")), self.bad_lines);
        model
    }
}

/// The triangles over vertices that are told apart by `key`, and those vertices. A position keeps its number with the
/// first corner that uses it; each other, as at a sharp edge or a seam, makes a copy of it.
fn vertices_of(
    triangles: &[[Corner; 3]],
    positions: usize,
    key: impl Fn(Corner) -> Corner,
) -> (Vec<[u32; 3]>, Vec<Corner>) {
    let (mut vertices, mut copies) = (vec![None; positions], HashMap::new());
    let mut vertex = |corner: Corner| {
        if *vertices[corner.position as usize].get_or_insert(corner) == corner {
            return corner.position;
        }
        *copies.entry(corner).or_insert_with(|| {
            vertices.push(Some(corner));
            vertices.len() as u32 - 1
        })
    };
    let triangles = triangles.iter().map(|triangle| triangle.map(&key).map(&mut vertex)).collect();
    let or_unused = |(vertex, position): (Option<Corner>, u32)| {
        vertex.unwrap_or(Corner { position, normal: NONE, uv: NONE, smoothing: 0 })
    };
    (triangles, vertices.into_iter().zip(0..).map(or_unused).collect())
}
