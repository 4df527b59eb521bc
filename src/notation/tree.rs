//! The parsed form of an expression.
//!
//! A run of operators is one flat [`Chain`], so the tree is only as deep as its brackets and signs,
//! and the nesting limit bounds every recursion over it, `Clone` and `Drop` included.

use super::NotationError;
use super::arithmetic::{Binary, Unary};
use super::error::{Cause, Span};
use super::faces::{Condition, Faces, Interval, RerollSet};
use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;

#[derive(Clone, Debug)]
pub(super) enum Node {
    Number(i64),
    Dice(Box<DiceTerm>),
    Group(Box<Group>),
    Unary(Unary, Box<Node>, Span),
    Chain(Box<Chain>),
    Labelled(Box<Node>, Box<str>),
}

/// Operators of one precedence, or the arguments of `min` or `max`, applied from the left.
#[derive(Clone, Debug)]
pub(super) struct Chain {
    pub(super) first: Node,
    /// Never empty.
    pub(super) links: Vec<Link>,
}

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub(super) operator: Binary,
    pub(super) operand: Node,
    /// The operand's text.
    pub(super) span: Span,
}

impl Link {
    #[inline]
    pub(super) fn apply(&self, left: i64, right: i64) -> Result<i64, NotationError> {
        let result = self.operator.apply(left, right);
        result.map_err(|cause| self.span.error(cause))
    }
}

/// A count or a size, known from the text or rolled first.
#[derive(Clone, Debug)]
pub(super) enum Given<T> {
    Fixed(T),
    Rolled(Node),
}

#[derive(Clone, Debug)]
pub(super) struct DiceTerm {
    pub(super) count: Given<u32>,
    pub(super) faces: Given<Faces>,
    pub(super) modifiers: Vec<Modifier>,
    pub(super) score: Score,
    pub(super) span: Span,
}

#[derive(Clone, Debug)]
pub(super) struct Group {
    pub(super) members: Vec<Node>,
    pub(super) keeps: Vec<Keep>,
    pub(super) score: Score,
    pub(super) span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Modifier {
    Keep(Keep),
    Explode(Explosion),
    RerollOnce(RerollSet),
    RerollUntil(RerollSet),
    Min(i64),
    Max(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Lowest,
    Highest,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Keep {
    Keep(End, u64),
    Drop(End, u64),
}

impl Keep {
    /// The end that survives in a pool of `size` dice, and how many dice do.
    #[inline]
    pub(super) fn survivors(self, size: u32) -> (End, u32) {
        let named = |dice: u64| dice.min(size.into()) as u32;
        match self {
            Self::Keep(end, dice) => (end, named(dice)),
            Self::Drop(End::Lowest, dice) => (End::Highest, size - named(dice)),
            Self::Drop(End::Highest, dice) => (End::Lowest, size - named(dice)),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Explosion {
    pub(super) style: Style,
    /// `None` for the top face.
    pub(super) condition: Option<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Separate,
    Once,
    Compound,
    Penetrate,
}

impl Explosion {
    pub(super) fn trigger(self, top_face: i64) -> Interval {
        self.condition
            .unwrap_or(Condition::equal(top_face))
            .interval()
    }

    /// The most additions that one die can cause.
    pub(super) fn reach(self, depth: u32) -> u32 {
        if self.style == Style::Once { 1 } else { depth }
    }

    /// What an added die is worth.
    pub(super) fn worth(self, face: i64) -> Result<i64, Cause> {
        let penalty = i64::from(self.style == Style::Penetrate);
        face.checked_sub(penalty).ok_or(Cause::Overflow)
    }
}

/// What each die that is left adds to its term.
#[derive(Clone, Copy, Debug)]
pub(super) enum Score {
    Value,
    Count {
        success: Condition,
        failure: Option<Condition>,
    },
}

impl Score {
    #[inline]
    pub(super) fn of(self, value: i64) -> i64 {
        let meets =
            |condition: Condition| i64::from(condition.comparison.holds(value, condition.number));
        match self {
            Self::Value => value,
            Self::Count { success, failure } => meets(success) - failure.map_or(0, meets),
        }
    }
}

impl Modifier {
    pub(super) fn as_keep(&self) -> Option<Keep> {
        match self {
            Self::Keep(keep) => Some(*keep),
            _ => None,
        }
    }

    /// Whether the explosion depth bears on this.
    pub(super) fn has_depth(&self) -> bool {
        matches!(self, Self::Explode(explosion) if explosion.style != Style::Once)
    }

    pub(super) fn is_endless(&self, faces: &Faces) -> bool {
        match self {
            Self::Explode(explosion) => {
                self.has_depth() && faces.all_within(explosion.trigger(faces.extent().high))
            }
            Self::RerollUntil(set) => faces.count_within(set.spared()) == 0,
            _ => false,
        }
    }
}

impl DiceTerm {
    /// The die of this term when its size was rolled as `sides`.
    pub(super) fn sized(&self, sides: i64) -> Result<Cow<'_, Faces>, Cause> {
        let faces = Faces::numbered(sides).ok_or(Cause::Sides)?;
        if self.modifiers.iter().any(|step| step.is_endless(&faces)) {
            return Err(Cause::Endless);
        }
        Ok(Cow::Owned(faces))
    }
}

/// Checks a number of dice against the limit.
pub(super) fn dice_count(count: i64, limit: u32) -> Result<u32, Cause> {
    match u32::try_from(count) {
        Ok(count) if count <= limit => Ok(count),
        _ if count < 0 => Err(Cause::NegativeCount),
        _ => Err(Cause::TooManyDice(limit)),
    }
}

impl Node {
    /// The value, if no dice are involved.
    pub(super) fn constant(&self) -> Result<Option<i64>, NotationError> {
        match self {
            Self::Number(number) => Ok(Some(*number)),
            Self::Dice(_) | Self::Group(_) => Ok(None),
            Self::Labelled(inner, _) => inner.constant(),
            Self::Unary(operator, inner, span) => {
                let result = inner.constant()?.map(|value| operator.apply(value));
                result.transpose().map_err(|cause| span.error(cause))
            }
            Self::Chain(chain) => {
                let mut value = chain.first.constant()?;
                for link in &chain.links {
                    let Some(left) = value else { break };
                    let right = link.operand.constant()?;
                    value = right.map(|right| link.apply(left, right)).transpose()?;
                }
                Ok(value)
            }
        }
    }

    /// Whether the explosion depth bears on any part of this.
    pub(super) fn has_depth(&self) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Unary(_, inner, _) | Self::Labelled(inner, _) => inner.has_depth(),
            Self::Group(group) => group.members.iter().any(Self::has_depth),
            Self::Chain(chain) => {
                chain.first.has_depth() || chain.links.iter().any(|link| link.operand.has_depth())
            }
            Self::Dice(term) => {
                term.modifiers.iter().any(Modifier::has_depth)
                    || matches!(&term.count, Given::Rolled(count) if count.has_depth())
                    || matches!(&term.faces, Given::Rolled(size) if size.has_depth())
            }
        }
    }
}
