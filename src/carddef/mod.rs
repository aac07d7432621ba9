//! Card definitions.
