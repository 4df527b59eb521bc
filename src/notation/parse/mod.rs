//! From text to tree, by recursive descent: a whole line and its arithmetic.

mod cursor;
mod dice;
mod modifiers;

use super::arithmetic::{Binary, Comparison, Rounding, Unary};
use super::error::{Cause, Span};
use super::tree::{Chain, Link, Node};
use super::{Limits, NotationError};
use alloc::boxed::Box;
use alloc::vec::Vec;
use cursor::{Cursor, END, NOT_EQUAL};

type Parsed<T> = Result<T, NotationError>;

/// Everything that one line of text says.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) repeats: u32,
    pub(super) root: Node,
    /// The text of `root`.
    pub(super) span: Span,
    pub(super) comment: Option<Box<str>>,
}

pub(super) fn parse(text: &str, limits: &Limits) -> Parsed<Line> {
    let limit = limits.length();
    if text.len() as u64 > limit.into() {
        let start = (0..=limit)
            .rev()
            .find(|&index| text.is_char_boundary(index as usize));
        let span = Span {
            start: start.unwrap_or(0),
            end: text.len().try_into().unwrap_or(u32::MAX),
        };
        return Err(span.error(Cause::TooLong(limit)));
    }
    let mut parser = Parser {
        cursor: Cursor::new(text),
        limits,
        nesting: 0,
        repeats: 1,
        dice: 0,
    };
    parser.line()
}

/// Each rule skips the spaces before its text and leaves those after it, since what touches dice matters.
struct Parser<'t> {
    cursor: Cursor<'t>,
    limits: &'t Limits,
    nesting: u32,
    repeats: u32,
    /// The dice that are sure to be rolled by the text so far.
    dice: u64,
}

