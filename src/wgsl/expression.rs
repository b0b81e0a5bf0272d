//! `naga`'s expressions, as operations on single numbers.

use naga::{
    BinaryOperator, Expression, Handle, Literal, RelationalFunction, ScalarKind, Type, TypeInner, UnaryOperator,
};

use super::fault::Fault;
use super::graph::{Graph, Node, ONE, ZERO};
use super::operation::{OnIntegers, Operation, Sign};
use super::unrolling::{Frame, Unrolling, Value};

type Place = Handle<Expression>;

fn sign_of(kind: ScalarKind) -> Sign {
    if kind == ScalarKind::Uint { Sign::Unsigned } else { Sign::Signed }
}

impl Unrolling<'_> {
    pub fn size_of(&self, of: Handle<Type>) -> usize {
        let [columns, rows] = self.shape(&self.module.types[of].inner);
        columns * rows
    }

    /// Columns and rows, of what it points to if it is a pointer. A vector is one column.
    fn shape(&self, of: &TypeInner) -> [usize; 2] {
        match *of {
            TypeInner::Vector { size, .. } | TypeInner::ValuePointer { size: Some(size), .. } => [1, size as usize],
            TypeInner::Matrix { columns, rows, .. } => [columns as usize, rows as usize],
            TypeInner::Pointer { base, .. } => self.shape(&self.module.types[base].inner),
            _ => [1, 1],
        }
    }

    fn shape_at(&self, place: Place, frame: &Frame) -> [usize; 2] {
        self.shape(frame.info[place].ty.inner_with(&self.module.types))
    }

    fn kind_at(&self, place: Place, frame: &Frame) -> ScalarKind {
        frame.info[place].ty.inner_with(&self.module.types).scalar_kind().unwrap_or(ScalarKind::Float)
    }

    /// As it was when its statement came, or else from what is constant.
    pub fn value(&mut self, place: Place, frame: &mut Frame, memory: &[Node]) -> Result<Value, Fault> {
        frame.values[place.index()].clone().map_or_else(|| self.evaluate(place, frame, memory), Ok)
    }

    pub fn numbers(&mut self, place: Place, frame: &mut Frame, memory: &[Node]) -> Result<Vec<Node>, Fault> {
        match self.value(place, frame, memory)? {
            Value::Numbers(numbers) => Ok(numbers),
            Value::Pointer(_) => Err(self.unsupported(frame.function.expressions.get_span(place))),
        }
    }

    pub fn places(&mut self, place: Place, frame: &mut Frame, memory: &[Node]) -> Result<Vec<(Node, usize)>, Fault> {
        match self.value(place, frame, memory)? {
            Value::Pointer(places) => Ok(places),
            Value::Numbers(_) => Err(self.unsupported(frame.function.expressions.get_span(place))),
        }
    }

    /// `naga` has already reduced every constant to these.
    fn constant(&mut self, expression: &Expression) -> Option<Vec<Node>> {
        let global = &self.module.global_expressions;
        Some(match expression {
            Expression::Literal(Literal::F32(number)) => vec![self.graph.number(*number)],
            Expression::Literal(Literal::I32(integer)) => vec![self.graph.bits(*integer as u32)],
            Expression::Literal(Literal::U32(integer)) => vec![self.graph.bits(*integer)],
            Expression::Literal(Literal::Bool(holds)) => vec![if *holds { ONE } else { ZERO }],
            Expression::Constant(constant) => self.constant(&global[self.module.constants[*constant].init])?,
            Expression::ZeroValue(of) => vec![ZERO; self.size_of(*of)],
            Expression::Splat { size, value } => self.constant(&global[*value])?.repeat(*size as usize),
            Expression::Compose { components, .. } => {
                components.iter().map(|&part| self.constant(&global[part])).collect::<Option<Vec<_>>>()?.concat()
            }
            _ => return None,
        })
    }

    pub fn evaluate(&mut self, place: Place, frame: &mut Frame, memory: &[Node]) -> Result<Value, Fault> {
        let (function, [columns, rows]) = (frame.function, self.shape_at(place, frame));
        let (expression, span, size) =
            (&function.expressions[place], function.expressions.get_span(place), columns * rows);
        self.spend(size, span)?;
        let numbers = match *expression {
            Expression::FunctionArgument(number) => return Ok(frame.arguments[number as usize].clone()),
            Expression::LocalVariable(variable) => {
                return Ok(Value::Pointer(vec![(ONE, frame.addresses[variable.index()])]));
            }
            Expression::AccessIndex { base, index } => {
                let index = self.graph.bits(index);
                return self.access(base, index, size, frame, memory);
            }
            Expression::Access { base, index } => {
                let index = self.numbers(index, frame, memory)?[0];
                return self.access(base, index, size, frame, memory);
            }
            Expression::Load { pointer } => {
                let places = self.places(pointer, frame, memory)?;
                Some(self.graph.read(memory, &places, size))
            }
            Expression::Literal(_) | Expression::Constant(_) | Expression::ZeroValue(_) => self.constant(expression),
            Expression::Splat { value, .. } => Some(self.numbers(value, frame, memory)?.repeat(size)),
            Expression::Compose { ref components, .. } => Some(self.all(components.iter(), frame, memory)?.concat()),
            Expression::Swizzle { vector, pattern, .. } => {
                let vector = self.numbers(vector, frame, memory)?;
                Some(pattern[..size].iter().map(|&component| vector[component as usize]).collect())
            }
            Expression::Unary { op, expr } => {
                let (kind, operand) = (self.kind_at(expr, frame), self.numbers(expr, frame, memory)?);
                Some(operand.into_iter().map(|number| self.graph.unary(op, kind, number)).collect())
            }
            Expression::Binary { op, left, right } => {
                let (kind, operands) = (self.kind_at(left, frame), self.all([left, right].iter(), frame, memory)?);
                Some(match (op, self.shape_at(left, frame), self.shape_at(right, frame)) {
                    (BinaryOperator::Multiply, [2..=4, inner], [_, 2..=4]) => {
                        let rows = super::built_in::transposed(&operands[0], inner);
                        self.graph.product(&rows, &operands[1], operands[0].len() / inner)
                    }
                    (BinaryOperator::Multiply, [1, inner @ 2..=4], [2..=4, _]) => {
                        self.graph.product(&operands[0], &operands[1], inner)
                    }
                    _ => self.graph.each(&operands, |graph, [a, b, _]| graph.binary(op, kind, a, b)),
                })
            }
            Expression::Select { condition, accept, reject } => {
                let operands = self.all([condition, accept, reject].iter(), frame, memory)?;
                Some(self.graph.each(&operands, |graph, [condition, yes, no]| graph.select(condition, yes, no)))
            }
            Expression::Relational { fun: fun @ (RelationalFunction::All | RelationalFunction::Any), argument } => {
                let join = if fun == RelationalFunction::All { Graph::and } else { Graph::or };
                let truths = self.numbers(argument, frame, memory)?;
                truths.into_iter().reduce(|a, b| join(&mut self.graph, a, b)).map(|truth| vec![truth])
            }
            Expression::As { expr, kind, convert } => {
                let (from, operand) = (self.kind_at(expr, frame), self.numbers(expr, frame, memory)?);
                let converted =
                    |number| if convert.is_some() { self.graph.convert(number, from, kind) } else { number };
                Some(operand.into_iter().map(converted).collect())
            }
            Expression::Math { fun, arg, arg1, arg2, .. } => {
                let operands = self.all([Some(arg), arg1, arg2].iter().flatten(), frame, memory)?;
                self.graph.built_in(fun, self.kind_at(arg, frame), self.shape_at(arg, frame)[1], &operands)
            }
            _ => None,
        };
        numbers.map(Value::Numbers).ok_or_else(|| self.unsupported(span))
    }

    fn all<'p>(
        &mut self,
        places: impl Iterator<Item = &'p Place>,
        frame: &mut Frame,
        memory: &[Node],
    ) -> Result<Vec<Vec<Node>>, Fault> {
        places.map(|&place| self.numbers(place, frame, memory)).collect()
    }

    /// The element `index` of `base`, which has `size` numbers. Past the end it reads zeros, and writes nowhere.
    fn access(
        &mut self,
        base: Place,
        index: Node,
        size: usize,
        frame: &mut Frame,
        memory: &[Node],
    ) -> Result<Value, Fault> {
        let count = self.shape_at(base, frame).iter().product::<usize>() / size;
        let elements = (0..count).map(|element| (self.equals_integer(index, element as u32), element * size));
        let elements = Vec::from_iter(elements.filter(|&(is_meant, _)| is_meant != ZERO));
        Ok(match self.value(base, frame, memory)? {
            Value::Numbers(numbers) => Value::Numbers(self.graph.read(&numbers, &elements, size)),
            Value::Pointer(places) => {
                let pairs = places.iter().flat_map(|place| elements.iter().map(move |element| (place, element)));
                Value::Pointer(
                    pairs.map(|(outer, inner)| (self.graph.and(outer.0, inner.0), outer.1 + inner.1)).collect(),
                )
            }
        })
    }
}

