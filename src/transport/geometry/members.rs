//! Several meshes under one hierarchy. Those of a model's materials lie through each other, and a ray would search them all.

use std::sync::Arc;

use super::{Mesh, MeshData};

pub struct Members {
    meshes: Vec<Arc<Mesh>>,
    /// The number in the whole of each one's first triangle.
    firsts: Vec<u32>,
}

impl Members {
    /// With all their triangles, in their order.
    pub fn new(meshes: Vec<Arc<Mesh>>) -> (Self, MeshData) {
        let (mut whole, mut firsts) = (MeshData::default(), Vec::new());
        for mesh in &meshes {
            firsts.push(whole.triangles.len() as u32);
            whole.append(mesh.data().clone());
        }
        (Self { meshes, firsts }, whole)
    }

    /// The place of the member that has this triangle of the whole, that member, and the triangle's number in it.
    #[inline(always)]
    pub fn find(&self, triangle: u32) -> (u32, &Mesh, u32) {
        let place = self.firsts.partition_point(|&first| first <= triangle) - 1;
        (place as u32, &self.meshes[place], triangle - self.firsts[place])
    }

    pub fn iter(&self) -> impl Iterator<Item = &Mesh> {
        self.meshes.iter().map(Arc::as_ref)
    }
}
