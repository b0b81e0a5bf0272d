//! The free camera, and its glide to a viewpoint.

use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::{App, ButtonInput, KeyCode, Local, Res, ResMut, Resource, Single, Time, Update};
use glam::{DMat3, DVec3};

use super::schedule::Waker;
use crate::scene::{Camera, bearing};

const DEGREES_PER_PIXEL: f64 = 0.15;
const BOOST: f64 = 5.0;
const GLIDE_SECONDS: f64 = 1.2;

/// The interface says here what of the input is meant for the camera.
#[derive(Resource)]
pub struct Flight {
    /// The right button is held on the picture.
    pub looking: bool,
    /// A text field or a dialog has the keyboard.
    pub typing: bool,
    /// Metres a second.
    pub speed: f64,
    glide: Option<Glide>,
}

struct Glide {
    from: Camera,
    to: Camera,
    progress: f64,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Flight { looking: false, typing: false, speed: 3.0, glide: None }).add_systems(Update, fly);
}

impl Flight {
    pub fn glide(&mut self, from: Camera, to: Camera) {
        self.glide = (from != to).then_some(Glide { from, to, progress: 0.0 });
    }

    pub fn stop_gliding(&mut self) {
        self.glide = None;
    }

    pub fn destination(&self) -> Option<Camera> {
        self.glide.as_ref().map(|glide| glide.to.clone())
    }

    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    /// Each notch of the wheel changes the speed by a fifth.
    pub fn turn_wheel(&mut self, notches: f64) {
        self.speed = (self.speed * 1.2f64.powf(notches)).clamp(0.001, 10_000.0);
    }
}

/// Elevation and azimuth of the view, in degrees.
fn angles(camera: &Camera) -> (f64, f64) {
    let (forward, right) = (camera.forward(), camera.right());
    (forward.y.clamp(-1.0, 1.0).asin().to_degrees(), right.z.atan2(right.x).to_degrees())
}

fn turned(camera: &Camera, up: f64, right: f64) -> Camera {
    let (elevation, azimuth) = angles(camera);
    let forward = bearing((elevation + up).clamp(-89.9, 89.9), azimuth + right);
    Camera { look_at: camera.position + forward * camera.position.distance(camera.look_at), ..camera.clone() }
}

/// Swings the camera round `pivot`, which stays where it is in the picture.
pub fn orbited(camera: &Camera, pivot: DVec3, up: f64, right: f64) -> Camera {
    let (swung, axes) = (turned(camera, up, right), |camera: &Camera| {
        DMat3::from_cols(camera.right(), camera.right().cross(camera.forward()), -camera.forward())
    });
    swung.moved(pivot + axes(&swung) * axes(camera).transpose() * (camera.position - pivot) - camera.position)
}

impl Glide {
    fn camera(&self) -> Camera {
        let (from, to, t) = (&self.from, &self.to, self.progress);
        if t >= 1.0 {
            return to.clone();
        }
        let eased = t * t * (3.0 - 2.0 * t);
        // An arc clears what stands between two viewpoints.
        let lift = 0.6 * from.position.distance(to.position) * eased * (1.0 - eased);
        let mut camera = from.moved((to.position - from.position) * eased + lift * DVec3::Y);
        camera.fov += (to.fov - from.fov) * eased;
        let (start, end) = (angles(from), angles(to));
        turned(&camera, (end.0 - start.0) * eased, ((end.1 - start.1 + 180.0).rem_euclid(360.0) - 180.0) * eased)
    }
}

fn fly(
    mut camera: Single<&mut Camera>,
    mut flight: ResMut<Flight>,
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<AccumulatedMouseMotion>),
    time: Res<Time<bevy::time::Real>>,
    waker: Res<Waker>,
    mut was_moving: Local<bool>,
) {
    // The frame before the first of a movement may have been hours ago.
    let seconds = if *was_moving { time.delta_secs_f64().min(0.25) } else { 1.0 / 60.0 };
    let commands = [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
    let shortcut = keys.any_pressed(commands) || keys.any_just_released(commands);
    let held = |key| f64::from(u8::from(!flight.typing && !shortcut && (keys.pressed(key) || keys.just_pressed(key))));
    let heading = camera.forward() * (held(KeyCode::KeyW) - held(KeyCode::KeyS))
        + camera.right() * (held(KeyCode::KeyD) - held(KeyCode::KeyA))
        + DVec3::Y * (held(KeyCode::KeyE) - held(KeyCode::KeyQ));

    if flight.looking && mouse.delta != glam::Vec2::ZERO {
        let turn = mouse.delta.as_dvec2() * DEGREES_PER_PIXEL * (camera.fov / 50.0).min(1.0);
        **camera = turned(&camera, -turn.y, turn.x);
        flight.stop_gliding();
    }
    if let Some(heading) = heading.try_normalize() {
        let boost = if keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]) { BOOST } else { 1.0 };
        **camera = camera.moved(heading * flight.speed * boost * seconds);
        flight.stop_gliding();
    }
    if let Some(glide) = &mut flight.glide {
        glide.progress += seconds / GLIDE_SECONDS;
        **camera = glide.camera();
    }
    flight.glide.take_if(|glide| glide.progress >= 1.0);

    *was_moving = heading != DVec3::ZERO || flight.looking || flight.is_gliding();
    if *was_moving {
        waker.wake();
    }
}
