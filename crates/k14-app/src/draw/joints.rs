//! Joints. Each kind has a shape of its own, and only a rope looks soft. Lengths are in metres.

use std::f32::consts::{PI, TAU};

use k14_game::{Frame, Holder, Joint, JointKind, Kind};
use k14_geom::{Aabb, Pose, Rotation, Vec2, vec2};

use super::machine::is_bearing;
use super::pattern::laps;
use crate::canvas::{Canvas, Ink};
use crate::kinds::look_of;
use crate::kinds::parts::{CORNERS, lamp, rivets, shimmer};

const STEEL: Ink = Ink::hex(0xc3cfe3);
const DARK_STEEL: Ink = Ink::hex(0x2b3447);
/// Rods, springs and rails can be flown through, and so are dull, with a dark edge where solids have a bright one.
const DULL_STEEL: Ink = Ink::hex(0x76829a);
const SHADOW: Ink = Ink::hex(0x0a0d16);
pub const HEMP: Ink = Ink::hex(0xe8c78c);
const DARK_HEMP: Ink = Ink::hex(0x6b4a22);
/// A shot cuts the straight line between a rope's ends, so a slack one is drawn no farther than this from it.
const DEEPEST_SAG: f32 = 0.7;
/// Nothing is drawn farther than this from a joint's anchors and its rail.
const REACH: f32 = 1.0;
/// The most twists, coils or sleepers that a joint is drawn with, and that all those in view are.
const MAX_DETAILS: f32 = 160.0;
const MAX_DETAILS_IN_VIEW: f32 = 3000.0;

/// A joint as it stands in the world.
#[derive(Clone, Copy)]
pub struct Rig {
    pub joint: Joint,
    /// Each anchor, turned as its holder is. They are on the same side of the seam.
    pub ends: [Pose; 2],
    /// Whether it is the beam's doing.
    pub is_beam: bool,
}

/// What the beam holds, on the ship's side of the seam.
pub struct Cargo {
    /// From the ship.
    pub tether: [Vec2; 2],
    pub outline: Vec<Vec2>,
}

/// The joints that are in view. They are drawn in three layers, among the things that they join.
pub struct Rigging {
    pub rigs: Vec<Rig>,
    /// A unit vector, or zero without gravity.
    down: Vec2,
    /// How many twists, coils or sleepers each may have.
    detail: f32,
}

impl Rig {
    /// `None` if a holder is not in the frame.
    pub fn of(joint: &Joint, frame: &Frame) -> Option<Self> {
        let mut is_beam = false;
        let [first, second] = joint.ends.map(|end| {
            let pose = match end.holder {
                Holder::Planet => Pose::IDENTITY,
                Holder::Sprite(id) => {
                    let sprite =
                        &frame.sprites[frame.sprites.binary_search_by_key(&id, |it| it.id).ok()?];
                    is_beam |= sprite.kind == Kind::Ship;
                    Pose::new(sprite.position, sprite.angle)
                }
                Holder::Rock(id) => {
                    frame.rocks[frame.rocks.binary_search_by_key(&id, |it| it.id).ok()?].pose()
                }
                _ => return None,
            };
            Some(Pose::new(pose.to_world(end.anchor), pose.rotation))
        });
        let (first, second) = (first?, second?);
        let lap = frame.scenery.wrap.shift(first.position, second.position);
        Some(Self {
            joint: *joint,
            ends: [first, second.translated(lap)],
            is_beam,
        })
    }

    pub fn places(&self) -> [Vec2; 2] {
        self.ends.map(|end| end.position)
    }

    /// A slider with no limits may run off the rail that the frame gives, which then grows to meet it.
    pub fn rail(&self) -> [Vec2; 2] {
        let [low, high] = self.joint.rail.map(|end| self.ends[0].to_world(end));
        let (axis, carriage) = ((high - low).normalize_or_zero(), self.ends[1].position);
        [
            low + axis * axis.dot(carriage - low).min(0.0),
            high + axis * axis.dot(carriage - high).max(0.0),
        ]
    }

    /// Whether its two anchors are apart, with something to be seen between them.
    pub fn is_link(&self) -> bool {
        !is_bearing(&self.joint)
    }
}