impl Parser<'_> {
    fn line(&mut self) -> Parsed<Line> {
        self.cursor.skip_spaces();
        self.skip_command();
        if self.cursor.at_end() {
            return Err(self.cursor.error(Cause::Empty));
        }
        self.repeat()?;
        let start = self.start();
        let root = self.test()?;
        root.constant()?;
        Ok(Line {
            repeats: self.repeats,
            root,
            span: self.cursor.since(start),
            comment: self.comment()?,
        })
    }

    fn skip_command(&mut self) {
        if matches!(self.cursor.peek(), b'/' | b'!') {
            let mut ahead = self.cursor.next();
            if ahead.eat_word("r ") || ahead.eat_word("roll ") {
                self.cursor = ahead.after_spaces();
            }
        }
    }

    fn repeat(&mut self) -> Parsed<()> {
        let mut ahead = self.cursor;
        let (Some(repeats), b'#' | b'x') = (ahead.number()?, ahead.peek()) else {
            return Ok(());
        };
        let span = ahead.since(self.cursor.position());
        let limit = self.limits.repeats();
        self.repeats = match u32::try_from(repeats) {
            Ok(0) => return Err(span.error(Cause::ZeroRepeats)),
            Ok(repeats) if repeats == 1 || repeats <= limit => repeats,
            _ => return Err(span.error(Cause::TooManyRepeats(limit))),
        };
        self.cursor = ahead.next();
        Ok(())
    }

    fn comment(&mut self) -> Parsed<Option<Box<str>>> {
        // `1+2#3d6` is a repeat in the wrong place, and must not lose its dice to a comment.
        if self.cursor.peek() == b'#' {
            let mut ahead = self.cursor.next();
            ahead.eat(b'd');
            if ahead.at_digit() || matches!(ahead.peek(), b'(' | b'{') {
                return Err(self.cursor.error(Cause::MisplacedRepeat));
            }
        }
        self.cursor.skip_spaces();
        if self.cursor.eat(b'#') || self.cursor.eat(b':') {
            let comment = self.cursor.text_until(END);
            return Ok((!comment.is_empty()).then(|| comment.into()));
        }
        if !self.cursor.at_end() {
            return Err(self.unexpected(Cause::LeftOver));
        }
        Ok(None)
    }

    /// Names the likely slip where a complete value is followed by something that cannot follow it.
    #[cold]
    fn unexpected(&self, otherwise: Cause) -> NotationError {
        let cause = match (self.cursor.peek(), self.cursor.next().at_digit()) {
            (b'.' | b',', true) => Cause::Fraction,
            (b'k' | b't', true) => Cause::ModifierWithoutDice,
            (b'!', _) => Cause::DetachedModifier,
            (b'0'..=b'9' | b'(' | b'{', _) | (b'd', true) => Cause::MissingOperator,
            _ => otherwise,
        };
        self.cursor.error(cause)
    }

    /// Moves to the start of the next piece of text, and says where that is.
    fn start(&mut self) -> u32 {
        self.cursor.skip_spaces();
        self.cursor.position()
    }

    fn test(&mut self) -> Parsed<Node> {
        let mut compared = false;
        let node = self.chain(Self::sum, |cursor| {
            let operator = test_operator(cursor).filter(|_| !compared);
            compared = true;
            operator
        })?;
        let ahead = self.cursor.after_spaces();
        match test_operator(&mut ahead.clone()) {
            Some(_) => Err(ahead.error(Cause::ChainedTest)),
            None => Ok(node),
        }
    }

    fn sum(&mut self) -> Parsed<Node> {
        self.chain(Self::product, |cursor| {
            let operator = match cursor.peek() {
                b'+' => Binary::Add,
                b'-' => Binary::Subtract,
                _ => return None,
            };
            cursor.advance();
            Some(operator)
        })
    }

    fn product(&mut self) -> Parsed<Node> {
        self.chain(Self::signed, |cursor| {
            if cursor.eat(b'/') {
                cursor.eat(b'/');
                return Some(Binary::Divide(None));
            }
            (cursor.eat(b'*') || cursor.eat(b'x')).then_some(Binary::Multiply)
        })
    }

    #[inline]
    fn chain(
        &mut self,
        operand: impl Fn(&mut Self) -> Parsed<Node>,
        mut operator: impl FnMut(&mut Cursor<'_>) -> Option<Binary>,
    ) -> Parsed<Node> {
        let first = operand(self)?;
        if self.cursor.at_end() {
            return Ok(first);
        }
        let mut links = Vec::new();
        loop {
            let mut ahead = self.cursor.after_spaces();
            let Some(operator) = operator(&mut ahead) else {
                break;
            };
            self.cursor = ahead;
            let start = self.start();
            let operand = operand(self)?;
            let span = self.cursor.since(start);
            if matches!(operator, Binary::Divide(_)) && operand.constant()? == Some(0) {
                return Err(span.error(Cause::ZeroDivisor));
            }
            links.push(Link {
                operator,
                operand,
                span,
            });
        }
        if links.is_empty() {
            return Ok(first);
        }
        Ok(Node::Chain(Box::new(Chain { first, links })))
    }

    fn signed(&mut self) -> Parsed<Node> {
        let start = self.start();
        match self.cursor.peek() {
            b'+' => self.nested(Self::signed),
            b'-' => {
                let inner = Box::new(self.nested(Self::signed)?);
                Ok(Node::Unary(Unary::Negate, inner, self.cursor.since(start)))
            }
            _ => {
                let atom = self.atom()?;
                if !self.cursor.eat_spaced(b'[') {
                    return Ok(atom);
                }
                let label = self.cursor.text_until(b']');
                self.close(b']')?;
                Ok(Node::Labelled(Box::new(atom), label.into()))
            }
        }
    }

    /// Consumes the sign or bracket here, and parses what it opens one level down.
    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting >= self.limits.nesting() {
            return Err(self.cursor.error(Cause::TooDeep(self.limits.nesting())));
        }
        self.cursor.advance();
        self.nesting += 1;
        let parsed = inner(self);
        self.nesting -= 1;
        parsed
    }

    fn close(&mut self, bracket: u8) -> Parsed<()> {
        self.cursor.skip_spaces();
        if self.cursor.eat(bracket) {
            return Ok(());
        }
        Err(self.unexpected(Cause::Unclosed(bracket.into())))
    }

    fn bracketed(&mut self) -> Parsed<Node> {
        let inner = self.nested(Self::test)?;
        self.close(b')')?;
        Ok(inner)
    }

    fn atom(&mut self) -> Parsed<Node> {
        let start = self.cursor.position();
        let value = match self.cursor.peek() {
            b'{' => return self.group(),
            b'(' => self.bracketed()?,
            b'd' => Node::Number(1),
            _ => match self.cursor.number()? {
                Some(number) => Node::Number(number),
                None => return self.function(),
            },
        };
        let span = self.cursor.since(start);
        let mut ahead = self.cursor;
        if !ahead.eat_spaced(b'd') {
            return Ok(value);
        }
        // A word after a number, as in `5 damage`, is better reported whole than as bad dice.
        if self.cursor.peek() == b' ' && ahead.peek().is_ascii_alphabetic() && ahead.peek() != b'f'
        {
            return Ok(value);
        }
        self.cursor = ahead;
        self.dice(value, span)
    }

    fn function(&mut self) -> Parsed<Node> {
        const FUNCTIONS: [(&str, Function); 6] = [
            ("min", Function::Fold(Binary::Min)),
            ("max", Function::Fold(Binary::Max)),
            ("abs", Function::Abs),
            ("floor", Function::Round(Rounding::Down)),
            ("ceil", Function::Round(Rounding::Up)),
            ("round", Function::Round(Rounding::Nearest)),
        ];
        let name = self.cursor;
        let known = FUNCTIONS
            .iter()
            .find(|(word, _)| self.cursor.eat_word(word));
        self.cursor.skip_spaces();
        let (Some(&(_, function)), b'(') = (known, self.cursor.peek()) else {
            return Err(name.error(Cause::ExpectedValue));
        };
        let mut argument = match function {
            Function::Fold(operator) => return self.fold(operator, name.position()),
            _ => self.bracketed()?,
        };
        let span = self.cursor.since(name.position());
        let Function::Round(rounding) = function else {
            return Ok(Node::Unary(Unary::Abs, Box::new(argument), span));
        };
        if let Node::Chain(chain) = &mut argument
            && let Some(last) = chain.links.last_mut()
            && last.operator == Binary::Divide(None)
        {
            last.operator = Binary::Divide(Some(rounding));
            return Ok(argument);
        }
        Err(span.error(Cause::RoundingWithoutDivision))
    }

    /// The arguments of `min` or `max`.
    fn fold(&mut self, operator: Binary, start: u32) -> Parsed<Node> {
        let mut several = false;
        let node = self.nested(|parser| {
            parser.chain(Self::test, |cursor| {
                let another = cursor.eat(b',');
                several |= another;
                another.then_some(operator)
            })
        })?;
        self.close(b')')?;
        if !several {
            return Err(self.cursor.since(start).error(Cause::TooFewArguments));
        }
        Ok(node)
    }
}

#[derive(Clone, Copy)]
enum Function {
    Fold(Binary),
    Abs,
    Round(Rounding),
}

#[inline]
fn test_operator(cursor: &mut Cursor<'_>) -> Option<Binary> {
    let comparison = match cursor.peek() {
        NOT_EQUAL => cursor.eat(NOT_EQUAL).then_some(Comparison::NotEqual),
        b'!' => cursor.eat_word("!=").then_some(Comparison::NotEqual),
        b'=' if cursor.eat_word("==") => Some(Comparison::Equal),
        _ => cursor.comparison(),
    };
    comparison.map(Binary::Test)
}
