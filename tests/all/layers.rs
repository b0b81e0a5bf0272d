//! Imports run one way.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The files of `src` that one file names by `super::`, `crate::` or `mod`.
fn imports(file: &Path, src: &Path) -> BTreeSet<PathBuf> {
    let (text, folder) = (std::fs::read_to_string(file).unwrap(), file.parent().unwrap());
    let above = if file.ends_with("mod.rs") { folder.parent().unwrap() } else { folder };
    let mut found = BTreeSet::new();
    for (start, root) in [("super::", above), ("crate::", src), ("mod ", folder)] {
        for rest in text.lines().filter(|line| !line.trim().starts_with("//")).collect::<String>().split(start).skip(1)
        {
            let (path, list) = rest.split_at(rest.find(|c: char| !(c.is_alphanumeric() || "_:".contains(c))).unwrap());
            let list = list.strip_prefix('{').map_or("", |list| list.split('}').next().unwrap());
            for item in list.trim().trim_end_matches(',').split(',') {
                let named = root.join(format!("{path}{}", item.trim()).replace("::", "/"));
                let files = named.ancestors().flat_map(|module| [module.with_extension("rs"), module.join("mod.rs")]);
                found.extend(files.take_while(|file| file.starts_with(src)).find(|file| file.exists()));
            }
        }
    }
    found
}

#[test]
fn no_circle_runs_through_the_files_of_the_window_or_the_document() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = ["app", "document"].into_iter().flat_map(|layer| sources(&src.join(layer)));
    let mut left: BTreeMap<_, _> = files.map(|file| (file.clone(), imports(&file, &src))).collect();
    assert!(left[&src.join("app/launch.rs")].contains(&src.join("app/ui/mod.rs")));
    while let Some(free) = left.iter().find(|(_, needed)| needed.iter().all(|file| !left.contains_key(file))) {
        left.remove(&free.0.clone());
    }
    assert!(left.is_empty(), "{:#?}", left.keys());
}

#[test]
fn no_layer_imports_one_above_it() {
    let (src, layers) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        ["cli", "app", "document", "lessons", "preview", "scene", "film", "transport", "parameters", "math"],
    );
    for (place, layer) in layers.iter().enumerate() {
        for file in sources(&src.join(layer)) {
            let above = imports(&file, &src)
                .into_iter()
                .find(|import| layers[..place].iter().any(|above| import.starts_with(src.join(above))));
            assert_eq!(above, None, "{}", file.display());
        }
    }
}
