//! Saving what the window shows: as it stands, or rendered again as a picture or a sequence.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Button, ComboBox, DragValue, Grid, Pos2, Rect, Ui, vec2};
use glam::UVec2;

use super::files::{Files, Purpose};
use super::slide::{self, Slide};
use super::theme::colors;
use super::viewport::Canvas;
use super::widgets::{dialog, note, row, switch};
use crate::app::exporting::Export;
use crate::app::scene::Extracted;
use crate::app::session::{Session, Words};
use crate::app::tracer::Tracer;
use crate::document::{Document, Shoot, Sweep};
use crate::film::{MAX_SAMPLES, check_size};
use crate::parameters::{Choice, Field, Parameters, Slot, Style};
use crate::preview::View;
use crate::text::Text;

/// An export's words are as large as in a picture of this many points from top to bottom.
const SLIDE_HEIGHT: f32 = 600.0;

#[derive(Resource)]
pub struct ExportForm {
    pub open: bool,
    /// Of the whole picture, with all its panes.
    pub size: UVec2,
    pub samples: u32,
    pub denoise: bool,
    pub sweep: Option<Sweep>,
    pub extension: &'static str,
}

impl Default for ExportForm {
    fn default() -> Self {
        Self { open: false, size: UVec2::new(1920, 1080), samples: 128, denoise: true, sweep: None, extension: "png" }
    }
}

pub fn save_png(tracer: Res<Tracer>, slide: Res<Slide>, canvas: Res<Canvas>, mut files: ResMut<Files>) {
    let Some(frame) = tracer.frame.as_ref().filter(|_| !canvas.windows.is_empty()) else { return };
    let (slide, request, pictures, dark) = (slide.clone(), frame.request.clone(), frame.pictures.clone(), canvas.dark);
    let (scale, points) = (canvas.pixels_per_point, canvas.whole.size());
    let size = if pictures.len() == 1 {
        request.size
    } else {
        (glam::Vec2::new(points.x, points.y) * scale).as_uvec2().max(UVec2::ONE)
    };
    files.ask(
        "raygarden.png",
        Purpose::png(move || slide.develop(&request.view, pictures, &request.scene.camera, (size, scale), dark)),
    );
}

/// Every number that a sequence can move, with its name.
fn sweeps(seen: &Document, text: &Text) -> Vec<(String, Sweep)> {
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
                let (range, frames) = if spec.is_clock { ([now, now + 3.96], 100) } else { (spec.slider, 30) };
                all.push((
                    format!("{owner}: {}", text.of(group, key)),
                    Sweep { lesson, key: format!("{prefix}{key}"), range, frames },
                ));
            }
        }
    };
    if let Some(mut sun) = seen.scene.sun.clone() {
        add(&text.get("sun"), None, "sun.", sun.fields(), text);
    }
    if let Some(mut sea) = seen.scene.sea.clone() {
        add(&text.get("sea"), None, "sea.", sea.fields(), text);
    }
    for mut entry in seen.lessons.iter().filter(|entry| entry.setup.enabled).cloned() {
        let (id, text) = (entry.id(), entry.lesson.text(text.language));
        add(
            &if entry.lesson.info().is_of_file() { text.get("title") } else { id.into() },
            Some(id),
            "",
            entry.lesson.fields(),
            &text,
        );
    }
    all
}

