//! Words that are written out in a call of one of the game's functions, and so can be checked without running it.

use std::collections::BTreeMap;

use rhai::{Expr, FnCallExpr};

use super::functions::{check_key, directing, drawing, joints, look_up};
use crate::blueprint::Named;
use crate::program::Flaw;

/// What a word has to be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    Id,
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
        "find" | "open" | "drive" | "travel" | "snap" => Vec::from_iter(text(Sort::Id, first)),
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

pub(super) fn flaw_in(sort: Sort, word: &str, ids: &BTreeMap<String, Named>) -> Option<Flaw> {
    let refusal = match sort {
        Sort::Id => look_up(ids, word).err(),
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
