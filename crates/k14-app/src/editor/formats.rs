//! Keeping a level in format 1 until it needs format 2.

use anyhow::{Result, bail, ensure};

use super::draft::{Draft, Group, Part, Table};
use super::key::Since;
use super::keys::keys_of;
use super::specimens::specimen;
use super::value::Value;

pub const NEWEST_FORMAT: f32 = 2.0;

/// Raises the format if an edit has brought in something from format 2.
pub fn raise_if_needed(before: &Draft, after: &mut Draft) -> Result<()> {
    let is_known = after
        .format()
        .is_none_or(|it| it == 1.0 || it == NEWEST_FORMAT);
    ensure!(
        is_known || after.format() == before.format(),
        "the format is 1 or 2"
    );
    let is_first = |draft: &Draft| draft.format() == Some(1.0);
    if !(is_first(before) && is_first(after)) || uses(after) <= uses(before) {
        return Ok(());
    }
    // In format 2, such a kind would become a new behaviour for the built-in one.
    for name in after
        .of(Group::Kind)
        .filter_map(|(_, kind)| kind.word("name"))
    {
        if specimen(&name).is_some_and(|it| it.since == Since::Two) {
            bail!(
                "that needs format 2, where `{name}` is built in; rename your own `{name}` first"
            );
        }
    }
    after[Part::TOP].set("format", Value::Number(2.0));
    Ok(())
}

/// Lowers it again once an edit has taken out the last such thing. A script may need format 2 without showing it.
pub fn lower_if_spare(before: &Draft, after: &mut Draft) {
    let is_second = before.format() == Some(2.0) && after.format() == Some(2.0);
    if is_second && after.count(Group::Kind) == 0 && uses(after) == 0 && uses(before) > 0 {
        after[Part::TOP].set("format", Value::Number(1.0));
    }
}

/// How many of its tables and keys format 1 does not have.
fn uses(draft: &Draft) -> usize {
    draft
        .all()
        .map(|(part, table)| uses_in(draft, part, table))
        .sum()
}

fn uses_in(draft: &Draft, part: Part, table: &Table) -> usize {
    let kind = table.kind();
    let own_kind = draft
        .own_kind(&kind)
        .filter(|_| part.group == Group::Entity);
    let is_new = match part.group {
        Group::Joint | Group::Wind | Group::Plan => true,
        Group::Entity if own_kind.is_none() => {
            specimen(&kind).is_some_and(|it| it.since == Since::Two)
        }
        _ => false,
    };
    let parameters = own_kind.map(Table::parameters).unwrap_or_default();
    let is_parameter = |name: &str| parameters.iter().any(|it| it.0 == name);
    let keys = keys_of(part.group, &kind);
    let later = keys
        .filter(|key| key.since == Since::Two && table.has(key.name) && !is_parameter(key.name));
    let is_a_list = |(_, value): &(String, Value)| {
        value.to_string().starts_with('[') && !matches!(value, Value::Point(_))
    };
    let lists = table
        .parameters()
        .into_iter()
        .filter(|it| part.group == Group::Kind && is_a_list(it));
    usize::from(is_new) + later.count() + lists.count()
}
