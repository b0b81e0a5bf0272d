//! The path walk: from the camera, event by event, until each path leaves or is ended.
//!
//! A pack of paths flies to its next events (`flight`), where the paths are sorted into one
//! queue per kind of event. A full pack is taken from the longest queue (`events`), and flies on.
//! When there is none, new camera paths set out, so lanes idle only at the very end of a batch.

mod batch;
mod events;
mod flight;
mod guides;
mod lighting;
mod path;
mod probe;
mod queue;
mod sea;

pub use batch::{Batch, MAX_BATCH, Plane, Samples, TILE_AREA, TILE_SIDE, morton, place_in_tile};
use path::{Path, SEES_SUN};
pub use probe::{Ending, Note, Probe};
use queue::{CAPACITY, Outbox, Queue};

use super::World;
use super::geometry::Ray;
use super::material::diffuse::Turning;
use super::medium::Nesting;
use super::medium::fog::FogMethod;
use super::sampling::{Pattern, SampleId, Sampler};
use crate::math::{Bits, Float, InstructionSet, Mask, Simd, Vector, dispatch};

/// How paths are sampled. Only `bounces`, `pixel_centres` and `fog` change what they converge to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub seed: u64,
    pub pattern: Pattern,
    /// At most this many scattering events.
    pub bounces: Option<u32>,
    /// Whether dim paths may be ended by chance under a bounce limit. With no limit they always may.
    pub roulette: bool,
    pub turning: Turning,
    pub pixel_centres: bool,
    /// Without them only bounce rays find the sun: slow, and free of every shortcut.
    pub shadow_rays: bool,
    /// Overrules the method that the fog itself names.
    pub fog: Option<FogMethod>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 0,
            pattern: Pattern::Sobol,
            bounces: None,
            roulette: true,
            turning: Turning::Cosine,
            pixel_centres: false,
            shadow_rays: true,
            fog: None,
        }
    }
}

/// Asked now and then whether the work is still wanted.
pub type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

pub struct Tracer<'a> {
    pub world: &'a World,
    pub instruction_set: InstructionSet,
    settings: Settings,
    sampler: Sampler,
}

/// Memory that one thread reuses from batch to batch.
#[derive(Default)]
pub struct Workspace {
    pub samples: Samples,
    queues: Vec<Queue>,
    /// The stages whose queues hold paths.
    waiting: Vec<usize>,
    finished: Outbox,
    direct: Outbox,
    /// If set, the walk notes every step here.
    pub probe: Option<Probe>,
}

impl<'a> Tracer<'a> {
    pub fn new(world: &'a World, settings: Settings) -> Self {
        let sampler = Sampler::new(settings.pattern, settings.seed);
        Self { world, instruction_set: InstructionSet::widest(), settings, sampler }
    }

    /// Fills `work.samples` with the paths of `batch`. False if it was cancelled first.
    pub fn trace(&self, batch: &Batch, work: &mut Workspace, cancelled: Cancelled) -> bool {
        work.samples.prepare(batch);
        work.queues.resize_with(work.queues.len().max(self.world.stages.len()), Queue::default);
        let (world, settings, sampler) = (self.world, &self.settings, &self.sampler);
        let probe = work.probe.take();
        macro_rules! walk {
            ($plain:literal) => {
                dispatch!(self.instruction_set, simd => {
                    let (work, probe) = (&mut *work, probe.as_ref());
                    Walk::<_, $plain> { simd, world, settings, sampler, batch, work, probe, queued: 0 }.run(cancelled)
                })
            };
        }
        let done = if world.plain && probe.is_none() { walk!(true) } else { walk!(false) };
        if !done {
            *work = Workspace::default();
        }
        work.probe = probe;
        done
    }
}

/// `PLAIN` is [`World::plain`], so that what such a world lacks is not even compiled in.
struct Walk<'a, S: Simd, const PLAIN: bool> {
    simd: S,
    world: &'a World,
    settings: &'a Settings,
    sampler: &'a Sampler,
    batch: &'a Batch,
    work: &'a mut Workspace,
    probe: Option<&'a Probe>,
    /// Paths in all the queues together.
    queued: usize,
}

impl<S: Simd, const PLAIN: bool> Walk<'_, S, PLAIN> {
    #[inline(always)]
    fn run(&mut self, cancelled: Cancelled) -> bool {
        let mut unstarted = (0..self.batch.slots()).step_by(Mask::<S>::LANES);
        for round in 0u64.. {
            let Workspace { queues, waiting, .. } = &mut *self.work;
            let (mut longest, mut length) = (0, 0);
            for (place, &stage) in waiting.iter().enumerate() {
                (longest, length) =
                    if queues[stage].len() > length { (place, queues[stage].len()) } else { (longest, length) };
            }
            if length < Mask::<S>::LANES
                && self.queued + Mask::<S>::LANES <= CAPACITY
                && let Some(slot) = unstarted.next()
            {
                self.start(slot);
            } else if length == 0 {
                break;
            } else if round % 64 == 0 && cancelled() {
                return false;
            } else {
                let stage = if length <= Mask::<S>::LANES { waiting.swap_remove(longest) } else { waiting[longest] };
                self.queued -= length.min(Mask::<S>::LANES);
                self.handle(stage);
            }
        }
        self.work.finished.deliver(&mut self.work.samples, Plane::Radiance);
        self.work.direct.deliver(&mut self.work.samples, Plane::Direct);
        true
    }

    /// Sends a pack of camera rays, from `slot` on.
    #[inline(always)]
    fn start(&mut self, slot: usize) {
        let simd = self.simd;
        let [x, y] = self.batch.pixels(simd, slot);
        let size = self.batch.picture;
        let in_picture = self.batch.in_picture(simd, slot);
        if !in_picture.any() {
            return;
        }
        let slots = Bits::lane_numbers(simd) + slot as u32;
        let zero = Bits::splat(simd, 0);
        let [dx, dy] = match self.settings.pixel_centres {
            true => [Float::splat(simd, 0.5); 2],
            false => self.sampler.turn(self.sample_id(slots), zero),
        };
        let media = Nesting::splat(simd, self.world.camera_nesting);
        let path = Path {
            ray: Ray::new(Vector::splat(simd, 0.0), self.world.camera.direction(size, x + dx, y + dy)),
            // Paths carry radiance ÷ η², which crossing a boundary leaves unchanged.
            throughput: Vector::splat(simd, self.world.media.eta.floats(media.innermost()).squared()),
            radiance: Vector::splat(simd, 0.0),
            slot: slots,
            events: zero,
            flags: zero + SEES_SUN,
            media,
        };
        self.fly(&path, in_picture, &self.world.geometry, self.batch.guides.then_some(slot));
    }

    #[inline(always)]
    fn sample_id(&self, slot: Bits<S>) -> SampleId<S> {
        SampleId {
            pixel: (slot & (TILE_AREA as u32 - 1)) + morton(self.batch.corner),
            index: (slot >> TILE_AREA.ilog2()) + self.batch.first_sample,
        }
    }
}
