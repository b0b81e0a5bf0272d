//! The toolbar and the status line.

use bevy::prelude::World;
use bevy_egui::egui::{
    Align2, Area, Button, ComboBox, Frame, Label, ProgressBar, Rect, RichText, Slider, SliderClamping, Ui, vec2,
};

use super::theme::colors;
use super::widgets::row;
use super::{commands, text};
use crate::app::exporting::Exporting;
use crate::app::importing::Importing;
use crate::app::project::Project;
use crate::app::session::{Notice, Session};
use crate::app::tracer::Tracer;
use crate::lessons::kit::Figure;
use crate::math::InstructionSet;
use crate::parameters::{Parameters, Value};
use crate::scene::Display;
use crate::text::Language;

pub fn toolbar(ui: &mut Ui, world: &mut World) {
    let text = text(world);
    let (before, mut dark) = (text.language, world.resource::<Session>().preferences.dark);
    let mut language = before;
    let picture = |ui: &mut Ui| {
        ui.label(RichText::new("Raygarden").size(16.0).color(colors(ui).accent));
        ui.add_space(10.0);
        commands::file_menu(ui, world);
        commands::HISTORY.iter().for_each(|command| command.button(ui, world, false));
        ui.separator();
        let mut session = world.resource_mut::<Session>();
        let pause = Button::new(text.get(if session.paused { "resume" } else { "pause" })).selected(session.paused);
        session.paused ^= ui.add(pause.min_size([62.0, 0.0].into())).on_hover_text(text.tip("pause")).clicked();
        if ui.button(text.get("restart")).on_hover_text(text.tip("restart")).clicked() {
            (session.restarts, session.paused) = (session.restarts + 1, false);
        }
        // On a projector's few points the inspector's own slider has to do.
        if ui.available_width() < 240.0 {
            return;
        }
        ui.add_space(10.0);
        let label = ui.label(text.get("display-exposure")).on_hover_text(text.tip("display-exposure"));
        let mut stops = world.resource::<Display>().exposure;
        let slider =
            Slider::new(&mut stops, -4.0..=4.0).clamping(SliderClamping::Never).fixed_decimals(1).suffix(" EV");
        if ui.add(slider).labelled_by(label.id).changed() {
            _ = world.resource_mut::<Display>().set("exposure", &Value::Number(stops));
        }
    };
    row(ui, picture, |ui| {
        for each in Language::ALL.into_iter().rev() {
            ui.selectable_value(&mut language, each, each.text().get("language-name"));
        }
        ui.separator();
        dark ^= ui.button(text.get(if dark { "theme-light" } else { "theme-dark" })).clicked();
        let (mut zoom, percent) = (ui.ctx().zoom_factor(), |zoom: f32| format!("{:.0}%", 100.0 * zoom));
        let menu =
            ComboBox::from_id_salt("interface scale").width(60.0).selected_text(percent(zoom)).show_ui(ui, |ui| {
                for each in [0.8, 1.0, 1.25, 1.5, 2.0] {
                    ui.selectable_value(&mut zoom, each, percent(each));
                }
            });
        menu.response.on_hover_text(text.get("interface-scale"));
        if zoom != ui.ctx().zoom_factor() {
            ui.ctx().set_zoom_factor(zoom);
        }
    });
    let mut session = world.resource_mut::<Session>();
    session.preferences.dark = dark;
    if language != before {
        (session.language, session.preferences.language) = (language, Some(language));
    }
}

/// Floats over the picture, since a bar that came and went would resize it and lose its samples.
pub fn notices(ui: &Ui, world: &mut World, over: Rect) {
    let (text, notice) = (text(world), world.resource::<Session>().notice.clone());
    let (progress, busy) = (
        world.resource::<Exporting>().progress(),
        world.resource::<Project>().is_busy() || world.resource::<Importing>().is_busy(),
    );
    if notice.is_none() && progress.is_none() && !busy {
        return;
    }
    let area =
        Area::new("notices".into()).pivot(Align2::CENTER_BOTTOM).fixed_pos(over.center_bottom() - vec2(0.0, 52.0));
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width((over.width() - 60.0).clamp(120.0, 520.0));
            if busy {
                ui.label(text.get("working"));
            }
            if let Some(share) = progress {
                ui.ctx().request_repaint_after_secs(0.5);
                if row(
                    ui,
                    |ui| _ = ui.add(ProgressBar::new(share).show_percentage()),
                    |ui| ui.button(text.get("cancel-export")).clicked(),
                ) {
                    world.resource::<Exporting>().cancel();
                }
            }
            if let Some(notice) = notice {
                ui.label(match notice {
                    Notice::Done(words) => RichText::new(words).color(colors(ui).green),
                    Notice::Failed(words) => RichText::new(words).color(colors(ui).red),
                });
                if ui.small_button(text.get("dismiss")).clicked() {
                    world.resource_mut::<Session>().notice = None;
                }
            }
        })
    });
}

pub fn status(ui: &mut Ui, world: &mut World) {
    let (text, paused) = (text(world), world.resource::<Session>().paused);
    let Some(frame) = &world.resource::<Tracer>().frame else {
        ui.label(RichText::new(text.get("state-starting")).size(12.0));
        return;
    };
    let size = frame.pictures[0].shown.size;
    let state = match () {
        () if size != frame.request.size => "state-draft",
        () if frame.converged => "state-converged",
        () if paused => "state-paused",
        () => "state-refining",
    };
    let figures = [
        ("state", text.get(state)),
        ("samples", frame.samples.to_string()),
        ("speed", Figure::from(frame.paths_per_second / 1e6).digits(3)),
        ("size", format!("{}×{}", size.x, size.y)),
        ("simd", InstructionSet::widest().name().to_uppercase()),
        ("threads", rayon::current_num_threads().to_string()),
    ];
    ui.add(Label::new(RichText::new(text.with("status", &figures)).size(12.0)).truncate());
}
