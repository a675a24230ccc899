//! [`Context`], as scripts see it. docs/scripting.md lists these; keep the two in step.

use k14_geom::{Angle, Pose, Vec2};
use k14_world::{Categories, Collision, EntityId, Projectile, Target};
use rhai::{Array, Dynamic, Engine, INT, Map};

use super::engine::{Outcome, spend, spend_spawn, with_game};
use super::maths::{angle, number};
use crate::level::nearest_word;
use crate::{Context, Happening, Input, Kind, Placement, Ticks, behaviours};

/// What a peek or a raycast takes from the budget of operations, and each thing that a peek sees.
const QUERY_COST: u32 = 50;
const SIGHTING_COST: u32 = 10;
/// How far a script may look, in metres.
const MAX_REACH: f32 = 1000.0;

fn map<const N: usize>(fields: [(&str, Dynamic); N]) -> Dynamic {
    fields
        .into_iter()
        .map(|(name, value)| (name.into(), value))
        .collect::<Map>()
        .into()
}

fn optional<T: Clone + Send + Sync + 'static>(value: Option<T>) -> Dynamic {
    value.map_or(Dynamic::UNIT, Dynamic::from)
}

fn kind_name(cx: &Context<'_>, target: Target) -> Dynamic {
    let name = target.entity().map_or(Some("surface"), |id| {
        cx.kind_of(id).map(|kind| cx.state.level.name_of(kind))
    });
    optional(name.map(String::from))
}

fn bits(categories: Categories) -> Dynamic {
    INT::from(categories.bits()).into()
}

