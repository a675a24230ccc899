//! The parameters of each kind of joint.

use super::error::{LoadError, require};
use super::format_1 as stored;
use crate::joint::kinds::*;
use crate::joint::{Axis, Tether};

pub(super) fn store(kind: JointKind) -> stored::JointKind {
    use stored::JointKind as Stored;
    match kind {
        JointKind::Distance(DistanceJoint { drive }) => Stored::Distance(store_drive(drive)),
        JointKind::Hinge(HingeJoint { drive }) => Stored::Hinge(store_drive(drive)),
        JointKind::Slider(SliderJoint {
            axis: Axis(axis),
            drive,
        }) => Stored::Slider {
            axis: axis.into(),
            drive: store_drive(drive),
        },
        JointKind::Weld(WeldJoint { linear, angular }) => Stored::Weld {
            linear: linear.map(store_spring),
            angular: angular.map(store_spring),
        },
        JointKind::Wheel(WheelJoint {
            axis: Axis(axis),
            suspension,
            axle,
        }) => Stored::Wheel {
            axis: axis.into(),
            suspension: store_drive(suspension),
            axle: store_drive(axle),
        },
        JointKind::Motor(MotorJoint {
            tether:
                Tether {
                    motor,
                    spring,
                    max_spring_force,
                },
            turning,
            max_spring_torque,
        }) => Stored::Motor {
            motor: motor.map(store_motor),
            spring: spring.map(store_spring),
            max_spring_force,
            turning: store_drive(turning),
            max_spring_torque,
        },
        JointKind::Drag(DragJoint { spring, max_force }) => Stored::Drag {
            spring: store_spring(spring),
            max_force,
        },
    }
}

/// What a definition could get wrong is left for [`JointKind::check`].
pub(super) fn restore(kind: &stored::JointKind) -> Result<JointKind, LoadError> {
    use stored::JointKind as Stored;
    Ok(match *kind {
        Stored::Distance(drive) => JointKind::Distance(DistanceJoint {
            drive: restore_drive(drive),
        }),
        Stored::Hinge(drive) => JointKind::Hinge(HingeJoint {
            drive: restore_drive(drive),
        }),
        Stored::Slider { axis, drive } => JointKind::Slider(SliderJoint {
            axis: Axis(axis.into()),
            drive: restore_drive(drive),
        }),
        Stored::Weld { linear, angular } => {
            let rests_as_welded = linear.is_none_or(|it| it.rest == [0.0; 2])
                && angular.is_none_or(|it| it.rest == 0.0);
            require(rests_as_welded, "a weld's springs")?;
            JointKind::Weld(WeldJoint {
                linear: linear.map(restore_spring),
                angular: angular.map(restore_spring),
            })
        }
        Stored::Wheel {
            axis,
            suspension,
            axle,
        } => JointKind::Wheel(WheelJoint {
            axis: Axis(axis.into()),
            suspension: restore_drive(suspension),
            axle: restore_drive(axle),
        }),
        Stored::Motor {
            motor,
            spring,
            max_spring_force,
            turning,
            max_spring_torque,
        } => JointKind::Motor(MotorJoint {
            tether: Tether {
                motor: motor.map(restore_motor),
                spring: spring.map(restore_spring),
                max_spring_force,
            },
            turning: restore_drive(turning),
            max_spring_torque,
        }),
        Stored::Drag { spring, max_force } => JointKind::Drag(DragJoint {
            spring: restore_spring(spring),
            max_force,
        }),
    })
}

fn store_drive(drive: JointDrive) -> stored::Drive {
    let JointDrive {
        limits,
        spring,
        motor,
    } = drive;
    stored::Drive {
        limits: limits.map(|JointLimits { least, greatest }| [least, greatest]),
        spring: spring.map(store_spring),
        motor: motor.map(store_motor),
    }
}

fn restore_drive(it: stored::Drive) -> JointDrive {
    JointDrive {
        limits: (it.limits).map(|[least, greatest]| JointLimits { least, greatest }),
        spring: it.spring.map(restore_spring),
        motor: it.motor.map(restore_motor),
    }
}

fn store_spring<T>(spring: JointSpring<impl Into<T>>) -> stored::Spring<T> {
    let JointSpring {
        rest,
        hertz,
        damping_ratio,
    } = spring;
    stored::Spring {
        rest: rest.into(),
        hertz,
        damping_ratio,
    }
}

fn restore_spring<T>(it: stored::Spring<impl Into<T>>) -> JointSpring<T> {
    JointSpring {
        rest: it.rest.into(),
        hertz: it.hertz,
        damping_ratio: it.damping_ratio,
    }
}

fn store_motor<T>(JointMotor { speed, max_effort }: JointMotor<impl Into<T>>) -> stored::Motor<T> {
    stored::Motor {
        speed: speed.into(),
        max_effort,
    }
}

fn restore_motor<T>(it: stored::Motor<impl Into<T>>) -> JointMotor<T> {
    JointMotor {
        speed: it.speed.into(),
        max_effort: it.max_effort,
    }
}
