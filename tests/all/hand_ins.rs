//! A worksheet from the teacher to the students and back, through the commands.

use raygarden::document::{Document, new_worksheet};

use crate::commands::Folder;
use crate::posters::{QUARTERS, png};

const RIGHT: &str =
    "matte=const albedo = vec3f(0.1); // colour\nfn brdf(a: vec3f, b: vec3f) -> vec3f { return albedo * 0.318310; }";

/// As a student would, in the copy `from`.
fn hand_in(folder: &Folder, from: &str, to: &str, answers: &[&str]) {
    let mut document = Document::open(Some(&folder.path(from))).unwrap();
    document.lessons.last_mut().unwrap().lesson.assign(answers.iter().copied()).unwrap();
    std::fs::create_dir_all(folder.path(to).parent().unwrap()).unwrap();
    document.write_as_one_file(&folder.path(to)).unwrap();
}

#[test]
fn a_folder_is_marked_by_the_teachers_own_sheet_whatever_its_files_hold() {
    let folder = Folder::new();
    std::fs::write(folder.path("sheet.toml"), new_worksheet().text).unwrap();
    folder.stdout("handout sheet.toml -o copy.toml");
    let copy = std::fs::read_to_string(folder.path("copy.toml")).unwrap();
    assert!(!copy.contains("correct") && !copy.contains("albedo / PI"));
    hand_in(
        &folder,
        "copy.toml",
        "in/a.toml",
        &["student=李雷", "half=30,4°", "walk=2", "winter=Low, \"slanting\"\nsun", RIGHT],
    );
    hand_in(
        &folder,
        "copy.toml",
        "in/site/b.zip",
        &["student==HYPERLINK(1)", "half=-45", "walk=1", &RIGHT.replace(" * 0.318310", "")],
    );
    let forged = new_worksheet().text.replace("correct = 30", "correct = 45").replace("albedo / PI", "albedo");
    std::fs::write(folder.path("forged.toml"), forged).unwrap();
    hand_in(
        &folder,
        "forged.toml",
        "in/c.toml",
        &["half=45", "matte=fn brdf(a: vec3f, b: vec3f) -> vec3f { loop {} return a; }"],
    );
    std::fs::write(folder.path("in/d.toml"), "[lesson").unwrap();
    std::fs::write(folder.path("in/e.pdf"), b"%PDF\xff").unwrap();
    std::fs::write(folder.path("in/.DS_Store"), "").unwrap();

    // The second time, the table is among the files.
    (0..2).for_each(|_| _ = folder.stdout("check sheet.toml --hand-ins in -o in/marks.csv --lang en"));
    let mut table = csv::Reader::from_path(folder.path("in/marks.csv")).unwrap();
    let (header, rows) = (table.headers().unwrap().clone(), Vec::from_iter(table.records().map(Result::unwrap)));
    let column =
        |name| Vec::from_iter(rows.iter().map(|row| &row[header.iter().position(|each| each == name).unwrap()]));
    assert_eq!(column("file")[..4], ["a.toml", "c.toml", "d.toml", "e.pdf"]);
    assert_eq!(column("student"), ["李雷", "", "", "", "'=HYPERLINK(1)"]);
    assert_eq!((column("points"), column("to_judge")[0]), (vec!["4", "0", "", "", "0"], "1"));
    assert_eq!((column("winter_answer")[0], column("half_answer")[4]), ("Low, \"slanting\"\nsun", "'-45"));
    assert!(column("problem")[2].contains("d.toml:1") && column("matte_remark")[1].contains("never end"));
    assert!(column("matte_remark")[4].contains("a 1/π is missing"));
}

#[test]
fn checking_one_file_fails_on_its_code_and_names_the_mistake() {
    let folder = Folder::new();
    std::fs::write(folder.path("sheet.toml"), new_worksheet().text).unwrap();
    hand_in(&folder, "sheet.toml", "good.toml", &[RIGHT]);
    assert_eq!(folder.json("check good.toml")["marks"][0]["questions"][3]["points"], 2.0);
    let scene = |value| {
        format!(
            "[[object]]\nshape.kind = 'sphere'\nmaterial = {{ kind = 'code', source = 'fn brdf(a: vec3f, b: vec3f) -> vec3f {{ return vec3f({value}); }}' }}"
        )
    };
    std::fs::write(folder.path("bright.toml"), scene("0.8")).unwrap();
    let output = folder.run("check bright.toml --lang en");
    assert!(output.status.code() == Some(1) && String::from_utf8(output.stdout).unwrap().contains("missing 1/π"));
    std::fs::write(folder.path("nan.toml"), scene("sqrt(-a.z)")).unwrap();
    assert!(String::from_utf8(folder.run("render nan.toml -o a.png --size 8x8").stderr).unwrap().contains("NaN"));
    assert!(folder.error("check nan.toml --hand-ins .").contains("no worksheet"));
}

#[test]
fn a_zip_carries_a_worksheets_pictures_and_models_to_another_machine() {
    let (here, there) = (Folder::new(), Folder::new());
    let text = new_worksheet().text.replace("## The cosine law", "![A sketch](my%20图.png)");
    std::fs::write(
        here.path("sheet.toml"),
        text + "[[object]]\nposition = [0, 9, 0]\nshape = { kind = 'mesh', file = 'knot.obj' }",
    )
    .unwrap();
    assert!(here.error("lesson sheet.toml").contains("knot.obj"));
    std::fs::write(here.path("knot.obj"), crate::support::knot_obj(3)).unwrap();
    assert!(here.error("lesson sheet.toml").contains("my 图.png"));
    std::fs::write(here.path("my 图.png"), png(QUARTERS)).unwrap();
    assert!(here.error("handout sheet.toml -o copy.toml").contains(".zip"));
    here.stdout("handout sheet.toml -o copy.zip");
    std::fs::copy(here.path("copy.zip"), there.path("copy.zip")).unwrap();
    let readouts = here.json("lesson sheet.toml --set height=20")["readouts"].clone();
    drop(here);
    assert_eq!(there.json("lesson copy.zip --set height=20")["readouts"], readouts);
    let scene = raygarden::document::unpack(&there.path("copy.zip"), &there.path("")).unwrap();
    hand_in(&there, scene.to_str().unwrap(), "back.zip", &["half=30"]);
    assert_eq!(Document::open(Some(&there.path("back.zip"))).unwrap().scene.assets.paths().count(), 2);
}
