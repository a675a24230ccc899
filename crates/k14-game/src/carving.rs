//! Biting into brittle rock, and what comes away.

use std::sync::Arc;

use k14_geom::{Aabb, Outline, Pose, Region, Shape, Vec2};
use k14_world::{EntityId, Ground, Movement};

use crate::behaviour::Scene;
use crate::blueprint::{Fastening, Motion, StoneDef};
use crate::fastener::JointHandle;
use crate::frame::Happening;
use crate::kind::Kind;
use crate::kinds::rock::behaviour_of;
use crate::state::State;
use crate::stone::{Origin, Stone, StoneBody, shape_of};

/// A part smaller than this, in m², turns to dust.
const CRUMB_AREA: f32 = 0.15;
/// Past this many loose pieces, the oldest turns to dust.
const MAX_RUBBLE: usize = 150;
/// A part of the terrain, and a body, is simplified until it has no more points than this.
const MOST_TERRAIN_POINTS: usize = 3000;
const MOST_BODY_POINTS: usize = 128;
/// Cutting any stone takes as long as cutting this many more points would.
const WORK_PER_STONE: usize = 50;
// Lengths are in metres.
/// Rubble is smoothed by this much, since each of its dents would be more convex pieces.
const RUBBLE_TOLERANCE: f32 = 0.05;
/// Rock this near to the ground touches it.
const TOUCHING: f32 = 0.02;
/// A foot or an anchor this near to a stone is held by it.
const HOLDING: f32 = 0.15;

impl Scene {
    /// Gives a stone its body, unless the terrain has it already.
    pub fn place_stone(&mut self, origin: Origin, def: &StoneDef) -> Option<StoneBody> {
        let body = match def.motion {
            Motion::Terrain(number) => StoneBody::Terrain(Ground::Rock(number)),
            _ => {
                let actor = self.spawn(Kind::Rock, def.body(), behaviour_of(def));
                StoneBody::Entity(actor.ok()?.id)
            }
        };
        let shape = shape_of(&def.outline, def.movement(), def.is_brittle);
        self.state
            .stones
            .add(body, origin, def.outline.clone(), shape);
        Some(body)
    }

    /// Takes a region of the world out of all brittle rock. Returns whether it took any.
    pub fn carve(&mut self, bite: &Region) -> bool {
        let (world, bounds) = (&self.state.world, bite.bounds());
        let is_near = |stone: &&Stone| {
            let middle = stone
                .pose_beside(world, bounds.center())
                .to_local(bounds.center());
            let reach = 0.5 * bounds.size().length();
            stone.outline.bounds().inflated(reach).contains(middle)
        };
        let brittle = self
            .state
            .stones
            .all
            .iter()
            .filter(|it| it.shape.is_brittle());
        let mut has_carved = false;
        for stone in Vec::from_iter(brittle.filter(is_near).cloned()) {
            self.state.damage.work += WORK_PER_STONE + stone.outline.points().len();
            has_carved |= self.carve_stone(&stone, bite).is_some();
        }
        self.state.limit_rubble();
        has_carved
    }

    /// `None` if it is left as it was.
    fn carve_stone(&mut self, stone: &Stone, bite: &Region) -> Option<()> {
        let pose = stone.pose_beside(&self.state.world, bite.bounds().center());
        let bite = bite.transformed(pose.inverse()).ok()?;
        if !bite.at(Pose::IDENTITY).overlaps(&*stone.outline) {
            return None;
        }
        // Only a script can bite in the middle of a rock. An outline has no holes, so that takes nothing.
        let left = Region::from(&*stone.outline).difference(&bite);
        let mut parts =
            Vec::from_iter(left.polygons().filter_map(|it| Outline::new(it.rim()).ok()));
        if matches!(&parts[..], [whole] if whole.area() >= stone.outline.area()) {
            return None;
        }
        parts.sort_by(|a, b| b.area().total_cmp(&a.area()));
        let mut held = self.state.held_by(stone);
        let was_in_tow = self.state.holds_tether(stone);

        let is_fixed = stone.body.entity().is_none();
        let has_split = parts.len() > 1;
        let mut stays = Vec::from_iter(
            parts
                .iter()
                .map(|part| is_fixed && has_split && self.state.is_grounded(part)),
        );
        if !stays.contains(&true)
            && let Some(largest) = stays.first_mut()
        {
            *largest = true;
        }
        let mut is_kept = false;
        for (part, stays) in parts.into_iter().zip(stays) {
            if part.area() < CRUMB_AREA {
                self.state.announce(
                    Happening::Crumbled,
                    Kind::Rock,
                    pose.to_world(part.centroid()),
                );
            } else if stays && !is_kept {
                self.state.reshape(stone, part);
                is_kept = true;
            } else if stays || self.drop_part(stone, &part, &mut held).is_none() {
                // What is too large for a body stays too.
                self.state.add_terrain(stone, part);
            }
        }
        if !is_kept {
            self.state.remove_stone(stone.id);
        }
        self.state.drop_unheld(stone, held);
        let left = self.state.stones.with_body(stone.body);
        if was_in_tow && left.is_some_and(|it| !self.state.holds_tether(it)) {
            self.state.release_cargo();
        }
        Some(())
    }

