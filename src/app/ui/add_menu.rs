//! The things that can be added to a scene.

use bevy::prelude::World;
use bevy_egui::egui::Ui;
use glam::{DVec3, dvec3};

use super::files::{self, Purpose};
use super::text;
use crate::app::editing;
use crate::parameters::{Choice, Kinds};
use crate::scene::shapes::Form;
use crate::scene::{Emission, Leaf, Material, Object, PointLamp, Shape, SpotLamp, Velvet};

pub fn show(ui: &mut Ui, world: &mut World) {
    let text = text(world);
    let offer = |ui: &mut Ui, world: &mut World, name: String, shape, material, emission: f64| {
        if ui.button(&name).clicked() {
            let emission = Emission { emission: DVec3::splat(emission), ..Emission::default() };
            editing::add(world, Object { emission, ..Object::new(&name, DVec3::ZERO, shape, material) });
        }
    };
    for shape in [Shape::cuboid(DVec3::ONE), Shape::sphere(0.5)] {
        offer(ui, world, text.of("kind", shape.kind()), shape, Material::default(), 0.0);
    }
    ui.menu_button(text.get("add-ball"), |ui| {
        for (key, material) in Material::LOOKS {
            offer(ui, world, text.of("look", key), Shape::sphere(0.3), material(0.6), 0.0);
        }
    });
    let built_in = [
        (Form::Leaf, Material::Leaf(Leaf::default())),
        (Form::Drape, Material::Velvet(Velvet::default())),
        (Form::Candle, Material::wax(1.0)),
        (Form::Conifer, Material::default()),
    ];
    for (form, material) in built_in {
        offer(ui, world, text.of("choice", form.name()), Shape::built_in(form, 0), material, 0.0);
    }
    ui.separator();
    // Each is about as bright as a point of intensity 5.
    let lamp = PointLamp { intensity: DVec3::splat(5.0) };
    offer(ui, world, text.get("add-bulb"), Shape::sphere(0.12), Material::default(), 100.0);
    offer(ui, world, text.get("add-panel"), Shape::cuboid(dvec3(0.6, 0.02, 0.6)), Material::default(), 15.0);
    for shape in [Shape::Point(lamp.clone()), Shape::Spot(SpotLamp { lamp, ..SpotLamp::default() })] {
        offer(ui, world, text.of("kind", shape.kind()), shape, Material::default(), 0.0);
    }
    ui.separator();
    for (key, purpose) in [("import", Purpose::Import), ("add-sky", Purpose::Sky)] {
        if ui.button(text.get(key)).clicked() {
            files::ask(world, "", purpose);
        }
    }
}
