//! The picture's place in the window, and what is painted there.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType, pos2};

use super::compare::Comparison;
use super::marks::{Mark, Window3d};
use super::probe_marks;
use super::slide::{self, Cell, Shot, Slide};
use super::theme::OVER_PICTURE;
use crate::app::measuring::Measuring;
use crate::app::probing::Probing;
use crate::app::scene::{Extracted, Visited};
use crate::app::session::{Session, Side, Tab, Words};
use crate::app::steps::Trying;
use crate::app::study::Study;
use crate::app::tracer::Tracer;
use crate::document::Entry;
use crate::lessons::kit::{Estimate, Figure, Ink, Overlay};

/// As laid out in this frame.
#[derive(Resource)]
pub struct Canvas {
    pub whole: Rect,
    pub pixels_per_point: f32,
    pub dark: bool,
    pub response: Option<Response>,
    cells: Vec<Cell>,
    /// One for each pane, once it has a picture.
    pub windows: Vec<Window3d>,
    /// That of the open lesson, and the lesson as it was when that was made.
    pub overlay: Option<(Entry, Overlay)>,
}

impl Default for Canvas {
    fn default() -> Self {
        let (response, cells, windows, overlay) = Default::default();
        Self { whole: Rect::ZERO, pixels_per_point: 1.0, dark: true, response, cells, windows, overlay }
    }
}

impl Canvas {
    /// The pane at this place, with its number.
    pub fn window_at(&self, pointer: Pos2) -> Option<(usize, &Window3d)> {
        self.windows.iter().enumerate().find(|(_, window)| window.rect.contains(pointer))
    }
}

pub fn lay_out(
    InMut(ui): InMut<Ui>,
    (mut canvas, mut session): (ResMut<Canvas>, ResMut<Session>),
    (extracted, tracer, text): (Res<Extracted>, Res<Tracer>, Res<Words>),
    open: Query<&Entry, With<Visited>>,
) {
    let (whole, response) = ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, text.get("canvas")));
    let (view, pixels_per_point) = (extracted.seen.view(session.shown), ui.pixels_per_point());
    let cells = slide::lay_out(whole, &view, pixels_per_point);
    session.pane_size = slide::pane_size(&cells, &view, pixels_per_point);

    // Until the tracer has caught up with another lesson's panes, nothing is shown in them.
    let request = tracer.frame.iter().map(|frame| &frame.request);
    let request = request.filter(|request| {
        request.view.panes.iter().map(|pane| pane.label).eq(view.panes.iter().map(|pane| pane.label))
    });
    let windows = request
        .flat_map(|request| cells.iter().map(|cell| Window3d::new(cell.picture, &request.scene.camera, request.size)))
        .collect();
    let overlay = open.single().ok().filter(|_| cells.len() == 1).map(|entry| {
        canvas
            .overlay
            .take()
            .filter(|(known, _)| known == entry)
            .unwrap_or_else(|| (entry.clone(), entry.lesson.overlay()))
    });
    *canvas = Canvas {
        whole,
        pixels_per_point,
        dark: ui.visuals().dark_mode,
        response: Some(response),
        cells,
        windows,
        overlay,
    };
}

pub fn paint(
    InMut(ui): InMut<Ui>,
    (mut slide, canvas, tracer): (ResMut<Slide>, Res<Canvas>, Res<Tracer>),
    (probing, measuring, comparison): (Res<Probing>, Res<Measuring>, Res<Comparison>),
    open: Query<(&Entry, &Trying), With<Visited>>,
    (study, session, text): (Res<Study>, Res<Session>, Res<Words>),
) {
    let (Some(frame), Some(window), open) = (&tracer.frame, canvas.windows.first(), open.single().ok()) else { return };
    let is_at_step = |(entry, trying): &(&Entry, &Trying)| {
        trying.is_begun
            && session.tab == Tab::Try
            && !session.picture_only
            && frame.request.scene.camera == entry.viewpoint()
    };
    let framed = open.filter(is_at_step).and_then(|(entry, trying)| trying.place_in(&*entry.lesson).frame());
    let middle = |[left, bottom, right, top]: [f32; 4]| {
        0.5 + 0.25 * glam::Vec2::new((left + right) / window.rect.aspect_ratio(), -bottom - top)
    };
    let (open, pointer) = (open.map(|(entry, _)| entry), canvas.response.as_ref().and_then(Response::hover_pos));
    let findings = open.and_then(|entry| study.findings_of(&*entry.lesson)).filter(|(_, is_current)| *is_current);
    let overlays = canvas.overlay.iter().flat_map(|(entry, overlay)| {
        let measured = findings.iter().map(|(findings, _)| &findings.report.overlay);
        [overlay].into_iter().chain(measured).flat_map(|overlay| lesson_marks(overlay, entry.setup.position))
    });
    let marks = overlays.chain(probe_marks::marks(&probing, window, session.side == Side::Probe)).collect();
    *slide = Slide {
        framed,
        text: open.map_or(**text, |entry| entry.lesson.text(text.language)),
        insets: findings.map(|(findings, _)| findings.report.insets.clone()).unwrap_or_default(),
        magnified: pointer
            .and_then(|at| Some(canvas.window_at(at)?.1.share(at)))
            .or(framed.map(middle))
            .unwrap_or(slide.magnified),
        marks,
        region: measuring.region.map(|(shares, pane)| {
            let reading = measuring.curve.as_ref().and_then(|curve| curve.readings.last());
            let mean = reading.map(|reading| {
                [0, 1, 2].map(|channel| Estimate { value: reading.mean[channel], error: reading.error[channel] })
            });
            let rect = Rect::from_min_max(pos2(shares.min.x, shares.min.y), pos2(shares.max.x, shares.max.y));
            (
                rect,
                pane,
                mean.map(|mean| format!("{}\n{}", text.get("region-mean"), Figure::from(mean).digits(4)))
                    .unwrap_or_default(),
            )
        }),
        wipe: comparison.wipe(),
    };
    let pictures = (0..canvas.cells.len()).filter_map(|pane| tracer.pane(pane)).collect();
    let shot =
        Shot { view: &frame.request.view, camera: &frame.request.scene.camera, pictures, pinned: comparison.texture() };
    slide.paint(ui, &canvas.cells, &shot);
}

fn lesson_marks(overlay: &Overlay, origin: glam::DVec3) -> impl Iterator<Item = Mark> {
    let lines = overlay.lines.iter().flat_map(move |(ink, points)| {
        let color = if *ink == Ink::Strong { Color32::WHITE } else { OVER_PICTURE.ink(*ink) };
        let legs = || points.windows(2).map(move |leg| [leg[0], leg[1]].map(|point| point + origin));
        let strokes = [Stroke::new(3.4, Color32::from_black_alpha(110)), Stroke::new(1.6, color)];
        strokes.map(|stroke| legs().map(move |ends| Mark::Line(ends, stroke))).into_iter().flatten()
    });
    lines.chain(overlay.labels.iter().map(move |(point, words)| Mark::Label(*point + origin, words.clone())))
}
