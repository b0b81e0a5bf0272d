//! glTF and GLB: the triangles of the default scene, with the nodes' transforms applied.

use std::path::Path;

use ::gltf::accessor::{DataType, Dimensions};
use ::gltf::buffer::Source;
use ::gltf::mesh::Mode;
use ::gltf::{Accessor, Gltf, Node, Primitive, Semantic};
use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{DMat3, DMat4, DVec3, Mat4, Vec3};

use super::source::read_bytes;
use super::{MAX_MESH_BYTES, MAX_TRIANGLES};
use crate::scene::Model;
use crate::transport::geometry::MeshData;

/// Required extensions that change only the materials, which are not read anyway.
const HARMLESS: [&str; 3] = ["KHR_materials_", "KHR_texture_", "EXT_texture_"];

pub fn read(path: &Path) -> Result<Model> {
    parse(&read_bytes(path, MAX_MESH_BYTES)?, path).with_context(|| path.display().to_string())
}

fn parse(bytes: &[u8], path: &Path) -> Result<Model> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let stated_length =
        bytes.strip_prefix(b"glTF").and_then(|rest| rest.get(4..)?.first_chunk()).map(|&word| u32::from_le_bytes(word));
    ensure!(stated_length.is_none_or(|length| length >= 20), "this is not glTF 2.0");
    let Gltf { document, mut blob } = Gltf::from_slice_without_validation(bytes).context("this is not glTF 2.0")?;
    if let Some(name) =
        document.extensions_required().find(|name| !HARMLESS.iter().any(|start| name.starts_with(start)))
    {
        bail!("it needs the extension {name}, which is not supported; export it again without compression");
    }
    let mut json = document.into_json();
    json.extensions_required.clear();
    // The library takes these, and the accessors' types below, on trust.
    let mut attributes =
        json.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|primitive| primitive.attributes.values());
    ensure!(
        attributes.all(|accessor| accessor.value() < json.accessors.len()),
        "a mesh names an accessor that is not there"
    );
    let document = ::gltf::Document::from_json(json)?;
    let buffer = |buffer: ::gltf::Buffer| match buffer.source() {
        Source::Bin => blob.take().context("its binary part is missing"),
        Source::Uri(uri) if let Some((_, data)) = uri.split_once(";base64,") => Ok(BASE64_STANDARD.decode(data)?),
        Source::Uri(uri) => read_bytes(
            &path.with_file_name(&*percent_encoding::percent_decode_str(uri).decode_utf8_lossy()),
            MAX_MESH_BYTES,
        ),
    };
    let mut reader = Reader { buffers: document.buffers().map(buffer).collect::<Result<_>>()?, ..Reader::default() };

    let scene = document.default_scene().or(document.scenes().next()).context("it holds no scene")?;
    let mut pending: Vec<(Node, DMat4)> = scene.nodes().map(|node| (node, DMat4::IDENTITY)).collect();
    let mut groups = Vec::new();
    let mut seen = vec![false; document.nodes().len()];
    while let Some((node, parent)) = pending.pop() {
        ensure!(
            !std::mem::replace(&mut seen[node.index()], true),
            "node {} has two parents, or is its own",
            node.index()
        );
        let to_world = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        let name = node.name().or_else(|| node.mesh()?.name()).unwrap_or_default();
        groups.push((name.to_owned(), reader.data.triangles.len()));
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            reader.add(&primitive, to_world).with_context(|| format!("node {}", node.index()))?;
        }
        pending.extend(node.children().map(|child| (child, to_world)));
    }
    ensure!(!reader.data.triangles.is_empty(), "it has no triangles; points and lines are not supported");

    if reader.data.normals.iter().all(|&normal| normal == Vec3::ZERO) {
        reader.data.normals.clear();
    }
    let mut model = Model::new(&reader.positions, reader.data, groups);
    let parts = [
        (document.materials().len() > 0, "materials"),
        (document.animations().len() > 0, "animations"),
        (document.skins().len() > 0, "skins"),
        (reader.morphs, "morph_targets"),
        (reader.lines, "lines"),
    ];
    model.left_out = parts.into_iter().filter_map(|(present, name)| present.then_some(name)).collect();
    Ok(model)
}

