//! Colours, sizes and spacing, in a dark and a light theme.

use bevy_egui::egui::style::ScrollStyle;
use bevy_egui::egui::{Color32, Context, FontId, Id, Stroke, Style, TextStyle, Theme, Ui, vec2};

use super::fonts;
use crate::app::preferences::Preferences;
use crate::lessons::kit::Ink;

pub struct Colors {
    pub backdrop: Color32,
    pub panel: Color32,
    pub card: Color32,
    pub control: Color32,
    pub text: Color32,
    pub strong: Color32,
    pub faint: Color32,
    pub accent: Color32,
    pub selection: Color32,
    pub red: Color32,
    pub green: Color32,
    pub blue: Color32,
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const DARK: Colors = Colors {
    backdrop: hex(0x0f1115),
    panel: hex(0x191c22),
    card: hex(0x22262e),
    control: hex(0x323843),
    text: hex(0xc9ced8),
    strong: hex(0xffffff),
    faint: hex(0x8c94a3),
    accent: hex(0xf2b24c),
    selection: hex(0x6b4d1c),
    red: hex(0xf07a6e),
    green: hex(0x74c98a),
    blue: hex(0x6cb2f5),
};

const LIGHT: Colors = Colors {
    backdrop: hex(0xe2e0db),
    panel: hex(0xfbfaf7),
    card: hex(0xf0eee8),
    control: hex(0xdedbd2),
    text: hex(0x2b2e35),
    strong: hex(0x000000),
    faint: hex(0x656a74),
    accent: hex(0xa85f00),
    selection: hex(0xf5d39a),
    red: hex(0xc23a2c),
    green: hex(0x1f7f3c),
    blue: hex(0x1c66b8),
};

impl Colors {
    pub fn ink(&self, ink: Ink) -> Color32 {
        match ink {
            Ink::Strong => self.text,
            Ink::Faint => self.faint,
            Ink::Sun => self.accent,
            Ink::Red => self.red,
            Ink::Green => self.green,
            Ink::Blue => self.blue,
        }
    }
}

/// Pictures look the same in both themes, and so does what is drawn over them.
pub const OVER_PICTURE: &Colors = &DARK;

pub fn colors(ui: &Ui) -> &'static Colors {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub fn install(context: &Context) {
    context.set_fonts(fonts::definitions());
    context.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    context.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
}

/// False in the first frame, before egui has loaded the fonts.
pub fn prepare(ui: &mut Ui, preferences: &mut Preferences) -> bool {
    let context = ui.ctx().clone();
    let ready = context.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(Id::new("theme ready")), true));
    if !ready {
        install(&context);
        context.options_mut(|options| {
            options.max_passes = std::num::NonZeroUsize::MIN;
            // egui times a click by frames, so one slow frame would lose it.
            options.input_options.max_click_duration = f64::INFINITY;
        });
        context.set_zoom_factor(preferences.zoom);
        context.request_repaint();
    } else {
        preferences.zoom = context.zoom_factor();
    }
    context.set_theme(Theme::from_dark_mode(preferences.dark));
    ui.set_style(context.global_style());
    ready
}

fn apply(style: &mut Style, colors: &Colors) {
    let sizes =
        [(TextStyle::Small, 11.5), (TextStyle::Body, 13.5), (TextStyle::Button, 13.0), (TextStyle::Heading, 18.0)];
    style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
    style.text_styles.insert(TextStyle::Monospace, FontId::monospace(11.5));
    style.spacing.item_spacing = vec2(6.0, 4.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.interact_size = vec2(44.0, 20.0);
    style.spacing.slider_rail_height = 4.0;
    style.spacing.tooltip_width = 320.0;
    style.spacing.scroll = ScrollStyle { floating_allocated_width: 10.0, ..ScrollStyle::thin() };
    style.interaction.selectable_labels = false;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (colors.panel, colors.panel);
    (visuals.faint_bg_color, visuals.extreme_bg_color, visuals.code_bg_color) = (colors.card, colors.card, colors.card);
    (visuals.error_fg_color, visuals.weak_text_color) = (colors.red, Some(colors.faint));
    visuals.selection.bg_fill = colors.selection;
    visuals.selection.stroke = Stroke::new(1.0, colors.strong);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, colors.control);
    widgets.noninteractive.fg_stroke.color = colors.text;
    (widgets.inactive.bg_fill, widgets.inactive.weak_bg_fill) = (colors.control, colors.control);
    widgets.inactive.fg_stroke.color = colors.text;
    widgets.active.fg_stroke.color = colors.strong;
    for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active, &mut widgets.open] {
        state.corner_radius = 4.into();
    }
}
