//! A simulation as a whole: its settings, its clock, its lists, and the order in which its parts
//! are put back together.

use k14_geom::Wrap;

use super::colliders::{self, ShapeTable};
use super::error::{LoadError, require};
use super::values::{blank_body, check_slots, restore_arena, store_free};
use super::{bodies, contacts, format_1 as stored, joints, proxies};
use crate::awake::Awake;

use crate::error::check;
use crate::mass::Tally;
use crate::pace::Pace;
use crate::scene::Scene;
use crate::settings::Settings;
use crate::simulation::Simulation;

/// It leaves room to count on for ever.
const MAX_STEP_COUNT: u64 = u64::MAX / 2;

pub(super) fn store(simulation: &Simulation) -> stored::Simulation {
    let Simulation {
        scene,
        contacts,
        tallies,
        edited_bodies,
        edited_proxies,
        // Scratch space.
        bouncer: _,
        solver: _,
        sweeper: _,
        islands: _,
    } = simulation;
    let Scene {
        settings,
        bodies,
        colliders,
        joints,
        joint_graph,
        ignored_bodies,
        ignored_colliders,
        broadphase,
        awake,
        pace,
        step_count,
        strained,
        // The processor's.
        level: _,
    } = scene;
    let Awake {
        bodies: stepped,
        changed,
        disturbed,
        // From the bodies.
        kinematic: _,
        joints: _,
        put_to_sleep: _,
    } = awake;

    let mut shapes = ShapeTable::default();
    let store_body = |(index, body)| {
        let own = scene.colliders_of(index);
        let own = own.map(|collider| colliders::store(scene, collider, &mut shapes));
        bodies::store(
            bodies.key(index),
            body,
            &tallies[index as usize],
            own.collect(),
        )
    };
    let stored_bodies = bodies.iter().map(store_body).collect();
    let store_joint = |edge| {
        let index = joint_graph[edge];
        joints::store(joints.key(index), &joints[index])
    };
    let (removed_proxies, free_proxies) = proxies::store_others(broadphase);
    let (contacts, events) = contacts::store(contacts);
    stored::Simulation {
        settings: store_settings(*settings),
        clock: store_clock(*pace, *step_count),
        shapes: shapes.shapes,
        bodies: stored_bodies,
        joints: joint_graph
            .oldest_first()
            .into_iter()
            .map(store_joint)
            .collect(),
        removed_proxies,
        free: stored::FreeSlots {
            bodies: store_free(bodies),
            colliders: store_free(colliders),
            joints: store_free(joints),
            proxies: free_proxies,
        },
        ignored_bodies: colliders::store_ignored(ignored_bodies, bodies),
        ignored_colliders: colliders::store_ignored(ignored_colliders, colliders),
        sleepers: bodies::store_rings(bodies),
        contacts,
        pending: stored::Pending {
            edited_bodies: edited_bodies.clone(),
            edited_proxies: edited_proxies.clone(),
            changed: changed.clone(),
            disturbed: disturbed.clone(),
            strained: strained.clone(),
        },
        events,
        stepped_bodies: stepped.members().to_vec(),
    }
}

pub(super) fn restore(saved: stored::Simulation) -> Result<Simulation, LoadError> {
    let mut simulation = Simulation::new(restore_settings(&saved.settings)?)?;
    let scene = &mut simulation.scene;
    restore_clock(scene, &saved.clock)?;
    simulation.tallies = restore_bodies(scene, &saved)?;
    restore_colliders(scene, &saved)?;
    joints::restore_all(scene, &saved)?;
    restore_awake(scene, &saved.stepped_bodies)?;
    simulation.contacts = contacts::restore(&saved, scene)?;

    let stored::Pending {
        edited_bodies,
        edited_proxies,
        changed,
        disturbed,
        strained,
    } = saved.pending;
    let lists = [
        &edited_bodies,
        &changed,
        disturbed.as_flattened(),
        &strained,
    ];
    check_slots(
        "its lists of bodies",
        &scene.bodies,
        lists.into_iter().flatten(),
    )?;
    check_slots("its edits", &scene.broadphase.proxies, &edited_proxies)?;
    scene.awake.changed = changed;
    scene.awake.disturbed = disturbed;
    scene.strained = strained;
    simulation.edited_bodies = edited_bodies;
    simulation.edited_proxies = edited_proxies;
    Ok(simulation)
}

