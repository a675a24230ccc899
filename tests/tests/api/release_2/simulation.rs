//! k14-physics: the tree, settings, explosions, drawing and saving.

use std::ops::ControlFlow;

use k14_physics::geom::Aabb;
use k14_physics::*;

use super::{DT, add, block, disc, free, near_point, room};
use crate::{Tested, hold, near};

#[test]
fn traits() {
    hold!(copied: BoxDistance, DrawOptions, DrawnKind, DrawnLine, DrawnPoint, BlastHit, Explosion, LoadError);
    hold!(cloned: Drawing);
    hold!(compared: BoxDistance, DrawOptions, Drawing, DrawnLine, DrawnPoint, BlastHit, Explosion);
    hold!(hashed: DrawnKind);
    hold!(defaulted: DrawOptions, Drawing);
    hold!(stored: Simulation);
    hold!(error: LoadError);
}

#[test]
fn the_nearest_boxes() -> Tested {
    let (mut tree, all) = (Bvh::new(), Categories::ALL);
    let around = |x| Aabb::around(vec2(x, 0.0), Vec2::splat(0.5));
    tree.extend([BoxDef::new(around(2.0), 7), BoxDef::new(around(5.0), 8)])?;
    let nearest: Vec<BoxDistance> = tree.nearest(Vec2::ZERO, 1_usize, all);
    let BoxDistance {
        tag,
        shift,
        distance,
        ..
    } = nearest[0];
    assert_eq!((tag, shift, distance), (7_u32, Vec2::ZERO, 1.5_f32));
    let measure = |it: BoxDistance| (it.tag == 8).then_some(it.distance);
    let chosen: Vec<BoxDistance> = tree.nearest_by(around(0.0), 2_usize, 9.0, all, measure);
    assert!(tree.by_distance(around(0.0), all).skip(1).eq(chosen));
    let first = tree.try_query(around(5.0), all, |it: BoxOverlap| {
        ControlFlow::Break(it.tag)
    });
    assert_eq!(first, ControlFlow::Break(8));
    Ok(())
}

#[test]
fn settings_and_sleep() -> Tested {
    let mut world = Simulation::new(Settings::new(Vec2::ZERO).bounce_threshold(2.0))?;
    let settings = |it: &Simulation| -> (f32, u8, bool) {
        (it.bounce_threshold(), it.substeps(), it.sleeping())
    };
    assert_eq!(settings(&world).0, 2.0);
    world.set_bounce_threshold(3.0).and(world.set_substeps(6))?;
    world.set_sleeping(true);
    assert_eq!(settings(&world), (3.0, 6, true));

    let [(asleep, _), (awake, _)] = [0.0, 5.0].map(|x| add(&mut world, free(x, 0.0), disc()));
    assert!(world.put_to_sleep(asleep)?);
    world.step(DT)?;
    assert!(
        world
            .stepped_bodies()
            .map(|(id, _): (BodyId, &Body)| id)
            .eq([awake])
    );
    assert_eq!(
        world.pieces_near(Aabb::around(Vec2::ZERO, Vec2::ONE), Categories::ALL),
        1_usize
    );
    Ok(())
}

#[test]
fn explosions() -> Tested {
    let (mut world, floor) = room();
    let (chest, _) = add(&mut world, free(3.0, 5.0), block());
    let explosion = Explosion::new(vec2(0.0, 5.0), 4.0, 2.0).falloff(1.0);
    let explosion = explosion.filter(QueryFilter::new(Categories::ALL).skip(floor));
    let hits: Vec<BlastHit> = world.explode(explosion.shielded_by(Categories::NONE))?;
    let BlastHit {
        party,
        point,
        distance,
        impulse,
        ..
    } = hits[0];
    assert!(party.body == chest && near_point(point, 2.5, 5.0));
    assert!(near(distance, 2.5) && near_point(impulse, 2.0, 0.0));
    Ok(())
}

#[test]
fn drawing() -> Tested {
    use DrawnKind::*;
    let (mut world, floor) = room();
    let (chest, _) = add(&mut world, free(0.0, 0.5), block());
    world.step(DT)?;
    let options = DrawOptions::new()
        .shapes(true)
        .joints(false)
        .contacts(true)
        .bounds(true)
        .centers_of_mass(true);
    let options = options
        .view(Aabb::around(Vec2::ZERO, Vec2::splat(50.0)))
        .marker_size(0.5)
        .tolerance(0.01);
    let mut again = Drawing::default();
    world.draw_into(&mut again, options)?;
    assert_eq!(world.draw(options)?, again);

    let Drawing { lines, points, .. } = again;
    let (lines, points): (Vec<DrawnLine>, Vec<DrawnPoint>) = (lines, points);
    let is_drawn = |&kind: &DrawnKind| {
        lines.iter().any(|it| it.kind == kind) || points.iter().any(|it| it.kind == kind)
    };
    assert!(
        [Static, Awake, Contact, Normal, Bounds, CenterOfMass]
            .iter()
            .all(is_drawn)
    );
    assert!(
        ![Kinematic, Asleep, Sensor, OneWay, Joint, Anchor, Limit]
            .iter()
            .any(is_drawn)
    );
    let DrawnLine { from, to, body, .. } = *lines.iter().find(|it| it.kind == Static).unwrap();
    assert!(body == floor && [2.0, 40.0].contains(&Vec2::distance(from, to)));
    let DrawnPoint { point, body, .. } = *points.iter().find(|it| it.kind == CenterOfMass).unwrap();
    assert!(body == chest && near_point(point, 0.0, 0.5));
    Ok(())
}

#[test]
fn saving() -> Tested {
    let (world, floor) = room();
    let bytes: Vec<u8> = world.to_bytes();
    assert!(Simulation::from_bytes(&bytes)?.body(floor).is_some());

    let refusal = |bytes: &[u8]| -> LoadError { Simulation::from_bytes(bytes).unwrap_err() };
    let damaged = |at: usize| {
        let mut bytes = bytes.clone();
        bytes[at] ^= 0x40;
        refusal(&bytes)
    };
    assert_eq!(
        [damaged(0), damaged(30)],
        [LoadError::NotASave, LoadError::WrongChecksum]
    );
    assert!(matches!(
        damaged(4),
        LoadError::UnknownVersion {
            version: 64_u32..,
            newest: 1_u32..,
            ..
        }
    ));
    assert!(matches!(
        refusal(&bytes[..30]),
        LoadError::WrongLength {
            found: 30_u64,
            expected: 31_u64..,
            ..
        }
    ));
    assert_eq!(
        LoadError::from(Error::Full),
        LoadError::BadValue(Error::Full)
    );
    let no_area = geom::Error::NoArea;
    assert_eq!(LoadError::from(no_area), LoadError::BadGeometry(no_area));
    assert!(
        LoadError::Inconsistent("its joints")
            .to_string()
            .contains("its joints")
    );
    Ok(())
}
