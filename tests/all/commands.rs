//! The real program, run from an empty folder.

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

use crate::support::*;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Arguments are split at spaces; `~` stands for a space within one.
    pub fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_raygarden"));
        command.args(arguments.split_whitespace().map(|word| word.replace('~', " "))).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET").output().unwrap()
    }

    pub fn stdout(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{arguments} --json"))).unwrap()
    }

    pub fn error(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && output.stdout.is_empty() && !message.contains("panicked"),
            "{arguments}: {message}"
        );
        message
    }
}

#[test]
fn the_lone_binary_renders_the_garden_and_every_lesson() {
    let folder = Folder::new();
    let lessons = raygarden::lessons::all().into_iter().map(|lesson| format!("--lesson {}", lesson.info().id));
    let mut pictures = Vec::new();
    for options in lessons.chain([String::new()]) {
        let report = folder.json(&format!("render -o a.png --size 48x27 --spp 4 --threads 3 {options}"));
        assert_eq!(
            (&report["paths"], &report["threads"], &report["invalid_samples"]),
            (&(48 * 27 * 4).into(), &3.into(), &0.into())
        );
        assert!(report["seconds"].as_f64().unwrap() > 0.0 && report["simd"].is_string());
        pictures.push(read_png(&folder.path("a.png")));
    }
    assert!(pictures.iter().all(|picture| picture.pixels.iter().any(|pixel| pixel[1] > 60)));
    assert_ne!(pictures.first(), pictures.last());
}

#[test]
fn an_exr_holds_the_plain_mean_top_row_first_and_a_png_its_srgb() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("课程 一")).unwrap();
    let text =
        "camera = { position = [0, 1, 0], look_at = [0, 1, -1] }\nsky = { kind = 'uniform', radiance = [0.5, 7, 0] }
        [[object]]\nshape = { kind = 'box', size = [900, 1, 900] }\nmaterial = { kind = 'diffuse', albedo = 0.25 }";
    std::fs::write(folder.path("课程 一/天.toml"), text).unwrap();
    folder.stdout("render 课程~一/天.toml -o 课程~一/图.EXR --size 4x8 --set display.exposure=3");
    let store = |rows: &mut Vec<[f32; 3]>, at: exr::math::Vec2<usize>, (r, g, b, _): (f32, f32, f32, f32)| {
        rows[at.y()] = [r, g, b]
    };
    let exr =
        exr::prelude::read_first_rgba_layer_from_file(folder.path("课程 一/图.EXR"), |_, _| vec![[0.0; 3]; 8], store)
            .unwrap();
    let rows = exr.layer_data.channel_data.pixels;
    assert_eq!((rows[0], rows[7]), ([0.5, 7.0, 0.0], [0.125, 1.75, 0.0]));
    folder.stdout("render 课程~一/天.toml -o 课程~一/图.png --size 4x8");
    assert_eq!(read_png(&folder.path("课程 一/图.png")).pixels[0], [188, 255, 0]);
}

