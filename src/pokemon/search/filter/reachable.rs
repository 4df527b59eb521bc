//! Refuses a filter that an encounter can never pass.

use super::Filter;
use crate::pokemon::encounter::{Encounter, ShinyRule, Slot};
use crate::pokemon::search::SearchError;
use crate::pokemon::{GenderRatio, IvRanges, Ivs, Level, Pid};

impl Filter {
    /// Refuses what the encounter's table or rules exclude.
    pub(crate) fn check(&self, encounter: &Encounter) -> Result<(), SearchError> {
        let slots = encounter.slots().iter().zip(0..=u8::MAX);
        let slots = slots
            .filter(|&(_, index)| self.accepts_slot(index))
            .map(|(slot, _)| slot);
        require(
            slots.clone().next().is_some(),
            "the encounter has none of the wanted slots",
        )?;
        require(
            encounter.appears_below != Some(0),
            "the encounter's rate comes to 0",
        )?;

        let lowest = self.min_level.max(encounter.repel.unwrap_or(Level::MIN));
        let mut slots =
            slots.filter(|slot| slot.min_level.max(lowest) <= slot.max_level.min(self.max_level));
        require(
            slots.clone().next().is_some(),
            "no wanted slot can appear at a wanted level",
        )?;
        require(
            slots.any(|slot: &Slot| self.check_gender(slot.ratio).is_ok()),
            "no wanted slot's species can have the wanted gender",
        )?;

        if let Some(wanted) = self.shiny_xor() {
            let shares_shinies = |other: u16| wanted ^ other < 8;
            match encounter.shiny_rule {
                ShinyRule::Random => {}
                ShinyRule::Never(trainer) => require(
                    !shares_shinies(trainer.xor()),
                    "the encounter is never shiny",
                )?,
                ShinyRule::Always(trainer) => require(
                    shares_shinies(trainer.xor()),
                    "the encounter is always shiny for other IDs, so never for these",
                )?,
            }
        }

        if encounter.has_roamer_bug() {
            let kept = IvRanges::new(Ivs::ZERO, Ivs::from_packed(0xFF)).ok();
            let possible = kept.and_then(|kept| kept.intersection(self.ivs));
            require(
                possible.is_some_and(|ivs| self.has_hidden_power_within(ivs)),
                "this roamer's IVs are at most 31/7/0/0/0/0",
            )?;
        }
        Ok(())
    }

    /// Refuses a gender that a species with this ratio cannot have beside the wanted ability.
    pub(crate) fn check_gender(&self, ratio: GenderRatio) -> Result<(), SearchError> {
        // These low bytes give each gender that the species has with each ability that it can.
        let passes = [0, 1, 254, 255].into_iter().map(Pid::new).any(|pid| {
            self.accepts_gender(pid, ratio)
                && self.ability.is_none_or(|ability| pid.ability() == ability)
        });
        require(passes, "the species cannot have the wanted gender")
    }
}

fn require(possible: bool, reason: &'static str) -> Result<(), SearchError> {
    if possible {
        Ok(())
    } else {
        Err(SearchError::Impossible { reason })
    }
}
