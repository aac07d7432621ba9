//! How cards and sets go through serde.

/// Implements `Serialize` for a struct, given each field's key and when to leave the field out.
///
/// Only text formats leave fields out. Most binary formats know a field by its position alone, so
/// there every field is written, and the list must have the order of the struct. Serde's own
/// `skip_serializing_if` cannot tell the two apart.
///
/// `and blank "key"` is for a last key that is only read. Binary formats get it as an empty text.
macro_rules! serialize_fields {
    (
        $type:ty as $name:literal { $($field:ident: $key:literal $(unless $is_blank:path)?,)* }
        $(and blank $blank_key:literal)?
    ) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;

                // A field that the list forgets does not compile.
                let Self { $($field),* } = self;
                let is_text = to.is_human_readable();
                let blank_keys: &[&'static str] = if is_text { &[] } else { &[$($blank_key)?] };
                let count = [$(true $(&& !(is_text && $is_blank($field)))?),*]
                    .into_iter()
                    .filter(|&is_written| is_written)
                    .count();
                let mut fields = to.serialize_struct($name, count + blank_keys.len())?;
                $(
                    if true $(&& !(is_text && $is_blank($field)))? {
                        fields.serialize_field($key, $field)?;
                    }
                )*
                for key in blank_keys {
                    fields.serialize_field(key, "")?;
                }
                fields.end()
            }
        }
    };
}
pub(super) use serialize_fields;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Implements serde for a type through its `Display` and `FromStr`. `$read_text` gets the text.
macro_rules! serde_as_text {
    ($type:ty, $read_text:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let text: String = $read_text(from)?;
                text.parse().map_err(|fault: crate::diagnostic::Diagnostic| {
                    let help = fault.help().map(|help| format!("; {help}")).unwrap_or_default();
                    serde::de::Error::custom(format_args!("{}{help}", fault.message()))
                })
            }
        }
    };
}
pub(super) use serde_as_text;
