//! Charting the planet as it now is.
//!
//! What is at rest is an obstacle, and what moves, or is only pausing, is left off the chart, to be got past by timing.

use std::collections::BTreeSet;

use k14_geom::{Segment, Vec2};
use k14_world::{Entity, Movement};

use crate::autopilot::grid::Grid;
use crate::autopilot::navigator::Navigator;
use crate::blueprint::Motion;
use crate::frame::JointKind;
use crate::game::Game;
use crate::kind::Kind;
use crate::kinds;
use crate::level::LinkId;
use crate::random::digest;
use crate::state::Actor;
use crate::stone::StoneBody;

/// Slower than this, in m/s and rad/s, a driven thing is at rest; and a loose one, which is safe to nudge.
const STILL: f32 = 0.02;
const NEARLY_STILL: f32 = 0.6;
/// The chart is drawn again once something has moved this many metres or degrees, or has lost this many m².
const PLACE_STEP: f32 = 0.5;
const ANGLE_STEP: f32 = 6.0;
const AREA_STEP: f32 = 1.5;
/// What turns about a hinge is taken to fill this many metres round it.
const HUB_RADIUS: f32 = 0.5;
/// Drawing a chart takes about as long as searching this part of its cells.
const DRAWING_PER_SEARCH: usize = 8;

/// The level's stones that may be dug through, by index.
pub(super) type Diggable = BTreeSet<u16>;

#[derive(Debug)]
pub(super) struct Survey {
    pub navigator: Navigator,
    bedrock: Grid,
    /// The doors that have a switch, which the pilot opens as it comes to them.
    switched: BTreeSet<LinkId>,
    /// A digest of what is on the chart.
    charted: Option<u64>,
    /// Searched on earlier charts.
    earlier_cells: usize,
}

impl Survey {
    pub fn new(game: &Game, haste: f32) -> Self {
        let bedrock = Grid::of_bedrock(game.level());
        let switches = game
            .level()
            .entities()
            .iter()
            .filter(|it| it.kind == Kind::Switch);
        Self {
            navigator: Navigator::over(game, bedrock.clone(), Vec2::ZERO, haste),
            bedrock,
            switched: switches.map(|switch| switch.link_id).collect(),
            charted: None,
            earlier_cells: 0,
        }
    }

    pub fn cells_searched(&self) -> usize {
        self.earlier_cells + self.navigator.cells_searched
    }

    /// Draws the chart again, if it is out of date.
    pub fn update(&mut self, game: &Game, diggable: &Diggable) {
        let state = game.state();
        // It cannot shoot while the beam holds cargo.
        let diggable = if state.cargo.is_some() {
            &Diggable::new()
        } else {
            diggable
        };
        let obstacles = Vec::from_iter(
            state
                .actors
                .iter()
                .filter_map(|it| Some((it, self.as_obstacle(game, it, diggable)?))),
        );
        let orb = state
            .orb
            .filter(|_| !state.is_carrying())
            .and_then(|id| game.world().entity(id));
        let orb = orb.map_or(Vec2::ZERO, |orb| orb.pose.position);

        let steps = |value: f32, step: f32| (value / step).round() as i32 as u32;
        let place = |point: Vec2| point.to_array().map(|it| steps(it, PLACE_STEP));
        let poses = obstacles.iter().flat_map(|(actor, it)| {
            let [x, y] = place(it.pose.position);
            [
                actor.id.number(),
                x,
                y,
                steps(it.pose.rotation.angle().to_degrees(), ANGLE_STEP),
            ]
        });
        let brittle = state.stones.all.iter().filter(|it| it.shape.is_brittle());
        let areas = brittle.flat_map(|it| [it.id, steps(it.outline.area(), AREA_STEP)]);
        let sum = digest(
            poses
                .chain(areas)
                .chain(place(orb))
                .chain(diggable.iter().map(|&it| it.into())),
        );
        if self.charted.replace(sum) == Some(sum) {
            return;
        }

        let mut grid = self.bedrock.clone();
        for (actor, entity) in obstacles {
            let shapes = game
                .world()
                .collider(actor.id)
                .into_iter()
                .flat_map(|it| it.shapes());
            shapes.for_each(|shape| grid.block_shape(shape, entity.pose, Some(actor.kind)));
        }
        chart_stones(&mut grid, game, diggable);
        self.chart_doors_and_beams(&mut grid, game);
        self.earlier_cells = self.cells_searched() + grid.len() / DRAWING_PER_SEARCH;
        self.navigator = Navigator::over(game, grid, orb, self.navigator.haste);
    }

