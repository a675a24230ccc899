//! Every key that the panel offers, in an author's words.

use super::draft::Group;
use super::key::Sort::{Choice, Flag, Number, Place, Point, Text, Written};
use super::key::{Key, key};

#[rustfmt::skip]
const TOP: &[Key] = &[
    key(Text, ["name", "Name", "", "What the menu calls it. Up to 60 letters."]).required(),
    key(Text, ["author", "Author", "none", "Shown with the name."]).later(),
    key(Text, ["about", "About", "none", "A line for the menu."]),
    key(Number, ["gravity", "Gravity", "1", "In m/s², downward. Past 4, the ship cannot lift the orb."]),
    key(Number, ["fuel", "Fuel", "1000", "What the ship starts with."]),
    key(Number, ["sky", "Sky", "14", "The metres of atmosphere above the highest ground. Carrying the orb out of it wins."]),
    key(Choice(&["moon", "quarry", "crystal", "foundry", "abyss"]), ["theme", "Theme", "moon", "The character of its rock, sky and music."]).later(),
    key(Number, ["dark", "Darkness", "none", "Makes the planet dark. This is how many metres the ship's lamp reaches."]).later(),
    key(Number, ["ace", "Ace time", "none", "The seconds to beat, for a medal above gold."]).later(),
    key(Text, ["proof", "Proof", "none", "A replay of your own win. Fly from the start and win, and you are offered to keep it."]).later(),
    key(Number, ["format", "Format", "", "Raised to 2 for you, when the planet first needs it."]).required(),
];

#[rustfmt::skip]
const PALETTE: &[Key] = &[
    key(Text, ["rim", "Rim colour", "#ffb05a", "The bright edge of the rock, as red, green and blue in hex."]),
    key(Text, ["rock", "Rock colour", "from the rim", "In hex, such as #302018."]),
    key(Text, ["sky", "Sky colour", "from the rim", "In hex, such as #080810."]),
];

#[rustfmt::skip]
const KIND: &[Key] = &[
    key(Text, ["name", "Name", "", "What its entities call it."]).required(),
    key(Text, ["script", "Script file", "none", "A .rhai file in the planet's folder. It is read again whenever you save it."]),
    key(Text, ["source", "Script", "none", "The script's own text, in place of a file."]),
    key(Written, ["parameters", "Parameters", "none", "Such as { reach = 3 }. Each entity may set its own."]),
    key(Number, ["radius", "Radius", "none", "Makes it a circle of this many metres."]),
    key(Written, ["outline", "Outline", "none", "Makes it a polygon about its own centre, such as [[-1, 0], [1, 0], [0, 1]]."]),
    key(Choice(&["fixed", "driven", "free"]), ["movement", "Movement", "fixed", "A driven one goes at the velocity that its script sets. A free one falls."]),
    key(Number, ["mass", "Mass", "1", "In kilograms, if it is free. The ship is 1."]),
    key(Number, ["gravity_scale", "Gravity scale", "1", "How much of the gravity it feels, if it is free."]),
    key(Flag, ["solid", "Solid", "true", "If not, it notices touches and blocks nothing."]),
    key(Number, ["category", "Category", "8", "The bits of what it is: terrain 1, ship 2, orb 4, enemy 8, switch 16, fuel 32."]),
    key(Number, ["mask", "Mask", "all", "The bits of what it touches."]),
    key(Text, ["look", "Look", "none", "A built-in kind to draw it as."]),
    key(Text, ["colour", "Colour", "#ff6a7a", "As red, green and blue in hex."]),
];

#[rustfmt::skip]
const ID: &[Key] = &[
    key(Text, ["id", "Id", "none", "The name by which joints, plans and scripts know it."]).later(),
];

