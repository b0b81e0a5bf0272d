//! Runs a function's statements once, on unknown inputs, and notes what they compute.
//!
//! At a branch that depends on the inputs both ways are followed, and where they meet, each variable selects between
//! its two values. A loop's counter is the same on both, so it stays known and the loop ends.

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{BinaryOperator, Block, Function, Handle, Module, Span, Statement, SwitchCase, SwitchValue};

use super::fault::Fault;
use super::graph::{Graph, Node, ONE, ZERO};
use super::operation::{OnIntegers, Operation, Sign};

const MAX_TURNS: usize = 256;
/// Statements, expressions and copied numbers together. It keeps a refusal to a few hundredths of a second.
const MAX_WORK: usize = 400_000;

#[derive(Clone)]
pub enum Value {
    /// A scalar, a vector, or a matrix by columns.
    Numbers(Vec<Node>),
    /// Places in memory, each with the condition under which it is the one that is meant.
    Pointer(Vec<(Node, usize)>),
}

/// One way through the code so far.
#[derive(Clone)]
pub struct Way {
    /// Whether the inputs lead this way.
    taken: Node,
    /// The variables of every call that is under way.
    pub memory: Vec<Node>,
}

/// One call.
pub struct Frame<'a> {
    pub function: &'a Function,
    pub info: &'a FunctionInfo,
    pub arguments: Vec<Value>,
    /// By expression.
    pub values: Vec<Option<Value>>,
    /// Where each variable starts in memory.
    pub addresses: Vec<usize>,
    /// Where its result does.
    result: usize,
    returned: Option<Way>,
    broken: Option<Way>,
    continued: Option<Way>,
}

pub struct Unrolling<'a> {
    pub module: &'a Module,
    pub graph: Graph,
    info: &'a ModuleInfo,
    source: &'a str,
    work: usize,
}

impl<'a> Unrolling<'a> {
    pub fn new(module: &'a Module, info: &'a ModuleInfo, source: &'a str) -> Self {
        Self { module, graph: Graph::new(), info, source, work: 0 }
    }

    pub fn result_of(&mut self, function: Handle<Function>, arguments: Vec<Value>) -> Result<Vec<Node>, Fault> {
        Ok(self.call(function, arguments, Way { taken: ONE, memory: Vec::new() })?.1)
    }

    pub fn spend(&mut self, work: usize, span: Span) -> Result<(), Fault> {
        self.work += work;
        if self.work + self.graph.nodes.len() > MAX_WORK {
            return Err(Fault::new("too-much-work", span.to_range(), ""));
        }
        Ok(())
    }

    fn call(&mut self, handle: Handle<Function>, arguments: Vec<Value>, way: Way) -> Result<(Way, Vec<Node>), Fault> {
        let (function, Way { taken, mut memory }) = (&self.module.functions[handle], way);
        self.spend(function.expressions.len(), self.module.functions.get_span(handle))?;
        let (result, size) = (memory.len(), function.result.as_ref().map_or(0, |result| self.size_of(result.ty)));
        memory.resize(result + size, ZERO);
        let mut frame = Frame {
            function,
            info: &self.info[handle],
            arguments,
            values: vec![None; function.expressions.len()],
            addresses: Vec::new(),
            result,
            returned: None,
            broken: None,
            continued: None,
        };
        for (_, variable) in function.local_variables.iter() {
            frame.addresses.push(memory.len());
            memory.extend(match variable.init {
                Some(init) => self.numbers(init, &mut frame, &[])?,
                None => vec![ZERO; self.size_of(variable.ty)],
            });
        }
        let ended = self.block(&function.body, &mut frame, Way { taken: ONE, memory })?;
        let mut memory = self.join(frame.returned, ended).expect("a function with no endless loop returns").memory;
        let value = memory.split_off(result)[..size].to_vec();
        Ok((Way { taken, memory }, value))
    }

    fn join(&mut self, first: Option<Way>, second: Option<Way>) -> Option<Way> {
        let (Some(first), Some(second)) = (&first, &second) else { return first.or(second) };
        self.work += first.memory.len() / 4;
        let both = first.memory.iter().zip(&second.memory);
        let memory = both.map(|(&yes, &no)| if yes == no { yes } else { self.graph.select(first.taken, yes, no) });
        Some(Way { memory: memory.collect(), taken: self.graph.or(first.taken, second.taken) })
    }

    /// The part of `way` where `condition` holds, and the part where it does not.
    fn fork(&mut self, way: Way, condition: Node) -> [Option<Way>; 2] {
        match condition {
            ONE => [Some(way), None],
            ZERO => [None, Some(way)],
            _ => [condition, self.graph.not(condition)].map(|holds| {
                self.work += way.memory.len() / 4;
                Some(Way { taken: self.graph.and(way.taken, holds), memory: way.memory.clone() })
            }),
        }
    }

    /// Nothing if every way has left the block early.
    fn block(&mut self, block: &Block, frame: &mut Frame, way: impl Into<Option<Way>>) -> Result<Option<Way>, Fault> {
        let mut way = way.into();
        for (statement, &span) in block.span_iter() {
            let Some(before) = way else { break };
            self.spend(1, span)?;
            way = self.statement(statement, span, frame, before)?;
        }
        Ok(way)
    }

