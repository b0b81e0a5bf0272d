//! The editor of WGSL, with colours, line numbers and the place of an error.

use std::ops::Range;

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::*;

use crate::app::ui::fonts::prose;
use crate::app::ui::theme::colors;
use crate::scene::Code;
use crate::text::Text;
use crate::wgsl::{MAX_SOURCE_BYTES, Shader, Token, tokens};

const KEYWORDS: [&str; 19] = [
    "alias",
    "break",
    "case",
    "const",
    "continue",
    "continuing",
    "default",
    "else",
    "false",
    "fn",
    "for",
    "if",
    "let",
    "loop",
    "return",
    "switch",
    "true",
    "var",
    "while",
];
const GUTTER: i8 = 30;
const FONT: FontId = FontId::monospace(12.0);

pub fn show(ui: &mut Ui, code: &mut Code, text: &Text) {
    let (mut typed, colors) = (code.typed().to_owned(), colors(ui));
    let fault = Shader::of(&typed).err();
    if let Some(fault) = &fault {
        let words = [fault.words(&typed, text), text.get("bench-last-good")];
        Panel::bottom(ui.id().with("fault"))
            .frame(Frame::new().inner_margin(Margin::symmetric(0, 3)))
            .resizable(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let shortened = String::from_iter(words[0].chars().take(300));
                ui.add(Label::new(RichText::new(prose(&shortened)).color(colors.red).size(12.5)).wrap());
                ui.label(RichText::new(&words[1]).size(12.0).weak());
            });
    }
    let (line, span) = fault.map(|fault| (fault.line(&typed), fault.span)).unwrap_or_default();
    let mut layouter = |ui: &Ui, source: &dyn TextBuffer, width: f32| {
        let mut job = highlighted(ui, source.as_str(), &span);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let room = ui.available_size();
    let area = ScrollArea::vertical().id_salt("source").auto_shrink(false);
    area.show(ui, |ui| {
        let frame = Frame::new().fill(colors.card).corner_radius(4).inner_margin(Margin {
            left: GUTTER,
            right: 4,
            top: 4,
            bottom: 4,
        });
        let editor = TextEdit::multiline(&mut typed)
            .id_salt("editor")
            .code_editor()
            .font(FONT)
            .layouter(&mut layouter)
            .frame(frame);
        // Room to paste too much, and to be told so.
        let output = editor
            .char_limit(4 * MAX_SOURCE_BYTES)
            .desired_width(f32::INFINITY)
            .min_size(room - vec2(12.0, 2.0))
            .show(ui);
        output.response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, text.get("bench-editor")));
        let mut number = 1;
        let mut starts_a_line = true;
        for row in &output.galley.rows {
            let place = row.rect().translate(output.galley_pos.to_vec2());
            if number == line {
                let band = Rect::from_x_y_ranges(output.response.rect.x_range(), place.y_range());
                ui.painter().rect_filled(band, 0.0, colors.red.gamma_multiply(0.14));
            }
            if starts_a_line && ui.is_rect_visible(place.expand(1.0)) {
                let color = if number == line { colors.red } else { colors.faint.gamma_multiply(0.7) };
                ui.painter().text(pos2(output.galley_pos.x - 7.0, place.top()), Align2::RIGHT_TOP, number, FONT, color);
            }
            (number, starts_a_line) = (number + usize::from(row.ends_with_newline), row.ends_with_newline);
        }
    });
    if typed != code.typed() {
        code.edit(&typed);
    }
}

/// `fault` is underlined.
fn highlighted(ui: &Ui, source: &str, fault: &Range<usize>) -> LayoutJob {
    let (mut job, colors) = (LayoutJob::default(), colors(ui));
    for (token, span) in tokens(source) {
        let word = &source[span.clone()];
        let is_sized = |start: &str| word.strip_prefix(start).is_some_and(|rest| rest.starts_with(['2', '3', '4']));
        let color = match token {
            Token::Comment => colors.faint,
            Token::Number => colors.green,
            Token::Word if KEYWORDS.contains(&word) => colors.accent,
            Token::Word if ["f32", "i32", "u32", "bool"].contains(&word) || is_sized("vec") || is_sized("mat") => {
                colors.blue
            }
            Token::Word if source[span.end..].starts_with('(') => colors.strong,
            Token::Word | Token::Other => colors.text,
        };
        let underline =
            if fault.contains(&span.start) && fault.len() < 80 { Stroke::new(1.0, colors.red) } else { Stroke::NONE };
        job.append(word, 0.0, TextFormat { underline, ..TextFormat::simple(FONT, color) });
    }
    job
}
