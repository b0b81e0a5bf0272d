//! Three floats per lane: a point, a direction or a colour.

use std::ops::*;

use glam::{Mat3, Vec3};

use super::{Bits, Float, IntoLanes, MAX_LANES, Mask, Simd};

#[derive(Clone, Copy)]
pub struct Vector<S: Simd> {
    pub x: Float<S>,
    pub y: Float<S>,
    pub z: Float<S>,
}

macro_rules! into_vector {
    ($($from:ty => |$value:ident| [$x:expr, $y:expr, $z:expr]),*) => {$(
        impl<S: Simd> IntoLanes<S, Vector<S>> for $from {
            #[inline(always)]
            fn into_lanes(self, simd: S) -> Vector<S> {
                let $value = self;
                Vector { x: $x.into_lanes(simd), y: $y.into_lanes(simd), z: $z.into_lanes(simd) }
            }
        }
    )*};
}

into_vector!(
    Vector<S> => |v| [v.x, v.y, v.z],
    Vec3 => |v| [v.x, v.y, v.z],
    Float<S> => |v| [v, v, v],
    f32 => |v| [v, v, v]
);

macro_rules! operators {
    ($($op:ident $method:ident $assign:ident $assign_method:ident),*) => {$(
        impl<S: Simd, Rhs: IntoLanes<S, Self>> $op<Rhs> for Vector<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, rhs: Rhs) -> Self {
                let rhs = rhs.into_lanes(self.simd());
                Self::new(self.x.$method(rhs.x), self.y.$method(rhs.y), self.z.$method(rhs.z))
            }
        }
        impl<S: Simd> $op<Vector<S>> for f32 {
            type Output = Vector<S>;
            #[inline(always)]
            fn $method(self, rhs: Vector<S>) -> Vector<S> {
                Vector::splat(rhs.simd(), self).$method(rhs)
            }
        }
        impl<S: Simd, Rhs: IntoLanes<S, Self>> $assign<Rhs> for Vector<S> {
            #[inline(always)]
            fn $assign_method(&mut self, rhs: Rhs) {
                *self = $op::$method(*self, rhs);
            }
        }
    )*};
}

operators!(Add add AddAssign add_assign, Sub sub SubAssign sub_assign,
    Mul mul MulAssign mul_assign, Div div DivAssign div_assign);

