//! The editor: first its document, which has no window, and then its screen.

mod author;
mod digging;
mod files;
mod keys;
mod layout;
mod monkey;
mod random;
mod text;
mod tools;
mod verdicts;

use k14_app::editor::{Document, Draft, Group, Layout, Part};
use k14_geom::{Vec2, vec2};

const EVERYTHING: &str = include_str!("../tiled/everything.toml");

fn part(group: Group, index: usize) -> Part {
    Part { group, index }
}

fn points<const N: usize>(points: [[f32; 2]; N]) -> Vec<Vec2> {
    points.map(|[x, y]| vec2(x, y)).into()
}

/// A text after one edit.
fn edited(text: &str, change: impl FnOnce(&mut Draft, &Layout)) -> String {
    let mut document = Document::new(text.into()).unwrap();
    let layout = Layout::of(document.draft().clone());
    let infallible = |draft: &mut Draft| {
        change(draft, &layout);
        Ok(())
    };
    document.edit(infallible).unwrap();
    document.text().into()
}
