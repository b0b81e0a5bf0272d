//! One primitive's triangles, in its mesh's own space.

use anyhow::{Context, Result, anyhow, ensure};
use draco_core::decode_limits::DecodeLimits;
use draco_core::{DecoderBuffer, MeshDecoder};
use glam::{DVec2, DVec3, DVec4, Vec2, Vec3, Vec4};

use super::data::{Component, Data};
use super::schema::Primitive;
use crate::scene::file::MAX_MESH_BYTES;

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

pub struct Patch<'a> {
    pub source: &'a Primitive,
    /// What Draco has decoded, if it is compressed.
    decoded: Option<draco_core::Mesh>,
    pub positions: Vec<DVec3>,
    /// These four have one entry for each position, or none.
    pub normals: Vec<Vec3>,
    pub uv: [Vec<Vec2>; 2],
    pub colors: Vec<Vec4>,
    pub triangles: Vec<[u32; 3]>,
}

impl Primitive {
    /// Points and lines are not drawn, nor is one with no positions.
    pub fn is_drawn(&self) -> bool {
        matches!(self.mode, None | Some(TRIANGLES | STRIP | FAN)) && self.attributes.contains_key("POSITION")
    }

    /// Its numbers of vertices and of triangles, as the file states them.
    pub fn stated_size(&self, data: &Data) -> Result<[usize; 2]> {
        let vertices = data.accessor(self.attributes["POSITION"])?.count;
        let corners =
            self.indices.map_or(Ok(vertices), |indices| data.accessor(indices).map(|indices| indices.count))?;
        Ok([vertices, self.triangles_among(corners)])
    }

    fn triangles_among(&self, corners: usize) -> usize {
        if matches!(self.mode, Some(STRIP | FAN)) { corners.saturating_sub(2) } else { corners / 3 }
    }
}

