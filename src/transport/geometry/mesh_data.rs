//! Triangles as plain lists.

use glam::{DAffine3, DVec3, Vec2, Vec3};

use crate::math::{Float, MAX_LANES, Mask, Simd, Vector, set_bits};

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

    /// At the points of `triangles` where the second and third corner weigh `v` and `w`: each corner's normal times its
    /// weight, and the uv. With no normals those are zero, and with no uv that is the two weights.
    #[inline(always)]
    pub fn at_corners<S: Simd>(
        &self,
        triangles: &[u32; MAX_LANES],
        lanes: Mask<S>,
        [v, w]: [Float<S>; 2],
    ) -> ([Vector<S>; 3], [Float<S>; 2]) {
        let (simd, weights) = (lanes.simd(), [1.0 - v - w, v, w]);
        let (mut normals, mut uv) = ([Vector::splat(simd, 0.0); 3], [v, w]);
        if !self.normals.is_empty() {
            let rows = self.by_lane(&self.normals, triangles, lanes.bits());
            for (normal, ([x, y, z], weight)) in normals.iter_mut().zip(rows.iter().zip(weights)) {
                *normal = Vector::new(Float::load(simd, x), Float::load(simd, y), Float::load(simd, z)) * weight;
            }
        }
        if !self.uv.is_empty() {
            uv = [Float::splat(simd, 0.0); 2];
            for ([u, v], weight) in self.by_lane(&self.uv, triangles, lanes.bits()).iter().zip(weights) {
                uv = [Float::load(simd, u).mul_add(weight, uv[0]), Float::load(simd, v).mul_add(weight, uv[1])];
            }
        }
        (normals, uv)
    }

    /// The `values` of the vertices of `triangles`, by corner, component and lane.
    #[inline(always)]
    pub fn by_lane<const N: usize, T: Copy + Into<[f32; N]>>(
        &self,
        values: &[T],
        triangles: &[u32; MAX_LANES],
        lanes: u32,
    ) -> [[[f32; MAX_LANES]; N]; 3] {
        let mut rows = [[[0.0; MAX_LANES]; N]; 3];
        for lane in set_bits(lanes).map(|lane| lane % MAX_LANES) {
            for (rows, &vertex) in rows.iter_mut().zip(&self.triangles[triangles[lane] as usize]) {
                rows.iter_mut().zip(values[vertex as usize].into()).for_each(|(row, value)| row[lane] = value);
            }
        }
        rows
    }

    /// Its outside stays outside, even in a mirror. `transform` must have an inverse.
    pub fn transformed(&self, transform: &DAffine3) -> Self {
        let (mut data, for_normals) = (self.clone(), transform.matrix3.inverse().transpose());
        data.positions.iter_mut().for_each(|at| *at = transform.transform_point3(at.as_dvec3()).as_vec3());
        data.normals.iter_mut().for_each(|way| *way = (for_normals * way.as_dvec3()).normalize_or_zero().as_vec3());
        if transform.matrix3.determinant() < 0.0 {
            data.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        data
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

    /// Both must have uv or not. If only one has normals, the other's are zero, which shades it flat.
    pub fn append(&mut self, mut other: Self) {
        let first = self.positions.len() as u32;
        if !self.normals.is_empty() || !other.normals.is_empty() {
            self.normals.resize(self.positions.len(), Vec3::ZERO);
            other.normals.resize(other.positions.len(), Vec3::ZERO);
        }
        self.triangles.extend(other.triangles.into_iter().map(|triangle| triangle.map(|corner| corner + first)));
        self.positions.extend(other.positions);
        self.normals.extend(other.normals);
        self.uv.extend(other.uv);
    }
}
