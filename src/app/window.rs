//! The real window: Bevy's plugins, the egui pass, the cursor, and sleeping when nothing changes.

use std::panic::{AssertUnwindSafe, set_hook, take_hook};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use bevy::asset::AssetEventSystems;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow, WindowCloseRequested, WindowMode, WindowOccluded};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::{
    EguiContext, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext, egui,
};

use super::flight::Flight;
use super::launch::Launch;
use super::preferences::Folders;
use super::project::{Intent, Project, Request};
use super::scene::Extracted;
use super::schedule::{Step, Waker};
use super::session::Session;
use super::{task, ui};
use crate::preview::guarded;

pub fn run(mut launch: Launch) -> anyhow::Result<()> {
    launch.folders = Folders::of_user();
    // Bevy panics if there is no display or no GPU. Until the first frame, that is no bug.
    let report_panic = Arc::new(take_hook());
    set_hook(Box::new(|_| ()));
    let outcome = guarded(AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins((bevy_plugins(), EguiPlugin { bindless_mode_array_size: None }));
        let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
        let sleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
        app.insert_resource(Waker(Arc::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp))))
            .insert_resource(WinitSettings { focused_mode: sleep, unfocused_mode: sleep })
            .add_systems(Startup, move |mut commands: Commands| {
                let report_panic = report_panic.clone();
                set_hook(Box::new(move |panic| report_panic(panic)));
                commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
            })
            .add_systems(
                PreUpdate,
                mend_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
            )
            .add_systems(Update, (follow_window, stay_awake_at_first, take_requests))
            .add_systems(Last, show_name.after(Step::Files))
            // Else new glyphs and textures would reach the GPU a frame late, and be blank until then.
            .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
            .add_systems(EguiPrimaryContextPass, show_interface);
        launch.build(&mut app);
        app.world_mut().resource_mut::<ui::Files>().native = true;
        app.run()
    }));
    let advice =
        "The window needs a display and Vulkan, Metal or DirectX 12; `raygarden render -o picture.png` needs neither";
    // What comes before the innermost error names only winit's source files.
    let outcome =
        outcome.map_err(|cause| cause.rsplit("error: ").next().unwrap_or_default().trim_end_matches(" })").to_owned());
    let exit = outcome.map_err(|cause| anyhow!("the window could not run. {advice}.\nCause: {cause}"))?;
    ensure!(exit.is_success(), "the window closed after an error");
    Ok(())
}

fn bevy_plugins() -> impl PluginGroup {
    let window = Window {
        title: "Raygarden".into(),
        name: Some("raygarden".into()),
        resolution: (1280, 720).into(),
        ..default()
    };
    DefaultPlugins
        .set(task::pools())
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: "rfd=off".into(), ..default() })
        // It would show every picture a frame late.
        .disable::<PipelinedRenderingPlugin>()
}

fn show_interface(world: &mut World) -> Result {
    let context =
        world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>().single_mut(world)?.get_mut().clone();
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    ui::show(&mut egui::Ui::new(context, "shell".into(), whole), world);
    Ok(())
}

/// bevy_egui reports the modifier keys in every frame, and egui repaints after any event. It also
/// forgets a modifier that is let go within the frame, as in a quick Ctrl+S while frames are slow.
fn mend_modifiers(
    mut inputs: Query<&mut EguiInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mut last: Local<egui::Modifiers>,
) {
    use KeyCode::*;
    let command = keys.any_just_released(if cfg!(target_os = "macos") {
        [SuperLeft, SuperRight]
    } else {
        [ControlLeft, ControlRight]
    });
    let shift = keys.any_just_released([ShiftLeft, ShiftRight]);
    for mut input in &mut inputs {
        input.events.retain_mut(|event| match event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
            egui::Event::Key { modifiers, .. } => {
                *modifiers |= egui::Modifiers { command, shift, ..egui::Modifiers::NONE };
                true
            }
            _ => true,
        });
    }
}

/// The interface's shaders load in the background, and nothing signals when they are ready.
fn stay_awake_at_first(mut frames: Local<u32>, waker: Res<Waker>) {
    if *frames < 10 {
        *frames += 1;
        waker.wake();
    }
}

/// Closing the window, and dropping files on it.
fn take_requests(
    mut closes: MessageReader<WindowCloseRequested>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut commands: Commands,
) {
    if closes.read().last().is_some() {
        commands.write_message(Request::Carefully(Intent::Quit));
    }
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop.clone() {
            ui::open_or_import(path_buf, &mut commands);
        }
    }
}

fn show_name(mut window: Single<&mut Window>, project: Res<Project>, extracted: Res<Extracted>, waker: Res<Waker>) {
    let name = project.name.file_name().unwrap_or_default().display();
    let title = format!("{}{name} – Raygarden", if project.is_unsaved(&extracted.document) { "*" } else { "" });
    if window.title != title {
        window.title = title;
        waker.wake();
    }
}

fn follow_window(
    window: Single<(&mut Window, &mut CursorOptions), With<PrimaryWindow>>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut session: ResMut<Session>,
    flight: Res<Flight>,
) {
    let (mut window, mut cursor) = window.into_inner();
    if session.fullscreen == (window.mode == WindowMode::Windowed) {
        window.mode = match session.fullscreen {
            true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            false => WindowMode::Windowed,
        };
    }
    if let Some(occlusion) = occlusions.read().last() {
        session.hidden = occlusion.occluded;
    }
    let captured = flight.looking && window.focused;
    if cursor.visible == captured {
        cursor.visible = !captured;
        cursor.grab_mode = if captured { CursorGrabMode::Locked } else { CursorGrabMode::None };
    }
}
