//! What lessons 4.1–4.3 share: the boxes, their controls, and how pictures of them are measured.

mod boxes;
mod study;

pub use boxes::{Boxes, EXHIBIT, LABEL, POSITION};
pub use study::{Band, Study};
