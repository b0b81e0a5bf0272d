//! Makes a few samples look like many, and gives way to the raw mean as they become many.

use std::sync::Arc;

use super::still::spread_sparkles;
use crate::film::{Film, Guided, Image, Past};
use crate::scene::Scene;
use crate::transport::{Cancelled, Plane};

/// Earlier frames count until a picture has this many samples of its own.
const FORGOTTEN: u32 = 32;
/// The filter fades out between these numbers of samples.
const FADE: [f32; 2] = [64.0, 512.0];
/// Fog, and a beam in wax, are still grainy by then.
const LATE_FADE: [f32; 2] = [1024.0, 4096.0];

#[derive(Default)]
pub struct Cleanup {
    scene: Arc<Scene>,
    /// From before the last change, and from the latest frame.
    past: Option<Past>,
    latest: Option<Past>,
    sea_moved: bool,
    /// The latest picture shows a body that scatters a beam.
    sparkles: bool,
}

impl Cleanup {
    /// Earlier light still holds only if nothing but the camera and the sea's time has changed.
    pub fn follow(&mut self, scene: &Arc<Scene>, keep: bool) {
        let mut moved = Scene { camera: scene.camera.clone(), ..(*self.scene).clone() };
        self.sea_moved = moved.sea != scene.sea;
        if let (Some(old), Some(new)) = (&mut moved.sea, &scene.sea) {
            old.water.time = new.water.time;
        }
        self.past = self.latest.take().or(self.past.take()).filter(|_| keep && moved == **scene);
        self.scene = scene.clone();
    }

    /// Nothing once the raw mean is to be shown, or if cancelled.
    pub fn picture(&mut self, film: &Film, gain: f32, cancelled: Cancelled) -> Option<Image> {
        let samples = film.samples();
        let [from, to] = if film.keeps(Plane::Veil) || self.sparkles { LATE_FADE } else { FADE };
        let raw_share = ((samples as f32 / from).ln() / (to / from).ln()).max(0.0);
        if raw_share >= 1.0 {
            return None;
        }
        let (mut guided, camera, sea) = (Guided::of(film), &self.scene.camera, self.scene.objects.len() as f32);
        self.sparkles = spread_sparkles(&self.scene, &mut guided);
        let fading = 1.0 - samples as f32 / FORGOTTEN as f32;
        // What the sea reflects moves with the eye, and with every wave.
        let trust = |object: f32| {
            fading
                * if object < sea {
                    1.0
                } else if self.sea_moved {
                    0.05
                } else {
                    0.2
                }
        };
        if cancelled() {
            return None;
        }
        let past = self.past.as_ref().filter(|_| samples < FORGOTTEN);
        self.latest = Some(Past::carry_over(past, &mut guided, (camera.position, camera.pinhole()), &trust));
        if cancelled() {
            return None;
        }
        let clean = guided.denoised(gain, cancelled)?;
        Some(if raw_share > 0.0 { clean.zip(&film.mean(), |clean, raw| clean.lerp(raw, raw_share)) } else { clean })
    }
}
