//! What gives light.

pub mod atmosphere;
mod beam;
mod sky;
mod sun;

pub use beam::Beam;
pub use sky::Sky;
pub use sun::Sun;

pub struct Lights {
    pub sun: Option<Sun>,
    pub sky: Sky,
    pub beam: Option<Beam>,
}
