//! The searchable tree of objects. Exhibits and models fold, and so does a run of objects of one name.

use std::collections::HashSet;
use std::ops::Range;

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy_egui::egui::{Button, RichText, ScrollArea, TextEdit, Ui};

use super::theme::colors;
use super::widgets::{fold, note, row, section};
use super::{add_menu, names};
use crate::app::editing::fly_to_selection;
use crate::app::scene::{Extracted, ObjectIndex};
use crate::app::selection::Selection;
use crate::app::session::{Session, Side, Words};
use crate::scene::{Key, ModelPart, Name, Shape};
use crate::text::Language;

const ROW_HEIGHT: f32 = 20.0;
/// So many neighbours of one name become one row.
const FOLDED_RUN: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    /// An object, or a part of a model.
    One(Entity),
    /// By its first.
    Run(Entity),
    /// By its lesson's place.
    Exhibit(usize),
}

struct Row {
    node: Node,
    depth: u8,
    folds: bool,
    /// What a click on it selects, among the tree's `entities`.
    members: Range<usize>,
}

/// The rows are made again only when the objects, the search or the folds change.
#[derive(Default)]
pub struct Tree {
    search: String,
    unfolded: HashSet<Node>,
    rows: Vec<Row>,
    entities: Vec<Entity>,
    made_for: Option<(Language, Vec<usize>)>,
    /// The row of the last plain click, from which Shift selects.
    anchor: usize,
    /// The selection's last entity, as it was when it was last brought into view.
    revealed: Option<Entity>,
}

#[derive(SystemParam)]
pub struct Things<'w, 's> {
    objects: Query<'w, 's, (&'static Key, &'static Name, &'static Shape, Option<&'static Children>)>,
    parts: Query<'w, 's, &'static ModelPart>,
    index: Res<'w, ObjectIndex>,
    extracted: Res<'w, Extracted>,
    text: Res<'w, Words>,
}

impl Things<'_, '_> {
    fn name(&self, node: Node) -> String {
        match node {
            Node::Exhibit(number) => {
                let entry = &self.extracted.document.lessons[number];
                format!("{}  {}", entry.id(), entry.lesson.text(self.text.language).get("title"))
            }
            Node::One(entity) | Node::Run(entity) => match (self.objects.get(entity), self.parts.get(entity)) {
                (Ok((key, name, shape, _)), _) => names::of_object(*key, name, shape, &self.text),
                (_, part) => part.map(|part| part.name.clone()).unwrap_or_default(),
            },
        }
    }

    fn parts_of(&self, entity: Entity) -> &[Entity] {
        self.objects.get(entity).ok().and_then(|(.., parts)| parts).map_or(&[], |parts| parts)
    }

    fn are_alike(&self, a: Entity, b: Entity) -> bool {
        let [a, b] = [a, b].map(|entity| {
            self.objects
                .get(entity)
                .ok()
                .map(|(_, name, shape, _)| (name, name.name.is_empty().then(|| std::mem::discriminant(shape))))
        });
        a.is_some() && a == b
    }

    fn is_missing(&self, entity: Entity) -> bool {
        let assets = &self.extracted.document.scene.assets;
        matches!(self.objects.get(entity), Ok((_, _, Shape::Mesh(mesh), _)) if assets.model(&mesh.file).is_some_and(|model| model.is_placeholder))
    }
}

impl Tree {
    fn make_rows(&mut self, things: &Things, exhibits: &[usize]) {
        (self.rows, self.entities) = (Vec::new(), Vec::new());
        let search = self.search.trim().to_lowercase();
        self.add_siblings(things, things.index.own().map(|(_, entity)| entity), 0, &search);
        for &number in exhibits {
            let (node, place, first) = (Node::Exhibit(number), self.rows.len(), self.entities.len());
            let search_within = if things.name(node).to_lowercase().contains(&search) { "" } else { &search };
            self.add_siblings(things, things.index.of_exhibit(number), 1, search_within);
            if !self.unfolded.contains(&node) && search_within.is_empty() {
                self.rows.truncate(place);
            }
            if self.entities.len() > first {
                self.rows.insert(place, Row { node, depth: 0, folds: true, members: first..self.entities.len() });
            }
        }
    }

    fn add_siblings(&mut self, things: &Things, siblings: impl Iterator<Item = Entity>, depth: u8, search: &str) {
        let matches =
            |&entity: &Entity| search.is_empty() || things.name(Node::One(entity)).to_lowercase().contains(search);
        let found: Vec<_> =
            siblings.filter(|entity| matches(entity) || things.parts_of(*entity).iter().any(matches)).collect();
        let mut place = self.entities.len();
        self.entities.extend(&found);
        for run in found.chunk_by(|a, b| things.are_alike(*a, *b)) {
            let (node, is_folded_up) = (Node::Run(run[0]), run.len() >= FOLDED_RUN);
            if is_folded_up {
                self.rows.push(Row { node, depth, folds: true, members: place..place + run.len() });
            }
            let (listed, depth) = (
                if is_folded_up && !self.unfolded.contains(&node) { &[] } else { run },
                depth + u8::from(is_folded_up),
            );
            for (&entity, place) in listed.iter().zip(place..) {
                let (node, parts, by_parts) = (Node::One(entity), things.parts_of(entity), !matches(&entity));
                self.rows.push(Row { node, depth, folds: !parts.is_empty(), members: place..place + 1 });
                if !parts.is_empty() && (by_parts || self.unfolded.contains(&node)) {
                    self.add_siblings(things, parts.iter().copied(), depth + 1, if by_parts { search } else { "" });
                }
            }
            place += run.len();
        }
    }

