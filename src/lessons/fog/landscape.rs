//! A field, conifers and six ridges, north of the origin.

use glam::{DVec3, dvec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::scene::shapes::Form;
use crate::scene::{Material, Object, Shape};

/// Distance, height, and how far east its middle lies.
const RIDGES: [(f64, f64, f64); 6] = [
    (40.0, 2.6, 24.0),
    (75.0, 6.2, 22.0),
    (120.0, 11.5, 60.0),
    (185.0, 21.0, 20.0),
    (275.0, 37.0, 110.0),
    (400.0, 62.0, 10.0),
];
/// Each stand's middle, its spread, and its number of trees.
const STANDS: [([f64; 2], f64, u32); 6] = [
    ([-9.5, 33.0], 2.5, 3),
    ([13.0, 47.0], 7.0, 6),
    ([-19.0, 60.0], 8.0, 7),
    ([36.0, 66.0], 12.0, 7),
    ([-3.0, 90.0], 9.0, 6),
    ([-40.0, 92.0], 8.0, 6),
];
/// The terrace stands a little above the field.
const FIELD_LEVEL: f64 = -0.12;

pub fn objects() -> Vec<Object> {
    let (grass, forest) = (Material::diffuse(dvec3(0.17, 0.22, 0.1)), Material::diffuse(dvec3(0.035, 0.06, 0.03)));
    let mut objects = vec![Object::new("field", dvec3(-9.0, FIELD_LEVEL, 6.0), Shape::built_in(Form::Field, 0), grass)];
    for ((distance, height, east), variant) in RIDGES.into_iter().zip(0..) {
        let size = dvec3(1.25 * distance, height, 0.2 * distance);
        objects.push(
            Object::new("ridge", dvec3(east, 0.0, -distance), Shape::built_in(Form::Ridge, variant), forest.clone())
                .scaled(size),
        );
    }
    let mut random = Pcg32::seed_from_u64(65);
    for ([east, north], spread, trees) in STANDS {
        for variant in 0..trees {
            let [dx, dz, size, turn] = [(); 4].map(|()| random.random_range(-1.0..1.0));
            let foot = dvec3(east + spread * dx, FIELD_LEVEL, -north - spread * dz);
            let tree = Object::new("conifer", foot, Shape::built_in(Form::Conifer, variant % 3), forest.clone());
            objects.push(tree.scaled(DVec3::splat(6.5 + 0.045 * north + 2.2 * size)).turned(180.0 * turn * DVec3::Y));
        }
    }
    objects
}
