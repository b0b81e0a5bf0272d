//! The tracer plugin: hands the extracted scene to the worker, and writes its frames into textures.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};

use super::entities::Extracted;
use super::exporting::Exporting;
use super::session::{Notice, Session};
use super::{Step, Waker};
use crate::lessons::Entry;
use crate::preview::{Frame, Picture, Pinned, Preview, Request, View};
use crate::scene::Display;

#[derive(Resource)]
pub struct Tracer {
    preview: Preview,
    /// The latest frame. It may be of an earlier request.
    pub frame: Option<Frame>,
    /// What the picture is shown as a difference from.
    pub against: Option<Pinned>,
    /// One for each pane.
    textures: Vec<(Handle<Image>, egui::TextureId)>,
}

impl Tracer {
    pub fn pane(&self, pane: usize) -> Option<(&Picture, egui::TextureId)> {
        Some((self.frame.as_ref()?.pictures.get(pane)?, self.textures.get(pane)?.1))
    }
}

pub fn plugin(app: &mut App) {
    let waker = app.world().resource::<Waker>().clone();
    app.insert_resource(Tracer {
        preview: Preview::start(move || waker.wake()),
        frame: None,
        against: None,
        textures: Vec::new(),
    })
    .add_systems(Update, upload_frame)
    .add_systems(Last, request_picture.in_set(Step::Trace));
}

/// A lesson's own panes, or else the one that the user has chosen.
pub fn view_of(open: Option<&Entry>, session: &Session) -> View {
    open.map(|entry| entry.lesson.view())
        .filter(|view| view.panes.len() > 1)
        .unwrap_or_else(|| View::showing(session.shown))
}

fn request_picture(
    mut tracer: ResMut<Tracer>,
    scene: Res<Extracted>,
    session: Res<Session>,
    (display, exporting): (Res<Display>, Res<Exporting>),
    lessons: Query<&Entry>,
) {
    let view = view_of(lessons.iter().find(|entry| Some(entry.id()) == session.open_lesson), &session);
    let against = tracer.against.clone().filter(|_| view.panes.len() == 1);
    // An export gets all the cores.
    let resting = session.paused || session.hidden || exporting.progress().is_some();
    tracer.preview.request(Request {
        scene: scene.0.clone(),
        size: session.pane_size.max(UVec2::ONE),
        view,
        look: display.look(),
        denoise: display.denoise,
        against,
        paused: resting || session.pane_size.min_element() == 0,
        restarts: session.restarts,
    });
}

fn upload_frame(
    mut tracer: ResMut<Tracer>,
    mut session: ResMut<Session>,
    mut images: ResMut<Assets<Image>>,
    mut known: ResMut<EguiUserTextures>,
) -> Result {
    let frame = match tracer.preview.take_frame() {
        None => return Ok(()),
        Some(Ok(frame)) => frame,
        Some(Err(cause)) => {
            session.notice = Some(Notice::Failed(session.text().with("worker-failed", &[("cause", cause)])));
            return Ok(());
        }
    };
    while tracer.textures.len() < frame.pictures.len() {
        let handle = images.reserve_handle();
        let id = known.add_image(EguiTextureHandle::Strong(handle.clone()));
        tracer.textures.push((handle, id));
    }
    for (Picture { shown, .. }, (handle, _)) in frame.pictures.iter().zip(&tracer.textures) {
        let size = Extent3d { width: shown.size.x, height: shown.size.y, depth_or_array_layers: 1 };
        let bytes = shown.pixels.as_flattened().to_vec();
        let mut image =
            Image::new(size, TextureDimension::D2, bytes, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
        image.sampler = ImageSampler::linear();
        images.insert(handle, image)?;
    }
    tracer.frame = Some(frame);
    Ok(())
}
