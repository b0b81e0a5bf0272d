//! From a material's parameters to the BSDFs of a pack of paths.
//!
//! Each object's parameters are one row of a table. Paths queue by the kind of material alone, and
//! each lane reads its own row, so ten thousand tints fill packs as well as one.

use std::sync::Arc;

use glam::DVec3;

use crate::math::{Bits, Float, Mask, Rows, Simd};
use crate::transport::bsdf::{Bsdf, ShadingPoint};
use crate::transport::medium::Homogeneous;
use crate::wgsl::Shader;

#[derive(Default)]
pub struct Records {
    pub(super) rows: Rows<12>,
    /// The rows of `code` materials name these by their places.
    pub(super) shaders: Vec<Option<Arc<Shader>>>,
}

/// The rows of a pack's objects.
#[derive(Clone, Copy)]
pub struct Record<'a, S: Simd> {
    pub records: &'a Records,
    pub object: Bits<S>,
}

impl<S: Simd> Record<'_, S> {
    /// The first `N` of the numbers that [`MaterialKind::record`] gave.
    #[inline(always)]
    pub fn read<const N: usize>(self) -> [Float<S>; N] {
        self.records.rows.gather(self.object)
    }
}

/// What a material's row may depend on, besides its parameters.
#[derive(Clone, Copy, Default)]
pub struct Site {
    /// Where the camera, and so the tracer's origin, is in the scene.
    pub eye: DVec3,
    /// The object is the built-in leaf.
    pub veined: bool,
}

pub trait MaterialKind {
    /// Whether the BSDF reads these fields of its [`ShadingPoint`]. Waiting paths keep only what is read.
    const READS_WO: bool = true;
    const READS_UV: bool = false;
    const READS_TEXEL: bool = false;
    /// Whether light comes through it.
    const TRANSMITS: bool = false;
    /// Whether it has an [`MaterialKind::interior`].
    const ENCLOSES: bool = false;
    /// Whether [`MaterialKind::is_smooth`] can hold.
    const MAY_BE_SMOOTH: bool = false;

    fn record(&self, site: &Site) -> [f32; 12];

    fn bsdf<S: Simd>(record: Record<S>, at: ShadingPoint<S>) -> impl Bsdf<S>;

    /// The lanes whose material gives back more light than it gets, if this kind can.
    #[inline(always)]
    fn gains_light<S: Simd>(_: Record<S>) -> Option<Mask<S>> {
        None
    }

    /// Whether it has a delta lobe, and so casts caustics.
    fn is_smooth(&self) -> bool {
        false
    }

    /// The medium that fills the object.
    fn interior(&self) -> Option<Homogeneous> {
        None
    }
}

/// Code that is written once for every kind of material.
pub trait KindVisitor {
    type Output;
    fn visit<M: MaterialKind>(self) -> Self::Output;
}

macro_rules! materials {
    ($($module:ident::$name:ident = $kind:literal,)+) => {
        $(pub use $module::$name;)+

        $crate::parameters::kinds! {
            #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
            pub enum Material {
                $($name($name) = $kind,)+
                FromFile(FromFile) = "from_file",
            }
        }

        /// The places in the list.
        enum Number {
            $($name,)+
            Count,
        }

        impl Material {
            /// The kinds with a BSDF. [`FromFile`] has none: a model's own take its place, and elsewhere it is matte.
            pub const TRACED_KINDS: usize = Number::Count as usize;

            /// The place of its kind in the list.
            pub fn number(&self) -> usize {
                match self {
                    $(Self::$name(_) => Number::$name as usize,)+
                    Self::FromFile(_) => Self::default().number(),
                }
            }

            pub fn record(&self, site: &Site) -> [f32; 12] {
                match self {
                    $(Self::$name(material) => material.record(site),)+
                    Self::FromFile(_) => Self::default().record(site),
                }
            }

            pub fn is_smooth(&self) -> bool {
                match self {
                    $(Self::$name(material) => material.is_smooth(),)+
                    Self::FromFile(_) => false,
                }
            }

            pub fn interior(&self) -> Option<$crate::transport::medium::Homogeneous> {
                match self {
                    $(Self::$name(material) => material.interior(),)+
                    Self::FromFile(_) => None,
                }
            }

            /// Runs `visitor` for the kind at this place in the list.
            #[inline(always)]
            pub fn visit_kind<V: KindVisitor>(number: usize, visitor: V) -> V::Output {
                match number {
                    $(_ if number == Number::$name as usize => visitor.visit::<$name>(),)+
                    _ => unreachable!("the list of materials is not so long"),
                }
            }
        }
    };
}

pub(super) use materials;
