//! Cloning that reuses buffers, so that a rollback does not allocate.

/// Implements `Clone` field by field, so that `clone_from` reuses every buffer as a derived one
/// would not. Fields after the semicolon are scratch space, and are not copied.
macro_rules! clone_by_field {
    ($type:ident $(<$($param:ident),+>)? { $($field:ident),+ $(; $($scratch:ident),+)? }) => {
        impl$(<$($param: Clone),+>)? Clone for $type$(<$($param),+>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)+ $($($scratch: Default::default(),)+)? }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}
pub(crate) use clone_by_field;
