//! The panes with all that is written and drawn on them. The window and the exports paint the same slide.

use std::sync::Arc;

use bevy::prelude::Resource;
use bevy_egui::egui::*;
use glam::UVec2;

use super::marks::{self, Mark, Window3d};
use super::theme::{OVER_PICTURE, colors};
use super::widgets::{WHOLE_TEXTURE, badge, color, paint_gradient, paint_pixels};
use super::{magnifier, offscreen};
use crate::film::Image as Pixels;
use crate::film::display::{Palette, Srgb};
use crate::lessons::kit::{Figure, Inset};
use crate::preview::{Content, Picture, View};
use crate::scene::Camera;
use crate::text::{Language, Text};

const GAP: f32 = 6.0;
const TITLE_HEIGHT: f32 = 22.0;
const CAPTION_HEIGHT: f32 = 17.0;

/// Where one pane's parts go.
pub struct Cell {
    title: Rect,
    pub picture: Rect,
    /// The row of small figures: the magnifier first.
    insets: Rect,
}

#[derive(Resource, Clone)]
pub struct Slide {
    pub text: Text,
    /// For each pane.
    pub insets: Vec<Vec<Inset>>,
    /// The magnifiers' place, as shares of a pane.
    pub magnified: glam::Vec2,
    pub marks: Vec<Mark>,
    /// The measured region as shares of a pane, that pane, and the region's caption.
    pub region: Option<(Rect, usize, String)>,
    pub wipe: Option<Wipe>,
    /// Where a step's effect is, as [`Place::frame`](crate::lessons::kit::Place::frame) gives it.
    pub framed: Option<[f32; 4]>,
}

#[derive(Clone)]
pub struct Wipe {
    pub pinned: Arc<Pixels<Srgb>>,
    /// Of the width, that shows it.
    pub share: f32,
    /// The message that names it.
    pub label: &'static str,
}

impl Default for Slide {
    fn default() -> Self {
        let (insets, marks, region, wipe, framed) = Default::default();
        Self {
            text: Language::English.text(),
            insets,
            magnified: glam::Vec2::new(0.5, 0.58),
            marks,
            region,
            wipe,
            framed,
        }
    }
}

/// What a slide is painted from.
pub struct Shot<'a> {
    pub view: &'a View,
    pub camera: &'a Camera,
    pub pictures: Vec<(&'a Picture, TextureId)>,
    pub pinned: Option<TextureId>,
}

impl Slide {
    pub fn paint(&self, ui: &mut Ui, cells: &[Cell], shot: &Shot) {
        for (index, ((cell, pane), &(picture, texture))) in
            cells.iter().zip(&shot.view.panes).zip(&shot.pictures).enumerate()
        {
            let painter = ui.painter_at(cell.picture);
            painter.image(texture, cell.picture, WHOLE_TEXTURE, Color32::WHITE);
            if let (Some(wipe), Some(texture), 1) = (&self.wipe, shot.pinned, cells.len()) {
                self.paint_wipe(&painter, cell.picture, wipe, texture);
            }
            self.framed.into_iter().for_each(|frame| paint_frame(&painter, cell.picture, frame));
            marks::paint(&painter, &Window3d::new(cell.picture, shot.camera, picture.shown.size), &self.marks);
            if let Some((region, _, words)) = self.region.as_ref().filter(|(_, pane, _)| *pane == index) {
                paint_region(&painter, cell.picture, *region, words);
            }
            if let Some((palette, full_scale)) = picture.scale {
                let quantity = match (picture.rms_difference, pane.content) {
                    (Some(_), _) | (_, Content::Difference(..)) => "scale-difference",
                    (_, Content::Guide(_)) => "scale-depth",
                    _ => "scale-error",
                };
                colour_bar(&painter, cell.picture, palette, full_scale, self.text.get(quantity));
            }
            if cells.len() > 1 {
                self.paint_beside(ui, (cell, index), pane.label, picture, cells.len());
            } else if let Some(rms) = picture.rms_difference {
                let words = self.text.with("compare-rms", &[("value", Figure::from(rms).digits(3))]);
                badge(
                    &painter,
                    cell.picture.center_top() + vec2(0.0, 8.0),
                    Align2::CENTER_TOP,
                    words,
                    cell.picture.width(),
                );
            }
        }
    }