impl<'a> Patch<'a> {
    pub fn read(source: &'a Primitive, data: &Data) -> Result<Self> {
        let decoded = source
            .extensions
            .draco
            .as_ref()
            .map(|draco| decode(data.view(draco.buffer_view)?, source.stated_size(data)?));
        let (positions, normals, uv, colors, triangles) = Default::default();
        let mut patch = Self { source, decoded: decoded.transpose()?, positions, normals, uv, colors, triangles };
        patch.positions = patch.attribute("POSITION", data, DVec3::from)?.unwrap_or_default();
        let count = patch.positions.len();
        let normals = patch.attribute("NORMAL", data, |normal| DVec3::from(normal).as_vec3())?;
        patch.normals = normals.filter(|normals| normals.len() == count).unwrap_or_default();
        patch.uv = ["TEXCOORD_0", "TEXCOORD_1"].map(|name| patch.optional(name, data, |uv| DVec2::from(uv).as_vec2()));
        let color = |color: DVec4| color.as_vec4().max(Vec4::ZERO).min(Vec4::ONE);
        patch.colors = match source.attributes.get("COLOR_0").and_then(|&number| data.accessor(number).ok()) {
            Some(accessor) if accessor.r#type == "VEC3" => {
                patch.optional("COLOR_0", data, |rgb| color(DVec3::from(rgb).extend(1.0)))
            }
            _ => patch.optional("COLOR_0", data, |rgba| color(DVec4::from(rgba))),
        };
        patch.triangles = match &patch.decoded {
            Some(decoded) => decoded.faces().iter().map(|face| face.map(|corner| corner.0)).collect(),
            None => triangles_of(source, data, count as u32)?,
        };
        ensure!(
            patch.triangles.as_flattened().iter().all(|&corner| (corner as usize) < count),
            "an index is past its {count} vertices"
        );
        Ok(patch)
    }

    /// An attribute that only materials need. A broken one is as good as none, and refuses no file.
    fn optional<const N: usize, T>(&self, name: &str, data: &Data, convert: impl Fn([f64; N]) -> T) -> Vec<T> {
        let is_fitting =
            |&&number: &&usize| data.accessor(number).is_ok_and(|own| own.count <= 2 * self.positions.len() + 64);
        let all = self
            .source
            .attributes
            .get(name)
            .filter(is_fitting)
            .and_then(|_| self.attribute(name, data, convert).ok()?);
        all.filter(|all| all.len() == self.positions.len()).unwrap_or_default()
    }

    /// Nothing if it has none of that name.
    pub fn attribute<const N: usize, T>(
        &self,
        name: &str,
        data: &Data,
        convert: impl Fn([f64; N]) -> T,
    ) -> Result<Option<Vec<T>>> {
        let Some(&number) = self.source.attributes.get(name) else { return Ok(None) };
        let compressed = self.source.extensions.draco.as_ref().and_then(|draco| draco.attributes.get(name));
        let (Some(decoded), Some(&id)) = (&self.decoded, compressed) else {
            return data.read(number, convert).map(Some);
        };
        let attribute = decoded.attribute_by_unique_id(id).with_context(|| format!("its Draco data lack {name}"))?;
        let accessor = data.accessor(number)?;
        let is_scaled = accessor.normalized && attribute.data_type() != draco_core::DataType::Float32;
        let component = Component::of(accessor.component_type)?;
        let number = |number: f32| if is_scaled { component.normalise(number.into()) } else { number.into() };
        let numbers = attribute.read_f32s(decoded.num_points(), N);
        Ok(Some(numbers.as_chunks::<N>().0.iter().map(|element| convert(element.map(number))).collect()))
    }

    /// Its positions and normals with its morph targets at these weights.
    pub fn morphed(&self, weights: &[f32], data: &Data) -> Result<(Vec<DVec3>, Vec<Vec3>)> {
        let (mut positions, mut normals) = (self.positions.clone(), self.normals.clone());
        for (target, &weight) in self.source.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
            let moves = |name: &str| {
                let weighted = |step| DVec3::from(step) * f64::from(weight);
                target.get(name).map_or(Ok(Vec::new()), |&number| data.read(number, weighted))
            };
            positions.iter_mut().zip(moves("POSITION")?).for_each(|(position, step)| *position += step);
            normals.iter_mut().zip(moves("NORMAL")?).for_each(|(normal, step)| *normal += step.as_vec3());
        }
        Ok((positions, normals))
    }
}

fn triangles_of(source: &Primitive, data: &Data, vertices: u32) -> Result<Vec<[u32; 3]>> {
    let indices: Vec<u32> = match source.indices {
        Some(number) => {
            let is_whole = [5121, 5123, 5125].contains(&data.accessor(number)?.component_type);
            ensure!(is_whole, "accessor {number} is of a type that does not fit its use");
            data.read(number, |[index]| index as u32)?
        }
        None => (0..vertices).collect(),
    };
    let corners = |triangle: usize| match source.mode {
        Some(STRIP) => [triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2],
        Some(FAN) => [0, triangle + 1, triangle + 2],
        _ => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2],
    };
    Ok((0..source.triangles_among(indices.len()))
        .map(|triangle| corners(triangle).map(|corner| indices[corner]))
        .collect())
}

/// The limits were checked against the stated size, so the stream may not hold much more than that.
fn decode(packed: &[u8], [vertices, triangles]: [usize; 2]) -> Result<draco_core::Mesh> {
    let faces = (2 * triangles.max(vertices) + 64) as u64;
    let limits =
        DecodeLimits::default().with_max_faces(faces).with_max_points(3 * faces).with_max_decoded_bytes(MAX_MESH_BYTES);
    let mut mesh = draco_core::Mesh::new();
    let decoded = MeshDecoder::new().decode(&mut DecoderBuffer::new(packed).with_limits(limits), &mut mesh);
    decoded.map_err(|error| anyhow!("its Draco data are damaged: {error}"))?;
    Ok(mesh)
}
