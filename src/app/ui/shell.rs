//! Where the panels go: lessons and objects on the left, the picture in the middle, and on the right the open
//! lesson, the inspector or an instrument.

use bevy::ecs::prelude::*;
use bevy::ecs::system::RegisteredSystemError;
use bevy_egui::egui::scroll_area::ScrollBarVisibility;
use bevy_egui::egui::{CentralPanel, Frame, Id, Margin, Panel, PanelState, ScrollArea, Ui, UiBuilder};

use super::lesson_panel::OwnControls;
use super::{
    answers, bench, claims, code, commands, export, files, handles, help, inspector, labels, lesson_list, lesson_panel,
    numbers, page, pointer, probe, questions, region, status, steps, surroundings, theme, toolbar, tools, tree,
    viewpoints, viewport,
};
use crate::app::editing::Carried;
use crate::app::flight::Flight;
use crate::app::preferences::Preferences;
use crate::app::scene::Visited;
use crate::app::session::{Session, Side, Tab};

/// With fewer points across, as on a projector, a lesson has one panel and its controls are a tab of that.
const ROOM_FOR_TWO_PANELS: f32 = 1100.0;

type Drawing = InMut<'static, Ui>;

/// A system that lacks its entity, such as the open lesson, draws nothing.
fn draw<M>(world: &mut World, ui: &mut Ui, system: impl IntoSystem<Drawing, (), M> + 'static) {
    match world.run_system_cached_with(system, ui) {
        Ok(()) | Err(RegisteredSystemError::Skipped(_)) => {}
        Err(error) => panic!("{error}"),
    }
}

pub fn show(ui: &mut Ui, world: &mut World) {
    if !theme::prepare(ui, &mut world.resource_mut::<Preferences>()) {
        return;
    }
    draw(world, ui, commands::take_keys);
    if !world.resource::<Session>().picture_only {
        draw(world, ui, reveal_right_panel);
        panels(ui, world);
    }
    CentralPanel::no_frame().frame(Frame::new().fill(theme::colors(ui).backdrop)).show(ui, |ui| {
        draw(world, ui, tools::show);
        draw(world, ui, viewport::lay_out);
        draw(world, ui, viewport::paint);
        draw(world, ui, handles::of_wipe);
        draw(world, ui, pointer::steer);
        draw(world, ui, pointer::carry);
        draw(world, ui, pointer::act);
        draw(world, ui, labels::exhibits);
        draw(world, ui, labels::point_lamps);
        draw(world, ui, handles::of_lesson);
        draw(world, ui, handles::of_selection);
        draw(world, ui, status::over_picture);
    });
    // Only now has a field given up what was typed into it.
    draw(world, ui, commands::run_pressed);
    draw(world, ui, export::show);
    draw(world, ui, help::show);
    draw(world, ui, questions::show);
    draw(world, ui, files::show);
    draw(world, ui, note_input);
}

fn note_input(
    InMut(ui): InMut<Ui>,
    (mut session, mut flight): (ResMut<Session>, ResMut<Flight>),
    (carried, files): (Query<(), With<Carried>>, Res<files::Files>),
) {
    let typing = ui.ctx().text_edit_focused();
    session.mid_edit = ui.input(|input| input.pointer.primary_down()) || typing || !carried.is_empty();
    flight.typing = typing || files.is_asking() || ui.memory(|memory| memory.top_modal_layer().is_some());
}

/// Whoever opens a lesson or uses an instrument wants to read it.
fn reveal_right_panel(
    _: InMut<Ui>,
    (session, visit): (Res<Session>, Query<(), With<Visited>>),
    mut preferences: ResMut<Preferences>,
    mut before: Local<[bool; 2]>,
) {
    let now = [!visit.is_empty(), session.side != Side::Main];
    preferences.right_open |=
        std::mem::replace(&mut *before, now).into_iter().zip(now).any(|(before, now)| now && !before);
}

