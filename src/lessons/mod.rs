//! The lessons: each is a struct of parameters, and plain data that follows from them.

mod absorption;
mod arrangement;
pub mod exercise;
mod fog;
pub mod kit;
mod leaf;
mod ocean;
mod path_sample;
mod sampling;
mod standard_error;
mod velvet;
mod wax;
pub mod worksheet;

pub use absorption::Absorption;
pub use fog::Mist;
use kit::Lesson;
pub use ocean::Ocean;

/// Every lesson at its defaults, in teaching order.
pub fn all() -> Vec<Box<dyn Lesson>> {
    let mut all: Vec<Box<dyn Lesson>> = vec![
        Box::<path_sample::PathSample>::default(),
        Box::<standard_error::StandardError>::default(),
        Box::<arrangement::Arrangement>::default(),
        Box::<Absorption>::default(),
        Box::<Ocean>::default(),
        Box::<leaf::Backlit>::default(),
        Box::<velvet::Grazing>::default(),
        Box::<Mist>::default(),
        Box::<wax::Wax>::default(),
    ];
    all.extend(worksheet::built_in().iter().map(kit::Boxed::boxed));
    all.sort_by_key(|lesson| lesson.info().id);
    all
}

pub fn find(id: &str) -> anyhow::Result<Box<dyn Lesson>> {
    let unknown = || crate::parameters::unknown("lesson", id, all().iter().map(|lesson| lesson.info().id));
    all().into_iter().find(|lesson| lesson.info().id == id).ok_or_else(|| anyhow::anyhow!(unknown()))
}
