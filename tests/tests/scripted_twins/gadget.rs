//! A script rounds differently from the ship, a door or a laser, so those can have no exact twin.
//! The powers that only they use are held against a behaviour that does the same in Rust.

use k14_game::geom::{Angle, Pose, Shape, vec2};
use k14_game::world::{EntityDef, Movement};
use k14_game::{Behaviour, Context, Game, Input, Kind, Level, Options, Vec2, category};

const PLANET: &str = "format = 1\nname = 'Slope'\nsurface = [[0, 0], [40, -9]]\n\
    [[entity]]\nkind = 'ship'\nat = [20, 4]\n[[entity]]\nkind = 'orb'\non = [35, -8]\n";
const SCRIPTED: &str = "[[entity]]\nkind = 'gadget'\nat = [23, 4]\n\
    [[kind]]\nname = 'gadget'\nradius = 0.5\nmovement = 'free'\nscript = 'gadget.rhai'";

#[derive(Clone, Debug)]
struct Gadget;

impl Behaviour for Gadget {
    fn step(&mut self, cx: &mut Context<'_>) {
        let (ship, pose) = (cx.ship().unwrap(), cx.pose());
        match cx.now().0 {
            1 => {
                cx.set_pose(Pose::new(pose.position, Angle::degrees(90.0)))
                    .unwrap();
                cx.join(ship, cx.id(), cx.offset_to(ship).unwrap().length())
                    .unwrap();
            }
            40 => assert!(cx.unjoin(ship, cx.id())),
            60 => cx
                .set_pose(Pose::new(vec2(58.0, 6.0), pose.rotation))
                .unwrap(),
            80 => cx.set_velocity(vec2(3.0, -1.0)).unwrap(),
            _ => {}
        }
        if cx.input().has(Input::LEFT) {
            cx.set_spin(Angle::degrees(180.0).to_radians()).unwrap();
        }
        let here = cx.pose().position;
        let ground = cx.raycast(here, here - Vec2::Y * 30.0, category::TERRAIN);
        cx.apply_force(ground.unwrap().normal + cx.gravity())
            .unwrap();
        cx.appearance().thrusting = cx.input().has(Input::THRUST);
        cx.appearance().line = cx.offset(here, vec2(-18.0, 0.0));
    }
}

#[test]
fn a_script_moves_turns_joins_and_looks_as_a_behaviour_does() {
    let script = |_: &str| Ok(include_str!("gadget.rhai").to_owned());
    let level = Level::parse_with(&format!("{PLANET}{SCRIPTED}"), script).unwrap();
    let mut scripted = Game::new(&level, Options::default());
    let mut built = Game::new(&Level::parse(PLANET).unwrap(), Options::default());
    let ball = EntityDef::new(Shape::circle(0.5).unwrap(), vec2(23.0, 4.0));
    built
        .spawn(Kind::Custom(0), ball.movement(Movement::Free), Gadget)
        .unwrap();

    for input in Input::parse_script("30 thrust\n20 left\n90").unwrap() {
        let [a, b] = [&mut scripted, &mut built].map(|game| {
            game.tick(input);
            let sprite = *game.frame().find(Kind::Custom(0)).unwrap();
            (sprite.position, sprite.angle, sprite.appearance)
        });
        assert_eq!(a, b, "at {}", built.ticks());
    }
    assert_eq!(scripted.script_messages(), []);
}