pub fn show(
    InMut(ui): InMut<Ui>,
    (mut form, mut files): (ResMut<ExportForm>, ResMut<Files>),
    (extracted, session, tracer): (Res<Extracted>, Res<Session>, Res<Tracer>),
    (slide, text): (Res<Slide>, Res<Words>),
) {
    if !form.open {
        return;
    }
    let (view, mut go) = (extracted.seen.view(session.shown), false);
    let closed = dialog(ui, &text.get("export-title"), |ui| {
        Grid::new("export").num_columns(2).spacing([16.0, 8.0]).show(ui, |ui| {
            ui.label(text.get("export-view"));
            ui.label(if view.panes.len() > 1 {
                text.get("export-panes")
            } else {
                text.of("shown", session.shown.name())
            });
            ui.end_row();
            fields(ui, &mut form, &view, sweeps(&extracted.seen, &text), &text);
        });
        let fits = check_size(form.size);
        match &fits {
            Ok(()) => note(ui, text.get("export-about")),
            Err(error) => _ = ui.colored_label(colors(ui).red, error.to_string()),
        }
        row(
            ui,
            |_| (),
            |ui| {
                go = ui.add_enabled(fits.is_ok(), Button::new(text.get("export-go")).selected(true)).clicked();
                go | ui.button(text.get("cancel")).clicked()
            },
        )
    });
    form.open = !closed;
    if !go {
        return;
    }
    let (size, dark, scale) = (form.size, ui.visuals().dark_mode, (form.size.y as f32 / SLIDE_HEIGHT).clamp(0.5, 16.0));
    let cells =
        slide::lay_out(Rect::from_min_size(Pos2::ZERO, vec2(size.x as f32, size.y as f32) / scale), &view, scale);
    let shoot = Shoot {
        size: if cells.len() == 1 { size } else { slide::pane_size(&cells, &view, scale).max(UVec2::ONE) },
        samples: form.samples,
        shown: session.shown,
        denoise: form.denoise,
        against: tracer.against.clone().filter(|_| cells.len() == 1),
        brightening: extracted.brightening,
        sweep: form.sweep.clone(),
    };
    let mut slide = slide.clone();
    // The region keeps its place in the scene, of which a picture of another shape shows more or less.
    let aspect = |size: UVec2| size.x as f32 / size.y.max(1) as f32;
    if let Some((region, ..)) = &mut slide.region {
        let widened = |x: f32| 0.5 + (x - 0.5) * aspect(session.pane_size) / aspect(shoot.size);
        (region.min.x, region.max.x) = (widened(region.min.x), widened(region.max.x));
    }
    if shoot.sweep.is_some() {
        // These are of the scene as it now is, and would be wrong in the other pictures.
        (slide.marks, slide.region, slide.insets) = (Vec::new(), None, Vec::new());
    }
    let develop =
        Box::new(move |view: &View, pictures, camera: &_| slide.develop(view, pictures, camera, (size, scale), dark));
    let export = Export { document: extracted.document.clone(), shoot, develop };
    files.ask(&format!("raygarden.{}", form.extension), Purpose::Export(export.into(), form.extension));
}

fn fields(ui: &mut Ui, form: &mut ExportForm, view: &View, sweeps: Vec<(String, Sweep)>, text: &Text) {
    let line = |ui: &mut Ui, key: &str, contents: &mut dyn FnMut(&mut Ui)| {
        ui.label(text.get(key));
        ui.horizontal(|ui| contents(ui));
        ui.end_row();
    };
    line(ui, "export-size", &mut |ui| {
        ui.add(DragValue::new(&mut form.size.x));
        ui.label("×");
        ui.add(DragValue::new(&mut form.size.y));
    });
    if view.panes.len() == 1 {
        line(ui, "export-samples", &mut |ui| _ = ui.add(DragValue::new(&mut form.samples).range(1..=MAX_SAMPLES)));
    }
    line(ui, "export-format", &mut |ui| {
        for each in ["png", "exr"] {
            // An EXR is for measuring, so it is the plain mean unless cleaning is asked for.
            if ui.selectable_value(&mut form.extension, each, each.to_uppercase()).changed() {
                form.denoise = each == "png";
            }
        }
    });
    if view.is_plain() {
        line(ui, "display-denoise", &mut |ui| _ = switch(ui, &mut form.denoise, &text.get("export-denoise")));
    }
    line(ui, "export-sequence", &mut |ui| {
        let is_chosen = |sweep: &Sweep, chosen: &Option<Sweep>| {
            chosen.as_ref().is_some_and(|chosen| (chosen.lesson, &chosen.key) == (sweep.lesson, &sweep.key))
        };
        let chosen = sweeps.iter().find(|(_, sweep)| is_chosen(sweep, &form.sweep)).map(|(name, _)| name.clone());
        form.sweep.take_if(|_| chosen.is_none());
        ComboBox::from_id_salt("sweep").selected_text(chosen.unwrap_or_else(|| text.get("export-single"))).show_ui(
            ui,
            |ui| {
                ui.selectable_value(&mut form.sweep, None, text.get("export-single"));
                for (name, sweep) in &sweeps {
                    if ui.selectable_label(is_chosen(sweep, &form.sweep), name).clicked() {
                        form.sweep = Some(sweep.clone());
                    }
                }
            },
        );
    });
    if let Some(Sweep { range: [from, to], frames, .. }) = &mut form.sweep {
        line(ui, "export-range", &mut |ui| {
            [&mut *from, &mut *to].into_iter().for_each(|end| _ = ui.add(DragValue::new(end).speed(0.01)))
        });
        line(ui, "export-frames", &mut |ui| _ = ui.add(DragValue::new(frames).range(2..=9999)));
    }
}
