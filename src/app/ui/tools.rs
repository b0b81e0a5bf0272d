//! The strip of tools above the picture, and the tabs that choose what the right panel shows.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{ComboBox, Frame, Margin, Panel, Ui};

use super::compare::Comparison;
use super::theme::colors;
use crate::app::measuring::Measuring;
use crate::app::probing::Probing;
use crate::app::scene::{Extracted, Visited};
use crate::app::session::{Session, Side, Tool, Words};
use crate::app::steps::Trying;
use crate::app::tracer::Tracer;
use crate::document::Entry;
use crate::lessons::kit::Place;
use crate::parameters::Choice;

/// Each with its label's key, and whether it edits the scene.
const TOOLS: [(Tool, &str, bool); 6] = [
    (Tool::Move, "tool-move", true),
    (Tool::Turn, "tool-turn", true),
    (Tool::Scale, "tool-scale", true),
    (Tool::FocusLens, "tool-lens", true),
    (Tool::Probe, "tool-probe", false),
    (Tool::Region, "tool-region", false),
];

pub fn show(
    InMut(ui): InMut<Ui>,
    (mut session, mut comparison, mut tracer): (ResMut<Session>, ResMut<Comparison>, ResMut<Tracer>),
    (extracted, text): (Res<Extracted>, Res<Words>),
) {
    if session.picture_only {
        return;
    }
    let (in_scene, one_pane) =
        (extracted.document.open_lesson.is_none(), extracted.seen.view(session.shown).panes.len() == 1);
    let tools = |ui: &mut Ui| {
        for (tool, key, _) in TOOLS.into_iter().filter(|(.., edits)| in_scene || !edits) {
            if ui
                .selectable_label(session.tool == tool, text.get(key))
                .on_hover_ui(|ui| _ = ui.label(text.tip(key)))
                .clicked()
            {
                session.tool = if session.tool == tool { Tool::Move } else { tool };
            }
        }
        if !one_pane {
            return;
        }
        // A menu takes no part in the wrapping of a line unless its place is reserved.
        ui.allocate_ui([112.0, 20.0].into(), |ui| {
            ComboBox::from_id_salt("shown").width(112.0).selected_text(text.of("shown", session.shown.name())).show_ui(
                ui,
                |ui| {
                    for &name in session.shown.names() {
                        if ui.selectable_label(session.shown.name() == name, text.of("shown", name)).clicked() {
                            session.shown.choose(name);
                        }
                    }
                },
            )
        });
        if in_scene {
            ui.toggle_value(&mut session.labels, text.get("labels"));
        }
        comparison.controls(ui, &mut tracer, &text);
    };
    let strip = Frame::new().fill(colors(ui).panel).inner_margin(Margin::symmetric(8, 4));
    Panel::top("tools").frame(strip).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal_wrapped(tools)
    });
}

/// There are tabs only while an instrument has something to show.
pub fn choose_side(
    InMut(ui): InMut<Ui>,
    mut session: ResMut<Session>,
    (probing, measuring): (Res<Probing>, Res<Measuring>),
    (extracted, text): (Res<Extracted>, Res<Words>),
    open: Query<(&Entry, &Trying), With<Visited>>,
) {
    // A step probes again for each of its states, and its buttons must not jump meanwhile.
    let step_probes = open.iter().any(|(entry, trying)| matches!(trying.place_in(&*entry.lesson), Place::Probe(_)));
    let main = if extracted.document.open_lesson.is_some() { "side-lesson" } else { "inspector" };
    let sides = [
        (Side::Main, main, true),
        (Side::Region, "tool-region", measuring.region.is_some()),
        (Side::Probe, "tool-probe", probing.found.is_some() || step_probes),
    ];
    let sides: Vec<_> = sides.into_iter().filter(|(.., exists)| *exists).collect();
    if sides.iter().all(|(side, ..)| *side != session.side) {
        session.side = Side::Main;
    }
    if sides.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            sides.into_iter().for_each(|(side, key, _)| _ = ui.selectable_value(&mut session.side, side, text.get(key)))
        });
        ui.separator();
    }
}
