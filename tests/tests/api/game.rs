use k14_game::geom::{Angle, Shape, vec2};
use k14_game::world::{Collision, EntityDef, EntityId, Movement, Projectile};
use k14_game::*;

use crate::{Tested, hold, near};

const LEVEL: &str = "format = 1\nname = 'Lift'\nabout = 'Up'\nsurface = [[0, 0], [30, 0]]
prompt = [{text = 'Go', at = [1, 2]}]\nkind = [{name = 'x', script = 'x.rhai', radius = 1, colour = '#010203'}]
entity = [{kind = 'ship', at = [15, 2.6]}, {kind = 'orb', on = [15, 0]}, {kind = 'x', at = [2, 9]}]";

fn level() -> Level {
    Level::parse_with(LEVEL, |_name: &str| {
        Ok::<_, String>("fn step() { print(1); }".into())
    })
    .unwrap()
}

#[test]
fn traits() {
    hold!(copied: Stuck, Appearance, Event, Happening, OrbState, Outcome, Sprite, Difficulty, Input, Kind, Colour, Palette, Options, Ticks);
    hold!(cloned: SearchState, Frame, Game, Generator, CustomKind, Level, Placement, Prompt, Film, Replay, Verdict, Run, ScriptMessage, Trace, Box<dyn Behaviour>);
    hold!(shared: Autopilot);
    hold!(compared: SearchState, Stuck, Appearance, Event, Frame, Sprite, Prompt, Options);
    hold!(equated: Happening, OrbState, Outcome, Colour, Palette, ScriptMessage, Fault, LevelError, InputScriptError, ReplayError);
    hold!(hashed: Input, Kind, Ticks);
    hold!(ordered: Difficulty, Ticks);
    hold!(defaulted: Appearance, Frame, OrbState, Outcome, Input, Options, Trace, Ticks);
    hold!(stored: Ticks);
    hold!(error: Fault, LevelError, InputScriptError, ReplayError);
}

#[test]
fn names_and_numbers() {
    use Happening::*;
    use Kind::*;
    let kinds = [
        Ship,
        Orb,
        Fuel,
        Turret,
        Bullet,
        Reactor,
        Laser,
        Door,
        Switch,
        Checkpoint,
        Tractor,
        Custom(0),
    ];
    assert_eq!(
        kinds.map(|kind| level().name_of(kind).to_owned()).join(" "),
        "ship orb fuel turret bullet reactor laser door switch checkpoint tractor x"
    );
    assert!(
        ![
            Fired,
            Hit(Some(Ship)),
            Died,
            LeftAtmosphere,
            Activated,
            Respawned,
            Restarted
        ]
        .contains(&ExtraShip)
    );
    let categories = [
        category::TERRAIN,
        category::SHIP,
        category::PRIZE,
        category::ENEMY,
        category::SWITCH,
        category::FUEL,
        category::BULLET,
    ];
    assert_eq!(
        categories.map(|category| category.bits()),
        [1, 2, 4, 8, 16, 32, 64]
    );
    const SECOND: Ticks = Ticks::from_seconds(1.0);
    assert_eq!(
        (
            (SECOND + Ticks(31) - Ticks(1)).to_string(),
            SECOND.seconds(),
            TICK * SECOND.0 as f32
        ),
        ("0:01.50".into(), 1.0, 1.0)
    );
}

#[test]
fn inputs() -> Tested {
    let held = Input::LEFT
        | Input::RIGHT.when(false)
        | Input::THRUST
        | Input::FIRE
        | Input::BEAM
        | Input::NONE;
    assert!(held.has(Input::turning(Angle::ZERO, Angle::degrees(90.0))));
    assert_eq!(
        Input::parse_script(&Input::write_script(&[held; 2]))?,
        [held; 2]
    );
    let InputScriptError { line, message, .. } = Input::parse_script("1\n1 jump").unwrap_err();
    assert!(line == 2 && message.contains("jump"));
    Ok(())
}