fn panels(ui: &mut Ui, world: &mut World) {
    let bar = Frame::new().fill(theme::colors(ui).panel).inner_margin(Margin::symmetric(12, 5));
    Panel::top("toolbar").frame(bar).show(ui, |ui| draw(world, ui, toolbar::show));
    Panel::bottom("status").frame(bar).show(ui, |ui| draw(world, ui, status::bar));
    draw(world, ui, bench::for_question);
    draw(world, ui, bench::for_selection);

    let (width, visiting) = (ui.available_width(), world.query::<&Visited>().iter(world).next().is_some());
    let one_panel = visiting && width < ROOM_FOR_TWO_PANELS;
    if !one_panel {
        side_panel(ui, world, 0, [180.0, (0.24 * width).min(292.0), 0.35 * width], |ui, world| {
            scrolled(ui, "left", |ui| {
                draw(world, ui, lesson_list::show);
                if visiting {
                    lesson_controls(ui, world);
                } else {
                    draw(world, ui, viewpoints::show);
                    draw(world, ui, tree::show);
                }
            });
        });
    }
    let (place, usual) =
        if visiting { (2, (0.29 * width).max(388.0).min(0.4 * width)) } else { (1, (0.28 * width).min(300.0)) };
    side_panel(ui, world, place, [220.0, usual, 0.55 * width], |ui, world| {
        draw(world, ui, tools::choose_side);
        match world.resource::<Session>().side {
            Side::Probe => scrolled(ui, "probe", |ui| draw(world, ui, probe::show)),
            Side::Region => scrolled(ui, "region", |ui| draw(world, ui, region::show)),
            Side::Main if visiting => lesson(ui, world, one_panel),
            Side::Main => scrolled(ui, "inspector", |ui| {
                draw(world, ui, inspector::show);
                draw(world, ui, surroundings::show);
            }),
        }
    });
}

/// `place` is that of its width among the preferences, and 0 for the left one.
fn side_panel(
    ui: &mut Ui,
    world: &mut World,
    place: usize,
    [least, usual, most]: [f32; 3],
    contents: impl FnOnce(&mut Ui, &mut World),
) {
    let preferences = world.resource::<Preferences>();
    let (mut open, chosen) =
        (if place == 0 { preferences.left_open } else { preferences.right_open }, preferences.widths[place]);
    // Each size of window has its own widths, so that one which was briefly tiny comes back as it was.
    let id = Id::new(("side", place, (ui.ctx().content_rect().width() / 250.0) as u32));
    let before = PanelState::load(ui.ctx(), id).map(|state| state.size().x);
    let frame =
        Frame::new().fill(theme::colors(ui).panel).inner_margin(Margin { left: 12, right: 6, top: 8, bottom: 6 });
    let panel = if place == 0 { Panel::left(id) } else { Panel::right(id) };
    let panel = panel.frame(frame).default_size(chosen.unwrap_or(usual)).size_range(least..=most.max(least));
    panel.show_collapsible(ui, &mut open, |ui| {
        // What is too wide is cut off, for a panel that grew would restart the picture.
        let room = ui.available_rect_before_wrap();
        contents(&mut ui.new_child(UiBuilder::new().max_rect(room)), world);
        ui.advance_cursor_after_rect(room);
    });
    let after = PanelState::load(ui.ctx(), id).map(|state| state.size().x);
    let mut preferences = world.resource_mut::<Preferences>();
    *if place == 0 { &mut preferences.left_open } else { &mut preferences.right_open } = open;
    if before.is_some() && after != before && ui.input(|input| input.pointer.primary_released()) {
        preferences.widths[place] = after;
    }
}

/// The bar always keeps its room, or text would reflow under the pointer when it came.
fn scrolled(ui: &mut Ui, salt: impl std::hash::Hash + std::fmt::Debug, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical()
        .id_salt(salt)
        .auto_shrink(false)
        .scroll_bar_visibility(ScrollBarVisibility::AlwaysVisible)
        .show(ui, contents);
}

fn lesson_controls(ui: &mut Ui, world: &mut World) {
    draw(world, ui, lesson_panel::presets);
    if let Some(&OwnControls(system)) = world.query_filtered::<&OwnControls, With<Visited>>().iter(world).next() {
        world.run_system_with(system, ui).expect("a lesson's plugin has registered it");
    }
    draw(world, ui, lesson_panel::controls);
}

fn lesson(ui: &mut Ui, world: &mut World, with_controls: bool) {
    _ = world.run_system_cached_with(lesson_panel::heading, (&mut *ui, with_controls));
    let (tab, open) =
        (world.resource::<Session>().tab, world.query_filtered::<Entity, With<Visited>>().iter(world).next());
    scrolled(ui, (open, tab as u8), |ui| match tab {
        Tab::Controls => lesson_controls(ui, world),
        Tab::Try => draw(world, ui, steps::show),
        Tab::Learn => draw(world, ui, page::show),
        Tab::Code => draw(world, ui, code::show),
        Tab::Numbers => draw(world, ui, numbers::show),
        Tab::Claims => draw(world, ui, claims::show),
        Tab::Questions => draw(world, ui, answers::show),
    });
}
