//! The testbed, worked with keys and a mouse but with no window.

use std::time::Duration;

use k14_app::canvas::{Canvas, Ink};
use k14_app::ui::ButtonState;
use k14_benches::scenes::{CATALOG, Variety};
use k14_geom::{Vec2, vec2};
use k14_physics::{BodyId, BodyKind, Simulation};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::pencil::Pencil;
use crate::scenes;
use crate::testbed::Testbed;

const SMALL: Variety = Variety {
    scale: 0.02,
    seed: 14,
};
/// On which a pixel is a page unit.
const FULL_SIZE: [u16; 2] = [1280, 720];
const SMALL_SIZE: [u16; 2] = [320, 180];

impl Testbed {
    fn showing(name: &str) -> Self {
        let entries = scenes::all();
        let chosen = scenes::find(&entries, name).unwrap();
        Self::new(entries, chosen, SMALL).unwrap()
    }

    fn simulation(&self) -> &Simulation {
        &self.session.exhibit.simulation
    }

    fn subject(&self) -> Vec2 {
        let director = &self.session.exhibit.director;
        director.subject(self.simulation()).unwrap()
    }

    fn position(&self, body: BodyId) -> Vec2 {
        self.simulation().body(body).unwrap().position()
    }

    fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            self.step();
            assert_eq!(self.fault, None, "in {}", self.name());
        }
    }

    fn hold(&mut self, key: KeyCode, steps: usize) {
        self.key(key, ButtonState::Pressed);
        self.run(steps);
        self.key(key, ButtonState::Released);
    }

    fn tap(&mut self, key: KeyCode) {
        self.hold(key, 0);
    }

    fn aim(&mut self, point: Vec2) {
        self.point_at(self.sight().to_page(point));
    }

    fn picture(&mut self, size: [u16; 2]) -> Vec<u8> {
        let mut canvas = Canvas::new(size);
        self.draw(&mut canvas);
        assert_eq!(self.fault, None, "in {}", self.name());
        canvas.pixels()
    }

    /// The dynamic body that is nearest to a point.
    fn body_near(&self, point: Vec2) -> BodyId {
        let distance = |at| self.simulation().wrap().offset(point, at).length();
        (self.simulation().bodies())
            .filter(|(_, body)| body.kind() == BodyKind::Dynamic)
            .min_by(|(_, a), (_, b)| distance(a.position()).total_cmp(&distance(b.position())))
            .unwrap()
            .0
    }
}

#[test]
fn every_scene_builds_steps_and_is_seen_to_move() {
    let entries = scenes::all();
    let benchmarks = entries.iter().filter(|entry| entry.group == "solver");
    assert_eq!(benchmarks.count(), CATALOG.len());
    for entry in entries {
        let name = entry.full_name();
        let mut testbed = Testbed::showing(&name);
        for key in [KeyCode::Tab, KeyCode::KeyC, KeyCode::KeyB] {
            testbed.tap(key);
        }
        let before = testbed.picture(SMALL_SIZE);
        // Nothing stirs in `smash` until its wall is asleep.
        testbed.run(if entry.name == "smash" { 50 } else { 8 });
        assert!(before != testbed.picture(SMALL_SIZE), "{name} is still");
    }
}

#[test]
fn a_scene_is_found_by_either_name_and_a_wrong_one_lists_them() {
    let entries = scenes::all();
    let found = |name| entries[scenes::find(&entries, name).unwrap()].full_name();
    assert_eq!(found("heap"), "solver/heap");
    assert_eq!(found("ragdolls"), "demos/ragdolls");
    let message = scenes::find(&entries, "hep").unwrap_err().to_string();
    for (index, entry) in entries.iter().enumerate() {
        assert_eq!(scenes::find(&entries, &entry.full_name()).unwrap(), index);
        assert!(message.contains(&entry.full_name()));
    }
}

#[test]
fn the_car_drives_over_the_hills_and_brakes() {
    let mut testbed = Testbed::showing("car");
    testbed.hold(KeyCode::ArrowRight, 600);
    testbed.hold(KeyCode::ArrowDown, 360);
    let stop = testbed.subject();
    assert!(stop.x > 120.0, "{stop}");
    testbed.hold(KeyCode::ArrowDown, 30);
    assert!(testbed.subject().distance(stop) < 0.1);
    assert!(testbed.session.camera.center.distance(stop) < 0.1);
}

