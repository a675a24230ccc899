//! k14-game: what a frame shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use k14_game::geom::{Aabb, Angle, Outline, Pose, vec2};
use k14_game::world::Movement;
use k14_game::*;

use super::{near_point, works};
use crate::{hold, near};

fn first_frame() -> Frame {
    Game::new(&works(), Options::default()).frame()
}

#[test]
fn traits() {
    hold!(copied: Holder, Joint, JointEnd, JointKind, Loss, Pedestal, Thing);
    hold!(cloned: Rock, RockShape, Model, Scenery, Wind);
    hold!(compared: Joint, JointEnd, Rock, RockShape, Model, Pedestal, Scenery, Thing, Wind);
    hold!(equated: Holder, JointKind, Loss);
    hold!(defaulted: Model, Scenery);
    hold!(error: Loss);
}

#[test]
fn counters_and_endings() {
    use Happening::*;
    let frame = first_frame();
    assert_eq!((frame.gravity, frame.health), (-Vec2::Y, None::<f32>));
    assert!([99_u32, 100].contains(&frame.whole_fuel()) && frame.loss().is_none());

    let options = Options::default().carrying_over(1, 0, 99.0);
    let mut game = Game::new(&works(), options.start_at(vec2(10.0, 1.0)));
    let mut happenings = Vec::new();
    for _ in 0..600 {
        game.tick(Input::NONE);
        happenings.extend(game.events().iter().map(|it| it.happening));
    }
    let loss: Loss = game.frame().loss().unwrap();
    assert!(loss == Loss::Ships && ![Loss::Meltdown, Loss::Fuel, Loss::Script].contains(&loss));
    let absent = [
        Exploded, Crumbled, CameLoose, Snapped, Landed, Grabbed, Released,
    ];
    assert!(happenings.contains(&Died) && !absent.iter().any(|it| happenings.contains(it)));
}

#[test]
fn things() {
    let game = Game::new(&works(), Options::default());
    let things: BTreeMap<&str, Thing> = game.things().collect();
    let Thing {
        position,
        angle,
        area,
        ..
    } = things["plug"];
    assert!(near_point(position, 51.0, 1.0) && angle == Angle::ZERO && near(area, 4.0));
}

#[test]
fn rocks() {
    let rocks: Arc<[Rock]> = first_frame().rocks;
    let loose = rocks
        .iter()
        .find(|it| it.shape.movement() == Movement::Free)
        .unwrap();
    let Rock {
        id,
        version,
        position,
        angle,
        shape,
        ..
    } = loose.clone();
    let ([id, _], shape): ([u32; 2], Arc<RockShape>) = ([id, version], shape);
    assert!(id > rocks[0].id && loose.pose() == Pose::new(position, angle));
    let (rings, bounds): (&[Vec<Vec2>], Aabb) = (shape.rings(), shape.bounds());
    assert!(rings[0].len() == 4 && near_point(loose.pose().to_world(bounds.max), 32.0, 10.0));
    assert!(rocks[0].shape.is_ground() && !shape.is_ground() && !shape.is_brittle());
}

#[test]
fn joints() {
    use JointKind::*;
    let frame = first_frame();
    let joints: &Vec<Joint> = &frame.joints;
    let Joint {
        id,
        kind,
        ends,
        length,
        rail,
        ..
    } = joints[0];
    assert!(kind == Rope && ![Rod, Unknown, Spring, Hinge, Slider, Weld, Tether].contains(&kind));
    assert!(u32::lt(&id, &joints[1].id) && near(length, 3.0) && rail == [Vec2::ZERO; 2]);
    let end_on = |wanted: Holder| -> Vec2 {
        let JointEnd { anchor, .. } = <[JointEnd; 2]>::into_iter(ends)
            .find(|it| it.holder == wanted)
            .unwrap();
        anchor
    };
    assert_eq!(
        end_on(Holder::Sprite(frame.find(Kind::Crate).unwrap().id)),
        Vec2::ZERO
    );
    assert_eq!(end_on(Holder::Planet), vec2(22.0, 7.0));
    let flap = frame
        .rocks
        .iter()
        .find(|it| it.shape.movement() == Movement::Free)
        .unwrap();
    assert!(
        joints[1]
            .ends
            .iter()
            .any(|it| it.holder == Holder::Rock(flap.id))
    );
}

#[test]
fn scenery() {
    let (level, frame) = (works(), first_frame());
    let scenery: &Arc<Scenery> = &frame.scenery;
    let Scenery {
        name,
        wrap,
        bounds,
        focus,
        palette,
        full_tank,
        pedestals,
        kinds,
        placements,
        author,
        theme,
        dark,
        winds,
        ..
    } = Scenery::clone(scenery);
    assert_eq!([name, author], ["Works", "Me"].map(String::from));
    assert_eq!(
        (wrap, bounds, palette),
        (
            level.planet().wrap(),
            level.planet().bounds(),
            level.palette()
        )
    );
    assert_eq!(
        (full_tank, theme, dark),
        (99.5_f32, Theme::Quarry, Some(9.0_f32))
    );
    assert!(Aabb::contains(focus, vec2(15.0, 4.0)));
    let (pedestals, kinds, placements, winds): (
        Vec<Pedestal>,
        Vec<Model>,
        BTreeMap<u16, Model>,
        Vec<Wind>,
    ) = (pedestals, kinds, placements, winds);
    let Pedestal {
        position, angle, ..
    } = pedestals[0];
    assert_eq!((position, angle), (vec2(15.0, 1.0), Angle::ZERO));

    let Model {
        look,
        outline,
        colour,
        ..
    } = kinds[0].clone();
    let outline: Vec<Vec2> = outline;
    assert!(
        look != Some(Kind::Turret)
            && near(outline[0].length(), 1.0)
            && colour == Some(Colour([1, 2, 3]))
    );
    let plate: &Model = frame.model_of(frame.find(Kind::Plate).unwrap()).unwrap();
    let Model {
        link,
        link_number,
        mass,
        ..
    } = plate.clone();
    assert_eq!(
        (link, link_number, mass),
        ("gate".to_owned(), Some(0_u16), Some(3.0_f32))
    );
    assert_eq!(&placements[&6], plate);

    let Wind {
        outline,
        push,
        on_for,
        off_for,
        delay,
        ..
    } = winds[0].clone();
    assert_eq!(
        (push, [on_for, off_for, delay]),
        (2.0 * Vec2::Y, [60, 120, 30].map(Ticks))
    );
    let inside = Vec2::splat(6.0);
    assert!(Outline::contains(&outline, inside) && winds[0].covers(inside + 120.0 * Vec2::X, wrap));
    assert!(!winds[0].is_blowing(Ticks(100)) && scenery.wind_at(inside, Ticks(40)) == push);
}
