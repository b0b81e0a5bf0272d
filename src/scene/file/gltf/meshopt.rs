//! Buffer views that meshoptimizer has compressed.

use anyhow::{Result, bail, ensure};
use bytemuck::cast_slice_mut;
use optimesh::{indexcodec, vertexcodec, vertexfilter};

use super::schema::Meshopt;

pub fn decode(view: &Meshopt, packed: &[u8]) -> Result<Vec<u8>> {
    let (count, stride, length) = (view.count, view.byte_stride, view.count * view.byte_stride);
    // Words keep it aligned for every type that it may hold.
    let mut words = vec![0u32; length.div_ceil(4)];
    let bytes = &mut cast_slice_mut::<u32, u8>(&mut words)[..length];
    let decoded = match (view.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
            vertexcodec::decode_vertex_buffer(bytes, count, stride, packed).is_ok()
        }
        ("TRIANGLES", 2) if count % 3 == 0 => {
            indexcodec::decode_index_buffer::<u16>(cast_slice_mut(bytes), packed).is_ok()
        }
        ("TRIANGLES", 4) if count % 3 == 0 => {
            indexcodec::decode_index_buffer::<u32>(cast_slice_mut(bytes), packed).is_ok()
        }
        ("INDICES", 2) => indexcodec::decode_index_sequence::<u16>(cast_slice_mut(bytes), packed).is_ok(),
        ("INDICES", 4) => indexcodec::decode_index_sequence::<u32>(cast_slice_mut(bytes), packed).is_ok(),
        (mode, _) => bail!("meshopt has no mode {mode:.20} for {count} elements of {stride} bytes"),
    };
    ensure!(decoded, "its meshopt data are damaged");
    match (view.filter.as_str(), stride) {
        ("" | "NONE", _) => {}
        ("OCTAHEDRAL", 4) => vertexfilter::decode_filter_oct8(cast_slice_mut(bytes)),
        ("OCTAHEDRAL", 8) => vertexfilter::decode_filter_oct16(cast_slice_mut(bytes)),
        ("QUATERNION", 8) => vertexfilter::decode_filter_quat(cast_slice_mut(bytes)),
        ("EXPONENTIAL", 4..) => vertexfilter::decode_filter_exp(cast_slice_mut(bytes)),
        (filter, _) => bail!("meshopt has no filter {filter:.20} for shapes, with elements of {stride} bytes"),
    }
    Ok(bytes.to_vec())
}
