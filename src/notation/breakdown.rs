//! A roll with every die that went into it.

use super::error::Span;
use super::print::{DICE_MARK, Detail, Precedence, Printer};
use super::tree::Node;
use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

/// One result of an [`Expression`](super::Expression), with every die that went into it.
///
/// It prints as the expression with the dice after each term. That wording is for people, and may improve.
/// A precision is the most characters to print: `{:.2000}` fits a chat message, and keeps the total.
///
/// ```
/// use seedroll::{Mulberry32, notation::Expression};
///
/// let attack: Expression = "2d6kh1 + 3".parse()?;
/// let roll = attack.breakdown(&mut Mulberry32::new(1))?;
/// assert_eq!(roll.total(), 7);
/// assert!(roll.faces().eq([4, 1]));
/// assert_eq!(roll.to_string(), "2d6kh1 [4, 1 dropped] + 3 = 7");
/// assert_eq!(format!("{roll:.16}"), "2d6kh1 [4... = 7");
/// # Ok::<(), seedroll::notation::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Breakdown {
    total: i64,
    terms: Vec<RolledTerm>,
    /// The expression, with a mark where each term's dice go when it is printed.
    working: String,
}

impl Breakdown {
    pub(super) fn new(root: &Node, terms: Vec<RolledTerm>, total: i64) -> Self {
        let mut working = String::with_capacity(64);
        let mut printer = Printer {
            out: &mut working,
            detail: Detail::Rolls,
        };
        // Writing to a `String` cannot fail.
        let _ = printer.node(root, Precedence::Sum);
        Self {
            total,
            terms,
            working,
        }
    }

    /// The value of the expression.
    pub fn total(&self) -> i64 {
        self.total
    }

    /// Each dice term and group in the order rolled: left to right, inner before outer.
    pub fn terms(&self) -> &[RolledTerm] {
        &self.terms
    }

    /// Every face in the order drawn, whether or not it counted.
    pub fn faces(&self) -> impl DoubleEndedIterator<Item = i64> + Clone {
        let dice = self.terms.iter().flat_map(RolledTerm::dice);
        dice.filter(|die| die.origin != Origin::Member)
            .map(RolledDie::face)
    }

    fn print_working(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        let mut terms = self.terms.iter();
        for text in self.working.split(DICE_MARK) {
            out.write_str(text)?;
            if let Some(term) = terms.next() {
                write!(out, " {term}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ELLIPSIS: &str = "...";
        let (mut text, ending) = (String::new(), format!(" = {}", self.total));
        self.print_working(&mut text)?;
        let room = f.precision().map(|most| most.saturating_sub(ending.len()));
        if let Some(room) = room.filter(|&room| text.chars().count() > room) {
            let head = text.chars().take(room.saturating_sub(ELLIPSIS.len()));
            text = head.chain(ELLIPSIS.chars().take(room)).collect();
        }
        f.pad(&(text + &ending))
    }
}

/// The dice of one term, such as `4d6kh3`, or the members of one group. It prints as a list of them.
///
/// ```
/// use seedroll::{Mulberry32, notation::Expression};
///
/// let roll = Expression::parse("2d6[fire] + 3")?.breakdown(&mut Mulberry32::new(1))?;
/// let fire = &roll.terms()[0];
/// assert_eq!((fire.label(), fire.total()), (Some("fire"), 5));
/// assert_eq!(fire.to_string(), "[4, 1]");
/// # Ok::<(), seedroll::notation::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RolledTerm {
    pub(super) span: Span,
    pub(super) label: Option<Box<str>>,
    pub(super) dice: Vec<RolledDie>,
    pub(super) total: i64,
}

impl RolledTerm {
    /// The bytes of the parsed text that hold this term.
    pub fn span(&self) -> Range<usize> {
        self.span.range()
    }

    /// The label that follows the term, as typed: `fire` in `2d6[fire]`.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// Every die in the order drawn.
    pub fn dice(&self) -> &[RolledDie] {
        &self.dice
    }

    /// The sum of the dice's [scores](RolledDie::score).
    pub fn total(&self) -> i64 {
        self.total
    }
}

impl fmt::Display for RolledTerm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[")?;
        for (index, die) in self.dice.iter().enumerate() {
            if index > 0 {
                f.write_str(", ")?;
            }
            write!(f, "{die}")?;
        }
        f.write_str("]")
    }
}

/// Why a die was rolled.
///
/// ```
/// use seedroll::{Mulberry32, notation::{Expression, Origin}};
///
/// let roll = Expression::parse("2d6ro1")?.breakdown(&mut Mulberry32::new(1))?;
/// assert_eq!(roll.terms()[0].dice()[2].origin(), Origin::Reroll);
/// # Ok::<(), seedroll::notation::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Origin {
    /// It is one of the dice that the term starts with.
    Initial,
    /// Another die exploded.
    Explosion,
    /// It replaces another die.
    Reroll,
    /// It is not a die but the total of a group's member.
    Member,
}

/// What became of a die.
///
/// ```
/// use seedroll::{Mulberry32, notation::{Expression, Status}};
///
/// let roll = Expression::parse("2d6kh1")?.breakdown(&mut Mulberry32::new(1))?;
/// assert_eq!(roll.terms()[0].dice()[1].status(), Status::Dropped);
/// # Ok::<(), seedroll::notation::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Status {
    /// It stayed to the end, to be added or counted.
    Kept,
    /// A keep or a drop removed it.
    Dropped,
    /// Another die replaced it.
    Rerolled,
    /// A compounding explosion added it to the die that caused it.
    Merged,
}

/// One die of a [`RolledTerm`].
///
/// ```
/// use seedroll::{Mulberry32, notation::Expression};
///
/// let roll = Expression::parse("2d6min3cs>=4")?.breakdown(&mut Mulberry32::new(1))?;
/// let die = roll.terms()[0].dice()[1];
/// assert_eq!((die.face(), die.value(), die.score()), (1, 3, 0));
/// # Ok::<(), seedroll::notation::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct RolledDie {
    pub(super) face: i64,
    pub(super) value: i64,
    /// 1, 0 or -1, for a kept die of a term that counts.
    pub(super) counted_as: Option<i8>,
    pub(super) origin: Origin,
    pub(super) status: Status,
    pub(super) exploded: bool,
}

impl RolledDie {
    /// The face that came up.
    pub fn face(&self) -> i64 {
        self.face
    }

    /// The face after compounding, penetration, `min` and `max`.
    pub fn value(&self) -> i64 {
        self.value
    }

    /// What the die adds to its term: 0 unless it was kept, then its value, or 1, 0 or -1 in a count.
    pub fn score(&self) -> i64 {
        match self.status {
            Status::Kept => self.counted_as.map_or(self.value, i64::from),
            _ => 0,
        }
    }

    /// Why it was rolled.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// What became of it.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it caused another die to be added.
    pub fn exploded(&self) -> bool {
        self.exploded
    }
}

impl fmt::Display for RolledDie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.face)?;
        if self.exploded {
            f.write_str("!")?;
        }
        if self.value != self.face {
            write!(f, " as {}", self.value)?;
        }
        f.write_str(match (self.status, self.counted_as) {
            (Status::Dropped, _) => " dropped",
            (Status::Rerolled, _) => " rerolled",
            (Status::Merged, _) => " merged",
            (Status::Kept, Some(1)) => " success",
            (Status::Kept, Some(-1)) => " failure",
            (Status::Kept, _) => "",
        })
    }
}
