//! The probed pixel, whose paths are traced off the interface's thread.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;

use super::notices::Notices;
use super::schedule::Waker;
use super::session::{Session, Side};
use super::task::Task;
use super::tracer::Tracer;
use super::visit::{Opened, Visit};
use crate::preview::{Happening, PixelProbe, RECORDED, Step};
use crate::scene::{Key, Object};
use crate::transport::{Source, World};

#[derive(Event)]
pub struct ProbePixel {
    pub pane: usize,
    pub pixel: UVec2,
}

pub struct Probed {
    pub probe: PixelProbe,
    pub world: Arc<World>,
    /// Those that its paths have met, by their numbers.
    pub objects: HashMap<u32, (Key, Object)>,
}

#[derive(Resource, Default)]
pub struct Probing {
    task: Task<Probed>,
    pub found: Option<Arc<Probed>>,
    /// The path and the step of it that are picked out.
    pub path: usize,
    pub step: usize,
    /// The next result is drawn on the picture, but does not take the right panel.
    pub leaves_panel: bool,
}

impl Probing {
    pub fn picked_step(&self) -> Option<&Step> {
        self.found.as_ref()?.probe.paths.get(self.path)?.get(self.step)
    }

    /// At its first event that has something to show: photons, or else a lobe.
    pub fn pick_path(&mut self, path: usize) {
        let steps = self.found.as_ref().map_or(&[][..], |found| &found.probe.paths[path]);
        let first = |wanted: fn(&Step) -> bool| steps.iter().take(8).position(wanted);
        let step = first(|step| step.happening == Happening::Photons).or(first(|step| step.lobe.is_some()));
        (self.path, self.step) = (path, step.unwrap_or(0));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Probing>()
        .add_observer(start)
        .add_observer(|_: On<Opened>, mut probing: ResMut<Probing>| *probing = Probing::default())
        .add_observer(|_: On<Visit>, mut probing: ResMut<Probing>| *probing = Probing::default())
        .add_systems(Update, finish);
}

/// The same samples as the pane has, or more where the plain picture has only just begun.
fn start(wanted: On<ProbePixel>, tracer: Res<Tracer>, waker: Res<Waker>, mut probing: ResMut<Probing>) {
    let Some(frame) = &tracer.frame else { return };
    let (request, world, (exposure, _)) =
        (frame.request.clone(), frame.world_behind(wanted.pane), frame.request.view.behind(wanted.pane));
    let (samples, pixel) = (frame.samples.max(RECORDED).min(exposure.samples), wanted.pixel.min(request.size - 1));
    probing.task = Task::compute(&waker, move |_| {
        let probe =
            PixelProbe::new(&world, request.scene.camera.position, exposure.settings, request.size, pixel, samples);
        let all: Vec<_> = request.scene.objects.keys().zip(request.scene.objects.iter()).collect();
        let lamp = |step: &Step| if let Source::Lamp { object } = step.mis?.source { Some(object) } else { None };
        let met = probe.paths.iter().flatten().flat_map(|step| [step.object, lamp(step)]).flatten();
        let mut objects = HashMap::new();
        for (number, &(key, object)) in met.filter_map(|number| Some((number, all.get(world.owner(number) as usize)?)))
        {
            objects.entry(number).or_insert_with(|| (key, object.clone()));
        }
        Ok(Probed { probe, world, objects })
    });
}

fn finish(mut probing: ResMut<Probing>, mut session: ResMut<Session>, mut notices: Notices) {
    if let Some(found) = notices.unless_failed(probing.task.take()) {
        probing.found = Some(Arc::new(found));
        if !std::mem::take(&mut probing.leaves_panel) {
            session.side = Side::Probe;
        }
        probing.pick_path(0);
    }
}
