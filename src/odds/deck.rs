//! Cards, which are drawn without replacement.

use super::{Distribution, DistributionError, Pool};

/// A shuffled deck of cards, or a bag of tokens. What is drawn is not put back.
///
/// ```
/// use seedroll::odds::Deck;
///
/// let library = Deck::with_copies([("land", 24), ("spell", 36)])?;
/// let lands = library.deal(7)?.count(|&card| card == "land")?;
/// assert_eq!(lands.probability(&0).reduced().to_string(), "2108/97527");
/// # Ok::<(), seedroll::odds::DistributionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Deck<T = i64> {
    /// The ways of each card are its copies.
    cards: Distribution<T>,
    size: u32,
}

impl<T: Ord + Clone> Deck<T> {
    /// A deck of these cards. A card may be listed more than once.
    ///
    /// # Errors
    ///
    /// If there are no cards, or past a [limit](super#limits).
    pub fn new(cards: impl IntoIterator<Item = T>) -> Result<Self, DistributionError> {
        Self::with_copies(cards.into_iter().map(|card| (card, 1)))
    }

    /// A deck with so many copies of each card.
    ///
    /// # Errors
    ///
    /// If there are no cards or more than `u32::MAX`, or past a [limit](super#limits).
    pub fn with_copies(
        cards: impl IntoIterator<Item = (T, u32)>,
    ) -> Result<Self, DistributionError> {
        let cards = cards
            .into_iter()
            .map(|(card, copies)| (card, copies.into()));
        let cards = Distribution::weighted(cards)?;
        let size = u32::try_from(cards.total()).map_err(|_| DistributionError::TooManyPieces)?;
        Ok(Self { cards, size })
    }

    /// How many cards it has.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// A hand of so many cards, to be asked whatever a pool of dice can be.
    ///
    /// # Errors
    ///
    /// If the deck has too few cards.
    pub fn deal(&self, cards: u32) -> Result<Pool<T>, DistributionError> {
        if cards > self.size {
            return Err(DistributionError::NotEnoughCards {
                wanted: cards,
                cards: self.size,
            });
        }
        Ok(Pool::hand(self.cards.clone(), cards))
    }
}

impl<T: PartialEq> PartialEq for Deck<T> {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.cards == other.cards
    }
}

impl<T: Eq> Eq for Deck<T> {}
