//! Functions of two numbers that are too costly to compute at every bounce.

use rayon::prelude::*;

use super::{Bits, Float, IntoLanes, Simd, apart};

/// Layers of functions on the unit square, each read with bilinear interpolation.
pub struct Lookup {
    cells_a_side: [u32; 2],
    /// The four corners of each cell, so that one load serves a lane.
    cells: Vec<[f32; 4]>,
}

impl Lookup {
    /// `function` takes x, y and the layer. Its outermost values lie on the square's edges.
    pub fn new([columns, rows]: [u32; 2], layers: u32, function: impl Fn(f32, f32, u32) -> f32 + Sync) -> Self {
        let (stride, area) = (columns + 1, (columns + 1) * (rows + 1));
        let value = |at: u32| {
            function((at % stride) as f32 / columns as f32, (at % area / stride) as f32 / rows as f32, at / area)
        };
        let values: Vec<f32> = apart(|| (0..area * layers).into_par_iter().map(value).collect());
        let cell = |cell: u32| {
            let corner = cell / (columns * rows) * area + cell / columns % rows * stride + cell % columns;
            [0, 1, stride, stride + 1].map(|offset| values[(corner + offset) as usize])
        };
        Self { cells_a_side: [columns, rows], cells: (0..columns * rows * layers).map(cell).collect() }
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, x: Float<S>, y: Float<S>, layer: impl IntoLanes<S, Bits<S>>) -> Float<S> {
        let ([columns, rows], simd) = (self.cells_a_side, x.simd());
        let (x, y) = (x.clamp(0.0, 0.999_999) * columns as f32, y.clamp(0.0, 0.999_999) * rows as f32);
        let cell = ((layer.into_lanes(simd) * rows + y.to_integer()) * columns + x.to_integer()).array();
        let last = self.cells.len().checked_sub(1).expect("a table has entries");
        let [low_left, low_right, high_left, high_right] = Float::from_quads(
            simd,
            #[inline(always)]
            |lane| self.cells[last.min(cell[lane] as usize)],
        );
        let across = x - x.floor();
        low_left.lerp(low_right, across).lerp(high_left.lerp(high_right, across), y - y.floor())
    }
}
