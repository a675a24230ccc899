//! Scripts have the same powers as built-in kinds: each of these is written again as a script, and
//! must play and look the same, tick for tick.

mod gadget;

use std::collections::BTreeSet;

use k14_game::{
    Autopilot, Frame, Game, Happening, Input, Level, Options, SearchState, Sprite, Ticks,
};

/// A kind's name and its script.
type Twin = (&'static str, &'static str);

const TWINS: [Twin; 7] = [
    ("turret", include_str!("../../../docs/guide/turret.rhai")),
    ("tractor", include_str!("../../../docs/guide/tractor.rhai")),
    ("fuel", include_str!("fuel.rhai")),
    ("reactor", include_str!("reactor.rhai")),
    ("orb", include_str!("orb.rhai")),
    ("switch", include_str!("switch.rhai")),
    ("checkpoint", include_str!("checkpoint.rhai")),
];
/// Scripts reckon in degrees and whole ticks, so what is only shown may differ by rounding.
const LOOK_TOLERANCE: f32 = 1e-3;

struct Flight {
    level: Level,
    inputs: Vec<Input>,
}

fn flights() -> Vec<Flight> {
    let mut flights = Vec::new();
    let range = Level::parse(include_str!("range.toml")).unwrap();
    for script in [
        // Melts the reactor down.
        "1 fire\n19\n".repeat(16) + "700",
        // Drains a pod, and then shoots all round.
        format!("60 beam\n{}", "1 fire left\n19\n".repeat(80)),
        format!("200 beam\n{}", "1 fire right\n19\n".repeat(80)),
    ] {
        flights.push(Flight {
            level: range.clone(),
            inputs: Input::parse_script(&script).unwrap(),
        });
    }
    for name in ["First Light", "Crossfire", "Far Side"] {
        let level = Level::built_in(name).unwrap();
        let mut autopilot = Autopilot::new(&Game::new(&level, Options::default()));
        let SearchState::Won(win) = autopilot.search(Ticks(400_000)) else {
            panic!("{name} was not won")
        };
        // Letting go near the end brings crashes and respawns too.
        let cut_short = [&win[..win.len() * 3 / 4], &[Input::NONE; 1000]].concat();
        for inputs in [win, cut_short] {
            let level = level.clone();
            flights.push(Flight { level, inputs });
        }
    }
    flights
}

impl Flight {
    /// The checksum and the frame after each tick, with these kinds replaced.
    fn play(&self, twins: &[Twin]) -> Vec<(u64, Frame)> {
        let mut text = self.level.text().to_owned();
        for (name, script) in twins {
            text += &format!("\n[[kind]]\nname = '{name}'\nsource = '''\n{script}'''\n");
        }
        let mut game = Game::new(&Level::parse(&text).unwrap(), Options::default());
        let tick = |&input| {
            game.tick(input);
            assert_eq!(game.script_messages(), []);
            (game.checksum(), game.frame())
        };
        self.inputs.iter().map(tick).collect()
    }

    /// The first tick in which the twins play or look unlike the built-in kinds.
    fn first_difference(&self, twins: &[Twin]) -> Option<Ticks> {
        let mut pairs = self.play(&[]).into_iter().zip(self.play(twins));
        let ((_, frame), _) = pairs.find(|((checksum_a, a), (checksum_b, b))| {
            checksum_a != checksum_b || !frames_are_alike(a, b)
        })?;
        Some(frame.tick)
    }
}

fn frames_are_alike(a: &Frame, b: &Frame) -> bool {
    (a.orb, a.meltdown, &a.events, &a.joints) == (b.orb, b.meltdown, &b.events, &b.joints)
        && a.sprites.len() == b.sprites.len()
        && std::iter::zip(&a.sprites, &b.sprites).all(|(a, b)| sprites_are_alike(a, b))
}

fn sprites_are_alike(a: &Sprite, b: &Sprite) -> bool {
    let (look_a, look_b) = (a.appearance, b.appearance);
    (a.id, a.kind, a.position, a.angle) == (b.id, b.kind, b.position, b.angle)
        && (look_a.active, look_a.thrusting) == (look_b.active, look_b.thrusting)
        && look_a.line == look_b.line
        && (look_a.glow - look_b.glow).abs() < LOOK_TOLERANCE
        && (look_a.aim - look_b.aim).normalized().to_radians().abs() < LOOK_TOLERANCE
}

#[test]
fn each_twin_plays_and_looks_the_same_alone_and_with_the_others() {
    for (index, flight) in flights().iter().enumerate() {
        for twin in TWINS {
            let difference = flight.first_difference(&[twin]);
            assert_eq!(difference, None, "{} in flight {index}", twin.0);
        }
        assert_eq!(flight.first_difference(&TWINS), None, "flight {index}");
    }
}

/// Without this, the twins would pass even if the built-in kinds ran in their place.
#[test]
fn a_twin_that_does_nothing_is_noticed() {
    let flights = flights();
    for (name, _) in TWINS {
        let idle = [(name, "fn step() {}")];
        let is_noticed = |flight: &Flight| flight.first_difference(&idle).is_some();
        assert!(flights.iter().any(is_noticed), "{name}");
    }
}

#[test]
fn the_flights_make_every_twin_do_all_that_it_can() {
    let mut seen = BTreeSet::new();
    for flight in flights() {
        for (_, frame) in flight.play(&TWINS) {
            for event in &frame.events {
                if !matches!(event.happening, Happening::Hit(_)) {
                    seen.insert(format!("{:?} {:?}", event.kind, event.happening));
                }
            }
            seen.extend(frame.meltdown.map(|_| "Reactor Melting".into()));
        }
    }
    for wanted in [
        "Turret Fired",
        "Turret Died",
        "Tractor Activated",
        "Fuel Activated",
        "Fuel Died",
        "Reactor Melting",
        "Orb Died",
        "Switch Activated",
        "Checkpoint Activated",
        "Ship Respawned",
    ] {
        assert!(seen.contains(wanted), "no {wanted} in {seen:?}");
    }
}
