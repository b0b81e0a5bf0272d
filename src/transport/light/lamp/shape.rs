//! What the lamps' shapes share. Each works in the lamp's own frame: turned and moved, but in metres.

use glam::{DAffine3, DVec3, Vec3};

use crate::math::{Bits, Float, Frame, Mask, Portable, Rgb, Rows, Simd, Vector};
use crate::transport::light::{Highlight, Receiver};

/// One lamp for each lane.
pub struct Placed<S: Simd> {
    pub emission: Rgb<S>,
    pub shape: Bits<S>,
    pub position: Vector<S>,
    /// The largest coordinate of any point on it.
    magnitude: Float<S>,
    pub frame: Frame<S>,
    /// The factors by which the unit shape is stretched along the frame's axes.
    pub size: Vector<S>,
}

impl Placed<Portable> {
    pub fn row(rigid: &DAffine3, size: DVec3, emission: Vec3, shape: usize, magnitude: f64) -> [f32; 20] {
        let mut row = [0.0; 20];
        row[..4].copy_from_slice(&emission.extend(shape as f32).to_array());
        row[4..8].copy_from_slice(&rigid.translation.extend(magnitude).as_vec4().to_array());
        row[8..17].copy_from_slice(&rigid.matrix3.as_mat3().to_cols_array());
        row[17..].copy_from_slice(&size.as_vec3().to_array());
        row
    }
}

impl<S: Simd> Placed<S> {
    #[inline(always)]
    pub fn gather(rows: &Rows<20>, lamp: Bits<S>) -> Self {
        let row: [Float<S>; 20] = rows.gather(lamp);
        let vector = {
            #[inline(always)]
            |first: usize| Vector::new(row[first], row[first + 1], row[first + 2])
        };
        Self {
            emission: Rgb::new(row[0], row[1], row[2]),
            shape: row[3].to_integer(),
            position: vector(4),
            magnitude: row[7],
            frame: Frame { x: vector(8), y: vector(11), z: vector(14) },
            size: vector(17),
        }
    }

    /// The rounding error of a point on it at this `distance`. A receiver within twice that of the surface's
    /// plane may be on the lamp itself, so light sampling leaves that point to BSDF sampling.
    #[inline(always)]
    pub fn margin(&self, distance: Float<S>) -> Float<S> {
        (self.magnitude + distance) * (48.0 * f32::EPSILON)
    }

    #[inline(always)]
    pub fn localised(&self, at: &Receiver<S>) -> Receiver<S> {
        let (point, normal) = (self.frame.to_local(at.point - self.position), self.frame.to_local(at.normal));
        let highlight = Highlight { direction: self.frame.to_local(at.highlight.direction), ..at.highlight };
        Receiver { point, normal, highlight }
    }
}

/// A direction toward one lamp.
pub struct ShapeSample<S: Simd> {
    pub valid: Mask<S>,
    pub wi: Vector<S>,
    pub distance: Float<S>,
    /// Between the ray and the lamp's normal.
    pub cos_at_lamp: Float<S>,
    /// Per steradian.
    pub pdf: Float<S>,
    /// What the lamp's emission is multiplied by: 1/pdf for a surface.
    pub weight: Float<S>,
}

impl<S: Simd> ShapeSample<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let (valid, zero) = (Mask::splat(simd, false), Float::splat(simd, 0.0));
        Self { valid, wi: Vector::splat(simd, Vec3::Z), distance: zero, cos_at_lamp: zero, pdf: zero, weight: zero }
    }

    /// For a point at `to_lamp` from the receiver, which was drawn with `area_pdf` per square metre from
    /// a plane. The receiver is `height` in front of that plane.
    #[inline(always)]
    pub fn by_area(to_lamp: Vector<S>, height: Float<S>, area_pdf: Float<S>) -> Self {
        let distance = to_lamp.length();
        let (wi, cos_at_lamp) = (to_lamp * (1.0 / distance), height * (1.0 / distance));
        // A patch of area dA covers the solid angle dA·cosθ/d².
        let pdf = area_pdf * distance.squared() / cos_at_lamp;
        Self { valid: pdf.gt(0.0) & pdf.is_finite(), wi, distance, cos_at_lamp, pdf, weight: 1.0 / pdf }
    }

    #[inline(always)]
    pub fn pdf_if_valid(&self) -> Float<S> {
        self.pdf.only(self.valid)
    }

    #[inline(always)]
    pub fn take(&mut self, lanes: Mask<S>, other: &Self) {
        self.valid |= lanes & other.valid;
        self.wi = self.wi.replace(lanes, other.wi);
        self.distance = self.distance.replace(lanes, other.distance);
        self.cos_at_lamp = self.cos_at_lamp.replace(lanes, other.cos_at_lamp);
        self.pdf = self.pdf.replace(lanes, other.pdf);
        self.weight = self.weight.replace(lanes, other.weight);
    }
}
