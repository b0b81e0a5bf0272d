//! A picture laid on a box or a sphere.

use std::f32::consts::PI;

use glam::DAffine3;

use super::picture::{Encoding, Picture};
use crate::math::{Float, MAX_LANES, Mask, Rgb, Simd, Vector};

#[derive(Clone)]
pub struct Covering {
    pub picture: Picture,
    /// The width of one copy, in metres. At 0 one copy covers a face, or a whole sphere.
    pub size: f32,
}

pub struct Covered {
    picture: Picture,
    /// The three rows of the transform to the solid's own space; its half sizes, and whether it is a sphere; and the
    /// width and the height of a copy.
    rows: [[f32; 4]; 5],
}

impl Covered {
    /// `to_world` places a cube or a sphere that runs from −1 to 1.
    pub fn new(Covering { picture, size }: Covering, is_sphere: bool, to_world: DAffine3) -> Self {
        let (inverse, half_size) = (to_world.inverse(), to_world.to_scale_rotation_translation().0.abs().as_vec3());
        let [x, y, z] =
            [0, 1, 2].map(|axis| inverse.matrix3.row(axis).extend(inverse.translation[axis]).as_vec4().into());
        let copy = [size, size * picture.height_over_width(), 0.0, 0.0];
        Self { picture, rows: [x, y, z, half_size.extend(is_sphere.into()).into(), copy] }
    }

    /// The picture stands upright on each side, and on the top and the bottom as one who is in front sees them. On a sphere
    /// its middle faces +Z. It is filtered over `footprint` metres.
    #[inline(always)]
    pub fn color<S: Simd>(
        solids: &[&Self; MAX_LANES],
        lanes: Mask<S>,
        point: Vector<S>,
        footprint: Float<S>,
    ) -> Rgb<S> {
        let row = {
            #[inline(always)]
            |row: usize| {
                Vector::from_quads(
                    lanes.simd(),
                    #[inline(always)]
                    |lane| solids[lane].rows[row],
                )
            }
        };
        let coordinate = {
            #[inline(always)]
            |(along, offset): (Vector<S>, Float<S>)| along.dot(point) + offset
        };
        let (x, y, z) = (coordinate(row(0)), coordinate(row(1)), coordinate(row(2)));
        let ((half, is_sphere), (copy, _), largest) = (row(3), row(4), Vector::new(x, y, z).abs().largest());
        let (is_sphere, across_x, across_y) = (is_sphere.gt(0.0), x.abs().ge(largest), y.abs().ge(largest));
        // From the middle, as shares of the face's width and height, and those two in metres.
        let mut right = 0.5 * across_x.select(-z.times_sign_of(x), across_y.select(x, x.times_sign_of(z)));
        let mut down = 0.5 * (across_y & !across_x).select(z.times_sign_of(y), -y);
        let mut width = 2.0 * across_x.select(half.z, half.x);
        let mut height = 2.0 * (across_y & !across_x).select(half.z, half.y);
        if (is_sphere & lanes).any() {
            right = right.replace(is_sphere, x.atan2_turns(z));
            down = down.replace(is_sphere, -2.0 * y.atan2_turns((x * x + z * z).sqrt()));
            (width, height) =
                (width.replace(is_sphere, PI * (half.x + half.z)), height.replace(is_sphere, PI * half.y));
        }
        let (columns, rows) = (copy.x.gt(0.0).select(width / copy.x, 1.0), copy.x.gt(0.0).select(height / copy.y, 1.0));
        // A whole number of them goes round a sphere, or there would be a seam.
        let fit = is_sphere.select(columns.round().max(1.0) / columns, 1.0);
        let uv = [right.mul_add(columns * fit, 0.5), down.mul_add(rows * fit, 0.5)];
        let footprint = footprint * fit * (columns * rows / (width * height)).sqrt();
        let [red, green, blue, _] = Picture::read(|lane| &solids[lane].picture, lanes, uv, footprint, Encoding::Srgb);
        Rgb::new(red, green, blue)
    }
}
