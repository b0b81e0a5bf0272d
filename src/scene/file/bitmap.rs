//! Finds and decodes the pictures that materials name.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, anyhow, ensure};
use glam::UVec2;
use image::{DynamicImage, ImageFormat, ImageReader};
use rayon::prelude::*;

use crate::scene::loading::{Loading, PICTURES_READ, TRIANGLES_READ};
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

trait Stream: BufRead + Seek {}
impl<T: BufRead + Seek> Stream for T {}

/// The room that a picture takes of `room`, if it is within the limits.
fn fitting(size: UVec2, room: u64) -> Result<u64> {
    let (UVec2 { x: width, y: height }, texels) = (size, size.as_u64vec2().element_product());
    ensure!(
        width.max(height) <= MAX_SIDE && texels <= room,
        "it is {width} × {height} pixels, and the limit is {MAX_SIDE} a side and {MAX_TEXELS} in a model"
    );
    Ok(texels)
}

impl EncodedImage {
    fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Embedded(name, _) => name.clone(),
        }
    }

    fn with_reader<T>(&self, read: impl FnOnce(ImageReader<Box<dyn Stream + '_>>) -> Result<T>) -> Result<T> {
        let attempt = || {
            let stream: Box<dyn Stream> = match self {
                Self::File(path) => {
                    ensure!(path.metadata()?.is_file(), "it is no plain file");
                    Box::new(BufReader::with_capacity(1 << 16, File::open(path)?))
                }
                Self::Embedded(_, bytes) => {
                    Box::new(Cursor::new(bytes.as_ref().map_err(|error| anyhow!("{error:#}"))?))
                }
            };
            let mut reader = ImageReader::new(stream);
            // A TGA file has no signature.
            ImageFormat::from_path(self.name()).into_iter().for_each(|format| reader.set_format(format));
            reader.no_limits();
            read(reader.with_guessed_format()?)
        };
        attempt().with_context(|| format!("cannot read {}", self.name()))
    }

    /// From its header alone.
    pub fn size(&self) -> Result<UVec2> {
        if let Self::File(path) = self {
            let is_small = path.metadata().map_or(true, |file| file.len() <= MAX_FILE_BYTES);
            ensure!(is_small, "{} is larger than the limit of {} MB", self.name(), MAX_FILE_BYTES >> 20);
        }
        self.with_reader(|reader| {
            let size = UVec2::from(reader.into_dimensions()?);
            ensure!(size.min_element() > 0, "it has no pixels");
            Ok(size)
        })
    }

    pub fn decode_alone(&self) -> Result<Bitmap> {
        fitting(self.size()?, MAX_TEXELS).with_context(|| self.name())?;
        self.decode()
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

/// The images of these numbers, each as `finish` leaves it. If they are past a limit, none is decoded.
pub fn decode_all(
    images: &[EncodedImage],
    wanted: impl Iterator<Item = usize>,
    finish: impl Fn(usize, Bitmap) -> Bitmap + Sync,
    loading: &Loading,
) -> Result<BTreeMap<usize, Result<Bitmap>>> {
    let (mut room, mut readable, mut all) = (MAX_TEXELS, Vec::new(), BTreeMap::new());
    for number in wanted {
        match images[number].size() {
            Ok(size) => {
                room -= readable.push_mut((fitting(size, room).with_context(|| images[number].name())?, number)).0
            }
            Err(error) => _ = all.insert(number, Err(error)),
        }
    }
    // With the largest first, no thread is left with a long one at the end.
    readable.sort_by_key(|&(texels, _)| Reverse(texels));
    let done = AtomicU64::new(0);
    let decode = |(texels, number): (u64, usize)| {
        loading.reach(TRIANGLES_READ)?;
        let bitmap = images[number].decode().map(|bitmap| finish(number, bitmap));
        let share = (done.fetch_add(texels, Ordering::Relaxed) + texels) as f32 / (MAX_TEXELS - room) as f32;
        loading.reach(TRIANGLES_READ + share * (PICTURES_READ - TRIANGLES_READ)).map(|()| (number, bitmap))
    };
    all.extend(readable.into_iter().par_bridge().map(decode).collect::<Result<Vec<_>>>()?);
    Ok(all)
}