#[test]
fn the_camera_follows_the_car_over_the_seam_without_a_jump() {
    let mut testbed = Testbed::showing("car");
    testbed.hold(KeyCode::ArrowLeft, 80);
    let (car, camera) = (testbed.subject(), testbed.session.camera.center);
    assert!(
        car.x > 350.0 && (-10.0..0.0).contains(&camera.x),
        "{car} {camera}"
    );
}

#[test]
fn a_body_is_dragged_across_the_seam_and_let_go() {
    let mut testbed = Testbed::showing("car");
    let joints = testbed.simulation().joints().count();
    let chassis = testbed.body_near(testbed.subject());
    testbed.aim(testbed.position(chassis));
    testbed.press(MouseButton::Left);
    testbed.aim(vec2(-4.0, 5.0));
    testbed.run(120);
    let held = testbed.position(chassis);
    assert!(held.distance(vec2(356.0, 5.0)) < 0.1, "{held}");
    testbed.release(MouseButton::Left);
    testbed.run(120);
    assert_eq!(testbed.simulation().joints().count(), joints);
    assert!(testbed.position(chassis).y < 2.0);
}

#[test]
fn a_scene_may_remove_the_body_that_is_held() {
    let mut testbed = Testbed::showing("remove");
    testbed.aim(testbed.position(testbed.body_near(vec2(50.0, 4.5))));
    testbed.press(MouseButton::Left);
    assert_eq!(testbed.simulation().joints().count(), 1);
    testbed.run(10);
    assert_eq!(testbed.simulation().joints().count(), 0);
    testbed.release(MouseButton::Left);
}

#[test]
fn the_bridge_bears_a_ball_and_a_boulder_breaks_it() {
    let mut testbed = Testbed::showing("bridge");
    let hinges = testbed.simulation().joints().count();
    testbed.aim(vec2(-3.0, -1.0));
    testbed.tap(KeyCode::Space);
    testbed.run(150);
    assert_eq!(testbed.simulation().joints().count(), hinges);
    testbed.tap(KeyCode::ArrowDown);
    testbed.run(150);
    assert!(testbed.simulation().joints().count() < hinges);
}

#[test]
fn the_hero_takes_the_steps_and_goes_both_ways_through_a_platform() {
    let mut testbed = Testbed::showing("platformer");
    let (hero, _) = testbed.simulation().bodies().last().unwrap();
    testbed.hold(KeyCode::ArrowRight, 180);
    let floor = testbed.position(hero);
    assert!(floor.distance(vec2(20.0, 0.81)) < 1.0, "{floor}");
    for (key, height) in [(KeyCode::Space, 2.0), (KeyCode::ArrowDown, 0.0)] {
        testbed.tap(key);
        testbed.run(70);
        let risen = testbed.position(hero).y - floor.y;
        assert!((risen - height).abs() < 0.02, "{risen}");
    }
}

#[test]
fn the_gallery_has_every_kind_of_joint_and_each_holds() {
    let mut testbed = Testbed::showing("joints");
    let kinds = testbed.simulation().joints().map(|(_, it)| it.kind());
    let kinds = std::collections::HashSet::<_>::from_iter(kinds.map(std::mem::discriminant));
    assert_eq!(kinds.len(), 7);
    // Nothing may be thrown, or drop out of its row.
    let start = testbed.simulation().clone();
    for _ in 0..300 {
        testbed.run(1);
        for (id, body) in start.bodies() {
            let moved = start.wrap().offset(body.position(), testbed.position(id));
            assert!(moved.x.abs() < 8.0 && moved.y.abs() < 1.6, "{id:?} {moved}");
        }
    }
}

#[test]
fn the_first_blast_spares_what_is_behind_the_wall() {
    let mut testbed = Testbed::showing("explosions");
    let crates = [vec2(3.0, 1.0), vec2(8.0, 1.0)].map(|at| testbed.body_near(at));
    let start = crates.map(|it| testbed.position(it));
    testbed.run(90);
    let [exposed, sheltered] = [0, 1].map(|it| testbed.position(crates[it]).distance(start[it]));
    assert!(exposed > 0.3 && sheltered < 0.05, "{exposed} {sheltered}");
}

