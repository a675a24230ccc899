//! The ids of rocks, entities and joints, which share one set of names.

use std::collections::BTreeMap;

use crate::blueprint::Named;
use crate::schema::{Fields, Format, Key};
use crate::text::nearest_word;

/// On anything but a door, which has had one from the first.
pub(super) const ID: Key<'_> = Key::new("id", Format::TWO);

#[derive(Default)]
pub(super) struct Ids(pub BTreeMap<String, Named>);

impl Ids {
    /// Enters a table's id. Returns whether it has one.
    pub fn read(&mut self, fields: &Fields<'_>, named: Named) -> bool {
        let Some(id) = fields.word(ID) else {
            return false;
        };
        if id.is_empty() {
            fields.report(ID, "the id is empty", "give it a name, or remove the line");
        } else if *self.0.entry(id.clone()).or_insert(named) != named {
            report_taken(fields, &id);
        }
        true
    }

    /// What the word under `key` names.
    pub fn find(&self, fields: &Fields<'_>, key: Key<'_>) -> Option<Named> {
        let id = fields.word(key)?;
        if self.0.contains_key(&id) || fields.document.has_too_many_faults() {
            return self.0.get(&id).copied();
        }
        let remedy = if self.0.is_empty() {
            format!("add id = \"{id:.40}\" to a rock or an entity")
        } else {
            nearest_word(&id, self.0.keys().map(String::as_str))
        };
        fields.refuse(key, format!("nothing has the id `{id:.40}`"), remedy)
    }
}

pub(super) fn report_taken(fields: &Fields<'_>, id: &str) {
    fields.report(
        ID,
        format!("something else has the id `{id:.40}` too"),
        "choose another: only doors may share one",
    );
}
