use std::ops::Range;

/// Something wrong in a level. Its texts are free of control characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}; {remedy}")]
#[non_exhaustive]
pub struct Fault {
    /// The bytes of the level's text that it is about.
    pub span: Range<usize>,
    /// The line that they start on, from 1.
    pub line: usize,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub remedy: String,
}

/// Why a level cannot be read. It displays a fault a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
#[non_exhaustive]
pub struct LevelError {
    /// Every fault, in order of place. There is at least one.
    pub faults: Vec<Fault>,
}

impl LevelError {
    /// The error that these faults make, unless there are none.
    pub fn of(faults: Vec<Fault>) -> Option<Self> {
        (!faults.is_empty()).then_some(Self { faults })
    }
}
