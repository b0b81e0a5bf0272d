//! Loading, texturing and collecting, through the real panels.

use raygarden::app::importing::Importing;
use raygarden::document::Document;

use crate::harness::*;
use crate::posters::*;
use crate::support::*;

/// The file is a pipe, so the loading lasts until the test writes to it.
#[cfg(unix)]
#[test]
fn a_model_that_is_loading_is_named_and_can_be_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = (Window::in_folder(folder.path()), folder.path().join("slow.obj"));
    assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
    window.drop_file(&path);
    window.until("its name", |window| window.shows("Loading slow.obj"));
    window.click("Stop loading");
    assert!(!window.shows("Loading slow.obj") && !window.world().resource::<Importing>().is_busy());
    std::fs::write(&path, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").unwrap();
    std::fs::write(folder.path().join("quick.obj"), knot_obj(3)).unwrap();
    window.drop_file(&folder.path().join("quick.obj"));
    window.until("the next model", |window| window.shows("600 triangles"));
    assert_eq!((window.objects().len(), window.failure()), (2, None));
}

#[test]
fn a_picture_is_chosen_for_an_object_and_collected_with_the_scene() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::in_folder(folder.path());
    std::fs::write(folder.path().join("图.png"), png(QUARTERS)).unwrap();
    let middle = window.canvas().center();
    window.click_at(middle);
    window.click("Picture…");
    window.answer(&folder.path().join("图.png"));
    window.until("the texture", |window| window.objects()[0].texture.texture.ends_with("图.png"));
    window.menu(&["File", "Collect"]);
    window.answer(&folder.path().join("out/all"));
    window.until_saved();
    std::fs::remove_file(folder.path().join("图.png")).unwrap();
    let collected = Document::open(Some(&folder.path().join("out/all.toml"))).unwrap();
    assert!(render(&collected.compose(), 4) == render(&window.scene(), 4));
}
