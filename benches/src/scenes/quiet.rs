//! Scenes in which little moves, so that their cost is in what is still and in the edits.

use fastrand::Rng;
use k14_geom::{Aabb, Vec2, vec2};
use k14_physics::BodyKind;

use super::plan::{Part, Plan};
use super::script::{Edit, Pen, Script};
use super::variety::{Variety, assorted, cell, room};
use crate::{between, direction};

/// How many bodies move, whatever the scale.
const MOVERS: usize = 50;
/// How fast they start, in m/s.
const MOVER_SPEED: f32 = 8.0;
/// Enough steps for a small stack to settle and fall asleep.
const SETTLING: usize = 90;
/// Enough steps for an engine to finish loading a scene.
const LOADING: usize = 5;
const TIMED_STEPS: usize = 300;
/// How many steps a shot lasts.
const SHOT_LIFE: usize = 20;
/// Clear height over a level's tiles, in metres.
const HEADROOM: f32 = 20.0;
/// How many bodies `add` and `remove` handle.
const CROWD: usize = 20_000;

/// Whether one body is made and one destroyed each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "a switch")]
pub enum Gun {
    Off,
    On,
}

/// Stacks of unit boxes on shelves, up and to the right of the origin.
struct Warehouse {
    shelves: Plan,
    boxes: Vec<Plan>,
}

impl Warehouse {
    fn new(boxes: usize, rng: &mut Rng) -> Self {
        const STACK: usize = 5;
        const STACKS_A_SHELF: usize = 100;
        const SPACING: Vec2 = vec2(2.0, 8.0);
        let half = vec2(STACKS_A_SHELF as f32 * SPACING.x / 2.0, 0.5);
        let shelf = |index| Part::Rect(vec2(half.x, index as f32 * SPACING.y - half.y), half);
        let shelves = (0..boxes.div_ceil(STACK * STACKS_A_SHELF)).map(shelf);
        let place = |index: usize| {
            let in_stack = vec2(between(rng, 0.98, 1.02), (index % STACK) as f32 + 0.5);
            Plan::square(
                cell(index / STACK, STACKS_A_SHELF) * SPACING + in_stack,
                0.5,
            )
        };
        Self {
            shelves: Plan::fixed(shelves.collect()),
            boxes: (0..boxes).map(place).collect(),
        }
    }
}

/// Rolling ground of unit tiles, with the origin at its bottom left.
struct Ground {
    /// The tiles' centres, column by column and from the bottom up.
    columns: Vec<Vec<Vec2>>,
}

impl Ground {
    fn new(variety: Variety, rng: &mut Rng) -> Self {
        const HILL: f32 = 3.0;
        // Narrower ground would have no room for the movers, and thinner none for its valleys.
        let width = variety.side(200).max(MOVERS);
        let depth = (variety.count(10_000) as f32 / width as f32).max(HILL + 2.0);
        let phase = rng.f32();
        let column = |x: usize| {
            let wave = (std::f32::consts::TAU * (x as f32 / 25.0 + phase)).sin();
            let height = (depth + HILL * wave).round() as usize;
            (0..height)
                .map(|y| vec2(x as f32, y as f32) + 0.5)
                .collect()
        };
        Self {
            columns: (0..width).map(column).collect(),
        }
    }

    fn tiles(&self) -> impl Iterator<Item = Vec2> {
        self.columns.iter().flatten().copied()
    }

    /// The tiles, then a room round them, then the movers, spread along the surface.
    fn script(&self, mut bodies: Vec<Plan>, rng: &mut Rng) -> Script {
        let top = self.columns.iter().map(Vec::len).max().unwrap_or(0) as f32;
        let width = self.columns.len() as f32;
        let inside = Aabb::new(Vec2::ZERO, vec2(width, top + HEADROOM));
        bodies.push(room(inside));
        for index in 0..MOVERS {
            let at = vec2((index as f32 + 0.5) * width / MOVERS as f32, top + 1.0);
            bodies.push(Plan {
                velocity: direction(rng) * MOVER_SPEED,
                // Enough to keep most of them awake.
                restitution: 0.7,
                ..assorted(rng, at)
            });
        }
        let start = LOADING + SHOT_LIFE;
        let mut script = Script::of_bodies(bodies, start..start + TIMED_STEPS);
        script.pen = Pen::Box(inside);
        script
    }
}

