//! Takes a worksheet's measures. Each picture is traced several times, with seeds of its own.

use std::rc::Rc;

use anyhow::{Context, Result};
use glam::{DVec2, DVec3, UVec2};
use rayon::prelude::*;

use super::formula::Formula;
use super::quantity::Quantity;
use super::sheet::{Measure, Measuring, OfMaterial, OfPicture, Region, Sheet};
use super::state::{Stage, State};
use crate::film::{Image, Layers};
use crate::lessons::kit::{Effort, seeds};
use crate::math::{lane, lanes};
use crate::parameters::unknown;
use crate::scene::{Camera, Code, Lens, Material, Object, Scene};
use crate::transport::bsdf::ShadingPoint;
use crate::transport::examination::{Cells, directional_albedo};
use crate::transport::material::microfacet::{Ggx, is_mirror};

/// At each level of effort. With 16, a true claim fails by chance about once in 6,000 seeds.
const RENDERS: [usize; 3] = [3, 6, 16];
/// The pixels along a region's longer side, and those of the whole picture.
const REGION_SIDE: f64 = 32.0;
const WHOLE: UVec2 = UVec2::new(64, 36);
/// Formulas can name each other so that there is no end to them. Past this many measures, a report's are no number.
const MOST_MEASURES: usize = 20_000;
/// So many pictures are kept, for the measures that share them.
const KEPT: usize = 16;

/// What is traced, at what size and with how many samples.
type Shot = (Scene, UVec2, u32);

pub struct Meter<'a> {
    sheet: &'a Sheet,
    base: &'a Stage,
    effort: Effort<'a>,
    taken: usize,
    pictures: Vec<(Shot, Rc<Vec<Image>>)>,
}

impl<'a> Meter<'a> {
    pub fn new(sheet: &'a Sheet, base: &'a Stage, effort: Effort<'a>) -> Self {
        Self { sheet, base, effort, taken: 0, pictures: Vec::new() }
    }

    /// It is no number if it cannot be measured, or has been cancelled.
    pub fn take(&mut self, measure: &Measure, state: &State) -> Quantity {
        self.taken += 1;
        let state = self.sheet.changed(state, &measure.set).ok();
        let state = state.filter(|_| self.taken < MOST_MEASURES && !(self.effort.cancelled)());
        state.and_then(|state| self.of_kind(&measure.kind, &state)).unwrap_or(DVec3::NAN.into())
    }

    pub fn compute(&mut self, formula: &Formula, state: &State) -> Quantity {
        let (sheet, mut names) = (self.sheet, formula.names());
        names.sort_unstable();
        names.dedup();
        let input = |name| match sheet.measures.iter().find(|measure| measure.name == name) {
            Some(measure) => (name, self.take(measure, state)),
            None => (name, sheet.named(name, state).into()),
        };
        Quantity::of_formula(formula, &Vec::from_iter(names.into_iter().map(input)))
    }

    fn of_kind(&mut self, kind: &Measuring, state: &State) -> Option<Quantity> {
        let (sheet, base) = (self.sheet, self.base);
        let stage = || Some(sheet.staged(base, state)).filter(|(_, outcome)| outcome.is_ok()).map(|(stage, _)| stage);
        match kind {
            Measuring::Formula(formula) => Some(self.compute(formula, state)),
            Measuring::Material { what, object, angles } => {
                let angles = angles.each_ref().map(|angle| sheet.number(angle, state));
                of_material(*what, &stage()?.material_of(object).ok()?, angles).map(Quantity::from)
            }
            Measuring::Picture { what, region, samples } => {
                let (mut scene, mut pixels, mut metres) = (stage()?.scene, WHOLE, DVec2::ZERO);
                if let Some(region) = region {
                    let (camera, size) = sheet.aimed(region, &scene.camera, state)?;
                    pixels = (size * REGION_SIDE / size.max_element()).round().as_uvec2().max(UVec2::ONE);
                    // Pixels are square, so the width gives way a little.
                    metres = pixels.as_dvec2() * size.y / f64::from(pixels.y);
                    (scene.camera, scene.lens) = (camera, Lens::default());
                }
                Some(of_pictures(*what, &self.renders(scene, pixels, state.samples.unwrap_or(*samples))?, metres))
            }
        }
    }

    fn renders(&mut self, scene: Scene, pixels: UVec2, samples: u32) -> Option<Rc<Vec<Image>>> {
        let wanted = (scene, pixels, samples);
        if let Some((_, known)) = self.pictures.iter().find(|(known, _)| *known == wanted) {
            return Some(known.clone());
        }
        let (effort, world, sampling) = (self.effort, wanted.0.snapshot(), &wanted.0.sampling);
        let render =
            |seed| Some(effort.expose(&world, sampling.settings(seed), pixels, Layers::default(), samples)?.mean());
        let seeds = Vec::from_iter(seeds(effort.seed, "worksheet").take(effort.pick(RENDERS)));
        let renders = Rc::new(seeds.into_par_iter().map(render).collect::<Option<Vec<_>>>()?);
        self.pictures.truncate(KEPT);
        self.pictures.insert(0, (wanted, renders.clone()));
        Some(renders)
    }
}

