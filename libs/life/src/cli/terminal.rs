//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

/// While this lives, the terminal shows a screen of its own and keys arrive as they are pressed.
/// Dropping it covers a return, an error and a panic; a thread covers signals.
pub struct FullScreen(());

impl FullScreen {
    pub fn enter() -> Result<Self> {
        ensure!(
            io::stdout().is_terminal(),
            "--watch needs a terminal; try --gif FILE instead"
        );
        #[cfg(unix)]
        handle_signals()?;
        let screen = Self(());
        take_over()?;
        Ok(screen)
    }

    /// Does what Ctrl-Z does in other programs; in raw mode it is only a key.
    pub fn suspend(&self) -> io::Result<()> {
        #[cfg(unix)]
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        Ok(())
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        give_back();
    }
}

fn take_over() -> io::Result<()> {
    let mut out = io::stdout().lock();
    terminal::enable_raw_mode()?;
    execute!(out, EnterAlternateScreen, DisableLineWrap, cursor::Hide)
}

/// Returns whether there was anything to give back. A terminal that has gone needs nothing.
fn give_back() -> bool {
    let mut out = io::stdout().lock();
    let taken = terminal::is_raw_mode_enabled().unwrap_or(true);
    if taken {
        let _ = execute!(out, cursor::Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
    taken
}

/// A thread of its own answers at once, even in the middle of a slow round.
#[cfg(unix)]
fn handle_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::{emulate_default_handler, raise};

    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    std::thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            // Holding stdout keeps the viewer from drawing on the shell's screen.
            let _out = io::stdout().lock();
            let taken = give_back();
            let _ = emulate_default_handler(signal);
            // Only a stop comes back, after `fg`. A resize makes the viewer draw again.
            if taken {
                let _ = take_over().and_then(|()| raise(SIGWINCH));
            }
        }
    })?;
    Ok(())
}
