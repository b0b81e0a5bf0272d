//! The widget for any declared parameter: label, tooltip, unit, slider and reset.

use bevy::ecs::change_detection::{DetectChangesMut, Mut};
use bevy_egui::egui::*;
use glam::{DVec3, Vec3};

use super::widgets::{row, switch};
use crate::math::{lane, rgb};
use crate::parameters::{Field, Kinds, Parameters, Slot, Spec, Style, Value};
use crate::text::Text;
use crate::transport::medium::homogeneous::transmittance;

pub fn show(ui: &mut Ui, parameters: &mut dyn Parameters, text: &Text) {
    show_some(ui, parameters.fields().into_iter(), text);
}

/// The component counts as changed only if a value does.
pub fn edit<P: Parameters + Clone + PartialEq>(ui: &mut Ui, component: &mut Mut<P>, text: &Text) {
    let mut edited = component.clone();
    show(ui, &mut edited, text);
    component.set_if_neq(edited);
}

/// A picker for the colour that is left of white light after `depth`, which sets the absorption that gives it.
pub fn pick_transmitted_colour(ui: &mut Ui, key: &str, sigma_a: &mut DVec3, depth: f64, text: &Text) {
    let mut left = transmittance(rgb(sigma_a.as_vec3()), lane(depth)).first().to_array();
    let name = |ui: &mut Ui| _ = ui.label(text.get(key)).on_hover_text(text.tip(key));
    if row(ui, name, |ui| ui.color_edit_button_rgb(&mut left).changed()) {
        let optical_depth = Vec3::from(left).as_dvec3().max(DVec3::splat(1e-6)).ln().abs();
        *sigma_a = (optical_depth / depth.max(1e-6)).min(DVec3::splat(1e9)).map(four_digits);
    }
}

pub fn show_some<'a>(ui: &mut Ui, fields: impl Iterator<Item = Field<'a>>, text: &Text) {
    // These have places of their own.
    for mut field in fields.filter(|field| !field.spec.is_answer && field.spec.style != Style::Source) {
        let key = format!("{}-{}", field.group, field.key);
        ui.push_id((field.group, field.key), |ui| labelled(ui, &mut field, (text.get(&key), Some(&key)), text));
        ui.add_space(1.0);
    }
}

/// A menu of kinds, and one of the chosen kind's presets.
pub fn choose_kind<K: Kinds>(ui: &mut Ui, title: &str, value: &mut K, text: &Text, except: &[&str]) {
    let (mut kind, kinds) =
        (value.kind(), K::KINDS.iter().copied().filter(|kind| !except.contains(kind)).collect::<Vec<_>>());
    row(
        ui,
        |ui| _ = super::widgets::section(ui, text.get(title)),
        |ui| menu(ui, title, &mut kind, &kinds, |kind| text.of("kind", kind)),
    );
    if kind != value.kind() {
        *value = K::of_kind(kind).expect("the menu lists only kinds");
    }
    let presets: Vec<_> = value.presets().iter().map(|(name, _)| *name).collect();
    if !presets.is_empty() {
        let before = value.preset().map_or("custom", |(name, _)| *name);
        let mut preset = before;
        row(
            ui,
            |ui| _ = ui.label(text.get("preset")).on_hover_text(text.tip("preset")),
            |ui| menu(ui, "preset", &mut preset, &presets, |name| text.of("preset", name)),
        );
        if preset != before {
            value.apply_preset(preset).expect("the menu lists only presets");
        }
    }
}

/// The same, and then the parameters.
pub fn show_kind<K: Kinds>(ui: &mut Ui, title: &str, value: &mut K, text: &Text, except: &[&str]) {
    choose_kind(ui, title, value, text, except);
    show(ui, value, text);
}

fn menu(ui: &mut Ui, id: &str, chosen: &mut &'static str, names: &[&'static str], label: impl Fn(&str) -> String) {
    ComboBox::from_id_salt(id).selected_text(label(chosen)).show_ui(ui, |ui| {
        for &name in names {
            ui.selectable_value(chosen, name, label(name));
        }
    });
}

/// `key` is the message that has its tip. It edits a copy, so that what is typed passes the same check as a file.
pub fn labelled(ui: &mut Ui, field: &mut Field, (label, key): (String, Option<&str>), text: &Text) {
    let (spec, mut before) = (field.spec, field.slot.value());
    let (changed, mut grey) = (before != field.default, 0.0);
    let is_grey = matches!(field.slot, Slot::Triple(&mut rgb) if spec.style == Style::Grey && rgb.min_element() == rgb.max_element());
    if let (true, Value::List(channels)) = (is_grey, &before) {
        before = channels[0].clone();
    }
    let slot = if is_grey { &Slot::Number(&mut grey) } else { &field.slot };
    let mut value = before.clone();
    let name = |ui: &mut Ui| {
        let (response, Some(key)) = (ui.label(&label), key) else { return };
        response.on_hover_ui(|ui| {
            ui.label(text.tip(key));
            ui.weak(format!("{} = {before}", field.key));
        });
    };
    row(ui, name, |ui| {
        beside_label(ui, slot, &spec, &mut value, &label, text);
        if changed && !matches!(field.slot, Slot::Text(_)) {
            let reset = ui
                .add(Button::new("↺").frame(false))
                .on_hover_text(text.with("reset-to", &[("value", field.default.to_string())]));
            reset.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Button, true, text.with("reset", &[("name", label.clone())]))
            });
            if reset.clicked() {
                value = field.default.clone();
            }
        }
    });
    under_label(ui, slot, &spec, &mut value, &label);
    if value != before {
        // A value out of range leaves the old one.
        _ = field.set(&value);
    }
}