/// `metres` is the size of the region that they show.
fn of_pictures(what: OfPicture, renders: &[Image], metres: DVec2) -> Quantity {
    let size = renders[0].size;
    Quantity::of_renders(renders.len(), |left_out| {
        let kept = Vec::from_iter(
            renders.iter().enumerate().filter(|(place, _)| Some(*place) != left_out).map(|(_, each)| each),
        );
        let (count, area, [mut light, mut other]) =
            (kept.len() as f64, f64::from(size.element_product()), [DVec3::ZERO; 2]);
        for pixel in (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))) {
            let values = || kept.iter().map(|render| render.at(pixel).as_dvec3());
            let (mean, place) =
                (values().sum::<DVec3>() / count, ((pixel.as_dvec2() + 0.5) / size.as_dvec2() - 0.5) * metres);
            light += mean;
            other += match what {
                OfPicture::Radiance => mean,
                OfPicture::Noise => {
                    values().map(|value| (value - mean) * (value - mean)).sum::<DVec3>() / (count - 1.0)
                }
                OfPicture::Across => mean * place.x,
                OfPicture::Up => mean * -place.y,
            };
        }
        match what {
            OfPicture::Radiance => other / area,
            OfPicture::Noise => DVec3::splat((other.element_sum() / (3.0 * area)).sqrt()),
            OfPicture::Across | OfPicture::Up => other / light,
        }
    })
}

pub fn facet_roughness(material: &Material) -> Option<f64> {
    match material {
        Material::Metal(metal) => Some(metal.roughness),
        Material::Standard(standard) => Some(standard.roughness),
        Material::Medium(medium) => Some(medium.roughness),
        _ => None,
    }
}

fn of_material(what: OfMaterial, material: &Material, angles: [f64; 2]) -> Option<DVec3> {
    let [view, light] = angles.map(|degrees| (degrees.abs() < 90.0).then(|| degrees.to_radians().sin_cos()));
    let ((sin_o, cos_o), (sin_i, cos_i)) = (view?, light?);
    let [wo, wi] = [DVec3::new(sin_o, 0.0, cos_o), DVec3::new(-sin_i, 0.0, cos_i)].map(|w| lanes(w.as_vec3()));
    let at = ShadingPoint::facing(wo, material.interior().map_or(1.0, |medium| medium.eta));
    Some(match what {
        OfMaterial::Albedo => material.with_bsdf(at, directional_albedo),
        OfMaterial::Brdf => material.with_bsdf(at, |bsdf| bsdf.evaluate(wi).first().as_dvec3() / cos_i),
        OfMaterial::Facets => {
            // A mirror's facets all face one way, and have no density to integrate.
            let facets = Ggx::of_roughness(lane(facet_roughness(material).filter(|&roughness| !is_mirror(roughness))?));
            let cells = Cells::new(&[], 1, Some(DVec3::Z));
            DVec3::splat(
                cells.integrals(|h| [(facets.distribution(h) * h.z).only(h.z.gt(0.0))]).as_flattened().iter().sum(),
            )
        }
    })
}

impl Sheet {
    /// A camera whose picture is as high as the region, and the region's size in metres.
    pub fn aimed(&self, region: &Region, camera: &Camera, state: &State) -> Option<(Camera, DVec2)> {
        let point = |parts: &[Formula; 3]| DVec3::from(parts.each_ref().map(|part| self.number(part, state)));
        let (look_at, position) = (point(&region.at), region.from.as_ref().map_or(camera.position, point));
        let size = DVec2::from(region.size.each_ref().map(|side| self.number(side, state)));
        let fov = 2.0 * (0.5 * size.y / position.distance(look_at)).atan().to_degrees();
        (fov > 0.0 && fov < 179.0 && size.x > 0.0 && size.is_finite())
            .then_some((Camera { position, look_at, fov }, size))
    }
}

impl Stage {
    pub fn material_of(&self, name: &str) -> Result<Material> {
        let objects = || self.scene.objects.iter().filter(|object| !object.name.name.is_empty());
        let object = objects().rfind(|object| object.name.name == name);
        let names = objects().map(|object| object.name.name.as_str()).take(30);
        object.map(|object| object.material.clone()).with_context(|| unknown("object", name, names))
    }

    /// On every object of that name.
    pub fn put_code(&mut self, name: &str, source: &str) -> Result<()> {
        self.material_of(name)?;
        let objects = &mut self.scene.objects;
        let named = objects.keys().zip(objects.iter()).filter(|(_, object)| object.name.name == name);
        let coded = |(key, object): (_, &Object)| {
            (key, Object { material: Material::Code(Code::running(source)), ..object.clone() })
        };
        Vec::from_iter(named.map(coded)).into_iter().for_each(|(key, object)| objects.insert(key, object));
        Ok(())
    }
}
