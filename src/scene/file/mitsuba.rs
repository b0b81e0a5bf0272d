//! Writes a scene as Mitsuba 3 XML, with its meshes beside it as PLY files.
//!
//! The integrator and sampler are the ones that reach a given noise soonest in Mitsuba 3.9.

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use glam::{DAffine3, DMat4, DVec3};
use quick_xml::events::{BytesEnd, BytesStart, Event};

use crate::film::files::replace_file;
use crate::scene::{Material, Object, Scene, Sky, shapes};
use crate::transport::geometry::{Mesh, MeshData, Solid};

struct Element {
    tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    children: Vec<Element>,
}

fn element<const N: usize>(
    tag: &'static str,
    attributes: [(&'static str, String); N],
    children: Vec<Element>,
) -> Element {
    Element { tag, attributes: attributes.into(), children }
}

fn plugin(tag: &'static str, kind: &str, children: Vec<Element>) -> Element {
    element(tag, [("type", kind.into())], children)
}

fn property(tag: &'static str, name: &str, value: impl ToString) -> Element {
    element(tag, [("name", name.into()), ("value", value.to_string())], Vec::new())
}

fn list(numbers: impl IntoIterator<Item = f64>) -> String {
    numbers.into_iter().map(|number| format!("{number:?}")).collect::<Vec<_>>().join(", ")
}

fn rgb(name: &str, color: DVec3) -> Element {
    property("rgb", name, list(color.to_array()))
}

fn to_world(step: Element) -> Element {
    element("transform", [("name", "to_world".into())], vec![step])
}

impl Element {
    fn write(&self, writer: &mut quick_xml::Writer<impl Write>) -> Result<()> {
        let start = BytesStart::new(self.tag)
            .with_attributes(self.attributes.iter().map(|(key, value)| (*key, value.as_str())));
        if self.children.is_empty() {
            return Ok(writer.write_event(Event::Empty(start))?);
        }
        writer.write_event(Event::Start(start))?;
        self.children.iter().try_for_each(|child| child.write(writer))?;
        Ok(writer.write_event(Event::End(BytesEnd::new(self.tag)))?)
    }
}

struct Export<'a> {
    path: &'a Path,
    ids: HashSet<String>,
    meshes: Vec<(Arc<Mesh>, String)>,
    notes: Vec<String>,
}

/// Returns a note for each thing that Mitsuba will show differently.
pub fn export(scene: &Scene, path: &Path) -> Result<Vec<String>> {
    let mut export = Export { path, ids: HashSet::new(), meshes: Vec::new(), notes: Vec::new() };
    let defaults = [("spp", 64), ("width", 640), ("height", 360), ("max_depth", -1)];
    let mut parts: Vec<Element> = defaults.into_iter().map(|(name, value)| property("default", name, value)).collect();
    parts.extend([integrator(scene), sensor(scene)]);
    parts.extend(export.emitters(scene));
    parts.extend(scene.objects.iter().filter_map(|object| export.shape(scene, object)));

    for (mesh, name) in &export.meshes {
        replace_file(&path.with_file_name(name), |file| write_ply(mesh.data(), file))?;
    }
    replace_file(path, |file| {
        element("scene", [("version", "3.0.0".into())], parts)
            .write(&mut quick_xml::Writer::new_with_indent(&mut *file, b' ', 2))?;
        Ok(writeln!(file)?)
    })?;
    Ok(export.notes)
}

fn has_media(scene: &Scene) -> bool {
    scene.objects.iter().any(|object| matches!(object.material, Material::Medium(_)))
}

fn integrator(scene: &Scene) -> Element {
    let depth = property("integer", "max_depth", "$max_depth");
    match has_media(scene) {
        true => plugin("integrator", "volpathmis", vec![depth, property("integer", "rr_depth", 1000)]),
        false => plugin("integrator", "path", vec![depth]),
    }
}

fn sensor(scene: &Scene) -> Element {
    let camera = &scene.camera;
    let up = camera.right().cross(camera.forward());
    let pose = [("origin", camera.position), ("target", camera.look_at), ("up", up)]
        .map(|(key, at)| (key, list(at.to_array())));
    let size = ["width", "height"].map(|side| property("integer", side, format!("${side}")));
    let film =
        size.into_iter().chain([property("string", "pixel_format", "rgb"), plugin("rfilter", "box", Vec::new())]);
    let distance = camera.position.distance(camera.look_at);
    let parts = vec![
        property("float", "fov", camera.fov),
        property("string", "fov_axis", "y"),
        property("float", "near_clip", distance * 1e-4),
        property("float", "far_clip", distance * 1e6),
        to_world(element("lookat", pose, Vec::new())),
        plugin("sampler", "multijitter", vec![property("integer", "sample_count", "$spp")]),
        plugin("film", "hdrfilm", film.chain([property("string", "component_format", "float32")]).collect()),
    ];
    plugin("sensor", "perspective", parts)
}

impl Export<'_> {
    fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.into());
        }
    }

    fn emitters(&mut self, scene: &Scene) -> Vec<Element> {
        let mut emitters = Vec::new();
        let lights = scene.lights();
        for (present, part) in
            [(scene.fog.is_some(), "fog"), (scene.sea.is_some(), "sea"), (scene.beam.is_some(), "beam")]
        {
            if present {
                self.note(&format!("the {part} is left out"));
            }
        }
        if let (Some(sun), Some(arriving)) = (&scene.sun, lights.sun) {
            if sun.angular_radius > 0.0 {
                self.note("the sun is exported as parallel light, without its disc");
            }
            if has_media(scene) {
                self.note("Mitsuba's sun does not shine through the boundary of a medium");
            }
            let direction = property("vector", "direction", list((-sun.direction()).to_array()));
            let parts = vec![
                direction,
                rgb("irradiance", arriving.irradiance.as_dvec3()),
                property("float", "sampling_weight", 1000),
            ];
            emitters.push(plugin("emitter", "directional", parts));
        }
        let radiance = match &scene.sky {
            Sky::Uniform(sky) => sky.radiance,
            Sky::Atmosphere(_) => {
                self.note("the atmosphere is exported as a uniform sky of its mean radiance");
                lights.sky.mean().as_dvec3()
            }
        };
        emitters.push(plugin("emitter", "constant", vec![rgb("radiance", radiance)]));
        emitters
    }

    fn shape(&mut self, scene: &Scene, object: &Object) -> Option<Element> {
        /// Mitsuba's own sphere cannot be stretched.
        static ELLIPSOID: LazyLock<Arc<Mesh>> = LazyLock::new(|| Arc::new(Mesh::new(shapes::unit_sphere())));
        let (solid, to_object) = object.shape.solid(&scene.meshes)?;
        let mut transform = object.placement.to_world() * to_object;
        let mirrored = transform.matrix3.determinant() < 0.0;
        if mirrored && !matches!(solid, Solid::Mesh(_)) {
            transform *= DAffine3::from_scale(DVec3::NEG_ONE);
        }
        let scale = object.placement.scale.abs();
        let (kind, mut parts) = match solid {
            Solid::Cube => ("cube", Vec::new()),
            Solid::Sphere if scale.min_element() == scale.max_element() => ("sphere", Vec::new()),
            Solid::Sphere => ("ply", self.mesh(&ELLIPSOID, false)),
            Solid::Mesh(mesh) => ("ply", self.mesh(&mesh, mirrored)),
        };
        parts.push(to_world(element(
            "matrix",
            [("value", list(DMat4::from(transform).transpose().to_cols_array()))],
            Vec::new(),
        )));
        parts.extend(self.material(&object.material));
        Some(element("shape", [("type", kind.into()), ("id", self.id(&object.name.name))], parts))
    }

    fn mesh(&mut self, mesh: &Arc<Mesh>, mirrored: bool) -> Vec<Element> {
        let known = self.meshes.iter().find(|(known, _)| Arc::ptr_eq(known, mesh)).map(|(_, name)| name.clone());
        let name = known.unwrap_or_else(|| {
            let name =
                format!("{}-mesh-{}.ply", self.path.file_stem().unwrap_or_default().display(), self.meshes.len() + 1);
            self.meshes.push_mut((mesh.clone(), name)).1.clone()
        });
        vec![
            property("string", "filename", name.replace('$', "\\$")),
            property("boolean", "face_normals", !mesh.is_smooth()),
            property("boolean", "flip_normals", mirrored && !mesh.is_smooth()),
        ]
    }

    fn material(&mut self, material: &Material) -> Vec<Element> {
        match material {
            Material::Diffuse(diffuse) => vec![matte(diffuse.albedo)],
            Material::Paving(paving) => {
                self.note("paving is exported without its pattern");
                vec![matte(paving.albedo)]
            }
            Material::Velvet(velvet) => {
                self.note("velvet is exported as its matte base, without the pile");
                vec![matte(velvet.albedo)]
            }
            Material::Leaf(leaf) => {
                self.note("a leaf is exported as a matte surface of the colour that it lets through");
                vec![matte(leaf.physical(false).transmittance(crate::math::lane(leaf.thickness)).first().as_dvec3())]
            }
            Material::Medium(medium) => {
                if medium.linear {
                    self.note("a linear fall-off is exported as the exponential one");
                }
                let sigma_t = medium.sigma_a + medium.sigma_s;
                let interior = vec![
                    // A colour may not pass 1.
                    rgb("sigma_t", sigma_t / sigma_t.max_element()),
                    property("float", "scale", sigma_t.max_element()),
                    rgb("albedo", medium.sigma_s / sigma_t.max(DVec3::splat(f64::MIN_POSITIVE))),
                    property("boolean", "sample_emitters", false),
                    plugin("phase", "hg", vec![property("float", "g", medium.g.clamp(-0.9999, 0.9999))]),
                ];
                let indices = vec![property("float", "int_ior", medium.eta), property("float", "ext_ior", 1.0)];
                let mut parts = vec![plugin("bsdf", "dielectric", indices)];
                if sigma_t != DVec3::ZERO {
                    parts.push(element(
                        "medium",
                        [("type", "homogeneous".into()), ("name", "interior".into())],
                        interior,
                    ));
                }
                parts
            }
        }
    }

    /// The name as a unique id. Mitsuba reads `$` as a variable and reserves `.` and a leading `_`.
    fn id(&mut self, name: &str) -> String {
        let name = name.trim_start_matches('_').replace(|c: char| c == '.' || c.is_control(), "-").replace('$', "\\$");
        let mut id = name.clone();
        while id.is_empty() || self.ids.contains(&id) {
            id = format!("{}-{}", if id.is_empty() { "object" } else { &id }, self.ids.len() + 1);
        }
        self.ids.insert(id.clone());
        id
    }
}

fn matte(albedo: DVec3) -> Element {
    plugin("bsdf", "twosided", vec![plugin("bsdf", "diffuse", vec![rgb("reflectance", albedo)])])
}

fn write_ply(data: &MeshData, file: &mut impl Write) -> Result<()> {
    writeln!(file, "ply\nformat binary_little_endian 1.0\nelement vertex {}", data.positions.len())?;
    let columns = if data.normals.is_empty() { 3 } else { 6 };
    for name in &["x", "y", "z", "nx", "ny", "nz"][..columns] {
        writeln!(file, "property float {name}")?;
    }
    writeln!(file, "element face {}\nproperty list uchar uint vertex_indices\nend_header", data.triangles.len())?;
    for (index, position) in data.positions.iter().enumerate() {
        for number in [position].into_iter().chain(data.normals.get(index)).flat_map(|triple| triple.to_array()) {
            file.write_all(&number.to_le_bytes())?;
        }
    }
    for triangle in &data.triangles {
        file.write_all(&[3])?;
        file.write_all(triangle.map(u32::to_le_bytes).as_flattened())?;
    }
    Ok(())
}
