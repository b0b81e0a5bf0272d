//! The files that go beside an export. Nobody chose their names, so they replace nothing.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use crate::film::files::replace_file;

/// Returns the file's name: `NAME-WHAT.EXTENSION` for an export to `NAME.xml`, with a number if another file has that.
pub fn write_beside(export: &Path, what: &str, extension: &str, bytes: &[u8]) -> Result<String> {
    let stem = format!("{}-{what}", export.file_stem().unwrap_or_default().display());
    for attempt in 1.. {
        let name = if attempt == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{attempt}.{extension}") };
        let path = export.with_file_name(&name);
        match path.symlink_metadata() {
            Err(_) => return replace_file(&path, |file| Ok(file.write_all(bytes)?)).map(|()| name),
            Ok(file) if file.len() == bytes.len() as u64 && std::fs::read(&path).is_ok_and(|found| found == bytes) => {
                return Ok(name);
            }
            Ok(_) => {}
        }
    }
    unreachable!("a folder has only so many files")
}
