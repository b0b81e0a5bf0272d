//! The status line, and the notices that float over the picture for a few seconds.

use std::time::Duration;

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Align2, Area, Frame, Label, ProgressBar, RichText, Sense, Ui, vec2};

use super::theme::colors;
use super::viewport::Canvas;
use super::widgets::row;
use crate::app::exporting::Exporting;
use crate::app::flight::Flight;
use crate::app::importing::Importing;
use crate::app::notices::{LatestNotice, Notice};
use crate::app::project::Project;
use crate::app::schedule::Waker;
use crate::app::session::{Session, Words};
use crate::app::task::Task;
use crate::app::tracer::Tracer;
use crate::lessons::kit::Figure;
use crate::math::InstructionSet;

impl Notice {
    /// How many more seconds it stays: long enough to read.
    fn time_left(&self, now: f64) -> f64 {
        let seconds = if self.is_failure { 8.0 } else { 2.5 } + (0.03 * self.words.len() as f64).min(8.0);
        self.shown_at.map_or(seconds, |shown_at| shown_at + seconds - now)
    }
}

/// It floats, since a bar that came and went would resize the picture and lose its samples.
pub fn over_picture(
    InMut(ui): InMut<Ui>,
    (mut latest, canvas, text): (ResMut<LatestNotice>, Res<Canvas>, Res<Words>),
    (exporting, mut project, mut importing): (Res<Exporting>, ResMut<Project>, ResMut<Importing>),
    (waker, mut timer): (Res<Waker>, Local<Task<()>>),
) {
    let (now, progress, busy) =
        (ui.input(|input| input.time), exporting.progress(), project.is_busy() || importing.is_busy());
    let notice = latest.0.as_mut().filter(|notice| notice.time_left(now) > 0.0);
    if notice.is_none() && progress.is_none() && !busy {
        return;
    }
    // bevy_egui would take a delayed repaint as one for every frame until then.
    timer.take();
    if !timer.is_running() {
        *timer = Task::io(&waker, |_| {
            std::thread::sleep(Duration::from_millis(400));
            Ok(())
        });
    }
    let area = Area::new("notices".into())
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(canvas.whole.center_bottom() - vec2(0.0, 48.0));
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_max_width((canvas.whole.width() - 60.0).clamp(120.0, 520.0));
            if project.is_opening() || importing.is_busy() {
                let loading = project.loading().or_else(|| importing.loading());
                let progress = |ui: &mut Ui| match loading {
                    Some((name, share)) => {
                        ui.add(ProgressBar::new(share).text(text.with("loading-file", &[("name", name)])));
                    }
                    None => _ = ui.label(text.get("loading")),
                };
                if row(ui, progress, |ui| ui.button(text.get("cancel-loading")).clicked()) {
                    project.cancel_opening();
                    importing.cancel();
                }
            } else if busy {
                ui.label(text.get("working"));
            }
            if let Some(share) = progress {
                let bar = |ui: &mut Ui| _ = ui.add(ProgressBar::new(share).show_percentage());
                if row(ui, bar, |ui| ui.button(text.get("cancel-export")).clicked()) {
                    exporting.cancel();
                }
            }
            let Some(notice) = notice else { return };
            let words =
                RichText::new(&notice.words).color(if notice.is_failure { colors(ui).red } else { colors(ui).green });
            let response = ui.add(Label::new(words).wrap().sense(Sense::click()));
            notice.shown_at = match notice.shown_at {
                _ if response.clicked() => Some(f64::MIN),
                Some(shown_at) if !response.hovered() => Some(shown_at),
                _ => Some(now),
            };
        })
    });
}

/// A failure stays here after its notice has gone, until there is other news.
pub fn bar(
    InMut(ui): InMut<Ui>,
    (tracer, session, flight): (Res<Tracer>, Res<Session>, Res<Flight>),
    (mut latest, text): (ResMut<LatestNotice>, Res<Words>),
) {
    let status = tracer.frame.as_ref().map_or_else(
        || text.get("state-starting"),
        |frame| {
            let size = frame.pictures[0].shown.size;
            let state = match () {
                () if size != frame.request.size => "state-draft",
                () if frame.converged => "state-converged",
                () if session.paused => "state-paused",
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
            text.with("status", &figures)
        },
    );
    let sides = bevy_egui::egui::Sides::new().height(15.0).spacing(24.0).shrink_right().truncate();
    sides.show(
        ui,
        |ui| _ = ui.label(RichText::new(status).size(12.0)),
        |ui| match &mut latest.0 {
            Some(failure) if failure.is_failure => {
                let words = RichText::new(text.get("last-failure")).size(12.0).color(colors(ui).red);
                if ui.add(Label::new(words).sense(Sense::click())).on_hover_text(&failure.words).clicked() {
                    failure.shown_at = None;
                }
            }
            _ => {
                let keys = text.with("flight-keys", &[("speed", Figure::from(flight.speed).digits(2))]);
                ui.label(RichText::new(keys).size(12.0).weak());
            }
        },
    );
}
