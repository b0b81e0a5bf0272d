//! The progressive picture behind the window: a worker thread that needs no Bevy.

mod cleanup;
mod job;
mod probe;
mod region;
mod steps;
mod still;
mod view;
mod worker;

pub use job::{Frame, Pinned, Request};
pub use probe::{PixelProbe, RECORDED, REPEATS};
pub use region::{RENDERS, Reading, measure_region};
pub use steps::{Happening, Step};
pub use still::{GUIDED, denoised, still};
pub use view::{Content, Exposure, Pane, Part, Picture, Shown, View};
pub use worker::{Preview, guarded};
