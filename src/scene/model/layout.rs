//! A model's meshes, each kept once, and the places where they stand.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::{Affine3A, DAffine3, DVec3, Vec2, Vec3, Vec4};

use crate::transport::geometry::{Bounds, Mesh, MeshData};

/// What only a file's own materials need of a mesh.
#[derive(Default)]
pub struct Attributes {
    /// From the triangle of this number on, the material of that. A number past the list is the default one.
    pub runs: Vec<(usize, usize)>,
    /// These four have one entry for each vertex, or none. The normals take the place of the mesh's.
    pub uv: [Vec<Vec2>; 2],
    pub colors: Vec<Vec4>,
    pub normals: Vec<Vec3>,
}

/// As a reader gives it. A file's first has all that is drawn once, in its place. The others are drawn as instances.
#[derive(Default)]
pub struct FileMesh {
    pub positions: Vec<DVec3>,
    /// All but the positions.
    pub data: MeshData,
    pub attributes: Attributes,
}

/// A node of a glTF, or a group of an OBJ.
pub struct Group {
    pub name: String,
    /// The number of a [`FileMesh`], and some of its triangles.
    pub mesh: usize,
    pub triangles: Range<usize>,
    /// Where its instances stand. A group of the first mesh has none.
    pub copies: Vec<DAffine3>,
}

pub struct Placing {
    pub mesh: usize,
    /// To the model's own space.
    pub copies: Vec<DAffine3>,
}

pub struct Layout {
    pub meshes: Vec<(Arc<Mesh>, Attributes)>,
    /// The first is that of the first mesh, and has no copy if that is empty. Each group of instances has one more.
    pub placings: Vec<Placing>,
    /// Where the model's own origin is in the file's coordinates. It lies round that, where f32 is most precise.
    pub centre: DVec3,
    pub bounds: Bounds,
    flattened: OnceLock<Arc<Mesh>>,
}

impl FileMesh {
    /// Nothing for a vertex that no triangle uses, which may be anywhere, or be no number.
    fn used(&self) -> impl Iterator<Item = Option<DVec3>> {
        let mut is_used = vec![false; self.positions.len()];
        self.data.triangles.as_flattened().iter().for_each(|&corner| is_used[corner as usize] = true);
        self.positions.iter().zip(is_used).map(|(&at, is_used)| is_used.then_some(at))
    }

    /// A mesh whose faces all point inward is turned the right way out, so that it can hold a medium.
    fn into_mesh(mut self, origin: DVec3) -> (Arc<Mesh>, Attributes) {
        self.data.positions = self.used().map(|at| (at.unwrap_or(origin) - origin).as_vec3()).collect();
        (Arc::new(Mesh::new(self.data.facing_outward())), self.attributes)
    }
}

impl Placing {
    /// Round all the copies of what is within `bounds` in its mesh.
    pub fn around(&self, bounds: Bounds) -> Bounds {
        let of_copy = |copy: &DAffine3| match *copy == DAffine3::IDENTITY {
            true => bounds,
            false => {
                bounds.transformed(&Affine3A::from_mat3_translation(copy.matrix3.as_mat3(), copy.translation.as_vec3()))
            }
        };
        self.copies.iter().map(of_copy).fold(Bounds::EMPTY, Bounds::union)
    }
}

impl Layout {
    pub fn new(mut meshes: Vec<FileMesh>, groups: &[Group]) -> Self {
        let first = meshes.remove(0);
        let mut meshes: Vec<_> = meshes.into_iter().map(|mesh| mesh.into_mesh(DVec3::ZERO)).collect();
        let instanced = || groups.iter().filter(|group| group.mesh > 0);
        let middles = instanced().flat_map(|group| {
            let middle = meshes[group.mesh - 1].0.bounds().centre().as_dvec3();
            group.copies.iter().map(move |copy| copy.transform_point3(middle))
        });
        let widen = |[low, high]: [DVec3; 2], at: DVec3| [low.min(at), high.max(at)];
        let [low, high] = first.used().flatten().chain(middles).fold([DVec3::MAX, DVec3::MIN], widen);
        let centre = low.midpoint(high);

        let once = Vec::from_iter((!first.data.triangles.is_empty()).then_some(DAffine3::IDENTITY));
        meshes.insert(0, first.into_mesh(centre));
        let placing = |group: &Group| Placing {
            mesh: group.mesh,
            copies: group.copies.iter().map(|&copy| DAffine3::from_translation(-centre) * copy).collect(),
        };
        let placings = Vec::from_iter([Placing { mesh: 0, copies: once }].into_iter().chain(instanced().map(placing)));
        let bounds = placings.iter().map(|placing| placing.around(meshes[placing.mesh].0.bounds()));
        let bounds = bounds.fold(Bounds::EMPTY, Bounds::union);
        Self { meshes, placings, centre, bounds, flattened: OnceLock::new() }
    }

    /// Each mesh as often as it is drawn, with what takes it to the model's own space.
    pub fn instances(&self) -> impl Iterator<Item = (&Arc<Mesh>, &DAffine3)> {
        let placed = self.placings.iter().map(|placing| (&self.meshes[placing.mesh].0, &placing.copies));
        placed.flat_map(|(mesh, copies)| copies.iter().map(move |copy| (mesh, copy)))
    }

    /// All of it as one mesh, with a copy of the triangles for each instance.
    pub fn flattened(&self) -> &Arc<Mesh> {
        if self.placings.len() == 1 {
            return &self.meshes[0].0;
        }
        self.flattened.get_or_init(|| {
            let mut whole = MeshData::default();
            for (mesh, copy) in self.instances() {
                let mut data = mesh.data().transformed(copy);
                data.triangles.iter_mut().filter(|_| data.turned).for_each(|triangle| triangle.swap(1, 2));
                whole.append(data);
            }
            Arc::new(Mesh::new(whole.facing_outward()))
        })
    }
}
