//! What the camera takes in, and what stands behind the play.

use k14_app::canvas::Canvas;
use k14_app::draw::{Stage, Style};
use k14_game::{Frame, Game, Level, Options};
use k14_geom::{Aabb, Vec2, vec2};

use crate::driver::Player;

const SIZE: [u16; 2] = [640, 360];
const USUAL_WIDTH: f32 = 32.0;
const SETTLING_TICKS: usize = 400;

/// The first frame of a flat planet.
fn frame(ship: Vec2, rest: &str) -> Frame {
    let text = format!(
        "format = 2\nname = 'T'\nsky = 90\nsurface = [[0, 0], [200, 0]]\n\
         entity = [{{kind = 'ship', at = {ship}}}, {{kind = 'orb', on = [60, 0]}}]\n{rest}"
    );
    let level = Level::parse(&text).unwrap_or_else(|error| panic!("{error}"));
    Game::new(&level, Options::default()).frame()
}

fn outline(Aabb { min, max }: Aabb) -> String {
    format!(
        "outline = [{min}, {}, {max}, {}]",
        vec2(max.x, min.y),
        vec2(min.x, max.y)
    )
}

/// A machine of two parts, a lone wheel that is nearer to the ship, and the box round the machine.
fn fight(ship: Vec2, machine: Vec2) -> (Frame, Aabb) {
    let wheel = ship - vec2(4.0, 0.0);
    let [body, arm] = [-2.0, 2.0].map(|x| Aabb::around(machine + Vec2::X * x, vec2(1.9, 2.0)));
    let rocks = [
        ("body", body),
        ("arm", arm),
        ("wheel", Aabb::around(wheel, Vec2::ONE)),
    ]
    .map(|(id, place)| format!("{{id = '{id}', loose = true, {}}}", outline(place)));
    let rest = format!(
        "rock = [{}]\njoint = [{{kind = 'hinge', a = 'body', b = 'arm'}}, {{kind = 'hinge', a = 'wheel'}}]",
        rocks.join(", ")
    );
    let mut frame = frame(ship, &rest);
    frame.health = Some(1.0);
    (frame, body.union(arm))
}

fn staged(frame: &Frame) -> Stage {
    let mut stage = Stage::default();
    stage.cut_to(frame.clone());
    stage
}

fn view(stage: &Stage) -> Aabb {
    stage.view(&Canvas::new(SIZE), 1.0)
}

#[test]
fn a_fight_shows_both_the_ship_and_the_machine() {
    let ship = vec2(100.0, 40.0);
    for offset in [
        vec2(30.0, 0.0),
        vec2(-30.0, 5.0),
        vec2(0.0, -18.0),
        vec2(12.0, 15.0),
    ] {
        let (frame, machine) = fight(ship, ship + offset);
        let view = view(&staged(&frame));
        assert!(
            view.encloses(machine) && view.inflated(-4.0).contains(ship),
            "{offset}: {view:?}"
        );
    }
}

#[test]
fn a_fight_is_framed_across_the_seam_as_anywhere_else() {
    let (ship, machine) = (vec2(290.0, 40.0), vec2(-90.0, 40.0));
    let (frame, _) = fight(ship, machine);
    let lap = frame.scenery.wrap.shift(ship, machine);
    let (elsewhere, _) = fight(ship - Vec2::X * 100.0, machine + lap - Vec2::X * 100.0);
    let [a, b] = [&frame, &elsewhere].map(|it| view(&staged(it)));
    assert!(
        lap.x > 0.0 && b.translated(Vec2::X * 100.0).max.distance(a.max) < 0.01,
        "{a:?} {b:?}"
    );
}

#[test]
fn the_ship_comes_first_when_the_machine_is_far_off() {
    let ship = vec2(100.0, 20.0);
    for distance in [20.0, 28.0, 34.0, 60.0] {
        let view = view(&staged(&fight(ship, ship + Vec2::Y * distance).0));
        assert!(view.inflated(-4.0).contains(ship) && view.size().x < 1.61 * USUAL_WIDTH);
    }
}

#[test]
fn the_view_eases_out_and_in_to_where_a_cut_would_put_it() {
    let (fighting, _) = fight(vec2(100.0, 40.0), vec2(131.0, 40.0));
    let mut calm = fighting.clone();
    calm.health = None;
    let mut stage = staged(&calm);
    for (frame, zoom) in [(&fighting, 1.26..1.61), (&calm, 0.99..1.01)] {
        for _ in 0..SETTLING_TICKS {
            let before = view(&stage);
            stage.show(frame.clone());
            assert!(view(&stage).max.distance(before.max) < 0.4);
        }
        let (eased, cut) = (view(&stage), view(&staged(frame)));
        assert!(eased.min.distance(cut.min) < 0.05 && eased.max.distance(cut.max) < 0.05);
        assert!(zoom.contains(&(eased.size().x / USUAL_WIDTH)));
    }
}

