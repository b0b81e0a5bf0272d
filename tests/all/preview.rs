use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use glam::{IVec2, UVec2, Vec3};
use raygarden::film::display::{Look, develop};
use raygarden::film::{Film, Guided, Image, Layers};
use raygarden::preview::{Frame, Happening, Pinned, PixelProbe, Preview, Request, Shown, View};
use raygarden::transport::{Settings, Tracer};

use crate::support::*;

fn request(samples: u32) -> Request {
    let mut request = Request::new(Arc::new(reference_scene("boxes")), UVec2::new(200, 120), Look::PLAIN);
    request.view.exposures[0].samples = samples;
    request
}

fn frame_of(preview: &mut Preview, request: &Request, wanted: impl Fn(&Frame) -> bool) -> Frame {
    preview.request(request.clone());
    eventually("a frame", || {
        preview.take_frame().map(Result::unwrap).filter(|frame| *frame.request == *request && wanted(frame))
    })
}

#[test]
fn after_an_edit_in_mid_pass_the_picture_equals_a_fresh_render() {
    let mut preview = Preview::start(|| ());
    let edits: [fn(&mut Request); 5] = [
        |request| Arc::make_mut(&mut request.scene).objects[1].placement.position.x += 0.5,
        |request| Arc::make_mut(&mut request.scene).sun = None,
        |request| Arc::make_mut(&mut request.scene).camera.fov = 30.0,
        |request| request.size = UVec2::ONE,
        |request| request.view.exposures[0].settings.bounces = Some(1),
    ];
    for edit in edits {
        let mut request = request(400);
        frame_of(&mut preview, &request, |frame| frame.samples > 1);
        edit(&mut request);
        let frame = frame_of(&mut preview, &request, |frame| frame.converged);
        let settings: Settings = request.view.exposures[0].settings;
        assert!(frame.pictures[0].values == Some(render_with(&request.scene, settings, request.size, 400)));
    }
}

#[test]
fn display_settings_keep_the_samples_and_a_resting_worker_posts_nothing() {
    let wakes = Arc::new(AtomicUsize::new(0));
    let counter = wakes.clone();
    let mut preview = Preview::start(move || _ = counter.fetch_add(1, Ordering::SeqCst));
    let mut request = request(1 << 20);
    let before = frame_of(&mut preview, &request, |frame| frame.samples > 8);
    (request.look.gain, request.paused) = (2.0, true);
    let after = frame_of(&mut preview, &request, |_| true);
    assert!(after.samples >= before.samples && after.pictures[0].shown.pixels[0] > before.pictures[0].shown.pixels[0]);

    std::thread::sleep(Duration::from_millis(200));
    let resting = wakes.load(Ordering::SeqCst);
    preview.request(request);
    std::thread::sleep(Duration::from_millis(700));
    assert!(wakes.load(Ordering::SeqCst) <= resting + 1 && preview.take_frame().is_none());
}

#[test]
fn a_change_shows_first_at_a_lower_resolution() {
    let request = Request { size: UVec2::new(7680, 4320), ..request(1) };
    let frame = frame_of(&mut Preview::start(|| ()), &request, |_| true);
    assert!(frame.pictures[0].shown.size.x < 2000 && !frame.converged);
}

fn screen_error(frame: &Frame, truth: &Image) -> f64 {
    let levels = |shown: &Image<[u8; 4]>| shown.map(|pixel| Vec3::splat(pixel[1].into()));
    levels(&frame.pictures[0].shown).rms_difference(&levels(&develop(truth, &Look::PLAIN)))
}

#[test]
fn denoising_helps_at_first_and_fades_to_the_raw_mean() {
    let (mut preview, few) = (Preview::start(|| ()), request(4));
    let truth = render_with(&few.scene, Settings::default(), few.size, 1024);
    let [clean, raw] = [true, false]
        .map(|denoise| frame_of(&mut preview, &Request { denoise, ..few.clone() }, |frame| frame.converged));
    assert!(
        screen_error(&clean, &truth) < 0.6 * screen_error(&raw, &truth)
            && clean.pictures[0].values == raw.pictures[0].values
    );
    assert_eq!(screen_error(&frame_of(&mut preview, &request(1024), |frame| frame.converged), &truth), 0.0);
}

