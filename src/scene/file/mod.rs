//! Scene files, mesh files, images of skies, and the export to Mitsuba.

pub mod bitmap;
pub mod comments;
pub mod gltf;
pub mod mitsuba;
mod mtl;
pub mod obj;
pub mod panorama;
mod read;
mod source;
pub mod write;

pub use read::{MAX_MEDIA, MAX_OBJECTS, VERSION};
pub use source::{Section, Source};

const MAX_MESH_BYTES: u64 = 2 << 30;
const MAX_TRIANGLES: usize = 30_000_000;
const MAX_VERTICES: usize = 3 * MAX_TRIANGLES;
const MAX_COORDINATE: f64 = 1e9;

/// False for what is no number, too.
fn is_in_range(position: glam::DVec3) -> bool {
    position.abs().cmple(glam::DVec3::splat(MAX_COORDINATE)).all()
}
