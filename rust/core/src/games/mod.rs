//! The games, one folder each.

crate::any::register! { $
    alfred::Alfred,
    ezra::Ezra,
}
