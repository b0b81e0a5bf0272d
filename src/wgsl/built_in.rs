//! WGSL's built-in functions, by their definitions in the standard.

use std::f32::consts::{LN_2, LOG2_E, PI};

use naga::{BinaryOperator, MathFunction, ScalarKind};

use super::graph::{Graph, Node, ONE, ZERO};
use super::operation::Operation;

/// Up to this whole exponent a power is a product, which is exact and takes a negative base.
const MOST_FACTORS: f32 = 8.0;

/// Of a matrix whose columns have `rows` numbers.
pub fn transposed(matrix: &[Node], rows: usize) -> Vec<Node> {
    (0..rows).flat_map(|row| matrix[row..].iter().step_by(rows).copied()).collect()
}

/// Writes nested operations without a name for each result: `(Add a (Sqrt b))`.
macro_rules! compute {
    ($graph:ident, ($operation:ident $($operand:tt)+)) => {{
        let operands = [$(compute!($graph, $operand)),+];
        $graph.apply(Operation::$operation, operands)
    }};
    ($graph:ident, [$number:expr]) => {
        $graph.number($number)
    };
    ($graph:ident, $node:ident) => {
        $node
    };
}

impl Graph {
    /// `kind` and `rows` are those of the first operand. Nothing for a function that is not supported.
    pub fn built_in(
        &mut self,
        function: MathFunction,
        kind: ScalarKind,
        rows: usize,
        operands: &[Vec<Node>],
    ) -> Option<Vec<Node>> {
        use MathFunction::*;
        let (a, b) = (&operands[0], operands.last()?);
        Some(match function {
            _ if kind != ScalarKind::Float => {
                self.of_integers(function, kind, [ZERO; 3])?;
                self.each(operands, |graph, numbers| graph.of_integers(function, kind, numbers).unwrap_or(ZERO))
            }
            Dot => vec![self.dot(a, b)],
            Length => vec![self.length(a)],
            Distance => {
                let difference = self.each(operands, |graph, [a, b, _]| graph.subtract(a, b));
                vec![self.length(&difference)]
            }
            Normalize => {
                let length = self.length(a);
                let inverse = self.divide(ONE, length);
                a.iter().map(|&component| self.multiply(component, inverse)).collect()
            }
            Cross => Vec::from([[1, 2], [2, 0], [0, 1]].map(|[j, k]| {
                let (a_j, a_k, b_j, b_k) = (a[j], a[k], b[j], b[k]);
                compute!(self, (Subtract (Multiply a_j b_k) (Multiply a_k b_j)))
            })),
            Reflect => {
                let cos = self.dot(a, b);
                self.each(
                    operands,
                    |graph, [incident, normal, _]| compute!(graph, (MultiplyAdd normal (Multiply cos [-2.0]) incident)),
                )
            }
            Refract => {
                let (cos, eta) = (self.dot(a, &operands[1]), b[0]);
                let k = compute!(self, (Subtract ONE (Multiply (Multiply eta eta) (Subtract ONE (Multiply cos cos)))));
                let along = compute!(self, (MultiplyAdd eta cos (Sqrt k)));
                self.each(operands, |graph, [incident, normal, _]| {
                    compute!(graph, (Select (Less k ZERO) ZERO (Subtract (Multiply eta incident) (Multiply along normal))))
                })
            }
            FaceForward => {
                let cos = self.dot(&operands[1], b);
                self.each(
                    operands,
                    |graph, [normal, ..]| compute!(graph, (Select (Less cos ZERO) normal (Multiply normal [-1.0]))),
                )
            }
            Transpose => transposed(a, rows),
            _ => {
                self.of_floats(function, [ZERO; 3])?;
                self.each(operands, |graph, numbers| graph.of_floats(function, numbers).unwrap_or(ZERO))
            }
        })
    }

    pub fn dot(&mut self, a: &[Node], b: &[Node]) -> Node {
        let first = self.multiply(a[0], b[0]);
        a.iter().zip(b).skip(1).fold(first, |sum, (&a, &b)| self.apply(Operation::MultiplyAdd, [a, b, sum]))
    }

    fn length(&mut self, vector: &[Node]) -> Node {
        let squared = self.dot(vector, vector);
        self.apply(Operation::Sqrt, [squared])
    }

