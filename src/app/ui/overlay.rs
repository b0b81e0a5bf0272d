//! What is drawn over the picture in 3D: a lesson's lines and handles, the exhibits' labels, the
//! marks of point lamps, and the handles of the selection.

use bevy::prelude::World;
use bevy_egui::egui::*;
use glam::{BVec3, DMat2, DVec2, DVec3, UVec2};

use super::theme::OVER_PICTURE;
use super::widgets::badge;
use crate::app::entities::Order;
use crate::app::session::{Session, Tool};
use crate::app::{editing, entities, lesson_plugin};
use crate::lessons::Entry;
use crate::lessons::kit::{Ink, Overlay};
use crate::parameters::{Parameters, Value};
use crate::scene::{Camera, Name, Placement, Shape, bearing};
use crate::text::Text;

/// A pane, and the camera of the picture in it.
pub struct Window3d {
    pub rect: Rect,
    pub camera: Camera,
    /// In the picture's own pixels.
    pub size: UVec2,
}

impl Window3d {
    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        let share =
            self.camera.pinhole().project(self.size, (point - self.camera.position).as_vec3())? / self.size.as_vec2();
        Some(self.rect.lerp_inside(vec2(share.x, share.y)))
    }

    pub fn pixel(&self, pointer: Pos2) -> UVec2 {
        let share = (pointer - self.rect.min) / self.rect.size();
        (glam::Vec2::new(share.x, share.y) * self.size.as_vec2()).as_uvec2().min(self.size - 1)
    }

    /// The part of the segment that is in view, and a little more.
    pub fn segment(&self, mut ends: [DVec3; 2]) -> Option<[Pos2; 2]> {
        let pinhole = self.camera.pinhole();
        let half = 0.55 * pinhole.pixel_size(self.size) * self.size.as_vec2();
        let (right, up) = (pinhole.right / half.x, pinhole.up / half.y);
        for side in [right, -right, up, -up] {
            let inward = pinhole.forward.as_dvec3() + side.as_dvec3();
            let [a, b] = ends.map(|end| (end - self.camera.position).dot(inward) - 1e-3);
            if a < 0.0 && b < 0.0 {
                return None;
            } else if a < 0.0 || b < 0.0 {
                ends[usize::from(b < 0.0)] = ends[0].lerp(ends[1], a / (a - b));
            }
        }
        Some([self.project(ends[0])?, self.project(ends[1])?])
    }

    pub fn line(&self, ui: &Ui, ends: [DVec3; 2], stroke: Stroke) {
        if let Some(ends) = self.segment(ends) {
            ui.painter_at(self.rect).line_segment(ends, stroke);
        }
    }

    /// A knob at `point`, and how far it was dragged.
    fn knob(&self, ui: &Ui, point: DVec3, label: &str, color: Color32) -> Option<Vec2> {
        let at = self.project(point)?;
        let response = ui.interact(
            Rect::from_center_size(at, Vec2::splat(18.0)).intersect(self.rect),
            Id::new(("knob", label)),
            Sense::drag(),
        );
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, label));
        let radius = if response.hovered() || response.dragged() { 7.5 } else { 5.5 };
        ui.painter_at(self.rect).circle(at, radius, color, Stroke::new(1.5, Color32::from_black_alpha(160)));
        Some(response.on_hover_cursor(CursorIcon::Grab).drag_delta()).filter(|&delta| delta != Vec2::ZERO)
    }

    /// How far a point moves on the screen for each `axis` that it moves in the scene.
    fn on_screen(&self, point: DVec3, axis: DVec3) -> Option<DVec2> {
        let moved = (self.project(point + 0.05 * axis)? - self.project(point)?) / 0.05;
        Some(DVec2::new(moved.x.into(), moved.y.into()))
    }
}

pub fn lesson(ui: &Ui, world: &mut World, window: &Window3d, mut entry: Entry) {
    let (id, origin) = (Id::new("overlay"), entry.setup.position);
    let known = ui.data(|data| data.get_temp::<std::sync::Arc<(Entry, Overlay)>>(id)).filter(|known| known.0 == entry);
    let known = known.unwrap_or_else(|| (entry.clone(), entry.lesson.overlay()).into());
    ui.data_mut(|data| data.insert_temp(id, known.clone()));
    for (ink, points) in &known.1.lines {
        let color = match ink {
            Ink::Strong => Color32::WHITE,
            ink => OVER_PICTURE.ink(*ink),
        };
        for stroke in [Stroke::new(2.6, Color32::from_black_alpha(70)), Stroke::new(1.3, color)] {
            points.windows(2).for_each(|pair| window.line(ui, [pair[0] + origin, pair[1] + origin], stroke));
        }
    }
    for handle in &known.1.handles {
        let Some(delta) = window.knob(ui, handle.at + origin, handle.axes[0].0, Color32::WHITE) else { continue };
        let [Some(first), Some(second)] = handle.axes.map(|(_, axis)| window.on_screen(handle.at + origin, axis))
        else {
            continue;
        };
        let change = DMat2::from_cols(first, second).inverse() * DVec2::new(delta.x.into(), delta.y.into());
        for mut field in entry.lesson.fields() {
            if let (Some(axis), Some(now)) =
                (handle.axes.iter().position(|(key, _)| *key == field.key), field.slot.value().number())
            {
                // A handle stops at the edge of its range.
                _ = field.set(&Value::Number(((now + change[axis]) * 1e4).round() / 1e4));
            }
        }
        lesson_plugin::change(world, entry.clone());
    }
}

