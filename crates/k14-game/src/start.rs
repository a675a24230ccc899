//! Faults that do not stop a level from being read, but do stop it from being flown.

use k14_geom::Vec2;
use k14_world::Movement;

use crate::frame::{Event, Happening};
use crate::game::Game;
use crate::input::Input;
use crate::kind::Kind;
use crate::kinds::orb;
use crate::kinds::tractor::ROD_LENGTH;
use crate::level::{DryTank, Level, script_for};
use crate::options::Options;
use crate::schema::{Document, Fault};

/// A ship that is lost within this many ticks never had a chance.
const FIRST_TICKS: usize = 6;
/// Each takes a game of its own, which is slow on the largest planets.
const CHECKPOINTS_TRIED: usize = 50;

impl Level {
    /// Why a flight could not begin, the orb could never be reached, or a script would fail in the first
    /// seconds or at a death. Such a level still opens, since earlier releases took it.
    pub fn start_faults(&self) -> Vec<Fault> {
        let document = Document::new(self.text());
        let [ship, orb] = [Kind::Ship, Kind::Orb].map(|kind| self.index_of_only(kind));
        let top = self.planet().bounds().max.y;
        let report_above_sky = |index: u16, name: &str| {
            let height = self.placement(index).pose.position.y;
            document.report(
                self.span_of(index),
                format!("the {name} is at y = {height}, and the `sky` ends at {top}"),
                format!(
                    "move it down, or add {} to `sky`",
                    (height - top + ROD_LENGTH).ceil()
                ),
            );
        };
        let is_movable = !self.kinds().is_empty() || self.is_orb_carried();
        if self.placement(orb).pose.position.y > top + ROD_LENGTH && !is_movable {
            report_above_sky(orb, "orb");
        }
        if self.buried_orb().is_some() && !is_movable {
            document.report(
                self.span_of(orb),
                "the orb touches rock, so it breaks as soon as it is lifted",
                "give it more room, or place it with `at`",
            );
        }
        match self.first_mishap(Options::default()) {
            Some(Mishap::Left) => report_above_sky(ship, "ship"),
            Some(Mishap::Died(cause)) => document.report(
                self.span_of(ship),
                format!("the ship is destroyed as it starts{cause}"),
                "give it more room: it is a metre long",
            ),
            None => {}
        }
        let checkpoints = (0..)
            .zip(self.entities())
            .filter(|(_, it)| it.kind == Kind::Checkpoint);
        for (index, checkpoint) in checkpoints.take(CHECKPOINTS_TRIED) {
            match self.first_mishap(Options::default().start_at(checkpoint.pose.position)) {
                Some(Mishap::Left) => report_above_sky(index, "checkpoint"),
                Some(Mishap::Died(cause)) => document.report(
                    self.span_of(index),
                    format!("a ship that comes back to this checkpoint is destroyed{cause}"),
                    "give it more room: a ship is a metre long",
                ),
                None => {}
            }
        }
        if self.fuel() == 0.0
            // A pad fills the tank only to what it began with.
&& self.dry_tank_without_pads() == DryTank::Final
            && script_for(self.kinds(), Kind::Tractor).is_none()
        {
            document.report(
                self.span_of(ship),
                "the ship starts with no `fuel`, so it can neither thrust nor beam more aboard",
                "give the level some `fuel`",
            );
        }
        self.rehearse_scripts(&document);
        document.into_faults()
    }

    /// Whether the orb stands on rock that moves or is loose.
    fn is_orb_carried(&self) -> bool {
        let support = self.placement(self.index_of_only(Kind::Orb)).support;
        support.is_some_and(|it| {
            self.blueprint().stones[usize::from(it.stone)].movement() != Movement::Fixed
        })
    }

    /// Where the orb is, if it starts in touch with rock. It then breaks as soon as it is lifted.
    pub(crate) fn buried_orb(&self) -> Option<Vec2> {
        // Brittle rock can be dug away.
        let (planet, at) = (
            self.bedrock(),
            self.placement(self.index_of_only(Kind::Orb)).pose.position,
        );
        let gap = planet.wrap().offset(at, planet.footing(at)?.point).length();
        ((gap < orb::RADIUS || planet.is_solid(at)) && !self.is_orb_carried()).then_some(at)
    }

    fn first_mishap(&self, options: Options) -> Option<Mishap> {
        let mut game = Game::new(self, options);
        for _ in 0..FIRST_TICKS {
            // A blast does its harm in the tick after it.
            let was_blast = |it: &Event| it.happening == Happening::Exploded;
            let has_blasted = game.events().iter().any(was_blast);
            game.tick(Input::NONE);
            let happenings = || {
                game.events()
                    .iter()
                    .filter(|it| it.kind == Kind::Ship)
                    .map(|it| it.happening)
            };
            if happenings().any(|it| it == Happening::Restarted) {
                return Some(Mishap::Left);
            }
            if happenings().any(|it| it == Happening::Died) {
                let cause = happenings().find_map(|happening| match happening {
                    Happening::Hit(other) => Some(other.map_or("rock", |kind| self.name_of(kind))),
                    _ => None,
                });
                return Some(Mishap::Died(match cause {
                    Some(name) => format!(", by touching the {name}"),
                    None if has_blasted => ", by a blast".into(),
                    None => ", by a laser or a script".into(),
                }));
            }
        }
        None
    }
}

enum Mishap {
    Left,
    /// With the end of a sentence that says how.
    Died(String),
}
