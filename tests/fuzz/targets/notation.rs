//! Any text is refused cleanly, or prints, rolls and counts consistently.

#![no_main]

use libfuzzer_sys::fuzz_target;
use seedroll::ByteRng;
use seedroll::notation::{ErrorKind, Expression, Limits, NotationError};

/// As a bot that takes strangers' input would set them.
const LIMITS: Limits = Limits::DEFAULT.with_dice(500).with_work(300_000);

fn check_error(error: &NotationError, text: &str) {
    assert!(
        text.get(error.span()).is_some(),
        "{error:?} points outside the text"
    );
    let shown = format!("{error}{}", error.caret(text));
    assert!(!shown.contains(|c: char| c.is_control() && c != '\n'));
}

fuzz_target!(|text: &str| {
    let expression = match Expression::parse_within(text, LIMITS) {
        Ok(expression) => expression.with_depth(2),
        Err(error) => return check_error(&error, text),
    };
    let reread = [format!("{expression}"), format!("{expression:#}")].map(|printed| {
        assert!(!printed.contains(char::is_control));
        Expression::parse_within(&printed, LIMITS)
            .unwrap()
            .with_depth(2)
    });
    assert!(reread.iter().all(|reread| *reread == expression));

    let odds = expression
        .odds()
        .inspect_err(|error| check_error(error, text));
    for bytes in [&[0; 512], &[0xFF; 512], text.as_bytes()] {
        let rng = ByteRng::new(bytes);
        let (total, after) = expression.roll_pure(rng.clone());
        let (breakdown, also_after) = expression.breakdown_pure(rng.clone());
        assert_eq!(
            breakdown.as_ref().map(|rolled| rolled.total()).ok(),
            total.as_ref().ok().copied()
        );
        assert_eq!(also_after, after);
        // Equal expressions print alike, which alone would not show that they mean the same.
        assert_eq!(
            reread[0].roll_pure(rng).0.ok(),
            total.as_ref().ok().copied()
        );

        match (total, &odds) {
            (Ok(total), Ok(odds)) => assert!(!odds.distribution().ways(&total).is_zero()),
            (Err(error), Ok(_)) => assert_eq!(error.kind(), ErrorKind::Limit),
            (Err(error), Err(_)) => check_error(&error, text),
            (Ok(_), Err(_)) => {}
        }
    }
});
