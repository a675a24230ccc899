//! The shape of the workspace.

use serde_json::Value;

fn packages(manifest: &str) -> Vec<Value> {
    let arguments = [
        "metadata",
        "--no-deps",
        "--offline",
        "--format-version=1",
        "--manifest-path",
        manifest,
    ];
    let output = std::process::Command::new(env!("CARGO"))
        .args(arguments)
        .output()
        .unwrap();
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["packages"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn imports_go_one_way() {
    let packages = packages("../Cargo.toml");
    let needs = |name: &str, prefix: &str| -> Vec<String> {
        let all = packages
            .iter()
            .find(|package| package["name"] == name)
            .unwrap()["dependencies"]
            .as_array()
            .unwrap();
        let required = all
            .iter()
            .filter(|needed| needed["kind"].is_null() && needed["optional"] == false)
            // What k14-geom needs only without the standard library is left out.
            .filter(|needed| needed["target"].is_null());
        required
            .filter_map(|needed| {
                needed["name"]
                    .as_str()?
                    .strip_prefix(prefix)
                    .map(String::from)
            })
            .collect()
    };
    assert_eq!(needs("k14-geom", ""), ["glam", "smallvec"]);
    let physics = [
        "fearless_simd",
        "k14-geom",
        "rayon",
        "smallvec",
        "thiserror",
    ];
    assert_eq!(needs("k14-physics", ""), physics);
    assert_eq!(needs("k14-world", "k14-"), ["geom", "physics"]);
    assert_eq!(needs("k14-game", "k14-"), ["geom", "world"]);
    assert_eq!(needs("k14-app", "k14-"), ["game", "geom", "world"]);
}

/// Saving's tests need its feature, and a plain `cargo test` has that only because this package asks.
#[test]
fn saving_is_optional_and_is_tested() {
    let packages = packages("../Cargo.toml");
    let named =
        |all: &[Value], name: &str| all.iter().find(|it| it["name"] == name).cloned().unwrap();
    assert!(named(&packages, "k14-physics")["features"]["default"].is_null());
    let own = named(&packages, "k14-tests");
    let physics = named(own["dependencies"].as_array().unwrap(), "k14-physics");
    assert!(
        physics["features"]
            .as_array()
            .unwrap()
            .contains(&"serde".into())
    );
}

/// A second one, even in the excluded package, would break `cargo install --git`.
#[test]
fn there_is_one_binary() {
    let all = [
        packages("../Cargo.toml"),
        packages("../benches/peers/Cargo.toml"),
    ]
    .concat();
    let targets = all
        .iter()
        .flat_map(|package| package["targets"].as_array().unwrap());
    assert_eq!(
        targets
            .filter(|target| target["kind"][0] == "bin")
            .map(|target| &target["name"])
            .collect::<Vec<_>>(),
        ["k14"]
    );
}
