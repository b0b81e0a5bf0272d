//! The marks of the diagram.

use anyhow::Result;

use super::Reader;
use super::entries::Entries;
use crate::lessons::kit::Ink;
use crate::lessons::worksheet::keys;
use crate::lessons::worksheet::setting::Setting;
use crate::lessons::worksheet::sheet::{Draws, Stroke};

const INKS: [Ink; 6] = [Ink::Strong, Ink::Faint, Ink::Sun, Ink::Red, Ink::Green, Ink::Blue];

impl Reader<'_> {
    pub(super) fn mark(&mut self, entries: &Entries) -> Result<()> {
        let (kind, mut known) = (keys::DRAWS[entries.one_of("kind", keys::DRAWS)?.unwrap_or(0)], self.slider_names());
        let draws = match kind {
            "line" => Draws::Line,
            "dashed" => Draws::Dashed,
            "arrow" => Draws::Arrow,
            "area" => Draws::Area,
            "curve" => Draws::Curve,
            "circle" => Draws::Circle(entries.needed_formula("radius", &known)?),
            "dot" => Draws::Dot(entries.needed_formula("radius", &known)?),
            "tex" => Draws::Tex(entries.needed_text("text")?.leak()),
            "value" => Draws::Value {
                before: entries.text("text")?.unwrap_or_default(),
                value: entries.needed_formula("value", &known)?,
                unit: entries.text("unit")?.unwrap_or_default(),
            },
            _ => {
                let is_single =
                    |&place: &usize| matches!(self.sheet.sliders[place].start, Setting::Number(_) | Setting::Count(_));
                let place = entries.one_of("slider", &known)?.filter(is_single);
                Draws::Grip(place.ok_or_else(|| entries.must_be("slider", "the name of a slider of one number"))?)
            }
        };
        known.extend((kind == "curve").then_some("t"));
        let points = if let Draws::Line | Draws::Dashed | Draws::Arrow | Draws::Area = draws {
            let points = entries.list("points")?.filter(|points| points.len() > 1);
            let points = points.ok_or_else(|| entries.must_be("points", "a list such as [[10, 5], [90, 5]]"))?;
            points.iter().map(|point| entries.point_from("points", point, &known)).collect::<Result<_>>()?
        } else {
            vec![entries.point("at", &known)?.ok_or_else(|| entries.must_be("at", "[x, y]"))?]
        };
        self.sheet.marks.push(Stroke { ink: INKS[entries.one_of("ink", keys::INKS)?.unwrap_or(0)], points, draws });
        Ok(())
    }
}
