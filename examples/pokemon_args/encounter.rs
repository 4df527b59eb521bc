//! The arguments that describe an encounter and a trainer.

use super::parse_range;
use super::table::{Letters, parse_letters, parse_slot};
use crate::common::Outcome;
use seedroll::pokemon::encounter::{
    Encounter, EncounterBuilder, EncounterKind, FeebasWater, Flute, Lead, Pokeblock, ShinyRule,
    Slot,
};
use seedroll::pokemon::{Game, GenderRatio, Level, Method, TrainerId};
use std::ops::RangeInclusive;

// Flatten this into a command's arguments.
#[derive(Clone, Debug, clap::Args)]
pub struct EncounterArgs {
    /// The game: its title, or r, s, e, fr, lg, d, p, pt, hg or ss
    #[arg(long)]
    pub game: Game,
    /// Your trainer ID, which decides what is shiny
    #[arg(long, requires = "sid")]
    tid: Option<u16>,
    /// Your secret ID
    #[arg(long, requires = "tid")]
    sid: Option<u16>,

    /// stationary (also gifts), roamer, scripted (generation 4's legendary battles), honey-tree,
    /// grass, surf, old-rod, good-rod, super-rod, rock-smash, headbutt or bug-contest
    /// [default: scripted with --method J or K, else stationary]
    #[arg(long, value_name = "KIND", help_heading = "Encounter")]
    encounter: Option<EncounterKind>,
    /// 1, 2, 3 or 4 (H1, H2 or H4 in the wild); J or K for generation 4's battles [default: the game's usual one]
    #[arg(long, value_parser = parse_method, help_heading = "Encounter")]
    method: Option<MethodName>,
    /// The lead's ability: synchronize:NATURE, cute-charm-male, cute-charm-female, static,
    /// magnet-pull, pressure, keen-eye:LEVEL, compound-eyes, suction-cups, arena-trap or white-smoke
    #[arg(long, default_value_t, help_heading = "Encounter")]
    lead: Lead,
    /// The table, separated by commas. A slot is SPECIES/LEVELS[/RATIO][/electric][/steel][/holding],
    /// such as 81/22-26/genderless/steel. Without it, all slots are alike
    #[arg(long, value_name = "TABLE", value_parser = parse_slot, value_delimiter = ',', help_heading = "Encounter")]
    #[arg(conflicts_with_all = ["level", "gender_ratio"])]
    slots: Vec<Slot>,
    /// The level of every slot, or MIN-MAX [default: 50; in a honey tree 5-15]
    #[arg(long, value_parser = parse_range::<u8>, help_heading = "Encounter")]
    level: Option<RangeInclusive<u8>>,
    /// The gender ratio of every slot: male, 7:1, 3:1, 1:1, 1:3, female or genderless
    #[arg(long, value_name = "RATIO", default_value_t = GenderRatio::EVEN, help_heading = "Encounter")]
    gender_ratio: GenderRatio,
    /// The place's rate, for generation 4's rods and for Rock Smash
    #[arg(long, help_heading = "Encounter")]
    rate: Option<u8>,

    /// Generation 4 makes this Pokémon never shiny, or always shiny
    #[arg(
        long,
        value_name = "RULE",
        requires = "tid",
        help_heading = "Special cases"
    )]
    shiny_rule: Option<ShinyRuleName>,
    /// A Repel is active, and your first Pokémon that can fight has this level
    #[arg(long, value_name = "LEVEL", help_heading = "Special cases")]
    repel: Option<Level>,
    /// In the Safari Zone of Hoenn or Johto
    #[arg(long, help_heading = "Special cases")]
    safari_zone: bool,
    /// The flavours of the Pokéblock in the feeder
    #[arg(long, value_name = "SPICY,DRY,SWEET,BITTER,SOUR", value_parser = parse_pokeblock, help_heading = "Special cases")]
    pokeblock: Option<Pokeblock>,
    /// Fishing on the map that has Feebas
    #[arg(long, value_name = "WHERE", help_heading = "Special cases")]
    feebas: Option<FeebasName>,
    /// The room's Unown, such as ABCDEFGHIJ. In FireRed and LeafGreen, one letter for each slot
    #[arg(long, value_name = "LETTERS", value_parser = parse_letters, help_heading = "Special cases")]
    unown: Option<Letters>,
    /// The radio is playing the Unown signal, and these letters are uncaught
    #[arg(long, value_name = "LETTERS", value_parser = parse_letters, help_heading = "Special cases")]
    unown_radio: Option<Letters>,
    /// The friendship of the Pokémon that follows you, for rods in HeartGold and SoulSilver
    #[arg(long, help_heading = "Special cases")]
    friendship: Option<u8>,
    /// On a bicycle, for Rock Smash in Hoenn
    #[arg(long, help_heading = "Special cases")]
    bicycle: bool,
    /// A flute has been played, for Rock Smash in Hoenn
    #[arg(long, help_heading = "Special cases")]
    flute: Option<FluteName>,
    /// The lead holds a Cleanse Tag, for Rock Smash in Hoenn
    #[arg(long, help_heading = "Special cases")]
    cleanse_tag: bool,
}

#[derive(Clone, Copy, Debug)]
enum MethodName {
    Numbered(Method),
    /// H1, H2 or H4.
    Wild(Method),
    J,
    K,
}

