//! The scene that a model gets when it is opened by itself.

use std::path::Path;

use anyhow::Result;
use glam::{DVec3, UVec2};

use super::contents::Document;
use crate::film::{Film, Layers};
use crate::scene::file::Source;
use crate::scene::{
    Camera, Extent, FromFile, Loading, Material, MeshFile, Model, Object, Scene, Shape, Sky, Staging, bearing,
};
use crate::transport::{Settings, Tracer};

const STUDIO: &str = "version = 1\n\n[sky]\nkind = \"image\"\n\n[display]\ntone_mapping = true\n";
/// Beside a file's own lamps the studio is dimmed to this. Metal and glass would be black without it.
const FILL_LIGHT: f64 = 0.2;
/// The radiance that those lamps are made to give the brighter parts of the picture.
const WELL_LIT: f64 = 0.6;

impl Document {
    /// A scene beside the model at `path`, which is on no disk yet.
    pub fn showing_model(path: &Path, loading: &Loading) -> Result<Self> {
        let mut document = Self::read(&Source { path: path.with_extension("toml"), text: STUDIO.into() })?;
        let [name, file] =
            [path.file_stem(), path.file_name()].map(|name| name.unwrap_or_default().display().to_string());
        let (mut model, scene) = (Model::open(path, loading)?, &mut document.scene);
        let (staging, shape) = (model.staging.clone(), Shape::Mesh(MeshFile { file: file.clone() }));
        let object = Object::new(&name, DVec3::ZERO, shape, Material::FromFile(FromFile {}));
        model.decode(loading)?;
        scene.assets.insert_model(&file, model.clone());
        let extent = object.extent(&scene.assets);
        scene.objects = [object].into();

        let own_camera = staging.camera.as_ref().and_then(|camera| aimed_at(extent, camera));
        scene.camera = own_camera.clone().unwrap_or_else(|| framing(extent));
        let has_all_lamps = light_as_its_file_does(scene, &staging) && staging.suns.len() <= 1;
        model.left_out.retain(|&part| !(part == "cameras" && own_camera.is_some() || part == "lamps" && has_all_lamps));
        scene.assets.insert_model(&file, model);
        Ok(document)
    }
}

/// `camera`, looking as far as the middle of the box. Nothing if it sees none of the box.
fn aimed_at(extent: Extent, camera: &Camera) -> Option<Camera> {
    let (to_centre, radius) = (extent.centre() - camera.position, 0.5 * extent.size().length());
    let reach = (0.5 * camera.fov).to_radians() + (radius / to_centre.length()).min(1.0).asin();
    let look_at = camera.position + camera.forward() * to_centre.dot(camera.forward()).max(0.25 * radius);
    let sees = to_centre.length() < radius || to_centre.angle_between(camera.forward()) < reach;
    Some(Camera { look_at, ..*camera }).filter(|camera| sees && camera.check().is_ok())
}

/// From the front, a little above and to the right, so that the box fills a square picture.
fn framing(extent: Extent) -> Camera {
    const FOV: f64 = 30.0;
    let (look_at, back) = (extent.centre(), bearing(18.0, 152.0));
    let camera = Camera { position: look_at + back, look_at, fov: FOV };
    let (right, slope) = (camera.right(), 0.95 * (0.5 * FOV).to_radians().tan());
    // Each side of the view must clear the corner of the box that is nearest to it.
    let sides = [right, -right, back.cross(right), -back.cross(right)];
    let clearance = |side: DVec3| (back + side / slope).abs().dot(0.5 * extent.size());
    let distance = sides.into_iter().map(clearance).fold(1e-6, f64::max);
    Camera { position: look_at + distance * back, ..camera }
}

/// Exporters disagree on the unit of light by a factor of 683 and more, so the lamps keep their ratios, and a small
/// picture is metered for their scale. Returns whether they light anything in view.
fn light_as_its_file_does(scene: &mut Scene, staging: &Staging) -> bool {
    if staging.lamps.is_empty() && staging.suns.is_empty() {
        return false;
    }
    let lit = |gain: f64| {
        let (mut lit, scaled) = (scene.clone(), |light: &mut DVec3| *light = (*light * gain).min(DVec3::splat(1e9)));
        let lamps = staging.lamps.iter().cloned().map(|mut lamp| {
            match &mut lamp.shape {
                Shape::Point(point) => scaled(&mut point.intensity),
                Shape::Spot(spot) => scaled(&mut spot.lamp.intensity),
                _ => {}
            }
            lamp
        });
        lit.objects = scene.objects.iter().cloned().chain(lamps).collect();
        lit.sun = staging
            .suns
            .iter()
            .max_by(|a, b| a.irradiance.element_sum().total_cmp(&b.irradiance.element_sum()))
            .cloned();
        lit.sun.iter_mut().for_each(|sun| scaled(&mut sun.irradiance));
        lit
    };
    let [with, without] = [lit(1.0), lit(0.0)].map(|scene| {
        let world = Scene { sky: Sky::default(), ..scene }.snapshot();
        let tracer = Tracer::new(&world, Settings { bounces: Some(1), ..Settings::default() });
        Film::exposed(&tracer, UVec2::splat(48), Layers::default(), 4).mean().pixels
    });
    // What glows by itself says nothing of the lamps, and the brightest tenth of the rest is glints.
    let added = with.iter().zip(without).map(|(with, without)| (with.max_element(), without.max_element()));
    let mut added: Vec<f32> =
        added.filter(|(with, without)| *with > 2.0 * without).map(|(with, without)| with - without).collect();
    added.sort_by(f32::total_cmp);
    let Some(&bright) = added.get(added.len() * 9 / 10).filter(|_| added.len() > 20) else { return false };
    *scene = lit(WELL_LIT / f64::from(bright));
    if let Sky::Image(studio) = &mut scene.sky {
        studio.strength = FILL_LIGHT;
    }
    true
}
