//! Scheduling: which paths take their next bounce together. It knows no physics.
//!
//! After each bounce a pack's paths are sorted into one queue for each stage, and a full pack is
//! taken from the longest queue. When there is none, new camera paths set out, so lanes idle only at
//! the very end of a batch.

mod batch;
mod outbox;
mod queue;

pub use batch::{Batch, MAX_BATCH, Plane, Samples, TILE_AREA, TILE_SIDE, morton, place_in_tile};
use glam::{UVec2, Vec3};
use outbox::Outbox;
use queue::{CAPACITY, Queue};

use super::integrator::{Integrator, Path, Reads};
use super::light::SceneLight;
use super::sampling::Sampler;
use super::{Arrival, Caustics, Photons, Probe, Settings, World};
use crate::math::{Bits, Compaction, InstructionSet, Mask, Rgb, Simd, dispatch};

/// A pack that keeps together is queued after so many bounces all the same, so that it can be cancelled.
const MOST_BOUNCES_TOGETHER: usize = 8;

/// Asked now and then whether the work is still wanted.
pub type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

pub struct Tracer<'a> {
    pub world: &'a World,
    pub instruction_set: InstructionSet,
    settings: Settings,
    sampler: Sampler,
    lights: Vec<SceneLight<'a>>,
}

/// Memory that one thread reuses from batch to batch.
#[derive(Default)]
pub struct Workspace {
    pub samples: Samples,
    /// By stage.
    queues: Vec<Queue>,
    reads: Vec<Reads>,
    /// The stages whose queues hold paths.
    waiting: Vec<usize>,
    finished: Outbox,
    direct: Outbox,
    /// If set, every step is noted here.
    pub probe: Option<Probe>,
}

impl<'a> Tracer<'a> {
    pub fn new(world: &'a World, settings: Settings) -> Self {
        let sampler = Sampler::new(settings.pattern, settings.seed);
        let lights = if settings.samples_lights { world.lights.sampled() } else { Vec::new() };
        Self { world, instruction_set: InstructionSet::widest(), settings, sampler, lights }
    }

    fn integrator<'b>(&'b self, picture: UVec2, photons: &'b Photons, probe: Option<&'b Probe>) -> Integrator<'b> {
        let (world, strategy) = (self.world, self.settings.strategy.unwrap_or(self.world.strategy));
        let (settings, sampler, lights) = (&self.settings, &self.sampler, &self.lights);
        Integrator { world, settings, sampler, strategy, lights, photons, picture, probe }
    }

    pub fn is_in_traced_fog(&self) -> bool {
        self.integrator(UVec2::ONE, &Photons::default(), None).fog_at_camera().is_some()
    }

    /// Plans the photons for the pixels from `region[0]` to `region[1]` of a picture.
    pub fn caustics(&self, picture: UVec2, region: [UVec2; 2]) -> Caustics {
        Caustics::new(&self.integrator(picture, &Photons::default(), None), region)
    }

    /// Those that `sample` gathers. Nothing if it was cancelled first.
    pub fn photons(&self, caustics: &Caustics, picture: UVec2, sample: u32, cancelled: Cancelled) -> Option<Photons> {
        caustics.photons(&self.integrator(picture, &Photons::default(), None), sample, cancelled)
    }

    /// The corners of a photon's way, from the light to where `sample` has gathered it.
    pub fn way_of(&self, caustics: &Caustics, picture: UVec2, sample: u32, photon: &Arrival) -> Vec<Vec3> {
        caustics.way_of(&self.integrator(picture, &Photons::default(), None), sample, photon)
    }

    /// Fills `work.samples` with the paths of `batch`, whose samples are among those of `photons`.
    /// False if it was cancelled first.
    pub fn trace(&self, batch: &Batch, photons: &Photons, work: &mut Workspace, cancelled: Cancelled) -> bool {
        let (world, probe) = (self.world, work.probe.take());
        let integrator = &self.integrator(batch.picture, photons, probe.as_ref());
        work.samples.prepare(batch, integrator.fog_at_camera().is_some());
        work.queues.resize_with(work.queues.len().max(world.stages()), Queue::default);
        work.reads.clear();
        work.reads.extend(
            (0..world.stages())
                .map(|stage| world.stage(stage).map_or_else(Reads::default, |stage| integrator.reads(stage))),
        );
        let done = dispatch!(self.instruction_set, simd => Wavefront { integrator, batch, work: &mut *work, queued: 0 }.run(simd, cancelled));
        if !done {
            *work = Workspace::default();
        }
        work.probe = probe;
        done
    }
}

struct Wavefront<'a> {
    integrator: &'a Integrator<'a>,
    batch: &'a Batch,
    work: &'a mut Workspace,
    /// Paths in all the queues together.
    queued: usize,
}

