//! The progressive picture behind the window: a worker thread that needs no Bevy.

mod cleanup;
mod job;
mod probe;
mod view;
mod worker;

pub use job::{Frame, Pinned, Request};
pub use probe::{Happening, PixelProbe, RECORDED, Step};
pub use view::{Content, Exposure, Pane, Part, Picture, Shown, View};
pub use worker::{Preview, guarded};
