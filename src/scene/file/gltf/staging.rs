//! A file's own camera and punctual lamps.

use glam::{DMat4, DQuat, DVec3, EulerRot};
use serde_json::Value;

use super::material::{color, get};
use super::pose::Tree;
use super::schema::Root;
use crate::scene::file::is_in_range;
use crate::scene::model::Staging;
use crate::scene::{Camera, Material, Object, PointLamp, Shape, SpotLamp, Sun};

/// Cameras and lamps point along their own −Z.
fn place(to_world: &DMat4) -> Option<(DVec3, DVec3)> {
    Some((
        Some(to_world.w_axis.truncate()).filter(|&at| is_in_range(at))?,
        -to_world.z_axis.truncate().try_normalize()?,
    ))
}

pub fn read(root: &Root, tree: &Tree) -> Staging {
    let mut staging = Staging::default();
    for &number in &tree.shown {
        let (node, Some((position, ahead))) = (&root.nodes[number], place(&tree.to_world[number])) else { continue };
        if let Some(fov) = node.camera.and_then(|camera| root.cameras[camera]["perspective"]["yfov"].as_f64()) {
            let fov = fov.to_degrees().clamp(0.01, 179.0);
            staging.camera.get_or_insert(Camera { position, look_at: position + ahead, fov });
        }
        let Some(lamp) = get::<usize>(&node.extensions.lamp["light"]) else { continue };
        let lamp: &Value = &root.extensions["KHR_lights_punctual"]["lights"][lamp];
        let intensity = color(&lamp["color"], 1.0) * lamp["intensity"].as_f64().unwrap_or(1.0).clamp(0.0, 1e9);
        let shape = match lamp["type"].as_str() {
            Some("point") => Shape::Point(PointLamp { intensity }),
            Some("spot") => {
                let degrees = |key: &str| lamp["spot"][key].as_f64().map(f64::to_degrees);
                let angle = degrees("outerConeAngle").unwrap_or(45.0).clamp(0.01, 180.0);
                let blend = (1.0 - degrees("innerConeAngle").unwrap_or(0.0) / angle).clamp(0.0, 1.0);
                Shape::Spot(SpotLamp { lamp: PointLamp { intensity }, angle, blend })
            }
            Some("directional") => {
                let [elevation, azimuth] =
                    [(-ahead.y).clamp(-1.0, 1.0).asin(), (-ahead.x).atan2(ahead.z)].map(f64::to_degrees);
                staging.suns.push(Sun { elevation, azimuth, irradiance: intensity, ..Sun::default() });
                continue;
            }
            _ => continue,
        };
        let turn = DVec3::from(DQuat::from_rotation_arc(DVec3::NEG_Y, ahead).to_euler(EulerRot::XYZEx));
        staging
            .lamps
            .push(Object::new(&node.name, position, shape, Material::default()).turned(turn.map(f64::to_degrees)));
    }
    staging
}
