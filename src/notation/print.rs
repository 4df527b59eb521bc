//! From tree to text.

use super::arithmetic::{Binary, Comparison, Rounding, Unary};
use super::caret::Harmless;
use super::faces::{Condition, Faces, RerollSet};
use super::tree::{Chain, DiceTerm, End, Given, Group, Keep, Modifier, Node, Score, Style};
use core::fmt::{self, Write};

/// Listed faces are spelled out in runs of up to this many, and written `a..b` beyond.
const SPELLED_RUN: u64 = 20;

/// Stands for a term's dice in [`Detail::Rolls`]. No label can hold it, as controls are escaped.
pub(super) const DICE_MARK: char = '\0';

#[derive(Clone, Copy)]
pub(super) enum Detail {
    Canonical,
    Labels,
    /// Labels, spaces around operators, and a [`DICE_MARK`] after each term.
    Rolls,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Test,
    Sum,
    Product,
    Signed,
    Atom,
}

pub(super) struct Printer<'a> {
    pub(super) out: &'a mut dyn Write,
    pub(super) detail: Detail,
}

impl Printer<'_> {
    /// Prints `node`, in brackets if it binds less tightly than its place needs.
    pub(super) fn node(&mut self, node: &Node, needed: Precedence) -> fmt::Result {
        if self.precedence(node) < needed {
            return self.bracketed(node);
        }
        match node {
            Node::Number(number) => write!(self.out, "{number}"),
            Node::Dice(term) => self.dice(term),
            Node::Group(group) => self.group(group),
            Node::Chain(chain) => self.chain(chain),
            Node::Unary(Unary::Negate, inner, _) => {
                self.out.write_char('-')?;
                self.node(inner, Precedence::Signed)
            }
            Node::Unary(Unary::Abs, inner, _) => {
                self.out.write_str("abs")?;
                self.bracketed(inner)
            }
            Node::Labelled(inner, label) => match self.detail {
                Detail::Canonical => self.node(inner, needed),
                Detail::Labels => {
                    self.node(inner, Precedence::Atom)?;
                    write!(self.out, "[{}]", Harmless(label))
                }
                Detail::Rolls => {
                    self.node(inner, Precedence::Atom)?;
                    write!(self.out, " \"{}\"", Harmless(label))
                }
            },
        }
    }

    fn precedence(&self, node: &Node) -> Precedence {
        match node {
            Node::Chain(chain) => match function_name(chain) {
                Some(_) => Precedence::Atom,
                None => operand_precedence(chain.links[0].operator).0,
            },
            Node::Unary(Unary::Negate, ..) => Precedence::Signed,
            Node::Labelled(..) if !matches!(self.detail, Detail::Canonical) => Precedence::Signed,
            _ => Precedence::Atom,
        }
    }

    fn bracketed(&mut self, node: &Node) -> fmt::Result {
        self.out.write_char('(')?;
        self.node(node, Precedence::Test)?;
        self.out.write_char(')')
    }

    /// The space that goes around operators and after commas.
    fn gap(&self) -> &'static str {
        match self.detail {
            Detail::Rolls => " ",
            _ => "",
        }
    }

    fn chain(&mut self, chain: &Chain) -> fmt::Result {
        let function = function_name(chain);
        if let Some(name) = function {
            write!(self.out, "{name}(")?;
        }
        let (level, later) = operand_precedence(chain.links[0].operator);
        let is_test = matches!(chain.links[0].operator, Binary::Test(_));
        self.node(&chain.first, if is_test { later } else { level })?;
        let gap = self.gap();
        for link in &chain.links {
            match link.operator {
                Binary::Add => write!(self.out, "{gap}+{gap}"),
                Binary::Subtract => write!(self.out, "{gap}-{gap}"),
                Binary::Multiply => write!(self.out, "{gap}*{gap}"),
                Binary::Divide(_) => write!(self.out, "{gap}/{gap}"),
                Binary::Min | Binary::Max => write!(self.out, ",{gap}"),
                Binary::Test(comparison) => write!(self.out, " {} ", comparison.symbol()),
            }?;
            self.node(&link.operand, later)?;
        }
        function.map_or(Ok(()), |_| self.out.write_char(')'))
    }

    fn dice(&mut self, term: &DiceTerm) -> fmt::Result {
        match &term.count {
            Given::Fixed(count) => write!(self.out, "{count}"),
            Given::Rolled(count) => self.bracketed(count),
        }?;
        match &term.faces {
            Given::Fixed(faces) => write!(self.out, "d{faces}"),
            Given::Rolled(size) => self.out.write_char('d').and_then(|()| self.bracketed(size)),
        }?;
        for (index, modifier) in term.modifiers.iter().enumerate() {
            self.modifier(modifier, term.modifiers.get(index + 1))?;
        }
        self.finish_term(term.score)
    }

    fn modifier(&mut self, modifier: &Modifier, next: Option<&Modifier>) -> fmt::Result {
        match modifier {
            Modifier::Keep(keep) => write!(self.out, "{keep}"),
            Modifier::Min(bound) => write!(self.out, "min{bound}"),
            Modifier::Max(bound) => write!(self.out, "max{bound}"),
            Modifier::RerollOnce(set) => self.rerolls("ro", set),
            Modifier::RerollUntil(set) => self.rerolls("rr", set),
            Modifier::Explode(explosion) => {
                let would_fuse =
                    explosion.condition.is_none() && matches!(next, Some(Modifier::Explode(_)));
                self.out.write_str(match explosion.style {
                    // Two `!` in a row would read as one `!!`.
                    Style::Separate if would_fuse => "x",
                    Style::Separate => "!",
                    Style::Once => "!o",
                    Style::Compound => "!!",
                    Style::Penetrate => "!p",
                })?;
                let condition = explosion.condition;
                condition.map_or(Ok(()), |condition| write!(self.out, "{condition}"))
            }
        }
    }

    fn rerolls(&mut self, name: &str, set: &RerollSet) -> fmt::Result {
        let mut conditions = set.conditions().iter();
        conditions.try_for_each(|condition| write!(self.out, "{name}{condition}"))
    }

    fn group(&mut self, group: &Group) -> fmt::Result {
        let gap = self.gap();
        self.out.write_char('{')?;
        for (index, member) in group.members.iter().enumerate() {
            if index > 0 {
                write!(self.out, ",{gap}")?;
            }
            self.node(member, Precedence::Test)?;
        }
        self.out.write_char('}')?;
        for keep in &group.keeps {
            write!(self.out, "{keep}")?;
        }
        self.finish_term(group.score)
    }

    fn finish_term(&mut self, score: Score) -> fmt::Result {
        if let Score::Count { success, failure } = score {
            write!(self.out, "cs{success}")?;
            if let Some(failure) = failure {
                write!(self.out, "f{failure}")?;
            }
        }
        // Terms finish printing in the order that they finished rolling.
        if let Detail::Rolls = self.detail {
            self.out.write_char(DICE_MARK)?;
        }
        Ok(())
    }
}

