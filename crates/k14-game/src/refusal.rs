/// Why the game would not do what a behaviour asked. It displays as the cause, and then any remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    /// A script's error is parted again at the semicolon.
    pub(crate) fn new(cause: impl AsRef<str>, remedy: impl AsRef<str>) -> Self {
        Self(format!("{}; {}", cause.as_ref(), remedy.as_ref()))
    }
}

impl From<k14_world::Error> for Refusal {
    fn from(error: k14_world::Error) -> Self {
        Self(error.to_string())
    }
}
