//! Draws a lesson's diagram in the theme's inks.

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{Pos2, Sense, Shape, Stroke, Ui, vec2};

use super::{formula, theme};
use crate::lessons::kit::{Diagram, Mark};

pub fn show(ui: &mut Ui, diagram: &Diagram) {
    let scale = ui.available_width().min(460.0) / Diagram::SIZE.x;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), Diagram::SIZE.y * scale), Sense::hover());
    let place = |point: &glam::Vec2| rect.center_bottom() + vec2(point.x - 0.5 * Diagram::SIZE.x, -point.y) * scale;
    let placed = |points: &[glam::Vec2]| points.iter().map(place).collect::<Vec<Pos2>>();
    let painter = ui.painter_at(rect);
    for (ink, mark) in &diagram.0 {
        let color = theme::colors(ui).ink(*ink);
        let stroke = Stroke::new(1.3, color);
        match mark {
            Mark::Line(points) => _ = painter.line(placed(points), stroke),
            Mark::Dashed(points) => painter.extend(Shape::dashed_line(&placed(points), stroke, 4.0, 3.0)),
            Mark::Arrow(points) => {
                let points = placed(points);
                if let [.., from, tip] = points[..] {
                    let barb = |angle| tip + Rot2::from_angle(angle) * (from - tip).normalized() * 8.0;
                    painter.add(Shape::convex_polygon(vec![tip, barb(-0.36), barb(0.36)], color, Stroke::NONE));
                }
                painter.line(points, stroke);
            }
            Mark::Area(corners) => {
                _ = painter.add(Shape::convex_polygon(
                    placed(corners),
                    color.gamma_multiply(0.22),
                    Stroke::new(1.0, color.gamma_multiply(0.6)),
                ))
            }
            Mark::Dot(centre, radius) => _ = painter.circle_filled(place(centre), radius * scale, color),
            Mark::Formula(centre, tex) => formula::centred(ui, tex, place(centre), (4.2 * scale).max(12.0), color),
        }
    }
}
