//! The ways in which a command ends badly, and their exit statuses.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use spoils::Code;

use crate::output::{self, findings};

const INPUT_HAS_ERRORS: u8 = 1;
const WRONG_USAGE: u8 = 2;

pub enum Failure {
    /// The input has errors, or a file cannot be read.
    Input(spoils::Error),
    /// The input has errors, which have been shown.
    AlreadyShown,
    /// An option names something that does not exist.
    Argument(spoils::Error),
    /// The arguments do not go together, or a file cannot be written.
    Usage(String),
    /// Standard output failed.
    Output(io::Error),
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    pub fn unreadable(path: &Path, why: &io::Error) -> Self {
        Self::Usage(format!("cannot read {}: {why}", path.display()))
    }

    /// Says what went wrong, on standard error.
    pub fn report(self) -> ExitCode {
        ExitCode::from(match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            Self::AlreadyShown => INPUT_HAS_ERRORS,
            Self::Input(error) => {
                findings::warn(error.diagnostics());
                if error.code() == Code::Io { WRONG_USAGE } else { INPUT_HAS_ERRORS }
            }
            Self::Argument(error) => {
                findings::warn(error.diagnostics());
                WRONG_USAGE
            }
            Self::Usage(message) => {
                output::error(&message);
                WRONG_USAGE
            }
            Self::Output(error) => {
                output::error(&format!("cannot write the output: {error}"));
                WRONG_USAGE
            }
        })
    }
}

impl From<spoils::Error> for Failure {
    fn from(error: spoils::Error) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