fn parse_method(text: &str) -> Result<MethodName, String> {
    let lower = text.to_ascii_lowercase();
    let name = lower
        .trim()
        .trim_start_matches("method")
        .trim_start_matches([' ', '-', '_']);
    match (name, name.parse()) {
        ("j", _) => Ok(MethodName::J),
        ("k", _) => Ok(MethodName::K),
        (_, Ok(method)) if name.starts_with('h') => Ok(MethodName::Wild(method)),
        (_, Ok(method)) => Ok(MethodName::Numbered(method)),
        (_, Err(_)) => Err("a method is 1, 2, 3, 4, H1, H2, H4, J or K".into()),
    }
}

fn parse_pokeblock(text: &str) -> Result<Pokeblock, &'static str> {
    let flavours: Option<Vec<u8>> = text
        .split(',')
        .map(|part| part.trim().parse().ok())
        .collect();
    let flavours = flavours.and_then(|flavours| flavours.try_into().ok());
    flavours
        .map(Pokeblock::new)
        .ok_or("expected five numbers from 0 to 255, separated by commas")
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum ShinyRuleName {
    Never,
    Always,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum FeebasName {
    FeebasTile,
    OtherTile,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum FluteName {
    White,
    Black,
}

impl EncounterArgs {
    pub fn trainer(&self) -> Option<TrainerId> {
        Some(TrainerId::new(self.tid?, self.sid?))
    }

    pub fn encounter(&self) -> Outcome<Encounter> {
        let kind = self.kind()?;
        let mut builder = Encounter::builder(self.game, kind, &self.table(kind)?).lead(self.lead);
        if let Some(MethodName::Numbered(method) | MethodName::Wild(method)) = self.method {
            builder = builder.method(method);
        }
        Ok(self.special_cases(builder).build()?)
    }

    /// The kind, checked against the method's letter, which the library infers from the game.
    fn kind(&self) -> Outcome<EncounterKind> {
        use {EncounterKind::*, Game::*};
        let (kind, name, games_suit) = match self.method {
            None => return Ok(self.encounter.unwrap_or(Stationary)),
            Some(MethodName::Numbered(_)) => {
                let kind = self.encounter.unwrap_or(Stationary);
                if self.game.generation() == 4 && !matches!(kind, Stationary | Roamer) {
                    return Err(format!(
                        "in {}, {kind} encounters use Method J or K, so leave --method out",
                        self.game
                    )
                    .into());
                }
                return Ok(kind);
            }
            Some(MethodName::Wild(_)) => (Grass, "H", self.game.generation() == 3),
            Some(MethodName::J) => (
                Scripted,
                "J",
                matches!(self.game, Diamond | Pearl | Platinum),
            ),
            Some(MethodName::K) => (Scripted, "K", matches!(self.game, HeartGold | SoulSilver)),
        };
        match self.encounter.unwrap_or(kind) {
            _ if !games_suit => Err(format!(
                "{} has no Method {name}: H is generation 3's, J is Sinnoh's and K is Johto's",
                self.game
            )
            .into()),
            kind @ (Stationary | Roamer) => {
                Err(format!("a {kind} encounter does not use Method {name}").into())
            }
            kind => Ok(kind),
        }
    }

    fn table(&self, kind: EncounterKind) -> Outcome<Vec<Slot>> {
        if !self.slots.is_empty() {
            return Ok(self.slots.clone());
        }
        let usual_levels = if kind == EncounterKind::HoneyTree {
            5..=15
        } else {
            50..=50
        };
        let slot = Slot::new(
            0,
            self.gender_ratio,
            self.level.clone().unwrap_or(usual_levels),
        )?;
        let count = match kind.slot_count(self.game) {
            Some(_) if self.safari_zone && self.game.generation() == 4 => 10,
            count => count.unwrap_or(0),
        };
        Ok(vec![slot; count.into()])
    }

    fn special_cases(&self, mut builder: EncounterBuilder) -> EncounterBuilder {
        if let (Some(rule), Some(trainer)) = (self.shiny_rule, self.trainer()) {
            builder = builder.shiny_rule(match rule {
                ShinyRuleName::Never => ShinyRule::Never(trainer),
                ShinyRuleName::Always => ShinyRule::Always(trainer),
            });
        }
        if let Some(water) = self.feebas {
            builder = builder.feebas(match water {
                FeebasName::FeebasTile => FeebasWater::FeebasTile,
                FeebasName::OtherTile => FeebasWater::OtherTile,
            });
        }
        if let Some(flute) = self.flute {
            builder = builder.flute(match flute {
                FluteName::White => Flute::White,
                FluteName::Black => Flute::Black,
            });
        }
        if let Some(rate) = self.rate {
            builder = builder.rate(rate);
        }
        if let Some(level) = self.repel {
            builder = builder.repel(level);
        }
        if let Some(pokeblock) = self.pokeblock {
            builder = builder.pokeblock(pokeblock);
        }
        if let Some(friendship) = self.friendship {
            builder = builder.follower_friendship(friendship);
        }
        if let Some(Letters(letters)) = &self.unown {
            builder = builder.unown_letters(letters);
        }
        if let Some(Letters(uncaught)) = &self.unown_radio {
            builder = builder.unown_radio(uncaught);
        }
        if self.safari_zone {
            builder = builder.in_safari_zone();
        }
        if self.bicycle {
            builder = builder.on_bicycle();
        }
        if self.cleanse_tag {
            builder = builder.cleanse_tag();
        }
        builder
    }
}
