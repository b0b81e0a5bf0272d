//! Triangles as plain lists.

use std::ops::{Add, Mul};

use glam::{DVec3, Vec2, Vec3};

/// Corners run anticlockwise as seen from outside.
#[derive(Clone, Debug, Default)]
pub struct MeshData {
    pub positions: Vec<Vec3>,
    /// One for each position, or none for flat shading.
    pub normals: Vec<Vec3>,
    /// One for each position, or none.
    pub uv: Vec<Vec2>,
    pub triangles: Vec<[u32; 3]>,
    /// It is one sheet, whose outline is convex as seen from above.
    pub is_terrain: bool,
    /// Its file has the corners the other way round, and it was turned so that it can hold a medium.
    pub turned: bool,
    /// A point can be inside several of its parts at once.
    pub overlaps_itself: bool,
}

/// Of a closed mesh, in its own coordinates.
pub struct Measures {
    /// The area of all triangles up to and including each.
    pub running_area: Vec<f64>,
    /// The sum of the triangles' areas as seen along each axis.
    pub projected_area: DVec3,
    /// Of the triangles that are shaded flat.
    pub flat_area: f64,
    pub volume: f64,
}

impl Measures {
    pub fn area(&self) -> f64 {
        self.running_area[self.running_area.len() - 1]
    }
}

impl MeshData {
    pub(super) fn measures(&self) -> Measures {
        let (mut running_area, mut area, mut projected_area) = (Vec::new(), 0.0, DVec3::ZERO);
        for &triangle in &self.triangles {
            let area_vector = 0.5 * self.area_vector(triangle);
            (area, projected_area) = (area + area_vector.length(), projected_area + area_vector.abs());
            running_area.push(area);
        }
        let flat = |&triangle: &[u32; 3]| {
            let area_vector = 0.5 * self.area_vector(triangle);
            let is_upright =
                |normal: &Vec3| normal.as_dvec3().cross(area_vector).length() <= 2e-4 * area_vector.length();
            let is_flat = triangle.iter().all(|&corner| self.normals.get(corner as usize).is_none_or(is_upright));
            is_flat.then(|| area_vector.length())
        };
        let flat_area = self.triangles.iter().filter_map(flat).sum();
        Measures { running_area, projected_area, flat_area, volume: self.volume() }
    }

    /// Twice the area of a triangle, along its normal.
    pub fn area_vector(&self, triangle: [u32; 3]) -> DVec3 {
        let [a, b, c] = self.corners(triangle).map(|corner| corner.as_dvec3());
        (b - a).cross(c - a)
    }

    fn volume(&self) -> f64 {
        let cone =
            |&triangle: &[u32; 3]| self.area_vector(triangle).dot(self.positions[triangle[0] as usize].as_dvec3());
        self.triangles.iter().map(cone).sum::<f64>() / 6.0
    }

    pub fn faces_inward(&self) -> bool {
        self.volume() < 0.0
    }

    pub fn facing_outward(mut self) -> Self {
        if self.faces_inward() {
            self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            self.turned = !self.turned;
        }
        self
    }

    /// `columns` × `rows` cells of the surface `point(u, v)`, for u and v from 0 to 1.
    /// Its outside is toward ∂/∂u × ∂/∂v.
    pub fn grid(columns: u32, rows: u32, mut point: impl FnMut(Vec2) -> Vec3) -> Self {
        let mut data = Self::default();
        for row in 0..=rows {
            for column in 0..=columns {
                data.positions.push(point(Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32)));
                if row < rows && column < columns {
                    let (here, above) = (row * (columns + 1) + column, (row + 1) * (columns + 1) + column);
                    data.triangles.extend([[here, here + 1, above + 1], [here, above + 1, above]]);
                }
            }
        }
        data
    }

    #[inline]
    pub fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|corner| self.positions[corner as usize])
    }

    /// The normal and the uv where the second and third corner weigh `v` and `w`. With no normals it is zero, and
    /// with no uv those are the two weights.
    #[inline(always)]
    pub fn interpolated(&self, triangle: u32, v: f32, w: f32) -> (Vec3, Vec2) {
        #[inline(always)]
        fn mix<T>(values: &[T], corners: &[u32; 3], weights: [f32; 3]) -> T
        where
            T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>,
        {
            let part = |corner: usize| values[corners[corner] as usize] * weights[corner];
            if values.is_empty() { T::default() } else { part(0) + part(1) + part(2) }
        }
        let (corners, weights) = (&self.triangles[triangle as usize], [1.0 - v - w, v, w]);
        (
            mix(&self.normals, corners, weights),
            if self.uv.is_empty() { Vec2::new(v, w) } else { mix(&self.uv, corners, weights) },
        )
    }

    /// The mean height of the corners' tangent planes above that point, and below it (Hanika 2021).
    #[inline(always)]
    pub fn bulge(&self, triangle: u32, [a, b, c]: [Vec3; 3], v: f32, w: f32) -> [f32; 2] {
        let (point, [i, j, k]) = (a + (b - a) * v + (c - a) * w, self.triangles[triangle as usize]);
        let height = |corner: Vec3, vertex: u32| (corner - point).dot(self.normals[vertex as usize]);
        let heights = Vec3::new(height(a, i) * (1.0 - v - w), height(b, j) * v, height(c, k) * w);
        [heights.max(Vec3::ZERO).element_sum(), (-heights).max(Vec3::ZERO).element_sum()]
    }

    /// With each vertex's normal the mean of its triangles'.
    pub fn smoothed(mut self) -> Self {
        let mut normals = vec![Vec3::ZERO; self.positions.len()];
        for &triangle in &self.triangles {
            let [a, b, c] = self.corners(triangle);
            triangle.into_iter().for_each(|corner| normals[corner as usize] += (b - a).cross(c - a));
        }
        self.normals = normals.into_iter().map(Vec3::normalize_or_zero).collect();
        self
    }

    /// Both must have normals or not, and uv or not.
    pub fn append(&mut self, other: Self) {
        let first = self.positions.len() as u32;
        self.triangles.extend(other.triangles.into_iter().map(|triangle| triangle.map(|corner| corner + first)));
        self.positions.extend(other.positions);
        self.normals.extend(other.normals);
        self.uv.extend(other.uv);
    }
}
