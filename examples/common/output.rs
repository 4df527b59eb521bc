//! Standard output, exit codes, bars and progress.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::error::Error;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Runs a program's body on buffered standard output. An error goes to standard error with exit
/// code 2, and a closed pipe is a success.
pub fn run(body: impl FnOnce(&mut dyn Write) -> Outcome) -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = body(&mut out);
    let flushed = out.flush();
    match outcome.and(flushed.map_err(Into::into)) {
        Err(error) if !is_closed_pipe(&*error) => {
            // If standard error is closed too, there is nowhere left to report that.
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    let from_json = error
        .downcast_ref()
        .and_then(serde_json::Error::io_error_kind);
    from_json.or(error.downcast_ref().map(io::Error::kind)) == Some(ErrorKind::BrokenPipe)
}

/// A bar that is `share` (0 to 1) of `width` columns long, to an eighth of a column.
pub fn bar(share: f64, width: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share.clamp(0.0, 1.0) * (8 * width) as f64).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// A progress bar on standard error, drawn only on a terminal and cleared when dropped.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left  {msg}");
    ProgressBar::new(length)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}
