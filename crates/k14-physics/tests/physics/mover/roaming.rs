//! Random play over random ground, held against plain measures of overlap.

use k14_physics::geom::penetration;

use super::*;

/// Jagged ground between high walls, with things lying about and hanging over it.
fn wilderness(dice: &mut Dice) -> Simulation {
    let mut top = vec![vec2(-13.0, 30.0), vec2(-12.0, 30.0), vec2(-12.0, 0.0)];
    let mut at = vec2(-12.0, 0.0);
    while at.x < 12.0 {
        at += vec2(dice.any(0.05..1.5), dice.any(-0.8..0.8) - 0.1 * at.y);
        top.push(at);
    }
    top.extend([vec2(at.x, 30.0), vec2(at.x + 1.0, 30.0)]);
    let mut world = terrain(dice, &top);
    for _ in 0..12 {
        let place = vec2(dice.any(-12.0..12.0), dice.any(-1.0..4.0));
        let pose = Pose::new(place, Angle::degrees(dice.any(0.0..360.0)));
        let size = dice.any(0.05..1.0);
        let shape = dice.pick(&[circle(size), rect(size, 0.3), rect(1.5, 0.01)]);
        world.add(BodyDef::new(BodyKind::Static, pose), shape);
    }
    world
}

fn play(game: &mut Game, dice: &mut Dice, mut look: impl FnMut(&Game)) {
    for _ in 0..12 {
        let run = dice.pick(&[0.0, 0.3, 4.0, 20.0]) * dice.pick(&[1.0, -1.0]);
        for _ in 0..40 {
            let jumps = game.hero.is_grounded() && dice.any(0.0..1.0) < 0.03;
            game.tick(run, jumps.then_some(7.0));
            look(game);
        }
    }
}

#[test]
fn it_is_never_in_anything_nor_held_in_the_air() {
    family(150, |dice| {
        let world = wilderness(dice);
        let mut game = Game::new(dice, world, vec2(0.0, 7.0));
        play(&mut game, dice, |game| {
            let own = game.world.collider(game.hero.collider()).unwrap();
            let outline = own.shapes().next().unwrap().rounded(game.skin).unwrap();
            let others = game
                .world
                .bodies()
                .filter(|&(id, _)| id != game.hero.body());
            for (id, body) in others {
                let colliders = game.world.colliders_of(id);
                for shape in colliders.flat_map(|it| game.world.collider(it).unwrap().shapes()) {
                    let sunk = penetration(shape, body.pose(), &outline, game.hero.pose());
                    assert!(sunk.is_none_or(|it| it.depth < 0.005), "{sunk:?}");
                }
            }
            assert!(!game.hero.is_crushed() && game.feet().y > -9.0);
        });
        game.run(0.0, 3.0);
        let rest = game.feet();
        game.run_grounded(0.0, 0.5);
        assert_at(game.feet(), rest, 1e-4);
    });
}

#[test]
fn a_clone_has_the_same_future() {
    family(10, |dice| {
        let mut world = wilderness(dice);
        for i in -5..5i8 {
            world.add(
                free(f32::from(i) * 2.0, 9.0),
                rect(0.4, 0.4).density(dice.any(0.2..5.0)),
            );
        }
        let mut game = Game::new(dice, world, vec2(0.0, 7.0));
        play(&mut game, dice, |_| {});
        let mut twin = game.clone();
        let mut same = Dice {
            rng: dice.rng.clone(),
            is_first: dice.is_first,
        };
        play(&mut game, dice, |it| assert!(top_speed(&it.world) < 100.0));
        play(&mut twin, &mut same, |_| {});
        assert_eq!(game.hero, twin.hero);
    });
}
