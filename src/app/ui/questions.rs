//! The questions that stand between the user and lost work.

use bevy::prelude::World;
use bevy_egui::egui::{Button, Ui};

use super::widgets::{dialog, row};
use super::{commands, text};
use crate::app::exporting::Exporting;
use crate::app::project::{self, Intent, Project};
use crate::app::recovery::{self, Recovery};

pub fn show(ui: &mut Ui, world: &mut World) {
    let text = text(world);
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
    let path = world.resource::<Project>().origin.source.path.clone();

    let asking = world.resource::<Project>().asking.clone();
    if asking.as_ref().is_some_and(|intent| project::would_stop_export(world, intent)) {
        let Some(choice) = choose("export-title", text.get("export-running"), &["keep-exporting", "stop-and-quit"])
        else {
            return;
        };
        world.resource_mut::<Project>().asking = None;
        if choice == 1 {
            world.resource::<Exporting>().cancel();
            project::request(world, Intent::Quit);
        }
    } else if let Some(intent) = asking {
        // An export that held up the quitting may have ended meanwhile.
        if !project::has_unsaved_work(world) {
            world.resource_mut::<Project>().asking = None;
            return project::carry_out(world, intent);
        }
        let Some(choice) = choose("unsaved-title", about("unsaved", &path), &["save", "discard", "cancel"]) else {
            return;
        };
        world.resource_mut::<Project>().asking = None;
        if choice == 0 {
            world.resource_mut::<Project>().after_saving = Some(intent);
            commands::save(world);
        } else if choice == 1 {
            project::carry_out(world, intent);
        }
    } else if world.resource::<Project>().conflict {
        let Some(choice) = choose("conflict-title", about("conflict", &path), &["keep-editing", "overwrite", "reload"])
        else {
            return;
        };
        world.resource_mut::<Project>().conflict = false;
        if choice == 1 {
            project::save(world, path, true);
        } else if choice == 2 {
            project::carry_out(world, Intent::Open(path));
        }
    } else if let Some(words) = world.resource::<Recovery>().offer().map(|path| about("recovery", path))
        && let Some(choice @ 0..=1) = choose("recovery-title", words, &["restore", "discard"])
    {
        recovery::answer(world, choice == 0);
    }
}
