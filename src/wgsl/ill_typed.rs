//! What `naga`'s validator finds, put in a student's terms. It speaks of its own tree, and often points at a whole function.

use std::error::Error;

use naga::valid::{ExpressionError, FunctionError, ValidationError};
use naga::{Block, Module, Scalar, Span, Statement, TypeInner, VectorSize, WithSpan};

use super::fault::Fault;

pub fn explained(error: &WithSpan<ValidationError>, module: &Module) -> Fault {
    let shortest = error.spans().filter_map(|(span, _)| span.to_range()).min_by_key(|span| span.len());
    if let ValidationError::Function { handle, source, .. } = error.as_inner() {
        let at = |key, is_it: &dyn Fn(&Statement) -> bool| {
            Fault::new(
                key,
                find(&module.functions[*handle].body, is_it).and_then(Span::to_range).or(shortest.clone()),
                "",
            )
        };
        match *source {
            FunctionError::InvalidReturnType { expression, .. } => {
                let key = if expression.is_some() { "return-type" } else { "no-return" };
                return at(key, &|statement| matches!(*statement, Statement::Return { value } if value == expression));
            }
            FunctionError::InvalidIfType(wrong) => {
                return at(
                    "condition-type",
                    &|statement| matches!(*statement, Statement::If { condition, .. } if condition == wrong),
                );
            }
            FunctionError::InvalidStoreTypes { pointer, value } => {
                let is_it = |statement: &Statement| matches!(*statement, Statement::Store { pointer: to, value: of } if (to, of) == (pointer, value));
                return at("store-type", &is_it);
            }
            FunctionError::Expression { source: ExpressionError::Compose(_), .. } => {
                return Fault::new("parts-type", shortest, "");
            }
            _ => {}
        }
    }
    // The innermost cause says most.
    let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
    Fault::new("ill-typed", shortest, in_wgsl(causes.last().map(ToString::to_string).unwrap_or_default()))
}

fn find(block: &Block, is_it: &dyn Fn(&Statement) -> bool) -> Option<Span> {
    block.span_iter().find_map(|(statement, &span)| match statement {
        _ if is_it(statement) => Some(span),
        Statement::Block(inner) => find(inner, is_it),
        Statement::If { accept: first, reject: second, .. }
        | Statement::Loop { body: first, continuing: second, .. } => find(first, is_it).or_else(|| find(second, is_it)),
        Statement::Switch { cases, .. } => cases.iter().find_map(|case| find(&case.body, is_it)),
        _ => None,
    })
}

/// With types as WGSL writes them, and without the numbers of expressions.
fn in_wgsl(mut message: String) -> String {
    for (scalar, name) in [(Scalar::F32, "f32"), (Scalar::I32, "i32"), (Scalar::U32, "u32"), (Scalar::BOOL, "bool")] {
        message = message.replace(&format!("{:?}", TypeInner::Scalar(scalar)), name);
        for size in [VectorSize::Bi, VectorSize::Tri, VectorSize::Quad] {
            message = message
                .replace(&format!("{:?}", TypeInner::Vector { size, scalar }), &format!("vec{}<{name}>", size as u8));
        }
    }
    let is_handle = |word: &str| {
        word.strip_prefix('[')
            .and_then(|word| word.strip_suffix(']'))
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    Vec::from_iter(message.split(' ').map(|word| if is_handle(word) { "a value" } else { word })).join(" ")
}
