//! The character mover.

mod bodies;
mod platforms;
mod roaming;
mod sliding;
mod walking;

use super::*;

/// Each of a mover's usual shapes is this far from its middle to its feet.
const LEG: f32 = 0.5;

/// A ball, a capsule and a box, with their feet at `-LEG`.
fn figures() -> [Shape; 3] {
    [
        Shape::circle(LEG).unwrap(),
        Shape::capsule(vec2(0.0, -0.2), vec2(0.0, 0.5), 0.3).unwrap(),
        Shape::rect(vec2(0.3, LEG)).unwrap(),
    ]
}

/// A mover in its world, played as a platformer would play it.
#[derive(Clone)]
struct Game {
    world: Simulation,
    hero: Mover,
    skin: f32,
    /// From its middle to its side, skin included.
    half_width: f32,
    dt: f32,
}

impl Game {
    /// Any of the usual shapes and skins, with its feet at `feet`.
    fn new(dice: &mut Dice, world: Simulation, feet: Vec2) -> Self {
        Self::with(dice, world, feet, |def| def)
    }

    fn with(
        dice: &mut Dice,
        mut world: Simulation,
        feet: Vec2,
        alter: impl FnOnce(MoverDef) -> MoverDef,
    ) -> Self {
        let (shape, skin) = (dice.pick(&figures()), dice.pick(&[0.01, 0.0, 0.05]));
        let half_width = shape.bounds(Pose::IDENTITY).max.x + skin;
        let def = alter(MoverDef::new(shape).skin(skin).mass(1.0));
        let hero = Mover::new(&mut world, def, feet + Vec2::Y * (LEG + skin)).unwrap();
        Self {
            world,
            hero,
            skin,
            half_width,
            dt: DT,
        }
    }

    fn feet(&self) -> Vec2 {
        self.hero.position() - Vec2::Y * (LEG + self.skin)
    }

    fn tick(&mut self, run: f32, jump: Option<f32>) {
        let fall = self.hero.velocity().y + self.world.gravity().y * self.dt;
        let velocity = vec2(run, jump.unwrap_or(fall));
        self.hero
            .update(&mut self.world, velocity, self.dt)
            .unwrap();
        self.world.step(self.dt).unwrap();
    }

    /// Runs for a time, and looks at each step.
    fn watch(&mut self, run: f32, seconds: f32, mut look: impl FnMut(&Self)) {
        for _ in 0..(seconds / self.dt).round() as u32 {
            self.tick(run, None);
            look(self);
        }
    }

    fn run(&mut self, run: f32, seconds: f32) {
        self.watch(run, seconds, |_| {});
    }

    #[track_caller]
    fn run_grounded(&mut self, run: f32, seconds: f32) {
        let mut lost = None;
        self.watch(run, seconds, |it| {
            lost = lost.or((!it.hero.is_grounded()).then(|| it.feet()));
        });
        assert_eq!(lost, None, "it left the ground");
    }
}

#[track_caller]
fn assert_at(found: Vec2, expected: Vec2, tolerance: f32) {
    let is_near = found.distance(expected) <= tolerance;
    assert!(is_near, "found {found}, expected {expected} ± {tolerance}");
}

/// A world with gravity, and ground of any build.
fn terrain(dice: &mut Dice, top: &[Vec2]) -> Simulation {
    let mut world = world(10.0);
    dice.pick(&Built::ALL).add_to(&mut world, top, 0.6);
    world
}

fn platform(x: f32, y: f32) -> BodyDef {
    BodyDef::new(BodyKind::Kinematic, vec2(x, y))
}
