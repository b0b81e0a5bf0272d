//! The real window on a private Xvfb, driven by xdotool and judged by the screen's pixels.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use glam::UVec2;
use raygarden::film::Image;

use crate::support::*;

const SCREEN: UVec2 = UVec2::new(1280, 720);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    program: Process,
    _server: Process,
    display: String,
    folder: tempfile::TempDir,
}

impl Desktop {
    fn start(scene: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24", "-fbdir"]).arg(folder.path());
        let mut server = Process(
            xvfb.stdout(Stdio::piped()).spawn().expect("Xvfb is missing: run scripts/install-packages --tests"),
        );
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        std::fs::write(folder.path().join("scene.toml"), scene).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_raygarden"));
        command
            .args(["scene.toml", "--lang", "en"])
            .current_dir(folder.path())
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY");
        command
            .env("XDG_RUNTIME_DIR", folder.path())
            .env("XDG_STATE_HOME", folder.path())
            .env("XDG_CONFIG_HOME", folder.path())
            .env("WINIT_X11_SCALE_FACTOR", "1");
        let mut desktop = Self { program: Process(command.spawn().unwrap()), _server: server, display, folder };
        desktop.until("the interface", |screen| screen.at(UVec2::new(4, 400)) == [0x19, 0x1c, 0x22]);
        // With no window manager, keys arrive only once the window is given the focus.
        desktop.xdotool("search --name Raygarden windowfocus");
        desktop
    }

    fn xdotool(&self, arguments: &str) {
        assert!(
            Command::new("xdotool")
                .args(arguments.split(' '))
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
    }

    /// A click lands where the pointer is at the end of its frame, so this waits for a paused program to have taken it.
    fn click(&self, [x, y]: [u32; 2]) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.5 click 1"));
        self.until_asleep();
    }

    /// Xvfb keeps the screen in a file that ends with its pixels.
    fn screen(&self) -> Image<[u8; 3]> {
        let bytes = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = bytes[bytes.len() - 4 * SCREEN.element_product() as usize..].as_chunks::<4>().0;
        Image { size: SCREEN, pixels: pixels.iter().map(|&[blue, green, red, _]| [red, green, blue]).collect() }
    }

    #[track_caller]
    fn until(&mut self, what: &str, shown: impl Fn(&Image<[u8; 3]>) -> bool) -> Image<[u8; 3]> {
        eventually(what, || {
            assert!(self.program.0.try_wait().unwrap().is_none(), "the program ended");
            Some(self.screen()).filter(&shown)
        })
    }

    #[track_caller]
    fn until_asleep(&self) {
        eventually("two seconds of sleep", || {
            let before = self.processor_time();
            std::thread::sleep(Duration::from_secs(2));
            (self.processor_time() - before <= 1).then_some(())
        });
    }

    /// In hundredths of a second.
    fn processor_time(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.program.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }
}

/// The count and the mean column of the red pixels in the picture's part of the screen.
fn red(screen: &Image<[u8; 3]>) -> (u32, u32) {
    let is_red = |pixel: &UVec2| matches!(screen.at(*pixel), [150..=255, 0..30, 0..30]);
    let columns: Vec<u32> =
        (300..880).flat_map(|x| (40..660).map(move |y| UVec2::new(x, y))).filter(is_red).map(|pixel| pixel.x).collect();
    (columns.len() as u32, columns.iter().sum::<u32>() / (columns.len() as u32).max(1))
}

fn is_sky(pixel: [u8; 3]) -> bool {
    pixel.iter().all(|level| level.abs_diff(188) <= 1)
}

const SCENE: &str =
    "camera = { position = [0, 0, 12], look_at = [0, 0, 0] }\nsky = { kind = 'uniform', radiance = 0.5 }
    [[object]]\nshape = { kind = 'sphere' }\nmaterial = { kind = 'diffuse', albedo = [1, 0, 0] }";
const LESSON_4_1: [u32; 2] = [100, 215];
const BACK: [u32; 2] = [960, 52];
const PAUSE: [u32; 2] = [332, 16];
/// Sky in the plain picture, and the gap above a lesson's panes.
const CORNER: UVec2 = UVec2::new(310, 72);

