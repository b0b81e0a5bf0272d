//! All that a scene file holds, how that is read and saved, and the pictures that are made of it.

mod assign;
mod collect;
mod compose;
mod contents;
mod entry;
mod examples;
mod hand_ins;
mod handing;
mod read;
mod save;
mod schema;
mod shoot;
mod showroom;
mod worksheet;

pub use contents::{Document, Viewpoint};
pub use entry::{Entry, Setup};
pub use examples::{examples, garden, new_scene, new_worksheet};
pub use hand_ins::{HandIn, mark_hand_ins, marks_csv, totals};
pub use handing::unpack;
pub use schema::schema;
pub use shoot::{Develop, Shoot, Sweep};
pub use worksheet::WorksheetFault;
