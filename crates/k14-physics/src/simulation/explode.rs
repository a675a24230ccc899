//! Setting off an explosion.
//!
//! Box2D pushes each convex piece by itself, so a body that is cut in ten takes up to ten times the
//! push. Here a body is one solid. Its *fronts* are the places where its outline is nearer to the
//! centre than just to either side: one if it is convex, however it is cut. Each front would give
//! Box2D's push for the width of the whole body, and the body takes a weighted mean of those. So a
//! blast between the two ends of a dumbbell pushes both, and one in the middle of a ring cancels.

use std::ops::Range;

use k14_geom::{Aabb, Pose, Ray, Shape, Vec2, greater, lesser};

use super::state::Simulation;
use crate::body::BodyId;
use crate::broadphase::ProxyKind;
use crate::error::{Error, check_finite, check_vector};
use crate::explosion::{BlastHit, Explosion};
use crate::settings::{CONTACT_MARGIN, TOUCH_DISTANCE};

/// Pieces that are this near each other are joined there, in metres.
const FLUSH: f32 = 1e-3;
/// Only so many of a body's fronts count, the nearest.
const MAX_FRONTS: usize = 64;
/// How many lines across a body's width are tested for shelter.
const SIGHT_LINES: u8 = 9;

/// The nearest point of one piece. Like all points here, it is measured from the blast's centre.
#[derive(Clone, Copy)]
struct Front {
    body: u32,
    proxy: u32,
    point: Vec2,
    /// Negative if the centre is inside the piece.
    distance: f32,
    /// The way that it is pushed.
    direction: Vec2,
}

/// What is to be done to one body.
struct Push {
    hit: BlastHit,
    velocity: Vec2,
    angular_velocity: f32,
}

impl Simulation {
    /// Pushes the dynamic bodies that an explosion reaches, at once, and wakes them. Returns one hit
    /// for each, nearest first.
    ///
    /// A body that the centre is inside is pushed towards its own centre of mass, or along x if that
    /// is the very same point.
    pub fn explode(&mut self, mut explosion: Explosion) -> Result<Vec<BlastHit>, Error> {
        explosion.check()?;
        explosion.center = self.wrap().normalize(explosion.center);
        let blast = Blast {
            world: self,
            explosion,
        };
        let pieces = blast.pieces_in_reach();
        let by_body = pieces.chunk_by(|a, b| a.body == b.body);
        let mut pushes: Vec<Push> = by_body.filter_map(|it| blast.push_on(it)).collect();
        for push in &pushes {
            check_vector("the resulting velocity", push.velocity)?;
            check_finite("the resulting angular velocity", push.angular_velocity)?;
        }
        // The sort is stable, so ties stay in order of body.
        pushes.sort_by(|a, b| a.hit.distance.total_cmp(&b.hit.distance));
        for push in &pushes {
            let id = push.hit.party.body;
            self.set_velocity(id, push.velocity)?;
            self.set_angular_velocity(id, push.angular_velocity)?;
        }
        Ok(pushes.into_iter().map(|push| push.hit).collect())
    }
}

struct Blast<'a> {
    world: &'a Simulation,
    explosion: Explosion,
}