impl Cargo {
    pub fn of(frame: &Frame) -> Option<Self> {
        let joint = frame
            .joints
            .iter()
            .rfind(|it| it.kind == JointKind::Tether)?;
        let (rig, end) = (Rig::of(joint, frame)?, joint.ends[1]);
        let corners = match end.holder {
            Holder::Rock(id) => frame
                .rocks
                .iter()
                .find(|it| it.id == id)?
                .shape
                .rings()
                .first()?
                .clone(),
            Holder::Sprite(id) => {
                let sprite = frame.sprites.iter().find(|it| it.id == id)?;
                match frame.model_of(sprite).filter(|it| !it.outline.is_empty()) {
                    Some(model) => model.outline.clone(),
                    None => {
                        let size = look_of(sprite.kind).size?;
                        CORNERS.map(|corner| 0.5 * corner * size).into()
                    }
                }
            }
            _ => return None,
        };
        let outline = corners
            .into_iter()
            .map(|corner| rig.ends[1].to_world(corner - end.anchor));
        Some(Self {
            tether: rig.places(),
            outline: outline.collect(),
        })
    }
}

impl Rigging {
    pub fn in_view(frame: &Frame, view: Aabb) -> Self {
        let mut rigs = Vec::new();
        for rig in frame
            .joints
            .iter()
            .filter_map(|joint| Rig::of(joint, frame))
        {
            let bounds = Aabb::of_points(rig.places().into_iter().chain(rig.rail()));
            for lap in laps(&frame.scenery, bounds.inflated(REACH), view) {
                rigs.push(Rig {
                    ends: rig.ends.map(|end| end.translated(lap)),
                    ..rig
                });
            }
        }
        Self {
            down: frame.gravity.normalize_or_zero(),
            detail: (MAX_DETAILS_IN_VIEW / rigs.len() as f32).clamp(2.0, MAX_DETAILS),
            rigs,
        }
    }

    /// Rails, rods and springs, which go behind the rock.
    pub fn draw_steelwork(&self, canvas: &mut Canvas) {
        for rig in self.rigs.iter().filter(|rig| !rig.is_beam) {
            let [from, to] = rig.places();
            match rig.joint.kind {
                JointKind::Slider => self.draw_rail(canvas, rig.rail()),
                JointKind::Spring => self.draw_spring(canvas, from, to, rig.joint.length),
                JointKind::Rope | JointKind::Tether | JointKind::Hinge | JointKind::Weld => {}
                _ => dull(canvas.add([from, to]), 0.11),
            }
        }
    }

    /// Ropes and the beam, which go over the rock and under entities.
    pub fn draw_links(&self, canvas: &mut Canvas, seconds: f32) {
        for rig in self.rigs.iter().filter(|rig| rig.is_link()) {
            let [from, to] = rig.places();
            match rig.joint.kind {
                JointKind::Tether => {
                    shimmer(canvas, from, to, Ink::CYAN, seconds);
                    canvas.add([from, to]).stroke(0.035, Ink::WHITE);
                }
                JointKind::Rope => self.draw_rope(canvas, from, to, rig.joint.length),
                _ if rig.is_beam => canvas
                    .add([from, to])
                    .stroke_and_keep(0.2, Ink::CYAN.faded(0.18))
                    .stroke(0.06, Ink::WHITE),
                _ => {}
            }
        }
    }

    /// Pins, plates and eyes, which go over what they are fastened to.
    pub fn draw_fastenings(&self, canvas: &mut Canvas) {
        for rig in &self.rigs {
            match rig.joint.kind {
                JointKind::Hinge => canvas.at(rig.ends[1], draw_hinge),
                JointKind::Weld => canvas.at(rig.ends[1], draw_weld),
                JointKind::Slider => {
                    let [low, high] = rig.rail();
                    canvas.at(
                        Pose::new(rig.ends[1].position, Rotation::towards(high - low)),
                        draw_carriage,
                    );
                }
                JointKind::Tether => lamp(canvas, rig.ends[1].position, 0.09, Ink::CYAN, 1.0),
                _ if rig.is_beam => {}
                _ => {
                    for (end, at) in rig.joint.ends.iter().zip(rig.places()) {
                        if end.holder == Holder::Planet {
                            steel(canvas.add_loop(
                                CORNERS.map(|corner| at + (corner + corner.perp()) * 0.14),
                            ));
                        }
                        steel(canvas.add_circle(at, 0.11));
                    }
                }
            }
        }
    }

    fn count(&self, wanted: f32) -> u16 {
        (wanted.min(self.detail) as u16).max(1)
    }

