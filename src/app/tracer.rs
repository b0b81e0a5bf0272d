//! The tracer plugin: hands the extracted scene to the worker, and writes its frames into textures.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};

use super::exporting::Exporting;
use super::notices::Notices;
use super::scene::Extracted;
use super::schedule::{Step, Waker};
use super::session::Session;
use crate::preview::{Frame, Picture, Pinned, Preview, Request};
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

fn request_picture(
    mut tracer: ResMut<Tracer>,
    extracted: Res<Extracted>,
    session: Res<Session>,
    exporting: Res<Exporting>,
) {
    let (view, display) = (extracted.seen.view(session.shown), &extracted.seen.display);
    let against = tracer.against.clone().filter(|_| view.panes.len() == 1);
    tracer.preview.request(Request {
        scene: extracted.scene.clone(),
        size: session.pane_size.max(UVec2::ONE),
        view,
        look: Display { exposure: display.exposure + extracted.brightening, ..*display }.look(),
        denoise: display.denoise,
        against,
        // An export gets all the cores.
        paused: session.is_resting() || exporting.progress().is_some(),
        restarts: session.restarts,
    });
}

fn upload_frame(
    mut tracer: ResMut<Tracer>,
    mut notices: Notices,
    mut images: ResMut<Assets<Image>>,
    mut known: ResMut<EguiUserTextures>,
) -> Result {
    let frame = match tracer.preview.take_frame() {
        None => return Ok(()),
        Some(Ok(frame)) => frame,
        Some(Err(cause)) => {
            notices.failed(notices.text.with("worker-failed", &[("cause", cause)]));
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
        image.sampler =
            if frame.request.view.enlargement.is_some() { ImageSampler::nearest() } else { ImageSampler::linear() };
        images.insert(handle, image)?;
    }
    tracer.frame = Some(frame);
    Ok(())
}
