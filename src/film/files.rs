//! Writing files so that an old one is replaced only by a complete new one.

use std::io::{BufWriter, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use exr::prelude::{Encoding, ImageAttributes, IntegerBounds, Layer, LayerAttributes, SpecificChannels, WritableImage};
use glam::UVec2;

use super::Image;
use super::display::{Look, Srgb, develop};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Exr,
    Png,
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        match () {
            () if has_extension(path, "exr") => Ok(Self::Exr),
            () if has_extension(path, "png") => Ok(Self::Png),
            () => bail!("{}: the name of a picture must end in .exr or .png", path.display()),
        }
    }
}

fn open(path: &Path) -> Result<AtomicWriteFile> {
    ensure!(!path.is_dir(), "it is a folder");
    // A file is replaced by renaming another, which asks only the folder's permission.
    ensure!(!path.metadata().is_ok_and(|file| file.permissions().readonly()), "it is read-only");
    // Following a link replaces the file that it points to, and not the link.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let same_kind = has_extension(&target, &path.extension().unwrap_or_default().to_string_lossy());
    ensure!(same_kind || !path.is_symlink(), "it is a link to {}, which is another kind of file", target.display());
    Ok(AtomicWriteFile::open(target)?)
}

/// Fails now if writing to `path` would fail after a long render.
pub fn check_writable(path: &Path) -> Result<()> {
    open(path).and_then(|file| Ok(file.discard()?)).with_context(|| format!("cannot write {}", path.display()))
}

pub fn replace_file(path: &Path, write: impl FnOnce(&mut BufWriter<&mut AtomicWriteFile>) -> Result<()>) -> Result<()> {
    let attempt = || -> Result<()> {
        let mut file = open(path)?;
        let mut buffered = BufWriter::new(&mut file);
        write(&mut buffered)?;
        buffered.flush()?;
        drop(buffered);
        Ok(file.commit()?)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_text(path: &Path, text: &str) -> Result<()> {
    replace_file(path, |file| Ok(file.write_all(text.as_bytes())?))
}

/// An EXR gets the plain mean; a PNG gets it as `look` shows it.
pub fn write_picture(path: &Path, mean: &Image, look: &Look) -> Result<()> {
    match Format::of(path)? {
        Format::Exr => write_exr(path, mean),
        Format::Png => write_png(path, &develop(mean, look)),
    }
}

pub fn write_exr(path: &Path, image: &Image) -> Result<()> {
    replace_file(path, |file| encode_exr(image, file))
}

pub fn encode_exr(image: &Image, out: impl Write + Seek) -> Result<()> {
    let size = (image.size.x as usize, image.size.y as usize);
    let channels = SpecificChannels::rgb(|exr::math::Vec2(x, y)| -> (f32, f32, f32) {
        image.at(UVec2::new(x as u32, y as u32)).into()
    });
    // Blocks in order of their rows make equal pictures equal files.
    let layer = Layer::new(size, LayerAttributes::default(), Encoding::SMALL_LOSSLESS, channels);
    let file = exr::image::Image::new(ImageAttributes::new(IntegerBounds::from_dimensions(size)), layer);
    Ok(file.write().to_buffered(out)?)
}

pub fn write_png(path: &Path, image: &Image<Srgb>) -> Result<()> {
    let rgb: Vec<u8> = image.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    replace_file(path, |file| {
        let mut encoder = png::Encoder::new(file, image.size.x, image.size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        // Grain leaves little for a slower setting to find.
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        Ok(writer.finish()?)
    })
}
