//! One function as a list of operations on registers, and running it for a pack of lanes.

use std::cell::RefCell;

use super::graph::{Graph, Node};
use super::operation::Operation;
use crate::math::{Float, MAX_LANES, Simd, outlined};

/// Two vectors. They are in the first registers.
const INPUTS: usize = 6;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Register([f32; MAX_LANES]);

thread_local! {
    static REGISTERS: RefCell<Vec<Register>> = const { RefCell::new(Vec::new()) };
}

#[derive(Debug)]
struct Instruction {
    operation: Operation,
    operands: [u32; 3],
    result: u32,
}

#[derive(Debug)]
pub struct Program {
    instructions: Vec<Instruction>,
    outputs: [u32; 3],
    registers: usize,
}

impl Program {
    /// Only what leads to `outputs` is kept, and a register is used again once its value has been read for the last time.
    pub(super) fn new(graph: &Graph, outputs: [Node; 3]) -> Self {
        let mut last_read = vec![None; graph.nodes.len()];
        outputs.iter().for_each(|output| last_read[output.0 as usize] = Some(usize::MAX));
        for (place, (_, operands)) in graph.nodes.iter().enumerate().rev() {
            if last_read[place].is_some() {
                operands.iter().for_each(|operand| _ = last_read[operand.0 as usize].get_or_insert(place));
            }
        }
        let (mut instructions, mut registers, mut free) = (Vec::new(), INPUTS, Vec::new());
        let mut homes = vec![0; graph.nodes.len()];
        for (place, &(operation, operands)) in graph.nodes.iter().enumerate() {
            if let Operation::Input(input) = operation {
                homes[place] = input.into();
            } else if last_read[place].is_some() {
                for operand in operands.map(|operand| operand.0 as usize) {
                    free.extend(last_read[operand].take_if(|last| *last == place).map(|_| homes[operand]));
                }
                let operands = operands.map(|operand| homes[operand.0 as usize]);
                homes[place] = free.pop().unwrap_or(registers as u32);
                registers = registers.max(homes[place] as usize + 1);
                instructions.push(Instruction { operation, operands, result: homes[place] });
            }
        }
        Self { instructions, outputs: outputs.map(|output| homes[output.0 as usize]), registers }
    }

    pub fn operations(&self) -> usize {
        self.instructions.len()
    }

    /// A result of fewer than three numbers is padded with zeros.
    #[inline(never)]
    pub fn run<S: Simd>(&self, inputs: &[Float<S>; INPUTS]) -> [Float<S>; 3] {
        REGISTERS.with_borrow_mut(|registers| {
            if registers.len() < self.registers {
                registers.resize(self.registers, Register([0.0; MAX_LANES]));
            }
            outlined!(inputs[0].simd(), self.run_in(registers, inputs))
        })
    }

    #[inline(always)]
    fn run_in<S: Simd>(&self, registers: &mut [Register], inputs: &[Float<S>; INPUTS]) -> [Float<S>; 3] {
        let simd = inputs[0].simd();
        for (input, register) in inputs.iter().zip(&mut *registers) {
            input.store(&mut register.0);
        }
        let read = {
            #[inline(always)]
            |registers: &[Register], register: u32| Float::load(simd, &registers[register as usize].0)
        };
        for &Instruction { operation, operands: [a, b, c], result } in &self.instructions {
            let value = operation.apply(read(registers, a), read(registers, b), read(registers, c));
            value.store(&mut registers[result as usize].0);
        }
        let [x, y, z] = self.outputs;
        [read(registers, x), read(registers, y), read(registers, z)]
    }
}