    fn as_obstacle(&self, game: &Game, actor: &Actor, diggable: &Diggable) -> Option<Entity> {
        let (state, entity) = (game.state(), game.world().entity(actor.id)?);
        let is_exempt = match actor.kind {
            Kind::Ship | Kind::Orb | Kind::Bullet | Kind::Drone => true,
            Kind::Door => self.is_switched(game, actor),
            Kind::Rock => state
                .stones
                .with_body(StoneBody::Entity(actor.id))
                .is_some_and(|it| {
                    diggable.contains(&it.source) || it.shape.movement() == Movement::Driven
                }),
            _ => false,
        };
        let slow = if entity.movement == Movement::Free {
            NEARLY_STILL
        } else {
            STILL
        };
        let is_held = state.cargo.is_some_and(|cargo| cargo.id == actor.id);
        let is_solid = game
            .world()
            .collider(actor.id)
            .is_some_and(|it| !it.is_sensor());
        let is_at_rest = entity.velocity.length() < slow && entity.spin.abs() < 0.3 * slow;
        (is_solid && is_at_rest && !is_exempt && !is_held).then_some(entity)
    }

    fn is_switched(&self, game: &Game, door: &Actor) -> bool {
        door.placement.is_some_and(|index| {
            self.switched
                .contains(&game.level().placement(index).link_id)
        })
    }

    fn chart_doors_and_beams(&self, grid: &mut Grid, game: &Game) {
        for actor in &game.state().actors {
            let Some(index) = actor.placement else {
                continue;
            };
            let placement = game.level().placement(index);
            if let Some(outline) = placement
                .outline
                .as_ref()
                .filter(|_| self.is_switched(game, actor))
            {
                let at = placement.pose.position;
                for edge in outline.boundary().segments() {
                    grid.mark_doorway(Segment::new(edge.a + at, edge.b + at), index);
                }
            }
            if let Some(def) = kinds::def_of(actor.kind)
                && game.state().carrier_of(actor.id).is_none()
                && let Some(barrier) = (def.barrier)(placement, game.world())
            {
                grid.block(barrier, 0.0, Some(actor.kind));
            }
        }
    }
}

/// Brittle terrain, what may be dug, and the hubs of what turns.
fn chart_stones(grid: &mut Grid, game: &Game, diggable: &Diggable) {
    let (state, world) = (game.state(), game.world());
    for stone in &state.stones.all {
        let pose = stone.pose(world);
        let body = stone.body.entity().and_then(|id| world.entity(id));
        if diggable.contains(&stone.source) {
            if body.is_none_or(|it| it.velocity.length() < NEARLY_STILL) {
                grid.mark_for_digging(&stone.outline, pose);
            }
        } else if body.is_none() {
            stone
                .outline
                .boundary()
                .segments()
                .for_each(|edge| grid.block(edge, 0.0, None));
        } else if let Motion::Driven { patrol, .. } =
            &game.level().blueprint().stones[usize::from(stone.source)].motion
            && patrol.is_still()
            && !stone.is_rubble
            && let Some(edge) = stone
                .outline
                .project(Vec2::ZERO)
                .filter(|it| it.distance < 0.0)
        {
            grid.block(
                Segment::new(pose.position, pose.position),
                -edge.distance,
                Some(Kind::Rock),
            );
        }
    }
    for (_, span) in state.joints_of_kind(JointKind::Hinge) {
        grid.block(span, HUB_RADIUS, Some(Kind::Rock));
    }
}