/// Returns their tallies.
fn restore_bodies(scene: &mut Scene, saved: &stored::Simulation) -> Result<Vec<Tally>, LoadError> {
    let (mut used, mut tallies) = (Vec::new(), Vec::new());
    for it in &saved.bodies {
        let (body, tally) = bodies::restore(it)?;
        used.push((it.id.into(), body));
        tallies.push((it.id.index, tally));
    }
    let blank = blank_body()?;
    scene.bodies = restore_arena("its bodies", used, &saved.free.bodies, blank)?;
    bodies::restore_rings(&mut scene.bodies, &saved.sleepers)?;
    scene.ignored_bodies = colliders::restore_ignored(&saved.ignored_bodies, &scene.bodies)?;
    let mut by_index = vec![Tally::default(); scene.bodies.slot_count() as usize];
    for (index, tally) in tallies {
        by_index[index as usize] = tally;
    }
    Ok(by_index)
}

fn restore_colliders(scene: &mut Scene, saved: &stored::Simulation) -> Result<(), LoadError> {
    let shapes = saved
        .shapes
        .iter()
        .map(|it| colliders::restore_shape(it, &scene.settings));
    let shapes = shapes.collect::<Result<Vec<_>, _>>()?;
    let mut used = Vec::new();
    for body in &saved.bodies {
        for place in 0..body.colliders.len() {
            used.push(colliders::restore(body, place, &shapes)?);
        }
    }
    let blank = colliders::blank()?;
    scene.colliders = restore_arena("its colliders", used, &saved.free.colliders, blank.clone())?;
    scene.ignored_colliders =
        colliders::restore_ignored(&saved.ignored_colliders, &scene.colliders)?;
    scene.broadphase =
        proxies::restore(saved, &scene.bodies, &scene.colliders, &blank, scene.wrap())?;
    Ok(())
}

/// The rosters show what was `stepped` until they next settle.
fn restore_awake(scene: &mut Scene, stepped: &[u32]) -> Result<(), LoadError> {
    check_slots("its lists of bodies", &scene.bodies, stepped)?;
    for &body in stepped {
        scene.awake.bodies.set(body, true);
    }
    scene.awake.bodies.settle();
    for body in 0..scene.bodies.slot_count() {
        scene.review_motion(body);
        if scene.bodies[body].was_put_to_sleep {
            scene.awake.put_to_sleep.push(body);
        }
    }
    for (index, joint) in scene.joints.iter() {
        let bodies = joint.body_indices();
        let is_awake = bodies.iter().any(|&body| scene.bodies[body].is_moving());
        scene.awake.joints.set(index, is_awake);
    }
    Ok(())
}

fn store_settings(settings: Settings) -> stored::Settings {
    let Settings {
        gravity,
        wrap,
        substeps,
        sleeping,
        bounce_threshold,
    } = settings;
    stored::Settings {
        gravity: gravity.into(),
        wrap: wrap.period().map(|period| [wrap.start(), period]),
        substeps,
        sleeping,
        bounce_threshold,
    }
}

fn restore_settings(it: &stored::Settings) -> Result<Settings, LoadError> {
    let wrap = it.wrap.map(|[start, period]| Wrap::new(start, period));
    Ok(Settings {
        gravity: it.gravity.into(),
        wrap: wrap.transpose()?.unwrap_or(Wrap::NONE),
        substeps: it.substeps,
        sleeping: it.sleeping,
        bounce_threshold: it.bounce_threshold,
    })
}

fn store_clock(pace: Pace, step_count: u64) -> stored::Clock {
    let Pace {
        dt,
        usual_substep,
        // From the settings.
        least_substeps: _,
        // Each step begins by working these out.
        is_steady: _,
        warmth: _,
        trust: _,
        set_kept: _,
        brief_set_kept: _,
    } = pace;
    stored::Clock {
        step_count,
        dt,
        usual_substep,
    }
}

fn restore_clock(scene: &mut Scene, it: &stored::Clock) -> Result<(), LoadError> {
    require(it.step_count <= MAX_STEP_COUNT, "its count of steps")?;
    let is_valid = (1e-6..=1.0).contains(&it.dt);
    check("the last step", it.dt, is_valid, "from 1e-6 to 1 second")?;
    let is_valid = (0.0..=1.0).contains(&it.usual_substep);
    check(
        "a substep",
        it.usual_substep,
        is_valid,
        "from 0 to 1 second",
    )?;
    scene.step_count = it.step_count;
    scene.pace.dt = it.dt;
    scene.pace.usual_substep = it.usual_substep;
    Ok(())
}