pub fn labels(ui: &Ui, world: &mut World, window: &Window3d, text: &Text) {
    let (mut named, mut taken) = (Vec::new(), Vec::<Rect>::new());
    for entry in entities::lessons(world).into_iter().filter(|entry| entry.setup.enabled) {
        let info = entry.lesson.info();
        let spot = window.project(entry.setup.position + info.label).filter(|&at| window.rect.contains(at));
        let Some(mut at) = spot.filter(|_| !named.contains(&info.exhibit)) else { continue };
        named.push(info.exhibit);
        let (words, painter) =
            (format!("{}  {}", info.id, entry.lesson.text(text.language).get("title")), ui.painter_at(window.rect));
        let size =
            painter.layout_no_wrap(words.clone(), FontId::proportional(12.0), Color32::WHITE).size() + vec2(18.0, 8.0);
        let foot = at;
        at.x = at.x.min(window.rect.right() - 0.5 * size.x).max(window.rect.left() + 0.5 * size.x);
        at.y -= 12.0;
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
        if response.on_hover_text(entry.lesson.text(text.language).get("summary")).clicked() {
            lesson_plugin::visit(world, info.id);
        }
    }
}

/// No ray meets a point of light, so each gets a mark to click on.
pub fn point_lamps(ui: &Ui, world: &mut World, window: &Window3d) {
    /// More would hide the picture; the list of objects has the rest.
    const MOST: usize = 200;
    let mut query = world.query::<(&Order, &Name, &Placement, &Shape)>();
    let lamps = query.iter(world).filter(|(.., shape)| shape.point_lamp().is_some());
    let in_view = lamps.filter_map(|(order, name, placement, _)| {
        Some((*order, name, window.project(placement.position).filter(|&at| window.rect.contains(at))?))
    });
    let (painter, mut clicked) = (ui.painter_at(window.rect), None);
    for (order, Name { name }, at) in in_view.take(MOST) {
        painter.circle(at, 4.0, OVER_PICTURE.ink(Ink::Sun), Stroke::new(1.0, Color32::from_black_alpha(160)));
        painter.circle_stroke(at, 7.5, Stroke::new(1.0, OVER_PICTURE.ink(Ink::Sun)));
        let response = ui.interact(
            Rect::from_center_size(at, Vec2::splat(18.0)),
            Id::new(("lamp", order.exhibit, order.index)),
            Sense::click(),
        );
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Link, true, name));
        clicked = response.on_hover_cursor(CursorIcon::PointingHand).clicked().then_some(order).or(clicked);
    }
    if clicked.is_some() {
        world.resource_mut::<Session>().select(clicked);
    }
}

/// The edge of a spot's light, a metre out.
fn cone(ui: &Ui, window: &Window3d, placement: &Placement, degrees: f64) {
    const STEPS: u32 = 24;
    let to_world = Placement { scale: placement.scale.signum(), ..placement.clone() }.to_world();
    let rim = |step: u32| to_world.transform_point3(bearing(degrees - 90.0, f64::from(360 * step / STEPS)));
    let stroke = Stroke::new(1.0, OVER_PICTURE.ink(Ink::Sun));
    (0..STEPS).for_each(|step| window.line(ui, [rim(step), rim(step + 1)], stroke));
    (0..STEPS).step_by(6).for_each(|step| window.line(ui, [placement.position, rim(step)], stroke));
}

pub fn selection(ui: &Ui, world: &mut World, window: &Window3d) {
    let Some((order, mut object)) = editing::selected(world) else { return };
    let ([low, high], tool) = (editing::extent(world, &object), world.resource::<Session>().tool);
    let corner = |bits: usize| DVec3::select(BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), high, low);
    for (from, bit) in (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, bit))).filter(|(from, bit)| from & bit == 0) {
        window.line(ui, [corner(from), corner(from | bit)], Stroke::new(1.0, OVER_PICTURE.accent.gamma_multiply(0.8)));
    }
    if let Shape::Spot(spot) = &object.shape {
        cone(ui, window, &object.placement, spot.angle);
    }
    if order.exhibit.is_some() || matches!(tool, Tool::Probe | Tool::FocusLens) {
        return;
    }
    let (centre, placement) = (0.5 * (low + high), object.placement.clone());
    let length = 0.2 * centre.distance(window.camera.position) * f64::from(window.camera.pinhole().half_height);
    for (axis, (ink, name)) in [(Ink::Red, "x"), (Ink::Green, "y"), (Ink::Blue, "z")].into_iter().enumerate() {
        // Scaling is along the object's own axes.
        let direction =
            if tool == Tool::Scale { placement.to_world().matrix3.col(axis).normalize() } else { DVec3::AXES[axis] };
        let (tip, color) = (centre + length * direction, OVER_PICTURE.ink(ink));
        window.line(ui, [centre, tip], Stroke::new(2.5, color));
        let (Some(delta), Some(along)) =
            (window.knob(ui, tip, name, color), window.on_screen(centre, length * direction))
        else {
            continue;
        };
        let lengths = DVec2::new(delta.x.into(), delta.y.into()).dot(along) / along.length_squared().max(100.0);
        let (key, mut triple) = match tool {
            Tool::Turn => ("rotation", placement.rotation),
            Tool::Scale => ("scale", placement.scale),
            _ => ("position", placement.position),
        };
        triple[axis] = match tool {
            Tool::Turn => triple[axis] + 0.5 * f64::from(delta.x - delta.y),
            Tool::Scale => triple[axis] * lengths.exp2(),
            _ => triple[axis] + lengths * length,
        };
        if object.placement.set(key, &Value::List(triple.to_array().map(Value::Number).to_vec())).is_ok() {
            entities::put_object(world, order, object.clone());
        }
    }
}