impl Blast<'_> {
    /// By body, and then nearest first.
    fn pieces_in_reach(&self) -> Vec<Front> {
        let mut fronts = Vec::new();
        self.pieces_near(Vec2::ZERO, self.explosion.reach(), |proxy| {
            fronts.push(self.front_of(proxy));
        });
        fronts.retain(|front| self.explosion.strength_at(front.distance) > 0.0);
        fronts.sort_unstable_by(|a, b| {
            let by_distance = a.distance.total_cmp(&b.distance);
            (a.body.cmp(&b.body).then(by_distance)).then(a.proxy.cmp(&b.proxy))
        });
        fronts.dedup_by_key(|front| front.proxy);
        fronts
    }

    /// Visits the proxies that can be struck and may be within `distance` of a point.
    fn pieces_near(&self, point: Vec2, distance: f32, mut visit: impl FnMut(u32)) {
        let mut half_size = Vec2::splat(distance);
        if let Some(period) = self.world.wrap().period() {
            half_size.x = lesser(distance, period);
        }
        let region = Aabb::around(self.explosion.center + point, half_size);
        for kind in [ProxyKind::Dynamic, ProxyKind::Bullet] {
            let tree = self.world.scene.broadphase.tree(kind);
            tree.query(region, self.explosion.filter.mask, |found| {
                if self.can_strike(found.tag) {
                    visit(found.tag);
                }
            });
        }
    }

    fn can_strike(&self, proxy: u32) -> bool {
        let (collider, filter) = (self.world.scene.collider_of(proxy), self.explosion.filter);
        !collider.is_sensor()
            && collider.categories().matches(filter.mask)
            && filter.skipped != Some(collider.body)
    }

    /// A piece, in the image that is nearest to the centre.
    fn placed(&self, proxy: u32) -> (&Shape, Pose) {
        let (scene, center) = (&self.world.scene, self.explosion.center);
        let proxy = &scene.broadphase.proxies[proxy];
        let (shape, pose) = (proxy.piece().shape(), scene.bodies[proxy.body].pose());
        let shift = scene.wrap().shift(center, shape.bounds(pose).center());
        (shape, pose.translated(shift - center))
    }

    fn front_of(&self, proxy: u32) -> Front {
        let body = self.world.scene.broadphase.proxies[proxy].body;
        let (shape, pose) = self.placed(proxy);
        let nearest = shape.project(pose, Vec2::ZERO);
        let mut front = Front {
            body,
            proxy,
            point: nearest.point,
            distance: nearest.distance,
            direction: -nearest.normal,
        };
        if nearest.distance < 0.0 {
            front.point = pose.to_world(self.world.scene.bodies[body].local_center);
            let length = front.point.length();
            let has_direction = length > FLUSH;
            front.direction = if has_direction {
                front.point / length
            } else {
                Vec2::X
            };
        }
        front
    }

    /// Those of a body's nearest points that are not merely where a piece joins a nearer one.
    fn fronts_among(&self, pieces: &[Front]) -> Vec<Front> {
        let nearest = pieces[0];
        if nearest.distance < 0.0 {
            return vec![nearest];
        }
        let is_on_nearer_piece = |front: &Front| {
            let mut is_on = false;
            self.pieces_near(front.point, FLUSH, |proxy| {
                let (other, (shape, pose)) = (self.front_of(proxy), self.placed(proxy));
                is_on |= other.body == front.body
                    && (other.distance, proxy) < (front.distance, front.proxy)
                    && shape.project(pose, front.point).distance <= FLUSH;
            });
            is_on
        };
        let others = pieces[1..].iter().filter(|it| !is_on_nearer_piece(it));
        let all = [nearest].into_iter().chain(others.copied());
        all.take(MAX_FRONTS).collect()
    }

    /// `pieces` are those of one body that are in reach. `None` if it is wholly sheltered.
    fn push_on(&self, pieces: &[Front]) -> Option<Push> {
        let (scene, explosion) = (&self.world.scene, &self.explosion);
        let body = &scene.bodies[pieces[0].body];
        let proxies = scene.proxies_of(pieces[0].body);
        let proxies = proxies.filter(|&proxy| self.can_strike(proxy));
        let outline: Vec<_> = proxies.map(|proxy| self.placed(proxy)).collect();

        let fronts = self.fronts_among(pieces);
        // The share of each goes with the inverse square of its distance.
        let weight_of = |front: &Front| {
            let ratio = greater(FLUSH, pieces[0].distance) / greater(FLUSH, front.distance);
            ratio * ratio
        };
        let total_weight: f32 = fronts.iter().map(weight_of).sum();
        let (mut impulse, mut angular_impulse, mut first) = (Vec2::ZERO, 0.0, None);
        for front in &fronts {
            let spans = spans_across(&outline, front.direction, explosion.reach());
            let Some((exposed, point)) = self.exposure(front, &outline, &spans) else {
                continue;
            };
            let width: f32 = spans.iter().map(|span| span.end - span.start).sum();
            let share = exposed * weight_of(front) / total_weight;
            let strength = explosion.impulse_per_length * explosion.strength_at(front.distance);
            let push = front.direction * (strength * width * share);
            let (_, pose) = self.placed(front.proxy);
            impulse += push;
            angular_impulse += (point - pose.to_world(body.local_center)).perp_dot(push);
            first = first.or(Some((front, point)));
        }
        let (front, point) = first?;
        Some(Push {
            hit: BlastHit {
                party: scene.party(front.proxy),
                point: scene.wrap().normalize(explosion.center + point),
                distance: greater(0.0, front.distance),
                impulse,
            },
            velocity: body.velocity + impulse * body.inverse_mass,
            angular_velocity: body.angular_velocity + angular_impulse * body.inverse_inertia,
        })
    }

    /// The part of a body's width that is not sheltered, and where the push acts: at the front
    /// itself, or if some is hidden in the middle of the rest. `None` if all is hidden.
    fn exposure(
        &self,
        front: &Front,
        outline: &[(&Shape, Pose)],
        spans: &[Range<f32>],
    ) -> Option<(f32, Vec2)> {
        if self.explosion.shields.is_none() || front.distance <= 0.0 {
            return Some((1.0, front.point));
        }
        let body = self.world.scene.collider_of(front.proxy).body;
        let mut points = facing_points(outline, front.direction, spans);
        if points.is_empty() {
            points.push(front.point);
        }
        let all = points.len();
        points.retain(|&point| !self.is_sheltered(point, body));
        match points.len() {
            0 => None,
            seen if seen == all => Some((1.0, front.point)),
            seen => {
                let middle = points.iter().sum::<Vec2>() / seen as f32;
                Some((seen as f32 / all as f32, middle))
            }
        }
    }

    /// The line stops short at both ends: a shell bursts on a wall's surface, and a crate is sunk a
    /// little into its floor.
    fn is_sheltered(&self, point: Vec2, body: BodyId) -> bool {
        let (explosion, length) = (&self.explosion, point.length());
        let Some(shields) = explosion.shields else {
            return false;
        };
        if length <= TOUCH_DISTANCE + CONTACT_MARGIN {
            return false;
        }
        let [from, to] = [TOUCH_DISTANCE, length - CONTACT_MARGIN]
            .map(|along| explosion.center + point * (along / length));
        let hits = self.world.raycast_all(Ray::new(from, to), shields);
        let mut owners = hits.iter().map(|hit| hit.party.body);
        owners.any(|owner| owner != body && Some(owner) != explosion.filter.skipped)
    }
}

