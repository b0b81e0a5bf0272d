//! The colour, normal and depth of what a camera ray first meets, which guide the denoiser.

use super::Integrator;
use super::path::Path;
use crate::math::{Float, Mask, Rgb, Simd, Vector, outlined};
use crate::transport::bsdf::Bsdf;
use crate::transport::geometry::FAR;
use crate::transport::light::Light;
use crate::transport::material::{KindVisitor, Material, MaterialKind};
use crate::transport::world::{Objects, Stage};

impl Integrator<'_> {
    /// About what the fog in front of the first vertex adds. It is never quite 0, since lamps can light fog too.
    #[inline(always)]
    pub fn veil<S: Simd>(&self, path: &Path<S>) -> Rgb<S> {
        let (Some(fog), Some(airlight)) = (&self.world.fog, &self.world.airlight) else {
            return Rgb::splat(path.active.simd(), 0.0);
        };
        outlined!(path.active.simd(), {
            let optical_depth = fog.optical_depth(&path.ray, path.vertex.distance);
            airlight.along(&path.ray, optical_depth) + 1e-3 * optical_depth / (1.0 + optical_depth) + 1e-9
        })
    }

    /// For paths at their first vertex: the albedo, the normal, and the distance, 1 and the owner's number.
    /// All are zero for the sky.
    #[inline(always)]
    pub fn guides<S: Simd>(&self, path: &Path<S>) -> [[Float<S>; 3]; 3] {
        struct ColorAt<'a, S: Simd>(&'a Integrator<'a>, &'a Path<S>, Mask<S>);
        impl<S: Simd> KindVisitor for ColorAt<'_, S> {
            type Output = (Rgb<S>, Vector<S>);
            #[inline(always)]
            fn visit<M: MaterialKind>(self) -> Self::Output {
                let simd = self.1.active.simd();
                let (frame, _, bsdf) = self.0.material_at::<S, M>(self.1, self.2, Float::splat(simd, 1.0));
                (bsdf.color(simd), frame.z)
            }
        }
        let (simd, mut behind) = (path.active.simd(), None);
        outlined!(simd, {
            // A scattering has cut the ray short, and the surface behind it is wanted.
            if path.vertex.in_medium.any() {
                let behind = behind.insert(Path { active: path.vertex.on_surface | path.vertex.in_medium, ..*path });
                self.intersect(behind, &self.world.geometry, Float::splat(simd, FAR));
            }
            let path = behind.as_ref().unwrap_or(path);
            let (vertex, objects) = (&path.vertex, &self.world.objects);
            let (mut color, mut normal, mut pending) =
                (Rgb::splat(simd, 1.0), vertex.shading_normal, vertex.on_surface);
            let mut owner = vertex.object;
            if pending.any() {
                let stages = objects.stage.words(vertex.object);
                while let Some((stage, group)) = stages.next_group(&mut pending) {
                    match self.world.stage(stage) {
                        Some(Stage::Surface(kind)) => {
                            let own = Material::visit_kind(kind, ColorAt(self, path, group));
                            (color, normal) = (color.replace(group, own.0), normal.replace(group, own.1));
                        }
                        Some(Stage::Sea(sea)) => {
                            let of_waves = self.sea_patch(sea, path).normal;
                            normal = normal.replace(group, of_waves.times_sign_of(-of_waves.dot(path.ray.direction)));
                        }
                        _ => {}
                    }
                }
                // A lamp's light is not reflected light, to be divided by its albedo.
                let lamp = objects.lamp.words(vertex.object);
                let on_lamp = vertex.on_surface & !lamp.equals(Objects::NO_LAMP);
                let patterned = on_lamp & objects.textured.include(vertex.object);
                if patterned.any() {
                    let emitted = self.world.lights.lamps.radiance(&path.light_hit(patterned, lamp));
                    color = color.replace(patterned, (color + emitted).min(1.0));
                }
                color = color.replace(on_lamp & !patterned, 1.0);
                owner = objects.owner.words(vertex.object);
            }
            let (found, one) = (vertex.on_surface, Float::splat(simd, 1.0));
            let depth = [vertex.distance.only(found), one.only(found), owner.to_float().only(found)];
            [color.only(found).components(), normal.only(found).components(), depth]
        })
    }
}
