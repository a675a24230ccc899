//! A scene is written once, over a floor at y = 0, and played three times: in the open, across the seam, and upside
//! down under reversed gravity. Each time, clones and the replay are held against the game.
//!
//! A scene has a line for each table: `rock`, `joint`, `wind`, `plan`, `kind` or an entity's kind, and then its keys.
//!
//! | Write | For |
//! |---|---|
//! | `@(x, y)`, `@v(x, y)` | A point, and a vector |
//! | `@at(x, y, angle)` | An entity's `at` and `angle` |
//! | `@box(left, bottom, right, top)` | An `outline` |
//! | `perch x, y, angle` | A line: the ship, landed on a pad, from which it can shoot without falling |
//! | `top KEY = VALUE` | A line: a key of the level |
//!
//! Unless it has its own, the ship is perched at x = -16 and the orb stands at x = 17.

use std::collections::BTreeMap;

use k14_game::geom::{Angle, Outline};

use super::*;

const CEILING: f32 = 30.0;
const PERIOD: f32 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Open,
    Seam,
    Reversed,
}

impl Setting {
    fn origin(self) -> Vec2 {
        match self {
            Self::Open => vec2(20.0, 0.0),
            Self::Seam => vec2(60.0, 0.0),
            Self::Reversed => vec2(20.0, CEILING),
        }
    }

    fn turn(self) -> f32 {
        if self == Self::Reversed { 180.0 } else { 0.0 }
    }

    /// From the scene's frame to the world's, or back.
    fn vector(self, vector: Vec2) -> Vec2 {
        if self == Self::Reversed {
            -vector
        } else {
            vector
        }
    }

    fn expand(self, name: &str, numbers: &[f32]) -> String {
        let written = |it: Vec2| format!("[{}, {}]", it.x, it.y);
        let point = |x, y| written(self.origin() + self.vector(vec2(x, y)));
        match (name, numbers) {
            ("", &[x, y]) => point(x, y),
            ("v", &[x, y]) => written(self.vector(vec2(x, y))),
            ("at", &[x, y, angle]) => {
                format!("at = {}, angle = {}", point(x, y), angle + self.turn())
            }
            ("box", &[left, bottom, right, top]) => {
                let corners = [
                    point(left, bottom),
                    point(right, bottom),
                    point(right, top),
                    point(left, top),
                ];
                format!("outline = [{}]", corners.join(", "))
            }
            _ => panic!("there is no @{name}{numbers:?}"),
        }
    }

    /// The scene as a level's text.
    pub fn text(self, gravity: f32, scene: &str) -> String {
        let mut lines = Vec::from_iter(
            scene
                .lines()
                .map(|it| it.trim().to_owned())
                .filter(|it| !it.is_empty()),
        );
        let has = |word| scene.lines().any(|line| line.trim().starts_with(word));
        lines.extend((!has("ship ") && !has("perch ")).then(|| "perch -16, 1, 0".into()));
        lines.extend((!has("orb ")).then(|| "orb on = @(17, 0)".into()));
        lines.extend((self == Self::Reversed).then(|| "rock @box(-19.5, -2, 19.5, 0)".into()));

        let mut text = format!(
            "format = 2\nname = 'Stage'\ngravity = {gravity}\nsky = 40\nsurface = [[0, 0], [40, 0]]\n"
        );
        let mut tables = BTreeMap::<&str, String>::new();
        for line in &lines {
            let (word, keys) = line.split_once(' ').unwrap();
            let (table, items) = match word {
                "top" => {
                    text += &format!("{keys}\n");
                    continue;
                }
                "rock" | "joint" | "wind" | "plan" | "kind" => (word, format!("{{ {keys} }},\n")),
                "perch" => ("entity", perch(&numbers_in(keys))),
                _ => ("entity", format!("{{ kind = '{word}', {keys} }},\n")),
            };
            *tables.entry(table).or_default() += &items;
        }
        for (table, items) in tables {
            text += &format!("{table} = [\n{items}]\n");
        }
        let mut pieces = text.split('@');
        let first = pieces.next().unwrap().to_owned();
        pieces.fold(first, |text, piece| {
            let (name, rest) = piece.split_once('(').unwrap();
            let (numbers, rest) = rest.split_once(')').unwrap();
            text + self.expand(name, &numbers_in(numbers)).as_str() + rest
        })
    }
}

fn numbers_in(list: &str) -> Vec<f32> {
    list.split(',')
        .map(|it| it.trim().parse().unwrap())
        .collect()
}

/// The ship starts just touching the pad, and so lands in the first tick.
fn perch(numbers: &[f32]) -> String {
    let &[x, y, angle] = numbers else {
        panic!("a perch has x, y and an angle")
    };
    let pad = vec2(x, y) - Angle::degrees(angle).direction().perp() * 0.48;
    format!(
        "{{ kind = 'ship', @at({x}, {y}, {angle}) }}, {{ kind = 'pad', @at({}, {}, {angle}) }},\n",
        pad.x, pad.y
    )
}

