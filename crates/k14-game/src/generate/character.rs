//! What kind of planet a seed makes: what is in it, and the shape of its cave.

use crate::random::Random;

/// What bars a passage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gate {
    /// A door with a switch on each side.
    Switch,
    Laser,
    /// A door, with a crate to carry to its plate.
    Plate,
    /// A door, with a crate that hangs over its plate.
    Rope,
    /// Brittle rock.
    Plug,
    /// Two jaws of moving rock.
    Crusher,
}

/// What may be in a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Feature {
    Turret,
    Boulders,
    Barrels,
    Vane,
    Wind,
    Drone,
}

#[derive(Debug)]
pub(super) struct Character {
    pub theme: &'static str,
    pub about: &'static str,
    /// The hue of its rock, in degrees.
    pub hue: f32,
    /// The m/s² that the hardest add to the gravity. It is less where there is cargo to lift.
    pub hard_gravity: f32,
    /// A passage that has no room for the one that is chosen gets the next. The first gate starts from the first.
    pub gates: &'static [Gate],
    pub features: &'static [Feature],
    pub has_pads: bool,
    pub is_dark: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// About as deep as it is wide.
    Warren,
    Shaft,
    Gallery,
}

const CHARACTERS: [Character; 5] = {
    use Feature::*;
    use Gate::*;
    let plain = Character {
        theme: "moon",
        about: "A fortress: guns, lasers and hatches.",
        hue: 200.0,
        hard_gravity: 1.3,
        gates: &[Switch, Laser],
        features: &[Turret, Turret, Drone],
        has_pads: false,
        is_dark: false,
    };
    [
        Character {
            theme: "quarry",
            about: "A quarry, whose doors answer only to weight.",
            hue: 35.0,
            hard_gravity: 0.5,
            gates: &[Plate, Rope],
            features: &[Turret, Boulders],
            ..plain
        },
        Character {
            theme: "crystal",
            about: "A mine that has grown shut.",
            hue: 290.0,
            gates: &[Plug, Rope, Plug],
            features: &[Turret, Barrels],
            ..plain
        },
        Character {
            theme: "foundry",
            about: "A works that nobody switched off.",
            hue: 15.0,
            gates: &[Crusher, Laser],
            features: &[Vane, Wind, Wind],
            has_pads: true,
            ..plain
        },
        Character {
            theme: "abyss",
            about: "A deep with no light but your own.",
            hue: 165.0,
            hard_gravity: 0.7,
            gates: &[Rope, Plate, Plug, Switch],
            features: &[Drone, Drone, Boulders],
            has_pads: true,
            is_dark: true,
        },
        plain,
    ]
};

pub(super) fn choose(random: &mut Random) -> (&'static Character, Form) {
    const FORMS: [Form; 3] = [Form::Warren, Form::Shaft, Form::Gallery];
    (
        &CHARACTERS[random.below(CHARACTERS.len())],
        FORMS[random.below(FORMS.len())],
    )
}
