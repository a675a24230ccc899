use k14_geom::Vec2;

use crate::arena::Key;
use crate::error::{check, check_not_negative, check_positive, check_vector};
use crate::{BodyId, Error, Settings};

/// Names a joint. It goes stale when the joint or either of its bodies is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointId(pub(crate) Key);

/// A distance joint to add between two bodies. They still collide with each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointDef {
    pub(crate) bodies: [BodyId; 2],
    pub(crate) anchors: [Vec2; 2],
    pub(crate) limits: Option<(f32, f32)>,
    pub(crate) spring: Option<Spring>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spring {
    pub length: f32,
    pub hertz: f32,
    pub damping_ratio: f32,
}

impl JointDef {
    /// Holds the anchors exactly `length` apart.
    pub fn rod(a: BodyId, b: BodyId, length: f32) -> Self {
        Self::rope(a, b, length, length)
    }

    /// Keeps the anchors from `least` to `greatest` apart, and is slack in between.
    pub fn rope(a: BodyId, b: BodyId, least: f32, greatest: f32) -> Self {
        Self {
            bodies: [a, b],
            anchors: [Vec2::ZERO; 2],
            limits: Some((least, greatest)),
            spring: None,
        }
    }

    /// Draws the anchors towards `length` apart, swinging `hertz` times a second whatever the masses. A damping ratio
    /// of 0 swings for ever, and 1 settles without overshoot.
    pub fn spring(a: BodyId, b: BodyId, length: f32, hertz: f32, damping_ratio: f32) -> Self {
        Self {
            bodies: [a, b],
            anchors: [Vec2::ZERO; 2],
            limits: None,
            spring: Some(Spring {
                length,
                hertz,
                damping_ratio,
            }),
        }
    }

    /// Sets the least and greatest length, which lets a spring have hard stops.
    pub fn limits(self, least: f32, greatest: f32) -> Self {
        Self {
            limits: Some((least, greatest)),
            ..self
        }
    }

    /// Sets where it is fixed to each body, in that body's frame. It is fixed to their origins otherwise.
    pub fn anchors(self, on_a: Vec2, on_b: Vec2) -> Self {
        Self {
            anchors: [on_a, on_b],
            ..self
        }
    }

    pub(crate) fn check(&self, settings: &Settings) -> Result<(), Error> {
        self.anchors
            .into_iter()
            .try_for_each(|anchor| check_vector("anchor", anchor))?;
        if let Some((least, greatest)) = self.limits {
            check_positive("length", greatest)?;
            check(
                "least length",
                least,
                (0.0..=greatest).contains(&least),
                "from 0 to the greatest length",
            )?;
            settings.check_span("the joint", greatest)?;
        }
        if let Some(Spring {
            length,
            hertz,
            damping_ratio,
        }) = self.spring
        {
            check_positive("length", length)?;
            check_not_negative("hertz", hertz)?;
            check_not_negative("damping ratio", damping_ratio)?;
            settings.check_span("the joint", length)?;
        }
        if self.bodies[0] == self.bodies[1] {
            Err(Error::SameBody)
        } else {
            Ok(())
        }
    }
}

/// A joint, as [`Simulation::joint`](crate::Simulation::joint) shows it.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    pub(crate) def: JointDef,
    pub(crate) tension: f32,
}

impl Joint {
    /// The two bodies.
    pub fn bodies(&self) -> [BodyId; 2] {
        self.def.bodies
    }

    /// Where it is fixed to each, in that body's frame.
    pub fn anchors(&self) -> [Vec2; 2] {
        self.def.anchors
    }

    /// The force that it pulled with at the end of the last step, in newtons; negative when pushing.
    pub fn tension(&self) -> f32 {
        self.tension
    }

    #[inline]
    pub(crate) fn body_indices(&self) -> [u32; 2] {
        self.def.bodies.map(|body| body.0.index)
    }
}
