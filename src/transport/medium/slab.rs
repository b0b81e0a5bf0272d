//! Photons in an unbounded slab under a narrow beam at normal incidence, in any unit of length.
//!
//! They take the tracer's own free paths, phase function and boundaries. Absorption weights a photon by
//! its total path, so one walk serves every σa. A lane is refilled as soon as its photon ends.

use glam::Vec3;

use super::{homogeneous, phase};
use crate::math::watch::watch;
use crate::math::{Bits, Compaction, Float, InstructionSet, MAX_LANES, Mask, Simd, Vector, dispatch, set_bits};
use crate::transport::material::fresnel;
use crate::transport::sampling::pcg4d;

#[derive(Clone, Copy, Debug)]
pub struct Slab {
    pub sigma_s: f32,
    pub g: f32,
    pub eta: f32,
    pub thickness: f32,
    /// Photons are dropped past this path length, where absorption has left nothing of them.
    pub longest_path: f32,
}

/// A photon that left the slab.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub through_top: bool,
    pub radius: f32,
    pub path_length: f32,
}

#[derive(Default)]
pub struct Fates {
    pub exits: Vec<Exit>,
    pub dropped: u64,
    /// How far a photon had come at each meeting with a face, and at each of those that reflected totally.
    pub boundary_hits: Vec<f32>,
    pub total_reflections: Vec<f32>,
    /// Where each photon changed direction, if asked for. The top face is y = 0, and the slab lies below.
    pub tracks: Vec<Vec<Vec3>>,
}

/// A pack of photons inside the slab.
pub struct Photons<S: Simd> {
    pub position: Vector<S>,
    pub direction: Vector<S>,
    pub path_length: Float<S>,
}

impl Slab {
    /// Moves each photon to its next scattering or face. Returns which met a face, and which left.
    #[inline(always)]
    pub fn step<S: Simd>(&self, photons: &mut Photons<S>, random: [Float<S>; 4]) -> (Mask<S>, Mask<S>) {
        let (start, heading) = (photons.position, photons.direction);
        let [u_path, u_angle, u_azimuth, u_face] = random;
        let [sigma_s, eta] = [Float::splat(u_path.simd(), self.sigma_s), Float::splat(u_path.simd(), self.eta)];
        let free_path = homogeneous::free_path(sigma_s, u_path);
        let face = heading.y.gt(0.0).select(0.0, -self.thickness);
        let to_face = (face - start.y).abs() / heading.y.abs().max(1e-12);
        let distance = free_path.min(to_face);
        photons.position = start + heading * distance;
        photons.path_length += distance;

        let at_face = to_face.le(free_path);
        let reflectance = fresnel::dielectric(heading.y.abs(), 1.0 / eta);
        let leaves = at_face & u_face.ge(reflectance);
        let mirrored = Vector::new(heading.x, -heading.y, heading.z);
        let scattered = phase::scatter(heading, self.g, [u_angle, u_azimuth]);
        photons.direction = scattered.replace(at_face, mirrored);
        watch!(S; start, heading, u_path, u_angle, u_azimuth, u_face, sigma_s, eta, free_path, face, to_face);
        watch!(S; distance, photons.position, photons.path_length, at_face, reflectance, leaves, mirrored, scattered);
        watch!(S; photons.direction);
        (at_face, leaves)
    }

    /// Walks `count` photons that have entered the top face. Each `key` gives independent ones.
    pub fn walk(&self, set: InstructionSet, count: u32, key: [u32; 2], cancelled: &dyn Fn() -> bool) -> Option<Fates> {
        dispatch!(set, simd => self.walk_in::<_, false>(simd, count, key, cancelled))
    }

    pub fn tracks(&self, count: u32, key: [u32; 2]) -> Vec<Vec<Vec3>> {
        self.walk_in::<_, true>(crate::math::portable(), count, key, &|| false).unwrap_or_default().tracks
    }

    #[inline(always)]
    fn walk_in<S: Simd, const TRACKS: bool>(
        &self,
        simd: S,
        count: u32,
        key: [u32; 2],
        cancelled: &dyn Fn() -> bool,
    ) -> Option<Fates> {
        const LONGEST_TRACK: usize = 2000;
        let (zero, entering) = (Bits::splat(simd, 0), Vector::splat(simd, Vec3::NEG_Y));
        let mut fates = Fates { exits: Vec::with_capacity(count as usize), ..Fates::default() };
        fates.tracks.resize(if TRACKS { count as usize } else { 0 }, vec![Vec3::ZERO]);
        let mut photons = Photons { position: entering * 0.0, direction: entering, path_length: zero.to_float() };
        let (mut number, mut steps, mut started) = (Bits::lane_numbers(simd), zero, Mask::<S>::LANES as u32);
        for round in 0u64.. {
            let walking = number.lt(count);
            if !walking.any() {
                break;
            } else if round % 4096 == 0 && cancelled() {
                return None;
            }
            let cos = photons.direction.y.abs();
            let (at_face, left) = self.step(&mut photons, pcg4d([number, steps, zero + key[0], zero + key[1]]));
            steps += 1;
            let trapped = at_face & (1.0 - cos * cos).gt(self.eta.powi(-2));
            for (lengths, lanes) in [(&mut fates.boundary_hits, at_face), (&mut fates.total_reflections, trapped)] {
                let (kept, mut words, count) = (Compaction::keeping(walking & lanes), [0; MAX_LANES], lengths.len());
                kept.store(photons.path_length.to_bits(), &mut words);
                lengths.extend(words.map(f32::from_bits));
                lengths.truncate(count + kept.count());
            }

            let mut ended = walking & (left | photons.path_length.gt(self.longest_path));
            if TRACKS {
                for lane in set_bits(walking.bits()) {
                    fates.tracks[number.lane(lane) as usize].push(photons.position.lane(lane));
                }
                ended |= walking & steps.ge(LONGEST_TRACK as u32);
            }
            if !ended.any() {
                continue;
            }
            let radius = (photons.position.x.squared() + photons.position.z.squared()).sqrt();
            fates.dropped += u64::from((ended & !left).bits().count_ones());
            for lane in set_bits((ended & left).bits()) {
                fates.exits.push(Exit {
                    // It has been mirrored at the face.
                    through_top: photons.direction.y.lane(lane) < 0.0,
                    radius: radius.lane(lane),
                    path_length: photons.path_length.lane(lane),
                });
            }
            for lane in set_bits(ended.bits()) {
                number = number.replace(Bits::lane_numbers(simd).equals(lane as u32), started);
                started += 1;
            }
            steps = steps.replace(ended, 0);
            photons.position = photons.position.only(!ended);
            photons.direction = photons.direction.replace(ended, entering);
            photons.path_length = photons.path_length.only(!ended);
        }
        Some(fates)
    }
}