#[test]
fn levels() {
    let level = level();
    assert_eq!(
        (
            level.name(),
            level.about(),
            level.text(),
            level.gravity(),
            level.fuel()
        ),
        ("Lift", "Up", LEVEL, 1.0, 1000.0)
    );
    let Palette { rock, rim, sky, .. } = level.palette();
    assert!(rock != rim && rim != sky && level.planet().is_solid(vec2(1.0, -1.0)));
    let Placement {
        kind,
        pose,
        outline,
        slide,
        link,
        ..
    } = &level.entities()[1];
    assert_eq!(
        (*kind, pose.position, outline, *slide, link.as_str()),
        (Kind::Orb, vec2(15.0, 1.0), &None, Vec2::ZERO, "")
    );
    assert!(
        level.entities()[1]
            .sweep_limits()
            .iter()
            .all(|&direction| direction == Vec2::Y)
    );
    let CustomKind {
        name,
        look,
        outline,
        colour,
        ..
    } = &level.kinds()[0];
    assert!(
        name == "x"
            && look.is_none()
            && near(outline[0].length(), 1.0)
            && *colour == Colour([1, 2, 3])
    );
    let Prompt {
        text,
        at,
        within,
        carrying,
        ..
    } = &level.prompts()[0];
    assert_eq!(
        (text.as_str(), *at, *within, *carrying),
        ("Go", vec2(1.0, 2.0), 6.0, false)
    );

    let first = Level::built_in("First Light").unwrap();
    assert_eq!(
        (first.fingerprint(), first.number(), level.number()),
        (Level::campaign()[0].fingerprint(), Some(1), None)
    );
    let LevelError { faults, .. } = Level::parse(LEVEL).unwrap_err();
    let Fault {
        span,
        line,
        cause,
        remedy,
        ..
    } = &faults[0];
    assert!(
        &LEVEL[span.clone()] == "'x.rhai'"
            && *line == 6
            && cause != remedy
            && LEVEL.len() < Level::MAX_BYTES
    );
}

#[test]
fn games_and_frames() {
    let options = Options::default()
        .seed(1)
        .planet_number(2)
        .unlimited_ships(false)
        .carrying_over(3, 50, 99.0);
    let mut game = Game::new(
        &level(),
        options.start_at(vec2(15.0, 3.0)).reverse_gravity(true),
    );
    let Frame {
        tick,
        outcome,
        orb,
        score,
        fuel,
        ships,
        ships_lost,
        meltdown,
        sprites,
        events,
        ..
    } = game.frame();
    assert_eq!(
        (tick, outcome, orb, score, fuel),
        (game.ticks(), game.outcome(), OrbState::Resting, 50, 99.0)
    );
    assert_eq!(
        (ships, ships_lost, meltdown, events.len(), sprites.len()),
        (3, 0, None, 0, game.world().entities().count())
    );
    assert!(game.options().is_gravity_reversed() && game.level().name() == "Lift");

    let before: u64 = game.checksum();
    game.set_tracing(true);
    game.tick(Input::FIRE);
    let Event {
        happening,
        kind,
        at,
        ..
    } = game.events()[0];
    assert!(
        happening == Happening::Fired
            && kind == Kind::Ship
            && near(at.x, 15.0)
            && game.checksum() != before
    );
    game.tick(Input::BEAM);
    let Sprite {
        id,
        kind,
        placement,
        position,
        angle,
        appearance,
        ..
    } = *game.frame().find(Kind::Ship).unwrap();
    assert_eq!(
        (kind, placement, position, angle),
        (
            Kind::Ship,
            Some(0),
            game.ship().unwrap().pose.position,
            Angle::ZERO
        )
    );
    let Appearance {
        aim,
        glow,
        line,
        thrusting,
        active,
        ..
    } = appearance;
    assert!(
        aim == angle
            && glow == 0.0
            && line.is_finite()
            && !thrusting
            && active
            && sprites.iter().any(|old| old.id == id)
    );
    let Trace { cones, rays, .. } = game.trace().unwrap();
    assert!(!cones.is_empty() && !rays.is_empty() && game.frame().orb == OrbState::Attached);
    let ScriptMessage {
        tick,
        is_failure,
        text,
        ..
    } = &game.script_messages()[0];
    assert_eq!((*tick, *is_failure, text.as_str()), (Ticks(1), false, "1"));
}

#[derive(Clone, Debug)]
struct Idle;
impl Behaviour for Idle {}

#[derive(Clone, Debug)]
struct Probe;
impl Behaviour for Probe {
    fn step(&mut self, cx: &mut Context<'_>) {
        if cx.signal("begun") == 1.0 {
            return;
        }
        cx.set_signal("begun", 1.0);
        let (me, ship, at): (EntityId, EntityId, Vec2) =
            (cx.id(), cx.ship().unwrap(), vec2(20.0, 2.0));
        cx.set_pose(at)
            .and(cx.set_velocity(-Vec2::Y * 9.0))
            .and(cx.set_spin(0.0))
            .and(cx.apply_force(Vec2::ZERO))
            .unwrap();
        cx.appearance().glow = cx.random();
        assert_eq!(
            (
                cx.pose().position,
                cx.velocity() / 9.0,
                cx.input(),
                cx.now()
            ),
            (at, cx.gravity(), Input::NONE, Ticks(1))
        );
        assert_eq!(
            cx.offset_to(ship),
            Some(cx.offset(at, cx.entity(ship).unwrap().pose.position))
        );
        assert!(
            cx.peek(at, Angle::ZERO, Angle::FULL_TURN, 9.0)
                .unwrap()
                .iter()
                .any(|seen| seen.entity == ship)
        );
        assert_eq!(
            cx.peek_for(category::SHIP, at, Angle::ZERO, Angle::FULL_TURN, 9.0)
                .unwrap()
                .len(),
            1
        );
        assert!(
            cx.raycast(at, -at, category::TERRAIN).is_some()
                && cx.kind_of(ship) == Some(Kind::Ship)
        );
        let pod = cx
            .spawn(Kind::Fuel, EntityDef::marker(at + Vec2::X), Idle)
            .unwrap();
        cx.join(me, pod, 1.0).unwrap();
        assert!(cx.are_joined(me, pod) && cx.unjoin(me, pod) && cx.set_checkpoint());
        let shot = cx
            .fire(Projectile::new(Angle::ZERO, 5.0), Ticks(9))
            .unwrap();
        cx.remove(shot);
        cx.kill(pod);
        cx.add_fuel(-cx.fuel());
        cx.announce(Happening::Activated);
        cx.start_meltdown(Ticks(50));
    }