#[rustfmt::skip]
const PATROL: &[Key] = &[
    key(Written, ["path", "Path", "none", "The offsets that it goes through and back. The Path tool draws them."]).later(),
    key(Number, ["speed", "Speed", "2", "In m/s, along its path."]).later(),
    key(Number, ["pause", "Pause", "0", "The seconds that it rests at each end of its path."]).later(),
    key(Number, ["delay", "Delay", "0", "The seconds before it first sets off."]).later(),
];

#[rustfmt::skip]
const ROCK: &[Key] = &[
    key(Flag, ["loose", "Loose", "false", "It falls, rolls, and can be pushed and carried."]).later(),
    key(Flag, ["brittle", "Brittle", "false", "Shots and blasts carve it."]).later(),
    key(Number, ["mass", "Mass", "by area", "In kilograms, if it is loose or brittle. The ship is 1."]).later(),
    key(Number, ["spin", "Spin", "0", "In degrees a second, anticlockwise."]).later(),
];

#[rustfmt::skip]
const PLACED: &[Key] = &[
    key(Point, ["at", "At", "", "Its centre."]).required(),
    key(Point, ["on", "On", "", "It stands on the terrain that is nearest this point."]).required(),
    key(Number, ["angle", "Angle", "upright", "In degrees, anticlockwise from up."]),
];

#[rustfmt::skip]
const DOOR: &[Key] = &[
    key(Text, ["id", "Id", "", "What its switches call it. Doors with one id open together."]).required(),
    key(Point, ["slide", "Slide", "", "How far it moves to open. Its arrow can be dragged."]).required(),
    key(Number, ["open_for", "Open for", "7.65", "The seconds that a switch opens it for."]).later(),
];

#[rustfmt::skip]
const OPENS: &[Key] = &[
    key(Text, ["opens", "Opens", "", "A door's id. The Link tool sets this."]).required(),
];

#[rustfmt::skip]
const NEEDS: &[Key] = &[
    key(Number, ["needs", "Needs", "0.5", "The kilograms that must rest on it."]).later(),
];

#[rustfmt::skip]
const CRATE: &[Key] = &[
    key(Number, ["mass", "Mass", "1", "In kilograms. The ship is 1."]).later(),
];

#[rustfmt::skip]
const TURRET: &[Key] = &[
    key(Number, ["range", "Range", "14", "The metres that it can see."]).later(),
    key(Number, ["every", "Fires every", "2", "The seconds from one shot to the next."]).later(),
];

#[rustfmt::skip]
const PULSE: &[Key] = &[
    key(Number, ["on_for", "On for", "always", "The seconds that each pulse lasts."]),
    key(Number, ["off_for", "Off for", "as long", "The seconds between pulses."]),
    key(Number, ["delay", "Delay", "0", "The seconds by which its pulses are late."]),
];

#[rustfmt::skip]
const SWEEP: &[Key] = &[
    key(Number, ["sweep", "Sweep", "0", "The degrees that its beam swings through."]),
    key(Number, ["sweep_time", "Sweep time", "6", "The seconds that it takes to swing there and back."]),
];

#[rustfmt::skip]
const JOINT: &[Key] = &[
    key(Text, ["a", "Holds", "", "The id of the thing at its first end."]).required(),
    key(Text, ["b", "Fastened to", "the planet", "The id of the thing at its other end."]),
    key(Point, ["at", "At", "its centre", "Where it holds the first thing."]),
    key(Number, ["breaks", "Breaks at", "never", "The newtons that snap it."]),
];

#[rustfmt::skip]
const FAR_END: &[Key] = &[
    key(Point, ["to", "To", "its centre", "Where its other end is."]),
];

#[rustfmt::skip]
const AXIS: &[Key] = &[
    key(Point, ["axis", "Axis", "", "The way that it slides. Its arrow can be dragged."]).required(),
];

#[rustfmt::skip]
const LIMITS: &[Key] = &[
    key(Point, ["limits", "Limits", "none", "The lowest and the highest, such as 0, 45: degrees for a hinge, and otherwise metres."]),
];

