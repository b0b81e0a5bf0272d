//! A measured value with what is needed for its standard error, which formulas carry along.
//!
//! Beside the value from all the renders it keeps the value with each one left out. The spread of those gives the error
//! of any smooth function of any quantities, however they are correlated (the jackknife; Quenouille 1956, Tukey 1958).

use glam::DVec3;

use super::formula::Formula;
use crate::lessons::kit::{Estimate, Figure};

#[derive(Clone, Debug)]
pub struct Quantity {
    pub value: DVec3,
    /// Empty if no random number went into it.
    without_each: Vec<DVec3>,
}

impl From<DVec3> for Quantity {
    fn from(value: DVec3) -> Self {
        Self { value, without_each: Vec::new() }
    }
}

impl Quantity {
    /// `estimate` is given the render to leave out, if any.
    pub fn of_renders(renders: usize, estimate: impl Fn(Option<usize>) -> DVec3) -> Self {
        Self { value: estimate(None), without_each: (0..renders).map(|render| estimate(Some(render))).collect() }
    }

    /// `inputs` are the quantities that `formula` names.
    pub fn of_formula(formula: &Formula, inputs: &[(&str, Self)]) -> Self {
        let renders = inputs.iter().map(|(_, input)| input.without_each.len()).max().unwrap_or(0);
        Self::of_renders(renders, |left_out| {
            formula.value(&|name| {
                inputs.iter().find(|input| input.0 == name).map_or(DVec3::NAN, |input| input.1.without(left_out))
            })
        })
    }

    fn without(&self, render: Option<usize>) -> DVec3 {
        *render.and_then(|render| self.without_each.get(render)).unwrap_or(&self.value)
    }

    pub fn minus(&self, other: &Self) -> Self {
        let renders = self.without_each.len().max(other.without_each.len());
        Self::of_renders(renders, |left_out| self.without(left_out) - other.without(left_out))
    }

    pub fn estimates(&self) -> [Estimate; 3] {
        let renders = self.without_each.len() as f64;
        [0, 1, 2].map(|channel| {
            let spread = || Estimate::of(self.without_each.iter().map(|value| value[channel])).error * (renders - 1.0);
            Estimate { value: self.value[channel], error: if renders > 1.0 { spread() } else { 0.0 } }
        })
    }

    /// Rounding in the tracer can part the channels of grey light.
    pub fn is_grey(&self) -> bool {
        !self.value.is_finite()
            || self.value.max_element() - self.value.min_element() <= 1e-6 * self.value.abs().max_element()
    }
}

impl From<&Quantity> for Figure {
    fn from(quantity: &Quantity) -> Self {
        // So small an error is the rounding of 32 bits, and would only add digits that mean nothing.
        let shown = |each: Estimate| if each.error < 1e-5 * each.value.abs() { each.value.into() } else { each };
        let estimates = quantity.estimates().map(shown);
        if quantity.is_grey() { estimates[1].into() } else { estimates.into() }
    }
}