fn attempt<T>(work: impl FnOnce(&mut Context<'_>) -> Result<T, k14_world::Error>) -> Outcome<T> {
    with_game(work).map_err(|error| error.to_string().into())
}

fn begin_query(reach: f32) -> Outcome<()> {
    spend(QUERY_COST);
    if reach <= MAX_REACH {
        Ok(())
    } else {
        Err(format!("a peek or a ray may reach {MAX_REACH} m at most, not {reach}").into())
    }
}

pub(super) fn describe_collision(cx: &Context<'_>, hit: &Collision) -> Dynamic {
    map([
        ("entity", optional(hit.other.entity())),
        ("kind", kind_name(cx, hit.other)),
        ("category", bits(hit.other_categories)),
        (
            "fired_by",
            hit.other_source.map_or(Dynamic::UNIT, |source| {
                kind_name(cx, Target::Entity(source))
            }),
        ),
        ("point", Dynamic::from(hit.point)),
        ("normal", Dynamic::from(hit.normal)),
        ("solid", hit.is_solid.into()),
    ])
}

fn peek(
    from: Vec2,
    heading: Dynamic,
    fov: Dynamic,
    distance: Dynamic,
    mask: INT,
) -> Outcome<Array> {
    let (heading, fov, distance) = (angle(&heading)?, angle(&fov)?, number(&distance)?);
    begin_query(distance)?;
    attempt(|cx| {
        let seen = cx.peek_for(
            Categories::from_bits(mask as u32),
            from,
            heading,
            fov,
            distance,
        )?;
        spend(SIGHTING_COST * seen.len() as u32);
        let describe = |seen: &k14_world::Sighting| {
            let (entity, kind) = (
                Dynamic::from(seen.entity),
                kind_name(cx, Target::Entity(seen.entity)),
            );
            map([
                ("entity", entity),
                ("kind", kind),
                ("category", bits(seen.categories)),
                ("offset", Dynamic::from(seen.offset)),
                ("distance", seen.distance.into()),
            ])
        };
        // rhai counts every field towards the limit on a map's size.
        Ok(seen.iter().take(48).map(describe).collect())
    })
}

fn raycast(from: Vec2, to: Vec2, mask: INT) -> Outcome<Dynamic> {
    begin_query((to - from).length())?;
    Ok(with_game(|cx| {
        let hit = cx.raycast(from, to, Categories::from_bits(mask as u32));
        map([
            ("hit", hit.is_some().into()),
            ("point", Dynamic::from(hit.map_or(to, |hit| hit.point))),
            (
                "normal",
                Dynamic::from(hit.map_or(Vec2::ZERO, |hit| hit.normal)),
            ),
            ("entity", optional(hit.and_then(|hit| hit.target.entity()))),
            (
                "kind",
                hit.map_or(Dynamic::UNIT, |hit| kind_name(cx, hit.target)),
            ),
            (
                "category",
                bits(hit.map_or(Categories::NONE, |hit| hit.categories)),
            ),
        ])
    }))
}

fn fire(heading: Dynamic, speed: Dynamic, seconds: Dynamic) -> Outcome<EntityId> {
    let (shot, life) = (
        Projectile::new(angle(&heading)?, number(&speed)?),
        Ticks::from_seconds(number(&seconds)?),
    );
    spend_spawn()?;
    attempt(|cx| cx.fire(shot, life))
}

fn spawn(name: &str, at: Vec2, heading: Dynamic) -> Outcome<EntityId> {
    let (pose, level) = (
        Pose::new(at, angle(&heading)?),
        with_game(|cx| cx.state.level.clone()),
    );
    let custom = (0..)
        .zip(level.kinds())
        .filter(|(_, kind)| Kind::built_in(&kind.name).is_none())
        .map(|(index, _)| Kind::Custom(index));
    let kinds = custom.chain([
        Kind::Fuel,
        Kind::Turret,
        Kind::Reactor,
        Kind::Laser,
        Kind::Checkpoint,
    ]);
    let Some(kind) = kinds.clone().find(|&kind| level.name_of(kind) == name) else {
        return Err(format!(
            "it cannot spawn `{name}`; {}",
            nearest_word(name, kinds.map(|kind| level.name_of(kind)))
        )
        .into());
    };
    spend_spawn()?;
    let (def, behaviour) = behaviours::create(&level, &Placement::new(kind, pose));
    attempt(|cx| {
        cx.check_room()
            .and_then(|()| cx.state.spawn(kind, def.pose(pose), behaviour))
    })
}

fn is_held(name: &str) -> Outcome<bool> {
    let (_, button) = Input::NAMED
        .into_iter()
        .find(|(known, _)| *known == name)
        .ok_or_else(|| format!("there is no button `{name}`"))?;
    Ok(with_game(|cx| cx.input().has(button)))
}

fn set_signal(name: &str, value: Dynamic) -> Outcome<()> {
    let value = value.as_bool().map(f32::from).or_else(|_| number(&value))?;
    if name.len() > 80 {
        return Err("a signal's name may be 80 bytes long at most".into());
    }
    with_game(|cx| cx.set_signal(name, value));
    Ok(())
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<EntityId>("entity")
        .register_fn("==", |a: EntityId, b: EntityId| a == b)
        .register_fn("!=", |a: EntityId, b: EntityId| a != b)
        .register_fn("to_string", |id: &mut EntityId| {
            format!("entity {}", id.number())
        });
    register_own_body(engine);
    register_looking(engine);
    register_acting(engine);
}

fn register_own_body(engine: &mut Engine) {
    engine
        .register_fn("me", || with_game(|cx| cx.id()))
        .register_fn("position", || with_game(|cx| cx.pose().position))
        .register_fn("velocity", || with_game(|cx| cx.velocity()))
        .register_fn("angle", || {
            with_game(|cx| cx.pose().rotation.angle().to_degrees())
        })
        .register_fn("set_position", |position: Vec2| {
            attempt(|cx| {
                cx.set_pose(Pose {
                    position,
                    ..cx.pose()
                })
            })
        })
        .register_fn("set_angle", |to: Dynamic| {
            angle(&to).and_then(|to| attempt(|cx| cx.set_pose(Pose::new(cx.pose().position, to))))
        })
        .register_fn("set_velocity", |velocity: Vec2| {
            attempt(|cx| cx.set_velocity(velocity))
        })
        .register_fn("set_spin", |rate: Dynamic| {
            angle(&rate).and_then(|rate| attempt(|cx| cx.set_spin(rate.to_radians())))
        })
        .register_fn("push", |force: Vec2| attempt(|cx| cx.apply_force(force)))
        .register_fn("show_aim", |aim: Dynamic| {
            angle(&aim).map(|aim| with_game(|cx| cx.appearance().aim = aim.normalized()))
        })
        .register_fn("show_glow", |glow: Dynamic| {
            number(&glow).map(|glow| with_game(|cx| cx.appearance().glow = glow.clamp(0.0, 1.0)))
        })
        .register_fn("show_line", |line: Vec2| {
            with_game(|cx| {
                cx.appearance().line = if line.length() <= MAX_REACH {
                    line
                } else {
                    Vec2::ZERO
                }
            })
        })
        .register_fn("show_active", |active: bool| {
            with_game(|cx| cx.appearance().active = active)
        })
        .register_fn("show_thrust", |thrusting: bool| {
            with_game(|cx| cx.appearance().thrusting = thrusting)
        });
}

fn register_looking(engine: &mut Engine) {
    engine
        .register_fn("now", || with_game(|cx| INT::from(cx.now().0)))
        .register_fn("held", is_held)
        .register_fn("random", || with_game(|cx| cx.random()))
        .register_fn("gravity", || with_game(|cx| cx.gravity()))
        .register_fn("fuel", || with_game(|cx| cx.fuel()))
        .register_fn("signal", |name: &str| with_game(|cx| cx.signal(name)))
        .register_fn("ship", || optional(with_game(|cx| cx.ship())))
        .register_fn("alive", |id: Dynamic| {
            id.try_cast::<EntityId>()
                .is_some_and(|id| with_game(|cx| cx.entity(id).is_some()))
        })
        .register_fn("position", |id: EntityId| {
            optional(with_game(|cx| cx.entity(id)).map(|entity| entity.pose.position))
        })
        .register_fn("velocity", |id: EntityId| {
            optional(with_game(|cx| cx.entity(id)).map(|entity| entity.velocity))
        })
        .register_fn("kind", |id: EntityId| {
            with_game(|cx| kind_name(cx, Target::Entity(id)))
        })
        .register_fn("offset", |from: Vec2, to: Vec2| {
            with_game(|cx| cx.offset(from, to))
        })
        .register_fn("offset_to", |id: EntityId| {
            optional(with_game(|cx| cx.offset_to(id)))
        })
        .register_fn("joined", |a: EntityId, b: EntityId| {
            with_game(|cx| cx.are_joined(a, b))
        })
        .register_fn("peek", peek)
        .register_fn(
            "peek",
            |from: Vec2, heading: Dynamic, fov: Dynamic, distance: Dynamic| {
                peek(from, heading, fov, distance, -1)
            },
        )
        .register_fn("raycast", raycast);
}

fn register_acting(engine: &mut Engine) {
    engine
        .register_fn("fire", fire)
        .register_fn("create", spawn)
        .register_fn("create", |name: &str, at: Vec2| {
            spawn(name, at, Angle::ZERO.to_degrees().into())
        })
        .register_fn("join", |a: EntityId, b: EntityId, length: Dynamic| {
            let length = spend_spawn().and(number(&length))?;
            attempt(|cx| cx.join(a, b, length))
        })
        .register_fn("unjoin", |a: EntityId, b: EntityId| {
            with_game(|cx| cx.unjoin(a, b))
        })
        .register_fn("kill", |id: EntityId| with_game(|cx| cx.kill(id)))
        .register_fn("remove", |id: EntityId| with_game(|cx| cx.remove(id)))
        .register_fn("score", |points: Dynamic| {
            number(&points).map(|points| with_game(|cx| cx.score(points as u32)))
        })
        .register_fn("add_fuel", |amount: Dynamic| {
            number(&amount).map(|amount| with_game(|cx| cx.add_fuel(amount)))
        })
        .register_fn("set_signal", set_signal)
        .register_fn("announce", || {
            spend_spawn().map(|()| with_game(|cx| cx.announce(Happening::Activated)))
        })
        .register_fn("set_checkpoint", || with_game(|cx| cx.set_checkpoint()))
        .register_fn("start_meltdown", |seconds: Dynamic| {
            number(&seconds)
                .map(|seconds| with_game(|cx| cx.start_meltdown(Ticks::from_seconds(seconds))))
        });
}
