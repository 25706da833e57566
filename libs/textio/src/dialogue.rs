//! Asks questions, and asks again until the answer makes sense.

use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::num::IntErrorKind;

const MAX_LINE_BYTES: u64 = 1 << 20;

/// Questions written to one stream and answered, a line each, on another.
///
/// ```
/// let mut screen = Vec::new();
/// let mut dialogue = course_textio::Dialogue::new(&b"six\n6\n"[..], &mut screen);
/// assert_eq!(dialogue.ask_integer("Age: ")?, 6);
/// # drop(dialogue);
/// assert_eq!(screen, b"Age: Please enter an integer\nRetry: ");
/// # std::io::Result::Ok(())
/// ```
pub struct Dialogue<'a> {
    input: Box<dyn BufRead + 'a>,
    output: Box<dyn Write + 'a>,
    read_ahead: VecDeque<String>,
    answers: usize,
}

impl<'a> Dialogue<'a> {
    /// A dialogue that reads `input` no sooner than it must.
    pub fn new(input: impl BufRead + 'a, output: impl Write + 'a) -> Self {
        Self {
            input: Box::new(input),
            output: Box::new(output),
            read_ahead: VecDeque::new(),
            answers: 0,
        }
    }

    /// Writes a line that needs no answer.
    pub fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{line}")
    }

    /// Asks for a line of up to 1 MiB, and returns it as typed. End of input is an error.
    pub fn ask_line(&mut self, prompt: &str) -> io::Result<String> {
        self.ask(prompt, prompt)
    }

    /// `question` names what is asked for, which the prompt may not do on a second try.
    fn ask(&mut self, prompt: &str, question: &str) -> io::Result<String> {
        write!(self.output, "{prompt}")?;
        self.output.flush()?;
        self.answers += 1;
        if self.read_ahead.is_empty() {
            self.read_more()?;
        }
        self.read_ahead.pop_front().ok_or_else(|| {
            let cause = format!("the input ended with no answer to {:?}", question.trim());
            self.error(ErrorKind::UnexpectedEof, &cause)
        })
    }

    /// Asks until the answer is a whole number. One too far from zero becomes the nearest `i64`.
    pub fn ask_integer(&mut self, prompt: &str) -> io::Result<i64> {
        self.ask_number(prompt, "an integer", |text| match text.parse::<i64>() {
            Ok(number) => Some(number),
            Err(_) if !text.ends_with(|c: char| c.is_ascii_digit()) => None,
            Err(error) => match error.kind() {
                IntErrorKind::PosOverflow => Some(i64::MAX),
                IntErrorKind::NegOverflow => Some(i64::MIN),
                _ => None,
            },
        })
    }

    /// Asks until the answer is a finite number.
    pub fn ask_real(&mut self, prompt: &str) -> io::Result<f64> {
        self.ask_number(prompt, "a real number", |text| {
            text.parse().ok().filter(|number: &f64| number.is_finite())
        })
    }

    fn ask_number<T>(
        &mut self,
        prompt: &str,
        kind: &str,
        parse: fn(&str) -> Option<T>,
    ) -> io::Result<T> {
        let mut line = self.ask_line(prompt)?;
        loop {
            let answer = line.trim();
            if let Some(number) = parse(answer) {
                return Ok(number);
            }
            match character_after_number(answer, parse) {
                Some(stray) => self.say(&format!("Unexpected character: {stray:?}"))?,
                None => self.say(&format!("Please enter {kind}"))?,
            }
            line = self.ask("Retry: ", prompt)?;
        }
    }

    /// Reads up to a line feed, which is several lines if they end in a bare CR.
    fn read_more(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        let mut input = self.input.by_ref().take(MAX_LINE_BYTES + 1);
        input.read_until(b'\n', &mut bytes)?;
        // UTF-16 cannot be cut at a byte. Nobody types it, so the rest is there already.
        if bytes.contains(&0) || bytes.starts_with(b"\xFF\xFE") {
            input.read_to_end(&mut bytes)?;
        }
        if input.limit() == 0 {
            return Err(self.error(
                ErrorKind::InvalidData,
                "the answer is past the limit of 1 MiB",
            ));
        }
        self.read_ahead
            .extend(crate::decode(&bytes).lines().map(String::from));
        Ok(())
    }

    fn error(&self, kind: ErrorKind, cause: &str) -> io::Error {
        io::Error::new(
            kind,
            format!("standard input, line {}: {cause}", self.answers),
        )
    }
}

/// What follows the number at the start of an answer: the `c` of `12 cm`.
fn character_after_number<T>(answer: &str, parse: fn(&str) -> Option<T>) -> Option<char> {
    const LONGEST_NUMBER: usize = 400;
    let ends = answer
        .char_indices()
        .take(LONGEST_NUMBER)
        .map(|(end, _)| end);
    let end = ends.filter(|&end| parse(&answer[..end]).is_some()).last()?;
    answer[end..].trim_start().chars().next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_number_is_explained_and_asked_again() {
        let mut screen = Vec::new();
        let typed = b"\nnan\n12 cm\n 1.5e2 \n2.5\n-3\n";
        let mut dialogue = Dialogue::new(&typed[..], &mut screen);
        assert_eq!(dialogue.ask_real("A: ").unwrap(), 150.0);
        assert_eq!(dialogue.ask_integer("B: ").unwrap(), -3);
        drop(dialogue);
        assert_eq!(
            String::from_utf8(screen).unwrap(),
            "A: Please enter a real number\nRetry: Please enter a real number\n\
             Retry: Unexpected character: 'c'\nRetry: B: Unexpected character: '.'\nRetry: "
        );
    }

    #[test]
    fn a_huge_integer_keeps_its_sign() {
        let typed = b"99999999999999999999x\n99999999999999999999\n-99999999999999999999";
        let mut dialogue = Dialogue::new(&typed[..], io::sink());
        assert_eq!(dialogue.ask_integer("").unwrap(), i64::MAX);
        assert_eq!(dialogue.ask_integer("").unwrap(), i64::MIN);
    }

    #[test]
    fn answers_read_the_same_however_they_were_saved() {
        let text = "\u{FEFF}café\r\n\r\n two words ";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for saved in [text.as_bytes(), &little, &big, b"caf\xE9\r\r two words \r"] {
            let mut dialogue = Dialogue::new(saved, io::sink());
            for expected in ["café", "", " two words "] {
                assert_eq!(dialogue.ask_line("").unwrap(), expected);
            }
            assert_eq!(
                dialogue.ask_line("  noun: ").unwrap_err().to_string(),
                "standard input, line 4: the input ended with no answer to \"noun:\""
            );
        }
    }

    #[test]
    fn input_that_ends_on_a_second_try_names_the_question() {
        let error = Dialogue::new(&b"x\n"[..], io::sink())
            .ask_integer("Age: ")
            .unwrap_err();
        assert!(
            error.to_string().ends_with("no answer to \"Age:\""),
            "{error}"
        );
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut dialogue = Dialogue::new(io::BufReader::new(io::repeat(b'a')), io::sink());
        assert!(
            dialogue
                .ask_line("")
                .unwrap_err()
                .to_string()
                .contains("limit of 1 MiB")
        );
    }
}
