//! Draws a lesson's diagram in the theme's inks, and lets its grips set the lesson's parameters.

use bevy::ecs::change_detection::Mut;
use bevy_egui::egui::emath::{RectTransform, Rot2};
use bevy_egui::egui::*;

use super::widgets::{card, note};
use super::{formula, theme};
use crate::document::Entry;
use crate::lessons::kit::{Diagram, Grip, Ink, Mark};
use crate::parameters::{Slot, Value};
use crate::text::Text;

/// With its caption.
pub fn show(ui: &mut Ui, entry: &mut Mut<Entry>, text: &Text) {
    let diagram = entry.lesson.diagram();
    if diagram == Diagram::default() {
        return;
    }
    card(ui, |ui| {
        let scale = ui.available_width().min(460.0) / Diagram::SIZE.x;
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), Diagram::SIZE.y * scale), Sense::hover());
        let canvas = Rect::from_min_max(pos2(0.0, Diagram::SIZE.y), pos2(Diagram::SIZE.x, 0.0));
        let rect = Rect::from_center_size(room.center(), vec2(Diagram::SIZE.x * scale, room.height()));
        let to_screen = RectTransform::from_to(canvas, rect);
        diagram.marks.iter().for_each(|(ink, mark)| paint(ui, to_screen, *ink, mark));
        let mut lesson = entry.lesson.clone();
        for mut field in lesson.fields() {
            let Some(grip) = diagram.grips.iter().find(|grip| grip.key == field.key) else { continue };
            if let Some(value) = drag(ui, to_screen, grip, text.of(field.group, field.key), text) {
                let is_whole = matches!(field.slot, Slot::Count(_));
                _ = field.set(&if is_whole { Value::Whole(value.round() as i64) } else { Value::Number(value) });
            }
        }
        if *lesson != *entry.lesson {
            entry.lesson = lesson;
        }
        note(ui, text.get("diagram"));
    });
}

fn placed(to_screen: RectTransform, point: glam::Vec2) -> Pos2 {
    to_screen * pos2(point.x, point.y)
}

/// The value that it has been dragged to.
fn drag(ui: &Ui, to_screen: RectTransform, grip: &Grip, name: String, text: &Text) -> Option<f64> {
    let (at, colors) = (placed(to_screen, grip.at), theme::colors(ui));
    let response = ui.interact(Rect::from_center_size(at, Vec2::splat(20.0)), ui.id().with(grip.key), Sense::drag());
    let label = text.with("drag-grip", &[("name", name)]);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &label));
    let is_held = response.hovered() || response.dragged();
    if is_held {
        let track = grip.track.iter().map(|(_, point)| placed(to_screen, *point)).collect();
        ui.painter().line(track, Stroke::new(3.0, colors.strong.gamma_multiply(0.25)));
    }
    ui.painter().circle_filled(at, if is_held { 10.0 } else { 8.0 }, colors.strong.gamma_multiply(0.18));
    ui.painter().circle(at, 4.5, colors.strong, Stroke::new(1.0, colors.card));
    let response = response.on_hover_cursor(CursorIcon::Grab).on_hover_text(label);
    let pointer =
        to_screen.inverse() * response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO)?;
    Some(grip.value_near(glam::Vec2::new(pointer.x, pointer.y)))
}

fn paint(ui: &Ui, to_screen: RectTransform, ink: Ink, mark: &Mark) {
    let (rect, scale, color) = (*to_screen.to(), to_screen.scale().x, theme::colors(ui).ink(ink));
    let all = |points: &[glam::Vec2]| points.iter().map(|point| placed(to_screen, *point)).collect::<Vec<Pos2>>();
    let (painter, stroke) = (ui.painter_at(rect), Stroke::new(1.3, color));
    match mark {
        Mark::Line(points) => _ = painter.line(all(points), stroke),
        Mark::Dashed(points) => painter.extend(Shape::dashed_line(&all(points), stroke, 4.0, 3.0)),
        Mark::Arrow(points) => {
            let points = all(points);
            if let [.., from, tip] = points[..] {
                let barb = |angle| tip + Rot2::from_angle(angle) * (from - tip).normalized() * 8.0;
                painter.add(Shape::convex_polygon(vec![tip, barb(-0.36), barb(0.36)], color, Stroke::NONE));
            }
            painter.line(points, stroke);
        }
        Mark::Area(corners) => {
            let outline = Stroke::new(1.0, color.gamma_multiply(0.6));
            painter.add(Shape::convex_polygon(all(corners), color.gamma_multiply(0.22), outline));
        }
        // A mesh has no soft edge, so shades that meet leave no seam.
        Mark::Shade(corners, opacity) => {
            let mut mesh = Mesh::default();
            all(corners).into_iter().for_each(|corner| mesh.colored_vertex(corner, color.gamma_multiply(*opacity)));
            (2..corners.len() as u32).for_each(|corner| mesh.add_triangle(0, corner - 1, corner));
            painter.add(mesh);
        }
        Mark::Dot(centre, radius) => _ = painter.circle_filled(placed(to_screen, *centre), radius * scale, color),
        Mark::Formula(centre, tex) => formula::centred(ui, tex, placed(to_screen, *centre), 4.2 * scale, color),
        Mark::Label(centre, words) => {
            let galley = painter.layout_no_wrap(words.clone(), FontId::proportional(3.5 * scale), color);
            let corner = placed(to_screen, *centre) - 0.5 * galley.size();
            painter.galley(corner.min(rect.max - galley.size()).max(rect.min), galley, color);
        }
    }
}
