//! A pixel's running mean, inside the funnel of its standard error.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::StandardError;
use crate::lessons::kit::*;

const MOST: u32 = 1024;
const PATHS: Span = Span::Logarithmic(1.0, MOST as f64);
/// The heights of the true brightness, and of one standard deviation above it.
const TRUTH: f32 = 26.0;
const SPREAD: f32 = 11.0;

pub fn of(lesson: &StandardError) -> Diagram {
    let (paths, x) = (lesson.shared.paths.min(MOST), |share: f32| 8.0 + 74.0 * share);
    let at = |count: u32| x(PATHS.share(count.into()));
    let (mut random, half_width) = (Pcg32::seed_from_u64(42), 3f32.sqrt() * SPREAD);
    let samples: Vec<f32> = (0..paths).map(|_| TRUTH + random.random_range(-half_width..half_width)).collect();
    let means = samples.iter().zip(1..).scan(0.0, |sum, (sample, count)| {
        *sum += sample;
        Some([at(count), *sum / count as f32])
    });
    let funnel = |side: f32| move |t| [x(t), TRUTH + side * SPREAD / PATHS.value(t).sqrt() as f32];
    let (now, error) = (at(paths), SPREAD / (paths as f32).sqrt());
    Diagram::default()
        .each(samples.iter().zip(1..), |diagram, (&y, count)| {
            diagram.dot(Ink::Blue, [at(count), y], 0.7 / (count as f32).powf(0.15))
        })
        .dashed(Ink::Faint, [[x(0.0), TRUTH], [x(1.0), TRUTH]])
        .curve(Ink::Sun, funnel(1.0))
        .curve(Ink::Sun, funnel(-1.0))
        .line(Ink::Strong, means)
        .line(Ink::Faint, [[x(0.0), 3.0], [x(1.0), 3.0]])
        .dashed(Ink::Faint, [[now, 3.0], [now, TRUTH - error]])
        .block(Ink::Sun, [now - 0.4, TRUTH - error], [now + 0.4, TRUTH + error])
        .formula(Ink::Strong, [3.5, TRUTH], "L")
        .label(Ink::Sun, [91.0, TRUTH], format!("± s/{}", amount(f64::from(lesson.shared.paths).sqrt(), "")))
        .label(Ink::Strong, [92.0, 3.5], format!("M = {}", lesson.shared.paths))
        .grip(("paths", paths.into()), PATHS, |share| [x(share), 3.0])
}
