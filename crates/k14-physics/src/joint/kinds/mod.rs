//! The table of the kinds of joint. Nothing else lists them.

mod distance;
mod drag;
mod hinge;
mod motor;
mod slider;
mod weld;
mod wheel;

pub use super::drive::{JointDrive, JointLimits, JointMotor, JointSpring};
use super::frame::JointFrame;
use super::traits::{Forces, Freedoms, Kind, Misfit};
use crate::constraint::Substep;
use crate::error::Error;
use crate::pace::Pace;
use crate::settings::Settings;
use crate::strain::Strain;
#[cfg(feature = "serde")]
pub(crate) use distance::DistanceForces;

/// Makes, from the table below, the enums that hold any kind and the code that goes from those to
/// each kind's own.
macro_rules! joint_kinds {
    ($($(#[$doc:meta])+ $variant:ident($module:ident::$type:ident),)+) => {
        $(pub use $module::$type;)+

        /// What a joint does, with its parameters. Each kind's type converts to this.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        #[repr(u32)] // The tag first, in the line that a small kind is in.
        pub enum JointKind {
            $($(#[$doc])+ $variant($type),)+
        }

        /// The [`Kind::Forces`] of any kind.
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum JointForces {
            $($variant(<$type as Kind>::Forces),)+
        }

        /// Numbers the kinds in the table's order.
        enum KindIndex {
            $($variant,)+
        }

        impl JointKind {
            pub(crate) const COUNT: usize = [$(KindIndex::$variant),+].len();

            /// One value for each kind, in order of [`index`](Self::index).
            pub(crate) fn make_each<M: MakeForKind>() -> [M; Self::COUNT] {
                [$(M::make::<$type>()),+]
            }

            #[inline]
            pub(crate) fn index(&self) -> usize {
                match self {
                    $(Self::$variant(_) => KindIndex::$variant as usize,)+
                }
            }

            pub(crate) fn check(&self, settings: &Settings) -> Result<(), Error> {
                match self {
                    $(Self::$variant(joint) => joint.check(settings),)+
                }
            }

            pub(crate) fn stored_energy(&self, forces: &JointForces, frame: &JointFrame<'_>, substep: &Substep) -> Option<f32> {
                match self {
                    $(Self::$variant(joint) => {
                        let (_, forces) = <$type>::from_any(self, forces)?;
                        joint.stored_energy(forces, frame, substep)
                    })+
                }
            }

            pub(crate) fn collides(&self) -> bool {
                match self {
                    $(Self::$variant(_) => <$type as Kind>::COLLIDES,)+
                }
            }

            pub(crate) fn freedoms(&self) -> Freedoms {
                match self {
                    $(Self::$variant(joint) => joint.freedoms(),)+
                }
            }

            pub(crate) fn no_forces(&self) -> JointForces {
                match self {
                    $(Self::$variant(_) => JointForces::$variant(Default::default()),)+
                }
            }
        }

        impl JointForces {
            /// That of its kind.
            #[inline(always)]
            pub(crate) fn index(&self) -> usize {
                match self {
                    $(Self::$variant(_) => KindIndex::$variant as usize,)+
                }
            }

            pub(crate) fn strain(&self, foreseen: f32, pace: &Pace) -> Strain {
                match self {
                    $(Self::$variant(forces) => forces.strain(foreseen, pace),)+
                }
            }

            pub(crate) fn take_up_set(&mut self, misfit: Misfit, stiffening: f32) {
                match self {
                    $(Self::$variant(forces) => forces.take_up_set(misfit, stiffening),)+
                }
            }

            #[inline(always)]
            pub(crate) fn may_flutter(&self) -> bool {
                match self {
                    $(Self::$variant(forces) => forces.may_flutter(),)+
                }
            }

            pub(crate) fn tension(&self) -> f32 {
                match self {
                    $(Self::$variant(forces) => forces.tension(),)+
                }
            }
        }

        $(
            impl From<$type> for JointKind {
                fn from(joint: $type) -> Self {
                    Self::$variant(joint)
                }
            }

            impl TryFrom<JointKind> for $type {
                type Error = Error;

                fn try_from(kind: JointKind) -> Result<Self, Error> {
                    match kind {
                        JointKind::$variant(joint) => Ok(joint),
                        _ => Err(Error::WrongKind(stringify!($type))),
                    }
                }
            }

            impl ListedKind for $type {
                #[inline(always)]
                fn from_any<'a>(
                    kind: &'a JointKind,
                    forces: &'a JointForces,
                ) -> Option<(&'a Self, &'a Self::Forces)> {
                    match (kind, forces) {
                        (JointKind::$variant(joint), JointForces::$variant(forces)) => Some((joint, forces)),
                        _ => None,
                    }
                }

                #[inline(always)]
                fn forces_in(forces: &mut JointForces) -> Option<&mut Self::Forces> {
                    match forces {
                        JointForces::$variant(forces) => Some(forces),
                        _ => None,
                    }
                }
            }
        )+
    };
}

// Kinds are solved in this order, so a new one goes last and changes no scene that does without it.
joint_kinds! {
    /// A rod, a rope or a spring.
    Distance(distance::DistanceJoint),
    /// A pin that the bodies turn about.
    Hinge(hinge::HingeJoint),
    /// A line that one body slides along.
    Slider(slider::SliderJoint),
    /// A bond that holds the bodies as they stand.
    Weld(weld::WeldJoint),
    /// A sprung and driven wheel.
    Wheel(wheel::WheelJoint),
    /// Steering of one body relative to another, with limited strength.
    Motor(motor::MotorJoint),
    /// A pull towards a point.
    Drag(drag::DragJoint),
}

/// A kind that is in the table.
pub(crate) trait ListedKind: Kind {
    /// A joint's parameters and forces, if it is of this kind.
    fn from_any<'a>(
        kind: &'a JointKind,
        forces: &'a JointForces,
    ) -> Option<(&'a Self, &'a Self::Forces)>;

    fn forces_in(forces: &mut JointForces) -> Option<&mut Self::Forces>;
}

/// Something of which there is one for each kind.
pub(crate) trait MakeForKind {
    fn make<K: ListedKind>() -> Self;
}
