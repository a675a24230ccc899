//! Reads a crate into what each module defines, brings into scope and mentions.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMod, UseTree};

/// A path as it is written, one name a segment. A module's own path starts with `crate`.
pub type Segments = Vec<String>;

/// Gives the text of a file under `src`, if there is one.
pub type Files<'a> = &'a dyn Fn(&str) -> Option<String>;

/// A name that a `use` brings into scope.
pub struct Import {
    pub name: String,
    pub path: Segments,
}

#[derive(Default)]
pub struct Module {
    /// The names of its items, other than modules.
    pub items: BTreeSet<String>,
    /// The names of its `macro_rules!` macros, which other modules may call without a path.
    pub macros: BTreeSet<String>,
    pub imports: Vec<Import>,
    /// The paths before a `::*`.
    pub globs: Vec<Segments>,
    /// The paths of two or more segments in its code. A lone name is a local, or is defined or
    /// imported here.
    pub mentions: BTreeSet<Segments>,
    /// The macros that it calls by a lone name.
    pub macro_calls: BTreeSet<String>,
}

pub struct Crate {
    pub modules: BTreeMap<Segments, Module>,
}

impl Crate {
    pub fn read(files: Files) -> Self {
        let mut source = Self {
            modules: BTreeMap::new(),
        };
        let root = parse(files, &["lib.rs".to_owned()]);
        source.add_module(vec!["crate".to_owned()], &root, files);
        source
    }

    fn add_module(&mut self, path: Segments, items: &[Item], files: Files) {
        let mut module = Module::default();
        for item in items {
            if let Item::Mod(child) = item {
                self.add_child(&path, child, files);
            } else {
                module.items.extend(name_of(item));
                module.visit_item(item);
            }
        }
        self.modules.insert(path, module);
    }

    fn add_child(&mut self, parent: &[String], child: &ItemMod, files: Files) {
        if is_for_tests(&child.attrs) {
            return;
        }
        let path = [parent, &[child.ident.to_string()]].concat();
        if let Some((_, items)) = &child.content {
            self.add_module(path, items, files);
        } else {
            let stem = path[1..].join("/");
            let items = parse(files, &[format!("{stem}.rs"), format!("{stem}/mod.rs")]);
            self.add_module(path, &items, files);
        }
    }
}

/// The items in the first of these files that exists.
fn parse(files: Files, candidates: &[String]) -> Vec<Item> {
    let text = candidates
        .iter()
        .find_map(|name| files(name))
        .unwrap_or_else(|| panic!("none of {candidates:?} exists"));
    syn::parse_file(&text)
        .unwrap_or_else(|error| panic!("{} does not parse: {error}", candidates[0]))
        .items
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let condition = attribute.parse_args::<syn::Ident>();
        attribute.path().is_ident("test")
            || attribute.path().is_ident("cfg") && condition.is_ok_and(|it| it == "test")
    })
}

impl Module {
    fn add_use(&mut self, prefix: &[String], tree: &UseTree) {
        let extended = |name: &syn::Ident| {
            if name == "self" && !prefix.is_empty() {
                prefix.to_vec()
            } else {
                [prefix, &[name.to_string()]].concat()
            }
        };
        match tree {
            UseTree::Path(tree) => self.add_use(&extended(&tree.ident), &tree.tree),
            UseTree::Name(tree) => {
                let path = extended(&tree.ident);
                let name = path[path.len() - 1].clone();
                self.imports.push(Import { name, path });
            }
            UseTree::Rename(tree) => self.imports.push(Import {
                name: tree.rename.to_string(),
                path: extended(&tree.ident),
            }),
            UseTree::Glob(_) => self.globs.push(prefix.to_vec()),
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use(prefix, tree);
                }
            }
        }
    }

    fn mention(&mut self, path: Segments) {
        if path.len() > 1 {
            self.mentions.insert(path);
        }
    }

    /// A macro's arguments follow no grammar, so every run of names joined by `::` is taken for a
    /// path.
    fn mention_paths_in(&mut self, tokens: TokenStream) {
        let mut path = Segments::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(mark)
                    if mark.as_char() == ':'
                        && (colons == 1 || mark.spacing() == Spacing::Joint) =>
                {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(name) if colons == 2 => path.push(name.to_string()),
                other => {
                    self.mention(std::mem::take(&mut path));
                    match other {
                        TokenTree::Ident(name) => path.push(name.to_string()),
                        TokenTree::Group(group) => self.mention_paths_in(group.stream()),
                        TokenTree::Punct(_) | TokenTree::Literal(_) => {}
                    }
                }
            }
            colons = 0;
        }
        self.mention(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        if !is_for_tests(&item.attrs) && item.leading_colon.is_none() {
            self.add_use(&[], &item.tree);
        }
    }

    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        if !is_for_tests(&item.attrs) {
            visit::visit_item_fn(self, item);
        }
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        if !is_for_tests(&item.attrs) {
            visit::visit_item_impl(self, item);
        }
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        if !is_for_tests(&item.attrs) {
            visit::visit_impl_item_fn(self, item);
        }
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        self.macros
            .extend(item.ident.as_ref().map(ToString::to_string));
        visit::visit_item_macro(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.leading_colon.is_none() {
            let names = path.segments.iter().map(|part| part.ident.to_string());
            self.mention(names.collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.macro_calls
            .extend(call.path.get_ident().map(ToString::to_string));
        self.mention_paths_in(call.tokens.clone());
        visit::visit_macro(self, call);
    }

    fn visit_meta_list(&mut self, attribute: &syn::MetaList) {
        self.mention_paths_in(attribute.tokens.clone());
    }
}
