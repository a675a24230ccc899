//! Gives the Windows program its manifest.

fn main() {
    println!("cargo::rerun-if-changed=assets/k14.manifest");
    let variable = |name| std::env::var(name).unwrap_or_default();
    if variable("CARGO_CFG_TARGET_ENV") == "msvc" {
        let manifest =
            std::path::Path::new(&variable("CARGO_MANIFEST_DIR")).join("assets/k14.manifest");
        println!("cargo::rustc-link-arg-bins=/MANIFEST:EMBED");
        println!(
            "cargo::rustc-link-arg-bins=/MANIFESTINPUT:{}",
            manifest.display()
        );
    }
}
