//! The command line.

mod arguments;
mod check;
mod render;
mod reports;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};

use crate::document::{Document, schema};
use crate::film::files::has_extension;
use crate::scene::file::mitsuba;
use crate::text::Language;

pub fn main() -> ExitCode {
    run(Arguments::parse()).unwrap_or_else(|error| {
        tell(format!("error: {error:#}"));
        ExitCode::from(2)
    })
}

fn run(arguments: Arguments) -> Result<ExitCode> {
    let language = || arguments.lang.unwrap_or_else(Language::of_system);
    let misplaced = arguments.command.is_some() && (arguments.scene.is_some() || arguments.lesson.is_some());
    ensure!(!misplaced, "write the command first, as in `raygarden render scene.toml --lesson 6.1 -o picture.png`");
    match &arguments.command {
        None => open_window(&arguments)?,
        Some(Command::Render(options)) => render::run(options, language())?,
        Some(Command::Lesson(options)) => reports::lesson(options, language())?,
        Some(Command::Check(options)) => return check::run(options, language()),
        Some(Command::Schema) => print(format!("{:#}", schema(language())))?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "raygarden", &mut script);
            print(String::from_utf8(script)?)?;
        }
        Some(Command::Collect { scene, output }) => {
            ensure!(has_extension(output, "toml"), "{}: the name of a scene must end in .toml", output.display());
            for path in Document::open(Some(scene))?.collect(output)? {
                tell(format!("note: {} is left out: it is missing, or is no picture", path.display()));
            }
        }
        Some(Command::Handout { scene, output }) => {
            Document::open(Some(scene))?.for_students()?.write_as_one_file(output)?
        }
        Some(Command::Export { scene, output }) => {
            ensure!(has_extension(output, "xml"), "{}: the name of an export must end in .xml", output.display());
            for note in mitsuba::export(&Document::open(Some(scene))?.compose(), output)? {
                tell(format!("note: {note}"));
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(feature = "app")]
fn open_window(arguments: &Arguments) -> Result<()> {
    crate::app::run(crate::app::Launch::new(arguments.scene.as_deref(), arguments.lesson.as_deref(), arguments.lang)?)
}

#[cfg(not(feature = "app"))]
fn open_window(_: &Arguments) -> Result<()> {
    anyhow::bail!("this build has no window; use `raygarden render -o picture.png`, or build with the `app` feature")
}

/// Prints a line. A reader that has stopped listening, such as `head`, is no error.
fn print(line: impl std::fmt::Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// A line on standard error. If nobody reads that, there is nowhere left to say so.
fn tell(line: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{line}");
}
