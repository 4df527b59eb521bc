//! What follows dice: modifiers, then a count.
//!
//! `faces` is `None` where they are not known from the text: for a rolled size or a group.

use super::cursor::{Cursor, NOT_EQUAL};
use super::{Parsed, Parser};
use crate::notation::error::Cause;
use crate::notation::faces::{Condition, Faces, RerollSet};
use crate::notation::tree::{End, Explosion, Keep, Modifier, Score, Style};
use alloc::vec::Vec;

impl Parser<'_> {
    pub(super) fn modifiers(&mut self, faces: Option<&Faces>) -> Parsed<Vec<Modifier>> {
        let mut modifiers = Vec::new();
        while !self.cursor.at_end()
            && let Some(modifier) = self.modifier(faces)?
        {
            modifiers.push(modifier);
        }
        Ok(modifiers)
    }

    pub(super) fn group_keeps(&mut self) -> Parsed<Vec<Keep>> {
        let mut keeps = Vec::new();
        loop {
            let start = self.cursor.after_spaces().position();
            // After a group's bracket, `x` multiplies and `!=` tests.
            if self.cursor.peek() == b'x' || self.cursor.clone().eat_word("!=") {
                return Ok(keeps);
            }
            match self.modifier(None)? {
                Some(Modifier::Keep(keep)) => keeps.push(keep),
                Some(_) => return Err(self.cursor.since(start).error(Cause::ModifierOnGroup)),
                None => return Ok(keeps),
            }
        }
    }

    fn modifier(&mut self, faces: Option<&Faces>) -> Parsed<Option<Modifier>> {
        let mut ahead = self.cursor.after_spaces();
        let start = ahead.position();
        let touching = start == self.cursor.position();
        let modifier = match ahead.peek() {
            b'k' | b'd' | b'-' => keep(&mut ahead, touching)?,
            b'!' | b'x' if touching => explosion(&mut ahead, faces)?,
            b'r' => reroll(&mut ahead, faces)?,
            b'm' => bound(&mut ahead)?,
            NOT_EQUAL if touching && faces.is_some() => {
                return Err(ahead.error(Cause::ExplodeOrTest));
            }
            _ => None,
        };
        if let Some(modifier) = &modifier {
            if faces.is_some_and(|faces| modifier.is_endless(faces)) {
                return Err(ahead.since(start).error(Cause::Endless));
            }
            self.cursor = ahead;
        }
        Ok(modifier)
    }

    pub(super) fn score(&mut self, faces: Option<&Faces>) -> Parsed<Score> {
        if self.cursor.at_end() {
            return Ok(Score::Value);
        }
        let start = self.cursor.position();
        let mut ahead = self.cursor.after_spaces();
        let explicit = ahead.eat_word("cs");
        if explicit {
            self.cursor = ahead;
        } else if self.cursor.clone().comparison().is_none() {
            return match failure(&mut ahead)? {
                Some(_) => Err(ahead.since(start).error(Cause::FailuresWithoutCount)),
                None => Ok(Score::Value),
            };
        }
        let Some(success) = condition(&mut self.cursor)? else {
            return Err(self.cursor.error(Cause::ExpectedCondition));
        };
        let met = success.interval();
        let foregone = |faces: &Faces| faces.all_within(met) || faces.count_within(&[met]) == 0;
        if !explicit && faces.is_some_and(foregone) {
            return Err(self.cursor.since(start).error(Cause::CountOrTest));
        }
        let failure = failure(&mut self.cursor)?;

        let after = self.cursor;
        if after.clone().comparison().is_some() || self.modifier(faces)?.is_some() {
            return Err(after.after_spaces().error(Cause::ModifierAfterCount));
        }
        Ok(Score::Count { success, failure })
    }
}

fn condition(cursor: &mut Cursor<'_>) -> Parsed<Option<Condition>> {
    let start = cursor.position();
    let Some(comparison) = cursor.comparison() else {
        return Ok(cursor.number()?.map(Condition::equal));
    };
    match cursor.signed_number()? {
        Some(number) => Ok(Some(Condition { comparison, number })),
        None => Err(cursor.since(start).error(Cause::ExpectedCondition)),
    }
}

