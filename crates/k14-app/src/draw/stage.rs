//! A run of frames as a moving picture. Live play, replays, ghosts, rewinding and export all come through here.

use k14_game::{Frame, Game, Happening, Kind, Level, Options, OrbState, Sprite, TICK};
use k14_geom::{Aabb, Pose, Vec2, Wrap, vec2};

use super::camera::{Camera, VIEW};
use super::particles::Particles;
use super::sprites::{HULL, draw_beam, draw_line, draw_pedestal, draw_sprite};
use super::terrain::{draw_rock, draw_sky, laps};
use super::{Canvas, Ink};

/// Anything that moves farther than this in a tick has jumped, and is not drawn in between.
const JUMP: f32 = 2.0;

#[derive(Clone, Copy, Default)]
pub struct Style<'a> {
    /// No shaking and no flashes.
    pub is_calm: bool,
    /// Rock shows only while the beam is on.
    pub is_dark: bool,
    /// The ghost's last two frames.
    pub ghost: Option<&'a [Frame; 2]>,
    pub predicted_path: &'a [Vec2],
    /// The game to draw the debug view of.
    pub debug: Option<&'a Game>,
}

#[derive(Clone)]
pub struct Stage {
    pub(super) level: Level,
    gravity: Vec2,
    /// The tick before, and this one.
    frames: [Frame; 2],
    pub(super) camera: Camera,
    particles: Particles,
}

/// The sprites of the later frame, part of the way from the earlier.
fn between(wrap: Wrap, [before, now]: &[Frame; 2], part: f32) -> Vec<Sprite> {
    let blend = |sprite: &Sprite| {
        let (mut sprite, old) = (
            *sprite,
            before
                .sprites
                .binary_search_by_key(&sprite.id, |old| old.id)
                .map(|index| &before.sprites[index]),
        );
        if let Some(old) = old
            .ok()
            .filter(|old| wrap.offset(sprite.position, old.position).length() < JUMP)
        {
            sprite.position += wrap.offset(sprite.position, old.position) * (1.0 - part);
            sprite.angle += (old.angle - sprite.angle).normalized() * (1.0 - part);
        }
        sprite
    };
    now.sprites.iter().map(blend).collect()
}

fn ship_and_orb(wrap: Wrap, sprites: &[Sprite]) -> Option<(&Sprite, Option<Vec2>)> {
    let [ship, orb] =
        [Kind::Ship, Kind::Orb].map(|kind| sprites.iter().find(|sprite| sprite.kind == kind));
    ship.map(|ship| {
        (
            ship,
            orb.map(|orb| wrap.offset(ship.position, orb.position)),
        )
    })
}

