//! What the commands accept.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};
use glam::UVec2;

use crate::film::{MAX_SAMPLES, check_size};
use crate::math::InstructionSet;
use crate::text::Language;

/// A playground for learning how light travels. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "raygarden", version, subcommand_precedence_over_arg = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// A scene file or a model [default: the built-in garden]
    pub scene: Option<PathBuf>,
    /// Start at this lesson
    #[arg(long, value_name = "ID")]
    pub lesson: Option<String>,
    /// The language of the window and of reports [default: the system's]
    #[arg(long, global = true)]
    pub lang: Option<Language>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Render a picture, with no window and no GPU
    Render(Render),
    /// Print a lesson's readouts and tables
    Lesson(Lesson),
    /// Measure claims and test code, and exit with 1 if one fails; or mark students' hand-ins
    Check(Check),
    /// Write a worksheet for students: without its right answers, and as one file
    Handout {
        scene: PathBuf,
        /// The copy to write; a zip holds its pictures and models too
        #[arg(short, long, value_name = "FILE.toml|FILE.zip")]
        output: PathBuf,
    },
    /// Write a scene for Mitsuba 3
    Export {
        scene: PathBuf,
        /// The file to write; meshes go beside it
        #[arg(short, long, value_name = "FILE.xml")]
        output: PathBuf,
    },
    /// Write a scene with copies of all its files, to hand on as one folder
    Collect {
        /// A scene file or a model
        scene: PathBuf,
        /// The scene to write; the copies go into a new folder beside it
        #[arg(short, long, value_name = "FILE.toml")]
        output: PathBuf,
    },
    /// Print the JSON Schema of scene files, for an editor to complete and check them
    Schema,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Render {
    /// A scene file or a model [default: the built-in garden]
    pub scene: Option<PathBuf>,
    /// FILE.exr holds the linear mean; FILE.png is what the window would show
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: UVec2,
    /// Samples a pixel [default: 64]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_SAMPLES)))]
    pub spp: Option<u32>,
    /// At most N scattering events a path [default: the scene's limit, or none]
    #[arg(long, value_name = "N")]
    pub bounces: Option<u32>,
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Clean the picture as the window does. For the eye only: the pixels are no longer the plain mean
    #[arg(long)]
    pub denoise: bool,
    /// Turn every approximation off, however slow that is
    #[arg(long)]
    pub reference: bool,
    /// [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The instruction set [default: the widest that this CPU has]
    #[arg(long, value_name = "NAME", value_parser = instruction_set)]
    pub simd: Option<InstructionSet>,
    /// Use this lesson's viewpoint and lighting; `worksheet` is the scene's own
    #[arg(long, value_name = "ID")]
    pub lesson: Option<String>,
    /// Set a parameter of the lesson, or of the scene, as in sun.elevation=20
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Print the time and the speed as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Lesson {
    /// A lesson's number, or a scene file that holds a worksheet
    #[arg(value_name = "ID|SCENE")]
    pub id: String,
    /// Set a parameter to a TOML value, as in thickness=0.4
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Print unrounded figures as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Check {
    /// A lesson's number, or a scene file [default: every lesson]
    #[arg(value_name = "ID|SCENE")]
    pub id: Option<String>,
    /// Mark this student's file, or all in this folder, against that worksheet
    #[arg(long, value_name = "PATH")]
    pub hand_ins: Option<PathBuf>,
    /// Write the marks as a table, with a row for each student
    #[arg(short, long, value_name = "FILE.csv")]
    pub output: Option<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Print unrounded figures as JSON
    #[arg(long)]
    pub json: bool,
}

fn size(text: &str) -> Result<UVec2, String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)));
    let size = UVec2::from(sides.ok_or("write it as WIDTHxHEIGHT, such as 1280x720")?);
    check_size(size).map_err(|error| error.to_string())?;
    Ok(size)
}

fn instruction_set(name: &str) -> Result<InstructionSet, String> {
    let available = InstructionSet::available();
    let names: Vec<_> = available.iter().map(|set| set.name()).collect();
    available.into_iter().find(|set| set.name() == name).ok_or(format!("this CPU has {}", names.join(", ")))
}
