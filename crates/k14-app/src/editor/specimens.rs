//! One entity of each built-in kind, as the level reader places it. The editor takes its figures from these, so
//! that it can draw a draft which the reader would refuse, and still agree with it.

use std::sync::LazyLock;

use k14_game::{Colour, Kind, Level, Palette};
use k14_geom::Cone;

use super::draft::{Draft, Group};
use super::key::Since;

const KINDS: [(&str, Since); 14] = [
    ("ship", Since::One),
    ("orb", Since::One),
    ("fuel", Since::One),
    ("turret", Since::One),
    ("reactor", Since::One),
    ("laser", Since::One),
    ("door", Since::One),
    ("switch", Since::One),
    ("checkpoint", Since::One),
    ("crate", Since::Two),
    ("barrel", Since::Two),
    ("plate", Since::Two),
    ("pad", Since::Two),
    ("drone", Since::Two),
];

pub struct Specimen {
    pub name: &'static str,
    pub since: Since,
    pub kind: Kind,
    /// How far above the ground `on` puts its centre, in metres.
    pub height: f32,
    /// What it covers when none of its keys is given.
    pub coverage: Option<Cone>,
}

static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let mut text = String::from("format = 2\nname = 'Specimens'\nsurface = [[0, 0], [40, 0]]\n");
    for (name, _) in KINDS {
        text += &format!("[[entity]]\nkind = '{name}'\n");
        text += match name {
            "door" => "id = 'door'\noutline = [[0, 1], [1, 1], [1, 2]]\nslide = [1, 0]\n",
            "switch" | "plate" => "opens = 'door'\non = [20, 0]\n",
            _ => "on = [20, 0]\n",
        };
    }
    Level::parse(&text).expect("the specimens are sound")
});

static SPECIMENS: LazyLock<Vec<Specimen>> = LazyLock::new(|| {
    let placed = KINDS.into_iter().zip(LEVEL.entities());
    Vec::from_iter(placed.map(|((name, since), placement)| Specimen {
        name,
        since,
        kind: placement.kind,
        height: placement.pose.position.y,
        coverage: placement.coverage(),
    }))
});

pub fn specimen(name: &str) -> Option<&'static Specimen> {
    SPECIMENS.iter().find(|it| it.name == name)
}

/// The colours that a draft chooses, as far as they can be read.
pub fn palette_of(draft: &Draft) -> Palette {
    let table = draft.of(Group::Palette).last().map(|(_, table)| table);
    let colour = |key| Colour::parse(table?.text(key)?);
    let mut palette = colour("rim").map_or(LEVEL.palette(), Palette::from_rim);
    palette.rock = colour("rock").unwrap_or(palette.rock);
    palette.sky = colour("sky").unwrap_or(palette.sky);
    palette
}

/// The metres of atmosphere in a level that does not say.
pub fn usual_sky() -> f32 {
    LEVEL.planet().bounds().max.y
}