    /// Makes a part of a stone loose, moving as it was. A body's joints that are in that part go with it.
    fn drop_part(&mut self, stone: &Stone, part: &Outline, held: &mut Vec<Held>) -> Option<()> {
        let (middle, pose) = (part.centroid(), stone.pose(&self.state.world));
        let centred = Vec::from_iter(part.points().iter().map(|&point| point - middle));
        let outline = smoothed(&Outline::new(&centred).ok()?, RUBBLE_TOLERANCE)?;
        let def = StoneDef {
            outline: Arc::new(within(MOST_BODY_POINTS, outline)),
            origin: pose.to_world(middle),
            motion: Motion::Loose,
            ..self.state.level.blueprint().stones[usize::from(stone.source)]
        };
        let piece = self.place_stone(Origin::RubbleOf(stone.source), &def)?;
        let (id, world) = (piece.entity()?, &mut self.state.world);
        _ = world.set_pose(id, Pose::new(def.origin, pose.rotation));
        if let Some(parent) = stone.body.entity() {
            _ = world.set_velocity(
                id,
                world.velocity_at(parent, def.origin).unwrap_or_default(),
            );
            _ = world.set_spin(id, world.entity(parent).map_or(0.0, |it| it.spin));
            held.retain(|it| match *it {
                Held::Joint(index, at) if holds(part, at) => {
                    self.state.move_joint(index, parent, id, -middle).is_none()
                }
                _ => true,
            });
        }
        self.state
            .announce(Happening::CameLoose, Kind::Rock, def.origin);
        Some(())
    }
}

/// Something that a stone holds up, and where, in the stone's frame.
enum Held {
    Joint(JointHandle, Vec2),
    Entity(EntityId, Vec2),
}

impl State {
    /// Whether a part of the terrain touches the ground or plain rock.
    fn is_grounded(&self, part: &Outline) -> bool {
        let bedrock = self.level.bedrock();
        let mut touches = bedrock.is_solid(part.points()[0]);
        bedrock.edges_near(part.bounds().inflated(TOUCHING), |edge| {
            let is_near = |edge: Shape| part.at(Pose::IDENTITY).distance(&edge) <= TOUCHING;
            touches = touches || Shape::segment(edge.a, edge.b).is_ok_and(is_near);
        });
        touches
    }

    /// If the engine refuses the new outline, the stone stays as it was.
    fn reshape(&mut self, stone: &Stone, outline: Outline) -> Option<()> {
        let outline = match stone.body {
            StoneBody::Terrain(part) => {
                let outline = within(MOST_TERRAIN_POINTS, outline);
                self.world.set_rock(part, &outline).ok().map(|()| outline)
            }
            StoneBody::Entity(id) => {
                let outline = within(MOST_BODY_POINTS, outline);
                self.world.set_outline(id, &outline).ok().map(|()| outline)
            }
        }?;

        if let StoneBody::Entity(id) = stone.body
            && stone.shape.movement() == Movement::Driven
        {
            // It goes on turning about the same point.
            _ = self.world.set_center_of_mass(id, Vec2::ZERO);
        }
        self.stones.set_outline(stone.id, outline);
        Some(())
    }

    fn add_terrain(&mut self, parent: &Stone, outline: Outline) {
        if parent.body.entity().is_none()
            && let Ok(part) = self.world.add_rock(&outline)
        {
            let shape = shape_of(&outline, Movement::Fixed, true);
            self.stones.add(
                StoneBody::Terrain(part),
                Origin::PartOf(parent.source),
                Arc::new(outline),
                shape,
            );
        }
    }

    fn remove_stone(&mut self, id: u32) {
        let Some(stone) = self.stones.remove(id) else {
            return;
        };
        match stone.body {
            StoneBody::Terrain(part) => _ = self.world.remove_rock(part),
            StoneBody::Entity(id) => {
                self.remove(id);
                self.world.remove(id);
            }
        }
    }

    fn limit_rubble(&mut self) {
        let held = self.cargo.map(|cargo| StoneBody::Entity(cargo.id));
        let rubble = self
            .stones
            .all
            .iter()
            .filter(|it| it.is_rubble && Some(it.body) != held);
        let oldest = rubble
            .rev()
            .skip(MAX_RUBBLE)
            .map(|it| (it.id, it.pose(&self.world).position));
        for (id, at) in Vec::from_iter(oldest) {
            self.remove_stone(id);
            self.announce(Happening::Crumbled, Kind::Rock, at);
        }
    }

