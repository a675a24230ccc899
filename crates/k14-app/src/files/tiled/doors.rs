//! The ids by which switches find their doors. In a level, doors that share an id open together. In
//! Tiled many objects share a name, since copies keep it, and a reference points to only one.

use std::collections::{BTreeMap, BTreeSet};

use super::map::{Placed, Property};
use super::remarks::{Remarks, Weight};

/// A level's reader tells ids apart by no more than this.
const MAX_ID_CHARS: usize = 400;
/// Leaves room within that for an object's number.
pub const MAX_STEM_CHARS: usize = 40;

struct Target {
    id: String,
    is_door: bool,
}

/// What each visible object is called in the level, by its number.
pub struct Doors {
    targets: BTreeMap<u32, Target>,
    /// The doors' own ids, as they are compared.
    names: BTreeMap<String, usize>,
    /// Those that were given an id of their own, in place of one that they shared.
    renamed: BTreeSet<u32>,
}

impl Doors {
    pub fn of(objects: &[Placed<'_>]) -> Self {
        let (mut targets, mut names) = (BTreeMap::new(), BTreeMap::new());
        for placed in objects {
            let (id, is_door) = (own_id(placed), placed.class() == "door");
            if is_door {
                *names.entry(compared(&id)).or_default() += 1;
            }
            targets.insert(placed.id, Target { id, is_door });
        }
        Self {
            targets,
            names,
            renamed: BTreeSet::new(),
        }
    }

    /// Gives an id of its own to each door that is pointed to and has a namesake.
    pub fn tell_apart(&mut self, objects: &[Placed<'_>], remarks: &mut Remarks) {
        let (mut pointed_to, mut called_for) = (BTreeSet::new(), BTreeSet::new());
        for placed in objects.iter().filter(|it| !it.object.class().is_empty()) {
            let in_force: BTreeMap<&str, &Property> = (placed.object.properties())
                .map(|property| (property.name.as_str(), property))
                .collect();
            for property in in_force.into_values() {
                if property.type_name == "object" {
                    pointed_to.extend(property.text.trim().parse::<u32>());
                } else if property.name == "opens" {
                    called_for.insert(compared(&property.text));
                }
            }
        }
        for number in pointed_to {
            let Some(door) = self.targets.get_mut(&number).filter(|it| it.is_door) else {
                continue;
            };
            let name = compared(&door.id);
            if self.names[&name] == 1 {
                continue;
            }
            if called_for.contains(&name) {
                let remark = format!(
                    "object {number}: one switch points to this door alone, and another opens \
                     every door named \"{:.40}\", but a door cannot answer to both; rename it, or \
                     have both switches use the name",
                    door.id
                );
                remarks.add(Weight::Fault, remark);
                continue;
            }
            let ids = (1..).map(|it| format!("{:.MAX_STEM_CHARS$} #{number}.{it}", door.id.trim()));
            let first = format!("{:.MAX_STEM_CHARS$} #{number}", door.id.trim());
            let is_free = |id: &String| !self.names.contains_key(&compared(id));
            let free = [first].into_iter().chain(ids).find(is_free);
            door.id = free.expect("there are more numbers than doors");
            self.renamed.insert(number);
        }
    }

    pub fn id_of(&self, door: &Placed<'_>) -> String {
        if self.renamed.contains(&door.id) {
            self.reference(door.id)
        } else {
            own_id(door)
        }
    }

    /// What a reference to an object becomes.
    pub fn reference(&self, number: u32) -> String {
        let target = self.targets.get(&number);
        target.map_or_else(|| format!("object {number}"), |it| it.id.clone())
    }

    /// Why a switch cannot open an object, if it cannot.
    pub fn objection(&self, number: u32) -> Option<&'static str> {
        match self.targets.get(&number) {
            None => Some("is hidden or has been deleted"),
            Some(target) => (!target.is_door).then_some("is not of class door"),
        }
    }

    pub fn has_one_named(&self, name: &str) -> bool {
        self.names.contains_key(&compared(name))
    }
}

/// Its name, or else its number.
fn own_id(placed: &Placed<'_>) -> String {
    // Format 1 reads no property of an object that has no class.
    let has_class = !placed.object.class().is_empty();
    let name = if has_class {
        given_name(placed)
    } else {
        as_id(&placed.object.name)
    };
    name.unwrap_or_else(|| format!("door {}", placed.id))
}

/// Its `id` property, or else its name.
pub fn given_name(placed: &Placed<'_>) -> Option<String> {
    let given = placed
        .properties_in_use()
        .filter(|it| it.name == "id")
        .last();
    let given = given.filter(|it| it.type_name == "string");
    given
        .and_then(|it| as_id(&it.text))
        .or_else(|| as_id(&placed.object.name))
}

fn as_id(text: &str) -> Option<String> {
    let id: String = text.trim().chars().take(MAX_ID_CHARS).collect();
    (!id.is_empty()).then_some(id)
}

/// An id as a level's reader compares it: in any case, and with what cannot be printed replaced.
pub fn compared(id: &str) -> String {
    let printed = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '?',
        _ if c.is_control() => '?',
        _ => c,
    };
    let printed: String = id.trim().chars().take(MAX_ID_CHARS).map(printed).collect();
    printed.to_lowercase()
}
