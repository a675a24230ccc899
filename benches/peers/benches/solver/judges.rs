//! What counts as quality in each scene.

use k14_benches::scenes::{BULLET_SPEED, DT, ROOM, Rod};
use k14_geom::Vec2;

use crate::figure::{Figure, Limit, mean, worst};
use crate::moment::{Moment, Mover};

pub type Judge = fn(&Moment) -> Vec<Figure>;

pub const MM: f32 = 1000.0;
/// A tenth of the overlap that Box2D allows itself by design, in mm.
const UNSEEN_DEPTH: Limit = Limit::NearBox2d(0.5);
/// That of a fall of 5 mm, in J/kg.
const UNSEEN_ENERGY: Limit = Limit::NearBox2d(0.05);

fn per_kilogram(movers: &[Mover], amount: impl Fn(&Mover) -> f32) -> f32 {
    let mass = mean(movers.iter().map(|mover| mover.mass));
    if movers.is_empty() {
        0.0
    } else {
        mean(movers.iter().map(amount)) / mass
    }
}

fn escaped(moment: &Moment, movers: &[Mover]) -> Figure {
    let outside = movers
        .iter()
        .filter(|mover| !moment.script.pen.contains(mover.position));
    Figure::worst("escaped", outside.count() as f32, Limit::NearBox2d(0.0))
}

pub fn overlap(depths: &[f32]) -> [Figure; 2] {
    let high = depths.get(depths.len() * 99 / 100).copied().unwrap_or(0.0);
    [
        Figure::mean(
            "overlap, mean, mm",
            MM * mean(depths.iter().copied()),
            UNSEEN_DEPTH,
        ),
        Figure::mean("overlap, 99th percentile, mm", MM * high, UNSEEN_DEPTH),
    ]
}

pub fn energy_gained(movers: &[Mover]) -> Figure {
    let gained = per_kilogram(movers, |mover| mover.energy_gained);
    Figure::worst("energy gained, J/kg", gained, UNSEEN_ENERGY)
}

pub fn awake(moment: &Moment, movers: &[Mover]) -> Figure {
    let awake = movers
        .iter()
        .filter(|mover| !moment.engine.is_asleep(mover.index));
    Figure::mean("bodies awake", awake.count() as f32, Limit::None)
}

fn sinking(movers: &[Mover]) -> Figure {
    let drops = movers
        .iter()
        .map(|mover| mover.plan.position.y - mover.position.y);
    Figure::mean("sinking, mean, mm", MM * mean(drops), UNSEEN_DEPTH)
}

/// The figures of any scene in which bodies are loose, and then these.
fn loose_and(
    moment: &Moment,
    movers: &[Mover],
    more: impl IntoIterator<Item = Figure>,
) -> Vec<Figure> {
    let mut figures = vec![awake(moment, movers), escaped(moment, movers)];
    figures.extend(overlap(&moment.overlaps()));
    figures.extend(more);
    figures
}

/// For bodies that nothing drives.
pub fn falling(moment: &Moment) -> Vec<Figure> {
    let movers = moment.movers();
    loose_and(moment, &movers, [energy_gained(&movers)])
}

/// The bodies that are meant to be awake, and the figures of any scene with sleepers.
fn beside_sleepers<'a>(moment: &Moment<'a>) -> (Vec<Mover<'a>>, Vec<Figure>) {
    let (sleepers, others): (Vec<_>, Vec<_>) = moment
        .movers()
        .into_iter()
        .partition(|mover| moment.script.sleepers.contains(&mover.index));
    let woken = sleepers
        .iter()
        .filter(|mover| !moment.engine.is_asleep(mover.index));
    let figures = vec![
        awake(moment, &others),
        escaped(moment, &others),
        Figure::worst("sleepers woken", woken.count() as f32, Limit::AtMost(0.0)),
        sinking(&sleepers),
    ];
    (others, figures)
}

pub fn sleeping(moment: &Moment) -> Vec<Figure> {
    let (balls, mut figures) = beside_sleepers(moment);
    // The balls are perfectly bouncy, so a loss is as wrong as a gain.
    let drift = per_kilogram(&balls, |ball| ball.energy_gained).abs();
    figures.push(Figure::mean(
        "energy gained or lost, J/kg",
        drift,
        UNSEEN_ENERGY,
    ));
    figures
}

/// Shots bring energy and take it away, by the luck of what they hit, so it is not judged.
pub fn sleeping_gun(moment: &Moment) -> Vec<Figure> {
    let (_, figures) = beside_sleepers(moment);
    figures
}

