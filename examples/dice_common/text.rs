//! Finds the expressions in a file, however an editor or a spreadsheet saved it.

/// UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes.into())
            .unwrap_or_else(|_| bytes.iter().copied().map(windows_1252).collect()),
    };
    // Old Windows tools end a file with Ctrl-Z.
    text.trim_end_matches('\x1a').replace("\r\n", "\n")
}

/// Where the code page differs from Latin-1, only its dashes matter to notation.
fn windows_1252(byte: u8) -> char {
    match byte {
        0x96 => '–',
        0x97 => '—',
        0x80..=0x9F => char::REPLACEMENT_CHARACTER,
        _ => byte.into(),
    }
}

/// The one cell of each line that has any, with its line number.
pub fn cells(text: &str) -> impl Iterator<Item = (usize, String)> {
    let is_note =
        |cell: &str| cell.starts_with('#') || (cell.starts_with("sep=") && cell.len() <= 5);
    let cells = (1..).zip(text.split(['\n', '\r']).map(cell));
    cells.filter(move |(_, cell)| !cell.is_empty() && !is_note(cell))
}

fn cell(line: &str) -> String {
    // Empty cells on either side, quoted or not, and byte-order marks from files that were joined.
    let is_padding = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}');
    let mut cell = line.trim_matches(is_padding);
    while let Some(rest) = [",\"\"", ";\"\"", "\t\"\""]
        .iter()
        .find_map(|empty| cell.strip_suffix(empty))
    {
        cell = rest.trim_matches(is_padding);
    }
    let cell = match unquote(cell) {
        Some(inner) => inner.replace("\"\"", "\""),
        None => cell.into(),
    };
    // A spreadsheet needs `="-1d4"` or `'-1d4` to take a cell as text.
    let text = cell
        .strip_prefix('=')
        .and_then(unquote)
        .or(cell.strip_prefix('\''));
    text.unwrap_or(&cell).trim().into()
}

fn unquote(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}
