//! Expressions, written as text and then parsed. They are small, so that their odds are quick.

use super::{in_range, made_by};
use crate::notation::Expression;
use alloc::format;
use alloc::string::{String, ToString};
use arbitrary::{Result, Unstructured};

const MOST_NESTING: u8 = 3;

made_by! {
    Expression: |input| {
        let repeats = input.choose(&["", "", "", "", "", "", "2#", "6#"])?;
        let text = format!("{repeats}{}", part(input, MOST_NESTING)?);
        let parsed = in_range(Self::parse(&text).or_else(|_| Self::parse("1d6")))?;
        match input.arbitrary::<Option<u8>>()? {
            Some(depth) => parsed.with_depth((depth % 4).into()),
            None => parsed,
        }
    };
}

/// `wanted`, unless the language refuses it, as it does a die that always explodes.
fn if_valid(wanted: String, otherwise: String) -> String {
    match Expression::parse(&wanted) {
        Ok(_) => wanted,
        Err(_) => otherwise,
    }
}

fn part(input: &mut Unstructured<'_>, nesting: u8) -> Result<String> {
    let (one, other) = match input.int_in_range(0..=if nesting == 0 { 2 } else { 4 })? {
        0 | 1 => return dice(input),
        2 => return Ok(input.int_in_range(0..=10)?.to_string()),
        _ => (part(input, nesting - 1)?, part(input, nesting - 1)?),
    };
    let joined = match input.int_in_range(0..=7)? {
        0..=2 => format!("({one}{}{other})", input.choose(&["+", "-", "*", "/"])?),
        3 => format!(
            "({one} {} {other})",
            input.choose(&[">=", "<=", ">", "<", "=", "!="])?
        ),
        4 => format!("{}({one},{other})", input.choose(&["min", "max"])?),
        5 => format!(
            "{}({one}/{other})",
            input.choose(&["floor", "ceil", "round"])?
        ),
        6 => format!("{}({one}-{other})", input.choose(&["abs", "-"])?),
        _ => {
            let group = format!("{{{one},{other},{}}}", dice(input)?);
            counted(
                group + input.choose(&["", "kh1", "kl2", "dl1", "dh1"])?,
                input,
            )?
        }
    };
    Ok(if_valid(joined, one))
}

fn dice(input: &mut Unstructured<'_>) -> Result<String> {
    let count = input.choose(&["1", "1", "2", "2", "3", "4", "0", "8", "(1d3)"])?;
    let faces = input.choose(&[
        "6",
        "2",
        "3",
        "4",
        "10",
        "20",
        "1",
        "F",
        "{1,1,2}",
        "{-3,0,2,5}",
        "(1d4)",
    ])?;
    let mut text = format!("{count}d{faces}");
    for _ in 0..input.int_in_range(0..=3)? {
        let modifier = if input.arbitrary()? {
            let name = input.choose(&["!", "!o", "!!", "!p", "rr", "ro"])?;
            format!("{name}{}", condition(input)?)
        } else {
            let name = input.choose(&["kh", "kl", "dl", "dh", "min", "max"])?;
            format!("{name}{}", input.int_in_range(0..=4)?)
        };
        text = if_valid(format!("{text}{modifier}"), text);
    }
    counted(text, input)
}

/// Sometimes adds a count of successes.
fn counted(text: String, input: &mut Unstructured<'_>) -> Result<String> {
    let failures = match input.int_in_range(0..=7)? {
        6 => "",
        7 => "f1",
        _ => return Ok(text),
    };
    Ok(if_valid(
        format!("{text}cs{}{failures}", condition(input)?),
        text,
    ))
}

fn condition(input: &mut Unstructured<'_>) -> Result<String> {
    let comparison = input.choose(&["=", ">=", "<=", ">", "<"])?;
    Ok(format!("{comparison}{}", input.int_in_range(0..=6)?))
}
