//! The measured region of the picture. It is measured again whenever the picture starts again.

use std::sync::Arc;

use bevy::prelude::*;

use super::notices::Notices;
use super::schedule::{Step, Waker};
use super::session::Session;
use super::task::Task;
use super::tracer::Tracer;
use super::visit::{Opened, Visit};
use crate::parameters::Value;
use crate::preview::{Exposure, Part, Reading, measure_region};
use crate::scene::{Display, Keys, Sampling, Scene};

/// What a curve is of.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub scene: Arc<Scene>,
    /// The keys in which its pane differs from that.
    pub changes: Vec<(String, Value)>,
    pub light: (Exposure, Part),
    pub size: UVec2,
    /// The top left and the bottom right pixel.
    pub pixels: [UVec2; 2],
}

impl Subject {
    pub fn sampling(&self) -> Sampling {
        let mut keys = Keys {
            scene: &mut Scene { sampling: self.scene.sampling.clone(), ..Scene::default() },
            display: &mut Display::default(),
        };
        self.changes
            .iter()
            .filter(|(path, _)| path.starts_with("sampling."))
            .for_each(|(path, value)| _ = keys.set(path, value));
        keys.scene.sampling.clone()
    }
}

#[derive(Clone)]
pub struct Curve {
    pub subject: Subject,
    /// At 1, 2, 4… samples.
    pub readings: Vec<Reading>,
}

#[derive(Resource, Default)]
pub struct Measuring {
    /// As shares of a pane's width and height, and the pane.
    pub region: Option<(Rect, usize)>,
    pub curve: Option<Curve>,
    pub pinned: Vec<Curve>,
    task: Task<Vec<Reading>>,
}

impl Measuring {
    pub fn is_running(&self) -> bool {
        self.task.is_running()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Measuring>()
        .add_observer(|_: On<Opened>, mut measuring: ResMut<Measuring>| *measuring = Measuring::default())
        .add_observer(|_: On<Visit>, mut measuring: ResMut<Measuring>| *measuring = Measuring::default())
        .add_systems(Update, receive)
        .add_systems(Last, follow_picture.in_set(Step::Trace));
}

fn follow_picture(mut measuring: ResMut<Measuring>, tracer: Res<Tracer>, session: Res<Session>, waker: Res<Waker>) {
    let (Some((region, pane)), Some(frame)) = (measuring.region, &tracer.frame) else { return };
    let size = frame.request.size;
    let pixels = [region.min, region.max].map(|share| (share * size.as_vec2()).as_uvec2().min(size - 1));
    let view = &frame.request.view;
    let changes = view.changes.get(view.film_behind(pane)).cloned().unwrap_or_default();
    let subject = Subject { scene: frame.request.scene.clone(), changes, light: view.behind(pane), size, pixels };
    if measuring.curve.as_ref().is_some_and(|curve| curve.subject == subject) {
        return;
    }
    (measuring.curve, measuring.task) = (None, Task::default());
    // While the scene or the region is still moving, the picture needs the processor more.
    if frame.pictures[0].shown.size != size || session.mid_edit {
        return;
    }
    let (world, light) = (frame.world_behind(pane), subject.light);
    measuring.curve = Some(Curve { subject, readings: Vec::new() });
    measuring.task = Task::compute(&waker, move |progress| {
        let mut readings = Vec::new();
        measure_region(&world, light, size, pixels, &|| progress.is_cancelled(), |reading| {
            readings.push(reading);
            progress.post(readings.clone());
        });
        Ok(readings)
    });
}

fn receive(mut measuring: ResMut<Measuring>, mut notices: Notices) {
    if let (Some(readings), Some(curve)) = (notices.unless_failed(measuring.task.take()), &mut measuring.curve) {
        curve.readings = readings;
    }
}
