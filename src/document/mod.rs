//! All that a scene file holds, how that is read and saved, and the pictures that are made of it.

mod assign;
mod collect;
mod compose;
mod contents;
mod entry;
mod examples;
mod read;
mod save;
mod schema;
mod shoot;
mod showroom;

pub use contents::{Document, Viewpoint};
pub use entry::{Entry, Setup};
pub use examples::{examples, garden, new_scene};
pub use schema::schema;
pub use shoot::{Develop, Shoot, Sweep};
