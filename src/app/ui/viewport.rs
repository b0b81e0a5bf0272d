//! The picture, or a lesson's panes, and the input that flies the camera.

use bevy::prelude::World;
use bevy_egui::egui::*;

use super::magnifier::{self, Magnifier};
use super::overlay::{self, Window3d};
use super::theme::colors;
use super::widgets::{WHOLE_TEXTURE, badge, color, paint_gradient, paint_pixels};
use super::{bars, compare, open_lesson, pointer, probe, text};
use crate::app::flight::Flight;
use crate::app::session::Session;
use crate::app::study::Study;
use crate::app::tracer::{Tracer, view_of};
use crate::film::display::Palette;
use crate::lessons::kit::{Figure, Inset};
use crate::preview::View;
use crate::text::Text;

const GAP: f32 = 6.0;
const TITLE_HEIGHT: f32 = 22.0;
const CAPTION_HEIGHT: f32 = 17.0;

/// Where one pane's parts go.
struct Cell {
    title: Rect,
    picture: Rect,
    /// The row of small figures: the magnifier first.
    insets: Rect,
}

pub fn show(ui: &mut Ui, world: &mut World) {
    let entry = open_lesson(world);
    let view = view_of(entry.as_ref(), world.resource());
    let text = entry.as_ref().map_or(text(world), |entry| entry.lesson.text(text(world).language));
    let strip = Frame::new().fill(colors(ui).panel).inner_margin(Margin::symmetric(8, 4));
    Panel::top("tools").frame(strip).show(ui, |ui| pointer::tools(ui, world, view.panes.len() == 1));
    let (whole, response) = ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, text.get("canvas")));
    pointer::steer(ui, &response, &mut world.resource_mut::<Flight>());

    let cells = lay_out(whole, view.panes.len(), ui.pixels_per_point());
    let size = (cells[0].picture.size() * ui.pixels_per_point()).round();
    world.resource_mut::<Session>().pane_size = glam::Vec2::new(size.x, size.y).as_uvec2();
    for cell in &cells {
        if let Some(pointer) = response.hover_pos().filter(|&pointer| cell.picture.contains(pointer)) {
            let share = (pointer - cell.picture.min) / cell.picture.size();
            world.resource_mut::<Magnifier>().at = glam::Vec2::new(share.x, share.y);
        }
    }

    let findings = entry
        .as_ref()
        .and_then(|entry| world.resource::<Study>().findings_of(&*entry.lesson))
        .filter(|(_, current)| *current);
    let tracer = world.resource::<Tracer>();
    let same_panes =
        |shown: &View| shown.panes.iter().map(|pane| pane.label).eq(view.panes.iter().map(|pane| pane.label));
    for (index, (cell, pane)) in cells.iter().zip(&view.panes).enumerate() {
        let Some((picture, texture)) =
            tracer.pane(index).filter(|_| tracer.frame.as_ref().is_some_and(|frame| same_panes(&frame.request.view)))
        else {
            continue;
        };
        let painter = ui.painter_at(cell.picture);
        painter.image(texture, cell.picture, WHOLE_TEXTURE, Color32::WHITE);
        if cells.len() == 1 {
            if let Some((palette, full_scale)) = picture.scale {
                colour_bar(&painter, cell.picture.with_max_y(cell.picture.bottom() - 44.0), palette, full_scale);
            }
            continue;
        }
        let title = text.with(&format!("pane-{}", pane.label), &[("samples", picture.samples.to_string())]);
        ui.put(cell.title, Label::new(RichText::new(title).size(13.0)).truncate());
        match (&picture.values, picture.scale) {
            (None, _) => {
                painter.rect_filled(cell.picture, 0.0, colors(ui).card);
                ui.put(cell.picture, Label::new(text.get("cannot-be-estimated")));
            }
            (_, Some((palette, full_scale))) => colour_bar(&painter, cell.picture, palette, full_scale),
            _ => {}
        }
        let insets = findings
            .as_ref()
            .and_then(|(findings, _)| findings.report.insets.get(index))
            .map_or(&[][..], Vec::as_slice);
        let side = (cell.insets.height() - CAPTION_HEIGHT).max(0.0);
        let square = |place: usize| {
            Rect::from_min_size(cell.insets.min + vec2(place as f32 * (side + GAP), 0.0), Vec2::splat(side))
        };
        magnifier::show(ui, world.resource::<Magnifier>(), picture, cell.picture, square(0), index);
        for (place, inset) in insets.iter().enumerate() {
            show_inset(ui, inset, square(place + 1), index, &text);
        }
        if cells.len() == 3 {
            caption(
                ui,
                square(0),
                text.with(&format!("pane-{}", pane.label), &[("samples", picture.samples.to_string())]),
                None,
            );
        } else {
            caption(ui, square(0), text.get("magnifier"), Some(text.tip("magnifier")));
        }
    }
    if cells.len() == 1 {
        compare::paint(ui, world, cells[0].picture);
    }
    for (pane, cell) in cells.iter().enumerate() {
        let Some(request) = world.resource::<Tracer>().frame.as_ref().map(|frame| &frame.request) else { break };
        let window = Window3d { rect: cell.picture, camera: request.scene.camera.clone(), size: request.size };
        pointer::act(ui, world, &response, &window, pane);
        probe::paint(ui, world, &window);
        match entry.clone() {
            Some(entry) if entry.setup.enabled && cells.len() == 1 => overlay::lesson(ui, world, &window, entry),
            Some(_) => {}
            None => {
                if world.resource::<Session>().labels {
                    overlay::labels(ui, world, &window, &text);
                    overlay::point_lamps(ui, world, &window);
                }
                overlay::selection(ui, world, &window);
            }
        }
    }
    bars::notices(ui, world, whole);
    if cells.len() == 1 && whole.width() > 200.0 {
        badge(
            ui.painter(),
            whole.center_bottom() - vec2(0.0, 8.0),
            Align2::CENTER_BOTTOM,
            keys(world, &text),
            whole.width() - 30.0,
        );
    } else if cells.len() > 1 {
        let foot = Rect::from_min_max(whole.left_bottom() - vec2(0.0, TITLE_HEIGHT), whole.max);
        ui.put(foot, Label::new(RichText::new(keys(world, &text)).size(11.5).weak()).truncate());
    }
}

