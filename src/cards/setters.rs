//! The builder methods that only set a public field, whose own documentation says the rest.

/// Each row is the field, the method's parameter, and the value that is stored.
macro_rules! setters {
    ($($field:ident($value:ident: $type:ty) = $stored:expr;)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](#structfield.", stringify!($field), ").")]
        #[must_use]
        pub fn $field(self, $value: $type) -> Self {
            Self { $field: $stored, ..self }
        }
    )*};
}
pub(crate) use setters;

/// Converts each of `values`.
pub(crate) fn all<T>(values: impl IntoIterator<Item = impl Into<T>>) -> Vec<T> {
    values.into_iter().map(Into::into).collect()
}
