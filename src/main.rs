fn main() -> std::process::ExitCode {
    raygarden::cli::main()
}
