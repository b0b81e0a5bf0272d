//! Reads the picture of an image sky: Radiance `.hdr`, or OpenEXR.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use exr::prelude::{MetaData, read_first_rgba_layer_from_file};
use glam::{UVec2, Vec4};
use image::codecs::hdr::HdrDecoder;
use image::{DynamicImage, ImageDecoder};

use crate::film::files::has_extension;
use crate::transport::light::Panorama;

/// So many take 1 GiB.
const MAX_TEXELS: u64 = 1 << 26;
const MAX_SIDE: u64 = 16_384;

pub fn read(path: &Path) -> Result<Panorama> {
    let read = match () {
        () if has_extension(path, "hdr") => read_hdr,
        () if has_extension(path, "exr") => read_exr,
        () => bail!("{}: a sky must be an .hdr or .exr file, which can hold light brighter than white", path.display()),
    };
    let (size, texels) = read(path).with_context(|| format!("cannot read {} as a sky", path.display()))?;
    Ok(Panorama::new(size, texels))
}

fn checked_size(width: u64, height: u64) -> Result<UVec2> {
    ensure!(width > 0 && height > 0, "it has no pixels");
    ensure!(
        width.max(height) <= MAX_SIDE && width * height <= MAX_TEXELS,
        "it is {width} × {height} pixels, and the limit is {MAX_SIDE} a side and {MAX_TEXELS} in all; \
         use a smaller version, such as 8192 × 4096"
    );
    Ok(UVec2::new(width as u32, height as u32))
}

fn read_hdr(path: &Path) -> Result<(UVec2, Vec<Vec4>)> {
    let decoder = HdrDecoder::with_strictness(BufReader::new(File::open(path)?), false)?;
    let size = checked_size(decoder.dimensions().0.into(), decoder.dimensions().1.into())?;
    let image = DynamicImage::from_decoder(decoder).context("it is damaged or cut short")?.into_rgb32f();
    Ok((size, image.pixels().map(|&image::Rgb([red, green, blue])| Vec4::new(red, green, blue, 0.0)).collect()))
}

fn read_exr(path: &Path) -> Result<(UVec2, Vec<Vec4>)> {
    for header in MetaData::read_from_file(path, false)?.headers {
        checked_size(header.layer_size.width() as u64, header.layer_size.height() as u64)?;
    }
    let image = read_first_rgba_layer_from_file(
        path,
        |size, _| (size.width(), vec![Vec4::ZERO; size.area()]),
        |(width, texels), at, (red, green, blue, _): (f32, f32, f32, f32)| {
            texels[at.y() * *width + at.x()] = Vec4::new(red, green, blue, 0.0);
        },
    );
    let (width, texels) =
        image.context("it is damaged, or lacks the channels R, G and B")?.layer_data.channel_data.pixels;
    Ok((UVec2::new(width as u32, (texels.len() / width) as u32), texels))
}
