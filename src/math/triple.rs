//! What vectors and colours share: three floats per lane, with arithmetic on each.

macro_rules! triple {
    ($name:ident { $a:ident, $b:ident, $c:ident }) => {
        triple!(@into $name:
            $name<S> => |v| [v.$a, v.$b, v.$c],
            Vec3 => |v| [v.x, v.y, v.z],
            Float<S> => |v| [v, v, v],
            f32 => |v| [v, v, v]
        );
        triple!(@operators $name: Add add AddAssign add_assign, Sub sub SubAssign sub_assign,
            Mul mul MulAssign mul_assign, Div div DivAssign div_assign);

        impl<S: Simd> Neg for $name<S> {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self::new(-self.$a, -self.$b, -self.$c)
            }
        }

        impl<S: Simd> $name<S> {
            #[inline(always)]
            pub fn new($a: Float<S>, $b: Float<S>, $c: Float<S>) -> Self {
                Self { $a, $b, $c }
            }
            #[inline(always)]
            pub fn splat(simd: S, value: impl IntoLanes<S, Self>) -> Self {
                value.into_lanes(simd)
            }
            #[inline(always)]
            pub fn simd(self) -> S {
                self.$a.simd()
            }
            #[inline(always)]
            pub fn components(self) -> [Float<S>; 3] {
                [self.$a, self.$b, self.$c]
            }
            #[inline(always)]
            pub fn lane(&self, lane: usize) -> Vec3 {
                Vec3::new(self.$a.lane(lane), self.$b.lane(lane), self.$c.lane(lane))
            }
            #[inline(always)]
            pub fn first(self) -> Vec3 {
                self.lane(0)
            }
            #[inline(always)]
            pub fn dot(self, rhs: impl IntoLanes<S, Self>) -> Float<S> {
                let rhs = rhs.into_lanes(self.simd());
                self.$a.mul_add(rhs.$a, self.$b.mul_add(rhs.$b, self.$c * rhs.$c))
            }
            /// The product of a matrix with these `rows` and this.
            #[inline(always)]
            pub fn transformed(self, rows: &Mat3) -> Self {
                Self::new(self.dot(rows.x_axis), self.dot(rows.y_axis), self.dot(rows.z_axis))
            }
            /// `self·factor + addend`.
            #[inline(always)]
            pub fn mul_add(self, factor: impl IntoLanes<S, Self>, addend: impl IntoLanes<S, Self>) -> Self {
                let (f, s) = (factor.into_lanes(self.simd()), addend.into_lanes(self.simd()));
                Self::new(self.$a.mul_add(f.$a, s.$a), self.$b.mul_add(f.$b, s.$b), self.$c.mul_add(f.$c, s.$c))
            }
            /// The value a share `t` of the way to `other`.
            #[inline(always)]
            pub fn lerp(self, other: impl IntoLanes<S, Self>, t: impl IntoLanes<S, Self>) -> Self {
                (other.into_lanes(self.simd()) - self).mul_add(t, self)
            }
            #[inline(always)]
            pub fn max(self, floor: f32) -> Self {
                Self::new(self.$a.max(floor), self.$b.max(floor), self.$c.max(floor))
            }
            #[inline(always)]
            pub fn min(self, ceiling: f32) -> Self {
                Self::new(self.$a.min(ceiling), self.$b.min(ceiling), self.$c.min(ceiling))
            }
            #[inline(always)]
            pub fn largest(self) -> Float<S> {
                self.$a.max(self.$b).max(self.$c)
            }
            #[inline(always)]
            pub fn smallest(self) -> Float<S> {
                self.$a.min(self.$b).min(self.$c)
            }
            #[inline(always)]
            pub fn total(self) -> Float<S> {
                self.$a + self.$b + self.$c
            }
            /// This value, with `other` in the lanes of `mask`.
            #[inline(always)]
            pub fn replace(self, mask: Mask<S>, other: impl IntoLanes<S, Self>) -> Self {
                let new = other.into_lanes(self.simd());
                Self::new(self.$a.replace(mask, new.$a), self.$b.replace(mask, new.$b), self.$c.replace(mask, new.$c))
            }
            /// This value in the lanes of `mask`, and zero in the others.
            #[inline(always)]
            pub fn only(self, mask: Mask<S>) -> Self {
                Self::new(self.$a.only(mask), self.$b.only(mask), self.$c.only(mask))
            }
        }
    };
    (@into $name:ident: $($from:ty => |$value:ident| [$x:expr, $y:expr, $z:expr]),*) => {$(
        impl<S: Simd> IntoLanes<S, $name<S>> for $from {
            #[inline(always)]
            fn into_lanes(self, simd: S) -> $name<S> {
                let $value = self;
                $name::new($x.into_lanes(simd), $y.into_lanes(simd), $z.into_lanes(simd))
            }
        }
    )*};
    (@operators $name:ident: $($op:ident $method:ident $assign:ident $assign_method:ident),*) => {$(
        impl<S: Simd, Rhs: IntoLanes<S, Self>> $op<Rhs> for $name<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, rhs: Rhs) -> Self {
                let (left, right) = (self.components(), rhs.into_lanes(self.simd()).components());
                Self::new(left[0].$method(right[0]), left[1].$method(right[1]), left[2].$method(right[2]))
            }
        }
        impl<S: Simd> $op<$name<S>> for f32 {
            type Output = $name<S>;
            #[inline(always)]
            fn $method(self, rhs: $name<S>) -> $name<S> {
                $name::splat(rhs.simd(), self).$method(rhs)
            }
        }
        impl<S: Simd, Rhs: IntoLanes<S, Self>> $assign<Rhs> for $name<S> {
            #[inline(always)]
            fn $assign_method(&mut self, rhs: Rhs) {
                *self = $op::$method(*self, rhs);
            }
        }
    )*};
}

pub(super) use triple;