    /// Whether the beam's rope is fastened in a stone.
    fn holds_tether(&self, stone: &Stone) -> bool {
        let cargo = self
            .cargo
            .filter(|it| stone.body == StoneBody::Entity(it.id));
        let tether = cargo.and_then(|it| self.world.joint(it.tether));
        tether.is_some_and(|it| holds(&stone.outline, it.anchors()[1]))
    }

    /// The joints that are fastened in a stone, and what stands on it.
    fn held_by(&self, stone: &Stone) -> Vec<Held> {
        if let Some(id) = stone.body.entity().filter(|_| stone.is_rubble) {
            let anchors = self
                .anchors_on(id)
                .into_iter()
                .filter(|&(_, at)| holds(&stone.outline, at));
            return anchors.map(|(index, at)| Held::Joint(index, at)).collect();
        }
        let mut held = self.made_joints_on(stone);
        let def = &self.level.blueprint().stones[usize::from(stone.source)];
        let wrap = self.world.planet().wrap();
        let fastenings = &self.level.blueprint().fastenings;
        // An anchor on the planet may be in any brittle terrain.
        let on_planet = fastenings
            .get(&None)
            .filter(|_| stone.body.entity().is_none());
        let own = fastenings.get(&Some(stone.source));
        let middle = def.origin + def.outline.bounds().center();
        for &fastening in own.into_iter().chain(on_planet).flatten() {
            held.extend(match fastening {
                Fastening::Anchor(index, at) => {
                    let handle = JointHandle::of_level(index);
                    let at = at + wrap.shift(middle, at) - def.origin;
                    self.joints
                        .contains_key(&handle)
                        .then_some(Held::Joint(handle, at))
                }
                Fastening::Foot(index, at) => {
                    let standing = self
                        .named
                        .get(&index)
                        .filter(|&&id| self.living(id).is_some());
                    standing.map(|&id| Held::Entity(id, at))
                }
            });
        }
        held.retain(|(Held::Joint(_, at) | Held::Entity(_, at))| holds(&stone.outline, *at));
        held
    }

    /// The joints that were made in play and may be fastened in a stone. The blueprint knows nothing of them.
    fn made_joints_on(&self, stone: &Stone) -> Vec<Held> {
        let (wrap, middle) = (self.world.planet().wrap(), stone.outline.bounds().center());
        let anchors = match stone.body.entity() {
            Some(id) => self.anchors_on(id),
            None => self
                .anchors_made_on_planet()
                .map(|(handle, at)| (handle, at + wrap.shift(middle, at)))
                .collect(),
        };
        let made = anchors.into_iter().filter(|(handle, _)| handle.is_made());
        made.map(|(handle, at)| Held::Joint(handle, at)).collect()
    }

    fn drop_unheld(&mut self, stone: &Stone, held: Vec<Held>) {
        for held in held {
            let (Held::Joint(_, at) | Held::Entity(_, at)) = held;
            let holds_it = |part: &Stone| holds(&part.outline, at);
            let is_still_held = match stone.body {
                StoneBody::Entity(_) => self.stones.with_body(stone.body).is_some_and(holds_it),
                StoneBody::Terrain(_) => {
                    self.stones.parts_of(stone.source).any(holds_it) || self.is_on_bedrock(at)
                }
            };
            if is_still_held {
                continue;
            }
            match held {
                Held::Joint(index, _) => _ = self.snap_joint(index, None),
                Held::Entity(id, _) => self.lose_footing(id),
            }
        }
    }

    fn is_on_bedrock(&self, point: Vec2) -> bool {
        let bedrock = self.level.bedrock();
        let mut is_near = bedrock.is_solid(point);
        bedrock.edges_near(Aabb::new(point, point).inflated(HOLDING), |edge| {
            is_near |= (edge.nearest(point) - point).length() <= HOLDING;
        });
        is_near
    }
}

fn holds(outline: &Outline, point: Vec2) -> bool {
    outline
        .project(point)
        .is_some_and(|it| it.distance <= HOLDING)
}

/// The outline, as little simplified as will bring it to this many points.
fn within(most_points: usize, mut outline: Outline) -> Outline {
    for tolerance in [0.02, 0.05, 0.1, 0.3, 1.0] {
        if outline.points().len() > most_points
            && let Some(simpler) = smoothed(&outline, tolerance)
        {
            outline = simpler;
        }
    }
    outline
}

/// The outline with fewer points, and no more area.
fn smoothed(outline: &Outline, tolerance: f32) -> Option<Outline> {
    let simpler = outline.simplified(tolerance).ok()?;
    if simpler.area() <= outline.area() {
        return Some(simpler);
    }
    // Its dents have been filled, so it is shrunk to make up for them.
    let (middle, scale) = (simpler.centroid(), (outline.area() / simpler.area()).sqrt());
    let points = simpler
        .points()
        .iter()
        .map(|&point| middle + (point - middle) * scale);
    Outline::new(&Vec::from_iter(points)).ok()
}
