//! What a user of the window waits for, without the display driver: `cargo bench`.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;

use glam::{DVec3, UVec2};
use raygarden::document::Document;
use raygarden::film::{Film, Image, Layers};
use raygarden::math::InstructionSet;
use raygarden::preview::{Frame, Preview, Request, denoised};
use raygarden::scene::{Material, Object, Shape};
use raygarden::transport::medium::slab::Slab;
use raygarden::transport::{Settings, Tracer};

fn main() {
    let wanted = |part: &str| std::env::args().skip(1).filter(|word| word != "--bench").all(|word| word == part);
    let parts: [(&str, fn()); 5] =
        [("flight", flight), ("crowds", crowds), ("lessons", lessons), ("denoising", denoising), ("photons", photons)];
    #[cfg(feature = "app")]
    let parts = [parts.as_slice(), &[("interface", interface)]].concat();
    parts.into_iter().filter(|(name, _)| wanted(name)).for_each(|(_, part)| part());
}

fn garden(lesson: Option<&str>, assignments: &[&str]) -> Document {
    let mut document = Document::open(None).unwrap();
    document.adjust(lesson, &assignments.iter().map(|&text| text.into()).collect::<Vec<_>>()).unwrap();
    document
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

struct Window(Preview, Receiver<()>);

impl Window {
    /// The first frame of `document`, and the milliseconds until it came.
    fn show(&mut self, document: &Document) -> (Frame, f64) {
        let started = Instant::now();
        let request = Request::new(Arc::new(document.compose()), UVec2::new(1280, 720), document.display.look());
        self.0.request(request.clone());
        let frame = self.1.iter().filter_map(|()| self.0.take_frame()?.ok()).find(|frame| *frame.request == request);
        (frame.unwrap(), started.elapsed().as_secs_f64() * 1e3)
    }

    fn animate(&mut self, name: &str, mut document: Document, step: impl Fn(&mut Document)) {
        const FRAMES: u32 = 120;
        let mut next = |_| {
            step(&mut document);
            let (frame, milliseconds) = self.show(&document);
            (frame.pictures[0].shown.size, milliseconds)
        };
        (0..10).for_each(|index| _ = next(index));
        let frames: Vec<_> = (0..FRAMES).map(next).collect();
        let rate = 1e3 * f64::from(FRAMES) / frames.iter().map(|frame| frame.1).sum::<f64>();
        let size = [0, 1].map(|axis| median(frames.iter().map(|frame| frame.0[axis].into()).collect()));
        println!("{name}: {rate:.1} frames/s at a median of {}×{}", size[0], size[1]);
    }
}

fn flight() {
    let (wake, woken) = channel();
    let (mut window, mut document) = (Window(Preview::start(move || _ = wake.send(())), woken), garden(None, &[]));
    println!("first picture of the garden: {:.0} ms", window.show(&document).1);
    let fly = |step: DVec3| move |document: &mut Document| document.scene.camera = document.scene.camera.moved(step);
    window.animate("flight", document.clone(), fly(DVec3::new(-0.03, 0.0, -0.02)));
    for (name, source) in raygarden::document::examples().filter(|(name, _)| ["room", "studio"].contains(name)) {
        window.animate(name, Document::read(&source).unwrap(), fly(DVec3::new(-0.004, 0.0, -0.01)));
    }
    let sea = document.index_of("6.2").unwrap();
    window.animate("the moving sea", garden(Some("6.2"), &[]), |document| {
        document.lessons[sea].lesson.as_a::<raygarden::lessons::Ocean>().unwrap().water.time += 0.03
    });

    let mut slowest = |name: &str, count: usize, edit: &dyn Fn(&mut Document, usize)| {
        let time = |index| {
            edit(&mut document, index);
            // The edit comes while a full pass is under way, as a user's does.
            std::thread::sleep(std::time::Duration::from_millis(150));
            window.show(&document).1
        };
        let times: Vec<f64> = (0..count).map(time).collect();
        println!(
            "{name}: median {:.0} ms, slowest {:.0} ms",
            median(times.clone()),
            times.into_iter().fold(0.0, f64::max)
        );
    };
    slowest("moving an object", 12, &|document, _| document.scene.objects[1].placement.position.y += 0.01);
    slowest("moving the sun", 12, &|document, _| document.scene.sun.as_mut().unwrap().elevation += 1.0);
    slowest("switching a lesson", 12, &|document, index| document.lessons[sea - 1 + index / 2].setup.enabled ^= true);
}

fn ball(index: u32) -> Object {
    let position = DVec3::new(f64::from(index % 300), 0.0, -f64::from(index / 300));
    Object::new(&format!("ball {index}"), position, Shape::sphere(0.2), Material::default())
}

fn crowds() {
    let (wake, woken) = channel();
    let mut window = Window(Preview::start(move || _ = wake.send(())), woken);
    for count in [10_000, 100_000] {
        let mut document = Document::default();
        (document.scene.objects, document.scene.sun) = ((0..count).map(ball).collect(), Some(Default::default()));
        window.animate(&format!("moving one of {count} objects"), document, |document| {
            document.scene.objects[0].placement.position.y += 0.01
        });
    }
}

fn lessons() {
    let size = UVec2::new(640, 360);
    let ids = raygarden::lessons::all()
        .into_iter()
        .filter(|lesson| !["4.1", "4.2"].contains(&lesson.info().id))
        .map(|lesson| (Some(lesson.info().id), None));
    for (id, assignment) in ids.chain([(Some("6.5"), Some("method=closed_form")), (None, None)]) {
        let world = garden(id, assignment.as_slice()).compose().snapshot();
        print!("{:18}", format!("{} {}", id.unwrap_or("opening view"), assignment.unwrap_or("")));
        for set in InstructionSet::available().into_iter().take(2) {
            let (mut tracer, started) = (Tracer::new(&world, Settings::default()), Instant::now());
            tracer.instruction_set = set;
            Film::exposed(&tracer, size, Layers::default(), 32);
            print!(
                "{:8.1} M paths/s with {}",
                32.0 * f64::from(size.element_product()) / started.elapsed().as_secs_f64() / 1e6,
                set.name()
            );
        }
        println!();
    }
}

/// RMS errors at 4 samples a pixel, of radiance clipped at white as the screen clips it.
fn denoising() {
    let (size, layers) = (UVec2::new(480, 270), Layers { variance: true, direct: false, guides: true });
    for lesson in raygarden::lessons::all().into_iter().filter(|lesson| !["4.1", "4.2"].contains(&lesson.info().id)) {
        let scene = garden(Some(lesson.info().id), &[]).compose();
        let world = scene.snapshot();
        let film = |seed, samples| {
            Film::exposed(&Tracer::new(&world, Settings { seed, ..Settings::default() }), size, layers, samples)
        };
        let clipped = |image: Image| image.map(|color| color.min(glam::Vec3::ONE));
        let (reference, noisy) = (clipped(film(1, 512).mean()), film(0, 4));
        let [raw, clean] = [noisy.mean(), denoised(&scene, &noisy, Settings::default(), 1.0, &|| false).unwrap()]
            .map(|image| clipped(image).rms_difference(&reference));
        println!("{}: raw {raw:.4}, denoised {clean:.4}, ratio {:.2}", lesson.info().id, clean / raw);
    }
}

fn photons() {
    const COUNT: u32 = 2_000_000;
    let slab = Slab { sigma_s: 10.0, g: 0.75, eta: 1.44, thickness: 2.4, longest_path: 14.0 / 0.05 };
    for set in InstructionSet::available() {
        let started = Instant::now();
        std::hint::black_box(slab.walk(set, COUNT, [1, 2], &|| false));
        println!(
            "{:.2} M photons/s on one core with {}",
            f64::from(COUNT) / started.elapsed().as_secs_f64() / 1e6,
            set.name()
        );
    }
}

/// The UI thread's own work for a frame: the systems, the panels, and their triangles.
#[cfg(feature = "app")]
fn interface() {
    use bevy::prelude::{Command, World};
    use raygarden::app::scene::{Extracted, Load, ObjectIndex};
    use raygarden::app::selection::Selection;
    use raygarden::app::session::Session;
    use raygarden::app::{Launch, probing::ProbePixel, ui};
    use raygarden::scene::{Camera, Placement};

    type Action = fn(&mut World, u32);
    let still: Action = |_, _| ();
    let probed: Action = |world, frame| {
        if frame == 10 {
            world.trigger(ProbePixel { pane: 0, pixel: world.resource::<Session>().pane_size / 2 });
        }
    };
    let flying: Action = |world, _| world.query::<&mut Camera>().single_mut(world).unwrap().position.y += 0.01;
    let edited: Action = |world, _| {
        let (_, last) = world.resource::<ObjectIndex>().own().next_back().unwrap();
        world.resource_mut::<Selection>().set([last]);
        world.get_mut::<Placement>(last).unwrap().position.y += 0.01;
    };
    let of_lessons =
        [(Some("4.3"), 0, "still", still), (Some("6.6"), 0, "still", still), (Some("6.6"), 0, "probed", probed)];
    let actions = [("still", still), ("flying", flying), ("an edit a frame", edited)];
    let of_scenes = [0, 10_000, 100_000]
        .into_iter()
        .flat_map(|objects| actions.map(|(name, action)| (None, objects, name, action)));
    for (lesson, more_objects, name, action) in of_scenes.chain(of_lessons) {
        let (mut app, context) =
            (Launch::new(None, lesson, None).unwrap().without_window(), bevy_egui::egui::Context::default());
        let mut document = app.world().resource::<Extracted>().document.clone();
        document.scene.objects.extend((0..more_objects).map(ball));
        Load(document).apply(app.world_mut());
        let frame = |index| {
            action(app.world_mut(), index);
            std::thread::sleep(std::time::Duration::from_millis(16));
            let (started, screen) = (Instant::now(), bevy_egui::egui::Rect::from_x_y_ranges(0.0..=1366.0, 0.0..=768.0));
            let input = bevy_egui::egui::RawInput { screen_rect: Some(screen), ..Default::default() };
            let mut output = context.run_ui(input, |root| ui::show(root, app.world_mut()));
            output.textures_delta.clear();
            std::hint::black_box(context.tessellate(output.shapes, 1.0));
            app.update();
            started.elapsed().as_secs_f64() * 1e3
        };
        let milliseconds = median((0..120).map(frame).collect());
        println!(
            "interface, {} with {more_objects} more objects, {name}: median {milliseconds:.2} ms",
            lesson.unwrap_or("garden")
        );
    }
}
