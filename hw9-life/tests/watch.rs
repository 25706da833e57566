//! Drives `--watch` in a real terminal: a tmux server of the test's own.
#![cfg(unix)]

use std::fs;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

struct Terminal(TempDir);

impl Terminal {
    /// A shell that has noted its settings, and started the viewer on a blinker.
    fn watching(args: &str) -> Self {
        let terminal = Self(tempfile::tempdir().unwrap());
        terminal.write("blinker.rle", "x = 201, y = 5\n2$99b3o!");
        // The wrapper leaves the viewer's process id behind. A plain `sh` resets no settings
        // itself.
        terminal.write("life", "echo $$ >pid; exec \"$LIFE\" \"$@\"");
        terminal.tmux(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-i"]);
        terminal.keys(&[&format!("stty -g >before; sh life {args} --watch"), "Enter"]);
        terminal.wait_for("q quit");
        terminal
    }

    fn tmux(&self, args: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S"])
            .arg(self.0.path().join("socket"))
            .args(args);
        tmux.current_dir(&self.0)
            .env("LIFE", env!("CARGO_BIN_EXE_hw9-life"))
            .env_remove("TMUX");
        String::from_utf8(tmux.output().expect("tmux is installed").stdout).unwrap()
    }

    fn keys(&self, keys: &[&str]) {
        self.tmux(&[&["send-keys"], keys].concat());
    }

    fn screen(&self) -> String {
        self.tmux(&["capture-pane", "-p"])
    }

    fn wait_until(&self, what: &str, holds: impl Fn() -> bool) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !holds() {
            assert!(
                Instant::now() < deadline,
                "still waiting for {what}:\n{}",
                self.screen()
            );
            sleep(Duration::from_millis(20));
        }
    }

    fn wait_for(&self, text: &str) {
        self.wait_until(text, || self.screen().contains(text));
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Sends a signal to the viewer, and says whether it was there to take it.
    fn signal(&self, name: &str) -> bool {
        let kill = format!("kill -{name} {}", self.file("pid"));
        let output = Command::new("sh").args(["-c", &kill]).output().unwrap();
        output.status.success()
    }

    fn assert_restored(&self) {
        let flags = "#{alternate_on} #{cursor_flag} #{wrap_flag}";
        let modes = || self.tmux(&["display", "-p", flags]);
        self.wait_until("the shell's screen", || modes() == "0 1 1\n");
        self.keys(&["stty -g >after; echo $((6 * 7))nd", "Enter"]);
        self.wait_for("42nd");
        assert_eq!(self.file("after"), self.file("before"));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn it_plays_pauses_steps_and_scrolls() {
    let terminal = Terminal::watching("blinker.rle 2 --save last.rle");
    terminal.wait_for("t=2   3 alive   paused   10/s   row 2, column 100");
    let place = || {
        terminal
            .screen()
            .lines()
            .find_map(|line| line.chars().position(|c| c == '▀'))
    };
    assert!(terminal.screen().contains("·▀▀▀·"));
    assert_eq!(place(), Some(39));

    terminal.keys(&["Right"]);
    terminal.wait_for("column 120");
    assert_eq!(place(), Some(19));
    terminal.keys(&["Down", "+", "+", "-"]);
    terminal.wait_for("25/s   row 5");
    terminal.keys(&["c", "n"]);
    terminal.wait_for("t=3   3 alive   paused   25/s   row 2, column 100");
    assert!(terminal.screen().contains("·█·"));

    terminal.tmux(&["resize-window", "-x", "60", "-y", "10"]);
    terminal.wait_for(&format!("\n{}█", "·".repeat(30)));

    terminal.keys(&["q"]);
    terminal.assert_restored();
    assert_eq!(
        terminal.file("last.rle"),
        "x = 201, y = 5, rule = B3/S23\n$100bo$100bo$100bo!\n"
    );
}

#[test]
#[ignore = "needs tmux"]
fn space_stops_and_starts_the_clock() {
    let terminal = Terminal::watching("blinker.rle 1000000");
    terminal.keys(&["Space"]);
    terminal.wait_for("paused");
    let paused = terminal.screen();
    sleep(Duration::from_millis(300));
    assert_eq!(terminal.screen(), paused);
    terminal.keys(&["Space"]);
    terminal.wait_for("playing");
    let resumed = terminal.screen();
    terminal.wait_until("the next round", || terminal.screen() != resumed);
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_restored_after_a_key_or_a_signal() {
    for ending in ["C-c", "Escape", "INT", "TERM", "HUP", "QUIT"] {
        let terminal = Terminal::watching("blinker.rle 1000000");
        match ending {
            "C-c" | "Escape" => terminal.keys(&[ending]),
            signal => assert!(terminal.signal(signal)),
        }
        terminal.wait_until("the viewer's end", || !terminal.signal("0"));
        terminal.assert_restored();
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_restored_after_an_error() {
    let terminal = Terminal::watching("blinker.rle 0");
    // A blinker at the end of the widest board allowed outgrows it in one round.
    terminal.write("edge.rle", "x = 1048576, y = 3\no$o$o!");
    terminal.keys(&["q"]);
    terminal.wait_until("the viewer's end", || !terminal.signal("0"));
    terminal.keys(&["sh life edge.rle 9 --grow --watch", "Enter"]);
    terminal.wait_for("life outgrew the board in round 1");
    terminal.assert_restored();
}

#[test]
#[ignore = "needs tmux"]
fn it_can_be_suspended_and_resumed() {
    let terminal = Terminal::watching("blinker.rle 0");
    terminal.keys(&["C-z"]);
    terminal.wait_for("Stopped");
    terminal.assert_restored();
    terminal.keys(&["fg", "Enter"]);
    terminal.wait_for("t=0   3 alive");
    terminal.keys(&["n"]);
    terminal.wait_for("t=1   3 alive");
}
