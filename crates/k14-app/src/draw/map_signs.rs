//! How a map and its key both show what has no mark of its own: rock, joints and the numbers of own kinds.

use k14_game::world::Movement;
use k14_game::{JointKind, Palette, Rock, Scenery};
use k14_geom::{Aabb, Vec2, vec2};

use super::joints::{HEMP, Rig};
use super::outlines::is_plain;
use crate::canvas::{Canvas, Ink};
use crate::kinds::is_visible;

/// In dots.
const HATCH_PITCH: f32 = 1.5;

/// Rock that is not plain.
#[derive(Clone, Copy, PartialEq)]
pub enum Stone {
    Brittle,
    Moving,
    Loose,
}

impl Stone {
    pub const ALL: [Self; 3] = [Self::Brittle, Self::Moving, Self::Loose];

    pub fn of(rock: &Rock) -> Option<Self> {
        match rock.shape.movement() {
            _ if is_plain(rock) => None,
            Movement::Fixed => Some(Self::Brittle),
            Movement::Driven => Some(Self::Moving),
            _ => Some(Self::Loose),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Brittle => "Brittle rock",
            Self::Moving => "Moving rock",
            Self::Loose => "Loose rock",
        }
    }

    /// Fills the shape built so far. Within `hatched`, brittle rock is crossed and moving rock is striped.
    pub fn paint(self, canvas: &mut Canvas, palette: Palette, hatched: Option<Aabb>, dot: f32) {
        let (ink, slants): (_, &[f32]) = match self {
            Self::Brittle => (
                Ink::from(palette.rock).towards(palette.rim.into(), 0.55),
                &[-1.0, 1.0],
            ),
            Self::Moving => (Ink::hex(0xffcf3f), &[1.0]),
            Self::Loose => (Ink::hex(0xc9bba8), &[]),
        };
        let Some(area) = hatched.filter(|_| !slants.is_empty()) else {
            return canvas.fill(ink);
        };
        canvas.fill_and_keep(ink).clip(|canvas| {
            let (size, pitch) = (area.size(), HATCH_PITCH * dot);
            for slant in slants {
                let half = 0.5 * size.y * vec2(*slant, 1.0);
                for line in (0..=(size.element_sum() / pitch) as u16).map(f32::from) {
                    let middle = vec2(area.min.x - 0.5 * size.y + pitch * line, area.center().y);
                    canvas.add_bar(middle - half, middle + half, [0.25 * dot; 2]);
                }
                canvas.fill(Ink::NIGHT.faded(0.6));
            }
        });
    }
}

/// A joint with something to be seen between its ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Strand {
    Rope,
    Rod,
    Beam,
}

impl Strand {
    pub const ALL: [Self; 3] = [Self::Rope, Self::Rod, Self::Beam];

    pub fn of(rig: &Rig) -> Option<Self> {
        rig.is_link().then_some(match rig.joint.kind {
            _ if rig.is_beam => Self::Beam,
            JointKind::Rope => Self::Rope,
            _ => Self::Rod,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Rope => "Rope",
            Self::Rod => "Rod or spring",
            Self::Beam => "Your beam",
        }
    }

    /// A thin line, a line with a pin at each end, or a wedge.
    pub fn draw(self, canvas: &mut Canvas, [from, to]: [Vec2; 2], dot: f32) {
        match self {
            Self::Rope => canvas.add([from, to]).stroke(0.25 * dot, HEMP),
            Self::Rod => {
                canvas.add([from, to]).stroke(0.35 * dot, Ink::GREY);
                canvas
                    .add_circle(from, 0.55 * dot)
                    .add_circle(to, 0.55 * dot)
                    .fill(Ink::GREY);
            }
            Self::Beam => canvas.add_bar(from, to, [0.2 * dot, dot]).fill(Ink::CYAN),
        }
    }
}

/// For each of a level's own kinds. Those that are drawn count up from 1.
pub fn numbers_of_own_kinds(scenery: &Scenery) -> Vec<u16> {
    let count = |so_far: &mut u16, model| {
        *so_far = so_far.saturating_add(is_visible(model).into());
        Some(*so_far)
    };
    scenery.kinds.iter().scan(0, count).collect()
}