    fn statement(
        &mut self,
        what: &Statement,
        span: Span,
        frame: &mut Frame,
        mut way: Way,
    ) -> Result<Option<Way>, Fault> {
        match what {
            Statement::Emit(expressions) => {
                for expression in expressions.clone() {
                    frame.values[expression.index()] = Some(self.evaluate(expression, frame, &way.memory)?);
                }
            }
            Statement::Store { pointer, value } => {
                let numbers = self.numbers(*value, frame, &way.memory)?;
                for (is_meant, address) in self.places(*pointer, frame, &way.memory)? {
                    for (old, &new) in way.memory[address..].iter_mut().zip(&numbers) {
                        *old = self.graph.select(is_meant, new, *old);
                    }
                }
            }
            Statement::Call { function, arguments, result } => {
                let arguments = arguments.iter().map(|&argument| self.value(argument, frame, &way.memory));
                let arguments = arguments.collect::<Result<_, _>>()?;
                let (after, value) = self.call(*function, arguments, way)?;
                way = after;
                if let Some(result) = result {
                    frame.values[result.index()] = Some(Value::Numbers(value));
                }
            }
            Statement::Block(block) => return self.block(block, frame, way),
            Statement::If { condition, accept, reject } => {
                let condition = self.numbers(*condition, frame, &way.memory)?[0];
                let [yes, no] = self.fork(way, condition);
                let (yes, no) = (self.block(accept, frame, yes)?, self.block(reject, frame, no)?);
                return Ok(self.join(yes, no));
            }
            Statement::Switch { selector, cases } => {
                let selector = self.numbers(*selector, frame, &way.memory)?[0];
                return self.switch(selector, cases, frame, way);
            }
            Statement::Loop { body, continuing, break_if } => {
                let (outer, mut way) = ((frame.broken.take(), frame.continued.take()), Some(way));
                for turn in 0.. {
                    let Some(mut entering) = way else { break };
                    if turn > MAX_TURNS {
                        return Err(Fault::new("endless-loop", span.to_range(), MAX_TURNS));
                    }
                    self.clear_variables_in(span, frame, &mut entering)?;
                    let ended = self.block(body, frame, entering)?;
                    let ended = self.join(frame.continued.take(), ended);
                    way = self.block(continuing, frame, ended)?;
                    if let (Some(condition), Some(ended)) = (break_if, way.take_if(|_| break_if.is_some())) {
                        let condition = self.numbers(*condition, frame, &ended.memory)?[0];
                        let [leaving, staying] = self.fork(ended, condition);
                        (frame.broken, way) = (self.join(frame.broken.take(), leaving), staying);
                    }
                }
                frame.continued = outer.1;
                return Ok(std::mem::replace(&mut frame.broken, outer.0));
            }
            Statement::Return { value } => {
                let numbers =
                    value.map(|value| self.numbers(value, frame, &way.memory)).transpose()?.unwrap_or_default();
                way.memory[frame.result..][..numbers.len()].copy_from_slice(&numbers);
                frame.returned = self.join(frame.returned.take(), Some(way));
                return Ok(None);
            }
            Statement::Break | Statement::Continue => {
                let exit = if let Statement::Break = what { &mut frame.broken } else { &mut frame.continued };
                *exit = self.join(exit.take(), Some(way));
                return Ok(None);
            }
            _ => return Err(self.unsupported(span)),
        }
        Ok(Some(way))
    }

    fn switch(
        &mut self,
        selector: Node,
        cases: &[SwitchCase],
        frame: &mut Frame,
        way: Way,
    ) -> Result<Option<Way>, Fault> {
        let matches = Vec::from_iter(cases.iter().map(|case| {
            let label = match case.value {
                SwitchValue::I32(label) => label as u32,
                SwitchValue::U32(label) => label,
                SwitchValue::Default => return None,
            };
            Some(self.equals_integer(selector, label))
        }));
        let any = matches.iter().flatten().fold(ZERO, |any, &one| self.graph.or(any, one));
        let (none, outer, mut falling) = (self.graph.not(any), frame.broken.take(), None);
        for (case, condition) in cases.iter().zip(matches) {
            let [chosen, _] = self.fork(way.clone(), condition.unwrap_or(none));
            let entering = self.join(falling, chosen);
            falling = self.block(&case.body, frame, entering)?;
            if !case.fall_through {
                frame.broken = self.join(frame.broken.take(), falling.take());
            }
        }
        Ok(std::mem::replace(&mut frame.broken, outer))
    }

    pub fn equals_integer(&mut self, node: Node, integer: u32) -> Node {
        let integer = self.graph.bits(integer);
        self.graph.apply(Operation::Integer(OnIntegers::Binary(BinaryOperator::Equal), Sign::Unsigned), [node, integer])
    }

    /// WGSL starts a loop's own variables at zero in each turn, and `naga` leaves that undone.
    fn clear_variables_in(&mut self, span: Span, frame: &Frame, way: &mut Way) -> Result<(), Fault> {
        let (whole, variables) = (span.to_range().unwrap_or_default(), &frame.function.local_variables);
        let body = whole.start + self.source[whole.clone()].find('{').unwrap_or(whole.len())..whole.end;
        for ((handle, variable), &address) in variables.iter().zip(&frame.addresses) {
            let is_inside = variables.get_span(handle).to_range().is_some_and(|place| body.contains(&place.start));
            if is_inside && variable.init.is_none() {
                way.memory[address..][..self.size_of(variable.ty)].fill(ZERO);
            }
        }
        self.spend(variables.len() / 4, span)
    }

    pub fn unsupported(&self, span: Span) -> Fault {
        let words = self.source[span.to_range().unwrap_or_default()].split(['(', ';', '\n']).next();
        Fault::new("unsupported", span.to_range(), words.unwrap_or_default())
    }
}