fn drag<'a>(number: &'a mut f64, spec: &Spec, whole: bool) -> DragValue<'a> {
    let span = spec.slider[1] - spec.slider[0];
    let speed = match spec.style {
        Style::Point if spec.unit == "°" => 0.5,
        Style::Point | Style::Scale => 0.01,
        _ if spec.logarithmic || matches!(spec.style, Style::Channels | Style::Lamp) => {
            (number.abs() * 0.01).max(span * 1e-5)
        }
        _ => span / 300.0,
    };
    let shown = |number: f64, _| crate::lessons::kit::Figure::from(number).digits(4).replace('−', "-");
    let widget = DragValue::new(number).speed(speed).update_while_editing(false);
    if whole { widget.fixed_decimals(0) } else { widget.custom_formatter(shown) }
}

fn edit_number(value: &mut Value, whole: bool, edit: impl FnOnce(&mut f64) -> Response) {
    if let Some(mut number) = value.number()
        && edit(&mut number).changed()
    {
        *value = if whole { Value::Whole(number.round() as i64) } else { Value::Number(number) };
    }
}

fn beside_label(ui: &mut Ui, slot: &Slot, spec: &Spec, value: &mut Value, label: &str, text: &Text) {
    let unit = match spec.unit {
        "" | "°" => spec.unit.to_owned(),
        unit => format!(" {unit}"),
    };
    match (slot, &mut *value) {
        (Slot::Switch(_), Value::Switch(on)) => _ = switch(ui, on, label),
        (Slot::Text(_), Value::Text(typed)) => _ = ui.add(TextEdit::singleline(typed).desired_width(140.0)),
        (Slot::Choice(choice), _) => {
            let mut chosen = choice.name();
            menu(ui, label, &mut chosen, choice.names(), |name| text.of("choice", name));
            *value = Value::Text(chosen.into());
        }
        (Slot::Triple(triple), _) if spec.style == Style::Color => {
            let mut color = triple.as_vec3().to_array();
            if ui.color_edit_button_rgb(&mut color).changed() {
                *value =
                    Value::List(color.map(|channel| Value::Number((f64::from(channel) * 1e4).round() / 1e4)).to_vec());
            }
        }
        (Slot::Triple(light), _) if spec.style == Style::Lamp => {
            let (mut color, brightness) = (hue(**light).as_vec3().to_array(), light.max_element());
            if ui.color_edit_button_rgb(&mut color).changed() {
                *value =
                    light_value(hue(Vec3::from(color).as_dvec3()) * if brightness > 0.0 { brightness } else { 1.0 });
            }
        }
        (Slot::Triple(_), _) => _ = ui.weak(spec.unit),
        (slot, _) => {
            let whole = !matches!(slot, Slot::Number(_));
            if let Slot::Limit(limit) = slot {
                if switch(ui, &mut limit.is_some(), label).changed() {
                    *value = Slot::Limit(&mut limit.xor(Some(spec.first.unwrap_or(spec.slider[1]) as u32))).value();
                }
                if value.number().is_none() {
                    ui.weak(text.get("no-limit"));
                }
            }
            edit_number(value, whole, |number| ui.add(drag(number, spec, whole).suffix(unit)));
        }
    }
}

/// A light's colour, with its brightest channel at 1. No light at all counts as white.
fn hue(light: DVec3) -> DVec3 {
    if light.max_element() > 0.0 { light / light.max_element() } else { DVec3::ONE }
}

fn four_digits(number: f64) -> f64 {
    format!("{number:.3e}").parse().unwrap_or(number)
}

fn light_value(light: DVec3) -> Value {
    Value::List(light.to_array().map(four_digits).map(Value::Number).to_vec())
}

fn under_label(ui: &mut Ui, slot: &Slot, spec: &Spec, value: &mut Value, label: &str) {
    let Value::List(parts) = value else {
        return edit_number(value, !matches!(slot, Slot::Number(_)), |number| slider(ui, number, spec, label));
    };
    ui.columns(3, |columns| {
        let is_spatial = matches!(spec.style, Style::Point | Style::Scale) || spec.unit == "m";
        let names = if is_spatial { [""; 3] } else { ["R ", "G ", "B "] };
        for ((ui, part), name) in columns.iter_mut().zip(parts).zip(names) {
            let size = [ui.available_width(), 20.0];
            edit_number(part, false, |number| ui.add_sized(size, drag(number, spec, false).prefix(name)));
        }
    });
    if let (Slot::Triple(light), Style::Lamp) = (slot, spec.style) {
        let mut brightness = light.max_element();
        if slider(ui, &mut brightness, spec, label).changed() {
            *value = light_value(hue(**light) * brightness);
        }
    }
}

fn slider(ui: &mut Ui, number: &mut f64, spec: &Spec, label: &str) -> Response {
    ui.add_space(-3.0);
    ui.spacing_mut().slider_width = ui.available_width();
    ui.spacing_mut().interact_size.y = 14.0;
    ui.style_mut().text_styles.insert(TextStyle::Body, FontId::proportional(10.0));
    let slider = Slider::new(number, spec.slider[0]..=spec.slider[1])
        .logarithmic(spec.logarithmic)
        .clamping(SliderClamping::Never);
    let response = ui.add(slider.smallest_positive(spec.slider[1] * 1e-3).show_value(false));
    response.widget_info(|| WidgetInfo::slider(true, *number, label));
    response
}
