//! Which module imports which, and the circles among them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::resolve::{Named, Resolver};
use crate::source::{Crate, Module, Segments};

/// Modules that each import the next, with the last importing the first. It starts at its least
/// name.
pub type Circle = Vec<String>;

/// For each module, the modules that it imports, and for each of those the reasons why, in words.
pub struct Graph(BTreeMap<String, BTreeMap<String, BTreeSet<String>>>);

impl Graph {
    pub fn of(source: &Crate) -> Self {
        let mut graph = Self(BTreeMap::new());
        for (user, contents) in &source.modules {
            for named in named_by(source, user, contents) {
                if let Named::Item { module, name } = named
                    && module != *user
                {
                    graph.add_import(user, &module, &name);
                }
            }
        }
        graph
    }

    /// Records the import at the level where the two paths part, so `a::x` using `b::y` is `a`
    /// importing `b`.
    fn add_import(&mut self, user: &[String], used: &[String], item: &str) {
        let shared = user.iter().zip(used).take_while(|(a, b)| a == b).count();
        let branch = |path: &[String]| label(&path[..path.len().min(shared + 1)]);
        let reason = format!("{} uses {}::{item}", label(user), label(used));
        let imported = self.0.entry(branch(user)).or_default();
        imported.entry(branch(used)).or_default().insert(reason);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The shortest circle through each module that is on one.
    pub fn circles(&self) -> BTreeSet<Circle> {
        self.0
            .keys()
            .filter_map(|module| self.shortest_circle_through(module))
            .collect()
    }

    /// The circle, and under it the items that make each of its links.
    pub fn explain(&self, circle: &Circle) -> String {
        let mut text = format!("{} -> {}\n", circle.join(" -> "), circle[0]);
        for (user, used) in circle.iter().zip(circle.iter().cycle().skip(1)) {
            for reason in &self.0[user][used] {
                text += &format!("    {reason}\n");
            }
        }
        text
    }

    /// A breadth-first search, so the first way back is the shortest.
    fn shortest_circle_through(&self, start: &String) -> Option<Circle> {
        let mut reached = BTreeSet::new();
        let mut trails = VecDeque::from([vec![start.clone()]]);
        while let Some(mut trail) = trails.pop_front() {
            let Some(imported) = self.0.get(trail.last()?) else {
                continue;
            };
            if imported.contains_key(start) {
                let least = (0..trail.len()).min_by_key(|&index| &trail[index])?;
                trail.rotate_left(least);
                return Some(trail);
            }
            for next in imported.keys() {
                if reached.insert(next) {
                    trails.push_back([&trail[..], std::slice::from_ref(next)].concat());
                }
            }
        }
        None
    }
}

/// Everything in the crate that a module names.
fn named_by(source: &Crate, path: &Segments, module: &Module) -> BTreeSet<Named> {
    let mut resolver = Resolver::new(source);
    let mut named = BTreeSet::new();
    let imported = module.imports.iter().map(|import| &import.path);
    for written in imported.chain(&module.mentions) {
        named.extend(resolver.resolve_or_assume(path, written));
    }
    for glob in &module.globs {
        named.extend(resolver.resolve_glob(path, glob));
    }
    for name in module.macro_calls.difference(&module.macros) {
        for (other_path, other) in &source.modules {
            if other.macros.contains(name) {
                named.insert(Named::Item {
                    module: other_path.clone(),
                    name: name.clone(),
                });
            }
        }
    }
    named
}

/// `a::b` for `crate::a::b`.
fn label(path: &[String]) -> String {
    match path {
        [root] => root.clone(),
        _ => path[1..].join("::"),
    }
}