impl Wavefront<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, cancelled: Cancelled) -> bool {
        let mut unstarted = (0..self.batch.slots()).step_by(Mask::<S>::LANES);
        let [mut path, mut airlight] = [Path::idle(simd); 2];
        for round in 0u64.. {
            let (place, length) = self.longest_queue();
            let has_room = length < Mask::<S>::LANES && self.queued + 2 * Mask::<S>::LANES <= CAPACITY;
            // A pack that has not been queued still has its slots in a row, from this one on.
            let first_slot = if has_room { unstarted.next() } else { None };
            let mut stage = match first_slot {
                Some(slot) => self.start(&mut path, &mut airlight, slot),
                None if length == 0 => break,
                None if round % 64 == 0 && cancelled() => return false,
                None => Some(self.dequeue(place, &mut path)),
            };
            for _ in 0..MOST_BOUNCES_TOGETHER {
                let (Some(number), lanes) = (stage, path.active) else { break };
                let at = self.integrator.world.stage(number).expect("paths reach only the stages that their world has");
                self.integrator.advance(at, &mut path);
                self.report(&mut path, lanes, first_slot);
                stage = self.common_stage(&path);
            }
            self.enqueue(&path);
        }
        self.work.finished.deliver(&mut self.work.samples, Plane::Radiance);
        self.work.direct.deliver(&mut self.work.samples, Plane::Direct);
        self.work.samples.join_airlight(self.batch);
        true
    }

    /// Its place among the waiting stages, and its length.
    #[inline(always)]
    fn longest_queue(&self) -> (usize, usize) {
        let lengths = self.work.waiting.iter().map(|&stage| self.work.queues[stage].len()).enumerate();
        lengths.fold((0, 0), |longest, next| if next.1 > longest.1 { next } else { longest })
    }

    /// Sends a pack of camera rays, from `slot` on. Returns its [`Wavefront::common_stage`].
    #[inline(always)]
    fn start<S: Simd>(&mut self, path: &mut Path<S>, airlight: &mut Path<S>, slot: usize) -> Option<usize> {
        let lanes = self.batch.in_picture(path.active.simd(), slot);
        (path.active, path.id) = (lanes, self.batch.sample_id(Bits::lane_numbers(lanes.simd()) + slot as u32));
        if !lanes.any() {
            return None;
        }
        self.integrator.start(path, airlight, self.batch.pixels(lanes.simd(), slot));
        if self.integrator.fog_at_camera().is_some() {
            self.enqueue(airlight);
        }
        if self.batch.guides {
            let guides = self.integrator.guides(path);
            for (plane, values) in [Plane::Albedo, Plane::Normal, Plane::Depth].into_iter().zip(&guides) {
                for (channel, value) in self.work.samples.0[plane as usize].iter_mut().zip(values) {
                    value.store(&mut channel[slot..]);
                }
            }
        }
        if self.batch.veil {
            self.work.samples.put(Plane::Veil, slot, self.integrator.veil(path), lanes);
        }
        self.report(path, lanes, Some(slot));
        self.common_stage(path)
    }

    /// Fills `path` from the queue at `place` among the waiting stages, and returns its stage.
    #[inline(always)]
    fn dequeue<S: Simd>(&mut self, place: usize, path: &mut Path<S>) -> usize {
        let Workspace { queues, reads, waiting, .. } = &mut *self.work;
        let stage = waiting[place];
        self.queued -= queues[stage].pop(path, reads[stage], self.batch);
        if queues[stage].len() == 0 {
            waiting.swap_remove(place);
        }
        stage
    }

    /// The stage of a pack that is still nearly full and all at one stage, and so is quicker left as it is.
    #[inline(always)]
    fn common_stage<S: Simd>(&self, path: &Path<S>) -> Option<usize> {
        if 8 * (path.active.bits().count_ones() as usize) < 7 * Mask::<S>::LANES {
            return None;
        }
        let mut others = path.active;
        let (stage, _) = self.integrator.next_stage(path).next_group(&mut others)?;
        (!others.any()).then_some(stage)
    }

    #[inline(always)]
    fn enqueue<S: Simd>(&mut self, path: &Path<S>) {
        if !path.active.any() {
            return;
        }
        let (stages, mut pending) = (self.integrator.next_stage(path), path.active);
        while let Some((stage, group)) = stages.next_group(&mut pending) {
            let (queue, lanes) = (&mut self.work.queues[stage], Compaction::keeping(group));
            if queue.len() == 0 {
                self.work.waiting.push(stage);
            }
            queue.push(path, lanes, self.work.reads[stage], self.batch);
            self.queued += lanes.count();
        }
    }

    /// Hands in the light of those among `lanes` that have ended.
    #[inline(always)]
    fn report<S: Simd>(&mut self, path: &mut Path<S>, lanes: Mask<S>, first_slot: Option<usize>) {
        let (batch, Workspace { samples, finished, direct, .. }) = (self.batch, &mut *self.work);
        let mut post = {
            #[inline(always)]
            |outbox: &mut Outbox, plane: Plane, light: Rgb<S>, lanes: Mask<S>| match first_slot {
                _ if !lanes.any() => {}
                Some(slot) => samples.put(plane, slot, light, lanes),
                None => {
                    let slot = batch.slot(path.id);
                    outbox.post(
                        slot.replace(path.history.airlight, slot + batch.slots() as u32),
                        light,
                        lanes,
                        samples,
                        plane,
                    )
                }
            }
        };
        post(finished, Plane::Radiance, path.radiance, lanes & !path.active);
        if batch.direct {
            post(direct, Plane::Direct, (path.radiance - path.detoured).max(0.0), lanes & path.is_direct());
            path.detoured = Rgb::splat(lanes.simd(), 0.0);
        }
    }
}
