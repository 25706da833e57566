//! Types a program's input, each part only when the program waits for it, and notes where in its
//! output that was.

use std::io::{PipeReader, PipeWriter, Write};
use std::time::Duration;

use rustix::process::{self, Pid, Signal};

use super::job::Typing;
use super::os;

/// Nothing tells when a program starts to wait, so it is looked at: often at first, and then less.
const FIRST_PAUSE: Duration = Duration::from_micros(30);
const LONGEST_PAUSE: Duration = Duration::from_millis(2);
/// The least that a pipe holds.
const PAGE: u64 = 4096;

pub struct Keyboard<'a> {
    /// `None` once the input has ended.
    pipe: Option<PipeWriter>,
    input: Vec<u8>,
    typing: &'a Typing,
    asked_to_flush: bool,
    pause: Duration,
    pub reads: Vec<usize>,
}

impl<'a> Keyboard<'a> {
    pub fn new(pipe: PipeWriter, input: Vec<u8>, typing: &'a Typing) -> Self {
        Self {
            pipe: Some(pipe),
            input,
            typing,
            asked_to_flush: false,
            pause: FIRST_PAUSE * 10,
            reads: Vec::new(),
        }
    }

    /// How long until the program should be looked at again, if at all.
    pub fn pause(&self) -> Option<Duration> {
        self.pipe.as_ref().map(|_| self.pause)
    }

    /// Whether the program waits for input, with all its output written. The kernel may not say what
    /// it sleeps in, so while one of its `outputs` may be full, it is taken to be writing.
    pub fn is_awaited(
        &mut self,
        pid: Pid,
        has_children: bool,
        outputs: [Option<&PipeReader>; 2],
    ) -> bool {
        let may_be_full =
            |pipe: &&PipeReader| rustix::io::ioctl_fionread(pipe).is_ok_and(|it| it >= PAGE);
        let is_read = self
            .pipe
            .as_ref()
            .is_some_and(|pipe| rustix::io::ioctl_fionread(pipe) == Ok(0));
        if !is_read
            || !os::waits_for_input(pid, has_children)
            || outputs.iter().flatten().any(may_be_full)
        {
            self.pause = (self.pause * 5 / 4).min(LONGEST_PAUSE);
            return false;
        }
        self.pause = FIRST_PAUSE;
        if self.typing.flushes_on_signal && !std::mem::replace(&mut self.asked_to_flush, true) {
            let _ = process::kill_process(pid, Signal::WINCH);
            return false;
        }
        true
    }

    /// Types the next part, or ends the input. The program has `printed` so many bytes.
    pub fn type_next(&mut self, printed: usize) {
        let (part, ends) = (self.reads.len(), &self.typing.ends);
        self.reads.push(printed);
        self.asked_to_flush = false;
        let start = part.checked_sub(1).map_or(0, |before| ends[before]);
        let typed = ends
            .get(part)
            .zip(self.pipe.as_ref())
            .map(|(&end, mut pipe)| pipe.write_all(&self.input[start..end]));
        if !matches!(typed, Some(Ok(()))) {
            self.pipe = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn a_program_whose_output_may_be_full_is_not_taken_to_read() {
        let typing = Typing {
            ends: Vec::new(),
            flushes_on_signal: false,
        };
        let ((input, keys), (output, mut screen)) =
            (std::io::pipe().unwrap(), std::io::pipe().unwrap());
        let mut cat = Command::new("cat")
            .stdin(input)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let (mut keyboard, pid) = (
            Keyboard::new(keys, Vec::new(), &typing),
            Pid::from_child(&cat),
        );
        while !keyboard.is_awaited(pid, false, [Some(&output), None]) {
            std::thread::sleep(LONGEST_PAUSE);
        }
        screen.write_all(&[0; PAGE as usize]).unwrap();
        assert!(!keyboard.is_awaited(pid, false, [Some(&output), None]));
        drop(keyboard);
        cat.wait().unwrap();
    }
}