    fn hit_surface(&mut self, cx: &mut Context<'_>, _: &Collision) {
        cx.score(5);
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, _: &Collision) {
        cx.score(100);
    }
}

#[test]
fn behaviours() -> Tested {
    let (mut game, def) = (
        Game::new(&level(), Options::default()),
        EntityDef::new(Shape::circle(0.5)?, vec2(9.0, 9.0)),
    );
    game.spawn(Kind::Turret, def.movement(Movement::Free), Probe)?;
    (0..60).for_each(|_| game.tick(Input::NONE));
    assert_eq!(
        (game.frame().score, game.frame().fuel, game.outcome()),
        (5, 0.0, Outcome::Lost)
    );
    assert_eq!(
        format!("{:?}", CloneBehaviour::clone_boxed(&Probe)),
        "Probe"
    );
    Ok(())
}

#[test]
fn runs_and_replays() -> Tested {
    let mut run = Run::new(&level(), Options::default());
    run.set_tracing(false);
    (0..90).for_each(|_| run.tick(Input::THRUST | Input::BEAM));
    run.rewind(Ticks(10));
    assert_eq!(
        (run.game().outcome(), run.game().frame().orb),
        (Outcome::Flying, OrbState::Lifted)
    );
    let bytes: Vec<u8> = run.replay().to_bytes();
    let replay = Replay::from_bytes(&bytes)?;
    assert_eq!(
        Replay::record(replay.level(), replay.options(), run.inputs()).to_bytes(),
        bytes
    );
    let film: Film = replay.film();
    assert!(
        replay.inputs().eq(run.inputs().iter().copied())
            && film.last().unwrap().tick == replay.length()
    );
    match replay.verify() {
        Verdict::Same(game) => assert_eq!(game.checksum(), run.game().checksum()),
        Verdict::Differs { second, game, .. } => {
            panic!("it differs in second {second}, by {}", game.ticks())
        }
        Verdict::OtherRules(revision) => panic!("{revision} is not {RULES_REVISION}"),
        other => panic!("{other:?}"),
    }
    assert!(
        matches!(Replay::from_bytes(&bytes[..20]), Err(ReplayError::Damaged(why)) if why.contains("cut"))
    );
    assert_eq!(
        Replay::from_bytes(b"no").unwrap_err(),
        ReplayError::NotAReplay
    );
    assert_eq!(
        Replay::from_bytes(&vec![0; Replay::MAX_BYTES + 1]).unwrap_err(),
        ReplayError::TooLarge
    );
    assert!(ReplayError::Newer(9).to_string().contains('9'));
    Ok(())
}

#[test]
fn the_autopilot_and_the_generator() {
    let mut autopilot = Autopilot::new(&Game::new(&level(), Options::default()));
    assert!(matches!(
        autopilot.search(Ticks(1)),
        SearchState::Searching(0.0..1.0)
    ));
    assert!(
        matches!(autopilot.search(Ticks(99_999)), SearchState::Won(inputs) if inputs.contains(&(Input::THRUST | Input::BEAM)))
    );
    let mut autopilot = Autopilot::new(&Game::new(
        &level(),
        Options::default().carrying_over(1, 0, 0.0),
    ));
    assert_ne!(autopilot.search(Ticks(2000)), SearchState::Hopeless);
    let stuck @ Stuck { at, carrying, .. } = autopilot.stuck().unwrap();
    assert!(near(at.x, 15.0) && !carrying && stuck.to_string().contains("fuel"));

    let easy = Difficulty::new(1).unwrap();
    let mut generator = Generator::new(7, easy);
    let proof: Replay = (0..20).find_map(|_| generator.attempt()).unwrap();
    assert_eq!(
        (easy.level(), proof.film().last().unwrap().outcome),
        (1, Outcome::Won)
    );
}