/// Lines of a scene: an unseen entity at [0, 12] with this script. In it, `spot(x, y)` is a point of the scene.
pub fn mind(source: &str) -> String {
    let spot = "fn spot(x, y) { position() + direction(angle() - 90) * x + direction(angle()) * (y - 12) }";
    let source = source.replace('\n', " ");
    format!("mind id = 'mind', @at(0, 12, 0)\nkind name = 'mind', source = '{source} {spot}'")
}

/// Plays a tick of a scene whose mind makes each call, which must stop it with those words.
#[track_caller]
pub fn assert_refused(scene: &str, calls: &[(&str, &str)]) {
    for (call, words) in calls {
        let mind = mind(&format!("fn step() {{ {call}; }}"));
        let mut it = Stage::new(Setting::Open, 2.0, &format!("{scene}\n{mind}"));
        let said = it.play("3").said().join("\n");
        assert!(
            said.contains("stopped") && said.contains(words),
            "{call}: {said}"
        );
        it.check_replay();
    }
}

/// Plays a scene in each setting.
pub fn stage(gravity: f32, scene: &str, test: impl Fn(&mut Stage)) {
    for setting in [Setting::Open, Setting::Seam, Setting::Reversed] {
        println!("{setting:?}");
        let mut stage = Stage::new(setting, gravity, scene);
        test(&mut stage);
        stage.check_clones();
        stage.check_replay();
    }
}

/// A game, seen in the scene's frame.
pub struct Stage {
    pub game: Game,
    pub inputs: Vec<Input>,
    setting: Setting,
    events: Vec<(u32, Event)>,
    clones: Vec<Game>,
}

impl Stage {
    pub fn new(setting: Setting, gravity: f32, scene: &str) -> Self {
        Self::of(setting, &setting.text(gravity, scene))
    }

    pub fn of(setting: Setting, text: &str) -> Self {
        let level = Level::parse(text).unwrap_or_else(|error| panic!("{error}"));
        let options = Options::default().reverse_gravity(setting == Setting::Reversed);
        Self {
            game: Game::new(&level, options),
            inputs: Vec::new(),
            setting,
            events: Vec::new(),
            clones: Vec::new(),
        }
    }

    pub fn tick(&mut self, input: Input) {
        if self.game.outcome() != Outcome::Flying {
            return;
        }
        // Early ones catch what is under way, and late ones what is asleep.
        if self.inputs.len().is_power_of_two() && self.inputs.len() >= 16 {
            self.clones.push(self.game.clone());
        }
        self.game.tick(input);
        self.inputs.push(input);
        let now = self.now();
        self.events
            .extend(self.game.events().iter().map(|&event| (now, event)));
    }

    /// Plays an input script whose lines are parted by semicolons.
    pub fn play(&mut self, script: &str) -> &mut Self {
        for input in Input::parse_script(&script.replace(';', "\n")).unwrap() {
            self.tick(input);
        }
        self
    }

    /// Fires this many shots, each once the last has had a second to land.
    pub fn shoot(&mut self, shots: usize) -> &mut Self {
        self.play(&format!("2;{}", "1 fire; 59;".repeat(shots)))
    }

    /// Holds these buttons until something is so, which must be within a minute.
    #[track_caller]
    pub fn until(&mut self, input: Input, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..3600 {
            if is_so(self) {
                return self;
            }
            self.tick(input);
        }
        panic!("it never came about");
    }

