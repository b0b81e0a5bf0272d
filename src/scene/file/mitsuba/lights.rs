//! The sun, the sky and points of light as Mitsuba's emitters.

use std::path::Path;

use anyhow::Result;
use glam::{DAffine3, DVec3, UVec2};

use super::beside::write_beside;
use super::materials::has_media;
use super::xml::*;
use crate::film::Image;
use crate::film::files::encode_exr;
use crate::scene::{Object, Placement, Scene, Shape, Sky};
use crate::transport::light::{self, Panorama};

/// The sun and the sky. An image sky is written beside the XML file at `path`.
pub fn distant(scene: &Scene, path: &Path, notes: &mut Notes) -> Result<Vec<Element>> {
    let (mut emitters, lights) = (Vec::new(), scene.lights());
    for (present, part) in [(scene.fog.is_some(), "fog"), (scene.sea.is_some(), "sea"), (scene.beam.is_some(), "beam")]
    {
        if present {
            notes.add(&format!("the {part} is left out"));
        }
    }
    let lamps = || scene.objects.iter().filter(|object| object.light().max_element() > 0.0);
    if has_media(scene) && lamps().any(|lamp| lamp.shape.point_lamp().is_some()) {
        notes.add("Mitsuba's point and spot lamps do not shine through the boundary of a medium");
    }
    if let (Some(sun), Some(arriving)) = (&scene.sun, lights.sun) {
        if sun.angular_radius > 0.0 {
            notes.add("the sun is exported as parallel light, without its disc");
        }
        if has_media(scene) {
            notes.add("Mitsuba's sun does not shine through the boundary of a medium");
        }
        // Mitsuba samples one light at a time, and an even sky is better left to the BSDF.
        let weight = if lights.sky.is_sampled() || lamps().next().is_some() { lamps().count().max(1) } else { 1000 };
        let parts = vec![
            property("vector", "direction", list((-sun.direction()).to_array())),
            rgb("irradiance", arriving.irradiance.as_dvec3()),
            property("float", "sampling_weight", weight),
        ];
        emitters.push(plugin("emitter", "directional", parts));
    }
    if let light::Sky::Image { panorama, rotation, strength } = &lights.sky {
        let mut bytes = std::io::Cursor::new(Vec::new());
        encode_exr(&from_pole_to_pole(panorama), &mut bytes)?;
        let name = write_beside(path, "sky", "exr", bytes.get_ref())?;
        // Mitsuba's middle column is toward +Z.
        let turned = DAffine3::from_rotation_y(std::f64::consts::TAU * (0.5 - f64::from(*rotation)));
        emitters.push(plugin(
            "emitter",
            "envmap",
            vec![filename(&name), property("float", "scale", strength), placed(turned)],
        ));
        return Ok(emitters);
    }
    let radiance = if let Sky::Uniform(sky) = &scene.sky {
        sky.radiance
    } else {
        notes.add("the atmosphere is exported as a uniform sky of its mean radiance");
        lights.sky.mean().as_dvec3()
    };
    // A black sky would take shadow rays from the lamps.
    emitters.extend((radiance != DVec3::ZERO).then(|| plugin("emitter", "constant", vec![rgb("radiance", radiance)])));
    Ok(emitters)
}

/// Mitsuba puts its outermost rows on the poles, half a texel further out than ours. That changes the
/// power of a high sun, so unless the image is very fine it gets a row for each of our edges too. It also needs three columns.
fn from_pole_to_pole(panorama: &Panorama) -> Image {
    let size = panorama.size();
    let repeats = if size.x < 3 { 3 } else { 1 };
    if size.y > 1024 {
        return Image::from_fn(size, |texel| panorama.texel(texel));
    }
    Image::from_fn(UVec2::new(size.x * repeats, 2 * size.y + 1), |UVec2 { x, y }| {
        let [above, below] =
            [y.saturating_sub(1) / 2, (y / 2).min(size.y - 1)].map(|y| panorama.texel(UVec2::new(x / repeats, y)));
        above.midpoint(below)
    })
}

/// The kind of emitter and its properties, if `object` is a point of light.
pub fn point(object: &Object) -> Option<(&'static str, Vec<Element>)> {
    let (_, cone) = object.shape.point_lamp()?;
    // Mitsuba's spot shines along its +Z.
    let unscaled = Placement { scale: object.placement.scale.signum(), ..object.placement.clone() };
    let transform = unscaled.to_world() * DAffine3::from_rotation_x(std::f64::consts::FRAC_PI_2);
    let mut parts = vec![rgb("intensity", object.light()), placed(transform)];
    if let Shape::Point(_) = object.shape {
        return Some(("point", parts));
    }
    parts.extend(
        [("cutoff_angle", cone.outer), ("beam_width", cone.inner)]
            .map(|(name, turns)| property("float", name, 360.0 * turns)),
    );
    Some(("spot", parts))
}
