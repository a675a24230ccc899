//! Laying out the panel's rows, and scrolling them.

use k14_geom::Aabb;

use super::control::{Control, Face};
use crate::editor::Sort;
use crate::ui::screens::editor::command::{Command, Slot};
use crate::ui::screens::editor::state::Editor;
use crate::ui::widgets::area;

const PITCH: f32 = 27.0;
const MARGIN: f32 = 8.0;
const GAP: f32 = 3.0;
const CROSS_WIDTH: f32 = 20.0;

/// How many rows there is room for, above the buttons that scroll them.
fn capacity(panel: Aabb) -> usize {
    ((panel.size().y - MARGIN) / PITCH) as usize - 1
}

fn slot_of(row: &[Control]) -> Option<&Slot> {
    match &row.first()?.command {
        Some(Command::Change(slot)) => Some(slot),
        _ => None,
    }
}

impl Editor {
    pub(super) fn panel(&self, panel: Aabb) -> Vec<Control> {
        let (mut rows, room) = (self.rows(), capacity(panel));
        let first = self.scroll.min(rows.len().saturating_sub(room));
        let page = room as isize - 1;
        let scrolling = (rows.len() > room).then(|| {
            vec![
                Control::button("▲ More", Command::Scroll(-page), "The wheel scrolls too.")
                    .only_if(first > 0),
                Control::button("▼ More", Command::Scroll(page), "The wheel scrolls too.")
                    .only_if(first + room < rows.len()),
            ]
        });
        rows = rows
            .into_iter()
            .skip(first)
            .take(room)
            .chain(scrolling)
            .collect();

        let mut controls = Vec::new();
        for (index, row) in rows.into_iter().enumerate() {
            let top = panel.min.y + MARGIN + PITCH * index as f32;
            let pitch = (panel.size().x - 2.0 * MARGIN + GAP) / row.len() as f32;
            for (column, control) in row.into_iter().enumerate() {
                let place = area(
                    panel.min.x + MARGIN + pitch * column as f32,
                    top,
                    pitch - GAP,
                    PITCH - GAP,
                );
                let cross = match (&control.face, &control.command) {
                    (
                        Face::Row { is_set: true, .. },
                        Some(Command::Change(
                            slot @ Slot::Key {
                                default: Some(default),
                                ..
                            },
                        )),
                    ) if self.field.as_ref().is_none_or(|it| it.slot != *slot) => {
                        let tip =
                            format!("Takes it out of the file, which leaves it as: {default}.");
                        let cross = Control::new(Face::Cross, format!("Clear {}", control.label));
                        Some(cross.doing(Command::Clear(slot.clone()), tip))
                    }
                    _ => None,
                };
                controls.push(control.at(place));
                controls.extend(cross.map(|it| {
                    it.at(Aabb::new(
                        place.min.with_x(place.max.x - CROSS_WIDTH),
                        place.max,
                    ))
                }));
            }
        }
        controls
    }

    pub(in crate::ui::screens::editor) fn scroll_by(&mut self, rows: isize) {
        let last = self
            .rows()
            .len()
            .saturating_sub(capacity(self.regions.panel));
        self.scroll = self.scroll.min(last).saturating_add_signed(rows).min(last);
    }

    /// The next row that is typed in, or the one before. The panel scrolls to it.
    pub(in crate::ui::screens::editor) fn slot_beside(
        &mut self,
        slot: &Slot,
        is_backwards: bool,
    ) -> Option<Slot> {
        let rows = self.rows();
        let mut slots = Vec::from_iter(
            rows.iter()
                .enumerate()
                .filter_map(|(index, row)| Some((index, slot_of(row)?))),
        );
        if is_backwards {
            slots.reverse();
        }
        let mut after = slots.into_iter().skip_while(|it| it.1 != slot).skip(1);
        let (index, next) = after.find(|it| {
            !matches!(
                it.1,
                Slot::Key {
                    sort: Sort::Flag | Sort::Choice(_),
                    ..
                }
            )
        })?;
        self.scroll = self.scroll.clamp(
            (index + 1).saturating_sub(capacity(self.regions.panel)),
            index,
        );
        Some(next.clone())
    }
}