fn keys(world: &World, text: &Text) -> String {
    text.with("flight-keys", &[("speed", Figure::from(world.resource::<Flight>().speed).digits(2))])
}

/// Panes go in one row where that leaves them wide enough, and otherwise two by two. With three,
/// the spare quarter then holds the magnifiers.
fn lay_out(whole: Rect, count: usize, pixels_per_point: f32) -> Vec<Cell> {
    // Whole pixels, so that a lesson's noise is shown as it is, and not blurred by resampling.
    let snapped = |rect: Rect| {
        let snap = |vector: Vec2| (vector * pixels_per_point).floor().max(Vec2::ZERO) / pixels_per_point;
        Rect::from_min_size(snap(rect.min.to_vec2()).to_pos2(), snap(rect.size()))
    };
    if count == 1 {
        return vec![Cell { title: Rect::NOTHING, picture: snapped(whole), insets: Rect::NOTHING }];
    }
    let area = Rect::from_min_max(whole.min + vec2(GAP, 0.0), whole.max - vec2(0.0, TITLE_HEIGHT));
    let columns = if area.width() / count as f32 > 0.7 * area.height() { count } else { 2 };
    let size = area.size().max(Vec2::ZERO) / vec2(columns as f32, count.div_ceil(columns) as f32);
    let cell = |index: usize| {
        Rect::from_min_size(
            area.min + size * vec2((index % columns) as f32, (index / columns) as f32),
            size - vec2(GAP, 0.0),
        )
    };
    let side = ((size.x - 3.0 * GAP) / 3.0).clamp(0.0, 0.3 * size.y);
    let inset_height = side + CAPTION_HEIGHT;
    let lay = |index: usize| {
        let (title, rest) = cell(index).split_top_bottom_at_y(cell(index).top() + TITLE_HEIGHT);
        if !count.is_multiple_of(columns) {
            let corner = cell(count).left_center() + vec2(index as f32 * (side + GAP), -0.5 * side);
            return Cell {
                title,
                picture: snapped(rest),
                insets: Rect::from_min_size(corner, vec2(side, inset_height)),
            };
        }
        let (picture, insets) = rest.split_top_bottom_at_y(rest.bottom() - inset_height - 4.0);
        Cell { title, picture: snapped(picture), insets: insets.with_min_y(insets.top() + 4.0) }
    };
    (0..count).map(lay).collect()
}

fn caption(ui: &mut Ui, square: Rect, words: String, tip: Option<String>) {
    let below = Rect::from_min_size(square.left_bottom(), vec2(square.width(), CAPTION_HEIGHT));
    let response = ui.put(below, Label::new(RichText::new(words).small().weak()).truncate());
    if let Some(tip) = tip {
        ui.interact(square.union(below), response.id.with("tip"), Sense::hover()).on_hover_text(tip);
    }
}

fn show_inset(ui: &mut Ui, inset: &Inset, square: Rect, pane: usize, text: &Text) {
    let key = match inset {
        Inset::Disc(key, points) => {
            let (colors, radius) = (colors(ui), 0.5 * square.width() - 1.0);
            ui.painter().circle(square.center(), radius, colors.card, Stroke::new(1.0, colors.control));
            let dot = (0.3 * radius / (points.len() as f32).sqrt()).clamp(0.6, 2.6);
            for [x, y] in points {
                ui.painter().circle_filled(square.center() + vec2(*x, -y) * radius, dot, colors.accent);
            }
            key
        }
        Inset::Image(key, image) => {
            paint_pixels(ui, Id::new((key, pane)), image, square, TextureOptions::LINEAR);
            key
        }
    };
    caption(ui, square, text.of("inset", key), Some(text.tip(&format!("inset-{key}"))));
}

fn colour_bar(painter: &Painter, picture: Rect, palette: Palette, full_scale: f32) {
    let low = if palette == Palette::Signed { -1.0 } else { 0.0 };
    let plate = Align2::CENTER_BOTTOM
        .anchor_size(picture.center_bottom() - vec2(0.0, 6.0), vec2(picture.width().min(200.0), 30.0));
    painter.rect_filled(plate, 5.0, Color32::from_black_alpha(190));
    let bar = Rect::from_min_size(plate.min + vec2(8.0, 5.0), vec2(plate.width() - 16.0, 8.0));
    paint_gradient(painter, bar, |share| color(palette.color(lerp(low..=1.0, share))));
    for (share, anchor) in [(0.0, Align2::LEFT_TOP), (0.5, Align2::CENTER_TOP), (1.0, Align2::RIGHT_TOP)] {
        let value = Figure::from(lerp(low..=1.0, share) * full_scale).digits(2);
        painter.text(
            pos2(lerp(bar.x_range(), share), bar.bottom() + 1.0),
            anchor,
            value,
            FontId::proportional(11.0),
            Color32::from_gray(235),
        );
    }
}
