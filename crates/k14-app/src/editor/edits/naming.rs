//! Making up ids, so that an author never has to.

use std::collections::BTreeSet;

use crate::editor::draft::{Draft, Group, Part};

/// The names that are in use. Those that are only referred to count, so that nothing new is linked by accident.
pub struct Names(BTreeSet<String>);

impl Names {
    pub fn of(draft: &Draft) -> Self {
        let words = draft.all().flat_map(|(part, table)| {
            let own = if part.group == Group::Kind {
                "name"
            } else {
                "id"
            };
            let keys = part.group.references().iter().copied().chain([own]);
            keys.filter_map(|key| table.word(key))
        });
        Self(words.collect())
    }

    pub fn and(mut self, more: impl Iterator<Item = String>) -> Self {
        self.0.extend(more);
        self
    }

    /// The first of `door-1`, `door-2` and so on that is free. A number that `like` ends in is dropped.
    pub fn fresh(&mut self, like: &str) -> String {
        let numbered = like
            .rsplit_once('-')
            .filter(|(_, end)| end.parse::<u32>().is_ok());
        let stem = numbered.map_or(like, |(stem, _)| stem);
        // Starting from the count of its namesakes keeps a thousand copies from taking a million tries.
        let namesakes = self.0.range(format!("{stem}-")..format!("{stem}.")).count();
        let mut names = (namesakes + 1..).map(|number| format!("{stem}-{number}"));
        let name = names.find(|it| !self.0.contains(it)).unwrap_or_default();
        self.0.insert(name.clone());
        name
    }
}

/// A part's id, which it is given if it has none.
pub fn id_for(draft: &mut Draft, part: Part) -> String {
    draft[part].word("id").unwrap_or_else(|| {
        let kind = Some(draft[part].kind()).filter(|it| !it.is_empty());
        let id = Names::of(draft).fresh(kind.as_deref().unwrap_or(part.group.name()));
        draft[part].set("id", id.as_str());
        id
    })
}
