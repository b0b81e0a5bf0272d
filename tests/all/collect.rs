//! A scene, collected with all its files.

use base64::prelude::{BASE64_STANDARD, Engine};
use raygarden::document::Document;

use crate::posters::*;
use crate::support::*;

#[test]
fn a_collected_scene_opens_alike_with_its_first_files_gone_and_replaces_nothing() {
    let (from, to) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let put = |name: &str, bytes: &[u8]| {
        std::fs::create_dir_all(from.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(from.path().join(name), bytes).unwrap();
    };
    let mut file = poster(pictured(), &[]);
    let inline = file["buffers"][0]["uri"].as_str().unwrap().split_once(',').unwrap().1.to_owned();
    (file["buffers"][0]["uri"], file["images"][0]["uri"]) = ("a.bin".into(), "../maps/a.png".into());
    put("one/a.gltf", file.to_string().as_bytes());
    put("one/a.bin", &BASE64_STANDARD.decode(inline).unwrap());
    put("maps/a.png", &png(QUARTERS));
    put("two/a.obj", format!("{CARDS}usemtl a\nf 1/1 2/2 3/3 4/4").as_bytes());
    put("two/my cards.mtl", format!("newmtl a\nmap_Kd {}", from.path().join("maps/a.png").display()).as_bytes());
    put("sky.hdr", &studio_sky());
    let objects = [
        object("'mesh', file = 'one/a.gltf'", "'from_file'", [0.0; 3]),
        object("'mesh', file = 'two/a.obj'", "'from_file'", [-1.0, 0.0, 0.0]),
        object("'box'", "'diffuse'", [2.0, 0.0, 0.0]) + "texture = 'maps/a.png' # Mine.\n",
    ];
    put("a.toml", format!("sky = {{ kind = 'image', file = 'sky.hdr' }}\n{}", objects.concat()).as_bytes());
    let document = Document::open(Some(&from.path().join("a.toml"))).unwrap();
    assert!(document.collect(&from.path().join("a.toml")).is_err());
    std::fs::create_dir_all(to.path().join("new/b-files")).unwrap();
    document.collect(&to.path().join("new/b.toml")).unwrap();
    from.close().unwrap();
    std::fs::rename(to.path().join("new"), to.path().join("moved")).unwrap();
    let collected = Document::open(Some(&to.path().join("moved/b.toml"))).unwrap();
    assert!(render(&collected.compose(), 4) == render(&document.compose(), 4));
    assert!(collected.source.text.contains("# Mine.") && notice(&collected.compose()).is_empty());
    assert_eq!(to.path().join("moved/b-files").read_dir().unwrap().count(), 0);
    assert!(document.collect(&to.path().join("c.toml")).is_err() && to.path().read_dir().unwrap().count() == 1);
}

#[test]
fn what_a_model_names_as_a_picture_is_named_and_not_copied_if_it_is_none() {
    let folder = tempfile::tempdir().unwrap();
    let mtl = "newmtl a\nmap_Kd private.png\nmap_Ke gone.png\nmap_Pr a.png";
    let obj = format!("{CARDS}usemtl a\nf 1/1 2/2 3/3");
    for (name, bytes) in [
        ("a.obj", obj.as_bytes()),
        ("my cards.mtl", mtl.as_bytes()),
        ("private.png", b"diary"),
        ("a.png", &png(QUARTERS)),
    ] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let left_out =
        Document::open(Some(&folder.path().join("a.obj"))).unwrap().collect(&folder.path().join("b/b.toml")).unwrap();
    assert_eq!(Vec::from_iter(left_out), ["gone.png", "private.png"].map(|name| folder.path().join(name)));
    let copies = folder.path().join("b/b-files/a").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(
        std::collections::BTreeSet::from_iter(copies),
        ["a.obj", "a.png", "my cards.mtl"].map(Into::into).into()
    );
}
