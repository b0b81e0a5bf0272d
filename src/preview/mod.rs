//! The progressive picture behind the window: a worker thread that needs no Bevy.

mod view;
mod worker;

pub use view::{Content, Exposure, Pane, Part, Picture, View};
pub use worker::{Frame, Preview, Request, guarded};