    /// The title, the magnifier and the insets of one of several panes.
    fn paint_beside(&self, ui: &mut Ui, (cell, index): (&Cell, usize), label: &str, picture: &Picture, panes: usize) {
        let title = self.text.with(&format!("pane-{label}"), &[("samples", picture.samples.to_string())]);
        ui.put(cell.title, Label::new(RichText::new(&title).size(13.0)).truncate());
        if picture.values.is_none() {
            ui.painter().rect_filled(cell.picture, 0.0, colors(ui).card);
            ui.put(cell.picture, Label::new(self.text.get("cannot-be-estimated")));
        }
        if cell.insets == Rect::NOTHING {
            return;
        }
        let side = (cell.insets.height() - CAPTION_HEIGHT).max(0.0);
        let square = |place: usize| {
            Rect::from_min_size(cell.insets.min + vec2(place as f32 * (side + GAP), 0.0), Vec2::splat(side))
        };
        magnifier::show(ui, self.magnified, picture, cell.picture, square(0));
        for (place, inset) in self.insets.get(index).into_iter().flatten().enumerate() {
            show_inset(ui, inset, square(place + 1), index, &self.text);
        }
        if panes == 3 {
            caption(ui, square(0), title, None);
        } else {
            caption(ui, square(0), self.text.get("magnifier"), Some(self.text.tip("magnifier")));
        }
    }

    fn paint_wipe(&self, painter: &Painter, rect: Rect, wipe: &Wipe, texture: TextureId) {
        let (size, share) = (wipe.pinned.size, wipe.share);
        let edge = lerp(rect.x_range(), share);
        // The vertical field of view is what two pictures of different shapes share.
        let shape =
            Rect::from_center_size(rect.center(), vec2(rect.height() * size.x as f32 / size.y as f32, rect.height()));
        painter.with_clip_rect(rect.with_max_x(edge)).image(texture, shape, WHOLE_TEXTURE, Color32::WHITE);
        let sides = [(share > 0.0, Align2::LEFT_TOP, wipe.label), (share < 1.0, Align2::RIGHT_TOP, "compare-now")];
        for (_, anchor, key) in sides.into_iter().filter(|(is_shown, ..)| *is_shown) {
            badge(painter, anchor.pos_in_rect(&rect.shrink(8.0)), anchor, self.text.get(key), rect.width());
        }
        if share > 0.0 && share < 1.0 {
            painter.vline(edge, rect.y_range(), Stroke::new(1.5, Color32::WHITE));
        }
    }

    /// As an image of `size`.
    pub fn develop(
        &self,
        view: &View,
        mut pictures: Vec<Picture>,
        camera: &Camera,
        (size, pixels_per_point): (UVec2, f32),
        dark: bool,
    ) -> Pixels<Srgb> {
        let is_bare = self.marks.is_empty() && self.region.is_none() && self.wipe.is_none() && self.framed.is_none();
        if is_bare && matches!(&pictures[..], [only] if only.scale.is_none() && only.shown.size == size) {
            return pictures.remove(0).shown;
        }
        // Textures are interpolated here, so enlarged pixels are made square first.
        let side = view.enlargement.map_or(1, |points| (points * pixels_per_point).ceil() as u32);
        let enlarged = |shown: &Pixels<Srgb>| Pixels::from_fn(shown.size * side, |pixel| shown.at(pixel / side));
        let panes: Vec<_> = pictures.iter().map(|picture| enlarged(&picture.shown)).collect();
        let textures: Vec<_> = panes.iter().chain(self.wipe.iter().map(|wipe| &*wipe.pinned)).collect();
        let numbered = pictures.iter().zip((0..).map(TextureId::User)).collect();
        let shot = Shot { view, camera, pictures: numbered, pinned: Some(TextureId::User(pictures.len() as u64)) };
        offscreen::render(size, pixels_per_point, dark, &textures, |ui| {
            let whole = ui.ctx().content_rect();
            ui.painter().rect_filled(whole, 0.0, colors(ui).backdrop);
            self.paint(ui, &lay_out(whole, view, pixels_per_point), &shot);
        })
    }
}

