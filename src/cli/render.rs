//! `raygarden render`.

use std::time::Instant;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::arguments::Render;
use super::{print, tell};
use crate::document::Document;
use crate::film::files::{Format, check_writable, write_picture};
use crate::film::{Film, Layers};
use crate::lessons::exercise;
use crate::lessons::worksheet::Worksheet;
use crate::parameters::parse_assignment;
use crate::preview::{Content, Exposure, GUIDED, Part, denoised};
use crate::text::Language;
use crate::transport::Tracer;

const DEFAULT_SAMPLES: u32 = 64;

pub fn run(options: &Render, language: Language) -> Result<()> {
    Format::of(&options.output)?;
    check_writable(&options.output)?;
    rayon::ThreadPoolBuilder::new().num_threads(options.threads.map_or(0, usize::from)).build_global()?;
    let loading = Instant::now();
    let mut document = Document::open(options.scene.as_deref())?;
    document.adjust(options.lesson.as_deref(), &options.set)?;
    document.check_output(&options.output)?;
    for model in document.scene.assets.models() {
        let notice = model.notice(&language.text());
        notice.into_iter().for_each(|words| tell(format!("note: {}: {words}", model.path.display())));
    }
    let mut scene = document.compose();
    for (name, code) in scene.codes() {
        let Ok(verdict) = code.shader().map(|shader| exercise::numbers(&shader)) else { continue };
        if !verdict.claim.passed() {
            tell(format!("warning: {name}: {}", verdict.words(&language.text())));
        }
    }
    scene.sampling.reference |= options.reference;
    let world = scene.snapshot();
    let load_seconds = loading.elapsed().as_secs_f64();

    let Exposure { settings, samples } = exposure(options, &document)?;
    let lesson = document.visited().filter(|_| options.lesson.is_some());
    let part = match lesson.map(|index| document.lessons[index].lesson.view().panes[0].content) {
        Some(Content::Light(_, part)) => part,
        _ => Part::All,
    };
    let mut tracer = Tracer::new(&world, settings);
    tracer.instruction_set = options.simd.unwrap_or(tracer.instruction_set);
    let paths = options.size.as_u64vec2().element_product() * u64::from(samples);
    let bar = ProgressBar::new(paths).with_style(ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left")?);
    let denoise = options.denoise && part == Part::All;
    let layers = if denoise { GUIDED } else { Layers { direct: part != Part::All, ..Layers::default() } };
    let mut film = Film::new(options.size, layers);
    let started = Instant::now();
    film.expose(&tracer, samples, &|| false, &|paths| bar.inc(paths));
    let seconds = started.elapsed().as_secs_f64();
    bar.finish_and_clear();

    let clean = denoise.then(|| denoised(&scene, &film, settings, document.display.look().gain, &|| false)).flatten();
    let (mean, invalid) = (clean.unwrap_or_else(|| part.of(&film)), film.invalid_samples());
    drop(film);
    write_picture(&options.output, &mean, &document.display.look())?;
    if invalid > 0 {
        tell(format!("warning: {invalid} samples were not finite and were left out"));
    }
    let (threads, simd) = (rayon::current_num_threads(), tracer.instruction_set.name());
    if options.json {
        return print(json!({
            "seconds": seconds, "paths": paths, "threads": threads, "simd": simd,
            "load_seconds": load_seconds, "invalid_samples": invalid,
        }));
    }
    let (name, speed) = (options.output.display(), paths as f64 / seconds / 1e6);
    tell(format!(
        "{name}: {samples} samples a pixel in {seconds:.2} s, {speed:.1} M paths/s on {threads} threads with {simd}"
    ));
    Ok(())
}

/// A lesson's sampling controls count only where `--set` names them, and options overrule them.
fn exposure(options: &Render, document: &Document) -> Result<Exposure> {
    let mut exposure = Exposure { settings: document.scene.sampling.settings(options.seed), samples: DEFAULT_SAMPLES };
    if let Some(id) = &options.lesson
        && let lesson = &document.lessons[document.index_of(id)?].lesson
        && lesson.downcast::<Worksheet>().is_none()
        && let Some(of_lesson) = lesson.view().exposures.last()
    {
        for assignment in &options.set {
            match parse_assignment(assignment)?.0 {
                "paths" => exposure.samples = of_lesson.samples,
                "bounces" => exposure.settings.bounces = of_lesson.settings.bounces,
                "turning" => exposure.settings.hemisphere = of_lesson.settings.hemisphere,
                _ => {}
            }
        }
    }
    exposure.samples = options.spp.unwrap_or(exposure.samples);
    exposure.settings.bounces = options.bounces.or(exposure.settings.bounces);
    Ok(exposure)
}