/// For stacks that should stand as they were made.
pub fn standing(moment: &Moment) -> Vec<Figure> {
    let movers = moment.movers();
    let drifts = movers
        .iter()
        .map(|mover| (mover.position.x - mover.plan.position.x).abs());
    let miscount = moment.engine.body_count().abs_diff(moment.present.len());
    let mut figures = vec![
        Figure::worst(
            "bodies too many or too few",
            miscount as f32,
            Limit::AtMost(0.0),
        ),
        sinking(&movers),
        Figure::mean("drift, mean, mm", MM * mean(drifts), UNSEEN_DEPTH),
        energy_gained(&movers),
    ];
    figures.extend(overlap(&moment.overlaps()));
    figures
}

pub fn spinner(moment: &Moment) -> Vec<Figure> {
    let movers = moment.movers();
    // The paddle does work, so neither more nor less is better.
    let energy = per_kilogram(&movers, |mover| mover.kinetic_energy);
    loose_and(
        moment,
        &movers,
        [Figure::mean("kinetic energy, J/kg", energy, Limit::None)],
    )
}

pub fn smash(moment: &Moment) -> Vec<Figure> {
    let movers = moment.movers();
    let momentum = |velocity: fn(&Mover) -> Vec2| -> Vec2 {
        movers
            .iter()
            .map(|mover| mover.mass * velocity(mover))
            .sum()
    };
    let (now, at_first) = (
        momentum(|mover| mover.velocity),
        momentum(|mover| mover.plan.velocity),
    );
    let error = 100.0 * now.distance(at_first) / at_first.length();
    let error = Figure::worst("momentum error, %", error, Limit::NearBox2d(0.1));
    loose_and(moment, &movers, [energy_gained(&movers), error])
}

pub fn heap(moment: &Moment) -> Vec<Figure> {
    let movers = moment.movers();
    let unrest = per_kilogram(&movers, |mover| mover.kinetic_energy);
    let unrest = Figure::last("kinetic energy at the end, J/kg", unrest, UNSEEN_ENERGY);
    loose_and(moment, &movers, [energy_gained(&movers), unrest])
}

pub fn pyramid(moment: &Moment) -> Vec<Figure> {
    let top = moment.script.scene.bodies.len() - 1;
    let moved = moment.engine.position(top) - moment.plan(top).position;
    // The stack bounces as it takes its own weight, so it is judged where it ends.
    vec![
        Figure::last("top sinks, m", -moved.y, Limit::AtMost(0.75)),
        Figure::last("top drifts, m", moved.x.abs(), Limit::AtMost(0.05)),
    ]
}

pub fn tumbler(moment: &Moment) -> Vec<Figure> {
    let drum = moment.engine.pose(0);
    let is_outside = |mover: &&Mover| drum.to_local(mover.position).abs().max_element() > 9.5;
    let escaped = moment.movers().iter().filter(is_outside).count();
    let depths = moment.overlaps();
    let deepest = MM * worst(depths.iter().copied());
    let mut figures = vec![Figure::worst("escaped", escaped as f32, Limit::AtMost(0.0))];
    figures.extend(overlap(&depths));
    figures.push(Figure::mean("overlap, deepest, mm", deepest, Limit::Box2d));
    figures
}

pub fn net(moment: &Moment) -> Vec<Figure> {
    let engine = moment.engine;
    let stretches = moment
        .script
        .scene
        .rods
        .iter()
        .map(|&Rod { a, b, length }| {
            engine.position(a).distance(engine.position(b)) / length - 1.0
        });
    vec![Figure::worst(
        "stretch, %",
        100.0 * worst(stretches),
        Limit::AtMost(2.0),
    )]
}

pub fn bullets(moment: &Moment) -> Vec<Figure> {
    let bullets = moment.movers();
    let escaped = bullets
        .iter()
        .filter(|bullet| bullet.position.abs().max_element() > ROOM);
    let mut figures = vec![Figure::worst(
        "escaped",
        escaped.count() as f32,
        Limit::AtMost(0.0),
    )];
    if bullets[0].plan.is_ghost {
        // With no time lost, each axis is a triangle wave.
        let half = ROOM - 0.05;
        let folded = |x: f32| half - ((x + half).rem_euclid(4.0 * half) - 2.0 * half).abs();
        let path_errors = bullets.iter().map(|Mover { plan, position, .. }| {
            let unfolded = plan.position + plan.velocity * DT * moment.steps as f32;
            position.distance(unfolded.map(folded))
        });
        let speed_errors = bullets
            .iter()
            .map(|bullet| (bullet.velocity.length() / BULLET_SPEED - 1.0).abs());
        figures.extend([
            Figure::worst(
                "speed error, %",
                100.0 * worst(speed_errors),
                Limit::AtMost(1.0),
            ),
            Figure::worst(
                "off the exact path, m",
                worst(path_errors),
                Limit::AtMost(0.05),
            ),
        ]);
    }
    figures
}
