//! Finished pictures, for files: a view's panes with all their samples, and the cleaning of one.

use glam::{DVec3, UVec2, Vec3};

use super::view::{Picture, View};
use crate::film::display::Look;
use crate::film::{Film, Guided, Image, Layers};
use crate::scene::{Material, Object, Scene, Sky};
use crate::transport::{Cancelled, Settings, Tracer};

/// The camera rays for each pixel on a lamp's outline.
const OUTLINE_RAYS: u32 = 256;

/// What a film must keep to be [`denoised`].
pub const GUIDED: Layers = Layers { variance: true, direct: false, guides: true };

/// Returns whether `guided`, which is of `scene`, shows a body that scatters a beam. Fog has dropped its sparkles already.
pub(super) fn spread_sparkles(scene: &Scene, guided: &mut Guided) -> bool {
    let scatters =
        |object: &Object| matches!(&object.material, Material::Medium(medium) if medium.sigma_s != DVec3::ZERO);
    scene.beam.is_some()
        && guided.airlight.is_none()
        && guided.spread_sparkles(&Vec::from_iter(scene.objects.iter().map(scatters)))
}

/// `film` is of `scene`, traced with `settings`. Nothing if cancelled.
///
/// No filter can tell how much of a pixel a lamp covers, and it would smear the lamp's light. So the lamps that the
/// camera sees are taken out first, and put back from more camera rays, which are cheap because they never bounce.
pub fn denoised(scene: &Scene, film: &Film, settings: Settings, gain: f32, cancelled: Cancelled) -> Option<Image> {
    let filtered = |mut guided: Guided| {
        spread_sparkles(scene, &mut guided);
        guided.denoised(gain, cancelled)
    };
    let glows = |object: &Object| {
        let mut pieces =
            scene.assets.model_in_own_materials(object).into_iter().flat_map(|model| model.pieces(&object.parts));
        object.emission.emission != DVec3::ZERO || pieces.any(|piece| piece.emission != DVec3::ZERO)
    };
    if !scene.objects.iter().any(glows) {
        return filtered(Guided::of(film));
    }
    let lamps = Scene { sun: None, sky: Sky::default(), beam: None, ..scene.clone() }.snapshot();
    let tracer = Tracer::new(&lamps, Settings { bounces: Some(0), ..settings });
    let expose = |mut film: Film, samples| film.expose(&tracer, samples, cancelled, &|_| ()).then(|| film.mean());
    let (blank, samples) = (|| Film::new(film.size(), Layers::default()), film.samples().min(OUTLINE_RAYS));
    let seen = expose(blank(), samples)?;
    let is_outline = |pixel: UVec2| {
        let around = (0..9).map(|at| seen.clamped(pixel.as_ivec2() + glam::IVec2::new(at % 3 - 1, at / 3 - 1)));
        around.into_iter().any(|other| (other - seen.at(pixel)).abs().max_element() > 0.05 * other.max_element())
    };
    let outlines = Image::from_fn(film.size(), is_outline);
    let fine = expose(blank().near(|pixel| outlines.at(pixel)), OUTLINE_RAYS)?;
    let emitted: Image<Vec3> =
        Image::from_fn(film.size(), |pixel| if outlines.at(pixel) { &fine } else { &seen }.at(pixel));
    Some(filtered(Guided::of_all_but(film, Some(&seen)))?.zip(&emitted, |reflected, emitted| reflected + emitted))
}

/// One picture for each pane. `progress` is told of the paths as they are traced. Nothing if cancelled.
pub fn still(
    scene: &Scene,
    view: &View,
    (size, look): (UVec2, &Look),
    denoise: bool,
    cancelled: Cancelled,
    progress: &(dyn Fn(u64) + Sync),
) -> Option<Vec<Picture>> {
    let (worlds, denoise, mut films) =
        (view.worlds(scene, &scene.snapshot().into()), denoise && view.is_plain(), Vec::new());
    for (number, exposure) in view.exposures.iter().enumerate() {
        let film = films.push_mut(Film::new(size, if denoise { GUIDED } else { view.fewest_layers(number) }));
        film.expose(&Tracer::new(&worlds[number], exposure.settings), exposure.samples, cancelled, progress)
            .then_some(())?;
    }
    if !denoise {
        return Some(view.develop(&films, look, None));
    }
    let clean = denoised(scene, &films[0], view.exposures[0].settings, look.gain, cancelled)?;
    let mut pictures = view.develop(&films, look, Some(&clean));
    pictures[0].values = Some(clean);
    Some(pictures)
}
