//! Trying a level's scripts before a player does.

use std::collections::BTreeSet;

use crate::game::Game;
use crate::input::Input;
use crate::level::{CustomKind, Level, script_for};
use crate::options::Options;
use crate::program::{Flaw, Hook, Origin};
use crate::schema::Document;
use crate::script::proofread;
use crate::state::Stop;
use crate::time::Ticks;

const LENGTH: Ticks = Ticks::from_seconds(5.0);
/// This leaves time for the next ship to arrive, and to be seen.
const DEATH: Ticks = Ticks::from_seconds(1.0);
/// A script that looks for the ship only now and then may miss one death, but not one that lasts to this.
const MOURNING: Ticks = Ticks::from_seconds(10.0);
const RAMMING: Ticks = Ticks(3);
/// Each takes a game of its own, which is slow on the largest planets.
const KINDS_RAMMED: usize = 50;

/// What befalls the ship in a trial.
#[derive(Clone, Copy, PartialEq)]
enum Trial {
    Waiting,
    /// Each ship is destroyed as it arrives.
    StayingDead,
    /// It starts in touch with a scripted thing.
    Ramming,
}

impl Level {
    /// Reads the scripts, and then flies with no buttons: in peace, losing a ship, losing them all, and
    /// touching each kind. Each kind is reported for the first of these that finds anything.
    pub(crate) fn rehearse_scripts(&self, document: &Document<'_>) {
        let mut faulty = BTreeSet::new();
        let mut read = BTreeSet::new();
        for (index, kind) in self.kinds().iter().enumerate() {
            let source = &kind.program.source;
            if read.insert(source) {
                // Kinds may share a script, and each have parameters for only its own part of it.
                let sharers = self
                    .kinds()
                    .iter()
                    .filter(|it| it.program.source == *source);
                let parameters = sharers.flat_map(|it| it.parameters.keys().map(String::as_str));
                for flaw in proofread(source, &parameters.collect(), self) {
                    report(document, kind, "", &flaw);
                    faulty.insert(index);
                }
            }
        }
        if self.kinds().is_empty() {
            return;
        }
        let options = Options::default().unlimited_ships(true);
        let mut rehearse = |game: &mut Game, trial, until| {
            self.rehearse(game, trial, until, document, &mut faulty)
        };
        let mut game = Game::new(self, options);
        if !rehearse(&mut game, Trial::Waiting, DEATH) {
            return;
        }
        let mut bereaved = game.clone();
        bereaved.destroy_ship();
        if !(rehearse(&mut game, Trial::Waiting, LENGTH)
            && rehearse(&mut bereaved.clone(), Trial::Waiting, LENGTH)
            && rehearse(&mut bereaved, Trial::StayingDead, MOURNING))
        {
            return;
        }
        let mut seen = BTreeSet::new();
        let targets = self.entities().iter().filter(|placement| {
            script_for(self.kinds(), placement.kind).is_some_and(|kind| {
                kind.program.line_of(Hook::HitEntity).is_some() && seen.insert(&kind.name)
            })
        });
        for target in targets.take(KINDS_RAMMED) {
            let mut game = Game::new(self, options.start_at(target.pose.position));
            if !rehearse(&mut game, Trial::Ramming, RAMMING) {
                return;
            }
        }
    }

    /// Plays until a tick. Returns false if it gave up, as it does once the planet is too crowded.
    fn rehearse(
        &self,
        game: &mut Game,
        trial: Trial,
        until: Ticks,
        document: &Document<'_>,
        faulty: &mut BTreeSet<usize>,
    ) -> bool {
        for _ in game.ticks().0..until.0 {
            if trial == Trial::StayingDead {
                game.destroy_ship();
            }
            game.tick(Input::NONE);
            let now = game.ticks();
            // What fails as it starts does so before the first tick.
            let messages = game.script_messages().iter();
            for message in messages.filter(|it| it.is_failure && it.tick.max(Ticks(1)) == now) {
                let when = match trial {
                    Trial::Ramming => "when the ship touches something".into(),
                    _ => format!("after {:.1} s", now.seconds()),
                };
                let Some(Stop { kind, flaw }) = &message.stop else {
                    let cause = format!("{when}, {}", message.text);
                    document.report(Document::START, cause, "have fewer, or spread them out");
                    return false;
                };
                if faulty.insert(kind.0) {
                    let kind = &self.kinds()[kind.0];
                    let death = if game.ship().is_none() {
                        ", with the ship dead"
                    } else {
                        ""
                    };
                    report(
                        document,
                        kind,
                        &format!("`{:.40}` stops {when}{death}: ", kind.name),
                        flaw,
                    );
                }
            }
        }
        true
    }
}

/// Points at the flaw's own line if the script is in the level, and otherwise at the file's name.
fn report(document: &Document<'_>, kind: &CustomKind, preface: &str, flaw: &Flaw) {
    let (origin, whole) = (&kind.program.origin, kind.script_span.clone());
    let own_line = match (origin, flaw.line) {
        (Origin::Level { lines_before }, Some(line)) => {
            let mut lines = document.text.split_inclusive('\n');
            let start: usize = lines
                .by_ref()
                .take(lines_before + line - 1)
                .map(str::len)
                .sum();
            let text = lines.next().unwrap_or_default().trim_end();
            Some(start + text.len() - text.trim_start().len()..start + text.len())
        }
        _ => None,
    };
    match own_line.filter(|line| whole.contains(&line.start)) {
        Some(line) => document.report(line, format!("{preface}{}", flaw.cause), &flaw.remedy),
        None => document.report(
            whole,
            format!("{preface}{}", origin.cause_of(flaw)),
            &flaw.remedy,
        ),
    }
}
