//! A lesson that a scene file holds: its sliders, measures and questions are data, and it needs no Rust.

mod built_in;
mod drawing;
mod formula;
mod keys;
mod lesson;
mod marking;
mod meter;
mod numbers;
mod panes;
mod quantity;
mod read;
mod setting;
mod sheet;
mod state;

pub use built_in::built_in;
pub use formula::Formula;
pub use keys::{SECRETS, schema};
pub use lesson::Worksheet;
pub use marking::{Mark, typed_number};
pub use sheet::{Asks, Question};