impl Graph {
    fn read(&mut self, memory: &[Node], places: &[(Node, usize)], size: usize) -> Vec<Node> {
        let mut number = |offset: usize| {
            places
                .iter()
                .fold(ZERO, |other, &(is_meant, address)| self.select(is_meant, memory[address + offset], other))
        };
        (0..size).map(&mut number).collect()
    }

    /// `operation` on each component. A scalar among the operands counts for every component.
    pub fn each(&mut self, operands: &[Vec<Node>], operation: impl Fn(&mut Self, [Node; 3]) -> Node) -> Vec<Node> {
        let at = |place: usize| {
            std::array::from_fn(|operand| operands.get(operand).map_or(ZERO, |numbers| numbers[place % numbers.len()]))
        };
        (0..operands.iter().map(Vec::len).max().unwrap_or(0)).map(|place| operation(self, at(place))).collect()
    }

    /// Each of `rows` with each of `columns`, which all have `inner` numbers.
    fn product(&mut self, rows: &[Node], columns: &[Node], inner: usize) -> Vec<Node> {
        let pairs = columns.chunks(inner).flat_map(|column| rows.chunks(inner).map(move |row| (row, column)));
        pairs.map(|(row, column)| self.dot(row, column)).collect()
    }

    fn unary(&mut self, operator: UnaryOperator, kind: ScalarKind, a: Node) -> Node {
        match operator {
            UnaryOperator::Negate if kind == ScalarKind::Float => self.times(a, -1.0),
            UnaryOperator::Negate => self.binary(BinaryOperator::Subtract, kind, ZERO, a),
            UnaryOperator::LogicalNot => self.not(a),
            UnaryOperator::BitwiseNot => {
                let ones = self.bits(u32::MAX);
                self.binary(BinaryOperator::ExclusiveOr, kind, a, ones)
            }
        }
    }

