//! The manual's examples run, its links lead somewhere, and it names every key.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::support::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let files = ["", "docs"].into_iter().flat_map(|folder| Path::new(ROOT).join(folder).read_dir().unwrap());
    let pages =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn blocks(language: &str) -> Vec<String> {
    let of_page = |(_, text): (_, String)| -> Vec<String> {
        text.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
    };
    pages().into_iter().flat_map(of_page).collect()
}

#[test]
fn every_scene_example_opens_and_renders() {
    let scenes = blocks("toml");
    assert!(scenes.len() >= 2);
    for text in scenes {
        render(&scene_with_obj(&text, &knot_obj(10)).unwrap_or_else(|error| panic!("{error}\n{text}")), 1);
    }
}

#[cfg(unix)]
#[test]
fn every_command_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(reference("boxes.toml"), folder.path().join("scene.toml")).unwrap();
    std::fs::write(folder.path().join("model.obj"), knot_obj(10)).unwrap();
    let text = blocks("sh").concat();
    let commands: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("raygarden ")).collect();
    assert!(commands.len() >= 8);
    for arguments in commands {
        let script = ["-c", &format!("\"$0\" {arguments}"), env!("CARGO_BIN_EXE_raygarden")];
        let output = Command::new("sh").args(script).current_dir(folder.path()).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, text) in pages() {
        for target in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|target| !target.contains("://"))
        {
            assert!(path.parent().unwrap().join(target).exists(), "{}: {target}", path.display());
        }
    }
}

#[test]
fn every_key_of_a_scene_is_documented() {
    let manual = ["scene-format", "lessons", "worksheets"]
        .map(|page| std::fs::read_to_string(format!("{ROOT}/docs/{page}.md")).unwrap())
        .concat();
    let mut pending = vec![raygarden::document::schema(raygarden::text::Language::English)];
    while let Some(schema) = pending.pop() {
        for key in schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys()) {
            assert!(manual.contains(&format!("`{key}`")), "{key}");
        }
        match schema {
            Value::Object(parts) => pending.extend(parts.into_values()),
            Value::Array(parts) => pending.extend(parts),
            _ => {}
        }
    }
}