/// The pixels that show a part of the planet, by their brightness.
fn patch(frame: &Frame, place: Aabb) -> Vec<u8> {
    let (stage, mut canvas) = (staged(frame), Canvas::new(SIZE));
    stage.draw(&mut canvas, 1.0, Style::default());
    let (view, width) = (view(&stage), usize::from(SIZE[0]));
    let pixels = canvas.pixels();
    let shown = pixels
        .as_chunks::<4>()
        .0
        .iter()
        .enumerate()
        .filter(|(index, _)| {
            let from_corner = vec2((index % width) as f32, -((index / width) as f32));
            place
                .contains(vec2(view.min.x, view.max.y) + from_corner * view.size().x / width as f32)
        });
    shown.map(|(_, it)| it[0].max(it[1]).max(it[2])).collect()
}

/// The part of a place whose backdrop a fixed rock changes.
fn walled_by(rock: Aabb, ship: Vec2, place: Aabb) -> f32 {
    let rocks = format!("rock = [{{{}}}]", outline(rock));
    let [with, without] = [rocks.as_str(), ""].map(|it| patch(&frame(ship, it), place));
    let changed = std::iter::zip(&with, &without).filter(|(a, b)| a.abs_diff(**b) > 2);
    changed.count() as f32 / with.len() as f32
}

#[test]
fn a_floating_roof_has_a_cave_under_it_and_an_island_has_sky() {
    let (ship, place) = (
        vec2(100.0, 12.0),
        Aabb::new(vec2(96.0, 8.0), vec2(104.0, 15.0)),
    );
    let walled = |half_width| {
        walled_by(
            Aabb::around(vec2(100.0, 26.0), vec2(half_width, 2.0)),
            ship,
            place,
        )
    };
    let [roof, island] = [40.0, 6.0].map(walled);
    assert!(roof > 0.6 && island == 0.0, "{roof} {island}");
}

#[test]
fn a_cave_wall_slopes_away_from_the_end_of_its_roof() {
    let roof = Aabb::new(vec2(10.0, 36.0), vec2(100.0, 40.0));
    let beyond = Aabb::new(vec2(102.0, 22.0), vec2(105.0, 26.0));
    assert!(walled_by(roof, vec2(108.0, 26.0), beyond) > 0.6);
}

/// A loose rock on a joint, beside the ship.
fn hung(keys: &str) -> Frame {
    let rock = outline(Aabb::around(vec2(104.0, 34.0), Vec2::splat(2.0)));
    frame(
        vec2(100.0, 40.0),
        &format!("rock = [{{id = 'it', loose = true, {rock}}}]\njoint = [{{a = 'it', {keys}}}]"),
    )
}

#[test]
fn steel_that_can_be_flown_through_is_dull_and_rope_is_not() {
    // The very brightest pixels may be stars.
    let brightest = |keys| {
        let mut pixels = patch(&hung(keys), Aabb::around(vec2(104.0, 40.0), Vec2::ONE));
        pixels.sort_unstable();
        pixels[pixels.len() - 15]
    };
    for keys in [
        "kind = 'rod', to = [104, 45]",
        "kind = 'spring', to = [104, 45]",
        "kind = 'slider', axis = [0, 1], limits = [0, 10]",
    ] {
        assert!(
            (45..130).contains(&brightest(keys)),
            "{keys}: {}",
            brightest(keys)
        );
    }
    assert!(brightest("kind = 'rope', to = [104, 45]") > 160);
}

#[test]
fn rock_on_a_hinge_is_not_drawn_as_a_boulder_on_a_rope_is() {
    let corner = Aabb::new(vec2(102.0, 32.0), vec2(103.5, 33.5));
    let [plate, boulder] =
        ["kind = 'hinge'", "kind = 'rope', to = [104, 45]"].map(|it| patch(&hung(it), corner));
    let changed = std::iter::zip(&plate, &boulder).filter(|(a, b)| a.abs_diff(**b) > 20);
    assert!(changed.count() > plate.len() / 8);
}

#[test]
fn nothing_in_the_sky_strikes_through_the_opening_words() {
    const WINDOW: [u16; 2] = [1280, 720];
    // The top of the atmosphere runs behind the words, or is out of sight.
    let [struck, clear] = [43.75, 50.0].map(|sky| {
        let player = Player::flying(&format!(
            "format = 2\nname = 'T'\nabout = 'A few words about this planet, to be read'\nsky = {sky}\n\
             surface = [[0, 0], [100, 0]]\n\
             entity = [{{kind = 'ship', at = [50, 40]}}, {{kind = 'orb', on = [9, 0]}}]"
        ));
        player.picture(WINDOW)
    });
    let greatest_change = |columns: std::ops::Range<usize>| {
        let row = |y: usize| {
            columns
                .clone()
                .map(move |x| 4 * (y * usize::from(WINDOW[0]) + x) + 1)
        };
        (140..160)
            .flat_map(row)
            .map(|green| struck[green].abs_diff(clear[green]))
            .max()
            .unwrap()
    };
    let [beside, behind] = [100..300, 540..740].map(greatest_change);
    assert!(beside > 30 && behind < 12, "{beside} {behind}");
}