impl<S: Simd> Neg for Vector<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub fn new(x: Float<S>, y: Float<S>, z: Float<S>) -> Self {
        Self { x, y, z }
    }
    #[inline(always)]
    pub fn splat(simd: S, value: impl IntoLanes<S, Self>) -> Self {
        value.into_lanes(simd)
    }
    /// `table[index]` per lane. An index past the end, as idle lanes may hold, reads the last entry.
    #[inline(always)]
    pub fn gather(table: &[Vec3], index: Bits<S>) -> Self {
        let last = table.len().checked_sub(1).expect("a table has entries");
        let [mut x, mut y, mut z] = [[0.0; MAX_LANES]; 3];
        for lane in 0..Mask::<S>::LANES {
            [x[lane], y[lane], z[lane]] = table[last.min(index.lane(lane) as usize)].to_array();
        }
        let simd = index.simd();
        Self::new(Float::load(simd, &x), Float::load(simd, &y), Float::load(simd, &z))
    }
    #[inline(always)]
    pub fn simd(self) -> S {
        self.x.simd()
    }
    #[inline(always)]
    pub fn components(self) -> [Float<S>; 3] {
        [self.x, self.y, self.z]
    }
    #[inline(always)]
    pub fn arrays(self) -> [[f32; MAX_LANES]; 3] {
        [self.x.array(), self.y.array(), self.z.array()]
    }
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x.lane(lane), self.y.lane(lane), self.z.lane(lane))
    }
    #[inline(always)]
    pub fn first(self) -> Vec3 {
        self.lane(0)
    }
    #[inline(always)]
    pub fn dot(self, rhs: impl IntoLanes<S, Self>) -> Float<S> {
        let rhs = rhs.into_lanes(self.simd());
        self.x.mul_add(rhs.x, self.y.mul_add(rhs.y, self.z * rhs.z))
    }
    #[inline(always)]
    pub fn cross(self, rhs: Self) -> Self {
        Self::new(self.y * rhs.z - self.z * rhs.y, self.z * rhs.x - self.x * rhs.z, self.x * rhs.y - self.y * rhs.x)
    }
    /// `self·a + b`.
    #[inline(always)]
    pub fn mul_add(self, a: impl IntoLanes<S, Self>, b: impl IntoLanes<S, Self>) -> Self {
        let (a, b) = (a.into_lanes(self.simd()), b.into_lanes(self.simd()));
        Self::new(self.x.mul_add(a.x, b.x), self.y.mul_add(a.y, b.y), self.z.mul_add(a.z, b.z))
    }
    /// The point a share `t` of the way to `other`.
    #[inline(always)]
    pub fn lerp(self, other: impl IntoLanes<S, Self>, t: impl IntoLanes<S, Self>) -> Self {
        (other.into_lanes(self.simd()) - self).mul_add(t, self)
    }
    #[inline(always)]
    pub fn length(self) -> Float<S> {
        self.dot(self).sqrt()
    }
    #[inline(always)]
    pub fn normalized(self) -> Self {
        self * (1.0 / self.length())
    }
    /// The product of a matrix with these `rows` and this vector.
    #[inline(always)]
    pub fn transformed(self, rows: &Mat3) -> Self {
        Self::new(self.dot(rows.x_axis), self.dot(rows.y_axis), self.dot(rows.z_axis))
    }
    #[inline(always)]
    pub fn times_sign_of(self, sign: Float<S>) -> Self {
        Self::new(self.x.times_sign_of(sign), self.y.times_sign_of(sign), self.z.times_sign_of(sign))
    }
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }
    #[inline(always)]
    pub fn exp(self) -> Self {
        Self::new(self.x.exp(), self.y.exp(), self.z.exp())
    }
    #[inline(always)]
    pub fn max(self, floor: f32) -> Self {
        Self::new(self.x.max(floor), self.y.max(floor), self.z.max(floor))
    }
    #[inline(always)]
    pub fn largest(self) -> Float<S> {
        self.x.max(self.y).max(self.z)
    }
    #[inline(always)]
    pub fn smallest(self) -> Float<S> {
        self.x.min(self.y).min(self.z)
    }
    #[inline(always)]
    pub fn total(self) -> Float<S> {
        self.x + self.y + self.z
    }
    /// This value, with `other` in the lanes of `mask`.
    #[inline(always)]
    pub fn replace(self, mask: Mask<S>, other: impl IntoLanes<S, Self>) -> Self {
        let other = other.into_lanes(self.simd());
        Self::new(self.x.replace(mask, other.x), self.y.replace(mask, other.y), self.z.replace(mask, other.z))
    }
    /// This value in the lanes of `mask`, and zero in the others.
    #[inline(always)]
    pub fn only(self, mask: Mask<S>) -> Self {
        Self::new(self.x.only(mask), self.y.only(mask), self.z.only(mask))
    }

    /// The unit vector tilted from this one by an angle of given `sin` and `cos`, and then
    /// turned about it by `azimuth` whole turns. The frame is that of Duff et al. 2017.
    #[inline(always)]
    pub fn tilted(self, sin: Float<S>, cos: Float<S>, azimuth: Float<S>) -> Self {
        let sign = self.z.sign();
        let a = -1.0 / (sign + self.z);
        let b = self.x * self.y * a;
        let tangent = Self::new((self.x * self.x * a).mul_add(sign, 1.0), b * sign, -self.x * sign);
        let bitangent = Self::new(b, (self.y * self.y).mul_add(a, sign), -self.y);
        let (across, along) = azimuth.sin_cos_turns();
        tangent.mul_add(sin * along, bitangent.mul_add(sin * across, self * cos))
    }
}
