//! The things that can be added to a scene.

use bevy::ecs::prelude::*;
use bevy_egui::egui::Ui;
use glam::{DVec3, dvec3};

use super::files::{Files, Purpose};
use crate::app::editing::AddObject;
use crate::parameters::{Choice, Kinds};
use crate::scene::shapes::Form;
use crate::scene::{Emission, Leaf, Material, Object, PointLamp, Shape, SpotLamp, Velvet};
use crate::text::Text;

pub fn show(ui: &mut Ui, text: &Text, commands: &mut Commands) {
    let mut offer = |ui: &mut Ui, name: String, shape, material, emission: f64| {
        if ui.button(&name).clicked() {
            let emission = Emission { emission: DVec3::splat(emission), ..Emission::default() };
            commands.trigger(AddObject(Object { emission, ..Object::new(&name, DVec3::ZERO, shape, material) }));
        }
    };
    for shape in [Shape::cuboid(DVec3::ONE), Shape::sphere(0.5)] {
        offer(ui, text.of("kind", shape.kind()), shape, Material::default(), 0.0);
    }
    ui.menu_button(text.get("add-ball"), |ui| {
        for (key, material) in Material::LOOKS {
            offer(ui, text.of("look", key), Shape::sphere(0.3), material(0.6), 0.0);
        }
    });
    let built_in = [
        (Form::Leaf, Material::Leaf(Leaf::default())),
        (Form::Drape, Material::Velvet(Velvet::default())),
        (Form::Candle, Material::wax(1.0)),
        (Form::Conifer, Material::default()),
    ];
    for (form, material) in built_in {
        offer(ui, text.of("choice", form.name()), Shape::built_in(form, 0), material, 0.0);
    }
    ui.separator();
    // Each is about as bright as a point of intensity 5.
    let lamp = PointLamp { intensity: DVec3::splat(5.0) };
    offer(ui, text.get("add-bulb"), Shape::sphere(0.12), Material::default(), 100.0);
    offer(ui, text.get("add-panel"), Shape::cuboid(dvec3(0.6, 0.02, 0.6)), Material::default(), 15.0);
    for shape in [Shape::Point(lamp.clone()), Shape::Spot(SpotLamp { lamp, ..SpotLamp::default() })] {
        offer(ui, text.of("kind", shape.kind()), shape, Material::default(), 0.0);
    }
    ui.separator();
    if ui.button(text.get("import")).clicked() {
        commands.run_system_cached(|mut files: ResMut<Files>| files.ask("", Purpose::Import));
    }
    if ui.button(text.get("add-sky")).clicked() {
        commands.run_system_cached(|mut files: ResMut<Files>| files.ask("", Purpose::Sky));
    }
}
