// On Windows no console opens behind the window.
#![cfg_attr(feature = "app", windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    // The commands then print to the console that started them, if there is one.
    #[cfg(windows)]
    // SAFETY: the call takes no pointers, and failing changes nothing.
    unsafe {
        windows_sys::Win32::System::Console::AttachConsole(windows_sys::Win32::System::Console::ATTACH_PARENT_PROCESS);
    }
    raygarden::cli::main()
}
