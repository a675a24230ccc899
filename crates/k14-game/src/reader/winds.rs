//! `[[wind]]` tables.

use k14_geom::{Vec2, Wrap};

use crate::schema::{Fields, Format, Key};
use crate::time::Ticks;
use crate::wind::Wind;

const OUTLINE: Key<'_> = Key::new("outline", Format::TWO);
const PUSH: Key<'_> = Key::new("push", Format::TWO);
const ON_FOR: Key<'_> = Key::new("on_for", Format::TWO);
const OFF_FOR: Key<'_> = Key::new("off_for", Format::TWO);
const DELAY: Key<'_> = Key::new("delay", Format::TWO);

/// Every free thing is tested against each in every tick.
const MAX_WINDS: usize = 100;
const MAX_POINTS: usize = 128;
/// In m/s².
const STRONGEST: f32 = 100.0;

pub(super) fn read(tables: &[Fields<'_>], wrap: Wrap) -> Vec<Wind> {
    if let Some(extra) = tables.get(MAX_WINDS) {
        extra.report(OUTLINE, "there are too many winds", "use at most 100");
        return Vec::new();
    }
    tables
        .iter()
        .filter_map(|fields| read_wind(fields, wrap))
        .collect()
}

fn read_wind(fields: &Fields<'_>, wrap: Wrap) -> Option<Wind> {
    fields.allow_only(&[OUTLINE, PUSH, ON_FOR, OFF_FOR, DELAY], "a wind");
    let time = |key, least| fields.number(key, least..=3600.0).map(Ticks::from_seconds);
    let (on_for, off_for, delay) = (time(ON_FOR, 0.02), time(OFF_FOR, 0.0), time(DELAY, 0.0));
    let push = fields.require(PUSH, "[2, 0]").and_then(|it| it.point(PUSH));
    if push.is_some_and(|push| push.length() > STRONGEST) {
        fields.report(
            PUSH,
            "the wind is too strong",
            "use at most 100 m/s²; the engine gives 8.1",
        );
    }
    if fields.count(OUTLINE) > MAX_POINTS {
        return fields.refuse(
            OUTLINE,
            "the outline has too many points",
            "use at most 128",
        );
    }
    let (outline, _) = fields.outline(OUTLINE, |_| Vec2::ZERO)?;
    if let Some(period) = wrap.period().filter(|&it| outline.bounds().size().x > it) {
        let remedy = format!("make it at most {period} m wide, which goes right round");
        return fields.refuse(OUTLINE, "the wind is wider than the planet", remedy);
    }
    // Either half of a pulse, given alone, serves for both.
    let (on_for, off_for) = (on_for.or(off_for), off_for.or(on_for).unwrap_or_default());
    let if_pulsing = |time: Option<Ticks>| time.filter(|_| off_for > Ticks(0)).unwrap_or_default();
    Some(Wind {
        outline,
        push: push?,
        on_for: if_pulsing(on_for),
        off_for,
        delay: if_pulsing(delay),
    })
}
