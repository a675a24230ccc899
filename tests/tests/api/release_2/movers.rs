//! k14-physics: the character mover.

use k14_physics::geom::{Angle, Pose};
use k14_physics::*;

use super::{DT, add, block, disc, fixed, near_point, room};
use crate::{Tested, hold, near};

#[test]
fn traits() {
    hold!(copied: Ground, MoverHit, MoverSide);
    hold!(cloned: Mover, MoverDef);
    hold!(compared: Ground, MoverHit, Mover, MoverDef);
    hold!(hashed: MoverSide);
    hold!(stored: Mover);
}

#[test]
fn a_walk_into_a_wall() -> Tested {
    let (mut world, floor) = room();
    let (wall, _) = add(&mut world, fixed(2.0, 0.5), block());
    let def = MoverDef::new(block())
        .shape(disc())
        .skin(0.01)
        .up(Vec2::Y)
        .max_slope(Angle::degrees(40.0));
    let def = def
        .step_height(0.1)
        .snap_distance(0.2)
        .mass(70.0)
        .strength(500.0);
    let def = def
        .categories(Categories::DEFAULT)
        .mask(Categories::ALL)
        .user_data(u64::MAX);
    let mut mover = Mover::new(&mut world, def.clone(), vec2(0.0, 0.51))?;
    assert!(
        mover.to_def() == def && world.collider(mover.collider()).unwrap().body() == mover.body()
    );
    for _ in 0..30 {
        mover.update(&mut world, vec2(3.0, -1.0), DT)?;
        world.step(DT)?;
    }
    assert!(near_point(mover.position(), 1.0, 0.5) && near_point(mover.velocity(), 0.0, 0.0));
    assert!(mover.is_grounded() && !mover.is_crushed());
    let Ground {
        party,
        point,
        normal,
        velocity,
        ..
    } = mover.ground().unwrap();
    assert!(party.body == floor && near_point(point, 1.0, 0.0));
    assert!(near_point(normal, 0.0, 1.0) && velocity == Vec2::ZERO);
    let hit @ MoverHit {
        party,
        point,
        normal,
        speed,
        side,
        ..
    } = mover.hit_on(MoverSide::Wall).unwrap();
    assert!(party.body == wall && near_point(point, 1.5, 0.5) && near_point(normal, -1.0, 0.0));
    assert!(near(speed, 3.0) && ![MoverSide::Floor, MoverSide::Ceiling].contains(&side));
    let hits: &[MoverHit] = mover.hits();
    assert!(hits.contains(&hit));

    mover.drop_through();
    mover.set_angle(Angle::degrees(90.0))?;
    mover.set_def(&mut world, def.top_down())?;
    mover.teleport(&mut world, Pose::at(-5.0, 5.0))?;
    assert!(mover.pose() == Pose::at(-5.0, 5.0) && !mover.is_grounded());
    Ok(())
}
