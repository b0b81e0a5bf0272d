use raygarden::document::Document;

use crate::saving::contents;
use crate::support::*;

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    let clean = std::fs::read_to_string(reference("boxes.toml")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace(".0,", ",").replace(".0\n", "\n"),
        clean.replace("[0.6, 0.6, 0.6] }\n\n[[object]]\nname = \"tall", "0.6 }\n\n[[object]]\nname = \"tall"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_ne!(bytes, clean.as_bytes());
        let path = folder.path().join("场景 一.TOML");
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(contents(&Document::open(Some(&path)).unwrap()), contents(&read(&clean).unwrap()));
    }
}

#[test]
fn bad_input_names_the_line_the_key_and_what_would_be_right() {
    for (text, expected) in [
        ("[sun]\nelevaton = 3", "test.toml:3:1: unknown key `elevaton`; did you mean `elevation`?"),
        (
            "[[object]]\nshape = { kind = 'box' }\nmaterial.kind = 'emissive'",
            "unknown kind `emissive`; any object glows if",
        ),
        (
            "[[object]]\nshape = { kind = 'box' }\nmaterial.kind = 'glass'",
            "unknown kind `glass`; did you mean `medium`?",
        ),
        ("[[object]]\nshape = { kind = 'torus' }", "unknown kind `torus`. Known here: box"),
        ("[fog]\nenabled = 1", "test.toml:3:1: `enabled` must be true or false"),
        ("[camra]", "test.toml:2:2: unknown key `camra`; did you mean `camera`?"),
        ("[sun]\nelevation = nan", "test.toml:3:1: `elevation` must be a number from -90 to 90"),
        ("[sun]\nirradiance = [1, 2]", "test.toml:3:1: `irradiance` must be one number, or a list of three"),
        ("[camera]\nfov = '40'", "test.toml:3:1: `fov` must be a number"),
        ("[camera]\nposition = [0, 0, 0]\nlook_at = [0, 0, 0]", "test.toml:4:1: the camera's `look_at` must differ"),
        ("[sky]\nradiance = 1", "test.toml:2:2: this table needs a `kind`"),
        ("[object]", "test.toml:2:2: start each object with [[object]]"),
        ("[[object]]\nname = 'a'", "test.toml:2:1: this object needs a `shape`"),
        ("[[object]]\nshape = { kind = 'box', size = [1, -1, 1] }", "test.toml:3:25: `size` must be"),
        ("[[object]]\nshape = { kind = 'spher' }", "test.toml:3:11: unknown kind `spher`; did you mean `sphere`?"),
        ("[[object]]\nscale = [1, 0, 1]", "test.toml:3:1: `scale` must be"),
        (
            "[[object]]\nshape = { kind = 'box' }\nmaterial = { kind = 'diffuse', albedo = 1.2 }",
            "test.toml:4:32: `albedo` must be",
        ),
        ("[[object]]\nshape = { kind = 'mesh', file = 'gone.obj' }", "test.toml:3:26: cannot read gone.obj"),
        ("[[object]]\nshape = { kind = 'point' }\nemission = 5", "test.toml:4:1: a point has no surface"),
        ("[[object]]\ntemperature = 27", "test.toml:3:1: `temperature` must be \"none\" or a whole number from 800"),
        ("[[object]]\nemission = -1", "test.toml:3:1: `emission` must be"),
        (
            "[[object]]\nshape = { kind = 'box' }\nmaterial = { kind = 'metal', preset = 'aluminum' }",
            "test.toml:4:30: unknown preset `aluminum`; did you mean `aluminium`?",
        ),
        (
            "[[object]]\nshape = { kind = 'box' }\nmaterial = { kind = 'standard', metallic = 1, metallic_factor = 0 }",
            "`metallic_factor` is another name for `metallic`; keep one",
        ),
        ("[sampling]\nstrategy = 'both'", "test.toml:3:1: `strategy` must be one of \"mis\", \"light\", \"bsdf\""),
        ("[sky]\nkind = 'image'\nfile = 'gone.hdr'", "test.toml:4:1: cannot read gone.hdr as a sky"),
        ("[lesson.4.1]", "Write it in quotes"),
        ("[lesson.'4.1']\nboxes = 2.5", "test.toml:3:1: `boxes` must be a whole number from 0 to 8"),
        ("[sun\n", "test.toml:2:"),
    ] {
        let error = read(&format!("version = 1\n{text}")).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(read("version = 2\nnew_key = 1").unwrap_err().to_string().contains("open it with a newer one"));
    assert!(read("# nothing").unwrap_err().to_string().contains("empty"));
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 36).unwrap();
    assert!(format!("{:#}", Document::open(Some(file.path())).unwrap_err()).contains("limit of 64 MB"));
}

#[test]
fn a_file_holds_only_what_it_names() {
    assert_eq!(render(&scene("version = 1"), 1).mean(), glam::DVec3::ZERO);
}

#[test]
fn lessons_on_one_exhibit_share_it_and_its_controls() {
    let document = read("[lesson.'4.3']\nenabled = true\nboxes = 5\n[lesson.'4.2']\nenabled = true").unwrap();
    assert_eq!(document.compose().objects.len(), 5);
    assert_eq!(document.lessons[document.index_of("4.1").unwrap()].lesson.exhibit().objects.len(), 5);
}

#[test]
fn the_fog_lesson_brings_its_fog_unless_the_file_says_otherwise() {
    let beta =
        |first: &str| scene(&format!("{first}\n[lesson.'6.5']\nenabled = true\nbeta = 0.05")).fog.map(|fog| fog.beta);
    assert_eq!([beta(""), beta("fog.beta = 0.01"), beta("fog = false")], [Some(0.05), Some(0.01), None]);
}
