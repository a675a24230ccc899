//! From a layout to a level's text: its name, its gravity, its colour and its rough rock.

use std::ops::Range;

use k14_geom::{Angle, Vec2, lesser, vec2};

use super::character::{Character, Form};
use super::difficulty::{ByHardness, Difficulty};
use super::furnish::furnish;
use super::layout::{APRON, Layout};
use super::tile::Tile;
use crate::random::Random;

const NAME_STARTS: &[&str] = &[
    "Kar", "Vel", "Ost", "Ny", "Thra", "Mor", "Ith", "Zan", "Bre", "Sol", "Ul", "Qua",
];
const NAME_ENDS: &[&str] = &[
    "dun", "mira", "vex", "loth", "ria", "gan", "this", "sk", "nor", "beth",
];

/// In m/s²: the easiest planets', and what any may add to it.
const EASY_GRAVITY: f32 = 1.0;

const RANDOM_EXTRA_GRAVITY: Range<f32> = 0.0..0.3;

const FUEL: f32 = 1000.0;
/// In degrees.
const HUE_SHIFTS: Range<f32> = -25.0..25.0;

// Lengths are in metres.
const LAMP: ByHardness = ByHardness {
    easiest: 14.0,
    added: -4.0,
};
const END_HEIGHTS: Range<f32> = 0.0..3.0;
/// Each end of a wall is cut back by this much, but by no more than this part of its length.
const CORNER_CUTS: Range<f32> = 0.8..2.6;
const MOST_CUT_PART: f32 = 0.33;
/// A wall longer than this gets a bump, this part of the way along.
const SHORTEST_BUMPY_WALL: f32 = 6.0;
const BUMP_PLACES: Range<f32> = 0.42..0.58;
/// How far a bump stands out in a cave, and at most, as a part of its length, in the open.
const CAVE_BUMPS: Range<f32> = -0.9..0.5;
const STEEPEST_HILL: f32 = 0.35;

/// `None` if the cave has no place for any of its character's gates.
pub(super) fn write(
    random: &mut Random,
    character: &Character,
    form: Form,
    difficulty: Difficulty,
) -> Option<String> {
    let layout = Layout::new(random, form, difficulty);
    let name = random_name(random);
    let gravity = EASY_GRAVITY
        + character.hard_gravity * difficulty.hardness()
        + random.within(RANDOM_EXTRA_GRAVITY);

    let outlines = layout.maze.outlines();
    let left_end = vec2(-APRON, random.within(END_HEIGHTS));
    let right_end = vec2(layout.width() + APRON, random.within(END_HEIGHTS));
    let mut surface = vec![left_end];
    surface.extend(roughen(random, &layout, &outlines[0]));
    surface.push(right_end);

    let tables = furnish(random, &layout, character, difficulty)?;
    let Character { about, theme, .. } = character;
    let fuel = FUEL + tables.extra_fuel;
    let mut text =
        format!("format = 2\nname = \"{name}\"\nabout = \"{about}\"\ntheme = \"{theme}\"\n");
    text += &format!("gravity = {gravity:.1}\nfuel = {fuel}\n");
    if character.is_dark {
        text += &format!("dark = {:.0}\n", LAMP.at(difficulty));
    }
    text += &format!("surface = {}\n", layout.places(&surface));
    text += &format!(
        "\n[palette]\nrim = \"{}\"\n",
        random_colour(random, character.hue)
    );
    for outline in &outlines[1..] {
        let closed = [outline, &outline[..1]].concat();
        let rock = roughen(random, &layout, &closed);
        text += &format!("\n[[rock]]\noutline = {}\n", layout.places(&rock));
    }
    Some(text + tables.text.as_str())
}

fn random_name(random: &mut Random) -> String {
    let start = NAME_STARTS[random.below(NAME_STARTS.len())];
    let end = NAME_ENDS[random.below(NAME_ENDS.len())];
    let number = 2 + random.below(98);
    format!("{start}{end} {number}")
}

/// A pale colour near a hue: each channel is a cosine of the hue, a third of a turn from the next.
fn random_colour(random: &mut Random, hue: f32) -> String {
    let hue = hue + random.within(HUE_SHIFTS);
    let [red, green, blue] = [0.0, 120.0, 240.0].map(|phase| {
        let (_, cosine) = Angle::degrees(hue - phase).sin_cos();
        (175.0 + 80.0 * cosine) as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Cuts each corner, and makes the walls between a little uneven.
fn roughen(random: &mut Random, layout: &Layout, corners: &[Tile]) -> Vec<Vec2> {
    let mut points = Vec::new();
    for wall in corners.windows(2) {
        let (from, to) = (layout.corner(wall[0]), layout.corner(wall[1]));
        let length = (to - from).length();
        let along = (to - from) / length;
        let cuts = CORNER_CUTS.start..lesser(CORNER_CUTS.end, MOST_CUT_PART * length);
        let start_cut = random.within(cuts.clone());
        let end_cut = random.within(cuts);
        let is_in_the_open = from.y == 0.0 && to.y == 0.0;
        let bump = if is_in_the_open {
            random.within(0.0..STEEPEST_HILL * length)
        } else {
            random.within(CAVE_BUMPS)
        };

        points.push(from + along * start_cut);
        if length > SHORTEST_BUMPY_WALL {
            points.push(from + along * length * random.within(BUMP_PLACES) + along.perp() * bump);
        }
        points.push(to - along * end_cut);
    }
    points
}
