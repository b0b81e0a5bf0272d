//! What every lesson has, as plain data: the window and the command line only present it.

mod claim;
mod code;
mod diagram;
mod figure;
mod lesson;
mod report;
mod staging;
mod statistics;
mod step;

pub use claim::{Claim, Relation, check};
pub(crate) use code::function;
pub use code::{Code, Function, Input, Line};
pub use diagram::{Diagram, Grip, Ink, Mark, Span, amount, percent};
pub use figure::Figure;
pub use lesson::{Boxed, Effort, Info, Lesson};
pub use report::{Axes, Inset, Plot, Report, Series, Stroke, Table, as_text, csv};
pub use staging::{Exhibit, Handle, Lighting, Overlay, block, open_ground};
pub use statistics::{Estimate, fitted_slope, seeds};
pub use step::{Place, Step};
