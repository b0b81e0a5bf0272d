//! The built-in leaf's outline and thickness. Its whole pattern is thickness; it has no colours.
//!
//! `y` runs along the midrib from 0 at the base to 1 at the tip, and `x` across, in the same unit.
//! The stalk has `y` below 0.

use crate::math::{Float, Simd};
use crate::transport::sampling::hash;

const STALK: f32 = 6.0;
const MIDRIB: [f32; 2] = [6.6, 4.7];
const SIDE_VEIN: f32 = 3.2;
const NET: f32 = 1.24;
const MARGIN: f32 = 0.68;
const VEINS_A_SIDE: u32 = 8;

/// Half the blade's width, without its teeth, on the side where `side` is ±1.
#[inline(always)]
pub fn half_width<S: Simd>(y: Float<S>, side: Float<S>) -> Float<S> {
    // One side starts further up the midrib than the other.
    let start = (0.035 * side).max(0.0);
    let y = ((y - start) / (1.0 - start)).clamp(0.0, 1.0);
    let ovate = y.sqrt() * (1.0 - y).max(1e-9).pow(0.8);
    0.816 * ovate * (1.0 - 0.62 * y.smoothstep(0.52, 1.02))
}

/// 1 on a line and 0 from `width` away.
#[inline(always)]
fn line<S: Simd>(distance: Float<S>, width: Float<S>) -> Float<S> {
    1.0 - (distance.abs() / width).smoothstep(0.35, 1.0)
}

/// About the distance to the nearest wall between random cells of size 1 (Worley 1996).
#[inline(always)]
fn to_cell_wall<S: Simd>(x: Float<S>, y: Float<S>) -> Float<S> {
    let mut nearest = [Float::splat(x.simd(), 9.0); 2];
    for cell in 0..9 {
        let (column, row) = (x.floor() + (cell % 3 - 1) as f32, y.floor() + (cell / 3 - 1) as f32);
        let random = hash(column.to_integer() * 977 + row.to_integer());
        let squared =
            (column + random.to_fraction() - x).squared() + (row + (random << 16).to_fraction() - y).squared();
        nearest = [nearest[0].min(squared), nearest[1].min(nearest[0].max(squared))];
    }
    0.5 * (nearest[1].sqrt() - nearest[0].sqrt())
}

/// The thickness, as a multiple of the nominal one.
#[inline(always)]
pub fn thickness<S: Simd>(x: Float<S>, y: Float<S>) -> Float<S> {
    let (side, out) = (x.sign(), x.abs());
    let inside = half_width(y, side) - out;
    let (wave, _) = (1.3 * x + 0.9 * y).sin_cos_turns();
    let (swell, _) = (2.9 * y - 2.1 * x + 0.3 * wave).sin_cos_turns();
    let blade = 1.0 + 0.07 * wave + 0.05 * swell;

    let one = Float::splat(x.simd(), 1.0);
    let coarse = line(to_cell_wall(21.0 * x + 0.2 * swell, 21.0 * y + 0.2 * wave), one * 0.05);
    let net = coarse.max(0.7 * line(to_cell_wall(64.0 * x, 64.0 * y), one * 0.08));
    let mut thickness = blade * (1.0 + (NET - 1.0) * net);
    thickness += (MARGIN - thickness) * (1.0 - inside.smoothstep(0.008, 0.03));

    let mut on_vein = one * 0.0;
    for vein in 0..VEINS_A_SIDE {
        let along = vein as f32 / VEINS_A_SIDE as f32;
        let start = 0.025 + 0.7 * along + 0.14 * along * along + (0.04 * side).max(0.0);
        let (lean, curve) = (0.22 + 1.05 * along, 1.25 + 2.6 * along);
        let slope = lean + 2.0 * curve * out;
        let distance = (y - start - out * (lean + curve * out)) / (1.0 + slope * slope).sqrt();
        let width = (0.0072 - 0.003 * along) * (0.25 + 0.75 * inside / (inside + out + 1e-6)).max(0.2);
        on_vein = on_vein.max(line(distance, width) * inside.smoothstep(0.006, 0.04));
    }
    thickness += (SIDE_VEIN - thickness) * on_vein;
    thickness += (MIDRIB[0] + (MIDRIB[1] - MIDRIB[0]) * y - thickness) * line(x, 0.0135 - 0.0105 * y.min(1.0));
    y.lt(0.0).select(STALK, thickness)
}
