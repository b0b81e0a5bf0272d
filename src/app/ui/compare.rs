//! A pinned picture beside the present one: under a wipe, flipped, or as their difference.

use std::sync::Arc;

use bevy::prelude::{Resource, World};
use bevy_egui::egui::*;

use super::text;
use super::widgets::{WHOLE_TEXTURE, badge, texture_of};
use crate::app::tracer::Tracer;
use crate::lessons::kit::Figure;
use crate::preview::Pinned;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Wipe,
    Flip,
    Difference,
}

struct Pin {
    texture: TextureHandle,
    values: Pinned,
    mode: Mode,
    /// The share of the width that shows the pinned picture.
    share: f32,
}

#[derive(Resource, Default)]
pub struct Comparison(Option<Pin>);

pub fn controls(ui: &mut Ui, world: &mut World) {
    let (text, mut pin) = (text(world), world.resource_mut::<Comparison>().0.take());
    let pinned = Button::new(text.get(if pin.is_some() { "unpin" } else { "pin" })).selected(pin.is_some());
    if ui.add(pinned).on_hover_text(text.tip("pin")).clicked() && pin.take().is_none() {
        pin = world.resource::<Tracer>().pane(0).and_then(|(picture, _)| {
            let values = Pinned(Arc::new(picture.values.clone()?));
            Some(Pin { texture: texture_of(ui, &picture.shown), values, mode: Mode::Wipe, share: 0.5 })
        });
    }
    if let Some(pin) = &mut pin {
        for (mode, key) in [(Mode::Wipe, "wipe"), (Mode::Flip, "flip"), (Mode::Difference, "difference")] {
            if ui
                .selectable_label(pin.mode == mode, text.of("compare", key))
                .on_hover_text(text.tip(&format!("compare-{key}")))
                .clicked()
            {
                pin.share = if mode != Mode::Flip { 0.5 } else { f32::from(pin.share < 1.0) };
                pin.mode = mode;
            }
        }
    }
    world.resource_mut::<Tracer>().against =
        pin.as_ref().filter(|pin| pin.mode == Mode::Difference).map(|pin| pin.values.clone());
    world.resource_mut::<Comparison>().0 = pin;
}

pub fn paint(ui: &Ui, world: &mut World, rect: Rect) {
    let (text, painter) = (text(world), ui.painter_at(rect));
    if let Some(rms) = world.resource::<Tracer>().frame.as_ref().and_then(|frame| frame.rms_difference) {
        let words = text.with("compare-rms", &[("value", Figure::from(rms).digits(3))]);
        badge(&painter, rect.center_top() + vec2(0.0, 8.0), Align2::CENTER_TOP, words, rect.width());
    }
    let Some(pin) =
        world.resource_mut::<Comparison>().into_inner().0.as_mut().filter(|pin| pin.mode != Mode::Difference)
    else {
        return;
    };
    let edge = lerp(rect.x_range(), pin.share);
    // The vertical field of view is what two pictures of different shapes share.
    let shape = Rect::from_center_size(rect.center(), vec2(rect.height() * pin.texture.aspect_ratio(), rect.height()));
    ui.painter_at(rect.with_max_x(edge)).image(pin.texture.id(), shape, WHOLE_TEXTURE, Color32::WHITE);
    for (shown, anchor, key) in
        [(pin.share > 0.0, Align2::LEFT_TOP, "compare-pinned"), (pin.share < 1.0, Align2::RIGHT_TOP, "compare-now")]
    {
        if shown {
            badge(&painter, anchor.pos_in_rect(&rect.shrink(8.0)), anchor, text.get(key), rect.width());
        }
    }
    if pin.mode == Mode::Wipe {
        let grip =
            ui.interact(Rect::from_x_y_ranges(edge - 8.0..=edge + 8.0, rect.y_range()), Id::new("wipe"), Sense::drag());
        pin.share = (pin.share + grip.on_hover_cursor(CursorIcon::ResizeHorizontal).drag_delta().x / rect.width())
            .clamp(0.02, 0.98);
        painter.vline(edge, rect.y_range(), Stroke::new(1.5, Color32::WHITE));
        painter.circle(
            pos2(edge, rect.center().y),
            7.0,
            Color32::WHITE,
            Stroke::new(1.0, Color32::from_black_alpha(120)),
        );
    }
}