impl Script {
    /// Perfectly bouncy balls in a room, far from this many sleeping boxes.
    pub fn sleeping(sleepers: usize, gun: Gun, variety: Variety) -> Self {
        let rng = &mut variety.rng();
        let Warehouse {
            shelves,
            boxes: mut bodies,
        } = Warehouse::new(variety.count(sleepers), rng);
        let sleepers = 0..bodies.len();
        let inside = Aabb::new(vec2(-130.0, 0.0), vec2(-100.0, 20.0));
        bodies.extend([shelves, room(inside)]);
        bodies.extend((0..MOVERS).map(|index| {
            let at = inside.min + (cell(index, 10) + 1.0) * vec2(2.7, 2.0);
            Plan {
                velocity: direction(rng) * MOVER_SPEED,
                friction: 0.0,
                restitution: 1.0,
                ..Plan::new(BodyKind::Dynamic, at, Part::Circle(0.3))
            }
        }));
        let mut script = Self::of_bodies(bodies, SETTLING..SETTLING + TIMED_STEPS);
        script.sleepers = sleepers;
        script.pen = Pen::Box(inside);
        script.fire(gun, inside, rng);
        script
    }

    /// Assorted bodies bounce over 10,000 static tiles, each of which is a body.
    pub fn level(gun: Gun, variety: Variety) -> Self {
        let rng = &mut variety.rng();
        let ground = Ground::new(variety, rng);
        let tile = |at| Plan {
            kind: BodyKind::Static,
            ..Plan::square(at, 0.5)
        };
        let mut script = ground.script(ground.tiles().map(tile).collect(), rng);
        if let Pen::Box(inside) = script.pen {
            script.fire(gun, inside, rng);
        }
        script
    }

    /// The level with all its tiles on one body. Each step digs three from the surface, where the
    /// bodies are, and two from any depth.
    pub fn level_dig(variety: Variety) -> Self {
        const IS_FROM_SURFACE: [bool; 5] = [true, true, true, false, false];
        let rng = &mut variety.rng();
        let ground = Ground::new(variety, rng);
        let tiles = ground.tiles().map(|at| Part::Rect(at, Vec2::splat(0.5)));
        let mut script = ground.script(vec![Plan::fixed(tiles.collect())], rng);
        let mut parts = 0..;
        let mut left: Vec<Vec<usize>> = (ground.columns.iter())
            .map(|column| parts.by_ref().take(column.len()).collect())
            .collect();
        for step in script.timed.clone() {
            for is_from_surface in IS_FROM_SURFACE {
                left.retain(|column| !column.is_empty());
                let Some(x) = rng.choice(0..left.len()) else {
                    return script;
                };
                let height = left[x].len();
                let y = if is_from_surface {
                    height - 1
                } else {
                    rng.usize(..height)
                };
                script.schedule(
                    step,
                    Edit::Detach {
                        body: 0,
                        part: left[x].remove(y),
                    },
                );
            }
        }
        script
    }

    /// 20,000 boxes, in small stacks, are made in one step and in random order.
    pub fn add(variety: Variety) -> Self {
        let rng = &mut variety.rng();
        let Warehouse { shelves, mut boxes } = Warehouse::new(variety.count(CROWD), rng);
        rng.shuffle(&mut boxes);
        let mut script = Self::of_bodies(vec![shelves], LOADING..LOADING + 1);
        for plan in boxes {
            script.spawn(plan, script.timed.clone());
        }
        script
    }

    /// 20,000 boxes, awake in small stacks, are destroyed in one step and in random order.
    pub fn remove(variety: Variety) -> Self {
        let rng = &mut variety.rng();
        let Warehouse {
            shelves,
            boxes: mut bodies,
        } = Warehouse::new(variety.count(CROWD), rng);
        let mut order: Vec<usize> = (0..bodies.len()).collect();
        rng.shuffle(&mut order);
        bodies.push(shelves);
        let mut script = Self::of_bodies(bodies, LOADING..LOADING + 1);
        for body in order {
            script.schedule(LOADING, Edit::Remove(body));
        }
        script
    }

    /// Fires down from under a room's ceiling. It starts early, so that every timed step also has
    /// a shot to remove.
    fn fire(&mut self, gun: Gun, inside: Aabb, rng: &mut Rng) {
        const SHOT_SPEED: f32 = 60.0;
        if gun == Gun::Off {
            return;
        }
        let muzzle = vec2(inside.center().x, inside.max.y - 1.0);
        for step in self.timed.start - SHOT_LIFE..self.timed.end {
            let aim = vec2(between(rng, -0.7, 0.7), -1.0).normalize();
            let shot = Plan {
                restitution: 0.0,
                ..Plan::bullet(muzzle, aim * SHOT_SPEED)
            };
            self.spawn(shot, step..step + SHOT_LIFE);
        }
    }
}
