//! Follows a path, through any re-exports, to the module that defines what it names.

use std::collections::BTreeSet;

use crate::source::{Crate, Segments};

/// Something in this crate that a path names. A module and a function may share a name, so a path
/// may name several.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Named {
    Module(Segments),
    Item { module: Segments, name: String },
}

pub struct Resolver<'a> {
    source: &'a Crate,
    /// The look-ups under way, as module and name. One may lead back to itself, as in
    /// `use anyhow::anyhow`.
    pending: Vec<(Segments, String)>,
}

impl<'a> Resolver<'a> {
    pub fn new(source: &'a Crate) -> Self {
        Self {
            source,
            pending: Vec::new(),
        }
    }

    /// What a path names when written in `scope`; nothing if it leads out of the crate.
    pub fn resolve(&mut self, scope: &[String], path: &[String]) -> BTreeSet<Named> {
        let Some((first, rest)) = path.split_first() else {
            return BTreeSet::from([Named::Module(scope.to_vec())]);
        };
        let found = match first.as_str() {
            "crate" => return self.resolve(&scope[..1], rest),
            "self" => return self.resolve(scope, rest),
            "super" => return self.resolve(&scope[..scope.len() - 1], rest),
            name => self.look_up(scope, name),
        };
        if rest.is_empty() {
            return found;
        }
        for named in &found {
            if let Named::Module(module) = named {
                return self.resolve(module, rest);
            }
        }
        // The rest is a variant or an associated item, which belongs with its type.
        found
    }

    /// Everything that `use path::*` brings into `scope`.
    pub fn resolve_glob(&mut self, scope: &[String], path: &[String]) -> BTreeSet<Named> {
        let source = self.source;
        let every_name: BTreeSet<&String> = source
            .modules
            .values()
            .flat_map(|module| {
                let imported = module.imports.iter().map(|import| &import.name);
                module.items.iter().chain(imported)
            })
            .collect();
        every_name
            .into_iter()
            .flat_map(|name| self.resolve(scope, &[path, std::slice::from_ref(name)].concat()))
            .collect()
    }

    fn look_up(&mut self, scope: &[String], name: &str) -> BTreeSet<Named> {
        let mut found = BTreeSet::new();
        let module = &self.source.modules[scope];
        let child = [scope, &[name.to_owned()]].concat();
        if self.source.modules.contains_key(&child) {
            found.insert(Named::Module(child));
        }
        if module.items.contains(name) {
            found.insert(Named::Item {
                module: scope.to_vec(),
                name: name.to_owned(),
            });
        }

        let look_up = (scope.to_vec(), name.to_owned());
        if self.pending.contains(&look_up) {
            return found;
        }
        self.pending.push(look_up);
        for import in module.imports.iter().filter(|import| import.name == name) {
            found.extend(self.resolve(scope, &import.path));
        }
        // A glob supplies only the names that nothing else does.
        if found.is_empty() {
            for glob in &module.globs {
                for named in self.resolve(scope, glob) {
                    if let Named::Module(globbed) = named {
                        found.extend(self.look_up(&globbed, name));
                    }
                }
            }
        }
        self.pending.pop();
        found
    }

    /// As [`resolve`](Self::resolve), for a path that must not be lost: a macro may have defined
    /// the item, unseen, in the module that the path leads to.
    pub fn resolve_or_assume(&mut self, scope: &[String], path: &[String]) -> BTreeSet<Named> {
        let found = self.resolve(scope, path);
        if !found.is_empty() {
            return found;
        }
        for length in (1..path.len()).rev() {
            for named in self.resolve(scope, &path[..length]) {
                let Named::Module(module) = named else {
                    continue;
                };
                let name = path[length].clone();
                let holder = &self.source.modules[&module];
                return match holder.imports.iter().find(|import| import.name == name) {
                    Some(import) => self.resolve_or_assume(&module, &import.path),
                    None => BTreeSet::from([Named::Item { module, name }]),
                };
            }
        }
        BTreeSet::new()
    }
}
