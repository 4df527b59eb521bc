//! Dice terms and groups.

use super::{Parsed, Parser};
use crate::notation::error::{Cause, Span};
use crate::notation::faces::{Faces, Interval};
use crate::notation::tree::{DiceTerm, Given, Group, Node, dice_count};
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

impl Parser<'_> {
    /// The rest of a term, after its `d`.
    pub(super) fn dice(&mut self, count: Node, count_span: Span) -> Parsed<Node> {
        let count = match count.constant()? {
            Some(count) => Given::Fixed(
                self.claim_dice(count)
                    .map_err(|cause| count_span.error(cause))?,
            ),
            None => Given::Rolled(count),
        };
        let faces = self.faces()?;
        let known = match &faces {
            Given::Fixed(faces) => Some(faces),
            Given::Rolled(_) => None,
        };
        let modifiers = self.modifiers(known)?;
        let score = self.score(known)?;
        let span = self.cursor.since(count_span.start);
        Ok(Node::Dice(Box::new(DiceTerm {
            count,
            faces,
            modifiers,
            score,
            span,
        })))
    }

    fn claim_dice(&mut self, count: i64) -> Result<u32, Cause> {
        let limit = self.limits.dice();
        let count = dice_count(count, limit)?;
        self.dice += u64::from(count) * u64::from(self.repeats);
        if self.dice > limit.into() {
            return Err(Cause::TooManyDice(limit));
        }
        Ok(count)
    }

    fn faces(&mut self) -> Parsed<Given<Faces>> {
        let start = self.start();
        let faces = if let Some(sides) = self.cursor.number()? {
            Faces::numbered(sides)
        } else if self.cursor.eat(b'%') {
            Faces::numbered(100)
        } else if self.cursor.eat(b'f') {
            Some(Faces::Fate)
        } else if self.cursor.eat(b'{') {
            self.face_list(b'}')?
        } else if self.cursor.eat(b'[') {
            self.face_list(b']')?
        } else if self.cursor.peek() == b'(' {
            let size = self.bracketed()?;
            match size.constant()? {
                Some(sides) => Faces::numbered(sides),
                None => return Ok(Given::Rolled(size)),
            }
        } else {
            return Err(self.cursor.error(Cause::ExpectedSides));
        };
        let no_die = || self.cursor.since(start).error(Cause::Sides);
        faces.map(Given::Fixed).ok_or_else(no_die)
    }

    fn face_list(&mut self, bracket: u8) -> Parsed<Option<Faces>> {
        let mut items = Vec::new();
        while items.is_empty() || self.cursor.eat_spaced(b',') {
            let start = self.start();
            let low = self.face()?;
            let mut high = low;
            self.cursor.skip_spaces();
            if self.cursor.eat_word("..") {
                high = self.face()?;
            }
            if high < low {
                return Err(self.cursor.since(start).error(Cause::FallingRange));
            }
            items.push(Interval { low, high });
        }
        self.close(bracket)?;
        Ok(Faces::listed(&items))
    }

    fn face(&mut self) -> Parsed<i64> {
        self.cursor.skip_spaces();
        self.cursor.eat(b'+');
        let face = self.cursor.signed_number()?;
        face.ok_or_else(|| self.cursor.error(Cause::ExpectedFace))
    }

    pub(super) fn group(&mut self) -> Parsed<Node> {
        let start = self.cursor.position();
        let members = self.nested(|parser| {
            let mut members = vec![parser.test()?];
            while parser.cursor.eat_spaced(b',') {
                members.push(parser.test()?);
            }
            Ok(members)
        })?;
        self.close(b'}')?;
        if members.len() < 2 {
            return Err(self.cursor.since(start).error(Cause::GroupOfOne));
        }
        let keeps = self.group_keeps()?;
        let score = self.score(None)?;
        let span = self.cursor.since(start);
        Ok(Node::Group(Box::new(Group {
            members,
            keeps,
            score,
            span,
        })))
    }
}
