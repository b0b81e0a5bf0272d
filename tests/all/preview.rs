use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use glam::UVec2;
use raygarden::film::display::Look;
use raygarden::preview::{Frame, Preview, Request, View};
use raygarden::transport::walk::Settings;

use crate::support::*;

fn request(samples: u32) -> Request {
    let mut view = View::plain();
    view.exposures[0].samples = samples;
    Request {
        scene: Arc::new(reference_scene("boxes")),
        size: UVec2::new(200, 120),
        view,
        look: Look::PLAIN,
        paused: false,
        restarts: 0,
    }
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
