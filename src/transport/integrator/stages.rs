//! All that the scheduler asks of the integrator: which stage a path is at, what it must keep while it
//! waits there, and one bounce of a pack.

use super::Integrator;
use super::path::{History, Path};
use crate::math::{Bits, Float, Mask, Simd, outlined};
use crate::transport::material::{KindVisitor, Material, MaterialKind};
use crate::transport::world::Stage;

/// Which of the fields that not every bounce needs are read by the next one.
#[derive(Clone, Copy, Default)]
pub struct Reads {
    /// The vertex's object, normal and margin.
    pub surface: bool,
    /// With the bulge.
    pub shading_normal: bool,
    pub uv: bool,
    pub triangle: bool,
    pub direction: bool,
    pub media: bool,
    pub previous_pdf: bool,
    pub previous_receiver: bool,
    /// The vertex's share.
    pub share: bool,
    pub walk: bool,
}

pub const FLAGS: usize = 6;

impl<S: Simd> Path<S> {
    /// The truth values that last from one bounce to the next.
    #[inline(always)]
    pub fn flags(&self) -> [Mask<S>; FLAGS] {
        let History { caustic, diffused, indirect, dispersed, airlight } = self.history;
        [caustic, diffused, indirect, dispersed, airlight, self.vertex.from_inside]
    }

    /// After waiting: sets the [`Path::flags`], and the fields that follow from those in `reads`.
    #[inline(always)]
    pub fn restore(
        &mut self,
        [caustic, diffused, indirect, dispersed, airlight, from_inside]: [Mask<S>; FLAGS],
        reads: Reads,
    ) {
        (self.history, self.vertex.from_inside) =
            (History { caustic, diffused, indirect, dispersed, airlight }, from_inside);
        if !reads.walk {
            self.walk = Float::splat(indirect.simd(), 0.0);
        }
        if !reads.share {
            self.vertex.share = Float::splat(indirect.simd(), 1.0);
        }
        if !reads.surface {
            (self.vertex.normal, self.vertex.margin) = (self.ray.direction, Float::splat(indirect.simd(), 0.0));
        } else if !reads.shading_normal {
            self.vertex.shading_normal = self.vertex.normal;
        }
    }
}

impl Integrator<'_> {
    /// One bounce of paths that are all at `stage`. Each stage is compiled as a function of its own.
    #[inline(always)]
    pub fn advance<S: Simd>(&self, stage: Stage, path: &mut Path<S>) {
        struct OnSurface<'a, S: Simd>(&'a Integrator<'a>, &'a mut Path<S>);
        impl<S: Simd> KindVisitor for OnSurface<'_, S> {
            type Output = ();
            #[inline(always)]
            fn visit<M: MaterialKind>(self) {
                outlined!(self.1.active.simd(), self.0.on_surface::<S, M>(self.1))
            }
        }
        let simd = path.active.simd();
        match stage {
            Stage::Surface(kind) => Material::visit_kind(kind, OnSurface(self, path)),
            Stage::Sea(sea) => outlined!(simd, self.on_sea(sea, path)),
            Stage::Fog(fog) => outlined!(simd, self.in_fog(fog, path)),
            Stage::Medium(neighbourhood) => outlined!(simd, self.in_medium(neighbourhood, path)),
        }
    }

    /// The number of the stage that each path is now at.
    #[inline(always)]
    pub fn next_stage<S: Simd>(&self, Path { vertex, media, .. }: &Path<S>) -> Bits<S> {
        let mut stage = vertex.object;
        if vertex.on_surface.any() {
            stage = self.world.objects.stage.words(vertex.object);
        }
        if vertex.in_medium.any() {
            stage = stage.replace(vertex.in_medium, self.world.media.stage.words(media.innermost()));
        }
        stage
    }

    /// What [`Integrator::advance`] needs a path to have kept.
    pub fn reads(&self, stage: Stage) -> Reads {
        struct OfKind {
            on_surface: Reads,
            has_lamps: bool,
            has_casters: bool,
            has_textures: bool,
        }
        impl KindVisitor for OfKind {
            type Output = Reads;
            fn visit<M: MaterialKind>(self) -> Reads {
                let previous_pdf = M::ENCLOSES || (M::MAY_BE_SMOOTH && self.has_casters);
                let triangle = M::READS_TEXEL && self.has_textures;
                let (direction, uv, previous_receiver) =
                    (M::READS_WO, M::READS_UV || triangle, previous_pdf && self.has_lamps);
                Reads { direction, uv, triangle, previous_pdf, previous_receiver, ..self.on_surface }
            }
        }
        let (has_lamps, has_casters) = (!self.world.lights.lamps.is_empty(), !self.world.casters.is_empty());
        let in_volume = Reads { direction: true, media: self.world.media.exist(), ..Reads::default() };
        let on_surface = Reads { surface: true, shading_normal: self.world.has_smooth_meshes, ..in_volume };
        match stage {
            Stage::Surface(kind) => Material::visit_kind(
                kind,
                OfKind { on_surface, has_lamps, has_casters, has_textures: self.world.objects.textured.exist() },
            ),
            Stage::Sea(_) => Reads {
                uv: true,
                previous_pdf: true,
                previous_receiver: has_lamps,
                shading_normal: false,
                ..on_surface
            },
            Stage::Fog(_) => Reads { share: self.samples_along_rays(), ..in_volume },
            Stage::Medium(_) => Reads { share: self.samples_along_rays(), walk: true, ..in_volume },
        }
    }
}
