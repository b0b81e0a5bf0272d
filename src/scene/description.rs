//! The parts of a scene. With the `app` feature they are the components of its entities.
//!
//! Metres, degrees and linear RGB; right-handed with +Y up.

use glam::{DAffine3, DQuat, DVec3, EulerRot, dvec3};

use super::{Beam, Code, Emission, Fog, Keyed, Material, PartMaterials, STUDIO, SceneAssets, Sea, Shape, Texture};
use crate::film::display::Look;
use crate::parameters::{Field, Parameters, Spec, Style, choice, kinds, parameters};
use crate::transport::sampling::{Pattern, Strategy};
use crate::transport::{Pinhole, Settings, ThinLens};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub camera: Camera,
    pub lens: Lens,
    pub sampling: Sampling,
    pub sun: Option<Sun>,
    pub sky: Sky,
    pub fog: Option<Fog>,
    pub sea: Option<Sea>,
    pub beam: Option<Beam>,
    pub objects: Keyed<Object>,
    pub assets: SceneAssets,
}

impl Scene {
    /// Each source that its objects and their parts run, under the name of the first that has it.
    pub fn codes(&self) -> Vec<(String, &Code)> {
        let (mut codes, mut seen) = (Vec::new(), std::collections::HashSet::new());
        for (object, number) in self.objects.iter().zip(1..) {
            for (name, material) in [(&object.name.name, &object.material)].into_iter().chain(&object.parts.0) {
                if let Material::Code(code) = material
                    && seen.insert(&code.source)
                {
                    codes.push((if name.is_empty() { format!("object {number}") } else { name.clone() }, code));
                }
            }
        }
        codes
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    pub name: Name,
    pub placement: Placement,
    pub shape: Shape,
    pub material: Material,
    pub emission: Emission,
    pub texture: Texture,
    /// They count while its material is `from_file`.
    pub parts: PartMaterials,
}

/// The keys of its own table, without those of its shape and its material.
impl Parameters for Object {
    fn fields(&mut self) -> Vec<Field<'_>> {
        [self.name.fields(), self.placement.fields(), self.emission.fields(), self.texture.fields()]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Object {
    pub fn new(name: &str, position: DVec3, shape: Shape, material: Material) -> Self {
        Self {
            name: Name { name: name.into() },
            placement: Placement { position, ..Placement::default() },
            shape,
            material,
            emission: Emission::default(),
            texture: Texture::default(),
            parts: PartMaterials::default(),
        }
    }

    /// The radiance of its surface, or the intensity of a point.
    pub fn light(&self) -> DVec3 {
        self.shape.point_lamp().map_or(self.emission.emission, |(intensity, _)| intensity) * self.emission.tint()
    }

    /// Whether a texture would show on it.
    pub fn takes_texture(&self) -> bool {
        matches!(self.shape, Shape::Box(_) | Shape::Sphere(_))
            && matches!(self.material, Material::Diffuse(_) | Material::Standard(_) | Material::Velvet(_))
    }

    pub fn turned(mut self, rotation: DVec3) -> Self {
        self.placement.rotation = rotation;
        self
    }

    pub fn scaled(mut self, scale: DVec3) -> Self {
        self.placement.scale = scale;
        self
    }
}

parameters! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub struct Name in "object" {
        name: String = String::new(), Spec::ANY;
    }
}

parameters! {
    /// Scale, then turn about world X, Y and Z in that order, then move.
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub struct Placement in "object" {
        position: DVec3 = DVec3::ZERO, Spec::POINT;
        rotation: DVec3 = DVec3::ZERO, Spec::within(-1e6, 1e6).unit("°").style(Style::Point);
        scale: DVec3 = DVec3::ONE, Spec::within(1e-6, 1e6).style(Style::Scale);
    }
}

impl Placement {
    pub fn to_world(&self) -> DAffine3 {
        let angles = self.rotation.map(f64::to_radians);
        let rotation = DQuat::from_euler(EulerRot::XYZEx, angles.x, angles.y, angles.z);
        DAffine3::from_scale_rotation_translation(self.scale, rotation, self.position)
    }
}

parameters! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub struct Camera in "camera" {
        position: DVec3 = dvec3(0.0, 2.0, 6.0), Spec::POINT;
        look_at: DVec3 = DVec3::ZERO, Spec::POINT;
        /// Vertical.
        fov: f64 = 40.0, Spec::within(0.01, 179.0).slider(10.0, 120.0).unit("°");
    }
}

impl Camera {
    pub fn check(&self) -> anyhow::Result<()> {
        anyhow::ensure!(self.look_at != self.position, "the camera's `look_at` must differ from its `position`");
        Ok(())
    }

    pub fn forward(&self) -> DVec3 {
        (self.look_at - self.position).normalize_or(DVec3::NEG_Z)
    }

    /// Level. Looking straight up or down, it is +X.
    pub fn right(&self) -> DVec3 {
        self.forward().cross(DVec3::Y).normalize_or(DVec3::X)
    }

    pub fn moved(&self, offset: DVec3) -> Self {
        Self { position: self.position + offset, look_at: self.look_at + offset, fov: self.fov }
    }