    pub fn truncate(&mut self, x: Node) -> Node {
        compute!(self, (Multiply (Floor (Abs x)) (Select (Less x ZERO) [-1.0] ONE)))
    }

    fn of_floats(&mut self, function: MathFunction, [x, y, z]: [Node; 3]) -> Option<Node> {
        use MathFunction as F;
        Some(match function {
            F::Abs => compute!(self, (Abs x)),
            F::Min => compute!(self, (Min x y)),
            F::Max => compute!(self, (Max x y)),
            F::Clamp => compute!(self, (Min (Max x y) z)),
            F::Saturate => compute!(self, (Min (Max x ZERO) ONE)),
            F::Sign => compute!(self, (Subtract (Less ZERO x) (Less x ZERO))),
            F::Floor => compute!(self, (Floor x)),
            F::Ceil => compute!(self, (Subtract ZERO (Floor (Subtract ZERO x)))),
            F::Round => compute!(self, (Round x)),
            F::Trunc => self.truncate(x),
            F::Fract => compute!(self, (Subtract x (Floor x))),
            F::Sqrt => compute!(self, (Sqrt x)),
            F::InverseSqrt => compute!(self, (Divide ONE (Sqrt x))),
            F::Exp => compute!(self, (Exp x)),
            F::Exp2 => compute!(self, (Exp (Multiply x [LN_2]))),
            F::Log => compute!(self, (Ln x)),
            F::Log2 => compute!(self, (Multiply (Ln x) [LOG2_E])),
            F::Pow => match self.constant(y).filter(|n| n.fract() == 0.0 && (0.0..=MOST_FACTORS).contains(n)) {
                Some(factors) => (0..factors as u32).fold(ONE, |power, _| self.multiply(power, x)),
                None => compute!(self, (Exp (Multiply (Ln x) y))),
            },
            F::Radians => self.times(x, PI / 180.0),
            F::Degrees => self.times(x, 180.0 / PI),
            F::Sin => compute!(self, (Sin x)),
            F::Cos => compute!(self, (Cos x)),
            F::Tan => compute!(self, (Divide (Sin x) (Cos x))),
            F::Asin => compute!(self, (Atan2 x (Sqrt (Multiply (Subtract ONE x) (Add ONE x))))),
            F::Acos => compute!(self, (Atan2 (Sqrt (Multiply (Subtract ONE x) (Add ONE x))) x)),
            F::Atan => compute!(self, (Atan2 x ONE)),
            F::Atan2 => compute!(self, (Atan2 x y)),
            F::Sinh => compute!(self, (Multiply (Subtract (Exp x) (Exp (Subtract ZERO x))) [0.5])),
            F::Cosh => compute!(self, (Multiply (Add (Exp x) (Exp (Subtract ZERO x))) [0.5])),
            F::Tanh => compute!(self, (Subtract ONE (Divide [2.0] (Add (Exp (Add x x)) ONE)))),
            F::Fma => compute!(self, (MultiplyAdd x y z)),
            F::Mix => compute!(self, (MultiplyAdd x (Subtract ONE z) (Multiply y z))),
            F::Step => compute!(self, (LessOrEqual x y)),
            F::SmoothStep => {
                let t = compute!(self, (Min (Max (Divide (Subtract z x) (Subtract y x)) ZERO) ONE));
                compute!(self, (Multiply (Multiply t t) (MultiplyAdd t [-2.0] [3.0])))
            }
            _ => return None,
        })
    }

    fn of_integers(&mut self, function: MathFunction, kind: ScalarKind, [x, y, z]: [Node; 3]) -> Option<Node> {
        let extreme = |graph: &mut Self, comparison, a, b| {
            let is_first = graph.binary(comparison, kind, a, b);
            graph.select(is_first, a, b)
        };
        Some(match function {
            MathFunction::Min => extreme(self, BinaryOperator::Less, x, y),
            MathFunction::Max => extreme(self, BinaryOperator::Greater, x, y),
            MathFunction::Clamp => {
                let raised = extreme(self, BinaryOperator::Greater, x, y);
                extreme(self, BinaryOperator::Less, raised, z)
            }
            MathFunction::Abs => {
                let (negated, is_negative) = (
                    self.binary(BinaryOperator::Subtract, kind, ZERO, x),
                    self.binary(BinaryOperator::Less, kind, x, ZERO),
                );
                self.select(is_negative, negated, x)
            }
            _ => return None,
        })
    }
}
