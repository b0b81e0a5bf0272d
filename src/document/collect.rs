//! Writes a scene with copies of all its files, so that its folder can be handed on.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::contents::Document;
use crate::film::files::{check_writable, has_extension, write_text};
use crate::scene::file::bitmap::EncodedImage;
use crate::scene::{Loading, Model, Shape, Sky};

impl Document {
    /// The copies go into a new folder beside `path`, so they replace nothing. Returns the files that its models name
    /// and that are left out: those that are missing, or are not what they are named as.
    pub fn collect(&self, path: &Path) -> Result<BTreeSet<PathBuf>> {
        self.check_output(path)?;
        let folder = std::path::absolute(path)?.parent().context("it needs a file's name")?.to_owned();
        std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        check_writable(path)?;
        let name = format!("{}-files", path.file_stem().unwrap_or_default().display());
        let store = unused(&folder, &name);
        let mut left_out = BTreeSet::new();
        let written =
            self.with_copies_in(&store, &mut left_out).and_then(|copy| write_text(path, &copy.to_toml(&folder)?));
        written.map(|()| left_out).inspect_err(|_| _ = std::fs::remove_dir_all(&store))
    }

    fn with_copies_in(&self, store: &Path, left_out: &mut BTreeSet<PathBuf>) -> Result<Self> {
        let (mut document, scene) = (self.clone(), &self.scene);
        let assets = &mut document.scene.assets;
        let meshes = scene
            .objects
            .iter()
            .filter_map(|object| if let Shape::Mesh(mesh) = &object.shape { Some(&mesh.file) } else { None });
        for (file, model) in
            BTreeSet::from_iter(meshes).into_iter().filter_map(|file| Some((file, scene.assets.model(file)?)))
        {
            let mut copy = model.clone();
            left_out.extend(model.paths().filter(|path| !belongs_to_a_model(path)).map(Path::to_owned));
            copy.path = copy_model(model, store)?;
            assets.insert_model(file, copy);
        }
        let shown = self.worksheet().into_iter().flat_map(|worksheet| worksheet.pictures());
        for file in BTreeSet::from_iter(scene.objects.iter().map(|object| &object.texture.texture).chain(shown)) {
            let Some(mut picture) = scene.assets.texture(file).cloned() else { continue };
            picture.path = copy_together(&picture.path, [], store)?;
            assets.insert_texture(file, picture);
        }
        if let Sky::Image(image) = &scene.sky
            && let Some(mut picture) = scene.assets.sky(&image.file).cloned()
        {
            picture.path = copy_together(&picture.path, [], store)?;
            assets.set_sky(&image.file, picture);
        }
        Ok(document)
    }
}

pub(super) fn unused(folder: &Path, name: &str) -> PathBuf {
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    let mut paths = [name.to_owned()].into_iter().chain(numbered).map(|name| folder.join(name));
    paths.find(|path| path.symlink_metadata().is_err()).expect("there are more numbers than files")
}

/// A stranger's model may name any file on this machine, and the folder is made to be handed on.
fn belongs_to_a_model(path: &Path) -> bool {
    let is_data =
        Model::is_named_by(path) || ["mtl", "bin", "glbin", "glbuf"].iter().any(|end| has_extension(path, end));
    path.is_file() && (is_data || EncodedImage::File(path.into()).size().is_ok())
}

fn copy_model(model: &Model, store: &Path) -> Result<PathBuf> {
    let copy = copy_together(&model.path, model.paths().filter(|path| belongs_to_a_model(path)), store)?;
    // What it names by a whole path will be looked for by its last name, beside the file that names it.
    let reopened = Model::open(&copy, &Loading::default())?;
    let beside: BTreeSet<&Path> =
        reopened.paths().filter(|path| path.starts_with(store) && path.is_file()).filter_map(Path::parent).collect();
    for outside in reopened.paths().filter(|path| !path.starts_with(store) && belongs_to_a_model(path)) {
        let targets = beside.iter().map(|folder| folder.join(outside.file_name().unwrap_or_default()));
        targets.filter(|target| !target.exists()).try_for_each(|target| copy_file(outside, &target))?;
    }
    Ok(copy)
}

/// Into a folder of their own in `store`, where they lie to each other as they did. Returns where `main` is.
fn copy_together<'a>(main: &'a Path, others: impl IntoIterator<Item = &'a Path>, store: &Path) -> Result<PathBuf> {
    ensure!(main.is_file(), "cannot collect {}: the file is missing", main.display());
    let (main, others) = (plain(main)?, others.into_iter().map(plain).collect::<Result<BTreeSet<_>>>()?);
    // One on another drive shares no folder with it.
    let near = Vec::from_iter(others.iter().filter(|other| other.components().next() == main.components().next()));
    let root = main.ancestors().skip(1).find(|folder| near.iter().all(|other| other.starts_with(folder)));
    let (root, folder) =
        (root.context("it is in no folder")?, unused(store, &main.file_stem().unwrap_or_default().to_string_lossy()));
    for file in near.into_iter().filter(|&other| *other != main).chain([&main]) {
        copy_file(file, &folder.join(file.strip_prefix(root)?))?;
    }
    Ok(folder.join(main.strip_prefix(root)?))
}

/// From the root, with no `..`. Links stay, since files name each other by them.
fn plain(path: &Path) -> Result<PathBuf> {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir { _ = plain.pop() } else { plain.push(part) }
    }
    Ok(plain)
}

fn copy_file(from: &Path, to: &Path) -> Result<()> {
    let copied = std::fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| std::fs::copy(from, to));
    copied.map(drop).with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))
}
