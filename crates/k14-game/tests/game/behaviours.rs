//! A behaviour from outside the crate can do all that a built-in kind does, and to built-in kinds.

use k14_game::geom::{Angle, Shape, vec2};
use k14_game::world::{EntityDef, EntityId, Movement, Projectile};

use crate::*;

/// Calls a function in each tick.
#[derive(Clone, Debug)]
struct Doing(fn(&mut Context<'_>));

impl Behaviour for Doing {
    fn step(&mut self, cx: &mut Context<'_>) {
        (self.0)(cx);
    }
}

const OUTSIDER: Kind = Kind::Custom(0);
const HOME: Vec2 = vec2(5.0, 8.0);

/// A ship at [5, 3], these entities, and a free ball at `HOME` that does this.
fn game_with(entities: &str, step: fn(&mut Context<'_>)) -> Game {
    let mut game = game(0.0, &with_ship(5.0, 3.0, entities), "");
    let ball = EntityDef::new(Shape::circle(0.3).unwrap(), HOME).movement(Movement::Free);
    game.spawn(OUTSIDER, ball, Doing(step)).unwrap();
    game
}

fn nearest(cx: &mut Context<'_>, kind: Kind) -> Option<EntityId> {
    let seen = cx.peek(HOME, Angle::ZERO, Angle::FULL_TURN, 40.0).unwrap();
    let mut entities = seen.into_iter().map(|seen| seen.entity);
    entities.find(|&entity| cx.kind_of(entity) == Some(kind))
}

#[test]
fn it_moves_and_shows_itself_as_the_ship_does() {
    let mut game = game_with("", |cx| {
        let is_thrusting = cx.input().has(Input::THRUST);
        cx.apply_force(Vec2::X * f32::from(is_thrusting)).unwrap();
        cx.set_spin(0.5).unwrap();
        cx.appearance().thrusting = is_thrusting;
        cx.appearance().line = cx.offset_to(cx.ship().unwrap()).unwrap();
    });
    play(&mut game, "1");
    assert_eq!(sprite(&game, OUTSIDER).appearance.line, vec2(0.0, -5.0));
    play(&mut game, "59 thrust");
    let outsider = sprite(&game, OUTSIDER);
    assert!(outsider.appearance.thrusting);
    // 1 N on 1 kg for 59 ticks, and 0.5 rad/s for 60.
    assert_near(outsider.position.x - HOME.x, 0.5 * 0.983 * 0.983, 0.01);
    assert_near(outsider.angle.to_radians(), 0.5, 0.001);
}

#[test]
fn it_shoots_the_ship_as_a_turret_does() {
    let mut game = game_with("", |cx| {
        if cx.now() == Ticks(1) {
            let down = Projectile::new(Angle::degrees(180.0), 20.0);
            cx.fire(down, Ticks(60)).unwrap();
        }
    });
    let events = play(&mut game, "30");
    assert_eq!(ticks_of(&events, OUTSIDER, Happening::Fired), [1]);
    assert_eq!(game.frame().ships_lost, 1);
}

#[test]
fn it_kills_what_its_ray_strikes_as_a_laser_does() {
    let mut game = game_with("{kind = 'turret', at = [9, 8]}", |cx| {
        let hit = cx.raycast(HOME, HOME + Vec2::X * 10.0, category::ENEMY);
        if let Some(struck) = hit.and_then(|hit| hit.target.entity()) {
            cx.kill(struck);
        }
    });
    let events = play(&mut game, "5");
    assert_eq!(ticks_of(&events, Kind::Turret, Happening::Died), [1]);
}

#[test]
fn it_feels_the_beam_and_gives_fuel_as_a_pod_does() {
    let mut game = game_with("", |cx| {
        if cx.signal("beam") > 0.0 {
            cx.add_fuel(100.0);
            cx.score(7);
            cx.remove(cx.id());
        }
    });
    play(&mut game, "5");
    assert_eq!(game.frame().score, 0);
    play(&mut game, "3 beam");
    let frame = game.frame();
    assert_eq!((frame.score, frame.find(OUTSIDER)), (7, None));
    assert_near(frame.fuel, 1100.0 - 3.0 * 17.0 / 60.0, 0.01);
}

#[test]
fn it_opens_doors_as_a_switch_does() {
    let door = "{kind = 'door', id = 'a', outline = [[10, 0], [11, 0], [11, 4]], slide = [0, 3]}";
    let mut game = game_with(door, |cx| cx.set_signal("door:a", 100.0));
    let shut = sprite(&game, Kind::Door).position.y;
    for (script, raised) in [("90", 3.0), ("90", 0.0)] {
        play(&mut game, script);
        assert_near(sprite(&game, Kind::Door).position.y - shut, raised, 1e-4);
    }
}

#[test]
fn it_silences_turrets_and_melts_down_as_a_reactor_does() {
    let mut game = game_with("{kind = 'turret', on = [9, 0]}", |cx| {
        cx.set_signal("silent_until", 200.0);
        cx.start_meltdown(Ticks(299));
    });
    let events = play(&mut game, "400 beam");
    assert_eq!(ticks_of(&events, Kind::Turret, Happening::Fired), [259]);
    assert_eq!((game.outcome(), game.ticks()), (Outcome::Lost, Ticks(300)));
}

#[test]
fn it_lifts_the_orb_as_the_tractor_does() {
    let mut game = game(0.0, OVER_THE_ORB, "");
    let lift = Doing(|cx| {
        let (ship, orb) = (cx.ship().unwrap(), nearest(cx, Kind::Orb).unwrap());
        if cx.input().has(Input::FIRE) {
            assert!(cx.unjoin(ship, orb));
        } else if !cx.are_joined(ship, orb) {
            cx.join(ship, orb, 2.0).unwrap();
        }
    });
    game.spawn(OUTSIDER, EntityDef::marker(HOME), lift).unwrap();
    play(&mut game, "30 thrust");
    assert_eq!(game.frame().orb, OrbState::Lifted);
    assert!(sprite(&game, Kind::Orb).position.y > 1.4);
    play(&mut game, "1 fire");
    assert_ne!(game.frame().orb, OrbState::Lifted);
}

#[test]
fn it_moves_the_respawn_point_as_a_checkpoint_does() {
    let mut game = game_with("", |cx| {
        if cx.now() == Ticks(1) {
            assert!(cx.set_checkpoint());
            cx.kill(cx.ship().unwrap());
            cx.remove(cx.id());
        }
    });
    play(&mut game, "120");
    assert_eq!(sprite(&game, Kind::Ship).position, HOME);
}

#[test]
fn it_spawns_others_and_hears_what_it_hits() {
    #[derive(Clone, Debug)]
    struct Scoring;
    impl Behaviour for Scoring {
        fn hit_surface(&mut self, cx: &mut Context<'_>, _: &world::Collision) {
            cx.score(1);
        }
        fn hit_entity(&mut self, cx: &mut Context<'_>, _: &world::Collision) {
            cx.score(10);
        }
    }
    let mut game = game_with("{kind = 'reactor', on = [15, 0]}", |cx| {
        if cx.now() == Ticks(1) {
            for x in [10.0, 15.0] {
                let stone = EntityDef::new(Shape::circle(0.2).unwrap(), vec2(x, 3.0))
                    .movement(Movement::Free)
                    .velocity(vec2(0.0, -5.0));
                cx.spawn(Kind::Custom(1), stone, Scoring).unwrap();
            }
        }
    });
    play(&mut game, "60");
    assert_eq!(game.frame().score, 11);
}

#[test]
fn it_sends_joins_draws_and_wins_as_a_script_does() {
    #[derive(Clone, Debug)]
    struct Angler;

    impl Behaviour for Angler {
        fn enter_play(&mut self, cx: &mut Context<'_>) {
            let ship = cx.ship().unwrap();
            cx.set_pose_of(ship, HOME - Vec2::Y * 2.0).unwrap();
            let line = cx
                .fasten(Fastener::new(JointKind::Rope, ship, Some(cx.id())))
                .unwrap();
            assert_eq!(cx.send(cx.id(), "bite", Value::Joint(line)), Ok(true));
            cx.draw(Primitive::circle(Vec2::ZERO, 0.5, Colour([1, 2, 3])).unwrap())
                .unwrap();
        }

        fn hear_message(&mut self, cx: &mut Context<'_>, message: &Message) {
            let Value::Joint(line) = message.value else {
                panic!()
            };
            assert_near(cx.travel(line).unwrap(), 2.0, 0.01);
            assert!(cx.snap(line));
            cx.play(Sound::Gong, HOME).unwrap();
            cx.win(&message.name);
        }
    }

    let mut game = game(1.0, &with_ship(5.0, 3.0, ""), "");
    let id = game
        .spawn(OUTSIDER, EntityDef::marker(HOME), Angler)
        .unwrap();
    play(&mut game, "1");
    assert_eq!(game.frame().joints.len(), 1);
    assert_eq!(game.frame().drawings.of(id.number()).len(), 1);
    let events = play(&mut game, "1");
    assert_eq!(
        ticks_of(&events, OUTSIDER, Happening::Played(Sound::Gong)),
        [2]
    );
    assert_eq!(
        (game.outcome(), game.frame().reason.as_deref()),
        (Outcome::Won, Some("bite"))
    );
}
