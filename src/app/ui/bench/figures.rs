//! A material's lobe in three dimensions, and its samples over its pdf.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::*;
use glam::{Mat3, Quat, UVec2, Vec3};

use crate::app::ui::theme::{OVER_PICTURE, colors};
use crate::app::ui::widgets::{paint_pixels, row};
use crate::film::Image as Pixels;
use crate::film::display::{Palette, Srgb};
use crate::lessons::kit::Figure;
use crate::math::{LUMINANCE, Portable, lanes};
use crate::scene::{Code, Material};
use crate::text::Text;
use crate::transport::bsdf::{Bsdf, ShadingPoint};
use crate::transport::examination::random_packs;

/// The lobe's grid: rings about the mirror direction, and the points of each.
const RINGS: usize = 56;
const SPOKES: usize = 48;
const MAP_SIDE: u32 = 96;
const POINTS: usize = 250;

pub struct Figures {
    /// Of `wo`, in degrees.
    angle: f32,
    /// From where the lobe is seen, in radians.
    orbit: Vec2,
    drawn: Option<((String, f32), Drawn)>,
}

impl Default for Figures {
    fn default() -> Self {
        Self { angle: 45.0, orbit: vec2(0.35, 0.4), drawn: None }
    }
}

struct Drawn {
    /// Directions times f·cosθ, over the largest of that.
    lobe: Vec<Vec3>,
    peak: f32,
    map: Pixels<Srgb>,
    /// On the unit disc.
    points: Vec<Vec2>,
}

impl Drawn {
    fn of(bsdf: &dyn Bsdf<Portable>, wo: Vec3) -> Self {
        let about_mirror = Quat::from_rotation_arc(Vec3::Z, Vec3::new(-wo.x, -wo.y, wo.z));
        let vertex = |place: usize| {
            // The rings are closest where a narrow lobe is.
            let (polar, azimuth) =
                (PI * ((place / SPOKES) as f32 / RINGS as f32).powi(2), TAU * (place % SPOKES) as f32 / SPOKES as f32);
            let wi = about_mirror * (glam::Vec2::from_angle(azimuth) * polar.sin()).extend(polar.cos());
            wi * bsdf.evaluate(lanes(wi)).first().dot(LUMINANCE)
        };
        let lobe = Vec::from_iter((0..(RINGS + 1) * SPOKES).map(vertex));
        let peak = lobe.iter().map(|vertex| vertex.length()).fold(0.0, f32::max);

        // Lambert's azimuthal projection keeps areas, so the points are as dense as the map is bright.
        let density = |place: u32| {
            let on_disc =
                (UVec2::new(place % MAP_SIDE, place / MAP_SIDE).as_vec2() + 0.5) * (2.0 / MAP_SIDE as f32) - 1.0;
            let cos = (1.0 - on_disc.length_squared()).max(1e-3);
            bsdf.pdf(lanes((on_disc * (1.0 + cos).sqrt()).extend(cos).normalize())).first()
        };
        let densities =
            Pixels { size: UVec2::splat(MAP_SIDE), pixels: (0..MAP_SIDE * MAP_SIDE).map(density).collect() };
        let map = Palette::Heat.paint(&densities, 1.25 * densities.pixels.iter().copied().fold(1e-9, f32::max));
        let samples = random_packs(0).take(POINTS).map(|[u, v, lobe]| bsdf.sample([u, v], lobe));
        let points = samples.filter(|sample| sample.pdf.first() > 0.0).map(|sample| sample.wi.first());
        let points = points.map(|wi| vec2(wi.x, wi.y) / (1.0 + wi.z).sqrt()).collect();
        Self { lobe: lobe.into_iter().map(|vertex| vertex / peak.max(1e-30)).collect(), peak, map, points }
    }
}