#[derive(Default)]
struct Reader {
    buffers: Vec<Vec<u8>>,
    positions: Vec<DVec3>,
    data: MeshData,
    morphs: bool,
    lines: bool,
}

impl Reader {
    fn add(&mut self, primitive: &Primitive, to_world: DMat4) -> Result<()> {
        let mode = primitive.mode();
        self.morphs |= primitive.morph_targets().len() > 0;
        if !matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
            self.lines = true;
            return Ok(());
        }
        let too_many = || format!("a mesh may have at most {MAX_TRIANGLES} triangles");
        let accessors = || primitive.attributes().map(|(_, accessor)| accessor).chain(primitive.indices());
        ensure!(accessors().all(|accessor| self.positions.len() + accessor.count() <= 3 * MAX_TRIANGLES), too_many());
        let fits = |accessor: Option<Accessor>, dimensions, types: &[DataType]| {
            accessor.is_none_or(|accessor| {
                let stride = accessor.view().and_then(|view| view.stride()).unwrap_or(usize::MAX);
                let filled = accessor.count() > 0 && accessor.sparse().is_none_or(|sparse| sparse.count() > 0);
                filled
                    && stride >= accessor.size()
                    && accessor.dimensions() == dimensions
                    && types.contains(&accessor.data_type())
            })
        };
        let triples = [Semantic::Positions, Semantic::Normals]
            .iter()
            .all(|kind| fits(primitive.get(kind), Dimensions::Vec3, &[DataType::F32]));
        let whole = fits(primitive.indices(), Dimensions::Scalar, &[DataType::U8, DataType::U16, DataType::U32]);
        ensure!(triples && whole, "its accessors do not fit their data");
        let (reader, first) =
            (primitive.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice)), self.positions.len());
        let positions = reader.read_positions().context("its positions lie outside its buffers")?;
        self.positions.extend(positions.map(|position| to_world.transform_point3(Vec3::from(position).as_dvec3())));
        ensure!(
            self.positions[first..].iter().all(|at| at.abs().cmple(DVec3::splat(1e9)).all()),
            "a position is not a number from -1e9 to 1e9"
        );
        let for_normals = DMat3::from_mat4(to_world).inverse().transpose();
        let normals = reader.read_normals().into_iter().flatten();
        self.data
            .normals
            .extend(normals.map(|normal| (for_normals * Vec3::from(normal).as_dvec3()).normalize_or_zero().as_vec3()));
        self.data.normals.resize(self.positions.len(), Vec3::ZERO);

        let count = (self.positions.len() - first) as u32;
        let indices: Vec<u32> = match primitive.indices() {
            Some(_) => reader.read_indices().context("its indices lie outside its buffers")?.into_u32().collect(),
            None => (0..count).collect(),
        };
        ensure!(indices.iter().all(|&index| index < count), "an index is past its {count} vertices");
        let corners = |triangle: usize| match mode {
            Mode::TriangleStrip => [triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2],
            Mode::TriangleFan => [0, triangle + 1, triangle + 2],
            _ => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2],
        };
        let triangles = if mode == Mode::Triangles { indices.len() / 3 } else { indices.len().saturating_sub(2) };
        ensure!(self.data.triangles.len() + triangles <= MAX_TRIANGLES, too_many());
        let mirrored = to_world.determinant() < 0.0;
        self.data.triangles.extend((0..triangles).map(|triangle| {
            let [a, b, c] = corners(triangle).map(|corner| first as u32 + indices[corner]);
            if mirrored { [a, c, b] } else { [a, b, c] }
        }));
        Ok(())
    }
}
