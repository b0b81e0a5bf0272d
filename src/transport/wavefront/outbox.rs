//! Results on their way to their slots. Collecting them first keeps branches out of the bounces.

use super::batch::{Plane, Samples};
use super::queue::{CAPACITY, Column, EMPTY};
use crate::math::{Bits, Compaction, Mask, Rgb, Simd};

pub struct Outbox {
    columns: [Column; 4],
    len: usize,
}

impl Default for Outbox {
    fn default() -> Self {
        Self { columns: [EMPTY; 4], len: 0 }
    }
}

impl Outbox {
    #[inline(always)]
    pub fn post<S: Simd>(&mut self, slot: Bits<S>, light: Rgb<S>, lanes: Mask<S>, samples: &mut Samples, plane: Plane) {
        if self.len > CAPACITY {
            self.deliver(samples, plane);
        }
        let (lanes, at) = (Compaction::keeping(lanes), self.len);
        for (column, value) in
            self.columns.iter_mut().zip([slot, light.r.to_bits(), light.g.to_bits(), light.b.to_bits()])
        {
            lanes.store(value, &mut column.0[at..]);
        }
        self.len += lanes.count();
    }

    #[inline(never)]
    pub fn deliver(&mut self, samples: &mut Samples, plane: Plane) {
        let [slots, red, green, blue] = self.columns.each_ref().map(|column| &column.0[..self.len]);
        let [to_red, to_green, to_blue] = &mut samples.0[plane as usize];
        let (to_green, to_blue) = (&mut to_green[..to_red.len()], &mut to_blue[..to_red.len()]);
        for index in 0..self.len {
            let slot = slots[index] as usize;
            to_red[slot] = f32::from_bits(red[index]);
            to_green[slot] = f32::from_bits(green[index]);
            to_blue[slot] = f32::from_bits(blue[index]);
        }
        self.len = 0;
    }
}
