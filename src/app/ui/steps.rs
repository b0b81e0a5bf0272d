//! The "Try this" tab: one step with its evidence, over the lesson's diagram.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Button, RichText, Ui, WidgetInfo, WidgetType};

use super::compare::WipeAgainst;
use super::fonts::prose;
use super::table::{self, Cell};
use super::theme::colors;
use super::widgets::{card, note};
use super::{diagram, plot};
use crate::app::scene::Visited;
use crate::app::session::Words;
use crate::app::steps::{Evidence, SetUp, Trying};
use crate::app::study::Findings;
use crate::document::Entry;
use crate::lessons::kit::{Figure, Ink, Lesson, Plot, Series, Step};
use crate::parameters::{Slot, Style, Value};
use crate::text::Text;

pub fn show(
    InMut(ui): InMut<Ui>,
    open: Single<(Entity, &mut Entry, &Trying), With<Visited>>,
    (evidence, words): (Res<Evidence>, Res<Words>),
    mut commands: Commands,
) {
    let (entity, mut entry, trying) = open.into_inner();
    let (lesson, text) = (&*entry.lesson, &entry.lesson.text(words.language));
    ui.label(RichText::new(prose(&text.get("summary"))).strong());
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(text.get("step")).color(colors(ui).accent).size(14.5));
        for (step, number) in (0..lesson.info().steps.len()).map(|step| (step, (step + 1).to_string())) {
            let button = ui.add(Button::new(&number).min_size([28.0, 22.0].into()).selected(step == trying.step));
            button.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Button, true, text.with("set-up-step", &[("number", number.clone())]))
            });
            if button.clicked() {
                commands.trigger(SetUp { entity, step, after: true });
            }
        }
    });
    card(ui, |ui| {
        let (Some(step), number) = (trying.step_of(lesson), trying.step) else { return };
        let states = step.states(lesson);
        ui.label(prose(&text.of("step", &(number + 1).to_string())));
        ui.horizontal_wrapped(|ui| {
            for (state, (key, after)) in states.iter().zip([("step-before", false), ("step-after", true)]) {
                if ui
                    .add(Button::new(text.get(key)).selected(**state == *lesson))
                    .on_hover_text(text.tip(key))
                    .clicked()
                {
                    commands.trigger(SetUp { entity, step: number, after });
                }
            }
            let [before, after] = &states;
            let is_one_view =
                before.viewpoint() == after.viewpoint() && states.iter().all(|state| state.view().is_plain());
            if is_one_view
                && step.place.frame().is_some()
                && ui.button(text.get("step-wipe")).on_hover_text(text.tip("step-wipe")).clicked()
            {
                commands.trigger(SetUp { entity, step: number, after: true });
                commands.trigger(WipeAgainst(before.clone()));
            }
        });
        let findings = evidence.of(lesson, number);
        compare_readouts(ui, step, &states, findings, text);
        match (findings, step.plot) {
            (None, _) => note(ui, text.get("measuring")),
            (Some(findings), Some(key)) => compare_plots(ui, key, findings, text),
            _ => {}
        }
    });
    ui.add_space(2.0);
    diagram::show(ui, &mut entry, text);
}

/// The label of the parameter `key`, and its value as its control shows it.
fn setting(ui: &Ui, lesson: &dyn Lesson, key: &str, text: &Text) -> (String, Cell) {
    let mut lesson = lesson.boxed();
    let field = lesson.fields().into_iter().find(|field| field.key == key).expect("steps are tested");
    let (label, unit) = (text.of(field.group, field.key), field.spec.unit);
    let words = |words| Cell::Words(words, colors(ui).strong);
    let value = match (&field.slot, field.slot.value()) {
        (Slot::Triple(colour), _) if field.spec.style == Style::Color => Cell::Swatch(**colour),
        (Slot::Triple(triple), _) => Cell::of(ui, &(**triple).into(), "", text),
        (Slot::Choice(choice), _) => words(text.of("choice", choice.name())),
        (_, Value::Switch(on)) => words(text.get(if on { "switch-on" } else { "switch-off" })),
        (_, value) => {
            value.number().map_or_else(|| words(text.get("no-limit")), |number| Cell::of(ui, &number.into(), "", text))
        }
    };
    (if unit.is_empty() { label } else { format!("{label} ({unit})") }, value)
}

fn compare_readouts(
    ui: &mut Ui,
    step: &Step,
    states: &[Box<dyn Lesson>; 2],
    findings: Option<[&Findings; 2]>,
    text: &Text,
) {
    let colors = colors(ui);
    let headings = [String::new(), text.get("column-before"), text.get("column-after")]
        .map(|words| Cell::Words(words, colors.faint));
    let [(name, before), (_, after)] = states.each_ref().map(|state| setting(ui, &**state, step.key(), text));
    let mut rows = vec![Vec::from(headings), vec![Cell::Words(name, colors.accent), before, after]];
    for (key, both) in findings.iter().flat_map(|both| step.readouts.iter().map(move |key| (key, both))) {
        let [(unit, before), (_, after)] =
            both.map(|findings| findings.report.reading(key).unwrap_or(("", &Figure::Missing)));
        let [before, after] = [before, after].map(|figure| Cell::of(ui, figure, unit, text));
        rows.push(vec![Cell::Words(text.quantity(key, unit), colors.text), before, after]);
    }
    table::show(ui, &rows, 120.0);
}

fn compare_plots(ui: &mut Ui, key: &str, findings: [&Findings; 2], text: &Text) {
    let [Some(before), Some(after)] =
        findings.map(|findings| findings.report.plots.iter().find(|plot| plot.key == key))
    else {
        return;
    };
    // A sweep of the very slider that the step moves is the same before and after.
    if before == after {
        let names = Vec::from_iter(after.series.iter().map(|series| text.of("label", series.key)));
        return plot::show(ui, after, &names, 130.0, text);
    }
    let inked = |plot: &Plot, ink, name| -> Vec<_> {
        plot.series.iter().map(|series| (Series { ink, ..series.clone() }, text.get(name))).collect()
    };
    let (series, names): (Vec<_>, Vec<_>) =
        [inked(before, Ink::Faint, "column-before"), inked(after, Ink::Sun, "column-after")]
            .concat()
            .into_iter()
            .unzip();
    plot::show(ui, &Plot { series, ..after.clone() }, &names, 130.0, text);
}