    /// Holds these buttons for some ticks, and pulses the engine to rise at `speed` m/s.
    pub fn climb(&mut self, speed: f32, input: Input, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.tick(input | Input::THRUST.when(self.ship_velocity().y < speed));
        }
        self
    }

    pub fn now(&self) -> u32 {
        self.game.ticks().0
    }

    pub fn frame(&self) -> Frame {
        self.game.frame()
    }

    pub fn local(&self, point: Vec2) -> Vec2 {
        let way = point - self.setting.origin();
        self.setting
            .vector(way.with_x(way.x - PERIOD * (way.x / PERIOD).round()))
    }

    pub fn has(&self, id: &str) -> bool {
        self.game.things().any(|(name, _)| name == id)
    }

    #[track_caller]
    pub fn thing(&self, id: &str) -> Thing {
        self.game
            .things()
            .find(|(name, _)| *name == id)
            .expect("it has gone")
            .1
    }

    #[track_caller]
    pub fn place(&self, id: &str) -> Vec2 {
        self.local(self.thing(id).position)
    }

    /// How far a rock has turned, in degrees.
    #[track_caller]
    pub fn turned(&self, id: &str) -> f32 {
        self.thing(id).angle.normalized().to_degrees()
    }

    /// An entity's angle in degrees.
    #[track_caller]
    pub fn angle(&self, id: &str) -> f32 {
        (self.thing(id).angle - Angle::degrees(self.setting.turn()))
            .normalized()
            .to_degrees()
    }

    /// Its mean velocity over the next tenth of a second, with no buttons held.
    #[track_caller]
    pub fn velocity(&mut self, id: &str) -> Vec2 {
        let before = self.place(id);
        (self.play("6").place(id) - before) * 10.0
    }

    #[track_caller]
    pub fn ship(&self) -> Vec2 {
        self.local(self.game.ship().expect("the ship is dead").pose.position)
    }

    #[track_caller]
    pub fn ship_velocity(&self) -> Vec2 {
        self.setting
            .vector(self.game.ship().expect("the ship is dead").velocity)
    }

    pub fn deaths(&self) -> u32 {
        self.frame().ships_lost
    }

    /// The ticks in which this has happened to this kind.
    pub fn when(&self, kind: Kind, happening: Happening) -> Vec<u32> {
        let found = self
            .events
            .iter()
            .filter(|(_, it)| (it.kind, it.happening) == (kind, happening));
        found.map(|(tick, _)| *tick).collect()
    }

    pub fn count(&self, kind: Kind, happening: Happening) -> usize {
        self.when(kind, happening).len()
    }

    /// How many of the level's joints there are, with the tether and the rod.
    pub fn joints(&self) -> usize {
        self.frame().joints.len()
    }

    pub fn is_asleep(&self, id: &str) -> bool {
        let (world, at) = (self.game.world(), self.place(id));
        let mut there = world
            .entities()
            .filter(|(_, it)| self.local(it.pose.position).distance(at) < 0.01);
        there.any(|(id, _)| world.body(id).unwrap().is_asleep())
    }

    /// The centroid and the area of each brittle rock that moves in this way.
    pub fn brittle(&self, movement: world::Movement) -> Vec<(Vec2, f32)> {
        let frame = self.frame();
        let rocks = frame
            .rocks
            .iter()
            .filter(|it| it.shape.is_brittle() && it.shape.movement() == movement);
        let measure = |rock: &Rock| {
            let outline = Outline::new(&rock.shape.rings()[0]).expect("rock is a simple polygon");
            (
                self.local(rock.pose().to_world(outline.centroid())),
                outline.area(),
            )
        };
        rocks.map(measure).collect()
    }

    pub fn said(&self) -> Vec<&str> {
        self.game
            .script_messages()
            .iter()
            .map(|it| it.text.as_str())
            .collect()
    }

    pub fn check_clones(&mut self) {
        for mut clone in self.clones.drain(..) {
            for &input in &self.inputs[clone.ticks().0 as usize..] {
                clone.tick(input);
            }
            assert_eq!(
                clone.checksum(),
                self.game.checksum(),
                "a clone had another future"
            );
            assert_eq!(clone.frame(), self.game.frame());
        }
    }

    /// Returns its size in bytes.
    pub fn check_replay(&self) -> usize {
        let bytes = Replay::record(self.game.level(), self.game.options(), &self.inputs).to_bytes();
        let replay = Replay::from_bytes(&bytes).unwrap();
        assert!(
            matches!(replay.verify(), Verdict::Same(again) if again.checksum() == self.game.checksum())
        );
        let mut game = Game::new(self.game.level(), self.game.options());
        let mut film = replay.film();
        assert_eq!(film.next().unwrap().scenery, game.frame().scenery);
        for &input in &self.inputs {
            game.tick(input);
            self.assert_alike(&film.next().unwrap(), &game.frame());
        }
        bytes.len()
    }

    fn assert_alike(&self, filmed: &Frame, frame: &Frame) {
        let summary = |frame: &Frame| {
            (
                (
                    frame.tick,
                    frame.score,
                    frame.orb,
                    frame.health.map(|it| (it * 10.0).round()),
                    frame.caption.clone(),
                    frame.reason.clone(),
                    frame.drawings.clone(),
                ),
                Vec::from_iter(
                    frame
                        .sprites
                        .iter()
                        .map(|it| (it.id, it.kind, it.appearance.active)),
                ),
                Vec::from_iter(frame.events.iter().map(|it| (it.kind, it.happening))),
                Vec::from_iter(
                    frame
                        .joints
                        .iter()
                        .map(|it| (it.id, it.kind, it.ends.map(|end| end.holder))),
                ),
                Vec::from_iter(
                    frame
                        .rocks
                        .iter()
                        .map(|it| (it.id, it.shape.movement(), it.shape.is_brittle())),
                ),
            )
        };
        assert_eq!(summary(filmed), summary(frame));
        let points = |frame: &Frame| {
            let mut points = Vec::from_iter(frame.sprites.iter().map(|it| it.position));
            for rock in frame.rocks.iter() {
                points.extend(
                    rock.shape.rings()[0]
                        .iter()
                        .map(|&it| rock.pose().to_world(it)),
                );
            }
            points
        };
        let (seen, real) = (points(filmed), points(frame));
        assert_eq!(seen.len(), real.len());
        for (seen, real) in seen.into_iter().zip(real) {
            let error = frame.scenery.wrap.offset(seen, real).length();
            assert!(
                error < 0.02,
                "the film is {error} m out at {:?}",
                frame.tick
            );
        }
    }
}

#[track_caller]
pub fn assert_at(found: Vec2, x: f32, y: f32, tolerance: f32) {
    assert!(
        found.distance(vec2(x, y)) <= tolerance,
        "found {found}, expected [{x}, {y}] ± {tolerance}"
    );
}
