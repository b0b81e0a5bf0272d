//! What a lesson puts into the scene, and draws over it.

use glam::{DVec3, dvec3};

use super::Ink;
use crate::scene::{Atmosphere, Beam, Fog, Key, Material, Object, Sampling, Scene, Sea, Shape, Sky, Sun};

/// Its sea and its beam take the place of the scene's own, and its fog fills a scene that has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exhibit {
    pub objects: Vec<Object>,
    pub sea: Option<Sea>,
    pub beam: Option<Beam>,
    pub fog: Option<Fog>,
}

impl From<Vec<Object>> for Exhibit {
    fn from(objects: Vec<Object>) -> Self {
        Self { objects, ..Self::default() }
    }
}

impl Exhibit {
    pub fn moved(mut self, offset: DVec3) -> Self {
        self.objects.iter_mut().for_each(|object| object.placement.position += offset);
        self.sea.iter_mut().for_each(|sea| sea.level += offset.y);
        self.beam.iter_mut().for_each(|beam| beam.position += offset);
        self
    }

    /// `lesson` is the place of its lesson in the list of all.
    pub fn add_to(self, scene: &mut Scene, lesson: usize) {
        self.objects
            .into_iter()
            .zip(0..)
            .for_each(|(object, part)| scene.objects.insert(Key::of_exhibit(lesson, part), object));
        scene.fog = scene.fog.take().or(self.fog);
        (scene.sea, scene.beam) = (self.sea.or(scene.sea.take()), self.beam.or(scene.beam.take()));
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lighting {
    pub sun: Option<Sun>,
    pub sky: Sky,
    pub fog: Option<Fog>,
    /// Nothing leaves it to the scene's display.
    pub tone_mapping: Option<bool>,
    /// In stops, on top of the scene's own.
    pub exposure: f64,
    /// Nothing leaves the strategy to the scene, and all else at its default.
    pub sampling: Option<Sampling>,
    /// Unless it is set, the noise is the subject and stays.
    pub denoise: bool,
}

impl Lighting {
    /// Radiance 1 from every direction, in which whatever absorbs nothing must vanish.
    pub fn furnace() -> Self {
        Self::under(None, Sky::uniform(DVec3::ONE))
    }

    /// In clear air.
    pub fn under(sun: Option<Sun>, sky: Sky) -> Self {
        Self { sun, sky, fog: None, tone_mapping: None, exposure: 0.0, sampling: None, denoise: true }
    }

    /// The real sky, a thin haze, and a sun that has this irradiance above the air.
    pub fn daylight(elevation: f64, azimuth: f64, irradiance: f64) -> Self {
        let sun = Sun { elevation, azimuth, irradiance: DVec3::splat(irradiance), ..Sun::default() };
        let haze = Fog { beta: 0.0011, falloff: 0.012, g: 0.5, ..Fog::default() };
        Self { fog: Some(haze), ..Self::under(Some(sun), Sky::Atmosphere(Atmosphere {})) }
    }

    pub fn apply(self, scene: &mut Scene) {
        (scene.sun, scene.sky, scene.fog) = (self.sun, self.sky, self.fog);
        let Sampling { strategy, reference, .. } = scene.sampling;
        scene.sampling = self.sampling.unwrap_or(Sampling { strategy, ..Sampling::default() });
        scene.sampling.reference |= reference;
    }
}

/// Drawn over the picture, about the exhibit's origin. Light never meets it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    pub lines: Vec<(Ink, Vec<DVec3>)>,
    /// Symbols and numbers, each centred on its point.
    pub labels: Vec<(DVec3, String)>,
    pub handles: Vec<Handle>,
}

/// A point that the student drags, which changes two parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct Handle {
    pub at: DVec3,
    /// Each parameter's key, and how far one unit of it moves the point.
    pub axes: [(&'static str, DVec3); 2],
}

/// A matte box that stands on `foot`.
pub fn block(name: &str, foot: DVec3, size: DVec3, albedo: DVec3) -> Object {
    Object::new(name, foot + 0.5 * size.y * DVec3::Y, Shape::cuboid(size), Material::diffuse(albedo))
}

pub fn open_ground() -> Object {
    block("ground", DVec3::NEG_Y, dvec3(400.0, 1.0, 400.0), DVec3::splat(0.6))
}