    /// The innermost row that holds it.
    fn row_of(&self, entity: Entity) -> Option<usize> {
        let place = self.entities.iter().position(|&each| each == entity)?;
        self.rows.iter().rposition(|row| row.members.contains(&place))
    }

    fn click(&mut self, ui: &Ui, number: usize, selection: &mut Selection) {
        let modifiers = ui.input(|input| input.modifiers);
        let from = if modifiers.shift { self.anchor.min(self.rows.len() - 1) } else { number };
        let rows = &self.rows[from.min(number)..=from.max(number)];
        let members: Vec<_> = rows.iter().flat_map(|row| &self.entities[row.members.clone()]).copied().collect();
        if modifiers.command {
            selection.toggle(&members)
        } else {
            selection.set(members)
        }
        (self.anchor, self.revealed) = (from, selection.last().copied());
    }
}

pub fn show(
    InMut(ui): InMut<Ui>,
    things: Things,
    (mut selection, mut session): (ResMut<Selection>, ResMut<Session>),
    mut tree: Local<Tree>,
    mut commands: Commands,
) {
    let (text, document) = (**things.text, &things.extracted.document);
    ui.separator();
    row(
        ui,
        |ui| _ = section(ui, text.get("objects")),
        |ui| ui.menu_button(text.get("add"), |ui| add_menu::show(ui, &text, &mut commands)),
    );
    let searched = ui
        .add(TextEdit::singleline(&mut tree.search).hint_text(text.get("search")).desired_width(f32::INFINITY))
        .changed();
    let exhibits: Vec<_> = (0..document.lessons.len())
        .filter(|&number| document.keeper_of(number) == number && document.shows(number))
        .collect();
    let made_for = Some((text.language, exhibits.clone()));
    if searched || things.index.is_changed() || tree.made_for != made_for {
        tree.make_rows(&things, &exhibits);
        tree.made_for = made_for;
    }
    if tree.rows.is_empty() {
        return note(ui, text.get(if tree.search.is_empty() { "no-objects" } else { "no-match" }));
    }

    ui.spacing_mut().item_spacing = [2.0, 0.0].into();
    ui.spacing_mut().button_padding = [5.0, 1.0].into();
    let (height, last) = (ui.available_height().max(160.0), selection.last().copied());
    let mut area = ScrollArea::vertical().auto_shrink([false, true]).min_scrolled_height(160.0);
    if let Some(number) =
        last.filter(|_| std::mem::replace(&mut tree.revealed, last) != last).and_then(|last| tree.row_of(last))
    {
        area = area.vertical_scroll_offset(
            ((number as f32 + 0.5) * ROW_HEIGHT - 0.5 * height)
                .min(tree.rows.len() as f32 * ROW_HEIGHT - height)
                .max(0.0),
        );
    }
    area.show_rows(ui, ROW_HEIGHT, tree.rows.len(), |ui, visible| {
        for number in visible {
            let Row { node, depth, folds, ref members } = tree.rows[number];
            let members = &tree.entities[members.clone()];
            let mut name = RichText::new(match node {
                Node::Run(_) => format!("{} × {}", things.name(node), members.len()),
                _ => things.name(node),
            });
            if matches!(node, Node::One(entity) if things.is_missing(entity)) {
                name = RichText::new(text.with("missing-object", &[("name", things.name(node))])).color(colors(ui).red);
            }
            let is_open = tree.rows.get(number + 1).is_some_and(|next| next.depth > depth);
            // A folded row stands for what was picked inside it.
            let is_selected = selection.contains(&members[0])
                && members.iter().all(|member| selection.contains(member))
                || (!is_open && members.len() <= 1000 && last.is_some_and(|last| members.contains(&last)));
            let (refolded, button) = ui
                .horizontal(|ui| {
                    ui.add_space(14.0 * f32::from(depth) + if folds { 0.0 } else { 16.0 });
                    let refolded =
                        folds && fold(ui, is_open, || text.with("unfold", &[("name", things.name(node))])).clicked();
                    (refolded, ui.add(Button::selectable(is_selected, name).truncate()))
                })
                .inner;
            if refolded {
                _ = tree.unfolded.remove(&node) || tree.unfolded.insert(node);
                tree.made_for = None;
            } else if button.clicked() {
                tree.click(ui, number, &mut selection);
                session.side = Side::Main;
            }
            if button.double_clicked() {
                commands.run_system_cached(fly_to_selection);
            }
        }
    });
}
