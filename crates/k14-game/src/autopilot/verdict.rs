use crate::input::Input;

/// How the search stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SearchState {
    /// It has got this part of the way, from 0 to 1.
    Searching(f32),
    /// These inputs win, from the game that it was given.
    Won(Vec<Input>),
    /// There is no point in going on.
    Hopeless,
}