impl Figures {
    pub fn show(&mut self, ui: &mut Ui, source: &str, text: &Text) {
        let wanted = (source.to_owned(), self.angle);
        let wo = Vec3::new(-self.angle.to_radians().sin(), 0.0, self.angle.to_radians().cos());
        self.drawn.take_if(|(known, _)| *known != wanted);
        let draw = || {
            Material::Code(Code::running(source))
                .with_bsdf(ShadingPoint::facing(lanes(wo), 1.0), |bsdf| Drawn::of(bsdf, wo))
        };
        let (_, drawn) = self.drawn.get_or_insert_with(|| (wanted, draw()));
        let has_sampler = Code::running(source).shader().is_ok_and(|shader| shader.sampler.is_some());
        let side = (0.5 * ui.available_width() - 4.0).min(150.0);
        let caption = |ui: &mut Ui, words: String, tip: &str| {
            ui.label(RichText::new(words).size(12.0).weak()).on_hover_text(text.tip(tip))
        };
        ui.columns(2, |columns| {
            let (rect, response) = columns[0].allocate_exact_size(Vec2::splat(side), Sense::drag());
            self.orbit += 0.012 * response.on_hover_cursor(CursorIcon::Grab).drag_delta();
            self.orbit.y = self.orbit.y.clamp(0.0, 1.5);
            paint_lobe(&columns[0], rect, drawn, wo, self.orbit);
            caption(
                &mut columns[0],
                text.with("bench-lobe", &[("value", Figure::from(drawn.peak).digits(3))]),
                "bench-lobe",
            );
            let (rect, _) = columns[1].allocate_exact_size(Vec2::splat(side), Sense::hover());
            paint_points(&columns[1], rect, drawn);
            caption(
                &mut columns[1],
                text.get(if has_sampler { "bench-points" } else { "bench-by-cosine" }),
                "bench-points",
            );
        });
        let (slider, label) =
            (Slider::new(&mut self.angle, 0.0..=89.0).suffix("°").max_decimals(0), std::cell::Cell::new(Id::NULL));
        let name = |ui: &mut Ui| label.set(ui.label(text.get("bench-view-angle")).id);
        row(ui, name, |ui| ui.horizontal(|ui| ui.add(slider)).inner).labelled_by(label.get());
    }
}

fn paint_lobe(ui: &Ui, rect: Rect, drawn: &Drawn, wo: Vec3, orbit: Vec2) {
    let (painter, colors) = (ui.painter_at(rect), colors(ui));
    // To the right, away from the viewer, and up.
    let to_view = Mat3::from_rotation_x(orbit.y) * Mat3::from_rotation_z(orbit.x);
    let on_screen = |point: Vec3| {
        let seen = to_view * point;
        rect.center() + rect.width() * vec2(0.47 * seen.x, 0.2 * orbit.y.cos() - 0.47 * seen.z)
    };
    painter.rect_filled(rect, 6.0, colors.card);
    let ground = (0..48).map(|step| on_screen(glam::Vec2::from_angle(TAU * step as f32 / 48.0).extend(0.0)));
    painter.add(Shape::convex_polygon(
        ground.collect(),
        colors.control.gamma_multiply(0.6),
        Stroke::new(1.0, colors.control),
    ));

    let corners = |place: usize| {
        let next = place - place % SPOKES + (place + 1) % SPOKES;
        [place, next, next + SPOKES, place + SPOKES].map(|corner| drawn.lobe[corner])
    };
    let mut quads = Vec::from_iter(
        (0..RINGS * SPOKES).map(corners).filter(|quad| quad.iter().any(|corner| corner.length() > 1e-3)),
    );
    let depth = |quad: &[Vec3; 4]| (to_view * quad.iter().sum::<Vec3>()).y;
    quads.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
    let mut mesh = Mesh::default();
    for quad @ [a, b, c, d] in quads {
        let normal = (to_view * (c - a).cross(d - b)).normalize_or_zero();
        let light = (normal * -normal.y.signum()).dot(Vec3::new(-0.4, -0.7, 0.6)).max(0.0);
        let (first, color) = (
            mesh.vertices.len() as u32,
            Color32::BLACK.lerp_to_gamma(OVER_PICTURE.accent, (0.35 + 0.65 * light).min(1.0)),
        );
        quad.into_iter().for_each(|corner| mesh.colored_vertex(on_screen(corner), color));
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
    painter.add(mesh);
    painter.extend(Shape::dashed_line(
        &[on_screen(Vec3::ZERO), on_screen(1.1 * Vec3::Z)],
        Stroke::new(1.0, colors.faint),
        3.0,
        3.0,
    ));
    painter.line_segment([on_screen(Vec3::ZERO), on_screen(0.85 * wo)], Stroke::new(1.5, colors.blue));
    painter.text(on_screen(0.85 * wo), Align2::CENTER_BOTTOM, "wo", FontId::proportional(11.0), colors.blue);
}

fn paint_points(ui: &Ui, rect: Rect, drawn: &Drawn) {
    let (painter, radius) = (ui.painter_at(rect.expand(2.0)), 0.5 * rect.width());
    paint_pixels(ui, ui.id().with("pdf"), &drawn.map, rect, TextureOptions::LINEAR);
    // A wide ring hides the corners, which are no directions.
    painter.circle_stroke(rect.center(), radius, Stroke::new(0.5 * radius, colors(ui).panel));
    for &point in &drawn.points {
        painter.circle(
            rect.center() + radius * point,
            0.9,
            Color32::WHITE,
            Stroke::new(0.5, Color32::from_black_alpha(140)),
        );
    }
}
