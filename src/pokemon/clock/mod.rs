//! The consoles' calendar and frame rates, from which the games take their seeds.

mod console;
mod date_time;
mod error;
mod year;

pub use console::Console;
pub use date_time::DateTime;
pub use error::DateTimeError;
pub use year::Year;