    pub fn pinhole(&self) -> Pinhole {
        Pinhole {
            forward: self.forward().as_vec3(),
            right: self.right().as_vec3(),
            up: self.right().cross(self.forward()).as_vec3(),
            half_height: (0.5 * self.fov).to_radians().tan() as f32,
        }
    }
}

parameters! {
    /// It is written in the camera's table, but stays as it is while the camera flies.
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub struct Lens in "camera" {
        /// The diameter; 0 is a pinhole.
        aperture: f64 = 0.0, Spec::within(0.0, 1e6).slider(0.0, 0.5).unit("m");
        /// Along the line of sight; 0 is the distance to `look_at`.
        focus_distance: f64 = 0.0, Spec::within(0.0, 1e9).slider(0.0, 100.0).logarithmic().unit("m");
    }
}

impl Lens {
    /// Nothing for a pinhole.
    pub fn physical(&self, camera: &Camera) -> Option<ThinLens> {
        let distance =
            if self.focus_distance > 0.0 { self.focus_distance } else { camera.position.distance(camera.look_at) };
        let lens = ThinLens { radius: 0.5 * self.aperture as f32, focus_distance: distance.max(1e-9) as f32 };
        (lens.radius > 0.0).then_some(lens)
    }
}

/// The patterns that need not know beforehand how many samples there will be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sampler {
    Sobol,
    Random,
}

choice!(Sampler { Sobol = "sobol", Random = "random" });

parameters! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub struct Sampling in "sampling" {
        strategy: Strategy = Strategy::Mis, Spec::ANY;
        sampler: Sampler = Sampler::Sobol, Spec::ANY;
        /// At most this many scattering events a path.
        bounces: Option<u32> = None, Spec::within(0.0, 1e6).slider(0.0, 16.0).first(4.0);
        /// Turns every approximation off, however slow that is.
        reference: bool = false, Spec::ANY;
    }
}

impl Sampling {
    pub fn settings(&self, seed: u64) -> Settings {
        let pattern = match self.sampler {
            Sampler::Sobol => Pattern::Sobol,
            Sampler::Random => Pattern::Random,
        };
        Settings { seed, pattern, bounces: self.bounces, ..Settings::default() }
    }
}

/// The unit vector at an elevation and an azimuth in degrees; azimuth 0 is toward −Z, 90 toward +X.
pub fn bearing(elevation: f64, azimuth: f64) -> DVec3 {
    let ((up, level), (east, north)) = (elevation.to_radians().sin_cos(), azimuth.to_radians().sin_cos());
    dvec3(level * east, up, -level * north)
}

parameters! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub struct Sun in "sun" {
        elevation: f64 = 45.0, Spec::within(-90.0, 90.0).slider(-5.0, 90.0).unit("°");
        azimuth: f64 = 0.0, Spec::AZIMUTH;
        /// On a surface that faces the sun.
        irradiance: DVec3 = DVec3::splat(3.0), Spec::LIGHT;
        angular_radius: f64 = 0.2678, Spec::within(0.0, 90.0).slider(0.0, 15.0).unit("°");
    }
}

impl Sun {
    pub fn direction(&self) -> DVec3 {
        bearing(self.elevation, self.azimuth)
    }
}

parameters! {
    pub struct UniformSky in "sky" {
        radiance: DVec3 = DVec3::ZERO, Spec::LIGHT.slider(0.0, 2.0);
    }
}

parameters! {
    /// The Earth's air, lit by the sun, whose irradiance is then the one above the air.
    pub struct Atmosphere in "sky" {}
}

parameters! {
    /// A latitude–longitude picture.
    pub struct ImageSky in "sky" {
        /// Relative to the scene file.
        file: String = STUDIO.into(), Spec::ANY;
        /// The azimuth of its middle column.
        rotation: f64 = 0.0, Spec::AZIMUTH;
        strength: f64 = 1.0, Spec::within(0.0, 1e9).slider(0.0, 4.0);
    }
}

kinds! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub enum Sky {
        Uniform(UniformSky) = "uniform",
        Atmosphere(Atmosphere) = "atmosphere",
        Image(ImageSky) = "image",
    }
}

impl Sky {
    pub fn uniform(radiance: DVec3) -> Self {
        Self::Uniform(UniformSky { radiance })
    }
}

parameters! {
    /// How radiance is shown. It is no part of a [`Scene`], so changing it keeps the samples.
    #[cfg_attr(feature = "app", derive(bevy::prelude::Resource))]
    pub struct Display in "display" {
        /// In stops: each doubles the brightness.
        exposure: f64 = 0.0, Spec::within(-40.0, 40.0).slider(-4.0, 4.0).unit("EV");
        tone_mapping: bool = false, Spec::ANY;
        /// In the window, until the picture has enough samples.
        denoise: bool = true, Spec::ANY;
        bloom: f64 = 0.03, Spec::SHARE.slider(0.0, 0.2);
        grain: f64 = 1.0, Spec::within(0.0, 20.0).slider(0.0, 4.0);
    }
}

impl Display {
    pub fn look(&self) -> Look {
        Look {
            gain: self.exposure.exp2() as f32,
            tone_mapping: self.tone_mapping,
            bloom: self.bloom as f32,
            grain: self.grain as f32,
        }
    }
}
