//! Markdown, with formulas in its lines. Each paragraph is one run of text, so lines break only between words.

use std::sync::Arc;

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{
    Color32, ColorImage, FontId, Id, Image, Label, TextStyle, TextureHandle, TextureOptions, Ui, vec2,
};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::fonts::prose;
use super::formula;
use super::theme::colors;
use crate::scene::{SceneAssets, TexturePicture};
use crate::transport::textures::Bitmap;

/// Two of these, unseen and spaced apart, keep a formula's place. In the text itself a tilde stands for it.
const ROOM: char = '\u{ac}';
const LIST_INDENT: f32 = 20.0;

#[derive(Default)]
struct Paragraph {
    bullet: Option<String>,
    job: LayoutJob,
    formulas: Vec<String>,
}

pub fn show(ui: &mut Ui, source: &str, assets: &SceneAssets) {
    let plain = TextFormat::simple(TextStyle::Body.resolve(ui.style()), colors(ui).text);
    let (mut paragraph, mut format, mut number) = (Paragraph::default(), plain.clone(), None);
    for event in Parser::new_ext(source, Options::ENABLE_MATH) {
        match event {
            Event::Start(Tag::List(first)) => {
                std::mem::take(&mut paragraph).show(ui);
                number = first;
            }
            Event::Start(Tag::Heading { .. }) => {
                ui.add_space(6.0);
                format = TextFormat::simple(FontId::proportional(14.5), colors(ui).accent);
            }
            Event::Start(Tag::CodeBlock(_)) => format.font_id = FontId::monospace(12.0),
            Event::Start(Tag::Image { dest_url, .. }) => {
                std::mem::take(&mut paragraph).show(ui);
                assets.texture(&dest_url).into_iter().for_each(|picture| show_picture(ui, picture));
                format = TextFormat::simple(FontId::proportional(12.0), colors(ui).faint);
            }
            Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::Image) => {
                std::mem::take(&mut paragraph).show(ui);
                format = plain.clone();
            }
            Event::DisplayMath(tex) => {
                std::mem::take(&mut paragraph).show(ui);
                formula::display(ui, &tex);
            }
            Event::HardBreak => paragraph.job.append("\n", 0.0, format.clone()),
            Event::Rule => _ = ui.separator(),
            Event::Start(Tag::Item) => {
                paragraph.bullet = Some(number.map_or("•".into(), |number| format!("{number}.")));
                number = number.map(|number| number + 1);
            }
            Event::Start(Tag::Strong | Tag::Emphasis) => format.color = colors(ui).strong,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => format = plain.clone(),
            Event::End(TagEnd::Paragraph | TagEnd::Item) => std::mem::take(&mut paragraph).show(ui),
            Event::Text(words) | Event::InlineHtml(words) => {
                paragraph.job.append(&prose(&words).replace(ROOM, "~"), 0.0, format.clone())
            }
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

fn show_picture(ui: &mut Ui, picture: &TexturePicture) {
    const LONGEST_SIDE: u32 = 2048;
    // The bitmap is kept with its texture, so that another one at the same path is noticed.
    let (id, bitmap) = (Id::new(&picture.path), &picture.bitmap);
    let known = ui
        .data(|data| data.get_temp::<(Arc<Bitmap>, TextureHandle)>(id))
        .filter(|(known, _)| Arc::ptr_eq(known, bitmap));
    let (_, texture) = known.unwrap_or_else(|| {
        let (size, pixels) = bitmap.at_most(LONGEST_SIDE);
        let image = ColorImage::from_rgba_unmultiplied([size.x as usize, size.y as usize], pixels.as_flattened());
        let loaded = (bitmap.clone(), ui.ctx().load_texture("picture", image, TextureOptions::LINEAR));
        ui.data_mut(|data| data.insert_temp(id, loaded.clone()));
        loaded
    });
    ui.add(Image::new(&texture).max_width(ui.available_width()));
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
