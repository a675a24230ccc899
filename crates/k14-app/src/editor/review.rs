//! What is wrong with a version of a planet, and where.

use anyhow::Context;
use k14_game::{Fault, Level, Ticks};
use k14_geom::{Chain, Vec2};

use super::companions::Companions;
use super::document::rewritten;
use super::draft::{Draft, Group, Part};
use super::layout::Layout;
use super::text::{Source, Spot};
use crate::proofs;

#[derive(Clone, Debug)]
pub struct Finding {
    pub text: String,
    /// `None` for a fault of the whole planet.
    pub part: Option<Part>,
    pub at: Option<Vec2>,
}

#[derive(Clone, Default)]
pub struct Review {
    pub findings: Vec<Finding>,
    /// If a flight could begin on it.
    pub level: Option<Level>,
    /// How long its author's proof takes, if it has one that holds.
    pub proof: Option<Ticks>,
}

impl Review {
    /// Everything that `k14 check` would report.
    pub fn of(source: &Source, companions: &Companions) -> Self {
        let loaded = match companions.load(&source.text) {
            Ok(loaded) => loaded,
            Err(error) => return Self::of_faults(source, &error.faults),
        };
        let mut review = Self::of_faults(source, &loaded.level.start_faults());
        review.level = review.findings.is_empty().then(|| loaded.level.clone());
        if loaded.level.proof().is_some() {
            let read = loaded.read_proof().and_then(Result::ok);
            let judged = read.context("cannot be read");
            match judged.and_then(|win| proofs::judge(&win, &loaded.level).map(|()| win.length())) {
                Ok(time) => review.proof = Some(time),
                Err(why) => review.findings.push(Finding {
                    text: format!(
                        "The proof {why:#}. Win from the start and keep that, or clear Proof."
                    ),
                    part: None,
                    at: None,
                }),
            }
        }
        review
    }

    /// Only the faults that stop a level from being read, for a draft that is in the middle of a drag.
    pub fn of_draft(source: &Source, draft: Draft, companions: &Companions) -> Self {
        let changed = rewritten(source, draft).ok().flatten();
        let source = changed.as_ref().map_or(source, |(source, _)| source);
        let faults = companions.load(&source.text).err().map(|it| it.faults);
        Self::of_faults(source, &faults.unwrap_or_default())
    }

    pub fn of_faults(source: &Source, faults: &[Fault]) -> Self {
        let layout = (!faults.is_empty()).then(|| Layout::of(source.draft.clone()));
        let find = |fault: &Fault| {
            let spot = source.spot(&fault.span);
            Finding {
                text: in_words(fault, spot.as_ref(), &source.draft),
                at: spot
                    .as_ref()
                    .zip(layout.as_ref())
                    .and_then(|(spot, layout)| place_of(spot, layout)),
                part: spot.map(|it| it.part),
            }
        };
        Self {
            findings: faults.iter().map(find).collect(),
            ..Self::default()
        }
    }
}

/// The reader's remedies are for someone who is typing. Those that the mouse meets every day name a tool instead.
fn in_words(fault: &Fault, spot: Option<&Spot>, draft: &Draft) -> String {
    let is_unlinked = |spot: &Spot| {
        let table = &draft[spot.part];
        let is_an_opener =
            spot.part.group == Group::Entity && matches!(&*table.kind(), "switch" | "plate");
        is_an_opener && spot.key.as_deref() == table.has("opens").then_some("opens")
    };
    if let Some(spot) = spot.filter(|it| is_unlinked(it)) {
        return format!(
            "This {} opens no door. Drag a Link from it to one.",
            draft[spot.part].kind()
        );
    }
    if let Some(kind) = fault.cause.strip_prefix("the level has no ") {
        return format!("The planet has no {kind}. Choose that tool, and click where it is to be.");
    }
    if let Some(spot) =
        spot.filter(|it| it.part.group == Group::Entity && fault.cause.ends_with("is inside rock"))
    {
        return format!(
            "This {} is inside rock. Drag it into the open.",
            draft[spot.part].kind()
        );
    }
    let remedy = match spot {
        Some(_) if fault.cause.starts_with("nothing has the id") => {
            "name another in the panel, or delete this"
        }
        _ => &fault.remedy,
    };
    sentence(&format!("{}; {remedy}", fault.cause))
}

/// With a capital, and a stop unless it has one.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().map(|it| it.to_ascii_uppercase());
    let stop = (!text.ends_with(['.', '?'])).then_some('.');
    first.into_iter().chain(letters).chain(stop).collect()
}

fn place_of(spot: &Spot, layout: &Layout) -> Option<Vec2> {
    let (part, key) = (spot.part, spot.key.as_deref().unwrap_or_default());
    let (table, item) = (&layout.draft[part], layout.item(part));
    if key == part.corners_key() && part.group != Group::Kind {
        let chain = match part {
            Part::TOP => Chain::new(&layout.ground),
            _ => Chain::closed(table.points(key)),
        };
        let crossing = chain
            .ok()
            .and_then(|it| it.self_intersection())
            .map(|it| it.point);
        let corner = spot
            .point
            .and_then(|index| table.points(key).get(index).copied());
        return crossing.or(corner).or(item.map(|it| it.middle));
    }
    item.filter(|_| part != Part::TOP).map(|it| it.middle)
}
