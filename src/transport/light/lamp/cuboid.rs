//! A glowing box. Of the three faces that a receiver can see, one is chosen by roughly the solid
//! angle that it fills, and then a point that is uniform over its area.

use glam::DVec3;

use super::shape::ShapeSample;
use super::tree::Cluster;
use crate::math::{Float, Mask, Simd, Vector};

pub fn cluster(half_size: DVec3) -> Cluster {
    // A convex body's mean outline is a quarter of its area (Cauchy).
    Cluster::all_round(half_size.length(), 2.0 * half_size.dot(DVec3::new(half_size.y, half_size.z, half_size.x)))
}

/// The faces on the receiver's side, by the axis that each is across.
struct Faces<S: Simd> {
    /// Of the receiver, in front of each face's plane; 0 if it is behind.
    height: Vector<S>,
    area: Vector<S>,
    probability: Vector<S>,
}

impl<S: Simd> Faces<S> {
    #[inline(always)]
    fn seen_from(receiver: Vector<S>, half: Vector<S>) -> Self {
        let height = (receiver.abs() - half).max(0.0);
        let area = Vector::new(half.y * half.z, half.z * half.x, half.x * half.y) * 4.0;
        // A far face fills A·h/d³, and a near one at most 2π. The distance is to a point between its
        // nearest and its middle, which suits long faces too.
        let aside = (receiver * receiver).lerp(height * height, 0.5);
        let distance_squared = height * height - aside + aside.total();
        let fill = {
            #[inline(always)]
            |area: Float<S>, height: Float<S>, distance_squared: Float<S>| {
                area * height / distance_squared.mul_add(distance_squared.sqrt(), area * height * 0.16).max(1e-30)
            }
        };
        let solid_angle = Vector::new(
            fill(area.x, height.x, distance_squared.x),
            fill(area.y, height.y, distance_squared.y),
            fill(area.z, height.z, distance_squared.z),
        );
        Self { height, area, probability: solid_angle * (1.0 / solid_angle.total()) }
    }

    /// For the face across x or y where those masks say so, and else across z.
    #[inline(always)]
    fn sample_at(&self, to_lamp: Vector<S>, face: [Mask<S>; 2]) -> ShapeSample<S> {
        ShapeSample::by_area(to_lamp, pick(self.height, face), pick(self.probability, face) / pick(self.area, face))
    }
}

#[inline(always)]
fn pick<S: Simd>(by_axis: Vector<S>, [across_x, across_y]: [Mask<S>; 2]) -> Float<S> {
    across_x.select(by_axis.x, across_y.select(by_axis.y, by_axis.z))
}

#[inline(always)]
pub fn sample<S: Simd>(half_size: Vector<S>, receiver: Vector<S>, [u, v]: [Float<S>; 2]) -> ShapeSample<S> {
    let faces = Faces::seen_from(receiver, half_size);
    let Vector { x: probability_x, y: probability_y, .. } = faces.probability;
    let face @ [across_x, across_y] = [u.lt(probability_x), u.lt(probability_x + probability_y)];
    // What the choice leaves of `u` is uniform again.
    let u = (u - pick(Vector::new(u * 0.0, probability_x, probability_x + probability_y), face))
        / pick(faces.probability, face);
    let (a, b) = (u.mul_add(2.0, -1.0).min(1.0), v.mul_add(2.0, -1.0));
    let on_cube = Vector::new(a, b, receiver.z.sign())
        .replace(across_y, Vector::new(b, receiver.y.sign(), a))
        .replace(across_x, Vector::new(receiver.x.sign(), a, b));
    faces.sample_at(on_cube * half_size - receiver, face)
}

/// For the point at `to_lamp` from the receiver, where the box has this `normal`.
#[inline(always)]
pub fn pdf<S: Simd>(half_size: Vector<S>, receiver: Vector<S>, to_lamp: Vector<S>, normal: Vector<S>) -> Float<S> {
    let face = [normal.x.abs().gt(0.5), normal.y.abs().gt(0.5)];
    Faces::seen_from(receiver, half_size).sample_at(to_lamp, face).pdf_if_valid()
}
