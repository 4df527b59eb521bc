//! Reads vector files, failing on anything missing or malformed.

use serde_json::Value;
use std::path::PathBuf;

/// `$SEEDROLL_VECTORS`, or else the vectors in the repository.
pub fn folder() -> PathBuf {
    std::env::var_os("SEEDROLL_VECTORS").map_or_else(
        || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/vectors"),
        PathBuf::from,
    )
}

/// Calls `check` on each row of `<area>/<stem>.jsonl`, and names the row that fails.
pub fn for_each_row(area: &str, stem: &str, mut check: impl FnMut(&Value)) {
    let path = folder().join(area).join(format!("{stem}.jsonl"));
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
    assert!(!text.trim().is_empty(), "{} has no rows", path.display());
    for (index, line) in text.lines().enumerate() {
        let _blame = BlameOnPanic(format!("{}:{}", path.display(), index + 1));
        check(&serde_json::from_str(line).expect("a row is JSON"));
    }
}

struct BlameOnPanic(String);

impl Drop for BlameOnPanic {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in the row at {}", self.0);
        }
    }
}

/// Typed access to the parts of a row.
pub trait Field {
    /// The named field. Unlike indexing, this tells a missing field from `null`.
    fn at(&self, name: &str) -> &Value;
    /// A JSON integer, or a string of `0x` and hex digits.
    fn int<T: TryFrom<i128>>(&self) -> T;
    fn text(&self) -> &str;
    fn flag(&self) -> bool;
    fn list(&self) -> &[Value];
    /// `None` for `null`.
    fn optional(&self) -> Option<&Value>;

    fn ints<T: TryFrom<i128>>(&self) -> Vec<T> {
        self.list().iter().map(Field::int).collect()
    }
}

impl Field for Value {
    fn at(&self, name: &str) -> &Value {
        self.get(name)
            .unwrap_or_else(|| panic!("no field `{name}`"))
    }

    fn int<T: TryFrom<i128>>(&self) -> T {
        let hex = || i128::from_str_radix(self.as_str()?.strip_prefix("0x")?, 16).ok();
        self.as_number()
            .and_then(serde_json::Number::as_i128)
            .or_else(hex)
            .and_then(|wide| T::try_from(wide).ok())
            .unwrap_or_else(|| panic!("{self} is not a {}", std::any::type_name::<T>()))
    }

    fn text(&self) -> &str {
        self.as_str()
            .unwrap_or_else(|| panic!("{self} is not a string"))
    }

    fn flag(&self) -> bool {
        self.as_bool()
            .unwrap_or_else(|| panic!("{self} is not a boolean"))
    }

    fn list(&self) -> &[Value] {
        self.as_array()
            .unwrap_or_else(|| panic!("{self} is not a list"))
    }

    fn optional(&self) -> Option<&Value> {
        (!self.is_null()).then_some(self)
    }
}
