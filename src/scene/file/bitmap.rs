//! Finds and decodes the pictures that materials name.

use std::borrow::Cow;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use glam::UVec2;
use image::{DynamicImage, ImageFormat, ImageReader};
use rayon::prelude::*;

use super::source::read_bytes;
use crate::scene::locate;
use crate::transport::textures::Bitmap;

const MAX_SIDE: u32 = 16_384;
const MAX_FILE_BYTES: u64 = 512 << 20;
/// Of all the pictures of one model. At four bytes each they take 4 GiB.
const MAX_TEXELS: u64 = 1 << 30;

pub enum EncodedImage {
    File(PathBuf),
    /// With its name, for messages.
    Embedded(String, Result<Vec<u8>>),
}

/// The file that a model's author meant. Their folders are seldom there, and Windows does not mind the case of letters.
pub fn find(name: &str, folder: &Path) -> PathBuf {
    let entry = |folder: PathBuf, name: &&str| {
        let exact = Some(folder.join(name)).filter(|path| path.exists());
        let is_alike = |entry: &std::fs::DirEntry| entry.file_name().eq_ignore_ascii_case(name);
        exact.or_else(|| {
            let entries = Path::new(".").join(&folder).read_dir().ok()?.flatten();
            entries.filter(is_alike).map(|entry| folder.join(entry.file_name())).min()
        })
    };
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !part.is_empty()).collect();
    let mut tails = (0..parts.len()).filter_map(|first| parts[first..].iter().try_fold(folder.to_owned(), entry));
    let written = locate(name, folder);
    if written.exists() { written } else { tails.next().unwrap_or(written) }
}

impl EncodedImage {
    fn with_reader<T>(&self, read: impl FnOnce(ImageReader<Cursor<&[u8]>>) -> Result<T>) -> Result<T> {
        let (name, bytes) = match self {
            Self::File(path) => (path.display().to_string(), Cow::from(read_bytes(path, MAX_FILE_BYTES)?)),
            Self::Embedded(name, bytes) => {
                (name.clone(), bytes.as_deref().map_err(|error| anyhow!("{name}: {error:#}"))?.into())
            }
        };
        let mut reader = ImageReader::new(Cursor::new(&*bytes));
        // A TGA file has no signature.
        ImageFormat::from_path(&name).into_iter().for_each(|format| reader.set_format(format));
        reader.no_limits();
        read(reader.with_guessed_format()?).context(name)
    }

    /// From its header alone, if that many more fit.
    fn texels(&self, room: u64) -> Result<u64> {
        self.with_reader(|reader| {
            let (width, height) = reader.into_dimensions()?;
            let texels = u64::from(width) * u64::from(height);
            ensure!(texels > 0, "it has no pixels");
            ensure!(
                width.max(height) <= MAX_SIDE && texels <= room,
                "it is {width} × {height} pixels, and the limit is {MAX_SIDE} a side and {MAX_TEXELS} in a model"
            );
            Ok(texels)
        })
    }

    pub fn decode_alone(&self) -> Result<Bitmap> {
        self.texels(MAX_TEXELS).and_then(|_| self.decode())
    }

    fn decode(&self) -> Result<Bitmap> {
        let image: DynamicImage = self.with_reader(|reader| Ok(reader.decode()?))?;
        let size = UVec2::new(image.width(), image.height());
        let bytes = match image.color().channel_count() {
            1 => image.into_luma8().into_raw(),
            2 => image.into_luma_alpha8().into_raw(),
            3 => image.into_rgb8().into_raw(),
            _ => image.into_rgba8().into_raw(),
        };
        Ok(Bitmap::new(size, bytes))
    }
}

/// The images of these numbers.
pub fn decode_all(images: &[EncodedImage], wanted: impl IntoIterator<Item = usize>) -> Vec<(usize, Result<Bitmap>)> {
    let mut room = MAX_TEXELS;
    let measure = |number: usize| (number, images[number].texels(room).map(|texels| room -= texels));
    let measured: Vec<_> = wanted.into_iter().map(measure).collect();
    measured
        .into_par_iter()
        .with_max_len(1)
        .map(|(number, fits)| (number, fits.and_then(|()| images[number].decode())))
        .collect()
}
