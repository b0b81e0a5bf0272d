//! The form for exporting a picture or a sequence.

use bevy::prelude::{Mut, Resource, World};
use bevy_egui::egui::{Button, ComboBox, DragValue, Grid, Ui};
use glam::UVec2;

use super::files::{self, Purpose};
use super::text;
use super::theme::colors;
use super::widgets::{dialog, note, row};
use crate::app::entities;
use crate::film::{MAX_SAMPLES, check_size};
use crate::lessons::{Shoot, Sweep};
use crate::parameters::{Field, Parameters, Slot, Style};
use crate::scene::{Sea, Sun};
use crate::text::Text;

#[derive(Resource)]
pub struct ExportForm {
    pub open: bool,
    pub shoot: Shoot,
    extension: &'static str,
}

impl Default for ExportForm {
    fn default() -> Self {
        Self { open: false, shoot: Shoot { size: UVec2::new(1920, 1080), samples: 256, sweep: None }, extension: "png" }
    }
}

/// Every number that a sequence can move, with its name.
fn sweeps(world: &mut World, text: &Text) -> Vec<(String, Sweep)> {
    let mut all = Vec::new();
    let mut add = |owner: &str, lesson, prefix: &str, fields: Vec<Field>, text: &Text| {
        for Field { group, key, spec, slot, .. } in fields {
            let now = match slot {
                Slot::Number(number) => Some(*number),
                Slot::Triple(grey) if spec.style == Style::Grey => Some(grey.x),
                _ => None,
            };
            if let Some(now) = now {
                // Time runs on from now, at 25 frames a second.
                let (range, frames) = if key == "time" { ([now, now + 3.96], 100) } else { (spec.slider, 30) };
                all.push((
                    format!("{owner}: {}", text.of(group, key)),
                    Sweep { lesson, key: format!("{prefix}{key}"), range, frames },
                ));
            }
        }
    };
    if let Some(mut sun) = entities::get::<Sun>(world) {
        add(&text.get("sun"), None, "sun.", sun.fields(), text);
    }
    if let Some(mut sea) = entities::get::<Sea>(world) {
        add(&text.get("sea"), None, "sea.", sea.fields(), text);
    }
    for mut entry in entities::lessons(world).into_iter().filter(|entry| entry.setup.enabled) {
        let (id, text) = (entry.id(), entry.lesson.text(text.language));
        add(id, Some(id), "", entry.lesson.fields(), &text);
    }
    all
}

pub fn show(ui: &mut Ui, world: &mut World) {
    if !world.resource::<ExportForm>().open {
        return;
    }
    world.resource_scope(|world, form: Mut<ExportForm>| {
        let (ExportForm { open, shoot, extension }, text) = (form.into_inner(), text(world));
        *open = !dialog(ui, &text.get("export-title"), |ui| {
            Grid::new("export")
                .num_columns(2)
                .spacing([16.0, 8.0])
                .show(ui, |ui| fields(ui, shoot, extension, sweeps(world, &text), &text));
            let fits = check_size(shoot.size);
            match &fits {
                Ok(()) => note(ui, text.get("export-about")),
                Err(error) => _ = ui.colored_label(colors(ui).red, error.to_string()),
            }
            row(
                ui,
                |_| (),
                |ui| {
                    let go = ui.add_enabled(fits.is_ok(), Button::new(text.get("export-go")).selected(true)).clicked();
                    if go {
                        files::ask(world, &format!("raygarden.{extension}"), Purpose::Export(shoot.clone(), extension));
                    }
                    go | ui.button(text.get("cancel")).clicked()
                },
            )
        });
    });
}

fn fields(ui: &mut Ui, shoot: &mut Shoot, extension: &mut &'static str, sweeps: Vec<(String, Sweep)>, text: &Text) {
    let line = |ui: &mut Ui, key: &str, contents: &mut dyn FnMut(&mut Ui)| {
        ui.label(text.get(key));
        ui.horizontal(|ui| contents(ui));
        ui.end_row();
    };
    line(ui, "export-size", &mut |ui| {
        ui.add(DragValue::new(&mut shoot.size.x));
        ui.label("×");
        ui.add(DragValue::new(&mut shoot.size.y));
    });
    line(ui, "export-samples", &mut |ui| _ = ui.add(DragValue::new(&mut shoot.samples).range(1..=MAX_SAMPLES)));
    line(ui, "export-format", &mut |ui| {
        ["png", "exr"].into_iter().for_each(|each| _ = ui.selectable_value(extension, each, each.to_uppercase()))
    });
    line(ui, "export-sequence", &mut |ui| {
        let is_chosen = |sweep: &Sweep, chosen: &Option<Sweep>| {
            chosen.as_ref().is_some_and(|chosen| (chosen.lesson, &chosen.key) == (sweep.lesson, &sweep.key))
        };
        let chosen = sweeps.iter().find(|(_, sweep)| is_chosen(sweep, &shoot.sweep)).map(|(name, _)| name.clone());
        shoot.sweep.take_if(|_| chosen.is_none());
        ComboBox::from_id_salt("sweep").selected_text(chosen.unwrap_or_else(|| text.get("export-single"))).show_ui(
            ui,
            |ui| {
                ui.selectable_value(&mut shoot.sweep, None, text.get("export-single"));
                for (name, sweep) in &sweeps {
                    if ui.selectable_label(is_chosen(sweep, &shoot.sweep), name).clicked() {
                        shoot.sweep = Some(sweep.clone());
                    }
                }
            },
        );
    });
    if let Some(Sweep { range: [from, to], frames, .. }) = &mut shoot.sweep {
        line(ui, "export-range", &mut |ui| {
            [&mut *from, &mut *to].into_iter().for_each(|end| _ = ui.add(DragValue::new(end).speed(0.01)))
        });
        line(ui, "export-frames", &mut |ui| _ = ui.add(DragValue::new(frames).range(2..=9999)));
    }
}