#[test]
fn flies_visits_a_lesson_and_sleeps_when_idle() {
    let mut desktop = Desktop::start(SCENE);
    let (far, _) = red(&desktop.until("the ball under a sky of 188", |screen| {
        red(screen).0.abs_diff(4050) < 300 && is_sky(screen.at(CORNER))
    }));
    desktop.click(PAUSE);

    eventually("the ball to come nearer", || {
        desktop.xdotool("mousemove 640 300 keydown w sleep 0.1 keyup w sleep 0.5");
        (red(&desktop.screen()).0 > far * 5 / 4).then_some(())
    });
    let (_, column) = red(&desktop.screen());
    eventually("the view to turn right", || {
        desktop.xdotool(
            "mousemove 640 300 sleep 0.3 mousedown 3 sleep 0.5 mousemove_relative 30 0 sleep 0.5 mouseup 3 sleep 0.5",
        );
        (300..column - 30).contains(&red(&desktop.screen()).1).then_some(())
    });

    desktop.until_asleep();
    let whole = red(&desktop.screen()).0;
    desktop.click(LESSON_4_1);
    desktop.until("two panes of sunlit ground and a dark one of their difference", |screen| {
        !is_sky(screen.at(CORNER))
            && [310, 620].iter().all(|&x| screen.at(UVec2::new(x, 360))[0] > 100)
            && screen.at(UVec2::new(310, 600)).iter().all(|&level| level < 60)
    });

    desktop.xdotool(&format!("mousemove {} {}", BACK[0], BACK[1]));
    std::thread::sleep(Duration::from_secs(8));
    desktop.xdotool("click 1");
    desktop.until("one click after a rest to lead back to the scene", |screen| {
        is_sky(screen.at(CORNER)) && red(screen).0 > whole * 9 / 10
    });
}

const PROBE: [u32; 2] = [555, 49];
/// Beside the word on its button.
const MOVE: UVec2 = UVec2::new(304, 49);
const CHOSEN: [u8; 3] = [0x6b, 0x4d, 0x1c];
const CLOSE_PROBE: [u32; 2] = [1242, 89];

#[test]
fn probes_edits_undoes_saves_and_reopens() {
    let mut desktop = Desktop::start(SCENE);
    // A ball of radius 0.5 at 12 m is 72 pixels across.
    let (one, middle) =
        red(&desktop.until("the whole ball", |screen| red(screen).0.abs_diff(4050) < 300 && is_sky(screen.at(CORNER))));
    let ball = [middle, 379];
    desktop.click(PAUSE);
    desktop.click(PROBE);
    desktop.until("the probe to be taken up", |screen| screen.at(MOVE) != CHOSEN);
    // A slow click is still a click.
    desktop.xdotool(&format!("mousemove {} {} sleep 0.5 mousedown 1 sleep 1.5 mouseup 1", ball[0], ball[1]));
    let rays = |screen: &Image<[u8; 3]>| (300..980).filter(|&x| !is_sky(screen.at(UVec2::new(x, 200)))).count();
    desktop.until("paths that leave the ball for the sky", |screen| rays(screen) > 10);
    desktop.click(CLOSE_PROBE);
    desktop.until("the paths to go", |screen| rays(screen) == 0);

    desktop.click(PROBE);
    desktop.until("the probe to be put down", |screen| screen.at(MOVE) == CHOSEN);
    desktop.click(ball);
    desktop.until("the ball's handles", |screen| !is_sky(screen.at(UVec2::new(middle, 316))));
    for (keys, balls) in [("ctrl+d", 2), ("ctrl+z", 1), ("ctrl+shift+z", 2)] {
        desktop.xdotool(&format!("sleep 0.5 key {keys}"));
        desktop.until(keys, |screen| (red(screen).0 + one / 2) / one == balls);
    }
    desktop.xdotool("key ctrl+s");
    let saved = eventually("the file", || {
        std::fs::read_to_string(desktop.folder.path().join("scene.toml")).ok().filter(|text| text != SCENE)
    });
    drop(desktop);
    Desktop::start(&saved).until("both balls", |screen| (red(screen).0 + one / 2) / one == 2);
}
