use rhai::Engine;

use crate::schema::Format;

/// One overload of a function that scripts can call.
pub(in crate::script) struct Function {
    pub name: &'static str,
    /// The level format that brought it.
    pub since: Format,
    /// Gives it to an engine, under a name.
    pub register: fn(&mut Engine, &str),
}

/// A [`Function`], from its format's constant, its name, and anything that rhai can register.
macro_rules! function {
    ($since:ident, $name:literal, $body:expr) => {
        Function {
            name: $name,
            since: $crate::schema::Format::$since,
            register: |engine, name| {
                engine.register_fn(name, $body);
            },
        }
    };
}
pub(in crate::script) use function;
