//! Reads and writes records without harming the input or reading without end.

use crate::common::Outcome;
use seedroll::pokemon::storage::{Format, RecordError};
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;

pub struct Input {
    pub bytes: Vec<u8>,
    #[cfg_attr(not(unix), allow(dead_code))]
    metadata: Metadata,
}

impl Input {
    pub fn read(path: &Path) -> Outcome<Self> {
        let input =
            Self::read_start(path).map_err(|error| format!("cannot read {path:?}: {error}"))?;
        if input.bytes.len() <= Format::MAX_SIZE {
            return Ok(input);
        }
        // Pipes and devices have no length.
        Err(match usize::try_from(input.metadata.len()) {
            Ok(size) if size > Format::MAX_SIZE => format!("{path:?}: {}", RecordError::Size(size)),
            _ => format!("{path:?}: wrong size: more than {} bytes", Format::MAX_SIZE),
        }
        .into())
    }

    /// Reads at most one byte more than any record has.
    fn read_start(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let (metadata, mut bytes) = (file.metadata()?, Vec::new());
        file.take(Format::MAX_SIZE as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(Self { bytes, metadata })
    }

    /// Whether `path` leads to the input, by any spelling or link.
    #[cfg(unix)]
    pub fn is_at(&self, path: &Path) -> bool {
        use std::os::unix::fs::MetadataExt;
        let identity = |metadata: &Metadata| (metadata.dev(), metadata.ino());
        fs::metadata(path).is_ok_and(|other| identity(&other) == identity(&self.metadata))
    }

    /// Here the standard library cannot tell a hard link from a copy, so both count as the input.
    #[cfg(not(unix))]
    pub fn is_at(&self, path: &Path) -> bool {
        Self::read_start(path).is_ok_and(|other| other.bytes == self.bytes)
    }
}

/// Truncates last, so that a failed write in place does not leave an empty file.
pub fn write(path: &Path, bytes: &[u8]) -> Outcome {
    let write = || -> io::Result<()> {
        let mut options = fs::OpenOptions::new();
        let mut file = options
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        file.write_all(bytes)?;
        if file.metadata()?.is_file() {
            file.set_len(bytes.len() as u64)?;
        }
        Ok(())
    };
    write().map_err(|error| format!("cannot write {path:?}: {error}").into())
}
