//! 6.2: the waves run during a visit, and some readouts are of the picture on screen.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::time::Real;
use bevy_egui::egui::{Button, Ui};

use crate::app::notices::Notices;
use crate::app::scene::Visited;
use crate::app::schedule::{Step, Waker};
use crate::app::session::{Session, Tab, Words};
use crate::app::steps::SetUp;
use crate::app::study::{LiveReadouts, Playing};
use crate::app::task::Task;
use crate::app::tracer::Tracer;
use crate::app::ui::OwnControls;
use crate::document::Entry;
use crate::lessons::Ocean;
use crate::lessons::kit::Report;
use crate::preview::Request;

#[derive(Component, Default)]
struct Waves {
    stopped: bool,
    /// The time that the user has set, and the time that the waves have run on to from there.
    run: Option<[f64; 2]>,
}

pub fn plugin(app: &mut App, lesson: Entity) {
    let controls = OwnControls(app.register_system(play_button));
    app.world_mut()
        .entity_mut(lesson)
        .insert((Waves::default(), LiveReadouts::default(), controls))
        .observe(rewind)
        .observe(stop_for_step);
    app.add_systems(Update, run_waves).add_systems(Last, measure_picture.in_set(Step::Trace));
}

/// Before and after are then of one instant, and the picture can converge.
fn stop_for_step(_: On<SetUp>, mut waves: Single<&mut Waves>) {
    waves.stopped = true;
}

fn play_button(InMut(ui): InMut<Ui>, mut waves: Single<&mut Waves>, text: Res<Words>) {
    let button = Button::new(text.get("play-pause")).selected(!waves.stopped);
    waves.stopped ^= ui.add(button).on_hover_text(text.tip("play-pause")).clicked();
}

fn run_waves(
    lesson: Single<(Entity, &mut Entry, &mut Waves), With<Visited>>,
    (session, time, waker): (Res<Session>, Res<Time<Real>>, Res<Waker>),
    mut commands: Commands,
) {
    let (lesson, mut entry, mut waves) = lesson.into_inner();
    if waves.stopped || session.is_resting() {
        commands.entity(lesson).remove::<Playing>();
        return;
    }
    commands.entity(lesson).insert_if_new(Playing);
    if !session.mid_edit
        && let Some(ocean) = entry.lesson.as_a::<Ocean>()
    {
        // The frame before may have been hours ago.
        let (now, step) = (&mut ocean.water.time, time.delta_secs_f64().min(0.1));
        let set = waves.run.filter(|[_, reached]| reached == now).map_or(*now, |[set, _]| set);
        *now += step;
        waves.run = Some([set, *now]);
        waker.wake();
    }
}

/// The visit leaves the scene's sea as it was.
fn rewind(_: On<Remove, Visited>, lesson: Single<(&mut Entry, &mut Waves)>) {
    let (mut entry, mut waves) = lesson.into_inner();
    if let (Some([set, reached]), Some(ocean)) = (waves.run.take(), entry.lesson.as_a::<Ocean>())
        && ocean.water.time == reached
    {
        ocean.water.time = set;
    }
}

fn measure_picture(
    mut live: Single<&mut LiveReadouts, (With<Waves>, With<Visited>)>,
    (session, tracer, waker): (Res<Session>, Res<Tracer>, Res<Waker>),
    (mut task, mut measured): (Local<Task<Report>>, Local<Option<Arc<Request>>>),
    mut notices: Notices,
) {
    /// Enough rows for three digits, in a few milliseconds.
    const ROWS: u32 = 54;
    let Some(frame) = tracer.frame.as_ref().filter(|_| session.tab == Tab::Numbers) else { return };
    let size = frame.pictures[0].shown.size;
    live.notes = vec![
        ("frame_time", format!("{:.0} ms", 1e3 * frame.seconds)),
        ("resolution", format!("{}×{}", size.x, size.y)),
    ];
    if let Some(report) = notices.unless_failed(task.take()) {
        live.report = report;
        waker.wake();
    }
    if !task.is_running() && measured.replace(frame.request.clone()).as_ref() != Some(&frame.request) {
        let (world, size) = (frame.world.clone(), UVec2::new((size.x * ROWS / size.y).clamp(1, 4 * ROWS), ROWS));
        *task = Task::compute(&waker, move |_| Ok(Ocean::measure_frame(&world, size)));
    }
}