/// The condition of an explosion or a reroll, which some face must meet.
fn trigger(cursor: &mut Cursor<'_>, faces: Option<&Faces>) -> Parsed<Option<Condition>> {
    let start = cursor.position();
    let trigger = condition(cursor)?;
    match (trigger, faces) {
        (Some(trigger), Some(faces)) if faces.count_within(&[trigger.interval()]) == 0 => {
            Err(cursor.since(start).error(Cause::Never))
        }
        _ => Ok(trigger),
    }
}

fn failure(cursor: &mut Cursor<'_>) -> Parsed<Option<Condition>> {
    let mut ahead = *cursor;
    if !ahead.eat_spaced(b'f') {
        return Ok(None);
    }
    let failure = condition(&mut ahead)?;
    if failure.is_some() {
        *cursor = ahead;
    }
    Ok(failure)
}

fn keep(cursor: &mut Cursor<'_>, touching: bool) -> Parsed<Option<Modifier>> {
    let sign = *cursor;
    cursor.advance();
    let end = match cursor.peek() {
        b'h' => Some(End::Highest),
        b'l' => Some(End::Lowest),
        _ => None,
    };
    if end.is_some() {
        cursor.advance();
    }
    let (keep, end): (fn(End, u64) -> Keep, _) = match (sign.peek(), end) {
        (b'k', _) => (Keep::Keep, end.unwrap_or(End::Highest)),
        (b'd', Some(end)) => (Keep::Drop, end),
        (b'd', None) if touching => (Keep::Drop, End::Lowest),
        (_, Some(end)) if touching => (Keep::Drop, end),
        _ => return Ok(None),
    };
    let dice = cursor.number()?.map_or(1, i64::unsigned_abs);
    Ok(Some(Modifier::Keep(keep(end, dice))))
}

fn explosion(cursor: &mut Cursor<'_>, faces: Option<&Faces>) -> Parsed<Option<Modifier>> {
    let start = cursor.position();
    let is_letter = cursor.peek() == b'x';
    cursor.advance();
    if is_letter && cursor.after_spaces().at_digit() {
        // This `x` is left for the product, unless it could name a face to explode on.
        return match (cursor.number()?, faces) {
            (Some(number), Some(faces)) if number <= faces.extent().high => {
                Err(cursor.since(start).error(Cause::ExplodeOrMultiply))
            }
            _ => Ok(None),
        };
    }
    let style = match cursor.peek() {
        b'o' => Style::Once,
        b'!' if !is_letter => Style::Compound,
        b'p' if !is_letter => Style::Penetrate,
        _ => Style::Separate,
    };
    if style != Style::Separate {
        cursor.advance();
    }
    let top_face = faces.map(|faces| Condition::equal(faces.extent().high));
    let condition = trigger(cursor, faces)?.filter(|&condition| Some(condition) != top_face);
    Ok(Some(Modifier::Explode(Explosion { style, condition })))
}

/// All the neighbouring rerolls of one kind.
fn reroll(cursor: &mut Cursor<'_>, faces: Option<&Faces>) -> Parsed<Option<Modifier>> {
    let bottom_face = Condition::equal(faces.map_or(1, |faces| faces.extent().low));
    let once = cursor.next().peek() == b'o';
    let mut conditions = Vec::new();
    let mut ahead = *cursor;
    while ahead.eat_spaced(b'r') && ahead.eat(b'o') == once {
        if !once {
            ahead.eat(b'r');
        }
        conditions.push(trigger(&mut ahead, faces)?.unwrap_or(bottom_face));
        *cursor = ahead;
    }
    let kind = if once {
        Modifier::RerollOnce
    } else {
        Modifier::RerollUntil
    };
    Ok(Some(kind(RerollSet::new(conditions))))
}

fn bound(cursor: &mut Cursor<'_>) -> Parsed<Option<Modifier>> {
    let name = *cursor;
    let kind = if cursor.eat_word("min") || cursor.eat_word("mi") {
        Modifier::Min
    } else if cursor.eat_word("max") || cursor.eat_word("ma") {
        Modifier::Max
    } else {
        return Ok(None);
    };
    match cursor.signed_number()? {
        Some(bound) => Ok(Some(kind(bound))),
        // Some other word, such as "magic".
        None if cursor.peek().is_ascii_alphabetic() => Ok(None),
        None => Err(name.error(Cause::ExpectedBound)),
    }
}
