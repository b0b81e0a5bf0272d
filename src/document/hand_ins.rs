//! Marks students' files against the teacher's worksheet. Only their answers are read, so nothing else in them counts.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;

use super::handing::{files_under, packed_source};
use crate::film::files::has_extension;
use crate::lessons::kit::{Lesson, as_text, csv};
use crate::lessons::worksheet::{Mark, Worksheet};
use crate::parameters::Parameters;
use crate::preview::guarded;
use crate::scene::file::{Section, Source};
use crate::text::Text;

/// Course sites give each student a folder.
const FOLDERS_DEEP: usize = 3;

pub struct HandIn {
    /// From the folder that was marked.
    pub file: String,
    /// The student's name and marks, or why there are none.
    pub marked: Result<(String, Vec<Mark>), String>,
}

/// `path` is one file or a folder of them. Those in `except` are the teacher's own.
pub fn mark_hand_ins(
    worksheet: &Worksheet,
    path: &Path,
    except: &[&Path],
    seed: u64,
    text: &Text,
) -> Result<Vec<HandIn>> {
    ensure!(path.exists(), "cannot read {}: there is no such file or folder", path.display());
    let (mut files, mut folder) = (vec![path.to_owned()], path.parent().unwrap_or(path));
    if path.is_dir() {
        let except = Vec::from_iter(except.iter().filter_map(|path| path.canonicalize().ok()));
        (files, folder) = (files_under(path, FOLDERS_DEEP)?, path);
        let scenes = Vec::from_iter(files.iter().filter(|file| has_extension(file, "toml")).cloned());
        // What was collected with a scene lies in a folder of its name.
        let stores = Vec::from_iter(scenes.iter().map(|scene| format!("{}-files", scene.with_extension("").display())));
        files.retain(|file| !stores.iter().any(|store| file.starts_with(store)));
        files.retain(|file| !file.canonicalize().is_ok_and(|file| except.contains(&file)));
        ensure!(!files.is_empty(), "{} has no files to mark", path.display());
    }
    let mark = |file: &PathBuf| {
        let marked =
            guarded(|| answered(worksheet, file).map(|sheet| (sheet.student.clone(), sheet.marks(seed, text))));
        let name = file.strip_prefix(folder).unwrap_or(file).display().to_string();
        HandIn {
            file: name,
            marked: marked.map_err(|cause| anyhow!(cause)).flatten().map_err(|error| format!("{error:#}")),
        }
    };
    Ok(files.par_iter().map(mark).collect())
}

fn answered(worksheet: &Worksheet, path: &Path) -> Result<Worksheet> {
    ensure!(path.is_file(), "it is no file that can be read");
    let source = if has_extension(path, "zip") { packed_source(path) } else { Source::open(path) }?;
    let (parsed, id, mut answered) = (source.parse()?, worksheet.info().id, worksheet.unanswered());
    let root = Section { source: &source, table: parsed.as_table(), span: None };
    let answers = root.section("lesson")?.map(|lessons| lessons.section(id)).transpose()?.flatten();
    let answers = answers.with_context(|| format!("it has no answers, which would stand under [lesson.\"{id}\"]"))?;
    for mut field in answered.fields().into_iter().filter(|field| field.spec.is_answer) {
        if let Some(value) = answers.value(field.key) {
            field.set(&value).map_err(|error| answers.error(field.key, error))?;
        }
    }
    Ok(answered)
}

/// What has been earned so far, what could be, and how many answers the teacher must judge.
pub fn totals(marks: &[Mark]) -> (f64, f64, usize) {
    let earned = marks.iter().filter_map(|mark| mark.earned).fold(0.0, |sum, points| sum + points);
    let out_of = marks.iter().fold(0.0, |sum, mark| sum + mark.out_of);
    (earned, out_of, marks.iter().filter(|mark| mark.earned.is_none()).count())
}

/// A row for each hand-in. It starts with a byte order mark, without which Excel would garble the students' names.
pub fn marks_csv(worksheet: &Worksheet, hand_ins: &[HandIn]) -> String {
    let of_questions = worksheet
        .questions()
        .iter()
        .flat_map(|question| ["points", "answer", "remark"].map(|column| format!("{}_{column}", question.name)));
    let first = ["file", "student", "points", "out_of", "to_judge", "problem"].map(String::from);
    let header = Vec::from_iter(first.into_iter().chain(of_questions));
    let row = |HandIn { file, marked }: &HandIn| {
        let mut row = vec![as_text(file)];
        match marked {
            Err(problem) => row.extend(["", "", "", "", problem].map(as_text)),
            Ok((student, marks)) => {
                let (earned, out_of, to_judge) = totals(marks);
                row.extend([
                    as_text(student),
                    earned.to_string(),
                    out_of.to_string(),
                    to_judge.to_string(),
                    String::new(),
                ]);
                for Mark { earned, answer, remark, .. } in marks {
                    row.extend([
                        earned.map(|points| points.to_string()).unwrap_or_default(),
                        as_text(answer),
                        as_text(remark),
                    ]);
                }
            }
        }
        row.resize(header.len(), String::new());
        row
    };
    format!("\u{feff}{}", csv([header.clone()].into_iter().chain(hand_ins.iter().map(row))))
}
