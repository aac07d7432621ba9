//! The serde formats that saves are tested in.

use std::error::Error;

use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Json,
    Ron,
    Toml,
    Postcard,
    Bincode,
    MessagePack,
    NamedMessagePack,
}

impl Format {
    pub const ALL: [Self; 7] = [
        Self::Json,
        Self::Ron,
        Self::Toml,
        Self::Postcard,
        Self::Bincode,
        Self::MessagePack,
        Self::NamedMessagePack,
    ];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Ron => "ron",
            Self::Toml => "toml",
            Self::Postcard => "postcard",
            Self::Bincode => "bincode",
            Self::MessagePack => "msgpack",
            Self::NamedMessagePack => "named.msgpack",
        }
    }

    pub fn write(self, value: &impl Serialize) -> Result<Vec<u8>, Box<dyn Error>> {
        Ok(match self {
            Self::Json => serde_json::to_vec(value)?,
            Self::Ron => ron::to_string(value)?.into(),
            Self::Toml => toml::to_string(value)?.into(),
            Self::Postcard => postcard::to_allocvec(value).map_err(|fault| fault.to_string())?,
            Self::Bincode => bincode::serde::encode_to_vec(value, bincode::config::standard())?,
            Self::MessagePack => rmp_serde::to_vec(value)?,
            Self::NamedMessagePack => rmp_serde::to_vec_named(value)?,
        })
    }

    pub fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, Box<dyn Error>> {
        Ok(match self {
            Self::Json => serde_json::from_slice(bytes)?,
            Self::Ron => ron::de::from_bytes(bytes)?,
            Self::Toml => toml::from_str(str::from_utf8(bytes)?)?,
            Self::Postcard => postcard::from_bytes(bytes).map_err(|fault| fault.to_string())?,
            Self::Bincode => {
                bincode::serde::decode_from_slice(bytes, bincode::config::standard())?.0
            }
            Self::MessagePack | Self::NamedMessagePack => rmp_serde::from_slice(bytes)?,
        })
    }
}
