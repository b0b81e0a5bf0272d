//! Typeset TeX: RaTeX lays it out, and egui draws KaTeX's glyphs, so it is sharp at any scale.

use std::sync::Arc;

use bevy_egui::egui::epaint::CubicBezierShape;
use bevy_egui::egui::*;
use ratex_layout::{LayoutOptions, layout, to_display_list};
use ratex_types::display_item::{DisplayItem, DisplayList};
use ratex_types::math_style::MathStyle;
use ratex_types::path_command::PathCommand;

use super::{fonts, theme};

const MAX_BYTES: usize = 1000;

pub fn typeset(tex: &str, inline: bool) -> Result<DisplayList, String> {
    // The typesetter recurses into every group.
    if tex.len() > MAX_BYTES {
        return Err(format!("a formula may have at most {MAX_BYTES} bytes"));
    }
    let options = LayoutOptions::default().with_style(if inline { MathStyle::Text } else { MathStyle::Display });
    Ok(to_display_list(&layout(&ratex_parser::parse(tex).map_err(|error| error.to_string())?, &options)))
}

/// A formula that cannot be set is shown as it was typed, so that its author can see which it is.
fn cached(ui: &Ui, tex: &str, inline: bool) -> Arc<DisplayList> {
    let as_typed = || {
        let typed = String::from_iter(
            tex.chars().take(120).map(|each| if each == '|' || each.is_control() { ' ' } else { each }),
        );
        typeset(&format!("\\verb|?? {typed} ??|"), true).unwrap_or_default()
    };
    let make = || Arc::new(typeset(tex, inline).unwrap_or_else(|_| as_typed()));
    ui.data_mut(|data| data.get_temp_mut_or_insert_with(Id::new((tex, inline)), make).clone())
}

fn size(list: &DisplayList) -> Vec2 {
    vec2(list.width as f32, list.total_height() as f32)
}

fn inline_em(ui: &Ui) -> f32 {
    1.14 * TextStyle::Body.resolve(ui.style()).size
}

pub fn inline_width(ui: &Ui, tex: &str) -> f32 {
    size(&cached(ui, tex, true)).x * inline_em(ui) + 2.0
}

/// It starts at a point on the baseline of the text round it.
pub fn inline(ui: &Ui, tex: &str, start: Pos2) {
    let (list, em) = (cached(ui, tex, true), inline_em(ui));
    paint(ui, &list, start + vec2(1.0, -list.height as f32 * em), em, theme::colors(ui).strong);
}

/// Centred on a line of its own, and shrunk if it is too wide.
pub fn display(ui: &mut Ui, tex: &str) {
    let list = cached(ui, tex, false);
    let em = (ui.available_width() / size(&list).x).min(17.0);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), size(&list).y * em + 8.0), Sense::hover());
    paint(ui, &list, rect.center() - 0.5 * em * size(&list), em, theme::colors(ui).strong);
}

pub fn centred(ui: &Ui, tex: &str, centre: Pos2, em: f32, color: Color32) {
    let list = cached(ui, tex, true);
    paint(ui, &list, centre - 0.5 * em * size(&list), em, color);
}

fn baseline(galley: &Galley) -> f32 {
    galley.rows.first().and_then(|row| row.glyphs.first()).map_or(0.0, |glyph| glyph.pos.y)
}

fn paint(ui: &Ui, list: &DisplayList, corner: Pos2, em: f32, color: Color32) {
    if !ui.is_rect_visible(Rect::from_min_size(corner, size(list) * em)) {
        return;
    }
    let scaled = |x: f64, y: f64| vec2(x as f32, y as f32) * em;
    for item in &list.items {
        match *item {
            DisplayItem::GlyphPath { x, y, scale, ref font, char_code, .. } => {
                let family = fonts::MATHS.into_iter().find(|known| known == font).unwrap_or(fonts::MATHS[0]);
                let font = FontId::new(em * scale as f32, FontFamily::Name(family.into()));
                let galley = ui.painter().layout_no_wrap(char::from_u32(char_code).unwrap_or(' ').into(), font, color);
                ui.painter().galley(corner + scaled(x, y) - vec2(0.0, baseline(&galley)), galley, color);
            }
            DisplayItem::Line { x, y, width, thickness, .. } => {
                let start = corner + scaled(x, y);
                ui.painter().line_segment(
                    [start, start + scaled(width, 0.0)],
                    Stroke::new((thickness as f32 * em).max(1.0), color),
                );
            }
            DisplayItem::Rect { x, y, width, height, .. } => {
                ui.painter().rect_filled(Rect::from_min_size(corner + scaled(x, y), scaled(width, height)), 0.0, color);
            }
            // Tall roots, wide accents and braces are so thin that their outlines will do.
            DisplayItem::Path { x, y, ref commands, .. } => {
                outline(ui, commands, |across, down| corner + scaled(x + across, y + down), Stroke::new(0.7, color))
            }
        }
    }
}

fn outline(ui: &Ui, commands: &[PathCommand], place: impl Fn(f64, f64) -> Pos2, stroke: Stroke) {
    let (mut start, mut pen) = (Pos2::ZERO, Pos2::ZERO);
    for command in commands {
        let points = match *command {
            PathCommand::MoveTo { x, y } => {
                (start, pen) = (place(x, y), place(x, y));
                continue;
            }
            PathCommand::Close => [pen, pen, start, start],
            PathCommand::LineTo { x, y } => [pen, pen, place(x, y), place(x, y)],
            PathCommand::QuadTo { x1, y1, x, y } => {
                [pen, pen.lerp(place(x1, y1), 2.0 / 3.0), place(x, y).lerp(place(x1, y1), 2.0 / 3.0), place(x, y)]
            }
            PathCommand::CubicTo { x1, y1, x2, y2, x, y } => [pen, place(x1, y1), place(x2, y2), place(x, y)],
        };
        let curve = CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke);
        ui.painter().line((0..=8).map(|step| curve.sample(step as f32 / 8.0)).collect(), stroke);
        pen = points[3];
    }
}
