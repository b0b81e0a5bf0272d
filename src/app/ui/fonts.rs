//! The embedded fonts: Noto Sans and its companions for text, KaTeX's for formulas.

use std::sync::Arc;

use bevy_egui::egui::{FontData, FontDefinitions, FontFamily};

/// In the order in which a character is looked up. `scripts/subset_fonts.py` makes them.
pub const TEXT: [(&str, &[u8]); 6] = [
    ("Noto Sans", include_bytes!("../../../assets/fonts/NotoSans-subset.ttf")),
    ("Noto Sans CJK SC", include_bytes!("../../../assets/fonts/NotoSansCJKsc-subset.otf")),
    ("Noto Sans Arabic", include_bytes!("../../../assets/fonts/NotoSansArabic-subset.ttf")),
    ("Noto Sans Devanagari", include_bytes!("../../../assets/fonts/NotoSansDevanagari-subset.ttf")),
    ("Noto Sans Hebrew", include_bytes!("../../../assets/fonts/NotoSansHebrew-subset.ttf")),
    ("Noto Sans Thai", include_bytes!("../../../assets/fonts/NotoSansThai-subset.ttf")),
];

pub const MATHS: [&str; 8] = [
    "Main-Regular",
    "Main-Bold",
    "Math-Italic",
    "AMS-Regular",
    "Size1-Regular",
    "Size2-Regular",
    "Size3-Regular",
    "Size4-Regular",
];

pub fn maths_font(name: &str) -> Option<Vec<u8>> {
    ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{name}.ttf")).map(Into::into)
}

pub(super) fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    for (place, (name, bytes)) in TEXT.into_iter().enumerate() {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.entry(FontFamily::Proportional).or_default().insert(place, name.into());
        fonts.families.entry(FontFamily::Monospace).or_default().push(name.into());
    }
    for name in MATHS {
        fonts
            .font_data
            .insert(name.into(), Arc::new(FontData::from_owned(maths_font(name).expect("KaTeX has this font"))));
        fonts.families.insert(FontFamily::Name(name.into()), vec![name.into(), TEXT[0].0.into()]);
    }
    fonts
}

/// Keeps Chinese punctuation from starting a line. egui knows that rule only for Japanese marks,
/// so one of those, which the embedded font draws as nothing, goes before each.
pub(super) fn prose(text: &str) -> String {
    ['，', '：', '；', '？', '！', '）', '”']
        .into_iter()
        .fold(text.to_owned(), |text, mark| text.replace(mark, &format!("\u{303b}{mark}")))
}