#[test]
fn denoising_spreads_what_is_brighter_than_white_less_at_any_exposure() {
    let sea = raygarden::scene::Scene { fog: None, ..raygarden::lessons::find("6.2").unwrap().alone() };
    let (size, layers) = (UVec2::new(240, 135), Layers { variance: true, direct: false, guides: true });
    let truth = render_with(&sea, Settings { seed: 1, ..Settings::default() }, size, 128);
    let film = Film::exposed(&Tracer::new(&sea.snapshot(), Settings::default()), size, layers, 4);
    // The light that pixels short of white have gained, for a scene `scale` times as bright.
    let halo = |scale: f32, gain: f32| {
        let mut guided = Guided::of(&film);
        guided.light = guided.light.map(|light| light * scale);
        guided.variance = guided.variance.map(|variance| variance.map(|variance| variance * scale * scale));
        let shown = guided.denoised(gain, &|| false).unwrap();
        shown.zip(&truth, |shown, truth| if truth.y < 1.0 { shown / scale - truth } else { Vec3::ZERO }).mean().y
    };
    let [plain, brighter, far_below_white] = [halo(1.0, 1.0), halo(64.0, 1.0 / 64.0), halo(1.0, 1e-9)];
    assert!(plain.abs() < far_below_white && (brighter - plain).abs() < 1e-5, "{plain} {brighter} {far_below_white}");
}

#[test]
fn earlier_frames_follow_the_camera_but_not_an_edit() {
    let (mut preview, mut moved) = (Preview::start(|| ()), request(1));
    frame_of(&mut preview, &request(256), |frame| frame.converged);
    Arc::make_mut(&mut moved.scene).camera.position.x += 0.3;
    let truth = render_with(&moved.scene, Settings::default(), moved.size, 1024);
    let [carried, alone] =
        [&mut preview, &mut Preview::start(|| ())].map(|preview| frame_of(preview, &moved, |frame| frame.converged));
    // Earlier frames bring light, not outlines: those are as ragged as one sample makes them, either way.
    let wanted = develop(&truth, &Look::PLAIN).map(|pixel| f32::from(pixel[1]));
    let error_on_surfaces = |frame: &Frame| {
        let squares = Image::from_fn(wanted.size, |pixel| {
            let mut around = IVec2::AXES.into_iter().flat_map(|step| [step, -step]);
            let is_outline =
                around.any(|step| (wanted.clamped(pixel.as_ivec2() + step) - wanted.at(pixel)).abs() > 8.0);
            if is_outline { 0.0 } else { (f32::from(frame.pictures[0].shown.at(pixel)[1]) - wanted.at(pixel)).powi(2) }
        });
        squares.pixels.iter().sum::<f32>().sqrt()
    };
    let ratio = error_on_surfaces(&carried) / error_on_surfaces(&alone);
    assert!(ratio < 0.6 && screen_error(&carried, &truth) < screen_error(&alone, &truth), "{ratio}");

    Arc::make_mut(&mut moved.scene).sun = None;
    let [edited, fresh] =
        [&mut preview, &mut Preview::start(|| ())].map(|preview| frame_of(preview, &moved, |frame| frame.converged));
    assert!(edited.pictures[0].shown == fresh.pictures[0].shown);
}

#[test]
fn the_standard_error_that_is_shown_is_that_of_the_picture() {
    let mut errors = Request { view: View::showing(Shown::StandardError, &Default::default()), ..request(0) };
    errors.view.exposures.iter_mut().for_each(|exposure| exposure.samples = 32);
    let shown =
        frame_of(&mut Preview::start(|| ()), &errors, |frame| frame.converged).pictures.remove(0).values.unwrap();
    let [picture, truth] = [(9, 32), (8, 2048)].map(|(seed, samples)| {
        render_with(&errors.scene, Settings { seed, ..Settings::default() }, errors.size, samples)
    });
    assert!((shown.rms_difference(&shown.map(|_| Vec3::ZERO)) / picture.rms_difference(&truth) - 1.0).abs() < 0.05);
}

#[test]
fn a_picture_pinned_at_another_width_is_compared_where_the_two_overlap() {
    let now = request(64);
    for width in [100, 300] {
        let pinned = render_with(&now.scene, Settings::default(), now.size.with_x(width), 64);
        let against = Request { against: Some(Pinned(Arc::new(pinned))), ..now.clone() };
        let frame = frame_of(&mut Preview::start(|| ()), &against, |frame| frame.converged);
        let [one, other] = [1, 2].map(|seed| {
            render_with(&now.scene, Settings { seed, ..Settings::default() }, now.size.with_x(width.min(200)), 64)
        });
        // Nothing differs but the noise.
        assert!((frame.pictures[0].rms_difference.unwrap() / one.rms_difference(&other) - 1.0).abs() < 0.2);
    }
}