/// Only the corners are drawn, so that nothing covers what is to be seen.
fn paint_frame(painter: &Painter, pane: Rect, [left, bottom, right, top]: [f32; 4]) {
    let place = |x: f32, y: f32| pane.center() + 0.5 * pane.height() * vec2(x, -y);
    let rect = Rect::from_min_max(place(left, top), place(right, bottom)).intersect(pane.shrink(4.0));
    let arm = (0.25 * rect.size().min_elem()).min(26.0);
    for stroke in [Stroke::new(4.5, Color32::from_black_alpha(140)), Stroke::new(2.5, OVER_PICTURE.accent)] {
        for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
            let inward = rect.center() - corner;
            let ends = [vec2(arm.copysign(inward.x), 0.0), Vec2::ZERO, vec2(0.0, arm.copysign(inward.y))];
            painter.line(ends.map(|end| corner + end).to_vec(), stroke);
        }
    }
}

fn paint_region(painter: &Painter, pane: Rect, shares: Rect, words: &str) {
    let rect = Rect::from_min_max(pane.lerp_inside(shares.min.to_vec2()), pane.lerp_inside(shares.max.to_vec2()));
    painter.rect_stroke(rect, 0.0, Stroke::new(3.0, Color32::from_black_alpha(130)), StrokeKind::Outside);
    painter.rect_stroke(rect, 0.0, Stroke::new(1.5, OVER_PICTURE.accent), StrokeKind::Outside);
    if !words.is_empty() {
        let (at, anchor) = match [rect.center().x < pane.center().x, rect.top() > pane.top() + 46.0] {
            [true, true] => (rect.left_top() - vec2(0.0, 5.0), Align2::LEFT_BOTTOM),
            [false, true] => (rect.right_top() - vec2(0.0, 5.0), Align2::RIGHT_BOTTOM),
            [true, false] => (rect.left_top() + vec2(5.0, 5.0), Align2::LEFT_TOP),
            [false, false] => (rect.right_top() + vec2(-5.0, 5.0), Align2::RIGHT_TOP),
        };
        badge(painter, at, anchor, words.into(), 0.5 * pane.width());
    }
}

/// In traced pixels.
pub fn pane_size(cells: &[Cell], view: &View, pixels_per_point: f32) -> UVec2 {
    let side = view.enlargement.map_or(1.0, |points| (points * pixels_per_point).round().max(1.0));
    let size = (cells[0].picture.size() * pixels_per_point / side).round();
    UVec2::new(size.x as u32, size.y as u32)
}

/// Panes go in one row where that leaves them wide enough, and otherwise two by two. With three,
/// the spare quarter then holds the magnifiers.
pub fn lay_out(whole: Rect, view: &View, pixels_per_point: f32) -> Vec<Cell> {
    let count = view.panes.len();
    // Whole pixels, so that a lesson's noise is shown as it is, and not blurred by resampling.
    let snapped = |rect: Rect| {
        let snap =
            |vector: Vec2| (vector * pixels_per_point + Vec2::splat(0.01)).floor().max(Vec2::ZERO) / pixels_per_point;
        Rect::from_min_size(snap(rect.min.to_vec2()).to_pos2(), snap(rect.size()))
    };
    if count == 1 {
        return vec![Cell { title: Rect::NOTHING, picture: snapped(whole), insets: Rect::NOTHING }];
    }
    let area = Rect::from_min_max(whole.min + vec2(GAP, 0.0), whole.max - vec2(0.0, GAP));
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
        if !view.has_insets {
            return Cell { title, picture: snapped(rest), insets: Rect::NOTHING };
        } else if !count.is_multiple_of(columns) {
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
    // A caption with no tip is a pane's title, and has room for a second line.
    let label = Label::new(RichText::new(words).small().weak());
    let label = if tip.is_some() { label.truncate() } else { label.wrap() };
    let response = ui.new_child(UiBuilder::new().max_rect(below).layout(Layout::top_down(Align::Center))).add(label);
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

fn colour_bar(painter: &Painter, picture: Rect, palette: Palette, full_scale: f32, quantity: String) {
    let low = if palette == Palette::Signed { -1.0 } else { 0.0 };
    let plate = Align2::CENTER_BOTTOM
        .anchor_size(picture.center_bottom() - vec2(0.0, 6.0), vec2(picture.width().min(220.0), 44.0));
    painter.rect_filled(plate, 5.0, Color32::from_black_alpha(190));
    painter.text(
        plate.center_top() + vec2(0.0, 2.0),
        Align2::CENTER_TOP,
        quantity,
        FontId::proportional(11.0),
        Color32::from_gray(235),
    );
    let bar = Rect::from_min_size(plate.min + vec2(8.0, 19.0), vec2(plate.width() - 16.0, 8.0));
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
