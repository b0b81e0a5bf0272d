//! Commands, each with its button and its keys.

use bevy::prelude::World;
use bevy_egui::egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use super::export::ExportForm;
use super::files::{self, Purpose};
use super::text;
use crate::app::history::{self, History};
use crate::app::project::{self, Intent, Project};
use crate::app::session::Session;
use crate::app::tracer::Tracer;
use crate::app::{editing, exporting::Exporting};
use crate::film::Image;
use crate::lessons::Document;

pub struct Command {
    /// Its label's key.
    name: &'static str,
    keys: Option<(Modifiers, Key)>,
    possible: fn(&World) -> bool,
    run: fn(&mut World),
}

const fn command(
    name: &'static str,
    keys: Option<(Modifiers, Key)>,
    possible: fn(&World) -> bool,
    run: fn(&mut World),
) -> Command {
    Command { name, keys, possible, run }
}

const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

static FILE: [Command; 6] = [
    command("open-scene", Some((Modifiers::COMMAND, Key::O)), idle, |world| files::ask(world, "", Purpose::OpenScene)),
    command("save-scene", Some((Modifiers::COMMAND, Key::S)), idle, save),
    command("save-scene-as", Some((SHIFTED, Key::S)), idle, save_as),
    command("import", Some((Modifiers::COMMAND, Key::I)), |_| true, |world| files::ask(world, "", Purpose::Import)),
    command("save-png", None, |world| world.resource::<Tracer>().frame.is_some(), save_png),
    command(
        "export",
        Some((Modifiers::COMMAND, Key::E)),
        |world| world.resource::<Exporting>().progress().is_none(),
        |world| world.resource_mut::<ExportForm>().open = true,
    ),
];
pub static HISTORY: [Command; 2] = [
    command("undo", Some((Modifiers::COMMAND, Key::Z)), |world| world.resource::<History>().can_undo(), history::undo),
    command("redo", Some((SHIFTED, Key::Z)), |world| world.resource::<History>().can_redo(), history::redo),
];
pub static SELECTION: [Command; 3] = [
    command(
        "focus",
        Some((Modifiers::NONE, Key::F)),
        |world| world.resource::<Session>().selected.is_some(),
        editing::focus,
    ),
    command(
        "duplicate",
        Some((Modifiers::COMMAND, Key::D)),
        |world| world.resource::<Session>().selected.is_some(),
        editing::duplicate,
    ),
    command(
        "delete",
        Some((Modifiers::NONE, Key::Delete)),
        |world| world.resource::<Session>().selected.is_some_and(|order| order.exhibit.is_none()),
        editing::delete,
    ),
];

fn idle(world: &World) -> bool {
    !world.resource::<Project>().is_busy()
}

pub fn save(world: &mut World) {
    match world.resource::<Project>().path().map(ToOwned::to_owned) {
        Some(path) => project::save(world, path, false),
        None => save_as(world),
    }
}

fn save_as(world: &mut World) {
    let name = world.resource::<Project>().origin.source.path.file_name().unwrap_or_default().display().to_string();
    files::ask(world, &name, Purpose::SaveScene);
}

fn save_png(world: &mut World) {
    let Some(frame) = &world.resource::<Tracer>().frame else { return };
    let panes = Image::side_by_side(&frame.pictures.iter().map(|picture| &picture.shown).collect::<Vec<_>>());
    files::ask(world, "raygarden.png", Purpose::Png(panes));
}

impl Command {
    fn shortcut(&self) -> Option<KeyboardShortcut> {
        self.keys.map(|(modifiers, key)| KeyboardShortcut::new(modifiers, key))
    }

    pub fn run_if_possible(&self, world: &mut World) {
        if (self.possible)(world) {
            (self.run)(world);
        }
    }

    /// In a menu the keys stand beside the name, and elsewhere in the tooltip.
    pub fn button(&self, ui: &mut Ui, world: &mut World, in_menu: bool) {
        let keys = self.shortcut().map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
        let button = Button::new(text(world).get(self.name));
        let response = match in_menu {
            true if self.keys.is_none() => ui.add_enabled((self.possible)(world), button),
            true => ui.add_enabled((self.possible)(world), button.shortcut_text(keys)),
            false => ui.add_enabled((self.possible)(world), button).on_hover_text(keys),
        };
        if response.clicked() {
            (self.run)(world);
        }
    }
}

pub fn file_menu(ui: &mut Ui, world: &mut World) {
    let text = text(world);
    ui.menu_button(text.get("file"), |ui| {
        ui.menu_button(text.get("examples"), |ui| {
            for (key, source) in Document::examples() {
                if ui.button(text.of("example", key)).clicked() {
                    project::request(world, Intent::Example(source));
                }
            }
        });
        FILE.iter().for_each(|command| command.button(ui, world, true));
        if ui.button(text.get("quit")).clicked() {
            project::request(world, Intent::Quit);
        }
    });
}

/// The command whose keys were pressed. A text field keeps all but those of files, which end the typing.
pub fn take_keys(ui: &Ui) -> Option<&'static Command> {
    if ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return None;
    }
    let others = HISTORY.iter().chain(&SELECTION).filter(|_| !ui.ctx().text_edit_focused());
    // Backward, so that a shifted shortcut comes before its plain twin, which would take its keys too.
    let pressed = FILE.iter().chain(others).rev().find(|command| {
        command.shortcut().is_some_and(|shortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut)))
    })?;
    ui.memory_mut(|memory| memory.stop_text_input());
    Some(pressed)
}
