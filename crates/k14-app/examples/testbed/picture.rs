//! A simulation's debug drawing, in colour.

use k14_app::canvas::Ink;
use k14_geom::{Wrap, vec2};
use k14_physics::{DrawOptions, Drawing, DrawnKind, Error, Simulation};

use crate::pencil::Pencil;
use crate::sight::Sight;

/// The length of normals, ticks and dials, in metres; but never more than so many page units.
const MARKER_SIZE: f32 = 0.25;
const MAX_MARKER_SIZE: f32 = 9.0;
/// The width of a point, as a part of that.
const DOT_SIZE: f32 = 0.35;
/// How far a chord may stray from its curve, in page units.
const TOLERANCE: f32 = 0.2;
/// Seams that would be closer than this many page units are not drawn.
const LEAST_SEAM_GAP: f32 = 100.0;

pub const AWAKE: Ink = Ink::AMBER;
pub const ASLEEP: Ink = Ink::GREY.faded(0.7);
pub const CONTACT: Ink = Ink::RED;
pub const BOUNDS: Ink = Ink::VIOLET.faded(0.45);

fn ink(kind: DrawnKind) -> Ink {
    match kind {
        DrawnKind::Static | DrawnKind::OneWay => Ink::GREEN,
        DrawnKind::Kinematic => Ink::WHITE,
        DrawnKind::Awake => AWAKE,
        DrawnKind::Asleep => ASLEEP,
        DrawnKind::Joint => Ink::CYAN.faded(0.6),
        DrawnKind::Anchor => Ink::CYAN,
        DrawnKind::Limit => Ink::hex(0x5b78ff).faded(0.65),
        DrawnKind::Contact => CONTACT,
        DrawnKind::Normal => CONTACT.faded(0.7),
        DrawnKind::Bounds => BOUNDS,
        _ => Ink::VIOLET,
    }
}

pub fn draw(
    simulation: &Simulation,
    drawing: &mut Drawing,
    pencil: &mut Pencil,
    sight: &Sight,
) -> Result<(), Error> {
    seams(simulation.wrap(), pencil, sight);
    let marker_size = MARKER_SIZE.min(MAX_MARKER_SIZE * sight.unit());
    let options = DrawOptions::new()
        .view(sight.region())
        .tolerance(TOLERANCE * sight.unit())
        .marker_size(marker_size)
        .contacts(sight.layers.contacts)
        .joints(sight.layers.joints)
        .bounds(sight.layers.bounds);
    simulation.draw_into(drawing, options)?;
    for line in &drawing.lines {
        pencil.line(line.from, line.to, ink(line.kind));
    }
    let width = (DOT_SIZE * marker_size / sight.unit()).max(1.0);
    for dot in &drawing.points {
        pencil.dot(dot.point, width, ink(dot.kind));
    }
    Ok(())
}

/// The seam that is nearest to the middle of the picture, and one on each side of it.
fn seams(wrap: Wrap, pencil: &mut Pencil, sight: &Sight) {
    let Some(period) = (wrap.period()).filter(|&it| it > LEAST_SEAM_GAP * sight.unit()) else {
        return;
    };
    let (region, nearest) = (sight.region(), sight.nearest(vec2(wrap.start(), 0.0)).x);
    for x in [nearest - period, nearest, nearest + period] {
        let ink = Ink::GREY.faded(0.3);
        pencil.line(vec2(x, region.min.y), vec2(x, region.max.y), ink);
    }
}
