//! k14-game: what a behaviour may do.

use std::collections::BTreeMap;
use std::sync::Arc;

use k14_game::geom::{Pose, vec2};
use k14_game::world::{Collision, EntityDef, EntityId, Movement};
use k14_game::*;

use super::{disc, near_point, works};
use crate::{Tested, hold, near};

const BLUE: Colour = Colour([0, 0, 255]);
const CORNERS: [Vec2; 3] = [Vec2::ZERO, Vec2::X, Vec2::Y];

/// Does something as it enters play, and scores a point if none of that is refused.
#[derive(Clone, Debug)]
struct Once(fn(&mut Context<'_>) -> Result<(), Refusal>);

impl Behaviour for Once {
    fn enter_play(&mut self, cx: &mut Context<'_>) {
        self.0(cx).unwrap();
        cx.score(1);
    }
}

/// Every frame of the first ticks, with a free ball that has this behaviour.
fn play(behaviour: impl Behaviour + 'static, ticks: usize) -> Vec<Frame> {
    let mut game = Game::new(&works(), Options::default());
    let def = EntityDef::new(disc(), vec2(25.0, 12.0)).movement(Movement::Free);
    game.spawn(Kind::Custom(0), def, behaviour).unwrap();
    let frames = Vec::from_iter((0..ticks).map(|_| {
        game.tick(Input::NONE);
        game.frame()
    }));
    assert!(game.frame().score > 0, "it was never called");
    frames
}

fn happenings(frames: &[Frame]) -> Vec<Happening> {
    let events = frames.iter().flat_map(|it| &it.events);
    events.map(|it| it.happening).collect()
}

#[test]
fn traits() {
    hold!(copied: Form, Fastener, JointHandle, Sound);
    hold!(cloned: Drawings, Primitive, Message, Value, Refusal);
    hold!(compared: Message, Value);
    hold!(equated: Drawings, Form, Primitive, Refusal, Sound);
    hold!(hashed: JointHandle);
    hold!(ordered: JointHandle);
    hold!(defaulted: Drawings, Value);
    hold!(error: Refusal);
}

#[test]
fn moving_others() {
    let act = Once(|cx| {
        let chest: EntityId = cx.find("box").unwrap();
        assert!(cx.is_loose(chest) && !cx.was_blasted() && near(cx.load(), 0.0));
        cx.set_pose_of(chest, Pose::at(22.0, 6.0))?;
        cx.set_velocity_of(chest, Vec2::X)
            .and(cx.set_spin_of(chest, 0.0))?;
        cx.apply_force_to(chest, Vec2::ZERO)
    });
    let chest = *play(act, 1)[0].find(Kind::Crate).unwrap();
    assert!(chest.position.distance(vec2(22.0, 6.0)) < 0.1);
    let error = world::Error::NoSuchEntity;
    assert_eq!(Refusal::from(error).to_string(), error.to_string());
}

#[test]
fn machines() {
    let act = Once(|cx| {
        let (me, here) = (cx.id(), cx.pose().position);
        let slider = Fastener::new(JointKind::Slider, me, None)
            .at(here)
            .axis(Vec2::X)
            .limits(-1.0, 1.0);
        let slider = cx.fasten(slider.motor(1.0).strength(9.0).frequency(1.0).breaks(500.0))?;
        assert!(cx.drive(slider, -1.0, 50.0)? && near(cx.travel(slider).unwrap(), 0.0));
        let rod: JointHandle =
            cx.fasten(Fastener::new(JointKind::Rod, me, None).to(here + Vec2::Y))?;
        let pin: JointHandle = cx.find_joint("pin").unwrap();
        assert!(cx.snap(rod) && cx.snap(pin) && cx.open_door("gate", Ticks(60)));
        cx.score(slider.number() % 1000);
        cx.blast(vec2(5.0, 13.0));
        cx.carve(vec2(52.0, 2.0), 0.5)
    });
    let frames = play(act, 3);
    let slider = frames[2]
        .joints
        .iter()
        .find(|it| it.kind == JointKind::Slider);
    assert_eq!(frames[2].score, 1 + slider.unwrap().id % 1000);
    let expected = [Happening::Snapped, Happening::Exploded, Happening::Crumbled];
    assert!(expected.iter().all(|it| happenings(&frames).contains(it)));
}

#[test]
fn shapes() -> Tested {
    let ring = Primitive::circle(Vec2::X, 2.0, BLUE)?
        .stroked(0.5)?
        .faded(0.2)
        .shining(true);
    assert_eq!(
        (ring.form(), ring.radius(), ring.width()),
        (Form::Circle, 2.0_f32, Some(0.5_f32))
    );
    assert!(ring.colour() == BLUE && near(ring.opacity(), 0.2) && ring.shines());
    assert!(ring.points().clone().eq([Vec2::X]) && ring.reach() >= 3.0_f32);
    let forms = [
        Primitive::line(&CORNERS, BLUE)?.form(),
        Primitive::polygon(&CORNERS, BLUE)?.form(),
    ];
    assert_eq!(forms, [Form::Line, Form::Polygon]);
    let _: Refusal = Primitive::line(&[], BLUE).unwrap_err();
    Ok(())
}

#[test]
fn shows_and_endings() -> Tested {
    let act = Once(|cx| {
        cx.draw(Primitive::line(&CORNERS, BLUE)?)?;
        cx.clear_drawing();
        cx.draw(Primitive::polygon(&CORNERS, BLUE)?)?;
        cx.show_health(0.5);
        cx.show_message("Hello", Ticks(60));
        cx.win("Done");
        cx.play(Sound::Gong, Vec2::ONE)
    });
    let frames = play(act, 2);
    let Frame {
        caption,
        reason,
        drawings,
        health,
        outcome,
        sprites,
        ..
    } = frames[1].clone();
    assert_eq!(
        [caption, reason],
        ["Hello", "Done"].map(|it| Some(Arc::<str>::from(it)))
    );
    assert_eq!((health, outcome), (Some(0.5), Outcome::Won));
    let artist = sprites.iter().find(|it| it.position.y > 11.0).unwrap();
    let shapes: &[Primitive] = Drawings::of(&drawings, artist.id);
    assert!(shapes == [Primitive::polygon(&CORNERS, BLUE)?] && !drawings.is_empty());
    assert!(happenings(&frames).contains(&Happening::Played(Sound::Gong)));

    let give_up = Once(|cx| {
        cx.lose("");
        Ok(())
    });
    assert_eq!(play(give_up, 2)[1].loss(), Some(Loss::Script));
    Ok(())
}

#[test]
fn sounds() {
    use Sound::*;
    let sounds = [
        Alarm, Beep, Blast, Charge, Chime, Clank, Crack, Explosion, Fanfare, Gong, Hiss, Hurt,
        Roar, Shot, Thud, Warp, Zap,
    ];
    let names: [&'static str; 17] = sounds.map(Sound::name);
    assert_eq!(
        names.join(" "),
        "alarm beep blast charge chime clank crack explosion fanfare gong hiss hurt roar shot thud warp zap"
    );
    assert!(
        sounds
            .iter()
            .all(|&sound| Sound::all().any(|it| it == sound))
    );
}

/// Sends itself a value of every sort, and is shot by the ship.
#[derive(Clone, Debug)]
struct Echo;

impl Echo {
    fn value(cx: &Context<'_>) -> Value {
        Value::List(vec![
            Value::Nothing,
            Value::Flag(true),
            Value::Whole(i64::MAX),
            Value::Number(0.5_f32),
            Value::Text(String::from("word")),
            Value::Point(Vec2::X),
            Value::Entity(cx.id()),
            Value::Joint(cx.find_joint("pin").unwrap()),
            Value::Map(BTreeMap::from([(String::from("key"), Value::default())])),
        ])
    }
}

impl Behaviour for Echo {
    fn enter_play(&mut self, cx: &mut Context<'_>) {
        assert_eq!(cx.send(cx.id(), "echo", Self::value(cx)), Ok(true));
    }

    fn hear_message(&mut self, cx: &mut Context<'_>, message: &Message) {
        let Message {
            from, name, value, ..
        } = message.clone();
        assert_eq!(
            (from, name, value),
            (cx.id(), "echo".to_owned(), Self::value(cx))
        );
        cx.score(1);
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        assert!(cx.fired_by(hit) == Some(Kind::Ship) && near_point(hit.normal.abs(), 0.0, 1.0));
        cx.score(10);
    }
}

#[test]
fn messages_and_shots() -> Tested {
    let mut game = Game::new(&works(), Options::default());
    game.spawn(
        Kind::Custom(0),
        EntityDef::new(disc(), vec2(15.0, 7.0)),
        Echo,
    )?;
    game.tick(Input::FIRE);
    (0..40).for_each(|_| game.tick(Input::NONE));
    assert_eq!(game.frame().score, 11);
    Ok(())
}