/// How far a piece reaches each way along a unit vector.
fn span_along((shape, pose): (&Shape, Pose), axis: Vec2) -> Range<f32> {
    let corners = shape.points().iter();
    let places = corners.map(|&corner| pose.to_world(corner).dot(axis));
    let least = places.clone().fold(f32::INFINITY, lesser);
    least - shape.radius()..places.fold(f32::NEG_INFINITY, greater) + shape.radius()
}

/// The shadow of an outline on the line through the centre that is square to `direction`, as far as
/// `reach` each way. Its parts are in order, and do not overlap.
fn spans_across(outline: &[(&Shape, Pose)], direction: Vec2, reach: f32) -> Vec<Range<f32>> {
    let mut spans: Vec<_> = outline
        .iter()
        .map(|&piece| span_along(piece, direction.perp()))
        .map(|span| greater(span.start, -reach)..lesser(span.end, reach))
        .filter(|span| !span.is_empty())
        .collect();
    spans.sort_by(|a, b| a.start.total_cmp(&b.start));
    spans.dedup_by(|next, kept| {
        let overlaps = next.start <= kept.end;
        if overlaps {
            kept.end = greater(kept.end, next.end);
        }
        overlaps
    });
    spans
}

/// Points on the near side of an outline, evenly spread over its `spans`.
fn facing_points(outline: &[(&Shape, Pose)], direction: Vec2, spans: &[Range<f32>]) -> Vec<Vec2> {
    let width: f32 = spans.iter().map(|span| span.end - span.start).sum();
    let depths = outline.iter().map(|&it| span_along(it, direction).end);
    let depth = depths.fold(0.0, greater) + CONTACT_MARGIN;
    let point_on_line = |line: u8| {
        let mut left = width * (f32::from(line) + 0.5) / f32::from(SIGHT_LINES);
        let across = spans.iter().find_map(|span| {
            left -= span.end - span.start;
            (left <= 0.0).then_some(span.end + left)
        })?;
        let from = direction.perp() * across;
        let ray = Ray::new(from, from + direction * depth);
        let hits = outline.iter().filter_map(|it| it.0.raycast(it.1, ray));
        let fraction = hits.map(|hit| hit.fraction).reduce(lesser)?;
        Some(from + direction * (depth * fraction))
    };
    (0..SIGHT_LINES).filter_map(point_on_line).collect()
}
