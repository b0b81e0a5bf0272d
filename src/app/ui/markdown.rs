//! Paragraphs and lists with formulas in their lines. Each paragraph is one run of text, so lines break only between words.

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{Color32, FontId, Label, TextStyle, Ui, vec2};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::fonts::prose;
use super::formula;
use super::theme::colors;

/// Two of these, unseen and spaced apart, keep a formula's place. No lesson's own text has it.
const ROOM: char = '\u{ac}';
const LIST_INDENT: f32 = 20.0;

#[derive(Default)]
struct Paragraph {
    bullet: Option<String>,
    job: LayoutJob,
    formulas: Vec<String>,
}

pub fn show(ui: &mut Ui, source: &str) {
    let plain = TextFormat::simple(TextStyle::Body.resolve(ui.style()), colors(ui).text);
    let (mut paragraph, mut format, mut number) = (Paragraph::default(), plain.clone(), None);
    for event in Parser::new_ext(source, Options::ENABLE_MATH) {
        match event {
            Event::Start(Tag::List(first)) => number = first,
            Event::Start(Tag::Item) => {
                paragraph.bullet = Some(number.map_or("•".into(), |number| format!("{number}.")));
                number = number.map(|number| number + 1);
            }
            Event::Start(Tag::Strong | Tag::Emphasis) => format.color = colors(ui).strong,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => format = plain.clone(),
            Event::End(TagEnd::Paragraph | TagEnd::Item) => std::mem::take(&mut paragraph).show(ui),
            Event::Text(words) => paragraph.job.append(&prose(&words), 0.0, format.clone()),
            Event::SoftBreak => paragraph.job.append(" ", 0.0, format.clone()),
            Event::Code(code) => {
                paragraph.job.append(&code, 0.0, TextFormat { font_id: FontId::monospace(12.0), ..format.clone() })
            }
            Event::InlineMath(tex) => {
                let own_width = ui.fonts_mut(|fonts| fonts.glyph_width(&plain.font_id, ROOM));
                let unseen = TextFormat { color: Color32::TRANSPARENT, ..plain.clone() };
                let gap = formula::inline_width(ui, &tex) - 2.0 * own_width;
                paragraph.job.append(&ROOM.to_string(), 0.0, unseen.clone());
                paragraph.job.append(&ROOM.to_string(), gap, unseen);
                paragraph.formulas.push(tex.into_string());
            }
            _ => {}
        }
    }
}

impl Paragraph {
    fn show(mut self, ui: &mut Ui) {
        if self.job.is_empty() {
            return;
        }
        ui.horizontal_top(|ui| {
            if let Some(bullet) = self.bullet {
                let start = ui.cursor().left();
                ui.label(bullet);
                ui.add_space((start + LIST_INDENT - ui.cursor().left()).max(0.0));
            }
            self.job.wrap.max_width = ui.available_width();
            let galley = ui.painter().layout_job(self.job);
            let corner = ui.add(Label::new(galley.clone())).rect.min;
            let places = galley.rows.iter().flat_map(|row| {
                let rooms = row.glyphs.iter().filter(|glyph| glyph.chr == ROOM);
                rooms.map(move |glyph| corner + row.pos.to_vec2() + vec2(glyph.pos.x, glyph.pos.y))
            });
            places.step_by(2).zip(&self.formulas).for_each(|(on_baseline, tex)| formula::inline(ui, tex, on_baseline));
        });
    }
}
