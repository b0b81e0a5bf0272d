//! A pinned picture beside the present one: under a wipe, flipped, or as their difference.

use std::sync::Arc;

use anyhow::Context;
use bevy::ecs::prelude::*;
use bevy_egui::egui::{Button, Color32, CursorIcon, Id, Rect, Sense, Stroke, TextureHandle, TextureId, Ui, lerp, pos2};

use super::slide::Wipe;
use super::widgets::texture_of;
use crate::app::notices::Notices;
use crate::app::scene::Extracted;
use crate::app::schedule::Waker;
use crate::app::session::Session;
use crate::app::task::Task;
use crate::app::tracer::Tracer;
use crate::app::visit::Visit;
use crate::film::Image;
use crate::film::display::Srgb;
use crate::lessons::kit::Lesson;
use crate::preview::{Picture, Pinned, View, still};
use crate::scene::Display;
use crate::text::Text;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Wipe,
    Flip,
    Difference,
}

struct Pin {
    shown: Arc<Image<Srgb>>,
    texture: TextureHandle,
    values: Pinned,
    mode: Mode,
    /// The share of the width that shows the pinned picture.
    share: f32,
    /// It is of the state before a lesson's step, and not the user's own.
    is_earlier_state: bool,
}

impl Pin {
    fn of(ui: &Ui, picture: &Picture, is_earlier_state: bool) -> Option<Self> {
        let (shown, values) = (Arc::new(picture.shown.clone()), Pinned(Arc::new(picture.values.clone()?)));
        Some(Self { texture: texture_of(ui, &shown), shown, values, mode: Mode::Wipe, share: 0.5, is_earlier_state })
    }
}

#[derive(Resource, Default)]
pub struct Comparison {
    pin: Option<Pin>,
    earlier_state: Task<Picture>,
}

/// Pins a picture of the open lesson in this state.
#[derive(Event)]
pub struct WipeAgainst(pub Box<dyn Lesson>);

pub fn trace_earlier_state(
    wanted: On<WipeAgainst>,
    (extracted, session, waker): (Res<Extracted>, Res<Session>, Res<Waker>),
    mut comparison: ResMut<Comparison>,
) {
    let (mut document, size) = (extracted.document.clone(), session.pane_size.max(glam::UVec2::ONE));
    let Some(index) = document.visited() else { return };
    document.lessons[index].lesson = wanted.0.clone();
    document.scene.camera = document.lessons[index].viewpoint();
    let seen = document.visiting(index);
    let look = Display { exposure: seen.display.exposure + extracted.brightening, ..seen.display }.look();
    comparison.earlier_state = Task::compute(&waker, move |progress| {
        let (scene, mut view) = (seen.compose(), View::plain());
        let mut with = |samples| {
            view.exposures[0].samples = samples;
            let pictures =
                still(&scene, &view, (size, &look), seen.display.denoise, &|| progress.is_cancelled(), &|_| ());
            anyhow::Ok(pictures.context("the picture did not finish")?.remove(0))
        };
        for samples in [2, 12] {
            progress.post(with(samples)?);
        }
        with(64)
    });
}

pub fn drop_earlier_state(_: On<Visit>, mut comparison: ResMut<Comparison>) {
    comparison.earlier_state = Task::default();
    comparison.pin.take_if(|pin| pin.is_earlier_state);
}

impl Comparison {
    pub fn wipe(&self) -> Option<Wipe> {
        let pin = self.pin.as_ref().filter(|pin| pin.mode != Mode::Difference)?;
        let label = if pin.is_earlier_state { "column-before" } else { "compare-pinned" };
        Some(Wipe { pinned: pin.shown.clone(), share: pin.share, label })
    }

    /// Takes the earlier state's newest picture, and leaves the wipe as the user has set it.
    pub fn receive(&mut self, ui: &Ui, notices: &mut Notices) {
        if let Some(pin) =
            notices.unless_failed(self.earlier_state.take()).and_then(|picture| Pin::of(ui, &picture, true))
        {
            let (mode, share) = self
                .pin
                .as_ref()
                .filter(|old| old.is_earlier_state)
                .map_or((pin.mode, pin.share), |old| (old.mode, old.share));
            self.pin = Some(Pin { mode, share, ..pin });
            ui.ctx().request_repaint();
        }
    }

    pub fn texture(&self) -> Option<TextureId> {
        self.pin.as_ref().map(|pin| pin.texture.id())
    }

    pub fn controls(&mut self, ui: &mut Ui, tracer: &mut Tracer, text: &Text) {
        let pinned =
            Button::new(text.get(if self.pin.is_some() { "unpin" } else { "pin" })).selected(self.pin.is_some());
        if ui.add(pinned).on_hover_text(text.tip("pin")).clicked() {
            self.earlier_state = Task::default();
            if self.pin.take().is_none() {
                self.pin = tracer.pane(0).and_then(|(picture, _)| Pin::of(ui, picture, false));
            }
        }
        if let Some(pin) = &mut self.pin {
            for (mode, key) in
                [(Mode::Wipe, "compare-wipe"), (Mode::Flip, "compare-flip"), (Mode::Difference, "compare-difference")]
            {
                if ui.selectable_label(pin.mode == mode, text.get(key)).on_hover_text(text.tip(key)).clicked() {
                    pin.share = if mode != Mode::Flip { 0.5 } else { f32::from(pin.share < 1.0) };
                    pin.mode = mode;
                }
            }
        }
        tracer.against = self.pin.as_ref().filter(|pin| pin.mode == Mode::Difference).map(|pin| pin.values.clone());
    }

    /// The wipe's line can be dragged across `picture`.
    pub fn grip(&mut self, ui: &Ui, picture: Rect) {
        let Some(pin) = self.pin.as_mut().filter(|pin| pin.mode == Mode::Wipe) else { return };
        let edge = lerp(picture.x_range(), pin.share);
        let grip = ui.interact(
            Rect::from_x_y_ranges(edge - 8.0..=edge + 8.0, picture.y_range()),
            Id::new("wipe"),
            Sense::drag(),
        );
        pin.share = (pin.share + grip.on_hover_cursor(CursorIcon::ResizeHorizontal).drag_delta().x / picture.width())
            .clamp(0.02, 0.98);
        ui.painter().circle(
            pos2(edge, picture.center().y),
            7.0,
            Color32::WHITE,
            Stroke::new(1.0, Color32::from_black_alpha(120)),
        );
    }
}
