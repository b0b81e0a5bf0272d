//! From buffers through views to the numbers of accessors. Each is read when it is first wanted.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use serde_json::Value;

use super::meshopt;
use super::schema::{Accessor, Root, entry};
use crate::scene::file::MAX_MESH_BYTES;
use crate::scene::file::bitmap::{EncodedImage, find};
use crate::scene::file::source::read_bytes;

type Loaded = OnceLock<Result<Vec<u8>>>;

pub struct Data<'a> {
    pub root: &'a Root,
    folder: &'a Path,
    /// The binary part of a GLB.
    blob: Option<Cow<'a, [u8]>>,
    buffers: Vec<Loaded>,
    /// Those that are compressed.
    views: Vec<Loaded>,
}

fn once(cell: &Loaded, load: impl FnOnce() -> Result<Vec<u8>>) -> Result<&[u8]> {
    cell.get_or_init(load).as_deref().map_err(|error| anyhow!("{error:#}"))
}

/// Nothing if `uri` names a file.
fn embedded(uri: &str) -> Option<Result<Vec<u8>>> {
    uri.split_once(";base64,").map(|(_, data)| Ok(BASE64_STANDARD_NO_PAD.decode(data.trim_end_matches('='))?))
}

/// How the numbers of one type are stored.
#[derive(Clone, Copy)]
pub struct Component {
    size: usize,
    read: fn(&[u8]) -> f64,
    /// What stands for 1 where they are normalised.
    one: f64,
}

impl Component {
    pub fn of(code: u32) -> Result<Self> {
        macro_rules! stored_as {
            ($type:ty, $one:expr) => {{
                let read = |bytes: &[u8]| <$type>::from_le_bytes(*bytes.first_chunk().expect("it was measured")).into();
                Self { size: size_of::<$type>(), read, one: $one.into() }
            }};
        }
        Ok(match code {
            5120 => stored_as!(i8, i8::MAX),
            5121 => stored_as!(u8, u8::MAX),
            5122 => stored_as!(i16, i16::MAX),
            5123 => stored_as!(u16, u16::MAX),
            5125 => stored_as!(u32, u32::MAX),
            5126 => stored_as!(f32, 1),
            _ => bail!("an accessor has the unknown component type {code}"),
        })
    }

    pub fn normalise(self, number: f64) -> f64 {
        if self.one == 1.0 { number } else { (number / self.one).max(-1.0) }
    }
}

impl<'a> Data<'a> {
    pub fn new(root: &'a Root, folder: &'a Path, blob: Option<Cow<'a, [u8]>>) -> Result<Self> {
        let compressed = root.buffer_views.iter().flat_map(|view| &view.extensions.meshopt);
        let decoded =
            compressed.fold(0usize, |sum, view| sum.saturating_add(view.count.saturating_mul(view.byte_stride)));
        ensure!(decoded as u64 <= MAX_MESH_BYTES, "its data may decompress to at most {} MB", MAX_MESH_BYTES >> 20);
        let unread = |count| (0..count).map(|_| Loaded::new()).collect();
        Ok(Self { root, folder, blob, buffers: unread(root.buffers.len()), views: unread(root.buffer_views.len()) })
    }

    fn file(&self, uri: &str) -> PathBuf {
        find(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy(), self.folder)
    }

    pub fn buffer_files(&self) -> Vec<PathBuf> {
        let names = self.root.buffers.iter().filter_map(|buffer| buffer.uri.as_deref());
        names.filter(|uri| !uri.starts_with("data:")).map(|uri| self.file(uri)).collect()
    }

    pub fn images(&self) -> Vec<EncodedImage> {
        // Many images can name one view, and each gets a copy.
        let mut room = MAX_MESH_BYTES;
        let image = |(number, image): (usize, &Value)| {
            let bytes = match image["uri"].as_str().map(|uri| (uri, embedded(uri))) {
                Some((uri, None)) => return EncodedImage::File(self.file(uri)),
                Some((_, Some(bytes))) => bytes,
                None => self.view(image["bufferView"].as_u64().unwrap_or(u64::MAX) as usize).and_then(|bytes| {
                    room = room.checked_sub(bytes.len() as u64).context("its images are larger than a file may be")?;
                    Ok(bytes.to_vec())
                }),
            };
            EncodedImage::Embedded(format!("image {number}"), bytes)
        };
        self.root.images.as_array().into_iter().flatten().enumerate().map(image).collect()
    }

    fn bytes(&self, buffer: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let all = match &entry(&self.root.buffers, buffer, "buffer")?.uri {
            None => self.blob.as_deref().context("its binary part is missing")?,
            Some(uri) => once(&self.buffers[buffer], || {
                embedded(uri).unwrap_or_else(|| read_bytes(&self.file(uri), MAX_MESH_BYTES))
            })?,
        };
        all.get(offset..offset.saturating_add(length)).context("a view lies outside its buffers")
    }

    pub fn view(&self, number: usize) -> Result<&[u8]> {
        let view = entry(&self.root.buffer_views, number, "view")?;
        match &view.extensions.meshopt {
            None => self.bytes(view.buffer, view.byte_offset, view.byte_length),
            Some(packed) => once(&self.views[number], || {
                meshopt::decode(packed, self.bytes(packed.buffer, packed.byte_offset, packed.byte_length)?)
            }),
        }
    }

    pub fn accessor(&self, number: usize) -> Result<&'a Accessor> {
        entry(&self.root.accessors, number, "accessor")
    }

    /// `count` elements from where `place` says, or zeros if it names no view.
    fn elements<const N: usize>(
        &self,
        place: &Accessor,
        component: Component,
        count: usize,
    ) -> Result<impl Iterator<Item = [f64; N]>> {
        const ZEROS: &[u8] = &[0; 64];
        let size = N * component.size;
        let (bytes, stride) = match place.buffer_view {
            None => (ZEROS, 0),
            Some(view) => {
                let bytes = self.view(view)?.get(place.byte_offset..).unwrap_or_default();
                (bytes, self.root.buffer_views[view].byte_stride.max(size))
            }
        };
        let end = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        ensure!(end <= bytes.len(), "an accessor lies outside its buffers");
        let element = move |index: usize| {
            std::array::from_fn(|part| (component.read)(&bytes[index * stride + part * component.size..]))
        };
        Ok((0..count).map(element))
    }

    /// The elements of an accessor, which must have `N` numbers each.
    pub fn read<const N: usize, T>(&self, number: usize, convert: impl Fn([f64; N]) -> T) -> Result<Vec<T>> {
        let accessor = self.accessor(number)?;
        let (component, kinds) = (
            Component::of(accessor.component_type)?,
            [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)],
        );
        ensure!(kinds.contains(&(&accessor.r#type, N)), "accessor {number} is of a type that does not fit its use");
        // One with no view costs its file nothing, however many elements it states.
        let most = MAX_MESH_BYTES as usize / size_of::<[f64; N]>();
        ensure!(accessor.count <= most, "accessor {number} may have at most {most} elements");
        let convert = |element: [f64; N]| {
            convert(if accessor.normalized { element.map(|part| component.normalise(part)) } else { element })
        };
        let mut all: Vec<T> = self.elements(accessor, component, accessor.count)?.map(convert).collect();
        if let Some(sparse) = &accessor.sparse {
            let count = sparse.count.min(all.len());
            let places = self.elements(&sparse.indices, Component::of(sparse.indices.component_type)?, count)?;
            for ([place], element) in places.zip(self.elements(&sparse.values, component, count)?) {
                *all.get_mut(place as usize).context("a sparse accessor's index is past its end")? = convert(element);
            }
        }
        Ok(all)
    }
}
