//! The same few pixels of every pane, enlarged, with the middle one's value.

use bevy_egui::egui::*;
use glam::IVec2;

use super::widgets::color;
use crate::preview::Picture;

const RADIUS: i32 = 7;

/// `at` is a share of the pane's width and height, so that it means the same at any resolution.
pub fn show(ui: &mut Ui, at: glam::Vec2, picture: &Picture, pane: Rect, square: Rect) {
    let Some(values) = &picture.values else { return };
    let (size, side) = (picture.shown.size.as_vec2(), 2 * RADIUS + 1);
    let (centre, mut enlarged) = ((at * size).as_ivec2(), Mesh::default());
    for place in (0..side * side).map(|at| IVec2::new(at % side, at / side)) {
        let [from, to] =
            [place, place + 1].map(|corner| square.lerp_inside(vec2(corner.x as f32, corner.y as f32) / side as f32));
        enlarged.add_colored_rect(Rect::from_min_max(from, to), color(picture.shown.clamped(centre + place - RADIUS)));
    }
    ui.painter().add(enlarged);

    let outline = |painter: &Painter, rect: Rect| {
        painter.rect_stroke(rect, 0.0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Outside);
        painter.rect_stroke(
            rect.expand(1.0),
            0.0,
            Stroke::new(1.0, Color32::from_black_alpha(150)),
            StrokeKind::Outside,
        );
    };
    outline(ui.painter(), Rect::from_center_size(square.center(), square.size() / side as f32));
    let pixel = pane.size() / vec2(size.x, size.y);
    let middle = pane.min + pixel * vec2(centre.x as f32 + 0.5, centre.y as f32 + 0.5);
    outline(&ui.painter_at(pane), Rect::from_center_size(middle, pixel * side as f32));

    let [red, green, blue] = values.clamped(centre).to_array().map(|value| format!("{value:.3}").replace('-', "−"));
    let strip = square.with_min_y(square.bottom() - 15.0);
    ui.painter().rect_filled(strip, 0.0, Color32::from_black_alpha(190));
    let shown = RichText::new(format!("{red} {green} {blue}"))
        .size((square.width() / 10.0).clamp(8.0, 12.0))
        .color(Color32::WHITE);
    ui.put(strip, Label::new(shown).truncate());
}
