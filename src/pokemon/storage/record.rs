//! The fields of a stored Pokémon.

use super::{BlockOrder, Encoding, Format, RecordError, image::Image, species};
use crate::pokemon::{Ivs, Pid, Pokemon, TrainerId};
use core::fmt;

/// A stored Pokémon whose checksum has passed.
///
/// ```
/// use seedroll::pokemon::storage::{Encoding, Record, RecordError};
///
/// // An empty slot of generation 3 passes its checksum either way.
/// assert_eq!(Record::read(&[0; 80]), Err(RecordError::Ambiguous));
/// assert_eq!(Record::read_as(&[0; 80], Encoding::Encrypted)?.species(), None);
/// assert_eq!(Record::read(&[0; 81]), Err(RecordError::Size(81)));
/// # Ok::<(), RecordError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Record {
    pub(super) decrypted: Image,
    encoding: Encoding,
}

impl Record {
    /// Reads a record, whether it is encrypted or not.
    ///
    /// # Errors
    ///
    /// If the size is wrong, or unless exactly one reading passes the checksum. Both pass for about
    /// one generation 3 record in 20,000: use [`read_as`](Self::read_as) for those.
    pub fn read(bytes: &[u8]) -> Result<Self, RecordError> {
        let given = Image::new(bytes)?;
        let turned = given.turned(Encoding::Decrypted);
        let stored = given.stored_checksum();
        let (as_decrypted, as_encrypted) = (given.sum(), turned.sum());
        let (decrypted, encoding) = match (as_decrypted == stored, as_encrypted == stored) {
            (true, false) => (given, Encoding::Decrypted),
            (false, true) => (turned, Encoding::Encrypted),
            (true, true) => return Err(RecordError::Ambiguous),
            (false, false) => {
                return Err(RecordError::Checksum {
                    stored,
                    as_decrypted,
                    as_encrypted,
                });
            }
        };
        Ok(Self {
            decrypted,
            encoding,
        })
    }

    /// Reads a record that is known to be in `encoding`.
    ///
    /// # Errors
    ///
    /// If the size or the checksum is wrong.
    pub fn read_as(bytes: &[u8], encoding: Encoding) -> Result<Self, RecordError> {
        let given = Image::new(bytes)?;
        let decrypted = match encoding {
            Encoding::Decrypted => given,
            Encoding::Encrypted => given.turned(Encoding::Decrypted),
        };
        let (stored, computed) = (decrypted.stored_checksum(), decrypted.sum());
        if stored != computed {
            return Err(RecordError::ChecksumAs {
                encoding,
                stored,
                computed,
            });
        }
        Ok(Self {
            decrypted,
            encoding,
        })
    }

    /// Its generation and size.
    pub const fn format(&self) -> Format {
        self.decrypted.format
    }

    /// The encoding that it was read from.
    pub const fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Its checksum.
    pub const fn checksum(&self) -> u16 {
        self.decrypted.stored_checksum()
    }

    /// The order of its blocks when encrypted.
    pub const fn block_order(&self) -> BlockOrder {
        self.decrypted.block_order()
    }

    /// Its PID.
    pub const fn pid(&self) -> Pid {
        Pid::new(self.decrypted.pid())
    }

    /// Its IVs.
    pub const fn ivs(&self) -> Ivs {
        Ivs::from_packed(self.iv_word())
    }

    /// Its PID and IVs, which give its nature, Hidden Power and so on.
    pub const fn pokemon(&self) -> Pokemon {
        Pokemon::new(self.pid(), self.ivs())
    }

    /// The IDs of its original trainer.
    pub const fn trainer(&self) -> TrainerId {
        TrainerId::from_value(self.decrypted.u32_at(self.format().layout().trainer))
    }

    /// Its number in the National Pokédex, or `None` if its generation has no such species.
    pub fn species(&self) -> Option<u16> {
        species::national(self.format().generation(), self.stored_species())
    }

    /// The species number as stored. Generation 3 has its own numbers for Hoenn's species.
    pub const fn stored_species(&self) -> u16 {
        self.decrypted.u16_at(self.format().layout().blocks)
    }

    /// Whether it has yet to hatch.
    pub const fn is_egg(&self) -> bool {
        self.iv_word() >> 30 & 1 == 1
    }

    const fn iv_word(&self) -> u32 {
        self.decrypted.u32_at(self.format().layout().ivs)
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record")
            .field("format", &self.format())
            .field("encoding", &self.encoding)
            .field("stored_species", &self.stored_species())
            .field("pokemon", &self.pokemon())
            .field("trainer", &self.trainer())
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Record {
    fn format(&self, f: defmt::Formatter<'_>) {
        let (species, pokemon) = (self.stored_species(), self.pokemon());
        defmt::write!(f, "Record({}, {}, {})", self.format(), species, pokemon);
    }
}
