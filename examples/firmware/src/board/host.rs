//! An ordinary program, whose output the boards must match.

use std::fmt;
use std::io::{Write, stdout};
use std::process::ExitCode;

pub struct Console;

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        stdout().write_all(text.as_bytes()).map_err(|_| fmt::Error)
    }
}

pub fn main() -> ExitCode {
    crate::report().into()
}
