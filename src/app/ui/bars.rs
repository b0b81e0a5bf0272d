//! The toolbar and the status line.

use bevy::prelude::World;
use bevy_egui::egui::{Button, ComboBox, RichText, Slider, SliderClamping, Ui};

use super::saving::{Job, Saving};
use super::text;
use super::theme::colors;
use super::widgets::row;
use crate::app::session::{Notice, Session};
use crate::app::tracer::Tracer;
use crate::film::Image;
use crate::lessons::kit::Figure;
use crate::math::InstructionSet;
use crate::scene::Display;
use crate::scene::parameters::{Parameters, Value};
use crate::text::Language;

pub fn toolbar(ui: &mut Ui, world: &mut World) {
    let text = text(world);
    let mut session = world.remove_resource::<Session>().expect("the session is always there");
    let (mut language, mut dark) = (session.language, session.dark);
    let picture = |ui: &mut Ui| {
        ui.label(RichText::new("Raygarden").size(16.0).color(colors(ui).accent));
        ui.add_space(10.0);
        let pause = Button::new(text.get(if session.paused { "resume" } else { "pause" })).selected(session.paused);
        session.paused ^= ui.add(pause.min_size([62.0, 0.0].into())).on_hover_text(text.tip("pause")).clicked();
        if ui.button(text.get("restart")).on_hover_text(text.tip("restart")).clicked() {
            (session.restarts, session.paused) = (session.restarts + 1, false);
        }
        if ui.button(text.get("save-png")).on_hover_text(text.tip("save-png")).clicked()
            && let Some(frame) = &world.resource::<Tracer>().frame
        {
            let panes = Image::side_by_side(&frame.pictures.iter().map(|picture| &picture.shown).collect::<Vec<_>>());
            world.resource_mut::<Saving>().ask("raygarden.png".into(), Job::Png(panes));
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
    (session.language, session.dark) = (language, dark);
    world.insert_resource(session);
}

pub fn status(ui: &mut Ui, world: &mut World) {
    let (text, paused) = (text(world), world.resource::<Session>().paused);
    if let Some(notice) = world.resource::<Session>().notice.clone() {
        let words = match notice {
            Notice::Done(words) => RichText::new(words).color(colors(ui).green),
            Notice::Failed(words) => RichText::new(words).color(colors(ui).red),
        };
        ui.horizontal_wrapped(|ui| {
            if ui.small_button(text.get("dismiss")).clicked() {
                world.resource_mut::<Session>().notice = None;
            }
            ui.label(words);
        });
    }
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
    ui.add(bevy_egui::egui::Label::new(RichText::new(text.with("status", &figures)).size(12.0)).truncate());
}
