//! The check itself, on small crates whose circles are known.

use crate::graph::Graph;
use crate::source::Crate;

fn graph_of(files: &[(&str, &str)]) -> Graph {
    Graph::of(&Crate::read(&|wanted| {
        let (_, text) = files.iter().find(|(name, _)| *name == wanted)?;
        Some((*text).to_owned())
    }))
}

/// The circles in a crate of one file, each as its modules with spaces between.
fn circles(lib: &str) -> Vec<String> {
    let circles = graph_of(&[("lib.rs", lib)]).circles();
    circles.iter().map(|circle| circle.join(" ")).collect()
}

/// The circles when `b` imports `a`, and `a` holds this code.
fn circles_with(code: &str) -> Vec<String> {
    circles(&format!(
        "pub use b::{{B, B as Renamed, Made}};
         pub use glam::Vec2;
         mod a {{ pub struct A; {code} }}
         #[macro_use]
         mod b {{
             use crate::a::A;
             pub struct B;
             pub enum Choice {{ One }}
             pub trait Able {{}}
             pub fn make() {{}}
             macro_rules! shout {{ () => {{}} }}
             define!(Made);
         }}
         mod hub {{ pub use crate::b::*; }}"
    ))
}

#[test]
fn every_way_of_naming_an_item_is_an_import() {
    for code in [
        "use crate::b::B;",
        "use super::b::B as Other;",
        "use crate::{b::{make, B}};",
        "pub use crate::b::B;",
        "use crate::B;",
        "use crate::Renamed;",
        "use crate::hub::B;",
        "use crate::b::*;",
        "use crate::b::Choice::*;",
        "use crate::b; fn f() { b::make() }",
        "use crate::b::{self as other}; fn f() { other::make() }",
        "fn f() { use crate::B; }",
        "fn f() { crate::b::make() }",
        "fn f() { self::super::b::B::new() }",
        "fn f(x: X) { let crate::b::Choice::One = x; }",
        "struct Holder(Vec<Option<crate::B>>);",
        "impl crate::b::Able for A {}",
        "fn f() { assert!(matches!(x, [crate::b::Choice::One])) }",
        "fn f() { vec![Pair { first:crate::B }] }",
        "macro_rules! mine { () => { $crate::b::make() } }",
        "fn f() { shout!() }",
        "#[arg(value_parser = crate::b::make)] struct Flag;",
        "use crate::b::Made;",
        "fn f() { crate::Made::new() }",
        "#[cfg(not(test))] use crate::B;",
    ] {
        assert_eq!(circles_with(code), ["a b"], "{code}");
    }
}

#[test]
fn tests_docs_and_other_crates_are_not_imports() {
    for code in [
        "",
        "#[cfg(test)] mod tests { use crate::B; }",
        "#[cfg(test)] use crate::B;",
        "#[test] fn f() { use crate::B; }",
        "#[cfg(test)] fn f(_: crate::B) {}",
        "#[cfg(test)] impl crate::b::Able for A {}",
        "impl A { #[cfg(test)] fn f(_: crate::B) {} }",
        "/** See [`crate::B`]. */ fn f() { println!(\"crate::b::B\") }",
        "use other::b::B; use ::b::Choice;",
        "use anyhow::anyhow;",
        "use crate::Vec2;",
        "fn f(b: B) { make(b) }",
        "pub(in crate::b) fn f() {}",
    ] {
        assert_eq!(circles_with(code), [""; 0], "{code}");
    }
}

#[test]
fn a_circle_of_any_length_is_found_and_what_hangs_off_it_is_not() {
    let chain = "mod a { pub struct A(crate::b::B); }
                 mod b { pub struct B(crate::c::C, crate::leaf::Leaf); }
                 mod c { pub struct C(crate::d::D); }
                 mod leaf { pub struct Leaf; }
                 mod top { struct Top(crate::a::A, crate::c::C); }";
    let open = format!("{chain} mod d {{ pub struct D; }}");
    let closed = format!("{chain} mod d {{ pub struct D(crate::a::A); }}");
    assert_eq!(circles(&open), [""; 0]);
    assert_eq!(circles(&closed), ["a b c d"]);
}

#[test]
fn a_parent_and_its_child_may_not_use_each_other() {
    let lib = "mod parent {
                   pub struct Shared;
                   fn run() { child::help() }
                   mod child { pub fn help(_: super::Shared) {} }
               }";
    assert_eq!(circles(lib), ["parent parent::child"]);
    let at_the_root =
        "const SIZE: u8 = 1; pub use a::A; mod a { pub struct A([u8; crate::SIZE]); }";
    assert_eq!(circles(at_the_root), ["a crate"]);
}

#[test]
fn children_may_reach_each_other_through_a_parent_that_only_passes_them_on() {
    let lib = "mod parent {
                   pub use low::low;
                   pub use high::High;
                   mod low { pub fn low() {} }
                   mod high { use super::low; pub struct High; }
               }";
    assert_eq!(circles(lib), [""; 0]);
    let closed = lib.replace("pub fn low()", "pub fn low(_: super::High)");
    assert_eq!(circles(&closed), ["parent::high parent::low"]);
}

#[test]
fn a_module_answers_for_its_children() {
    let lib = "mod a {
                   pub mod low { pub struct Low; }
                   mod high { struct High(crate::b::B); }
               }
               mod b { pub struct B(crate::a::low::Low); }";
    assert_eq!(circles(lib), ["a b"]);
}

#[test]
fn files_are_found_and_a_circle_is_explained() {
    let graph = graph_of(&[
        ("lib.rs", "mod a; mod b; #[cfg(test)] mod unread;"),
        ("a.rs", "use crate::b::{One, Two}; pub struct A;"),
        ("b/mod.rs", "mod inner; pub use inner::{One, Two};"),
        ("b/inner.rs", "pub struct One(crate::a::A); pub struct Two;"),
    ]);
    let explained: Vec<String> = graph
        .circles()
        .iter()
        .map(|circle| graph.explain(circle))
        .collect();
    assert_eq!(
        explained,
        [
            "a -> b -> a\n    a uses b::inner::One\n    a uses b::inner::Two\n    b::inner uses a::A\n"
        ]
    );
}