fn function_name(chain: &Chain) -> Option<&'static str> {
    match chain.links.last()?.operator {
        Binary::Min => Some("min"),
        Binary::Max => Some("max"),
        Binary::Divide(Some(Rounding::Up)) => Some("ceil"),
        Binary::Divide(Some(Rounding::Nearest)) => Some("round"),
        _ => None,
    }
}

/// The precedence of an operator, and what its right operand needs.
fn operand_precedence(operator: Binary) -> (Precedence, Precedence) {
    match operator {
        Binary::Min | Binary::Max => (Precedence::Test, Precedence::Test),
        Binary::Test(_) => (Precedence::Test, Precedence::Sum),
        Binary::Add | Binary::Subtract => (Precedence::Sum, Precedence::Product),
        Binary::Multiply | Binary::Divide(_) => (Precedence::Product, Precedence::Signed),
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbered(sides) => write!(f, "{sides}"),
            Self::Fate => f.write_char('F'),
            Self::Listed(_) => {
                for (index, run) in self.runs().enumerate() {
                    write!(f, "{}{}", if index == 0 { '{' } else { ',' }, run.low)?;
                    if run.len() > SPELLED_RUN {
                        write!(f, "..{}", run.high)?;
                    } else {
                        let mut others = (run.low..=run.high).skip(1);
                        others.try_for_each(|face| write!(f, ",{face}"))?;
                    }
                }
                f.write_char('}')
            }
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.comparison != Comparison::Equal || self.number < 0 {
            f.write_str(self.comparison.symbol())?;
        }
        write!(f, "{}", self.number)
    }
}

impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keep(End::Highest, dice) => write!(f, "kh{dice}"),
            Self::Keep(End::Lowest, dice) => write!(f, "kl{dice}"),
            Self::Drop(End::Highest, dice) => write!(f, "dh{dice}"),
            Self::Drop(End::Lowest, dice) => write!(f, "dl{dice}"),
        }
    }
}
