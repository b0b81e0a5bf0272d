//! From a source to its `brdf`, `sample` and `pdf`.

use std::sync::Arc;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Handle, Module, Scalar, Span, Type, TypeInner};

use super::fault::Fault;
use super::graph::ZERO;
use super::ill_typed::explained;
use super::program::Program;
use super::tokens::{Token, tokens};
use super::unrolling::{Unrolling, Value};
use crate::math::Recent;

pub const MAX_SOURCE_BYTES: usize = 16_384;
const MAX_OPERATIONS: usize = 4096;
/// `naga` goes down an expression by recursion, and the longest source can be all one expression.
const STACK_BYTES: usize = 256 << 20;
/// Nested, the first two can make a constant of any size. The others reach outside the three functions.
const LEFT_OUT: [&str; 5] = ["array", "struct", "override", "enable", "requires"];

/// A function's name, its heading, and how many numbers its two arguments and its result have.
type Signature = (&'static str, &'static str, [usize; 3]);

const BRDF: Signature = ("brdf", "fn brdf(wi: vec3f, wo: vec3f) -> vec3f", [3, 3, 3]);
const SAMPLE: Signature = ("sample", "fn sample(wo: vec3f, u: vec2f) -> vec3f", [3, 2, 3]);
const PDF: Signature = ("pdf", "fn pdf(wi: vec3f, wo: vec3f) -> f32", [3, 3, 1]);

#[derive(Debug)]
pub struct Shader {
    pub brdf: Program,
    /// `sample` and `pdf`.
    pub sampler: Option<[Program; 2]>,
}

impl Shader {
    pub fn of(source: &str) -> Result<Arc<Self>, Fault> {
        static COMPILED: Recent<String, Result<Arc<Shader>, Fault>, 256> = Recent::empty();
        if source.len() > MAX_SOURCE_BYTES {
            return Err(Fault::new("too-long", None, MAX_SOURCE_BYTES));
        }
        let on_a_deep_stack = || {
            std::thread::scope(|scope| {
                let thread =
                    std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || compile(source));
                thread.ok().and_then(|thread| thread.join().ok()).unwrap_or_else(|| Err(Fault::new("unread", None, "")))
            })
        };
        (*COMPILED.get(source.into(), on_a_deep_stack)).clone()
    }
}

fn compile(source: &str) -> Result<Arc<Shader>, Fault> {
    let (module, info) = checked(source)?;
    let program = |signature| program(&module, &info, source, signature);
    let lacking = |(_, heading, _): Signature, key, span: Span| Fault::new(key, span.to_range(), heading);
    let (brdf, _) = program(BRDF)?.ok_or_else(|| lacking(BRDF, "no-brdf", Span::UNDEFINED))?;
    let sampler = match (program(SAMPLE)?, program(PDF)?) {
        (Some((sample, _)), Some((pdf, _))) => Some([sample, pdf]),
        (Some((_, span)), None) => return Err(lacking(PDF, "half-a-sampler", span)),
        (None, Some((_, span))) => return Err(lacking(SAMPLE, "half-a-sampler", span)),
        (None, None) => None,
    };
    Ok(Arc::new(Shader { brdf, sampler }))
}

fn checked(source: &str) -> Result<(Module, ModuleInfo), Fault> {
    let mut words = tokens(source).filter(|(token, _)| *token == Token::Word);
    if let Some((_, span)) = words.find(|(_, span)| LEFT_OUT.contains(&&source[span.clone()])) {
        return Err(Fault::new("unsupported", Some(span.clone()), &source[span]));
    }
    let module = naga::front::wgsl::parse_str(source).map_err(|error| {
        let remarks = error.labels().map(|(_, label)| label).filter(|label| !error.message().contains(label));
        let words = Vec::from_iter([error.message()].into_iter().chain(remarks)).join("; ");
        Fault::new("invalid", error.labels().find_map(|(span, _)| span.to_range()), words)
    })?;
    if let Some((variable, _)) = module.global_variables.iter().next() {
        return Err(Fault::new("global", module.global_variables.get_span(variable).to_range(), ""));
    }
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
    let info = info.map_err(|error| explained(&error, &module))?;
    Ok((module, info))
}

/// Nothing if the source has no function of that name.
fn program(
    module: &Module,
    info: &ModuleInfo,
    source: &str,
    wanted: Signature,
) -> Result<Option<(Program, Span)>, Fault> {
    let (name, heading, sizes) = wanted;
    let found = module.functions.iter().find(|(_, function)| function.name.as_deref() == Some(name));
    let Some((handle, function)) = found else { return Ok(None) };
    let floats = |of: Handle<Type>| match module.types[of].inner {
        TypeInner::Scalar(Scalar::F32) => 1,
        TypeInner::Vector { size, scalar: Scalar::F32 } => size as usize,
        _ => 0,
    };
    let types =
        function.arguments.iter().map(|argument| argument.ty).chain(function.result.iter().map(|result| result.ty));
    let span = module.functions.get_span(handle);
    if function.arguments.len() != 2 || !types.map(floats).eq(sizes) {
        return Err(Fault::new("heading", span.to_range(), heading));
    }
    let mut unrolling = Unrolling::new(module, info, source);
    let arguments =
        [0..3, 3..3 + sizes[1] as u8].map(|inputs| inputs.map(|input| unrolling.graph.input(input)).collect());
    let result = unrolling.result_of(handle, arguments.map(Value::Numbers).into())?;
    let program = Program::new(&unrolling.graph, std::array::from_fn(|place| *result.get(place).unwrap_or(&ZERO)));
    if program.operations() > MAX_OPERATIONS {
        return Err(Fault::new("too-many-operations", span.to_range(), MAX_OPERATIONS));
    }
    Ok(Some((program, span)))
}
