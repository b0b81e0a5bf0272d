//! A scene as one file to hand to someone: its text, or a zip of that and of all the files that it needs.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Item, TableLike};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::collect::unused;
use super::contents::Document;
use crate::film::files::{has_extension, replace_file, write_text};
use crate::lessons::kit::Info;
use crate::lessons::worksheet::SECRETS;
use crate::scene::file::Source;

const MAX_UNPACKED_BYTES: u64 = 4 << 30;
const MAX_PACKED_FILES: usize = 10_000;

impl Document {
    /// The ending of the one file that can hold it.
    pub fn extension_as_one_file(&self) -> &'static str {
        if self.scene.assets.paths().next().is_some() { "zip" } else { "toml" }
    }

    pub fn write_as_one_file(&self, path: &Path) -> Result<()> {
        self.check_output(path)?;
        if !has_extension(path, "zip") {
            let extension = self.extension_as_one_file();
            ensure!(
                extension == "toml",
                "{}: this scene needs other files, so the name must end in .zip",
                path.display()
            );
            ensure!(has_extension(path, "toml"), "{}: the name must end in .toml or .zip", path.display());
            return write_text(path, &self.to_toml(path.parent().unwrap_or(Path::new("")))?);
        }
        let folder = tempfile::tempdir()?;
        self.collect(&folder.path().join(path.with_extension("toml").file_name().context("it needs a name")?))?;
        replace_file(path, |out| {
            // Pictures and models are mostly compressed already.
            let (mut zip, options) =
                (ZipWriter::new(out), SimpleFileOptions::default().compression_method(CompressionMethod::Stored));
            for file in files_under(folder.path(), usize::MAX)? {
                zip.start_file_from_path(file.strip_prefix(folder.path())?, options)?;
                std::io::copy(&mut File::open(file)?, &mut zip)?;
            }
            Ok(zip.finish().map(drop)?)
        })
    }

    /// Without its worksheet's right answers, nor any that have been given. It can be written, but not marked with.
    pub fn for_students(&self) -> Result<Self> {
        let mut copy = self.clone();
        let index = self.index_of(Info::OF_FILE).ok().context("this scene has no worksheet")?;
        (copy.lessons[index].lesson, copy.open_lesson) = (self.lessons[index].lesson.defaults(), Some(Info::OF_FILE));
        let mut file: DocumentMut = self.source.text.parse()?;
        file.get_mut("lesson").and_then(Item::as_table_like_mut).map(|lessons| lessons.remove(Info::OF_FILE));
        let questions = file["worksheet"].as_table_like_mut().and_then(|worksheet| worksheet.get_mut("question"));
        let questions: Vec<&mut dyn TableLike> = match questions {
            Some(Item::ArrayOfTables(tables)) => tables.iter_mut().map(|table| table as _).collect(),
            Some(Item::Value(toml_edit::Value::Array(list))) => {
                list.iter_mut().filter_map(|value| Some(value.as_inline_table_mut()? as _)).collect()
            }
            _ => Vec::new(),
        };
        questions.into_iter().for_each(|question| SECRETS.iter().for_each(|key| _ = question.remove(key)));
        copy.source = Arc::new(Source { path: self.source.path.clone(), text: file.to_string() });
        Ok(copy)
    }
}

/// In order, down to so many folders deep, and without those that systems hide.
pub(super) fn files_under(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut files = Vec::new();
    for path in paths.into_iter().filter(|path| !is_hidden(Path::new(path.file_name().unwrap_or_default()))) {
        match depth.checked_sub(1).filter(|_| path.is_dir()).map(|depth| files_under(&path, depth)) {
            Some(Ok(inside)) => files.extend(inside),
            // A folder that cannot be looked into stays in the list, so that it is not passed over in silence.
            _ => files.push(path),
        }
    }
    Ok(files)
}

fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part == "__MACOSX" || part.to_string_lossy().starts_with('.'))
}

/// The archive, and the place and name in it of its scene, which is the one in the fewest folders.
fn opened(path: &Path) -> Result<(ZipArchive<File>, usize, PathBuf)> {
    let mut archive = ZipArchive::new(File::open(path)?)?;
    ensure!(archive.len() <= MAX_PACKED_FILES, "it has more than the limit of {MAX_PACKED_FILES} files");
    let names =
        (0..archive.len()).filter_map(|place| Some((place, archive.by_index_raw(place).ok()?.enclosed_name()?)));
    let mut scenes = Vec::from_iter(names.filter(|(_, name)| has_extension(name, "toml") && !is_hidden(name)));
    scenes.sort_by_key(|(_, name)| name.iter().count());
    if let [(_, first), (_, second), ..] = &scenes[..] {
        ensure!(
            first.iter().count() < second.iter().count(),
            "it has both {} and {}; unpack it and take one",
            first.display(),
            second.display()
        );
    }
    let (place, name) = scenes.into_iter().next().context("it holds no scene, whose name would end in .toml")?;
    Ok((archive, place, name))
}

/// The text of the scene in a zip.
pub(super) fn packed_source(path: &Path) -> Result<Source> {
    let attempt = || {
        let (mut archive, place, name) = opened(path)?;
        let mut bytes = Vec::new();
        archive.by_index(place)?.take(Source::MAX_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= Source::MAX_BYTES,
            "its scene is larger than the limit of {} MB",
            Source::MAX_BYTES >> 20
        );
        Ok((name, bytes))
    };
    let (name, bytes) = attempt().with_context(|| format!("cannot read {}", path.display()))?;
    Source::decode(&path.join(name), &bytes)
}

/// Into a new folder inside `parent`, so that it replaces nothing. Returns the path of its scene.
pub fn unpack(path: &Path, parent: &Path) -> Result<PathBuf> {
    let folder = unused(parent, &path.file_stem().unwrap_or_default().to_string_lossy());
    let attempt = || {
        let ((mut archive, _, scene), mut room) = (opened(path)?, MAX_UNPACKED_BYTES);
        for place in 0..archive.len() {
            let size = archive.by_index_raw(place)?.size();
            room = room
                .checked_sub(size)
                .with_context(|| format!("it unpacks to more than the limit of {} GB", MAX_UNPACKED_BYTES >> 30))?;
        }
        for place in 0..archive.len() {
            let packed = archive.by_index(place)?;
            let Some(target) = packed.enclosed_name().filter(|_| packed.is_file()).map(|name| folder.join(name)) else {
                continue;
            };
            std::fs::create_dir_all(target.parent().unwrap_or(&folder))?;
            let size = packed.size();
            std::io::copy(&mut packed.take(size), &mut File::create_new(target)?)?;
        }
        anyhow::Ok(folder.join(scene))
    };
    let unpacked = attempt().inspect_err(|_| _ = std::fs::remove_dir_all(&folder));
    unpacked.with_context(|| format!("cannot unpack {}", path.display()))
}
