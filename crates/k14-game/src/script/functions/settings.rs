//! The maps of settings that some functions take.

use rhai::Map;

use crate::refusal::Refusal;
use crate::script::call::{Answer, spend, thrown};
use crate::text::nearest_word;

/// Comparing a misspelt word with each of a few, in operations.
const SUGGESTION_COST: u32 = 500;

/// `whose` is as in "a joint".
pub(in crate::script) fn check_key(key: &str, known: &[&str], whose: &str) -> Result<(), Refusal> {
    if known.contains(&key) {
        return Ok(());
    }
    let cause = format!("{whose} has no setting `{key:.40}`");
    Err(Refusal::new(
        cause,
        nearest_word(key, known.iter().copied()),
    ))
}

pub(super) fn check_keys(settings: &Map, known: &[&str], whose: &str) -> Answer<()> {
    settings
        .keys()
        .try_for_each(|key| spelt(check_key(key, known, whose)))
}

/// Charges for the advice that comes with a word that means nothing, since a script may catch that and go on.
pub(super) fn spelt<T>(meaning: Result<T, Refusal>) -> Answer<T> {
    meaning.or_else(|refusal| spend(SUGGESTION_COST).and(Err(thrown(refusal))))
}
