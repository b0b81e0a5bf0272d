//! Commands, each with its button and its keys.

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy_egui::egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use super::export::{self, ExportForm};
use super::files::{Files, Purpose};
use crate::app::editing::{self, Carried};
use crate::app::exporting::Exporting;
use crate::app::history::{History, Travel};
use crate::app::notices::Notices;
use crate::app::project::{Intent, Project, Request};
use crate::app::scene::{Extracted, Own};
use crate::app::selection::Selection;
use crate::app::session::{Session, Words};
use crate::document::{new_scene, new_worksheet};

pub struct Action {
    /// Its label's key.
    pub name: &'static str,
    keys: Option<KeyboardShortcut>,
    possible: fn(&Actions) -> bool,
    run: fn(&mut Commands),
}

const fn action(
    name: &'static str,
    keys: Option<(Modifiers, Key)>,
    possible: fn(&Actions) -> bool,
    run: fn(&mut Commands),
) -> Action {
    let keys = if let Some((modifiers, key)) = keys { Some(KeyboardShortcut::new(modifiers, key)) } else { None };
    Action { name, keys, possible, run }
}

const PLAIN: Modifiers = Modifiers::NONE;
const CONTROL: Modifiers = Modifiers::COMMAND;
const SHIFTED: Modifiers = CONTROL.plus(Modifiers::SHIFT);

pub static OPENING: [Action; 3] = [
    action("new-scene", Some((CONTROL, Key::N)), is_idle, |commands| {
        commands.write_message(Request::Carefully(Intent::BuiltIn(new_scene())));
    }),
    action("new-worksheet", None, is_idle, |commands| {
        commands.write_message(Request::Carefully(Intent::BuiltIn(new_worksheet())));
    }),
    action("open-scene", Some((CONTROL, Key::O)), is_idle, |commands| {
        commands.run_system_cached(|mut files: ResMut<Files>| files.ask("", Purpose::OpenScene));
    }),
];
pub static SAVING: [Action; 6] = [
    action("save-scene", Some((CONTROL, Key::S)), is_idle, |commands| commands.run_system_cached(save)),
    action("save-scene-as", Some((SHIFTED, Key::S)), is_idle, |commands| commands.run_system_cached(save_as)),
    action("collect", None, is_idle, |commands| commands.run_system_cached(collect)),
    action(
        "import",
        Some((CONTROL, Key::I)),
        |_| true,
        |commands| {
            commands.run_system_cached(|mut files: ResMut<Files>| files.ask("", Purpose::Import));
        },
    ),
    action("save-png", None, |_| true, |commands| commands.run_system_cached(export::save_png)),
    action(
        "export",
        Some((CONTROL, Key::E)),
        |actions| actions.exporting.progress().is_none(),
        |commands| {
            commands.run_system_cached(|mut form: ResMut<ExportForm>| form.open = true);
        },
    ),
];
pub static HISTORY: [Action; 2] = [
    action(
        "undo",
        Some((CONTROL, Key::Z)),
        |actions| actions.history.can_undo() || !actions.carried.is_empty(),
        |commands| {
            commands.write_message(Travel::Undo);
        },
    ),
    action(
        "redo",
        Some((SHIFTED, Key::Z)),
        |actions| actions.history.can_redo(),
        |commands| {
            commands.write_message(Travel::Redo);
        },
    ),
];
pub static SELECTION: [Action; 3] = [
    action("focus", Some((PLAIN, Key::F)), has_selection, |commands| {
        commands.run_system_cached(editing::fly_to_selection)
    }),
    action("duplicate", Some((CONTROL, Key::D)), has_selection, |commands| {
        commands.run_system_cached(editing::duplicate)
    }),
    action(
        "delete",
        Some((PLAIN, Key::Delete)),
        |actions| actions.selection.iter().any(|&entity| actions.own.contains(entity)),
        |commands| commands.run_system_cached(editing::delete),
    ),
];
pub static SELECT_ALL: [Action; 1] = [action(
    "select-all",
    Some((CONTROL, Key::A)),
    |actions| actions.extracted.document.open_lesson.is_none(),
    |commands| commands.run_system_cached(editing::select_all),
)];
pub static VIEW: [Action; 2] = [
    action("picture-only", Some((PLAIN, Key::H)), |_| true, |commands| commands.run_system_cached(hide_panels)),
    action(
        "fullscreen",
        Some((PLAIN, Key::F11)),
        |_| true,
        |commands| {
            commands.run_system_cached(|mut session: ResMut<Session>| session.fullscreen ^= true);
        },
    ),
];
pub static HELP: [Action; 1] = [action(
    "help",
    Some((PLAIN, Key::F1)),
    |_| true,
    |commands| {
        commands.run_system_cached(|mut session: ResMut<Session>| session.shows_help = true);
    },
)];

