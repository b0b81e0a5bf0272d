//! Draws a piece of the interface into an image, with no window and no GPU, so that an export is painted by the
//! same code as the screen.

use std::collections::HashMap;

use bevy_egui::egui::epaint::{ImageData, Primitive, Vertex};
use bevy_egui::egui::{Context, Pos2, RawInput, Rect, TextureId, Theme, Ui, ViewportId, vec2};
use glam::{I64Vec2, IVec2, UVec2, Vec2, Vec4};
use rayon::prelude::*;

use super::theme;
use crate::film::Image;
use crate::film::display::Srgb;

/// Corners snap to this many steps a pixel, so that two triangles never both cover a pixel on their common edge.
const SUBPIXELS: i64 = 256;
/// The rows that one thread draws at a time.
const BAND: usize = 32;

/// `pictures` are the textures `TextureId::User(0)` and on.
pub fn render(
    size: UVec2,
    pixels_per_point: f32,
    dark: bool,
    pictures: &[&Image<Srgb>],
    mut draw: impl FnMut(&mut Ui),
) -> Image<Srgb> {
    let (context, mut managed, mut shapes) = (Context::default(), HashMap::<TextureId, Image<Srgb>>::new(), Vec::new());
    theme::install(&context);
    context.set_theme(Theme::from_dark_mode(dark));
    // A plot learns its bounds and its labels' widths from the passes before.
    for pass in 0..4 {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(size.x as f32, size.y as f32) / pixels_per_point);
        let mut input = RawInput {
            screen_rect: Some(screen),
            time: Some(pass.into()),
            max_texture_side: Some(8192),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(pixels_per_point);
        let mut output = context.run_ui(input, &mut draw);
        for (id, delta) in
            output.textures_delta.set.iter().flat_map(|(id, deltas)| deltas.iter().map(move |delta| (*id, delta)))
        {
            let ImageData::Color(patch) = &delta.image;
            if delta.pos.is_none() {
                managed.insert(id, Image::filled(UVec2::new(patch.width() as u32, patch.height() as u32), [0; 4]));
            }
            let (texture, [x, y]) =
                (managed.get_mut(&id).expect("a texture is set before it is patched"), delta.pos.unwrap_or_default());
            for (row, texels) in
                texture.pixels.chunks_mut(texture.size.x as usize).skip(y).zip(patch.pixels.chunks(patch.width()))
            {
                row[x..].iter_mut().zip(texels).for_each(|(pixel, texel)| *pixel = texel.to_array());
            }
        }
        output.textures_delta.clear();
        shapes = output.shapes;
    }

    let (primitives, mut image) = (context.tessellate(shapes, pixels_per_point), Image::filled(size, [0, 0, 0, 255]));
    image.pixels.par_chunks_mut(BAND * size.x as usize).enumerate().for_each(|(band, pixels)| {
        let (top, rows) = ((band * BAND) as i64, (pixels.len() / size.x as usize) as i64);
        for clipped in &primitives {
            let Primitive::Mesh(mesh) = &clipped.primitive else { continue };
            let texture = match mesh.texture_id {
                TextureId::User(number) => pictures[number as usize],
                id => &managed[&id],
            };
            let [low, high] = [clipped.clip_rect.min, clipped.clip_rect.max]
                .map(|at| (Vec2::new(at.x, at.y) * pixels_per_point).round().as_i64vec2());
            let clip = [low.max(I64Vec2::new(0, top)), high.min(I64Vec2::new(size.x.into(), top + rows))];
            for triangle in mesh.indices.as_chunks::<3>().0 {
                let corners = triangle.map(|index| mesh.vertices[index as usize]);
                fill(corners, pixels_per_point, clip, texture, |at, color| {
                    let pixel = &mut pixels[((at.y - top) * i64::from(size.x) + at.x) as usize];
                    *pixel =
                        (color + levels(*pixel) * (1.0 - color.w / 255.0)).to_array().map(|level| (level + 0.5) as u8);
                });
            }
        }
    });
    image
}

fn levels(color: Srgb) -> Vec4 {
    Vec4::from_array(color.map(f32::from))
}

/// Gives `blend` each covered pixel with its colour, which is multiplied by its alpha, in sRGB levels as egui mixes them.
fn fill(
    mut corners: [Vertex; 3],
    pixels_per_point: f32,
    clip: [I64Vec2; 2],
    texture: &Image<Srgb>,
    mut blend: impl FnMut(I64Vec2, Vec4),
) {
    let place = |corner: Vertex| {
        (Vec2::new(corner.pos.x, corner.pos.y) * pixels_per_point * SUBPIXELS as f32)
            .clamp(Vec2::splat(-1e9), Vec2::splat(1e9))
            .round()
            .as_i64vec2()
    };
    let area = |[a, b, c]: [I64Vec2; 3]| (b - a).perp_dot(c - a);
    if area(corners.map(place)) < 0 {
        corners.swap(1, 2);
    }
    let ([a, b, c], whole) = (corners.map(place), area(corners.map(place)) as f32);
    let (low, high) = ((a.min(b).min(c) / SUBPIXELS).max(clip[0]), (a.max(b).max(c) / SUBPIXELS + 1).min(clip[1]));
    for pixel in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| I64Vec2::new(x, y))) {
        let edges = [[b, c], [c, a], [a, b]]
            .map(|[from, to]| (area([from, to, pixel * SUBPIXELS + SUBPIXELS / 2]), (to - from).to_array()));
        if edges.iter().all(|&(side, way)| side > 0 || (side == 0 && way > [0, 0])) {
            let (mut color, mut uv) = (Vec4::ZERO, Vec2::ZERO);
            for (corner, (side, _)) in corners.iter().zip(edges) {
                color += levels(corner.color.to_array()) * (side as f32 / whole);
                uv += Vec2::new(corner.uv.x, corner.uv.y) * (side as f32 / whole);
            }
            let at = uv * texture.size.as_vec2() - 0.5;
            let (texel, share) =
                (|x, y| levels(texture.clamped(at.floor().as_ivec2() + IVec2::new(x, y))), at - at.floor());
            blend(
                pixel,
                color / 255.0
                    * texel(0, 0).lerp(texel(1, 0), share.x).lerp(texel(0, 1).lerp(texel(1, 1), share.x), share.y),
            );
        }
    }
}
