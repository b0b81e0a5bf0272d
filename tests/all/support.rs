use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use glam::{DVec3, UVec2};
use raygarden::document::Document;
use raygarden::film::{Film, Image, Layers};
use raygarden::scene::Scene;
use raygarden::scene::file::Source;
use raygarden::transport::{Settings, Tracer};

pub const SMALL: UVec2 = UVec2::new(64, 36);

/// Matte, with its top at y = 0.
pub const FLOOR: &str = "[[object]]\nposition = [0, -0.5, 0]\nshape = { kind = 'box', size = [40, 1, 40] }\n";

/// `shape` and `material` start with the value of `kind`.
pub fn object(shape: &str, material: &str, position: [f64; 3]) -> String {
    format!("[[object]]\nposition = {position:?}\nshape = {{ kind = {shape} }}\nmaterial = {{ kind = {material} }}\n")
}

pub fn reference(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference").join(name)
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub fn reference_scene(name: &str) -> Scene {
    Document::open(Some(&reference(&format!("{name}.toml")))).unwrap().compose()
}

pub fn read(text: &str) -> anyhow::Result<Document> {
    Document::read(&Source { path: "test.toml".into(), text: text.into() })
}

pub fn scene(text: &str) -> Scene {
    read(text).unwrap().compose()
}

/// Fails on any sample that is not finite.
pub fn render_with(scene: &Scene, settings: Settings, size: UVec2, samples: u32) -> Image {
    let film = Film::exposed(&Tracer::new(&scene.snapshot(), settings), size, Layers::default(), samples);
    assert_eq!(film.invalid_samples(), 0);
    film.mean()
}

pub fn render(scene: &Scene, samples: u32) -> Image {
    render_with(scene, Settings::default(), SMALL, samples)
}

#[track_caller]
pub fn assert_close(measured: DVec3, expected: DVec3, tolerance: f64) {
    assert!(measured.abs_diff_eq(expected, tolerance), "{measured} is not within {tolerance} of {expected}");
}

/// Polls until `check` gives something. The deadline only turns a hang into a failure.
#[track_caller]
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(180), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A closed, ribbed (2, 5) torus knot of `200 × rings` triangles, as the reference scene has it.
pub fn knot_obj(rings: usize) -> String {
    use std::f64::consts::TAU;
    const SIDES: usize = 100;
    let centre = |t: f64| {
        let radius = 1.2 + 0.45 * (5.0 * t).cos();
        DVec3::new(radius * (2.0 * t).cos(), 0.45 * (5.0 * t).sin(), radius * (2.0 * t).sin())
    };
    let (mut vertices, mut faces) = (String::new(), String::new());
    for (ring, side) in (0..rings * SIDES).map(|index| (index / SIDES, index % SIDES)) {
        let (t, around) = (TAU * ring as f64 / rings as f64, TAU * side as f64 / SIDES as f64);
        let tangent = (centre(t + 1e-4) - centre(t)).normalize();
        let across = tangent.cross(DVec3::Y).normalize();
        let outward = around.cos() * across + around.sin() * tangent.cross(across);
        let point = centre(t) + (0.22 + 0.02 * (6.0 * around + 60.0 * t).sin()) * outward;
        vertices += &format!("v {:.6} {:.6} {:.6}\n", point.x, point.y, point.z);
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(i, j)| (ring + i) % rings * SIDES + (side + j) % SIDES + 1);
        faces += &format!("f {a} {b} {c}\nf {a} {c} {d}\n");
    }
    vertices + &faces
}

/// A scene whose `model.obj` holds `obj`.
pub fn scene_with_obj(text: &str, obj: &str) -> anyhow::Result<Scene> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("model.obj"), obj)?;
    Ok(Document::read(&Source { path: folder.path().join("test.toml"), text: text.into() })?.compose())
}

pub fn read_png(path: &Path) -> Image<[u8; 3]> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    Image { size: UVec2::new(info.width, info.height), pixels: bytes.as_chunks::<3>().0.to_vec() }
}

/// The reference studio's sky as a Radiance file: a small, bright source and a wide, blue one.
pub fn studio_sky() -> Vec<u8> {
    use raygarden::scene::bearing;
    let sources =
        [(bearing(38.0, 80.0), 1.5f64, [700.0, 600.0, 450.0]), (bearing(20.0, -130.0), 14.0, [0.3, 0.9, 2.4])];
    let mut bytes = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 512 +X 1024\n".to_vec();
    for (row, column) in (0..512 * 1024).map(|texel| (f64::from(texel / 1024) + 0.5, f64::from(texel % 1024) + 0.5)) {
        let toward = bearing(90.0 - 180.0 * row / 512.0, 360.0 * column / 1024.0 - 180.0);
        let mut light = DVec3::new(0.06, 0.07, 0.1) + toward.y * DVec3::new(0.04, 0.06, 0.09);
        for (centre, degrees, peak) in sources {
            light += (2.0 * (toward.dot(centre) - 1.0) / degrees.to_radians().powi(2)).exp() * DVec3::from(peak);
        }
        let exponent = light.max_element().log2().floor() + 1.0;
        bytes.extend((light * (8.0 - exponent).exp2()).extend(exponent + 128.0).to_array().map(|number| number as u8));
    }
    bytes
}
