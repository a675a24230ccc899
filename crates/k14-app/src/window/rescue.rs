//! Saving the run from a callback of the system's, after which the process will not get another turn.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use crate::ui::App;

thread_local! {
    static APP: RefCell<Weak<RefCell<App>>> = const { RefCell::new(Weak::new()) };
}

pub fn watch_over(app: &Rc<RefCell<App>>) {
    APP.set(Rc::downgrade(app));
}

/// Closes the app, if this is its thread. Doing so twice is harmless.
pub fn save() {
    if let Some(app) = APP.with_borrow(Weak::upgrade)
        && let Ok(mut app) = app.try_borrow_mut()
    {
        app.close();
    }
}
