//! Words that are written out in a call of one of the game's functions, and so can be checked without running it.

use rhai::{Expr, FnCallExpr};

use super::advice::unfound;
use super::call::Miss;
use super::functions::{check_key, directing, drawing, joints, look_up, not_a};
use crate::blueprint::Named;
use crate::level::Level;
use crate::program::Flaw;

/// What a word has to be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    /// The id of what `find` may give.
    Thing,
    Door,
    Joint,
    Sound,
    Colour,
    KindOfJoint,
    SettingOfJoint,
    SettingOfShape,
}

/// The words in a call, if it is to the game's function of that name.
pub(super) fn words_in(call: &FnCallExpr) -> Vec<(Sort, String)> {
    let text = |sort, expr: Option<&Expr>| match expr? {
        Expr::StringConstant(text, _) => Some((sort, text.to_string())),
        _ => None,
    };
    let (first, last) = (call.args.first(), call.args.last());
    let settings = match last {
        Some(Expr::Map(map, _)) => &map.0[..],
        _ => &[],
    };
    let keys = |sort| {
        settings
            .iter()
            .map(move |(key, _)| (sort, key.name.to_string()))
    };
    match call.name.as_str() {
        "find" => Vec::from_iter(text(Sort::Thing, first)),
        "open" => Vec::from_iter(text(Sort::Door, first)),
        "drive" | "travel" | "snap" => Vec::from_iter(text(Sort::Joint, first)),
        "play" => Vec::from_iter(text(Sort::Sound, first)),
        "fasten" => keys(Sort::SettingOfJoint)
            .chain(text(Sort::KindOfJoint, first))
            .collect(),
        "draw_circle" | "draw_line" | "draw_polygon" => {
            let colour = settings.iter().find(|(key, _)| key.name == "colour");
            let colour = colour.map(|(_, value)| value).or(last);
            keys(Sort::SettingOfShape)
                .chain(text(Sort::Colour, colour))
                .collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn flaw_in(sort: Sort, word: &str, level: &Level) -> Option<Flaw> {
    let named = || look_up(&level.blueprint().ids, word);
    let refusal = match sort {
        Sort::Thing => match named() {
            // Brittle rock is let by, since it may come loose.
            Ok(Named::PlainRock(_)) => return Some(unfound(Miss::FixedRock)),
            Ok(Named::Joint(_)) => return Some(unfound(Miss::Joint)),
            other => other.err(),
        },
        Sort::Door => match named() {
            Ok(_) if level.links().find(&word.to_lowercase()).is_none() => {
                Some(not_a("door", word))
            }
            other => other.err(),
        },
        Sort::Joint => match named() {
            Ok(Named::Joint(_)) => None,
            Ok(_) => Some(not_a("joint", word)),
            Err(unknown) => Some(unknown),
        },
        Sort::Sound => directing::sound_named(word).err(),
        Sort::Colour => drawing::colour_named(word).err(),
        Sort::KindOfJoint => joints::kind_named(word).err(),
        Sort::SettingOfJoint => check_key(word, joints::SETTINGS, "a joint").err(),
        Sort::SettingOfShape => check_key(word, drawing::SETTINGS, "a shape").err(),
    };
    let words = refusal?.to_string();
    let (cause, remedy) = words.rsplit_once("; ")?;
    Some(Flaw::new(cause, remedy))
}