    fn draw_rail(&self, canvas: &mut Canvas, [low, high]: [Vec2; 2]) {
        let across = (high - low).normalize_or_zero().perp();
        let sleepers = self.count(low.distance(high) / 0.5);
        for sleeper in 0..=sleepers {
            let at = low.lerp(high, f32::from(sleeper) / f32::from(sleepers));
            canvas.add([at - across * 0.12, at + across * 0.12]);
        }
        canvas.stroke(0.05, DULL_STEEL.faded(0.35));
        for side in [across * 0.14, across * -0.14] {
            canvas.add([low + side, high + side]);
        }
        dull(canvas, 0.05);
        for stop in [low, high] {
            canvas.add([stop - across * 0.28, stop + across * 0.28]);
        }
        dull(canvas, 0.12);
    }

    /// Twisted hemp, which hangs in a curve when it is slack.
    fn draw_rope(&self, canvas: &mut Canvas, from: Vec2, to: Vec2, length: f32) {
        const TWIST: f32 = 0.17;
        let (span, along) = (from.distance(to), (to - from).normalize_or_zero());
        // A shallow parabola that sags by s over a span d is longer than d by 8s² / 3d.
        let sag = (0.375 * span * (length - span - 0.02).max(0.0))
            .sqrt()
            .min(DEEPEST_SAG);
        let across = along.perp();
        let point = |part: f32| {
            // One that hangs straight down has no side to sag to, and so snakes.
            let bow = across.dot(self.down) * (PI * part).sin()
                + 0.3 * along.dot(self.down) * (TAU * part).sin();
            from.lerp(to, part) + across * sag * bow
        };
        let parts = |count: u16| (0..=count).map(move |step| f32::from(step) / f32::from(count));
        canvas
            .add(parts(if sag > 0.0 { 16 } else { 1 }).map(point))
            .stroke(0.11, HEMP);
        if TWIST > 3.0 * canvas.pixel() {
            let slant = (along + across) * 0.04;
            for at in parts(self.count(length.max(span) / TWIST)).map(point) {
                canvas.add([at - slant, at + slant]);
            }
            canvas.stroke(0.035, DARK_HEMP);
        }
    }

    /// Its coils are counted at rest, so they spread as it stretches.
    fn draw_spring(&self, canvas: &mut Canvas, from: Vec2, to: Vec2, length: f32) {
        let along = (to - from).normalize_or_zero();
        let lead = along * (0.15 * from.distance(to)).min(0.35);
        let turns = 2 * self.count((length / 0.36).max(3.0));
        let coils = (0..turns).map(|turn| {
            let side = if turn % 2 == 0 { 0.22 } else { -0.22 };
            (from + lead).lerp(to - lead, (f32::from(turn) + 0.5) / f32::from(turns))
                + along.perp() * side
        });
        let wire = [from, from + lead]
            .into_iter()
            .chain(coils)
            .chain([to - lead, to]);
        dull(canvas.add(wire), 0.07);
    }
}

fn dull(canvas: &mut Canvas, width: f32) {
    canvas
        .stroke_and_keep(width + 0.08, SHADOW.faded(0.25))
        .stroke(width, DULL_STEEL.faded(0.55));
}

fn steel(canvas: &mut Canvas) {
    canvas.fill_and_keep(DARK_STEEL).stroke(0.05, STEEL);
}

/// A round bearing, whose bolts turn with what it holds.
fn draw_hinge(canvas: &mut Canvas) {
    steel(canvas.add_circle(Vec2::ZERO, 0.3));
    rivets(canvas, CORNERS.map(|corner| corner * 0.135), 0.035, STEEL);
    canvas.add_circle(Vec2::ZERO, 0.1).fill(Ink::AMBER);
}

/// A square plate, crossed by its seams.
fn draw_weld(canvas: &mut Canvas) {
    steel(canvas.add_loop(CORNERS.map(|corner| corner * 0.24)));
    for corner in &CORNERS[..2] {
        canvas.add([*corner * 0.13, *corner * -0.13]);
    }
    canvas.stroke(0.06, STEEL);
}

/// A shoe that points both ways along x.
fn draw_carriage(canvas: &mut Canvas) {
    steel(canvas.add_loop(CORNERS.map(|corner| corner * vec2(0.38, 0.2))));
    for side in [-1.0, 1.0] {
        canvas.add_loop([
            vec2(side * 0.07, 0.11),
            vec2(side * 0.28, 0.0),
            vec2(side * 0.07, -0.11),
        ]);
    }
    canvas.fill(Ink::AMBER);
}
