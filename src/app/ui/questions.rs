//! The questions that stand between the user and lost work.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Button, Ui};

use super::commands::save;
use super::widgets::{dialog, row};
use crate::app::exporting::Exporting;
use crate::app::project::{Intent, Project, Request};
use crate::app::recovery::Recovery;
use crate::app::scene::Extracted;
use crate::app::session::Words;

pub fn show(
    InMut(ui): InMut<Ui>,
    (mut project, mut recovery): (ResMut<Project>, ResMut<Recovery>),
    (exporting, extracted, text): (Res<Exporting>, Res<Extracted>, Res<Words>),
    mut requests: MessageWriter<Request>,
    mut commands: Commands,
) {
    // The first choice is the safe one. Closing the dialog gives the number after the last.
    let choose = |title: &str, words: String, choices: &[&str]| {
        let mut chosen = None;
        let closed = dialog(ui, &text.get(title), |ui| {
            ui.label(words);
            row(
                ui,
                |_| (),
                |ui| {
                    for (index, choice) in choices.iter().enumerate() {
                        chosen = chosen
                            .or(ui.add(Button::new(text.get(choice)).selected(index == 0)).clicked().then_some(index));
                    }
                },
            );
            false
        });
        chosen.or(closed.then_some(choices.len()))
    };
    let about = |key: &str, path: &std::path::Path| {
        text.with(key, &[("path", path.file_name().unwrap_or_default().display().to_string())])
    };
    let path = project.name.clone();

    if project.is_opening() {
        // An edit made now would be lost with the scene that is about to go.
        choose("open", text.get("working"), &[]);
    } else if matches!(project.asking, Some(Intent::Quit)) && exporting.is_wanted() {
        let Some(choice) = choose("export-title", text.get("export-running"), &["keep-exporting", "stop-and-quit"])
        else {
            return;
        };
        project.asking = None;
        if choice == 1 {
            exporting.cancel();
            requests.write(Request::Carefully(Intent::Quit));
        }
    } else if project.asking.is_some() {
        // An export that held up the quitting may have ended meanwhile.
        let question = || choose("unsaved-title", about("unsaved", &path), &["save", "discard", "cancel"]);
        let Some(choice) = (if project.is_unsaved(&extracted.document) { question() } else { Some(1) }) else { return };
        let intent = project.asking.take();
        if choice == 0 {
            project.after_saving = intent;
            commands.run_system_cached(save);
        } else if choice == 1 {
            requests.write_batch(intent.map(Request::AtOnce));
        }
    } else if project.conflict {
        let Some(choice) = choose("conflict-title", about("conflict", &path), &["keep-editing", "overwrite", "reload"])
        else {
            return;
        };
        project.conflict = false;
        if choice == 1 {
            requests.write(Request::Save { path, overwrite: true });
        } else if choice == 2 {
            requests.write(Request::AtOnce(Intent::Open(path)));
        }
    } else if let Some(words) = recovery.offer().map(|path| about("recovery", path))
        && let Some(choice @ 0..=1) = choose("recovery-title", words, &["restore", "discard"])
    {
        requests.write_batch(recovery.answer(choice == 0).map(Request::Carefully));
    }
}