#[test]
fn bad_input_is_explained_and_leaves_the_old_file_whole() {
    let folder = Folder::new();
    std::fs::write(folder.path("old.png"), "precious").unwrap();
    std::fs::write(folder.path("bad.toml"), "[sun]\nazimut = 1").unwrap();
    for (arguments, expected) in [
        ("render bad.toml -o old.png", "bad.toml:2:1: unknown key `azimut`"),
        ("render gone.toml -o old.png", "cannot read gone.toml"),
        ("render -o old.png --size 0x5", "from 1 to"),
        ("render -o old.png --size 99999x99999", "from 1 to"),
        ("render -o old.png --spp 0", "--spp"),
        ("render -o old.png --lesson 9.9", "unknown lesson `9.9`"),
        ("render -o old.png --set sun.elevation=91", "`elevation` must be"),
        ("bad.toml render -o old.png", "write the command first"),
        ("render -o old.png --set sea.wind=2", "use --lesson 6.2"),
        ("render -o old.jpg", ".exr or .png"),
        ("render -o nowhere/a.png --spp 1000000", "cannot write nowhere/a.png"),
        ("lesson 4.1 --set box=3", "did you mean `boxes`?"),
        ("lesson 4.1 --set boxes", "KEY=VALUE"),
        ("check 4", "unknown lesson"),
        ("export bad.toml -o bad.toml", ".xml"),
    ] {
        assert!(folder.error(arguments).contains(expected), "{arguments}: {}", folder.error(arguments));
    }
    assert_eq!(std::fs::read_to_string(folder.path("old.png")).unwrap(), "precious");
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 2);
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_whole() {
    let folder = Folder::new();
    std::fs::write(folder.path("old"), "precious").unwrap();
    let failing = raygarden::film::files::replace_file(&folder.path("old"), |file| {
        std::io::Write::write_all(file, &[0; 100_000])?;
        anyhow::bail!("the disk is full")
    });
    assert!(format!("{:#}", failing.unwrap_err()).contains("the disk is full"));
    assert_eq!(std::fs::read_to_string(folder.path("old")).unwrap(), "precious");
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_message_points_to_render() {
    assert!(Folder::new().error("").contains("raygarden render"));
}

#[test]
fn lesson_and_check_print_json_or_words() {
    let folder = Folder::new();
    let report = folder.json("lesson 4.1 --set boxes=0 --set sky_strength=0 --set bounces=none");
    assert_eq!(
        (&report["lesson"], &report["parameters"]["boxes"], &report["parameters"]["bounces"]),
        (&"4.1".into(), &0.into(), &"none".into())
    );
    let open_ground = 0.6 * 2.6 * 38f64.to_radians().sin() / std::f64::consts::PI;
    assert!((report["readouts"]["mean_brightness"].as_f64().unwrap() - open_ground).abs() < 1e-6);
    assert_eq!(report["tables"]["bands"][1]["pixels"], 0);

    let claims = folder.json("check 4.1");
    let claims = claims["claims"].as_array().unwrap();
    assert!(claims.len() > 10);
    assert!(claims.iter().all(|claim| claim["lesson"] == "4.1"
        && claim["passed"] == true
        && claim["measured"].is_number()
        && claim["expected"].is_number()));
    assert!(folder.stdout("check 4.1 --lang en").contains(&format!("{0} of {0} claims hold", claims.len())));
    assert!(folder.stdout("lesson 4.1 --lang zh-CN").contains("白炉"));
}

#[test]
fn names_stay_text_in_an_export() {
    let folder = Folder::new();
    let object = "[[object]]\nname = '<b> & \"方块\"'\nshape = { kind = 'sphere' }\nscale = [1, 2, 1]\n";
    std::fs::write(folder.path("a.toml"), object.repeat(2)).unwrap();
    folder.stdout("export a.toml -o a.xml");
    let xml = std::fs::read_to_string(folder.path("a.xml")).unwrap();
    for id in ["id=\"&lt;b&gt; &amp; &quot;方块&quot;\"", "id=\"&lt;b&gt; &amp; &quot;方块&quot;-2\""] {
        assert!(xml.contains(id), "{xml}");
    }
    assert_eq!(xml.matches("a-mesh-1.ply").count(), 2);
    assert!(std::fs::read(folder.path("a-mesh-1.ply")).unwrap().starts_with(b"ply\n"));
}

#[test]
fn lamps_metals_skies_and_the_lens_are_exported() {
    let folder = Folder::new();
    std::fs::copy(fixture("version-1-lamps.toml"), folder.path("a.toml")).unwrap();
    folder.stdout("export a.toml -o a.xml");
    let xml = std::fs::read_to_string(folder.path("a.xml")).unwrap();
    let kinds =
        ["thinlens", "envmap", "area", "point", "spot", "conductor", "roughconductor", "roughdielectric", "principled"];
    kinds.iter().for_each(|kind| assert_eq!(xml.matches(&format!("type=\"{kind}\"")).count(), 1, "{kind}\n{xml}"));
    // Every other row of the sky that it writes is a row of the scene's.
    let written = raygarden::scene::SkyPicture::open(&folder.path("a-sky.exr")).unwrap().panorama;
    let own = raygarden::scene::SceneAssets::default().panorama(raygarden::scene::STUDIO).unwrap();
    let image = |texel: &(dyn Fn(glam::UVec2) -> glam::Vec3 + Sync)| raygarden::film::Image::from_fn(own.size(), texel);
    assert!(image(&|at| written.texel(at.with_y(2 * at.y + 1))) == image(&|at| own.texel(at)));
    folder.stdout("render a.toml -o a.exr --size 32x18 --spp 1 --set sky.file=a-sky.exr");
}

#[test]
fn the_lessons_are_right_away_from_their_defaults() {
    let folder = Folder::new();
    let close = |arguments: &str, key: &str, expected: f64, tolerance: f64| {
        let readout = &folder.json(&format!("lesson {arguments}"))["readouts"][key];
        let measured = readout.as_f64().or(readout[0].as_f64()).unwrap();
        assert!((measured - expected).abs() <= tolerance, "{arguments}: {key} is {measured}, not {expected}");
    };
    close("6.1 --set thickness=7 --set sigma_a=0.2", "transmittance", (-1.4f64).exp(), 1e-6);
    close("6.2 --set chop=3 --set wind=5 --set time=40", "folded_share", 0.034, 0.001);
    close(
        "6.3 --set thickness=0.5 --set chlorophyll=0.4 --set all_passes=false",
        "transmittance",
        0.9216 * (-0.82f64).exp(),
        1e-6,
    );
    close("6.4 --set angle=30", "plate_path", 3.0 / 8f64.sqrt(), 1e-6);
    let (rise, expected) = (0.02 * 30f64.to_radians().sin(), 0.03 * (-0.02f64 * 15.0).exp());
    let arguments =
        "6.5 --set beta=0.03 --set falloff=0.02 --set eye_height=15 --set view_elevation=30 --set distance=90";
    close(arguments, "optical_depth", expected * (1.0 - (-rise * 90.0).exp()) / rise, 1e-5);
    close("6.5 --set falloff=0 --set distance=100", "optical_depth", 0.6, 1e-6);
    for row in include_str!("../../assets/slab.csv").lines().skip(1) {
        let row: Vec<&str> = row.split(',').collect();
        let settings = ["sigma_a", "sigma_s", "g", "eta", "thickness"]
            .iter()
            .zip(&row)
            .map(|(key, value)| format!(" --set {key}={value}"));
        let readouts =
            &folder.json(&format!("lesson 6.6 --set interface=true{}", settings.collect::<String>()))["readouts"];
        for (key, expected) in [("reflectance", row[5]), ("transmittance", row[6])] {
            assert!(
                (readouts[key][0].as_f64().unwrap() - expected.parse::<f64>().unwrap()).abs() < 0.002,
                "{row:?}: {key}"
            );
        }
    }
}

#[test]
fn version_completions_and_schema() {
    let folder = Folder::new();
    assert_eq!(folder.stdout("--version").trim(), concat!("raygarden ", env!("CARGO_PKG_VERSION")));
    assert!(folder.stdout("completions bash").contains("--spp"));
    let schema = folder.stdout("schema --lang zh-CN");
    assert!(!schema.contains(raygarden::text::MISSING));
    let schema: Value = serde_json::from_str(&schema).unwrap();
    assert_eq!(schema.pointer("/properties/lesson/properties/6.3/properties/thickness/default"), Some(&0.2.into()));
}

#[cfg(unix)]
#[test]
fn a_full_disk_a_kill_in_mid_save_or_ctrl_c_leaves_the_old_file_whole() {
    let folder = Folder::new();
    std::fs::write(folder.path("old.exr"), "precious").unwrap();
    // Past its limit on file size a process is killed, or, if it ignores the signal, its write fails.
    for (script, cause) in [
        ("ulimit -f 4; exec \"$0\" render -o old.exr --size 99x99 --spp 1", ""),
        ("ulimit -f 4; trap '' XFSZ; exec \"$0\" render -o old.exr --size 99x99 --spp 1", "cannot write old.exr"),
        ("exec timeout -s INT -k 20 --preserve-status 1 \"$0\" render -o old.exr --spp 1000000", ""),
    ] {
        let output = Command::new("sh")
            .args(["-c", script, env!("CARGO_BIN_EXE_raygarden")])
            .current_dir(folder.0.path())
            .output()
            .unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{script}: {output:?}"
        );
        assert_eq!(std::fs::read_to_string(folder.path("old.exr")).unwrap(), "precious");
        // Linux gives the new file no name until it is whole.
        assert!(!cfg!(target_os = "linux") || std::fs::read_dir(folder.0.path()).unwrap().count() == 1, "{script}");
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_overwritten_but_the_file_that_was_named() {
    let folder = Folder::new();
    let scene = "sky = { kind = 'image', file = 'sky.exr' }\n[[object]]\nshape = { kind = 'built_in' }";
    folder.stdout("render -o sky.exr --size 8x4 --spp 1");
    std::fs::write(folder.path("a.toml"), scene).unwrap();
    let precious = ["locked.png", "e-mesh-1.ply", "e-sky.exr"];
    precious.iter().for_each(|name| std::fs::write(folder.path(name), "precious").unwrap());
    std::fs::set_permissions(folder.path("locked.png"), std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    std::os::unix::fs::symlink("a.toml", folder.path("link.png")).unwrap();
    for (output, cause) in
        [("locked.png", "read-only"), ("link.png", "a link to"), ("sky.exr", "is read from that file")]
    {
        assert!(folder.error(&format!("render a.toml -o {output} --size 8x8")).contains(cause), "{output}");
    }
    for _ in 0..2 {
        folder.stdout("export a.toml -o e.xml");
        let xml = std::fs::read_to_string(folder.path("e.xml")).unwrap();
        assert!(xml.contains("\"e-mesh-1-2.ply\"") && xml.contains("\"e-sky-2.exr\""), "{xml}");
    }
    assert!(precious.iter().all(|name| std::fs::read(folder.path(name)).unwrap() == b"precious"));
    assert_eq!(std::fs::read_to_string(folder.path("a.toml")).unwrap(), scene);
}

#[test]
fn messages_that_nobody_reads_change_no_exit_status() {
    let folder = Folder::new();
    for (arguments, status) in [("render -o a.png --size 8x8 --spp 1", 0), ("render gone.toml -o a.png", 2)] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_raygarden"));
        command.args(arguments.split(' ')).current_dir(folder.0.path()).stderr(closed);
        assert_eq!(command.status().unwrap().code(), Some(status));
    }
}
