//! What a script is given, in format 2, for a parameter that points to objects.

use anyhow::{Result, bail};
use toml::Value;

use super::draft::Entry;
use super::roles::{Cast, Role, Target};
use super::values::{Need, number, point, points};

/// A list of two numbers is one, in a level.
pub fn is_point(items: &[Value]) -> bool {
    items.len() == 2 && items.iter().all(|item| number(item).is_some())
}

/// A thing gives its id, and a place its point. Where a list is needed, a path gives all its points. An error
/// completes the sentence "its property NAME ...".
pub fn follow_references(entry: &mut Entry, need: Need, cast: &Cast) -> Result<()> {
    match entry.points_to.map(|number| cast.target(number)) {
        Some(Ok(target)) if need != Need::List => entry.value = value_for(target),
        Some(Ok(target)) if target.role == Role::Guide && !target.route.is_empty() => {
            entry.value = points(target.route.iter().copied());
        }
        Some(Ok(target)) => entry.value = Value::Array(vec![value_for(target)]),
        Some(Err(_)) if need == Need::List && entry.points_to == Some(0) => {
            entry.value = Value::Array(Vec::new())
        }
        Some(Err(why)) if need == Need::List => return Err(why),
        _ => {}
    }
    let items = entry.value.as_array_mut().into_iter().flatten();
    for (item, &object) in items.zip(&entry.items_point_to) {
        match object {
            Some(0) => bail!("has an item that points to no object; pick one, or remove the item"),
            Some(number) => *item = value_for(cast.target(number)?),
            None => {}
        }
    }
    Ok(())
}

fn value_for(target: &Target) -> Value {
    match target.role {
        Role::Guide => point(target.center),
        _ => target.id.clone().unwrap_or_default().into(),
    }
}
