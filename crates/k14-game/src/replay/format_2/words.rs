//! The words on the screen. A film has an entry for them only when they change.

use std::sync::Arc;

use super::wire::{Reader, Writer};
use crate::frame::Frame;
use crate::text::caption_of;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Words {
    pub caption: Option<Arc<str>>,
    pub reason: Option<Arc<str>>,
}

impl Words {
    pub fn of(frame: &Frame) -> Self {
        Self {
            caption: frame.caption.clone(),
            reason: frame.reason.clone(),
        }
    }

    pub fn write(&self, out: &mut Writer) {
        out.put((self.caption.as_deref(), self.reason.as_deref()));
    }

    /// A stranger's film could have anything in it, so its words are made as safe as the game's are.
    pub fn read(from: &mut Reader<'_>) -> Option<Self> {
        let mut text = || Some(from.take::<Option<&str>>()?.map(|it| caption_of(it).into()));
        Some(Self {
            caption: text()?,
            reason: text()?,
        })
    }
}
