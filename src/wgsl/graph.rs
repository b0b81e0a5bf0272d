//! Operations on the results of earlier ones. What is constant is computed at once, and nothing is computed twice.

use std::collections::HashMap;

use super::operation::Operation;
use crate::math::{Float, portable};

/// A value, by the place of the operation that gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node(pub u32);

/// It is also 0 as an integer, and false.
pub const ZERO: Node = Node(0);
/// It is also true.
pub const ONE: Node = Node(1);

pub struct Graph {
    /// An operand that is not taken is [`ZERO`].
    pub nodes: Vec<(Operation, [Node; 3])>,
    known: HashMap<(Operation, [Node; 3]), Node>,
}

impl Graph {
    pub fn new() -> Self {
        let mut graph = Self { nodes: Vec::new(), known: HashMap::new() };
        assert_eq!([graph.number(0.0), graph.number(1.0)], [ZERO, ONE]);
        graph
    }

    fn insert(&mut self, operation: Operation, operands: [Node; 3]) -> Node {
        *self.known.entry((operation, operands)).or_insert_with(|| {
            self.nodes.push((operation, operands));
            Node(self.nodes.len() as u32 - 1)
        })
    }

    pub fn input(&mut self, place: u8) -> Node {
        self.insert(Operation::Input(place), [ZERO; 3])
    }

    pub fn bits(&mut self, bits: u32) -> Node {
        self.insert(Operation::Constant(bits), [ZERO; 3])
    }

    pub fn number(&mut self, number: f32) -> Node {
        self.bits(number.to_bits())
    }

    /// Nothing if it depends on the inputs.
    pub fn constant(&self, node: Node) -> Option<f32> {
        if let Operation::Constant(bits) = self.nodes[node.0 as usize].0 { Some(f32::from_bits(bits)) } else { None }
    }

    pub fn apply<const N: usize>(&mut self, operation: Operation, operands: [Node; N]) -> Node {
        let operands = std::array::from_fn(|place| operands.get(place).copied().unwrap_or(ZERO));
        if let [Some(a), Some(b), Some(c)] = operands.map(|operand| self.constant(operand)) {
            let [a, b, c] = [a, b, c].map(|value| Float::splat(portable(), value));
            return self.number(operation.apply(a, b, c).first());
        }
        match (operation, operands) {
            (Operation::Select, [ONE, chosen, _] | [ZERO, _, chosen] | [chosen, ONE, ZERO]) => chosen,
            (Operation::Select, [_, yes, no]) if yes == no => yes,
            (Operation::Multiply, [ONE, other, _] | [other, ONE, _]) => other,
            _ => self.insert(operation, operands),
        }
    }

    pub fn select(&mut self, condition: Node, yes: Node, no: Node) -> Node {
        self.apply(Operation::Select, [condition, yes, no])
    }

    pub fn not(&mut self, condition: Node) -> Node {
        self.select(condition, ZERO, ONE)
    }

    pub fn and(&mut self, a: Node, b: Node) -> Node {
        self.select(a, b, ZERO)
    }

    pub fn or(&mut self, a: Node, b: Node) -> Node {
        self.select(a, ONE, b)
    }

    pub fn add(&mut self, a: Node, b: Node) -> Node {
        self.apply(Operation::Add, [a, b])
    }

    pub fn subtract(&mut self, a: Node, b: Node) -> Node {
        self.apply(Operation::Subtract, [a, b])
    }

    pub fn multiply(&mut self, a: Node, b: Node) -> Node {
        self.apply(Operation::Multiply, [a, b])
    }

    pub fn divide(&mut self, a: Node, b: Node) -> Node {
        self.apply(Operation::Divide, [a, b])
    }

    pub fn times(&mut self, a: Node, factor: f32) -> Node {
        let factor = self.number(factor);
        self.multiply(a, factor)
    }
}
