fn main() {
    // `include_dir!` does not tell Cargo about files that are added.
    println!("cargo::rerun-if-changed=assets/locales");
    println!("cargo::rerun-if-changed=scenes");

    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        const ICON: &str = "assets/packaging/raygarden.ico";
        println!("cargo::rerun-if-changed={ICON}");
        winresource::WindowsResource::new().set_icon(ICON).compile().expect("the Windows SDK has a resource compiler");
    }
}
