//! The few operations that all of WGSL is made of here.
//!
//! Every value is 32 bits a lane. A truth value is the float 0 or 1, and an integer is its own bits.

use std::f32::consts::TAU;

use naga::BinaryOperator;

use crate::math::{Bits, Float, MAX_LANES, Simd};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// By its bits.
    Constant(u32),
    /// One of the numbers that the function is called with.
    Input(u8),
    Add,
    Subtract,
    Multiply,
    Divide,
    MultiplyAdd,
    Min,
    Max,
    Less,
    LessOrEqual,
    Equal,
    /// The second operand where the first holds, and else the third.
    Select,
    Abs,
    Floor,
    Round,
    Sqrt,
    Exp,
    Ln,
    Sin,
    Cos,
    Atan2,
    Integer(OnIntegers, Sign),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OnIntegers {
    Binary(BinaryOperator),
    ToFloat,
    FromFloat,
}

impl Operation {
    /// Operands that it does not take may be anything. What WGSL leaves undefined is NaN, so that it can be named.
    #[inline(always)]
    pub fn apply<S: Simd>(self, a: Float<S>, b: Float<S>, c: Float<S>) -> Float<S> {
        match self {
            Self::Constant(bits) => Float::splat(a.simd(), f32::from_bits(bits)),
            Self::Input(_) => a,
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::MultiplyAdd => a.mul_add(b, c),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Less => a.lt(b).select(1.0, 0.0),
            Self::LessOrEqual => a.le(b).select(1.0, 0.0),
            Self::Equal => a.equals(b).select(1.0, 0.0),
            Self::Select => a.gt(0.0).select(b, c),
            Self::Abs => a.abs(),
            Self::Floor => a.floor(),
            Self::Round => a.round(),
            Self::Sqrt => a.sqrt(),
            Self::Exp => a.le(80.0).select(a.exp(), a * f32::INFINITY),
            Self::Ln => (a.gt(0.0) & a.is_finite()).select(a.ln(), a.equals(0.0).select(f32::NEG_INFINITY, a.sqrt())),
            Self::Sin => (a * (1.0 / TAU)).sin_cos_turns().0,
            Self::Cos => (a * (1.0 / TAU)).sin_cos_turns().1,
            Self::Atan2 => (a.equals(a) & b.equals(b)).select(a.atan2_turns(b) * TAU, f32::NAN),
            Self::Integer(operation, sign) => {
                let results = operation.by_lane(sign, &a.to_bits().array(), &b.to_bits().array());
                Bits::load(a.simd(), &results).as_float()
            }
        }
    }
}

impl OnIntegers {
    /// Integers mostly count loops, and are then gone before the code runs. So they can go one lane at a time.
    #[inline(never)]
    fn by_lane(self, sign: Sign, a: &[u32; MAX_LANES], b: &[u32; MAX_LANES]) -> [u32; MAX_LANES] {
        std::array::from_fn(|lane| self.apply(sign, a[lane], b[lane]))
    }

    fn apply(self, sign: Sign, a: u32, b: u32) -> u32 {
        use BinaryOperator::*;
        let wide = |bits: u32| if sign == Sign::Signed { i64::from(bits as i32) } else { i64::from(bits) };
        let (x, y, truth) = (wide(a), wide(b), |holds: bool| f32::from(u8::from(holds)).to_bits());
        match self {
            Self::ToFloat => (x as f32).to_bits(),
            Self::FromFloat if sign == Sign::Signed => f32::from_bits(a) as i32 as u32,
            Self::FromFloat => f32::from_bits(a) as u32,
            Self::Binary(Add) => a.wrapping_add(b),
            Self::Binary(Subtract) => a.wrapping_sub(b),
            Self::Binary(Multiply) => a.wrapping_mul(b),
            Self::Binary(Divide) => x.checked_div(y).unwrap_or(x) as u32,
            Self::Binary(Modulo) => x.checked_rem(y).unwrap_or(0) as u32,
            Self::Binary(Equal) => truth(x == y),
            Self::Binary(NotEqual) => truth(x != y),
            Self::Binary(Less) => truth(x < y),
            Self::Binary(LessEqual) => truth(x <= y),
            Self::Binary(Greater) => truth(x > y),
            Self::Binary(GreaterEqual) => truth(x >= y),
            Self::Binary(And | LogicalAnd) => a & b,
            Self::Binary(InclusiveOr | LogicalOr) => a | b,
            Self::Binary(ExclusiveOr) => a ^ b,
            Self::Binary(ShiftLeft) => a << (b % 32),
            Self::Binary(ShiftRight) => (x >> (b % 32)) as u32,
        }
    }
}
