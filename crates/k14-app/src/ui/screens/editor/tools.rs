//! The tools, each with its label and its tip.

use crate::editor::Stuff;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Select,
    Pan,
    Cave,
    /// Draws a shape of this. The ground's is added to the surface.
    Draw(Stuff),
    /// Places an entity of a built-in kind.
    Place(&'static str),
    /// Places one of the level's own kind with this index.
    PlaceOwn(usize),
    Prompt,
    Link,
    Path,
    Joint(&'static str),
    Step(&'static str),
}

impl Tool {
    pub fn draws_a_shape(self) -> bool {
        matches!(self, Self::Cave | Self::Draw(_))
    }

    /// Whether it is dragged from one thing to another.
    pub fn connects(self) -> bool {
        matches!(
            self,
            Self::Link | Self::Path | Self::Joint(_) | Self::Step(_)
        )
    }

    pub fn tip(self) -> &'static str {
        let listed = SHELVES
            .iter()
            .flat_map(|shelf| shelf.1)
            .find(|it| it.tool == self);
        listed.map_or("Click to place one of your own kind.", |it| it.tip)
    }

    pub fn with_key(letter: char) -> Option<Self> {
        let mut all = SHELVES.iter().flat_map(|shelf| shelf.1);
        all.find(|it| it.key == Some(letter.to_ascii_uppercase()))
            .map(|it| it.tool)
    }
}

pub struct Listing {
    pub tool: Tool,
    pub label: &'static str,
    pub key: Option<char>,
    pub tip: &'static str,
}

const fn tool(tool: Tool, label: &'static str, tip: &'static str) -> Listing {
    Listing {
        tool,
        label,
        key: None,
        tip,
    }
}

impl Listing {
    const fn on(self, key: char) -> Self {
        Self {
            key: Some(key),
            ..self
        }
    }
}

use Tool::{Cave, Draw, Joint, Link, Pan, Path, Place, Prompt, Select, Step};

/// Each heading, and the tools under it.
#[rustfmt::skip]
pub const SHELVES: [(&str, &[Listing]); 5] = [
    ("", &[
        tool(Select, "Select", "Drag things and corners. Drag an edge to add a corner, or empty space to select many. Shift adds.").on('V'),
        tool(Pan, "Pan", "Drag to look around. With any tool, the right or the middle button pans and the wheel zooms.").on('H'),
    ]),
    ("Shapes", &[
        tool(Cave, "Cave", "Digs a shape out of the ground, from the air or another cave. Drag a box, or click corners and then the first again.").on('C'),
        tool(Draw(Stuff::Ground), "Ground", "Adds a shape to the ground. Drag a box, or click corners and then the first again.").on('G'),
        tool(Draw(Stuff::Rock), "Rock", "Rock that stays where it is drawn. Drag a box, or click corners and then the first again.").on('R'),
        tool(Draw(Stuff::Loose), "Loose rock", "It falls and can be pushed: a boulder, or a plank for a bridge. Drag a box, or click corners."),
        tool(Draw(Stuff::Brittle), "Brittle rock", "Shots and blasts carve it. Drag a box, or click corners and then the first again."),
        tool(Draw(Stuff::Door), "Door", "It slides open when its switch is shot. Drag a box across a passage, or click corners.").on('D'),
        tool(Draw(Stuff::Wind), "Wind", "It pushes all that is free inside it. Drag a box, or click corners; then drag its arrow."),
    ]),
    ("Things", &[
        tool(Place("ship"), "Ship", "Click where the ship is to start."),
        tool(Place("orb"), "Orb", "Click where the orb is to stand. Carrying it out of the sky wins."),
        tool(Place("fuel"), "Fuel", "A pod that the beam drains. Click near the ground."),
        tool(Place("turret"), "Turret", "It fires at a ship that it can see. Click near a floor, a wall or a roof.").on('T'),
        tool(Place("laser"), "Laser", "A deadly beam, which may pulse and sweep. Click near a floor, a wall or a roof."),
        tool(Place("reactor"), "Reactor", "Shooting it silences the turrets, and at last blows up the planet. Click near the ground."),
        tool(Place("switch"), "Switch", "A shot at it opens a door. Click near a wall, and then Link it. Put one on each side of the door."),
        tool(Place("plate"), "Plate", "It holds a door open while weight rests on it. Click near a floor, and then Link it."),
        tool(Place("crate"), "Crate", "Cargo for the beam. Click near the ground, or in mid-air to hang it or let it fall."),
        tool(Place("barrel"), "Barrel", "It blows up when it is shot or knocked. Click near the ground, or in mid-air."),
        tool(Place("pad"), "Pad", "A ship that lands on it is refuelled, and comes back there. Click near a floor."),
        tool(Place("drone"), "Drone", "It chases a ship that it sees. Click in the air, and give it a Path to patrol."),
        tool(Place("checkpoint"), "Checkpoint", "A ship that has passed it comes back there. Click in the air."),
        tool(Prompt, "Advice", "Words that the player sees near a place. Click there, and then type them."),
    ]),
    ("Connections", &[
        tool(Link, "Link", "Drag from a switch or a plate to its door; or from one door to another, to open them together.").on('L'),
        tool(Path, "Path", "Drag from a rock or a drone to where it is to go. Click to add more stops. It goes there and back.").on('P'),
        tool(Joint("hinge"), "Hinge", "Click a thing where it is to turn on the planet, or drag from there to a second thing to hinge them together."),
        tool(Joint("slider"), "Slider", "Drag from a thing, along the way that it may slide."),
        tool(Joint("rope"), "Rope", "Drag from a thing to the roof, or to another thing. A shot cuts it."),
        tool(Joint("rod"), "Rod", "Drag from a thing to the planet, or to another thing. It keeps its length."),
        tool(Joint("spring"), "Spring", "Drag from a thing to the planet, or to another thing. It draws back to its length."),
        tool(Joint("weld"), "Weld", "Click a thing to fix it to the planet, or drag from it to a second thing to make them one."),
    ]),
    ("Autopilot's plan", &[
        tool(Step("fly"), "Fly to", "The autopilot must be told a puzzle's steps. Click a place, a pad or a pod that it is to visit next."),
        tool(Step("shoot"), "Shoot", "Click what the autopilot is to shoot next: a rope, brittle rock, a barrel, a switch or a place."),
        tool(Step("carry"), "Carry", "Drag from a crate, a barrel or a loose rock to where the autopilot is to put it."),
        tool(Step("throw"), "Throw", "Drag from a crate, a barrel or a loose rock to where the autopilot is to throw it."),
        tool(Step("wait"), "Wait", "Click a thing to wait until it rests, or a place to wait there until everything does."),
        tool(Step("lift"), "Lift orb", "Click to have it lift the orb next. Without this step, it does so after the last."),
    ]),
];
