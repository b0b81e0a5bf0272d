//! The exhibits' labels and the marks of point lamps, which can be clicked in the picture.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{
    Align2, Color32, CursorIcon, FontId, Id, Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};

use super::pointer::pick;
use super::theme::OVER_PICTURE;
use super::viewport::Canvas;
use super::widgets::badge;
use crate::app::editing::Carried;
use crate::app::scene::{Extracted, PointOfLight};
use crate::app::selection::Selection;
use crate::app::session::{Session, Words};
use crate::app::visit::Visit;
use crate::lessons::kit::Ink;
use crate::scene::{Name, Placement};

fn are_shown(session: &Session, extracted: &Extracted) -> bool {
    session.labels && !session.picture_only && extracted.document.open_lesson.is_none()
}

pub fn exhibits(
    InMut(ui): InMut<Ui>,
    (canvas, session, extracted): (Res<Canvas>, Res<Session>, Res<Extracted>),
    text: Res<Words>,
    mut commands: Commands,
) {
    let Some(window) = canvas.windows.first().filter(|_| are_shown(&session, &extracted)) else { return };
    let (mut named, mut taken, painter) = (Vec::new(), Vec::<Rect>::new(), ui.painter_at(window.rect));
    for entry in extracted.document.lessons.iter().filter(|entry| entry.setup.enabled) {
        let (info, own) = (entry.lesson.info(), entry.lesson.text(text.language));
        let spot = window.project(entry.setup.position + info.label).filter(|&at| window.rect.contains(at));
        let Some(foot) = spot.filter(|_| !named.contains(&info.exhibit)) else { continue };
        named.push(info.exhibit);
        let words = format!("{}  {}", info.id, own.get("title"));
        let size =
            painter.layout_no_wrap(words.clone(), FontId::proportional(12.0), Color32::WHITE).size() + vec2(18.0, 8.0);
        let mut at =
            pos2(foot.x.min(window.rect.right() - 0.5 * size.x).max(window.rect.left() + 0.5 * size.x), foot.y - 12.0);
        while taken.iter().any(|other| other.intersects(Align2::CENTER_BOTTOM.anchor_size(at, size))) {
            at.y -= 6.0;
        }
        painter.line_segment([foot, pos2(foot.x, at.y)], Stroke::new(1.0, Color32::from_white_alpha(170)));
        let rect = *taken.push_mut(badge(&painter, at, Align2::CENTER_BOTTOM, words, f32::INFINITY));
        let response =
            ui.interact(rect, Id::new(("label", info.id)), Sense::click()).on_hover_cursor(CursorIcon::PointingHand);
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Link, true, text.with("visit-exhibit", &[("id", info.id.into())]))
        });
        if response.on_hover_ui(|ui| _ = ui.label(own.get("summary"))).clicked() {
            commands.trigger(Visit(Some(info.id)));
        }
    }
}

/// No ray meets a point of light, so each gets a mark to click on.
pub fn point_lamps(
    InMut(ui): InMut<Ui>,
    (canvas, session, extracted): (Res<Canvas>, Res<Session>, Res<Extracted>),
    lamps: Query<(Entity, &Name, &Placement, Has<Carried>), With<PointOfLight>>,
    mut selection: ResMut<Selection>,
) {
    /// More would hide the picture; the list of objects has the rest.
    const MOST: usize = 200;
    let Some(window) = canvas.windows.first().filter(|_| are_shown(&session, &extracted)) else { return };
    let place = |placement: &Placement| window.project(placement.position).filter(|&at| window.rect.contains(at));
    let (in_view, painter) = (lamps.iter().filter_map(|lamp| Some((lamp, place(lamp.2)?))), ui.painter_at(window.rect));
    for ((lamp, Name { name }, _, is_carried), at) in in_view.take(MOST) {
        painter.circle(at, 4.0, OVER_PICTURE.ink(Ink::Sun), Stroke::new(1.0, Color32::from_black_alpha(160)));
        painter.circle_stroke(at, 7.5, Stroke::new(1.0, OVER_PICTURE.ink(Ink::Sun)));
        let sense = if is_carried { Sense::hover() } else { Sense::click() };
        let response = ui.interact(Rect::from_center_size(at, Vec2::splat(18.0)), Id::new(("lamp", lamp)), sense);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Link, true, name));
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            pick(ui, &mut selection, &[lamp]);
        }
    }
}
