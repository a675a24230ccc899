//! What every frame of a level shows, worked out once.

use std::collections::BTreeMap;
use std::sync::Arc;

use k14_geom::{Aabb, vec2};
use k14_world::Planet;

use crate::blueprint::StoneDef;
use crate::kind::Kind;
use crate::level::{CustomKind, Placement};
use crate::rock::{Rock, RockShape};
use crate::scenery::{Model, Pedestal};

// Lengths are in metres.
/// An orb has a pedestal if its centre is nearer than this to the ground.
const TALLEST_PEDESTAL: f32 = 1.3;
/// A map shows this much beside what is on it, and above the atmosphere.
const SIDE_MARGIN: f32 = 4.0;
const TOP_MARGIN: f32 = 2.0;
/// It leaves out this much of the 14 m that a planet's bounds reach under the lowest ground.
const BEDROCK_HIDDEN: f32 = 10.0;

/// The ground first, and then the plain rocks.
pub(super) fn rocks(planet: &Planet) -> Arc<[Rock]> {
    let chains = [planet.ground()].into_iter().chain(planet.rocks());
    (0..)
        .zip(chains)
        .map(|(id, chain)| {
            let shape = RockShape::new(id == 0, vec![chain.points().to_vec()]);
            Rock::new(id, Arc::new(shape))
        })
        .collect()
}

/// The surface, which is the middle half of the period, and whatever lies on the plain stretch
/// between its ends.
pub(super) fn focus(planet: &Planet, entities: &[Placement], stones: &[StoneDef]) -> Aabb {
    let whole = planet.bounds();
    let surface = Aabb::around(whole.center(), vec2(0.25 * whole.size().x, 0.0));
    let places = entities.iter().map(|placement| placement.pose.position);
    let corners = planet.rocks().iter().flat_map(|rock| rock.points());
    let corners_of = |stone: &StoneDef| {
        let bounds = stone.outline.bounds().translated(stone.origin);
        [bounds.min, bounds.max]
    };
    let things = places
        .chain(corners.copied())
        .chain(stones.iter().flat_map(corners_of));
    let area = surface.union(Aabb::of_points(
        things.map(|at| planet.wrap().normalize(at)),
    ));
    Aabb::new(
        vec2(area.min.x - SIDE_MARGIN, whole.min.y + BEDROCK_HIDDEN),
        vec2(area.max.x + SIDE_MARGIN, whole.max.y + TOP_MARGIN),
    )
}

pub(super) fn pedestals(planet: &Planet, entities: &[Placement]) -> Vec<Pedestal> {
    let pedestal_under = |orb: &Placement| {
        let position = orb.pose.position;
        let height = (planet.footing(position)?.point - position).length();
        (height < TALLEST_PEDESTAL).then(|| Pedestal {
            position,
            angle: orb.pose.rotation.angle(),
        })
    };
    let orbs = entities.iter().filter(|it| it.kind == Kind::Orb);
    orbs.filter_map(pedestal_under).collect()
}

pub(super) fn kind_models(kinds: &[CustomKind]) -> Vec<Model> {
    let model_of = |kind: &CustomKind| Model {
        look: kind.look,
        outline: kind.outline.clone(),
        colour: Some(kind.colour),
        ..Model::default()
    };
    kinds.iter().map(model_of).collect()
}

pub(super) fn placement_models(entities: &[Placement]) -> BTreeMap<u16, Model> {
    let mut models = BTreeMap::new();
    for (index, placement) in (0..).zip(entities) {
        let outline = placement.outline.as_ref();
        let model = Model {
            outline: outline.map_or(Vec::new(), |outline| outline.points().to_vec()),
            link: placement.link.clone(),
            link_number: (!placement.link.is_empty()).then(|| placement.link_id.number()),
            mass: placement.shown_mass(),
            ..Model::default()
        };
        if model != Model::default() {
            models.insert(index, model);
        }
    }
    models
}
