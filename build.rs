fn main() {
    // `include_dir!` does not tell Cargo about files that are added.
    println!("cargo::rerun-if-changed=assets/locales");
    println!("cargo::rerun-if-changed=scenes");
}