#[test]
fn a_pause_holds_through_single_steps_and_a_restart() {
    let mut testbed = Testbed::showing("bridge");
    let steps_after = |testbed: &mut Testbed, key| {
        testbed.tap(key);
        testbed.advance(Duration::from_millis(20));
        testbed.session.timings.steps
    };
    assert_eq!(steps_after(&mut testbed, KeyCode::KeyC), 1);
    assert_eq!(steps_after(&mut testbed, KeyCode::KeyP), 1);
    assert_eq!(steps_after(&mut testbed, KeyCode::KeyN), 2);
    assert_eq!(steps_after(&mut testbed, KeyCode::KeyR), 0);
    assert!(steps_after(&mut testbed, KeyCode::KeyP) > 0);
}

#[test]
fn the_list_is_clicked_and_scrolled() {
    let mut testbed = Testbed::showing("car");
    testbed.point_at(vec2(50.0, 72.0));
    testbed.press(MouseButton::Left);
    assert_eq!(testbed.name(), "demos/bridge");
    testbed.roll(-1000.0);
    testbed.point_at(vec2(50.0, 702.0));
    testbed.press(MouseButton::Left);
    assert_eq!(testbed.name(), scenes::all().last().unwrap().full_name());
    testbed.tap(KeyCode::PageDown);
    assert_eq!(testbed.name(), "demos/car");
}

#[test]
fn panning_and_zooming_keep_the_world_under_the_pointer() {
    let mut testbed = Testbed::showing("bridge");
    let [from, to] = [vec2(700.0, 100.0), vec2(500.0, 300.0)];
    let (point, zoom) = (testbed.sight().to_world(from), testbed.session.camera.zoom);
    testbed.point_at(from);
    testbed.press(MouseButton::Left);
    testbed.point_at(to);
    testbed.roll(4.0);
    assert!(testbed.session.camera.zoom > 2.0 * zoom);
    assert!(testbed.sight().to_world(to).distance(point) < 1e-3);
}

#[test]
fn it_draws_at_any_size_and_zoom() {
    let mut testbed = Testbed::showing("joints");
    let usual = testbed.picture(FULL_SIZE);
    for notches in [0.0, 1000.0, -1000.0] {
        testbed.roll(notches);
        for size in [[0, 0], [1, 1], [4000, 1], [1, 4000], SMALL_SIZE] {
            testbed.picture(size);
        }
    }
    testbed.tap(KeyCode::KeyF);
    testbed.picture(FULL_SIZE);
    testbed.tap(KeyCode::KeyF);
    assert!(testbed.picture(FULL_SIZE) == usual);
}

#[test]
fn a_line_takes_ink_by_its_length_on_the_canvas() {
    let sight = Testbed::showing("bridge").sight();
    let ink_of = |ends: [Vec2; 2]| {
        let mut canvas = Canvas::new(FULL_SIZE);
        let [from, to] = ends.map(|it| sight.to_world(it));
        Pencil::new(&mut canvas, &sight).line(from, to, Ink::hex(0xff0000));
        let ground = Ink::NIGHT.0[0];
        let reds = canvas.pixels().into_iter().step_by(4);
        reds.map(|red| f32::from(red - ground) / f32::from(255 - ground))
            .sum::<f32>()
    };
    let start = vec2(300.3, 300.6);
    let per_pixel = ink_of([start, start + Vec2::X * 100.0]) / 100.0;
    assert!(per_pixel > 1.0);
    for (ends, length) in [
        ([start, start + vec2(-60.0, 80.0)], 100.0),
        ([start, start + vec2(80.0, -60.0)], 100.0),
        ([vec2(-1e4, 50.0), vec2(1e4, 50.0)], 1280.0),
        ([vec2(50.0, 1e4), vec2(50.0, 700.0)], 20.0),
        ([vec2(-9.0, -1.5), vec2(900.0, -1.5)], 0.0),
        ([vec2(-0.5, 9.0), vec2(-9.0, 9.0)], 0.0),
        ([start, start], 0.0),
        ([start, Vec2::NAN], 0.0),
    ] {
        let inked = ink_of(ends) / per_pixel;
        assert!((inked - length).abs() <= 0.02 * length, "{ends:?}: {inked}");
    }
}