pub fn all() -> impl DoubleEndedIterator<Item = &'static Action> {
    [&OPENING[..], &SAVING, &HISTORY, &SELECTION, &SELECT_ALL, &VIEW, &HELP].into_iter().flatten()
}

fn is_idle(actions: &Actions) -> bool {
    !actions.project.is_busy()
}

fn has_selection(actions: &Actions) -> bool {
    !actions.selection.is_empty()
}

pub fn save(project: Res<Project>, mut commands: Commands) {
    match project.path().filter(|path| path.with_file_name(".").is_dir()) {
        Some(path) => _ = commands.write_message(Request::Save { path: path.to_owned(), overwrite: false }),
        None => commands.run_system_cached(save_as),
    }
}

fn save_as(project: Res<Project>, mut files: ResMut<Files>) {
    files.ask(&project.name.file_name().unwrap_or_default().to_string_lossy(), Purpose::SaveScene);
}

fn collect(extracted: Res<Extracted>, mut files: ResMut<Files>, text: Res<Words>) {
    let (document, text) = (extracted.to_save(None), **text);
    let write = move |path: &std::path::Path| {
        let left_out = document.collect(path)?;
        let figures = |first: &std::path::PathBuf| {
            [("count", left_out.len().to_string()), ("first", first.display().to_string())]
        };
        Ok(left_out.first().map(|first| text.with("collected-without", &figures(first))))
    };
    files.ask("collected.toml", Purpose::Write(Box::new(write), "toml"));
}

fn hide_panels(mut session: ResMut<Session>, mut notices: Notices) {
    session.picture_only ^= true;
    if session.picture_only { notices.done(notices.text.get("panels-hidden")) } else { notices.clear() }
}

/// What says whether an action is possible, and what runs it.
#[derive(SystemParam)]
pub struct Actions<'w, 's> {
    project: Res<'w, Project>,
    history: Res<'w, History>,
    exporting: Res<'w, Exporting>,
    pub selection: Res<'w, Selection>,
    pub extracted: Res<'w, Extracted>,
    own: Query<'w, 's, (), Own>,
    carried: Query<'w, 's, Entity, With<Carried>>,
    pub text: Res<'w, Words>,
    pub commands: Commands<'w, 's>,
}

impl Action {
    pub fn keys(&self, ui: &Ui) -> Option<String> {
        self.keys.map(|keys| ui.ctx().format_shortcut(&keys))
    }
}

impl Actions<'_, '_> {
    /// A carried object is put down first.
    fn run(&mut self, action: &Action) {
        self.carried.iter().for_each(|entity| _ = self.commands.entity(entity).remove::<Carried>());
        (action.run)(&mut self.commands);
    }

    /// The keys stand in the tooltips.
    pub fn buttons(&mut self, ui: &mut Ui, actions: &[Action]) {
        for action in actions {
            let button = ui.add_enabled((action.possible)(self), Button::new(self.text.get(action.name)));
            if button.on_hover_ui(|ui| _ = ui.label(action.keys(ui).unwrap_or_default())).clicked() {
                self.run(action);
            }
        }
    }

    /// The keys stand beside the names.
    pub fn menu_items(&mut self, ui: &mut Ui, actions: &[Action]) {
        for action in actions {
            let button = Button::new(self.text.get(action.name));
            let button = if let Some(keys) = action.keys(ui) { button.shortcut_text(keys) } else { button };
            if ui.add_enabled((action.possible)(self), button).clicked() {
                self.run(action);
            }
        }
    }
}

/// The action whose keys were pressed in this frame.
#[derive(Resource, Default)]
pub struct Pressed(Option<&'static Action>);

/// A text field keeps all keys but those of files, which end the typing.
pub fn take_keys(InMut(ui): InMut<Ui>, mut pressed: ResMut<Pressed>) {
    if ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    let heard = if ui.ctx().text_edit_focused() { OPENING.len() + SAVING.len() } else { usize::MAX };
    // Backward, so that a shifted shortcut comes before its plain twin, which would take its keys too.
    pressed.0 = Vec::from_iter(all().take(heard))
        .into_iter()
        .rfind(|action| action.keys.is_some_and(|keys| ui.input_mut(|input| input.consume_shortcut(&keys))));
    if pressed.0.is_some() {
        ui.memory_mut(|memory| memory.stop_text_input());
    }
}

pub fn run_pressed(_: InMut<Ui>, mut pressed: ResMut<Pressed>, mut actions: Actions) {
    if let Some(action) = pressed.0.take().filter(|action| (action.possible)(&actions)) {
        actions.run(action);
    }
}