impl Stage {
    pub fn new(level: &Level, options: Options) -> Self {
        let gravity = vec2(
            0.0,
            if options.is_gravity_reversed() {
                level.gravity()
            } else {
                -level.gravity()
            },
        );
        Self {
            level: level.clone(),
            gravity,
            frames: Default::default(),
            camera: Camera::default(),
            particles: Particles::new(),
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.frames[1]
    }

    /// Moves on to the next frame.
    pub fn show(&mut self, frame: Frame) {
        if self.frame().sprites.is_empty() {
            return self.cut_to(frame);
        }
        let wrap = self.level.planet().wrap();
        self.frames = [std::mem::take(&mut self.frames[1]), frame];
        let [was, is] = self
            .frames
            .each_ref()
            .map(|frame| frame.find(Kind::Ship).map(|ship| ship.position));
        let velocity = was
            .zip(is)
            .map(|(was, is)| wrap.offset(was, is))
            .filter(|step| step.length() < JUMP)
            .unwrap_or_default()
            / TICK;
        self.camera
            .follow(wrap, self.subject().map(|point| (point, velocity)));
        self.particles
            .advance(&self.frames[1], self.gravity, velocity);
        if self.frame().events.iter().any(|event| {
            event.happening == Happening::Died
                && wrap.offset(self.camera.center(1.0), event.at).length() < 20.0
        }) {
            self.camera.shake = 0.35;
        }
    }

    /// Jumps to a frame, with nothing left of the last.
    pub fn cut_to(&mut self, frame: Frame) {
        (self.frames, self.particles) = ([frame.clone(), frame], Particles::new());
        self.camera = self.subject().map_or(self.camera, Camera::on);
    }

    /// Lets the debris settle and the camera come to rest while the game stands still.
    pub fn linger(&mut self) {
        let mut frame = self.frame().clone();
        frame.events.clear();
        frame
            .sprites
            .iter_mut()
            .for_each(|sprite| sprite.appearance.thrusting = false);
        self.show(frame);
    }

    /// The middle of the rod; or the ship, and a little of what it is falling towards.
    fn subject(&self) -> Option<Vec2> {
        let (ship, to_orb) = ship_and_orb(self.level.planet().wrap(), &self.frame().sprites)?;
        Some(
            ship.position
                + to_orb
                    .filter(|_| self.frame().orb == OrbState::Lifted)
                    .map_or(vec2(0.0, -1.5), |rod| rod * 0.5),
        )
    }

    pub(super) fn view(&self, canvas: &Canvas, between_ticks: f32) -> Aabb {
        Aabb::around(
            self.camera.center(between_ticks),
            0.5 * canvas.extent() / (canvas.extent() / VIEW).min_element(),
        )
    }

    pub fn draw(&self, canvas: &mut Canvas, between_ticks: f32, style: Style<'_>) {
        let (wrap, seconds) = (
            self.level.planet().wrap(),
            self.frame().tick.seconds() + between_ticks * TICK,
        );
        let shake = if style.is_calm {
            0.0
        } else {
            self.camera.shake + 0.04 * f32::from(self.frame().meltdown.is_some())
        };
        let view = self
            .view(canvas, between_ticks)
            .translated(vec2((seconds * 83.0).sin(), (seconds * 67.0).cos()) * shake);
        canvas.use_world(
            view.center(),
            canvas.extent() * 0.5,
            canvas.extent().x / view.size().x,
        );

        let sprites = between(wrap, &self.frames, between_ticks);
        let is_lit = !style.is_dark
            || ship_and_orb(wrap, &sprites).is_none_or(|(ship, _)| ship.appearance.active);
        draw_sky(canvas, &self.level, view);
        if let Some(frames) = style.ghost {
            self.draw_ghost(
                canvas,
                view,
                &between(wrap, frames, between_ticks),
                frames[1].orb,
            );
        }
        let path = style
            .predicted_path
            .iter()
            .map(|&point| point + wrap.shift(view.center(), point));
        path.fold(&mut *canvas, |canvas, point| canvas.add_circle(point, 0.05))
            .fill(Ink::WHITE.faded(0.45));
        draw_planet(
            canvas,
            &self.level,
            view,
            &sprites,
            self.frame().orb,
            seconds,
            is_lit,
        );
        self.particles.draw(canvas, wrap, view, between_ticks);
        if shake > 0.12 {
            canvas.wash(Ink::WHITE.faded(0.4 * (shake - 0.12)));
        }
        if let Some(game) = style.debug {
            super::debug::draw_debug(canvas, game, view);
        }
    }

    fn draw_ghost(&self, canvas: &mut Canvas, view: Aabb, sprites: &[Sprite], orb: OrbState) {
        let wrap = self.level.planet().wrap();
        let Some((ship, to_orb)) = ship_and_orb(wrap, sprites) else {
            return;
        };
        let pose = Pose::new(
            ship.position + wrap.shift(view.center(), ship.position),
            ship.angle,
        );
        canvas.add_loop(HULL.map(|point| pose.to_world(point)));
        if let Some(rod) = to_orb.filter(|_| orb == OrbState::Lifted) {
            canvas
                .add([pose.position, pose.position + rod * 0.87])
                .add_circle(pose.position + rod, 0.33);
        }
        canvas.stroke(0.05, Ink::VIOLET.faded(0.55));
    }
}

/// The rock and all that is in it, each as often as it comes into view.
pub(super) fn draw_planet(
    canvas: &mut Canvas,
    level: &Level,
    view: Aabb,
    sprites: &[Sprite],
    orb: OrbState,
    seconds: f32,
    is_lit: bool,
) {
    let planet = level.planet();
    let images = |wanted: fn(&Sprite) -> bool| {
        sprites
            .iter()
            .filter(move |sprite| wanted(sprite))
            .flat_map(move |&sprite| {
                let outline = sprite
                    .placement
                    .and_then(|index| level.entities().get(usize::from(index))?.outline.as_ref());
                let custom = if let Kind::Custom(index) = sprite.kind {
                    level.kinds().get(usize::from(index))
                } else {
                    None
                };
                let corners = outline
                    .map(|outline| outline.points())
                    .or(custom.map(|kind| &kind.outline[..]))
                    .unwrap_or_default();
                let reach = corners
                    .iter()
                    .fold(3.0, |reach, corner| corner.length().max(reach));
                let bounds =
                    Aabb::of_points([sprite.position, sprite.position + sprite.appearance.line])
                        .inflated(reach);
                laps(planet, bounds, view).map(move |lap| {
                    let mut image = sprite;
                    image.position += lap;
                    image
                })
            })
    };
    // Doors go under the rock that they slide into.
    images(|sprite| sprite.kind == Kind::Door)
        .for_each(|door| draw_sprite(canvas, level, &door, seconds));
    if is_lit {
        draw_rock(canvas, level, view);
    }
    for home in level
        .entities()
        .iter()
        .filter(|placement| placement.kind == Kind::Orb)
        .map(|orb| orb.pose)
    {
        let stands = planet
            .footing(home.position)
            .is_some_and(|footing| footing.point.distance(home.position) < 1.3);
        laps(planet, Aabb::around(home.position, Vec2::ONE), view)
            .filter(|_| stands)
            .for_each(|lap| draw_pedestal(canvas, home.translated(lap)));
    }
    images(|_| true).for_each(|sprite| draw_line(canvas, &sprite, seconds));
    if let Some((_, Some(rod))) = ship_and_orb(planet.wrap(), sprites) {
        for ends in images(|sprite| sprite.kind == Kind::Ship)
            .map(|ship| [ship.position, ship.position + rod])
        {
            match orb {
                OrbState::Attached => draw_beam(canvas, ends[0], ends[1], Ink::CYAN, seconds),
                OrbState::Lifted => canvas
                    .add(ends)
                    .stroke_and_keep(0.2, Ink::CYAN.faded(0.18))
                    .stroke(0.06, Ink::WHITE),
                _ => {}
            }
        }
    }
    images(|sprite| !matches!(sprite.kind, Kind::Door | Kind::Ship))
        .chain(images(|sprite| sprite.kind == Kind::Ship))
        .for_each(|sprite| draw_sprite(canvas, level, &sprite, seconds));
}
