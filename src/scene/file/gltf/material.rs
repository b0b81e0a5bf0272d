//! glTF's materials, as the nearest of ours. A key that is missing or malformed has its default.

use glam::{Affine2, DVec3, DVec4, Vec2, Vec4};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::schema::Root;
use crate::scene::model::{FileMaterial, image_map};
use crate::scene::{Material, Medium, Standard, Velvet};
use crate::transport::textures::{Layout, Opacity, Role, Sampler, TextureMap, Wrap};

/// In millimetres: enough to rim a cloth with its sheen, and little enough to show its colour.
const PILE_HEIGHT: f64 = 0.25;
/// Of the light that meets a surface which is glass only in part, about this share is not reflected.
const CLEARNESS: f64 = 0.9;

pub fn get<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

fn share(value: &Value, default: f64) -> f64 {
    value.as_f64().unwrap_or(default).clamp(0.0, 1.0)
}

pub fn color(value: &Value, default: f64) -> DVec3 {
    DVec3::from([0, 1, 2].map(|channel| share(&value[channel], default)))
}

fn texture_map(reference: &Value, weights: Vec4, root: &Root) -> Option<TextureMap<usize>> {
    let texture = &root.textures[get::<usize>(&reference["index"])?];
    let sources = [&texture["extensions"]["EXT_texture_webp"], texture, &texture["extensions"]["KHR_texture_basisu"]];
    let image = sources
        .into_iter()
        .find_map(|owner| get::<usize>(&owner["source"]))
        .filter(|&image| root.images[image].is_object())?;
    let sampler = &root.samplers[get(&texture["sampler"]).unwrap_or(usize::MAX)];
    let wrap = ["wrapS", "wrapT"].map(|key| match sampler[key].as_u64() {
        Some(33071) => Wrap::Clamp,
        Some(33648) => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    let moved = &reference["extensions"]["KHR_texture_transform"];
    let (scale, offset) = (get(&moved["scale"]).unwrap_or(Vec2::ONE), get(&moved["offset"]).unwrap_or(Vec2::ZERO));
    let transform =
        Affine2::from_scale_angle_translation(scale, -get::<f32>(&moved["rotation"]).unwrap_or(0.0), offset);
    let uv_set = get(&moved["texCoord"]).or(get(&reference["texCoord"])).unwrap_or(0usize).min(1);
    let sampler = Sampler { wrap, nearest: sampler["magFilter"] == 9728 };
    Some(image_map(image, Layout { uv_set, transform, sampler }, weights))
}

/// Whether it has something that none of our materials shows.
pub fn has_more(json: &Value) -> bool {
    const READ: [&str; 8] = [
        "diffuse",
        "specularGlossiness",
        "transmission",
        "thickness",
        "specular",
        "clearcoat",
        "clearcoatRoughness",
        "sheenColor",
    ];
    let is_unread = |(name, extension): (&String, &Value)| {
        let mut keys = extension.as_object().into_iter().flat_map(|keys| keys.keys());
        ["iridescence", "anisotropy", "diffuse_transmission"].iter().any(|effect| name.ends_with(effect))
            || keys.any(|key| key.strip_suffix("Texture").is_some_and(|name| !READ.contains(&name)))
    };
    json["extensions"].as_object().into_iter().flatten().any(is_unread)
}

pub fn read(json: &Value, root: &Root) -> FileMaterial {
    let extension = |name: &str| &json["extensions"][format!("KHR_materials_{name}")];
    let (pbr, glossy, coat) =
        (&json["pbrMetallicRoughness"], extension("pbrSpecularGlossiness"), extension("clearcoat"));
    let (factor, texture) = match glossy.is_object() {
        true => (&glossy["diffuseFactor"], &glossy["diffuseTexture"]),
        false => (&pbr["baseColorFactor"], &pbr["baseColorTexture"]),
    };
    let (mut file, map) = (FileMaterial::default(), |reference: &Value, weights| texture_map(reference, weights, root));
    let specular = extension("specular");
    let mut standard = Standard {
        base_color: color(factor, 1.0),
        metallic: share(&pbr["metallicFactor"], 1.0),
        roughness: share(&pbr["roughnessFactor"], 1.0),
        ior: extension("ior")["ior"].as_f64().filter(|&ior| ior >= 1.0).unwrap_or(1.5).min(10.0),
        specular: share(&specular["specularFactor"], 1.0) * color(&specular["specularColorFactor"], 1.0).max_element(),
        clearcoat: share(&coat["clearcoatFactor"], 0.0),
        clearcoat_roughness: share(&coat["clearcoatRoughnessFactor"], 0.0),
    };
    file.maps[Role::Color as usize] = map(texture, Vec4::ONE);
    if extension("unlit").is_object() {
        // Its light is painted in, and a matte surface under an even sky shows that best.
        standard = Standard { base_color: standard.base_color, roughness: 1.0, specular: 0.0, ..Standard::default() };
    } else if glossy.is_object() {
        let gloss = share(&glossy["glossinessFactor"], 1.0);
        let varying = map(&glossy["specularGlossinessTexture"], -Vec4::W * gloss as f32);
        (standard.metallic, standard.roughness) = (0.0, if varying.is_some() { 1.0 } else { 1.0 - gloss });
        let reflectance = color(&glossy["specularFactor"], 1.0);
        // A metal is written as a bright gloss over a dark base.
        if varying.is_none() && reflectance.max_element() > standard.base_color.max_element().max(0.3) {
            (standard.metallic, standard.base_color) = (1.0, reflectance);
        }
        file.maps[Role::Roughness as usize] = varying;
    } else {
        file.maps[Role::Metallic as usize] =
            map(&pbr["metallicRoughnessTexture"], Vec4::Z).filter(|_| standard.metallic > 0.0);
        file.maps[Role::Roughness as usize] = map(&pbr["metallicRoughnessTexture"], Vec4::Y);
    }
    file.maps[Role::Specular as usize] = map(&specular["specularTexture"], Vec4::W);
    if standard.clearcoat > 0.0 {
        file.maps[Role::Coat as usize] = map(&coat["clearcoatTexture"], Vec4::X);
        file.maps[Role::CoatRoughness as usize] = map(&coat["clearcoatRoughnessTexture"], Vec4::Y);
    }
    let lean = json["normalTexture"]["scale"].as_f64().unwrap_or(1.0);
    file.maps[Role::Normal as usize] = map(&json["normalTexture"], DVec4::new(lean, lean, 1.0, 0.0).as_vec4());

    let strength = extension("emissive_strength")["emissiveStrength"].as_f64().unwrap_or(1.0);
    file.emission = color(&json["emissiveFactor"], 0.0) * strength.clamp(0.0, 1e9);
    file.maps[Role::Emission as usize] =
        map(&json["emissiveTexture"], Vec4::ONE).filter(|_| file.emission != DVec3::ZERO);

    let cutoff = (json["alphaMode"] == "MASK").then(|| get(&json["alphaCutoff"]).unwrap_or(0.5));
    if cutoff.is_some() || json["alphaMode"] == "BLEND" {
        file.opacity = Some(Opacity { alpha: share(&factor[3], 1.0) as f32, cutoff, solidity: 1.0 });
        file.maps[Role::Alpha as usize] = map(texture, Vec4::W);
    }

    let (transmission, sheen) = (extension("transmission"), color(&extension("sheen")["sheenColorFactor"], 0.0));
    let is_mixed = file.maps[Role::Metallic as usize].is_some();
    let clear = share(&transmission["transmissionFactor"], 0.0) * if is_mixed { 1.0 } else { 1.0 - standard.metallic };
    let clear_map = map(&transmission["transmissionTexture"], -Vec4::X * (CLEARNESS * clear) as f32);
    let is_faint = file.opacity.is_some_and(|opacity| opacity.cutoff.is_none() && opacity.alpha < 0.5);
    if clear >= 0.5 && clear_map.is_none() && !is_faint {
        return glass(&standard, json, file);
    } else if clear > 0.0 {
        // A medium needs a closed body, so a surface that is glass only in part lets rays straight through.
        let solidity = if clear_map.is_some() { 1.0 } else { 1.0 - CLEARNESS * clear } as f32;
        // An opaque material has no use for the alpha of its vertices, and no alpha is below this cutoff.
        let whole = Opacity { alpha: 1.0, cutoff: Some(0.0), solidity };
        file.opacity = Some(Opacity { solidity, ..file.opacity.unwrap_or(whole) });
        file.maps[Role::Solidity as usize] = clear_map;
    }
    let is_cloth = sheen.max_element() > 0.1 && (is_mixed || standard.metallic < 0.5);
    file.maps[Role::Sheen as usize] = map(&extension("sheen")["sheenColorTexture"], Vec4::ONE).filter(|_| is_cloth);
    file.material = match is_cloth {
        // A faint sheen is a thin pile. Dark fibres would dim the cloth under them.
        true => Material::Velvet(Velvet {
            albedo: standard.base_color,
            fibre_colour: sheen / sheen.max_element(),
            pile_height: PILE_HEIGHT * sheen.max_element(),
            ..Velvet::default()
        }),
        false => Material::Standard(standard),
    };
    file
}

fn glass(standard: &Standard, json: &Value, mut file: FileMaterial) -> FileMaterial {
    let (volume, dispersion) =
        (&json["extensions"]["KHR_materials_volume"], &json["extensions"]["KHR_materials_dispersion"]);
    let distance = volume["attenuationDistance"].as_f64().map_or(f64::INFINITY, |distance| distance.max(1e-6));
    let medium = Medium {
        eta: standard.ior,
        abbe: dispersion["dispersion"].as_f64().filter(|&number| number > 0.0).map_or(0.0, |number| 20.0 / number),
        roughness: standard.roughness,
        sigma_a: color(&volume["attenuationColor"], 1.0).max(DVec3::splat(1e-4)).recip().ln() / distance,
        ..Medium::default()
    };
    // A medium's surface is the same all over, so it can take the mean of a map but show no pattern.
    let emission = if file.maps[Role::Emission as usize].take().is_some() { DVec3::ZERO } else { file.emission };
    FileMaterial { material: Material::Medium(medium), emission, tint: standard.base_color, ..file }
}
