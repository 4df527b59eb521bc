//! Makes `{:>10}` work on a `Display` that writes several pieces.

use core::fmt::{self, Alignment, Arguments, Formatter, Write};

/// Writes `text` at the formatter's width, to the left unless it says otherwise.
pub(crate) fn pad(f: &mut Formatter<'_>, text: Arguments<'_>) -> fmt::Result {
    struct Length(usize);

    impl Write for Length {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            self.0 += piece.chars().count();
            Ok(())
        }
    }

    let Some(width) = f.width() else {
        return f.write_fmt(text);
    };
    let mut length = Length(0);
    length.write_fmt(text)?;
    let padding = width.saturating_sub(length.0);
    let before = match f.align() {
        Some(Alignment::Left) | None => 0,
        Some(Alignment::Center) => padding / 2,
        Some(Alignment::Right) => padding,
    };
    let fill = f.fill();
    (0..before).try_for_each(|_| f.write_char(fill))?;
    f.write_fmt(text)?;
    (before..padding).try_for_each(|_| f.write_char(fill))
}
