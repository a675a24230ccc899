//! Inside a crate, no module imports one that imports it, directly or round a longer circle.
//!
//! A module imports another if it, or any module inside it, names an item defined inside the other,
//! however many re-exports lie between. A parent and its child are held to the same rule, by the
//! items in the parent's own file. Naming an item to re-export it counts. Code under `#[cfg(test)]`
//! does not.
//!
//! The check reads paths and knows no types, so it does not see a method call reach an `impl` block
//! in another module.

mod examples;
mod graph;
mod resolve;
mod source;

use std::path::Path;

use graph::Graph;
use source::Crate;

fn assert_no_circles(package: &str) {
    let folder = Path::new("../crates").join(package).join("src");
    let source = Crate::read(&|file| std::fs::read_to_string(folder.join(file)).ok());
    let graph = Graph::of(&source);
    assert!(!graph.is_empty(), "found no imports at all in {package}");

    let circles: Vec<String> = graph
        .circles()
        .iter()
        .map(|circle| graph.explain(circle))
        .collect();
    assert!(
        circles.is_empty(),
        "{package}'s modules import each other:\n\n{}",
        circles.join("\n")
    );
}

#[test]
fn geom_has_no_circles() {
    assert_no_circles("k14-geom");
}

#[test]
fn physics_has_no_circles() {
    assert_no_circles("k14-physics");
}

#[test]
fn world_has_no_circles() {
    assert_no_circles("k14-world");
}

#[test]
fn game_has_no_circles() {
    assert_no_circles("k14-game");
}

#[test]
fn app_has_no_circles() {
    assert_no_circles("k14-app");
}
