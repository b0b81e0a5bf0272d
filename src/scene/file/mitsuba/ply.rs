//! A mesh as the PLY file that Mitsuba reads rightly.

use glam::Vec3;

use crate::transport::geometry::MeshData;

/// What is done to a mesh on its way into the file.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Turning {
    /// In x. Mitsuba takes the inside of a mesh that its transform mirrors for the outside.
    pub mirrored: bool,
    pub inside_out: bool,
}

/// Mitsuba tells the outside by the normals, and has no flat faces among smooth ones.
fn prepared(data: &MeshData, Turning { mirrored, inside_out }: Turning) -> MeshData {
    let mut data = data.clone();
    data.positions.iter_mut().chain(&mut data.normals).filter(|_| mirrored).for_each(|vector| vector.x = -vector.x);
    data.triangles.iter_mut().filter(|_| mirrored != inside_out).for_each(|triangle| triangle.swap(1, 2));
    if data.normals.is_empty() {
        return data;
    }
    let outward = data.clone().smoothed().normals;
    data.normals.iter_mut().zip(outward).for_each(|(normal, outward)| *normal *= normal.dot(outward).signum());
    for index in 0..data.triangles.len() {
        let triangle = data.triangles[index];
        if triangle.iter().all(|&corner| data.normals[corner as usize] == Vec3::ZERO) {
            let (first, normal) =
                (data.positions.len() as u32, data.area_vector(triangle).normalize_or_zero().as_vec3());
            data.positions.extend(data.corners(triangle));
            data.normals.extend([normal; 3]);
            data.triangles[index] = [first, first + 1, first + 2];
        }
    }
    data
}

pub fn bytes_of(data: &MeshData, turning: Turning) -> Vec<u8> {
    let data = prepared(data, turning);
    let columns = ["x", "y", "z", "nx", "ny", "nz"].map(|name| format!("property float {name}\n"));
    let mut bytes = format!(
        "ply\nformat binary_little_endian 1.0\nelement vertex {}\n{}element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
        data.positions.len(),
        columns[..if data.normals.is_empty() { 3 } else { 6 }].concat(),
        data.triangles.len()
    )
    .into_bytes();
    for (index, position) in data.positions.iter().enumerate() {
        let numbers = [position].into_iter().chain(data.normals.get(index)).flat_map(|triple| triple.to_array());
        bytes.extend(numbers.flat_map(f32::to_le_bytes));
    }
    for triangle in &data.triangles {
        bytes.push(3);
        bytes.extend(triangle.map(u32::to_le_bytes).as_flattened());
    }
    bytes
}
