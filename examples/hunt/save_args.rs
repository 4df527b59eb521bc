//! The arguments that describe the saved game. `calibrate` shares them.

use crate::common::Outcome;
use seedroll::pokemon::encounter::Encounter;
use seedroll::pokemon::gen4::{ElmStage, Place, Roamer, Roamers};
use seedroll::pokemon::play::Save;

// Flatten this into a command's arguments.
#[derive(Clone, Debug, clap::Args)]
pub struct SaveArgs {
    /// Generation 4's roamers at large, and where they were when you saved: raikou:29,entei:42 or mesprit:204n
    #[arg(long, value_name = "NAME:PLACE", value_parser = parse_sighting, value_delimiter = ',', help_heading = "Saved game")]
    roamers: Vec<Sighting>,
    /// The route that you saved on, if roamers visit it
    #[arg(long, help_heading = "Saved game")]
    place: Option<Place>,
    /// The route that you were on before the map where you saved
    #[arg(long, value_name = "PLACE", help_heading = "Saved game")]
    previous_map: Option<Place>,
    /// How many Pokémon are in the party
    #[arg(long, value_name = "COUNT", help_heading = "Saved game")]
    party: Option<u8>,
    /// How far the story has come, which decides what Elm says
    #[arg(
        long,
        value_name = "STAGE",
        default_value = "pokerus",
        help_heading = "Saved game"
    )]
    elm: ElmName,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum ElmName {
    /// He always says the same
    Silent,
    /// Under seven badges, with Togepi hatched and his Everstone received
    Togepi,
    /// Champion, with the S.S. Ticket and his Everstone
    Champion,
    /// The same, and a nurse has spoken of Pokérus
    Pokerus,
}

#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub roamer: Roamer,
    pub place: Place,
}

/// A `value_parser` for `NAME:PLACE`.
pub fn parse_sighting(text: &str) -> Result<Sighting, String> {
    let read = || -> Outcome<Sighting> {
        let (roamer, place) = text
            .split_once([':', '='])
            .ok_or("expected NAME:PLACE, such as raikou:29")?;
        let (roamer, place) = (roamer.parse()?, place.parse()?);
        Roamers::NONE.with(roamer, place)?;
        Ok(Sighting { roamer, place })
    };
    read().map_err(|error| error.to_string())
}

impl SaveArgs {
    pub fn save(&self, encounter: Encounter) -> Outcome<Save> {
        let mut roamers = Roamers::NONE;
        for sighting in &self.roamers {
            roamers = roamers.with(sighting.roamer, sighting.place)?;
        }
        if let Some(place) = self.previous_map {
            roamers = roamers.with_previous_map(place);
        }
        let mut save = Save::new(encounter.game())
            .with_encounter(encounter)?
            .with_roamers(roamers)?
            .with_elm_stage(match self.elm {
                ElmName::Silent => None,
                ElmName::Togepi => Some(ElmStage::Togepi),
                ElmName::Champion => Some(ElmStage::Champion),
                ElmName::Pokerus => Some(ElmStage::Pokerus),
            });
        if let Some(place) = self.place {
            save = save.with_place(place);
        }
        if let Some(pokemon) = self.party {
            save = save.with_party(pokemon, 0)?;
        }
        Ok(save)
    }
}
