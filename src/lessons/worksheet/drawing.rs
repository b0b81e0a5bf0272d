//! A worksheet's diagram, and the outlines of its regions in the picture.

use glam::DVec3;

use super::formula::Formula;
use super::setting::Setting;
use super::sheet::{Draws, Measuring, Sheet, Stroke};
use super::state::State;
use crate::lessons::kit::{Diagram, Ink, Overlay, Span, amount};
use crate::scene::Camera;

impl Sheet {
    pub fn diagram(&self, state: &State) -> Diagram {
        self.marks.iter().fold(Diagram::default(), |diagram, stroke| self.draw(diagram, stroke, state))
    }

    fn draw(&self, diagram: Diagram, Stroke { ink, points, draws }: &Stroke, state: &State) -> Diagram {
        // `name` stands for `value` here. A point far off the canvas would make a dashed line of countless dashes.
        let place = |point: &[Formula; 2], (name, value): (&str, f64)| {
            let of_name = |each: &str| if each == name { DVec3::splat(value) } else { self.named(each, state) };
            point.each_ref().map(|part| (part.value(&of_name).x as f32).clamp(-1e3, 1e3))
        };
        let (ink, all) = (*ink, Vec::from_iter(points.iter().map(|point| place(point, ("", 0.0)))));
        let size = |radius| (self.number(radius, state) as f32).abs().min(1e3);
        match draws {
            Draws::Curve => {
                let points = (0..=96).map(|step| place(&points[0], ("t", f64::from(step) / 96.0)));
                diagram.line(ink, points.filter(|point| point.iter().all(|part| part.is_finite())))
            }
            // So a mark can be left out where it has no meaning, as a refracted ray past the critical angle.
            _ if all.as_flattened().iter().any(|part| part.is_nan()) => diagram,
            Draws::Line => diagram.line(ink, all),
            Draws::Dashed => diagram.dashed(ink, all),
            Draws::Arrow => diagram.arrow(ink, all),
            Draws::Area => diagram.area(ink, all),
            Draws::Circle(radius) => diagram.circle(ink, all[0], size(radius)),
            Draws::Dot(radius) => diagram.dot(ink, all[0], size(radius)),
            Draws::Tex(tex) => diagram.formula(ink, all[0], tex),
            Draws::Value { before, value, unit } => {
                let value = self.number(value, state) * if unit == "%" { 100.0 } else { 1.0 };
                diagram.label(ink, all[0], format!("{before}{}", amount(value, unit)))
            }
            &Draws::Grip(slider) => {
                let (slider, setting) = (&self.sliders[slider], &state.settings[slider]);
                let ([low, high], is_whole) = (slider.spec.slider, matches!(setting, Setting::Count(_)));
                let span = if slider.spec.logarithmic && low > 0.0 {
                    Span::Logarithmic(low, high)
                } else {
                    Span::Even(low, high)
                };
                let value = |share| if is_whole { span.value(share).round() } else { span.value(share) };
                diagram.grip((slider.name, setting.in_formulas().x), span, |share| {
                    place(&points[0], (slider.name, value(share)))
                })
            }
        }
    }

    /// Only readouts of the scene as it is seen are outlined.
    pub fn outlines(&self, camera: &Camera, state: &State) -> Overlay {
        let shown = self.measures.iter().filter(|measure| measure.is_readout && measure.set.is_empty());
        let lines = shown.filter_map(|measure| {
            let Measuring::Picture { region: Some(region), .. } = &measure.kind else { return None };
            let (meter, size) = self.aimed(region, camera, state).filter(|_| region.from.is_none())?;
            let [right, up] = [meter.right() * size.x, meter.right().cross(meter.forward()) * size.y];
            let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)];
            Some((Ink::Blue, corners.map(|(x, y)| meter.look_at + right * x + up * y).into()))
        });
        Overlay { lines: lines.collect(), ..Overlay::default() }
    }
}
