//! The probed pixel, whose paths are traced off the interface's thread.

use std::sync::Arc;

use bevy::prelude::{App, ResMut, Resource, Update, World};
use glam::UVec2;

use super::session::Session;
use super::task::Task;
use super::tracer::Tracer;
use crate::preview::{Content, PixelProbe, RECORDED};
use crate::scene::Scene;

#[derive(Resource, Default)]
pub struct Probing {
    task: Option<Task<(PixelProbe, Arc<Scene>)>>,
    /// With the scene that it is of.
    pub found: Option<Arc<(PixelProbe, Arc<Scene>)>>,
    /// The path and the step of it that are picked out.
    pub path: usize,
    pub step: usize,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Probing>().add_systems(Update, finish);
}

/// The same samples as the pane has, or more where the plain picture has only just begun.
pub fn start(world: &mut World, pane: usize, pixel: UVec2) {
    let Some(frame) = &world.resource::<Tracer>().frame else { return };
    let (request, traced) = (frame.request.clone(), frame.world.clone());
    let film = match request.view.panes.get(pane).map(|pane| pane.content) {
        Some(Content::Light(film, _) | Content::Difference(_, film, _) | Content::StandardError(film)) => film,
        _ => 0,
    };
    let exposure = request.view.exposures[film];
    let (samples, pixel) = (frame.samples.max(RECORDED).min(exposure.samples), pixel.min(request.size - 1));
    let task = Task::compute(world.resource(), move || {
        let probe =
            PixelProbe::new(&traced, request.scene.camera.position, exposure.settings, request.size, pixel, samples);
        Ok((probe, request.scene.clone()))
    });
    world.resource_mut::<Probing>().task = Some(task);
}

fn finish(mut probing: ResMut<Probing>, mut session: ResMut<Session>) {
    if let Some(found) = Task::take(&mut probing.task).and_then(|outcome| session.unless_failed(outcome)) {
        *probing = Probing { found: Some(Arc::new(found)), ..Probing::default() };
    }
}
