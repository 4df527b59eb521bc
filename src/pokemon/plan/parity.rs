/// Whether a delay is even or odd. The delays that one player hits tend to be all of one kind.
///
/// ```
/// use seedroll::pokemon::gen4::Delay;
/// use seedroll::pokemon::plan::{Parity, Planner};
/// use seedroll::pokemon::play::Save;
/// use seedroll::pokemon::{Game, gen4};
///
/// let planner = Planner::new(Save::new(Game::Platinum)).with_parity(Parity::Odd);
/// let plan = planner.encounter(gen4::Seed::new(0xD60D_0262), 41)?;
/// assert_eq!(plan.delay(), Some(Delay::new(609)));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Parity {
    Even,
    Odd,
}
