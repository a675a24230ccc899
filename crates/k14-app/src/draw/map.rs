//! A whole planet at once: large, with what the guns cover, or as a thumbnail.

use k14_game::{Game, Kind, Level, Options, OrbState, Sprite, category};
use k14_geom::{Aabb, Angle, Cone, Vec2, vec2, visibility_polygon};

use super::stage::draw_planet;
use super::terrain::{add_outlines, laps, rock_outlines};
use super::{Align, Canvas, Ink};

/// The part of the planet that has anything in it. The plain stretch between the surface's ends is left out.
fn interest(level: &Level) -> Aabb {
    let (planet, whole) = (level.planet(), level.planet().bounds());
    let middle = Aabb::around(whole.center(), vec2(0.25 * whole.size().x, 0.0));
    let things = level.entities().iter().map(|it| it.pose.position).chain(
        planet
            .rocks()
            .iter()
            .flat_map(|rock| rock.points().iter().copied()),
    );
    let area = middle.union(Aabb::of_points(
        things.map(|point| planet.wrap().normalize(point)),
    ));
    Aabb::new(
        vec2(area.min.x - 4.0, whole.min.y + 10.0),
        vec2(area.max.x + 4.0, whole.max.y + 2.0),
    )
}

pub fn map_size(level: &Level) -> [u16; 2] {
    let size = interest(level).size();
    (size * 1600.0 / size.max_element())
        .to_array()
        .map(|pixels| (pixels as u16).max(400))
}

pub fn draw_map(canvas: &mut Canvas, level: &Level) {
    let (area, game) = (interest(level), Game::new(level, Options::default()));
    let scale = (canvas.extent() / area.size()).min_element();
    let view = Aabb::around(area.center(), 0.5 * canvas.extent() / scale);
    canvas.use_world(view.center(), canvas.extent() * 0.5, scale);
    canvas.wash(level.palette().sky.into());
    canvas
        .add([view.min.x, view.max.x].map(|x| vec2(x, level.planet().bounds().max.y)))
        .stroke(0.06, Ink::from(level.palette().rim).faded(0.5));

    for placement in level.entities() {
        let (at, mut walls) = (placement.pose.position, Vec::new());
        let [first, last] = placement.sweep_limits();
        let (fov, range, ink) = match placement.kind {
            Kind::Turret => (Angle::degrees(160.0), 14.0, Ink::AMBER.faded(0.1)),
            Kind::Laser => (
                Angle::radians(first.angle_to(last).abs()),
                40.0,
                Ink::RED.faded(0.16),
            ),
            _ => continue,
        };
        let Ok(cone) = Cone::new(at, Angle::of(placement.pose.rotation.y_axis()), fov, range)
        else {
            continue;
        };
        level
            .planet()
            .edges_near(cone.bounds(), |edge| walls.push(edge));
        let (lit, end) = (
            visibility_polygon(&cone, &walls, 0.02).unwrap_or_default(),
            at + placement.pose.rotation.y_axis() * range,
        );
        for lap in laps(level.planet(), cone.bounds(), view) {
            canvas
                .add_loop(lit.iter().map(|&point| point + lap))
                .fill_and_keep(ink)
                .stroke(0.04, ink);
            if placement.kind == Kind::Laser {
                canvas
                    .add([
                        at + lap,
                        game.world()
                            .raycast(at, end, category::TERRAIN)
                            .map_or(end, |hit| hit.point)
                            + lap,
                    ])
                    .stroke(0.12, Ink::RED);
            }
        }
    }
    draw_planet(
        canvas,
        level,
        view,
        &game.frame().sprites,
        OrbState::Resting,
        0.0,
        true,
    );

    let page = canvas.use_page();
    let step = [5.0, 10.0, 20.0, 50.0, 200.0, 1000.0]
        .into_iter()
        .find(|step| view.size().max_element() / step < 14.0)
        .unwrap_or(5000.0);
    let marks = |low: f32, high: f32| {
        ((low / step).ceil() as i32..=(high / step).floor() as i32).map(move |mark| {
            (
                mark as f32 * step,
                (mark as f32 * step - low) / (high - low),
            )
        })
    };
    for (x, part) in marks(view.min.x, view.max.x) {
        canvas
            .add([0.0, 8.0].map(|up| vec2(part * page.x, page.y - up)))
            .text(
                &x.to_string(),
                vec2(part * page.x, page.y - 14.0),
                10.0,
                Align::Centre,
                Ink::GREY,
            );
    }
    for (y, part) in marks(view.min.y, view.max.y).filter(|&(_, part)| part > 0.04) {
        canvas
            .add([0.0, 8.0].map(|across| vec2(across, (1.0 - part) * page.y)))
            .text(
                &y.to_string(),
                vec2(13.0, (1.0 - part) * page.y + 5.0),
                10.0,
                Align::Left,
                Ink::GREY,
            );
    }
    canvas.text(
        level.name(),
        vec2(page.x - 20.0, 62.0),
        22.0,
        Align::Right,
        Ink::WHITE,
    );
}

/// Draws into a box on the page, and leaves the canvas on the page.
pub fn draw_thumbnail(canvas: &mut Canvas, level: &Level, sprites: &[Sprite], frame: Aabb) {
    let (area, per_unit, rim) = (
        interest(level),
        1.0 / canvas.pixel(),
        Ink::from(level.palette().rim),
    );
    let scale = (frame.size() / area.size()).min_element();
    let view = Aabb::around(area.center(), 0.5 * frame.size() / scale);
    canvas
        .add_box(frame)
        .fill_and_keep(Ink::NIGHT.faded(0.75))
        .clip(|canvas| {
            canvas.use_world(view.center(), frame.center() * per_unit, scale * per_unit);
            add_outlines(canvas, &rock_outlines(level.planet(), view))
                .fill_and_keep(level.palette().rock.into())
                .stroke(1.2 / scale, rim);
            let dot = (0.006 * frame.size().x + 0.9) / scale;
            for sprite in sprites {
                let at =
                    sprite.position + level.planet().wrap().shift(view.center(), sprite.position);
                match sprite.kind {
                    // A ship out on the plain stretch is held at the map's edge.
                    Kind::Ship => canvas
                        .add_loop(
                            [vec2(0.0, 2.0), vec2(-1.5, -1.3), vec2(1.5, -1.3)]
                                .map(|p| at.clamp(view.min, view.max) + p * dot),
                        )
                        .fill(Ink::WHITE),
                    Kind::Orb => canvas.add_circle(at, 1.4 * dot).fill(Ink::CYAN),
                    Kind::Fuel => canvas
                        .add_box(Aabb::around(at, Vec2::splat(0.8 * dot)))
                        .fill(Ink::GREEN),
                    Kind::Turret | Kind::Laser => canvas
                        .add_loop(
                            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|p| at + p * dot),
                        )
                        .fill(Ink::RED),
                    _ => {}
                }
            }
        });
    canvas.use_page();
    canvas.add_box(frame).stroke(1.0, rim.faded(0.4));
}
