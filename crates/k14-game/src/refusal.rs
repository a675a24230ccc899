/// Why the game would not do what a behaviour asked. It displays as the cause, and then any remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    /// A script's error is parted again at the semicolon.
    pub(crate) fn new(cause: impl AsRef<str>, remedy: impl AsRef<str>) -> Self {
        Self(format!("{}; {}", cause.as_ref(), remedy.as_ref()))
    }

    pub(crate) fn of_speed_for_fixed() -> Self {
        Self::new(
            "a fixed thing cannot be given a velocity or a spin",
            "move it with `set_position` and `set_angle`, or use a kind whose `movement` is `driven` or `free`",
        )
    }
}

impl From<k14_world::Error> for Refusal {
    fn from(error: k14_world::Error) -> Self {
        match error {
            // The engine has other words for fixed and driven.
            k14_world::Error::Physics(k14_world::PhysicsError::StaticBody) => {
                Self::of_speed_for_fixed()
            }
            other => Self(other.to_string()),
        }
    }
}