#[test]
fn a_probed_pixels_paths_average_to_its_value_in_every_exhibit() {
    let mut seen = Vec::new();
    for lesson in raygarden::lessons::all() {
        let mut document = raygarden::document::Document::open(None).unwrap();
        let id = lesson.info().id;
        document.adjust(Some(id), &Vec::from_iter((id == "6.5").then(|| "method=traced".into()))).unwrap();
        let scene = document.compose();
        // The probe shoots photons for its own tile, so only a picture of one tile has the very same.
        let size = UVec2::new(32, 18);
        let (picture, world) = (render_with(&scene, Settings::default(), size, 70), scene.snapshot());
        for pixel in [size / 2, UVec2::new(18, 7), size - 1] {
            let probe = PixelProbe::new(&world, scene.camera.position, Settings::default(), size, pixel, 70);
            assert_close(
                probe.running[69].0,
                picture.at(pixel).as_dvec3(),
                1e-5 * f64::from(1.0 + picture.at(pixel).x),
            );
            for (steps, value) in probe.paths.iter().zip(&probe.values) {
                assert_close(
                    steps.iter().map(|step| step.contribution.as_dvec3()).sum(),
                    value.as_dvec3(),
                    1e-4 * f64::from(1.0 + value.max_element()),
                );
                seen.extend(steps.iter().map(|step| step.happening));
            }
        }
    }
    use Happening::*;
    assert!(
        [Camera, Reflection, Refraction, Scattering, ShadowRay, Escape, Ended].iter().all(|kind| seen.contains(kind))
    );
}

#[test]
fn in_flight_no_ridge_gets_a_white_outline_and_no_red_velvet_turns_green() {
    for (id, assignments) in [("6.5", vec!["method=closed_form".into()]), ("6.5", Vec::new()), ("6.4", Vec::new())] {
        let mut document = raygarden::document::Document::open(None).unwrap();
        document.adjust(Some(id), &assignments).unwrap();
        let (mut preview, mut request) =
            (Preview::start(|| ()), Request::new(Arc::new(document.compose()), UVec2::new(240, 135), Look::PLAIN));
        request.view.exposures[0].samples = 1;
        let fly = |_| {
            let camera = &mut Arc::make_mut(&mut request.scene).camera;
            camera.look_at +=
                0.004 * camera.position.distance(camera.look_at) * (camera.right() + 0.4 * glam::DVec3::Y);
            camera.position.x += 0.02;
            frame_of(&mut preview, &request, |frame| frame.converged)
        };
        let shown = (0..8).map(fly).collect::<Vec<_>>().pop().unwrap().pictures.remove(0).shown;
        let truth = develop(
            &render_with(&request.scene, Settings { seed: 1, ..Settings::default() }, request.size, 128),
            &Look::PLAIN,
        );
        let around = |pixel: UVec2| {
            (0..25)
                .map(move |at| pixel.as_ivec2() + glam::IVec2::new(at % 5 - 2, at / 5 - 2))
                .map(|at| truth.clamped(at))
        };
        let excess = |measure: fn([u8; 4]) -> i32| {
            let image = Image::from_fn(truth.size, |pixel| {
                measure(shown.at(pixel)) - around(pixel).map(measure).max().unwrap()
            });
            image.pixels.iter().filter(|&&levels| levels > 24).count()
        };
        let (brighter, greener) =
            (excess(|pixel| pixel[1].into()), excess(|pixel| i32::from(pixel[1]) - i32::from(pixel[0])));
        assert!(brighter < 30 && greener < 10, "{id} {assignments:?}: {brighter} brighter, {greener} greener");
    }
}

#[test]
fn a_beams_sparkles_in_wax_are_joined_into_a_glow_of_the_right_strength() {
    for setting in ["sigma_s=2", "g=0.2"] {
        let mut lesson = raygarden::lessons::find("6.6").unwrap();
        lesson.assign([setting]).unwrap();
        let (scene, size, mut view) = (lesson.alone(), UVec2::splat(240), View::plain());
        view.exposures[0].samples = 64;
        let [raw, clean] = [false, true].map(|denoise| {
            let pictures = raygarden::preview::still(&scene, &view, (size, &Look::PLAIN), denoise, &|| false, &|_| ());
            pictures.unwrap().remove(0).values.unwrap()
        });
        let pixels = || (0..size.x * size.y).map(|index| IVec2::new((index % size.x) as i32, (index / size.x) as i32));
        let lone = |image: &Image| {
            let near =
                |at: IVec2| [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| image.clamped(at + step).y);
            pixels().filter(|&at| image.clamped(at).y > 0.05 + 3.0 * near(at).into_iter().fold(0.0, f32::max)).count()
        };
        assert!(lone(&raw) > 100 && lone(&clean) < 10, "{setting}: {} {}", lone(&raw), lone(&clean));
        // Rings round the foot of the beam, below it, where the beam itself is not in the way.
        let foot =
            scene.camera.pinhole().project(size, (1.15 * glam::DVec3::Y - scene.camera.position).as_vec3()).unwrap();
        for radii in [10.0..20.0, 20.0..40.0, 40.0..80.0] {
            let ring = || pixels().filter(|at| at.y as f32 > foot.y && radii.contains(&at.as_vec2().distance(foot)));
            let [raw, clean] = [&raw, &clean].map(|image| ring().map(|at| image.clamped(at).y).sum::<f32>());
            assert!((clean / raw - 1.0).abs() < 0.25, "{setting} {radii:?}: {}", clean / raw);
        }
    }
}
