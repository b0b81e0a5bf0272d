//! The egui interface. `shell` lays out the panels, and each thing in them is a system that is handed its `Ui`.

mod add_menu;
mod answers;
mod bench;
mod chart;
mod claims;
mod code;
mod commands;
mod compare;
mod controls;
mod diagram;
mod export;
mod files;
pub mod fonts;
pub mod formula;
mod handles;
mod help;
mod inspector;
mod labels;
mod lesson_list;
mod lesson_panel;
mod magnifier;
mod markdown;
mod marks;
mod material;
mod names;
mod numbers;
mod offscreen;
mod page;
mod plot;
mod pointer;
mod probe;
mod probe_marks;
mod questions;
mod region;
mod shell;
mod slide;
mod status;
mod steps;
mod surroundings;
mod table;
mod theme;
mod toolbar;
mod tools;
mod tree;
mod viewpoints;
mod viewport;
mod widgets;

use bevy::prelude::{App, On, ResMut};
pub use controls::pick_transmitted_colour;
pub use export::ExportForm;
pub use files::{Files, open_or_import};
pub use lesson_panel::OwnControls;
pub use shell::show;

use super::visit::Opened;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Opened>, mut files: ResMut<Files>| files.forget_question())
        .add_observer(compare::drop_earlier_state)
        .add_observer(compare::trace_earlier_state)
        .init_resource::<Files>()
        .init_resource::<ExportForm>()
        .init_resource::<compare::Comparison>()
        .init_resource::<commands::Pressed>()
        .init_resource::<viewport::Canvas>()
        .init_resource::<slide::Slide>();
}
