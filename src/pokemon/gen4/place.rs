use core::{fmt, str::FromStr};

/// A map that a roamer or a swarm can be on.
///
/// It parses from what it prints, in any case, and from short forms such as `29` and `204n`.
///
/// ```
/// use seedroll::pokemon::gen4::Place;
///
/// assert_eq!("204n".parse(), Ok(Place::RouteNorth(204)));
/// assert_eq!(Place::RouteNorth(204).to_string(), "Route 204 north");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the games' own")]
pub enum Place {
    /// A route that is one map.
    Route(u8),
    /// The northern map of Route 204, 205, 210 or 212.
    RouteNorth(u8),
    /// The southern map of Route 204, 205, 210 or 212.
    RouteSouth(u8),
    /// The eastern map of Route 211.
    RouteEast(u8),
    /// The western map of Route 211.
    RouteWest(u8),
    ValleyWindworks,
    FuegoIronworks,
    EternaForest,
    MtMortar,
    DarkCave,
    ViridianForest,
    VermilionCity,
    VioletCity,
}

const NAMED: [(Place, &str); 8] = [
    (Place::ValleyWindworks, "Valley Windworks"),
    (Place::FuegoIronworks, "Fuego Ironworks"),
    (Place::EternaForest, "Eterna Forest"),
    (Place::MtMortar, "Mt. Mortar"),
    (Place::DarkCave, "Dark Cave"),
    (Place::ViridianForest, "Viridian Forest"),
    (Place::VermilionCity, "Vermilion City"),
    (Place::VioletCity, "Violet City"),
];

/// Whole routes with these numbers.
pub(super) const fn routes<const N: usize>(numbers: [u8; N]) -> [Place; N] {
    let mut places = [Place::Route(0); N];
    let mut index = 0;
    while index < N {
        places[index] = Place::Route(numbers[index]);
        index += 1;
    }
    places
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (number, part) = match *self {
            Self::Route(number) => (number, ""),
            Self::RouteNorth(number) => (number, " north"),
            Self::RouteSouth(number) => (number, " south"),
            Self::RouteEast(number) => (number, " east"),
            Self::RouteWest(number) => (number, " west"),
            _ => {
                let named = NAMED.iter().find(|(place, _)| place == self);
                return f.pad(named.map_or("", |(_, name)| name));
            }
        };
        crate::text::pad(f, format_args!("Route {number}{part}"))
    }
}

/// Text that names no [`Place`].
///
/// ```
/// use seedroll::pokemon::gen4::{ParsePlaceError, Place};
///
/// assert!(matches!("the moon".parse::<Place>(), Err(ParsePlaceError { .. })));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ParsePlaceError;

impl fmt::Display for ParsePlaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a place such as 29, 204 north or Valley Windworks")
    }
}

impl core::error::Error for ParsePlaceError {}

/// The text in lower case, without what people put between words.
fn significant(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter()
        .filter(|byte| !matches!(byte, b' ' | b'.' | b'-' | b'_'))
        .map(u8::to_ascii_lowercase)
}

fn reads_as(text: &[u8], word: &str) -> bool {
    significant(text).eq(significant(word.as_bytes()))
}

fn parse_route(text: &[u8]) -> Option<Place> {
    let (prefix, rest) = text.split_at_checked(text.iter().position(u8::is_ascii_digit)?)?;
    let length = rest.iter().take_while(|b| b.is_ascii_digit()).count();
    let (digits, part) = rest.split_at_checked(length)?;
    let number = digits.iter().try_fold(0, |number: u8, digit| {
        number
            .checked_mul(10)?
            .checked_add(digit.wrapping_sub(b'0'))
    })?;
    if number == 0 || !(prefix.is_empty() || reads_as(prefix, "route")) {
        return None;
    }
    let parts = [
        (Place::Route(number), "", ""),
        (Place::RouteNorth(number), "north", "n"),
        (Place::RouteSouth(number), "south", "s"),
        (Place::RouteEast(number), "east", "e"),
        (Place::RouteWest(number), "west", "w"),
    ];
    parts
        .iter()
        .find(|(_, word, initial)| reads_as(part, word) || reads_as(part, initial))
        .map(|&(place, ..)| place)
}

impl FromStr for Place {
    type Err = ParsePlaceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.as_bytes().trim_ascii();
        let named = NAMED.iter().find(|(_, name)| reads_as(text, name));
        named
            .map(|&(place, _)| place)
            .or_else(|| parse_route(text))
            .ok_or(ParsePlaceError)
    }
}