#[rustfmt::skip]
const MOTOR: &[Key] = &[
    key(Number, ["motor", "Motor", "none", "Its speed, in degrees or metres a second."]),
    key(Number, ["strength", "Strength", "none", "The motor's greatest torque or force, which is 1000 unless given. With no motor, it is friction."]),
];

#[rustfmt::skip]
const SPRING: &[Key] = &[
    key(Number, ["frequency", "Frequency", "usual", "In hertz, of a spring that draws it back to where it starts."]),
];

#[rustfmt::skip]
const WIND: &[Key] = &[
    key(Point, ["push", "Push", "", "In m/s². The engine gives 8. Its arrow can be dragged."]).required(),
];

#[rustfmt::skip]
const PROMPT: &[Key] = &[
    key(Text, ["text", "Text", "", "{left}, {right}, {thrust}, {fire}, {beam} and {rewind} stand for the player's keys."]).required(),
    key(Point, ["at", "At", "", "Where it is shown."]).required(),
    key(Number, ["within", "Within", "6", "How many metres from there the ship may be."]),
    key(Flag, ["carrying", "With the orb", "false", "It is for a ship that has the orb, and not for one without."]),
];

#[rustfmt::skip]
const STEP: &[Key] = &[
    key(Choice(&["normal", "reversed"]), ["gravity", "Gravity", "either", "The step is skipped under the other gravity."]),
    key(Place, ["what", "What", "none", "An id, the name of a kind, or a point."]),
];

#[rustfmt::skip]
const GOAL: &[Key] = &[
    key(Place, ["to", "To", "none", "An id, the name of a kind, or a point."]),
];

#[rustfmt::skip]
const FROM: &[Key] = &[
    key(Point, ["from", "From", "its choice", "Where the ship is to be as it shoots or takes hold."]),
];

#[rustfmt::skip]
const WAIT: &[Key] = &[
    key(Number, ["for", "For", "none", "The seconds to wait, in place of What and To."]),
];

/// The keys of a table, other than its kind and its corners. `kind` is empty for a table that has none.
pub fn keys_of(group: Group, kind: &str) -> impl Iterator<Item = &'static Key> + use<> {
    let lists: &[&[Key]] = match (group, kind) {
        (Group::Top, _) => &[TOP],
        (Group::Palette, _) => &[PALETTE],
        (Group::Kind, _) => &[KIND],
        (Group::Rock, _) => &[ID, ROCK, PATROL],
        (Group::Entity, "door") => &[DOOR],
        (Group::Entity, "switch") => &[ID, PLACED, OPENS],
        (Group::Entity, "plate") => &[ID, PLACED, OPENS, NEEDS],
        (Group::Entity, "crate") => &[ID, PLACED, CRATE],
        (Group::Entity, "turret") => &[ID, PLACED, TURRET],
        (Group::Entity, "laser") => &[ID, PLACED, PULSE, SWEEP],
        (Group::Entity, "drone") => &[ID, PLACED, PATROL],
        (Group::Entity, _) => &[ID, PLACED],
        (Group::Joint, "hinge") => &[ID, JOINT, LIMITS, MOTOR, SPRING],
        (Group::Joint, "slider") => &[ID, JOINT, AXIS, LIMITS, MOTOR, SPRING],
        (Group::Joint, "rod") => &[ID, JOINT, FAR_END],
        (Group::Joint, "rope") => &[ID, JOINT, FAR_END, LIMITS],
        (Group::Joint, "spring") => &[ID, JOINT, FAR_END, LIMITS, SPRING],
        (Group::Joint, _) => &[ID, JOINT],
        (Group::Wind, _) => &[WIND, PULSE],
        (Group::Prompt, _) => &[PROMPT],
        (Group::Plan, "fly") => &[STEP, GOAL],
        (Group::Plan, "shoot" | "carry" | "throw") => &[STEP, GOAL, FROM],
        (Group::Plan, "wait") => &[STEP, GOAL, WAIT],
        (Group::Plan, _) => &[STEP],
    };
    lists.iter().copied().flatten()
}
