//! A pinned picture beside the present one: under a wipe, flipped, or as their difference.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Button, Color32, CursorIcon, Id, Rect, Sense, Stroke, TextureHandle, TextureId, Ui, lerp, pos2};

use super::widgets::texture_of;
use crate::app::tracer::Tracer;
use crate::film::Image;
use crate::film::display::Srgb;
use crate::preview::Pinned;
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
}

#[derive(Resource, Default)]
pub struct Comparison(Option<Pin>);

impl Comparison {
    pub fn wipe(&self) -> Option<(Arc<Image<Srgb>>, f32)> {
        self.0.as_ref().filter(|pin| pin.mode != Mode::Difference).map(|pin| (pin.shown.clone(), pin.share))
    }

    pub fn texture(&self) -> Option<TextureId> {
        self.0.as_ref().map(|pin| pin.texture.id())
    }

    pub fn controls(&mut self, ui: &mut Ui, tracer: &mut Tracer, text: &Text) {
        let pinned = Button::new(text.get(if self.0.is_some() { "unpin" } else { "pin" })).selected(self.0.is_some());
        if ui.add(pinned).on_hover_text(text.tip("pin")).clicked() && self.0.take().is_none() {
            self.0 = tracer.pane(0).and_then(|(picture, _)| {
                let (shown, values) = (Arc::new(picture.shown.clone()), Pinned(Arc::new(picture.values.clone()?)));
                Some(Pin { texture: texture_of(ui, &shown), shown, values, mode: Mode::Wipe, share: 0.5 })
            });
        }
        if let Some(pin) = &mut self.0 {
            for (mode, key) in
                [(Mode::Wipe, "compare-wipe"), (Mode::Flip, "compare-flip"), (Mode::Difference, "compare-difference")]
            {
                if ui.selectable_label(pin.mode == mode, text.get(key)).on_hover_text(text.tip(key)).clicked() {
                    pin.share = if mode != Mode::Flip { 0.5 } else { f32::from(pin.share < 1.0) };
                    pin.mode = mode;
                }
            }
        }
        tracer.against = self.0.as_ref().filter(|pin| pin.mode == Mode::Difference).map(|pin| pin.values.clone());
    }

    /// The wipe's line can be dragged across `picture`.
    pub fn grip(&mut self, ui: &Ui, picture: Rect) {
        let Some(pin) = self.0.as_mut().filter(|pin| pin.mode == Mode::Wipe) else { return };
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
