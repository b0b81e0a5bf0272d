//! Small pieces that several panels use.

use bevy_egui::egui::*;

use super::fonts::prose;
use super::theme::colors;
use crate::film::Image as Pixels;
use crate::film::display::Srgb;
use crate::lessons::kit::Figure;

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

pub fn color([red, green, blue, _]: Srgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub const SWATCH: Vec2 = vec2(42.0, 15.0);

/// A patch of a linear colour.
pub fn swatch(ui: &mut Ui, linear: glam::DVec3) {
    let (rect, response) = ui.allocate_exact_size(SWATCH, Sense::hover());
    ui.painter().rect_filled(rect, 3.0, color(crate::film::display::swatch(linear.as_vec3())));
    response.on_hover_text(Figure::Swatch(linear).digits(4));
}

pub fn section(ui: &mut Ui, title: impl Into<String>) -> Response {
    if ui.layout().is_vertical() {
        ui.add_space(6.0);
    }
    ui.label(RichText::new(title).color(colors(ui).accent).size(14.5))
}

/// A section that folds.
pub fn group(ui: &mut Ui, key: &str, title: String, open: bool, contents: impl FnOnce(&mut Ui)) {
    let title = RichText::new(title).color(colors(ui).accent).size(14.5);
    CollapsingHeader::new(title).id_salt(key).default_open(open).show_unindented(ui, contents);
}

/// The triangle that folds a list. `label` is for screen readers and tests.
pub fn fold(ui: &mut Ui, open: bool, label: impl Fn() -> String) -> Response {
    let (_, response) = ui.allocate_exact_size(vec2(14.0, 16.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::CollapsingHeader, true, open, label()));
    collapsing_header::paint_default_icon(
        ui,
        f32::from(open),
        &response.clone().with_new_rect(response.rect.shrink2(vec2(2.0, 3.0))),
    );
    response
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(prose(&text.into())).size(12.0).weak()).wrap());
}

pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(colors(ui).card).corner_radius(6).inner_margin(8);
    frame
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui)
        })
        .inner
}

/// `right` is laid out first, from the right edge, and `left` gets the rest of the line.
pub fn row<R>(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui) -> R) -> R {
    Sides::new().shrink_left().truncate().show(ui, left, right).1
}

/// A section's title, which wraps beside its buttons.
pub fn titled(ui: &mut Ui, title: String, buttons: impl FnOnce(&mut Ui)) {
    Sides::new().shrink_left().wrap().show(ui, |ui| _ = section(ui, title), buttons);
}

/// A modal box. True once it should close: because `contents` says so, or by Escape or a click outside.
pub fn dialog(ui: &Ui, title: &str, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    dialog_of_width(ui, title, 520.0, contents)
}

pub fn dialog_of_width(ui: &Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    let modal = Modal::new(Id::new(title)).frame(Frame::popup(ui.style()).inner_margin(16)).show(ui.ctx(), |ui| {
        ui.set_width(ui.ctx().content_rect().width().clamp(200.0, width) - 40.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.label(RichText::new(title).heading().strong());
        contents(ui)
    });
    modal.inner || modal.should_close()
}

/// An on–off switch. `label` is for screen readers and tests.
pub fn switch(ui: &mut Ui, on: &mut bool, label: &str) -> Response {
    let (rect, mut response) = ui.allocate_exact_size(vec2(28.0, 16.0), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), *on, label));
    let (colors, along) = (colors(ui), ui.ctx().animate_bool_responsive(response.id, *on));
    let outline = if response.has_focus() { Stroke::new(1.0, colors.strong) } else { Stroke::NONE };
    ui.painter().rect(rect, 8.0, colors.control.lerp_to_gamma(colors.accent, along), outline, StrokeKind::Outside);
    let knob = pos2(lerp(rect.left() + 8.0..=rect.right() - 8.0, along), rect.center().y);
    ui.painter().circle_filled(knob, 5.5, colors.faint.lerp_to_gamma(colors.panel, along));
    response
}

fn color_image(image: &Pixels<Srgb>) -> ColorImage {
    ColorImage::from_rgba_premultiplied([image.size.x as usize, image.size.y as usize], image.pixels.as_flattened())
}

pub fn texture_of(ui: &Ui, image: &Pixels<Srgb>) -> TextureHandle {
    ui.ctx().load_texture("figure", color_image(image), TextureOptions::LINEAR)
}

/// Draws a small image that the interface holds, uploading it again only when it has changed.
pub fn paint_pixels(ui: &Ui, id: Id, image: &Pixels<Srgb>, rect: Rect, options: TextureOptions) {
    let stamp = util::hash(image.pixels.as_flattened());
    let (known, mut texture) = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| (!stamp, texture_of(ui, image)));
    if known != stamp {
        texture.set(color_image(image), options);
        ui.data_mut(|data| data.insert_temp(id, (stamp, texture.clone())));
    }
    ui.painter().image(texture.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
}

/// Fills `rect` from left to right with `color(share)`.
pub fn paint_gradient(painter: &Painter, rect: Rect, color: impl Fn(f32) -> Color32) {
    const STEPS: u32 = 48;
    let mut mesh = Mesh::default();
    for step in 0..=STEPS {
        let share = step as f32 / STEPS as f32;
        for y in [rect.top(), rect.bottom()] {
            mesh.colored_vertex(pos2(lerp(rect.x_range(), share), y), color(share));
        }
        if step < STEPS {
            mesh.indices.extend([0, 1, 2, 1, 2, 3].map(|corner| 2 * step + corner));
        }
    }
    painter.add(mesh);
}

/// Light text on a dark pill, readable over any picture.
pub fn badge(painter: &Painter, at: Pos2, anchor: Align2, text: String, wrap_width: f32) -> Rect {
    let galley = painter.layout(text, FontId::proportional(12.0), Color32::from_gray(240), wrap_width);
    let rect = anchor.anchor_size(at, galley.size() + vec2(14.0, 6.0));
    painter.rect_filled(rect, 6.0, Color32::from_black_alpha(170));
    painter.galley(rect.min + vec2(7.0, 3.0), galley, Color32::WHITE);
    rect
}
