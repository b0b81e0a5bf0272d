//! Writes a scene as Mitsuba 3 XML, with its meshes beside it as PLY files and an image sky as an EXR.
//!
//! The integrator and sampler are the ones that reach a given noise soonest in Mitsuba 3.9.

mod beside;
mod lights;
mod materials;
mod ply;
mod xml;

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use beside::write_beside;
use glam::{DAffine3, DVec3};
use ply::Turning;
use xml::*;

use crate::film::files::{check_writable, replace_file};
use crate::scene::{Object, Sampler, Scene, shapes};
use crate::transport::geometry::{Mesh, Solid, able_to_hold_a_medium};
use crate::transport::sampling::Strategy;

struct Export<'a> {
    path: &'a Path,
    ids: HashSet<String>,
    meshes: Vec<(Arc<Mesh>, Turning, String)>,
    notes: Notes,
}

/// Returns a note for each thing that Mitsuba will show differently.
pub fn export(scene: &Scene, path: &Path) -> Result<Vec<String>> {
    check_writable(path)?;
    let mut export = Export { path, ids: HashSet::new(), meshes: Vec::new(), notes: Notes::default() };
    let max_depth = scene.sampling.bounces.map_or(-1, |bounces| i64::from(bounces) + 1);
    let defaults = [("spp", 64), ("width", 640), ("height", 360), ("max_depth", max_depth)];
    let mut parts: Vec<Element> = defaults.into_iter().map(|(name, value)| property("default", name, value)).collect();
    parts.extend([integrator(scene), sensor(scene)]);
    if scene.sampling.strategy != Strategy::Mis {
        export
            .notes
            .add("Mitsuba always samples both the lights and the BSDF, which changes the noise and not the mean");
    }
    materials::note_nesting(scene, &mut export.notes);
    parts.extend(lights::distant(scene, path, &mut export.notes)?);
    for object in scene.objects.iter() {
        parts.extend(export.shape(scene, object)?);
    }
    replace_file(path, |file| {
        element("scene", [("version", "3.0.0".into())], parts)
            .write(&mut quick_xml::Writer::new_with_indent(&mut *file, b' ', 2))?;
        Ok(writeln!(file)?)
    })?;
    Ok(export.notes.0)
}

fn integrator(scene: &Scene) -> Element {
    let depth = property("integer", "max_depth", "$max_depth");
    match materials::has_media(scene) {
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
    let sampler = if scene.sampling.sampler == Sampler::Random { "independent" } else { "multijitter" };
    let mut parts = vec![
        property("float", "fov", camera.fov),
        property("string", "fov_axis", "y"),
        property("float", "near_clip", distance * 1e-4),
        property("float", "far_clip", distance * 1e6),
        to_world(element("lookat", pose, Vec::new())),
        plugin("sampler", sampler, vec![property("integer", "sample_count", "$spp")]),
        plugin("film", "hdrfilm", film.chain([property("string", "component_format", "float32")]).collect()),
    ];
    let Some(lens) = scene.lens.physical(camera) else { return plugin("sensor", "perspective", parts) };
    parts.extend([
        property("float", "aperture_radius", lens.radius),
        property("float", "focus_distance", lens.focus_distance),
    ]);
    plugin("sensor", "thinlens", parts)
}

impl Export<'_> {
    fn shape(&mut self, scene: &Scene, object: &Object) -> Result<Option<Element>> {
        /// Mitsuba's own sphere cannot be stretched.
        static ELLIPSOID: LazyLock<Arc<Mesh>> = LazyLock::new(|| Arc::new(Mesh::new(shapes::unit_sphere())));
        if let Some((kind, parts)) = lights::point(object) {
            return Ok(Some(element("emitter", [("type", kind.into()), ("id", self.id(&object.name.name))], parts)));
        }
        let Some((solid, to_object)) = object.shape.solid(&scene.assets) else { return Ok(None) };
        let mut transform = object.placement.to_world() * to_object;
        let mirrored = transform.matrix3.determinant() < 0.0;
        if mirrored {
            transform *= DAffine3::from_scale(DVec3::ONE.with_x(-1.0));
        }
        let (scale, glows) = (object.placement.scale.abs(), object.light().max_element() > 0.0);
        let (kind, mut parts) = match solid {
            Solid::Cube => ("cube", Vec::new()),
            Solid::Sphere if scale.min_element() == scale.max_element() => ("sphere", Vec::new()),
            Solid::Sphere => ("ply", self.mesh(&ELLIPSOID, Turning::default())?),
            Solid::Mesh(mesh) => {
                let mesh = if object.material.interior().is_some() { able_to_hold_a_medium(&mesh) } else { mesh };
                if mesh.data().overlaps_itself {
                    self.notes.add("a mesh that holds a medium is exported as repaired, and where its parts overlap Mitsuba loses the medium");
                }
                // A lamp shines on the side that its file calls the outside.
                let inside_out = mesh.data().turned && glows && object.material.interior().is_none();
                ("ply", self.mesh(&mesh, Turning { mirrored, inside_out })?)
            }
        };
        if scene.assets.covering(object).is_some() {
            self.notes.add("textures are left out");
        }
        parts.push(placed(transform));
        parts.extend(materials::material(&object.material, &mut self.notes));
        parts.extend(glows.then(|| plugin("emitter", "area", vec![rgb("radiance", object.light())])));
        Ok(Some(element("shape", [("type", kind.into()), ("id", self.id(&object.name.name))], parts)))
    }

    fn mesh(&mut self, mesh: &Arc<Mesh>, turning: Turning) -> Result<Vec<Element>> {
        let known = self.meshes.iter().find(|known| Arc::ptr_eq(&known.0, mesh) && known.1 == turning);
        let name = match known {
            Some((.., name)) => name.clone(),
            None => {
                let (what, bytes) = (format!("mesh-{}", self.meshes.len() + 1), ply::bytes_of(mesh.data(), turning));
                let name = write_beside(self.path, &what, "ply", &bytes)?;
                self.meshes.push_mut((mesh.clone(), turning, name)).2.clone()
            }
        };
        Ok(vec![filename(&name), property("boolean", "face_normals", !mesh.is_smooth())])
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