    pub fn binary(&mut self, operator: BinaryOperator, kind: ScalarKind, a: Node, b: Node) -> Node {
        use BinaryOperator::*;
        match operator {
            _ if matches!(kind, ScalarKind::Sint | ScalarKind::Uint) => {
                self.apply(Operation::Integer(OnIntegers::Binary(operator), sign_of(kind)), [a, b])
            }
            Add => self.add(a, b),
            Subtract => self.subtract(a, b),
            Multiply => self.multiply(a, b),
            Divide => self.divide(a, b),
            Modulo => {
                let quotient = self.divide(a, b);
                let whole = self.truncate(quotient);
                let multiple = self.multiply(whole, b);
                self.subtract(a, multiple)
            }
            Equal => self.apply(Operation::Equal, [a, b]),
            NotEqual | ExclusiveOr => {
                let equal = self.apply(Operation::Equal, [a, b]);
                self.not(equal)
            }
            Less => self.apply(Operation::Less, [a, b]),
            LessEqual => self.apply(Operation::LessOrEqual, [a, b]),
            Greater => self.apply(Operation::Less, [b, a]),
            GreaterEqual => self.apply(Operation::LessOrEqual, [b, a]),
            And | LogicalAnd => self.and(a, b),
            InclusiveOr | LogicalOr => self.or(a, b),
            ShiftLeft | ShiftRight => unreachable!("`naga` lets only integers be shifted"),
        }
    }

    fn convert(&mut self, a: Node, from: ScalarKind, to: ScalarKind) -> Node {
        use ScalarKind::*;
        match (from, to) {
            (_, Bool) => self.binary(BinaryOperator::NotEqual, from, a, ZERO),
            (Float | Bool, Sint | Uint) => self.apply(Operation::Integer(OnIntegers::FromFloat, sign_of(to)), [a]),
            (Sint | Uint, Float) => self.apply(Operation::Integer(OnIntegers::ToFloat, sign_of(from)), [a]),
            _ => a,
        }
    }
}
