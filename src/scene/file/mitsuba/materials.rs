//! Materials as Mitsuba's BSDFs and media.

use glam::{DVec3, Vec3};

use super::xml::*;
use crate::parameters::Kinds;
use crate::scene::{Extent, Keyed, Material, Medium, Metal, Object, Scene, Standard};

pub fn has_media(scene: &Scene) -> bool {
    scene.objects.iter().any(|object| object.material.interior().is_some())
}

/// Mitsuba wants to be told what lies outside each boundary and round the camera, and the export says air.
pub fn note_nesting(scene: &Scene, notes: &mut Notes) {
    let media: Keyed<Object> =
        scene.objects.iter().filter(|object| object.material.interior().is_some()).cloned().collect();
    let extents: Vec<Extent> = media.iter().map(|object| object.extent(&scene.assets)).collect();
    let only_media =
        Scene { objects: media, camera: scene.camera.clone(), assets: scene.assets.clone(), ..Scene::default() };
    if only_media.snapshot().geometry.winding_number(Vec3::ZERO) > 0 {
        notes.add("the camera is inside a medium, but in Mitsuba it starts in air");
    }
    let overlap = |a: &Extent, b: &Extent| a.low.max(b.low).cmplt(a.high.min(b.high)).all();
    if extents.iter().enumerate().any(|(index, one)| extents[..index].iter().any(|other| overlap(one, other))) {
        notes.add("where one medium lies inside another, Mitsuba has air outside the inner one");
    }
}

pub fn material(material: &Material, notes: &mut Notes) -> Vec<Element> {
    let two_sided = |bsdf| vec![plugin("bsdf", "twosided", vec![bsdf])];
    let matte = |albedo| two_sided(plugin("bsdf", "diffuse", vec![rgb("reflectance", albedo)]));
    match material {
        Material::Diffuse(diffuse) => matte(diffuse.albedo),
        Material::Metal(metal) => two_sided(conductor(metal, notes)),
        Material::Standard(standard) => two_sided(principled(standard, notes)),
        Material::Medium(medium) => dielectric(medium, notes),
        other => {
            notes.add(&format!("{} is exported as a matte surface of its colour", other.kind()));
            matte(other.color())
        }
    }
}

/// The BSDF `kind`, or its rough twin.
fn with_facets(
    kind: &str,
    mut parts: Vec<Element>,
    roughness: f64,
    conserves_energy: bool,
    notes: &mut Notes,
) -> Element {
    if roughness == 0.0 {
        return plugin("bsdf", kind, parts);
    } else if conserves_energy {
        notes.add("Mitsuba's rough metal and glass are darker: they scatter once, as with conserve_energy = false");
    }
    parts.extend([property("string", "distribution", "ggx"), property("float", "alpha", roughness.powi(2))]);
    plugin("bsdf", &format!("rough{kind}"), parts)
}

fn conductor(metal: &Metal, notes: &mut Notes) -> Element {
    with_facets(
        "conductor",
        vec![rgb("eta", metal.eta), rgb("k", metal.k)],
        metal.roughness,
        metal.conserve_energy,
        notes,
    )
}

fn principled(standard: &Standard, notes: &mut Notes) -> Element {
    notes.add("standard is exported as Mitsuba's principled BSDF, which is like it but not the same");
    let head_on = standard.specular * ((standard.ior - 1.0) / (standard.ior + 1.0)).powi(2);
    let numbers = [
        ("metallic", standard.metallic),
        ("roughness", standard.roughness),
        ("specular", (head_on / 0.08).max(1e-4)),
        ("clearcoat", standard.clearcoat),
        ("clearcoat_gloss", 1.0 - standard.clearcoat_roughness),
    ];
    let numbers = numbers.into_iter().map(|(name, value)| property("float", name, value));
    plugin("bsdf", "principled", numbers.chain([rgb("base_color", standard.base_color)]).collect())
}

fn dielectric(medium: &Medium, notes: &mut Notes) -> Vec<Element> {
    if medium.linear {
        notes.add("a linear fall-off is exported as the exponential one");
    }
    if medium.abbe > 0.0 {
        notes.add("dispersion is left out");
    }
    let indices = vec![property("float", "int_ior", medium.eta), property("float", "ext_ior", 1.0)];
    let boundary = match medium.eta {
        1.0 => plugin("bsdf", "null", Vec::new()),
        _ => with_facets("dielectric", indices, medium.roughness, medium.conserve_energy, notes),
    };
    let sigma_t = medium.sigma_a + medium.sigma_s;
    if sigma_t == DVec3::ZERO {
        return vec![boundary];
    }
    let interior = vec![
        // A colour may not pass 1.
        rgb("sigma_t", sigma_t / sigma_t.max_element()),
        property("float", "scale", sigma_t.max_element()),
        rgb("albedo", medium.sigma_s / sigma_t.max(DVec3::splat(f64::MIN_POSITIVE))),
        property("boolean", "sample_emitters", medium.eta == 1.0),
        plugin("phase", "hg", vec![property("float", "g", medium.g.clamp(-0.9999, 0.9999))]),
    ];
    vec![boundary, element("medium", [("type", "homogeneous".into()), ("name", "interior".into())], interior)]
}
