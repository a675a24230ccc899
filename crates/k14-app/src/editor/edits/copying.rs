//! Copying and pasting, within a planet or from one to another.

use std::collections::{BTreeMap, BTreeSet};

use k14_geom::Vec2;

use super::moving::Motion;
use super::naming::Names;
use crate::editor::draft::{Draft, Group, Part, Table};
use crate::editor::item::Body;
use crate::editor::layout::Layout;
use crate::editor::picking::{Selection, wholes};

/// What has been copied.
#[derive(Clone, Default)]
pub struct Clipping {
    tables: Vec<(Group, Table)>,
    /// The level's own kinds that those are of.
    kinds: Vec<Table>,
    pub middle: Vec2,
    /// All that it was taken from, for a cut to delete.
    pub taken: Selection,
    /// For a planet that lacks them, by name.
    pub scripts: BTreeMap<String, String>,
}

impl Clipping {
    /// What is selected whole, with what stands on it and the joints that hold nothing else.
    pub fn of(layout: &Layout, selection: &Selection) -> Self {
        let draft = &layout.draft;
        let mut parts = wholes(selection);
        parts.retain(|it| it.group > Group::Kind);
        let bounds = layout.bounds_of(&parts.iter().map(|&it| it.into()).collect());
        for item in &layout.items {
            let is_copied = |key| {
                layout
                    .named(&draft[item.part], key)
                    .iter()
                    .any(|it| parts.contains(it))
            };
            let comes_too = match &item.body {
                Body::Thing(thing) => thing.footing.is_some_and(|it| parts.contains(&it.owner)),
                Body::Joint { .. } => {
                    is_copied("a") && (is_copied("b") || !draft[item.part].has("b"))
                }
                _ => false,
            };
            parts.extend(comes_too.then_some(item.part));
        }
        let names = parts
            .iter()
            .filter(|it| it.group == Group::Entity)
            .map(|&it| draft[it].kind());
        Self {
            kinds: BTreeSet::from_iter(names)
                .iter()
                .filter_map(|it| draft.own_kind(it).cloned())
                .collect(),
            tables: parts
                .iter()
                .map(|&part| (part.group, draft[part].clone()))
                .collect(),
            taken: parts.iter().map(|&it| it.into()).collect(),
            scripts: BTreeMap::new(),
            middle: if bounds.is_valid() {
                bounds.center()
            } else {
                Vec2::ZERO
            },
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    /// An id that is taken is changed, and the copies that named it follow. A second ship or orb is left out.
    pub fn paste(&self, draft: &mut Draft, by: Vec2) -> Vec<Part> {
        for kind in &self.kinds {
            if kind
                .word("name")
                .is_some_and(|name| draft.own_kind(&name).is_none())
            {
                draft.add(Group::Kind, kind.clone());
            }
        }
        let spare = ["ship", "orb"].map(|kind| draft.first(kind).map(|_| kind.to_owned()));
        let is_wanted = |(group, table): &&(Group, Table)| {
            *group != Group::Entity || !spare.contains(&Some(table.kind()))
        };
        let tables = Vec::from_iter(self.tables.iter().filter(is_wanted));

        let taken = BTreeSet::from_iter(draft.ids().map(|it| it.0));
        let ids = BTreeSet::from_iter(tables.iter().filter_map(|(_, table)| table.word("id")));
        let mut names = Names::of(draft).and(ids.iter().cloned());
        let renamed: BTreeMap<&String, String> = ids
            .intersection(&taken)
            .map(|id| (id, names.fresh(id)))
            .collect();
        let mut add = |(group, table): &(Group, Table)| {
            let mut table = table.clone();
            Motion::Shift(by).carry(*group, &mut table);
            for key in group.references().iter().chain(&["id"]) {
                if let Some(new) = table.word(key).and_then(|old| renamed.get(&old)) {
                    table.set(key, new.as_str());
                }
            }
            draft.add(*group, table)
        };
        tables.into_iter().map(&mut add).collect()
    }
}
