//! The arguments that describe the player, the console and the cartridge.

use crate::common::Outcome;
use seedroll::pokemon::Game;
use seedroll::pokemon::clock::Year;
use seedroll::pokemon::gen3::Revision;
use seedroll::pokemon::plan::{Correction, Parity, Planner};
use seedroll::pokemon::play::{Action, Programme, Save};

// Flatten this into a command's arguments.
#[derive(Clone, Debug, clap::Args)]
pub struct PlayerArgs {
    /// The year on the clock
    #[arg(long, default_value_t = Year::MIN, help_heading = "Player")]
    pub year: Year,
    /// What you can advance with in generation 4, separated by commas
    /// [default: coin, journal, chatot and elm, as far as the game has them]
    #[arg(
        long,
        value_name = "TOOL",
        value_delimiter = ',',
        requires_if("walking", "party"),
        help_heading = "Player"
    )]
    using: Vec<Tool>,
    /// The delays that you hit are all even, or all odd; the year moves by one to suit
    #[arg(long, help_heading = "Player")]
    parity: Option<ParityName>,
    /// Ruby's or Sapphire's battery is dead
    #[arg(long, help_heading = "Player")]
    pub dead_battery: bool,
    /// Ruby or Sapphire is English revision 2
    #[arg(long, conflicts_with = "dead_battery", help_heading = "Player")]
    revision_2: bool,
    /// The corrections from `calibrate`, added up
    #[arg(long, value_name = "FRAMES[,SECONDS[,ADVANCES]]", value_parser = parse_correction)]
    #[arg(allow_hyphen_values = true, help_heading = "Player")]
    correction: Option<Correction>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Tool {
    Coin,
    Journal,
    Chatot,
    Elm,
    Irwin,
    Joey,
    Radio,
    Walking,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum ParityName {
    Even,
    Odd,
}

fn parse_correction(text: &str) -> Result<Correction, &'static str> {
    let parts: Result<Vec<i32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    let [frames, seconds, advances] = match parts.as_deref() {
        Ok(&[frames]) => [frames, 0, 0],
        Ok(&[frames, seconds]) => [frames, seconds, 0],
        Ok(&[frames, seconds, advances]) => [frames, seconds, advances],
        _ => return Err("expected one to three whole numbers, such as 240,-1"),
    };
    Ok(Correction::NONE
        .with_frames(frames)
        .with_seconds(seconds)
        .with_advances(advances))
}

impl Tool {
    fn action(&self) -> Action {
        match self {
            Self::Coin => Action::CoinToss,
            Self::Journal => Action::JournalPage,
            Self::Chatot => Action::ChatotCry,
            Self::Elm => Action::CallElm,
            Self::Irwin => Action::CallIrwin,
            Self::Joey => Action::CallJoey,
            Self::Radio => Action::Radio(Programme::Drama),
            Self::Walking => Action::FriendshipCycle,
        }
    }
}

impl PlayerArgs {
    /// What the correction takes off the wait.
    pub fn frames_cut(&self) -> u32 {
        self.correction
            .unwrap_or_default()
            .frames()
            .min(0)
            .unsigned_abs()
    }

    pub fn planner(&self, save: Save) -> Outcome<Planner> {
        let game = save.game();
        if (self.dead_battery || self.revision_2) && !matches!(game, Game::Ruby | Game::Sapphire) {
            return Err(
                "--dead-battery and --revision-2 change the seed only in Ruby and Sapphire".into(),
            );
        }
        if game.generation() == 3 && (self.parity.is_some() || !self.using.is_empty()) {
            return Err(
                "--parity and --using are for generation 4: generation 3 advances by waiting"
                    .into(),
            );
        }
        let mut planner = Planner::new(save)
            .with_year(self.year)
            .with_correction(self.correction.unwrap_or_default());
        if !self.using.is_empty() {
            planner = planner.with_actions(self.using.iter().map(Tool::action))?;
        }
        if self.dead_battery {
            planner = planner.with_dead_battery();
        }
        if self.revision_2 {
            planner = planner.with_revision(Revision::Second);
        }
        Ok(match self.parity {
            Some(ParityName::Even) => planner.with_parity(Parity::Even),
            Some(ParityName::Odd) => planner.with_parity(Parity::Odd),
            None => planner,
        })
    }
}
