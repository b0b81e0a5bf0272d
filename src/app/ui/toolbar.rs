//! The menus, and the controls of the picture.

use std::path::Path;

use bevy::ecs::prelude::*;
use bevy_egui::egui::{
    Button, Rect, RichText, Sense, Slider, SliderClamping, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::commands::{Actions, HELP, HISTORY, OPENING, SAVING, SELECT_ALL, SELECTION, VIEW};
use super::theme::colors;
use super::widgets::row;
use crate::app::preferences::Preferences;
use crate::app::project::{Intent, Request};
use crate::app::scene::Visited;
use crate::app::session::{Session, Words};
use crate::document::examples;
use crate::parameters::{Parameters, Value};
use crate::scene::Display;
use crate::text::{Language, Text};

pub fn show(
    InMut(ui): InMut<Ui>,
    mut actions: Actions,
    (mut session, mut preferences): (ResMut<Session>, ResMut<Preferences>),
    (mut display, mut visit): (ResMut<Display>, Query<&mut Visited>),
) {
    let (text, mut open) = (**actions.text, [preferences.left_open, preferences.right_open]);
    let mut language = text.language;
    let menus = |ui: &mut Ui| {
        ui.label(RichText::new("Raygarden").size(16.0).color(colors(ui).accent));
        ui.add_space(6.0);
        ui.menu_button(text.get("file"), |ui| file_menu(ui, &mut actions, &preferences.recent));
        ui.menu_button(text.get("edit"), |ui| {
            [&HISTORY[..], &SELECTION, &SELECT_ALL].map(|some| actions.menu_items(ui, some))
        });
        ui.menu_button(text.get("view"), |ui| view_menu(ui, &mut actions, &mut preferences.dark));
        actions.buttons(ui, &HELP);
        ui.separator();
        let pause = Button::new(text.get(if session.paused { "resume" } else { "pause" })).selected(session.paused);
        session.paused ^= ui.add(pause.min_size([62.0, 0.0].into())).on_hover_text(text.tip("pause")).clicked();
        if ui.button(text.get("restart")).on_hover_text(text.tip("restart")).clicked() {
            (session.restarts, session.paused) = (session.restarts + 1, false);
        }
        if ui.available_width() > 400.0 {
            ui.separator();
            actions.buttons(ui, &HISTORY);
        }
        // On a projector's few points the inspector's own slider has to do.
        if ui.available_width() < 240.0 {
            return;
        }
        ui.separator();
        let label = ui.label(text.get("display-exposure")).on_hover_text(text.tip("display-exposure"));
        let (base, mut visit) = (actions.extracted.seen.display.exposure, visit.single_mut().ok());
        let mut stops = visit.as_ref().map_or(display.exposure, |visit| base + visit.brightening);
        let slider =
            Slider::new(&mut stops, -4.0..=4.0).clamping(SliderClamping::Never).fixed_decimals(1).suffix(" EV");
        if ui.add(slider).labelled_by(label.id).changed() {
            match &mut visit {
                Some(visit) => visit.brightening = (stops - base).clamp(-40.0, 40.0),
                None => _ = display.set("exposure", &Value::Number(stops)),
            }
        }
    };
    row(ui, menus, |ui| {
        panel_toggle(ui, &mut open[1], "right-panel", &text);
        panel_toggle(ui, &mut open[0], "left-panel", &text);
        ui.separator();
        for each in Language::ALL.into_iter().rev() {
            ui.selectable_value(&mut language, each, each.text().get("language-name"));
        }
    });
    [preferences.left_open, preferences.right_open] = open;
    if language != text.language {
        preferences.language = Some(language);
        actions.commands.insert_resource(Words(language.text()));
    }
}

fn file_menu(ui: &mut Ui, actions: &mut Actions, recent: &[String]) {
    let (text, mut intent) = (**actions.text, None);
    actions.menu_items(ui, &OPENING);
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button(text.get("recent"), |ui| {
            for path in recent.iter().map(Path::new) {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let folder = path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
                if ui
                    .add(Button::new(name).right_text(RichText::new(folder).weak()))
                    .on_hover_text(path.to_string_lossy())
                    .clicked()
                {
                    intent = Some(Intent::Open(path.to_owned()));
                }
            }
        })
    });
    ui.menu_button(text.get("examples"), |ui| {
        for (key, source) in examples() {
            if ui.button(text.of("example", key)).clicked() {
                intent = Some(Intent::BuiltIn(source));
            }
        }
    });
    ui.separator();
    actions.menu_items(ui, &SAVING);
    ui.separator();
    if let Some(intent) = ui.button(text.get("quit")).clicked().then_some(Intent::Quit).or(intent) {
        actions.commands.write_message(Request::Carefully(intent));
    }
}

fn view_menu(ui: &mut Ui, actions: &mut Actions, dark: &mut bool) {
    actions.menu_items(ui, &VIEW);
    ui.separator();
    *dark ^= ui.button(actions.text.get(if *dark { "theme-light" } else { "theme-dark" })).clicked();
    ui.separator();
    ui.weak(actions.text.get("interface-scale"));
    ui.horizontal(|ui| {
        for zoom in [0.8, 1.0, 1.25, 1.5, 2.0] {
            if ui.selectable_label(ui.ctx().zoom_factor() == zoom, format!("{:.0}%", 100.0 * zoom)).clicked() {
                ui.ctx().set_zoom_factor(zoom);
            }
        }
    });
}

/// A small window, with one side filled in while that panel is open.
fn panel_toggle(ui: &mut Ui, open: &mut bool, key: &str, text: &Text) {
    let (rect, response) = ui.allocate_exact_size(vec2(24.0, 20.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, *open, text.get(key)));
    let (window, color) =
        (Rect::from_center_size(rect.center(), vec2(18.0, 14.0)), ui.style().interact(&response).text_color());
    let side = if key == "left-panel" {
        window.with_max_x(window.left() + 6.0)
    } else {
        window.with_min_x(window.right() - 6.0)
    };
    ui.painter().rect_stroke(window, 2.0, Stroke::new(1.0, color), StrokeKind::Inside);
    ui.painter().rect(side, 2.0, color.gamma_multiply(f32::from(*open)), Stroke::new(1.0, color), StrokeKind::Inside);
    *open ^= response.on_hover_ui(|ui| _ = ui.label(text.get(key))).clicked();
}
