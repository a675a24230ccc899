//! Joints: where each is fixed, and the forces that it keeps. `joint_kinds` has their parameters.

use k14_geom::Rotation;

use super::error::{LoadError, require};
use super::values::*;
use super::{format_1 as stored, joint_kinds};
use crate::arena::Key;
use crate::body::BodyId;
use crate::error::check;
use crate::joint::kinds::{JointForces, JointKind};
use crate::joint::{BlockForces, DistanceForces, Fixing, Joint, JointDef, Misfit, Reaction};
use crate::scene::Scene;

pub(super) fn store(key: Key, joint: &Joint) -> stored::Joint {
    let Joint {
        bodies,
        fixing:
            Fixing {
                anchors,
                reference,
                breaking_force,
                breaking_torque,
            },
        forces,
        reaction: Reaction {
            force,
            torque,
            motor,
        },
        rough_angle,
        kind,
        collides,
        user_data,
        // Only the order of a body's joints reaches a result, and the list keeps that.
        edge: _,
    } = *joint;
    stored::Joint {
        id: key.into(),
        bodies: bodies.map(BodyId::index),
        anchors: anchors.map(Into::into),
        reference: reference.x_axis().into(),
        breaking_force,
        breaking_torque,
        collides,
        user_data,
        kind: joint_kinds::store(kind),
        forces: store_forces(forces),
        reaction: stored::Reaction {
            force: force.into(),
            torque,
            motor,
        },
        rough_angle,
    }
}

/// The scene has its bodies already.
pub(super) fn restore_all(scene: &mut Scene, saved: &stored::Simulation) -> Result<(), LoadError> {
    let mut used = Vec::with_capacity(saved.joints.len());
    for it in &saved.joints {
        let mut joint = restore(it, scene)?;
        joint.edge = Some(scene.joint_graph.add(it.bodies, it.id.index));
        let [a, b] = it.bodies;
        scene.bodies[a].joint_count += 1;
        scene.bodies[b].joint_count += u32::from(a != b);
        used.push((it.id.into(), joint));
    }
    let (id, body) = (BodyId::from_bits(0), blank_body()?);
    let blank = Joint::new(&JointDef::weld(id, id), [&body; 2], scene.wrap());
    scene.joints = restore_arena("its joints", used, &saved.free.joints, blank)?;
    Ok(())
}

fn restore(it: &stored::Joint, scene: &Scene) -> Result<Joint, LoadError> {
    let exists = |&body: &u32| holds(&scene.bodies, body);
    require(it.bodies.iter().all(exists), "a joint's bodies")?;
    let kind = joint_kinds::restore(&it.kind)?;
    kind.check(&scene.settings)?;
    for limit in [it.breaking_force, it.breaking_torque] {
        check("what breaks a joint", limit, limit > 0.0, "above 0")?;
    }
    let [on_a, on_b] = it.anchors.map(|it| measure_vector("a joint's anchor", it));
    Ok(Joint {
        bodies: it.bodies.map(|body| BodyId(scene.bodies.key(body))),
        fixing: Fixing {
            anchors: [on_a?, on_b?],
            reference: Rotation::from_x_axis(it.reference.into())?,
            breaking_force: it.breaking_force,
            breaking_torque: it.breaking_torque,
        },
        forces: restore_forces(it.forces, &kind)?,
        reaction: Reaction {
            force: finite_vector("a joint's force", it.reaction.force)?,
            torque: finite("a joint's torque", it.reaction.torque)?,
            motor: finite("a motor's effort", it.reaction.motor)?,
        },
        rough_angle: finite("a joint's angle", it.rough_angle)?,
        kind,
        collides: it.collides,
        user_data: it.user_data,
        edge: None,
    })
}

fn store_forces(forces: JointForces) -> stored::JointForces {
    match forces {
        JointForces::Distance(DistanceForces {
            tension,
            sway,
            set,
            bias_rate,
            spring_set,
            stretch,
        }) => stored::JointForces::Distance {
            tension,
            sway,
            set,
            bias_rate,
            spring_set,
            stretch,
        },
        JointForces::Hinge(block)
        | JointForces::Slider(block)
        | JointForces::Weld(block)
        | JointForces::Wheel(block)
        | JointForces::Motor(block)
        | JointForces::Drag(block) => {
            let BlockForces {
                linear,
                moments,
                strain,
                strain_per_newton,
                set:
                    Misfit {
                        linear: linear_set,
                        angular: angular_set,
                    },
            } = block;
            stored::JointForces::Block {
                linear: linear.into(),
                moments,
                strain,
                strain_per_newton,
                linear_set: linear_set.into(),
                angular_set,
            }
        }
    }
}

fn restore_forces(forces: stored::JointForces, kind: &JointKind) -> Result<JointForces, LoadError> {
    const MISMATCH: LoadError = LoadError::Inconsistent("a joint's kind");
    const FORCE: &str = "a joint's force";
    const STATE: &str = "a joint's state";
    match forces {
        stored::JointForces::Distance {
            tension,
            sway,
            set,
            bias_rate,
            spring_set,
            stretch,
        } => {
            let forces = JointForces::Distance(DistanceForces {
                tension: finite(FORCE, tension)?,
                sway: number(STATE, sway)?,
                set: number(STATE, set)?,
                bias_rate: number(STATE, bias_rate)?,
                spring_set: number(STATE, spring_set)?,
                stretch: number(STATE, stretch)?,
            });
            let is_match = matches!(kind, JointKind::Distance(_));
            is_match.then_some(forces).ok_or(MISMATCH)
        }
        stored::JointForces::Block {
            linear,
            moments: [on_a, on_b],
            strain,
            strain_per_newton,
            linear_set,
            angular_set,
        } => {
            let block = BlockForces {
                linear: finite_vector(FORCE, linear)?,
                moments: [finite(FORCE, on_a)?, finite(FORCE, on_b)?],
                strain: finite(STATE, strain)?,
                strain_per_newton: finite(STATE, strain_per_newton)?,
                set: Misfit {
                    linear: measure_vector(STATE, linear_set)?,
                    angular: measure(STATE, angular_set)?,
                },
            };
            match kind {
                JointKind::Distance(_) => Err(MISMATCH),
                JointKind::Hinge(_) => Ok(JointForces::Hinge(block)),
                JointKind::Slider(_) => Ok(JointForces::Slider(block)),
                JointKind::Weld(_) => Ok(JointForces::Weld(block)),
                JointKind::Wheel(_) => Ok(JointForces::Wheel(block)),
                JointKind::Motor(_) => Ok(JointForces::Motor(block)),
                JointKind::Drag(_) => Ok(JointForces::Drag(block)),
            }
        }
    }
}
