//! Finds the square boards in a text, however they are spaced and whichever two symbols they use.

use crate::builtin::board::Picture;

/// The symbols for a live cell and a dead one.
pub type Symbols = (u8, u8);

pub const HANDOUT: Symbols = (b'1', b'.');
const LIVE: &[u8] = b"1*#XxOo@+";
const DEAD: &[u8] = b".0-_";

/// What is left of a line without its spacing and frame, or a heading that lacks its newline.
fn symbols(line: &str) -> impl Iterator<Item = u8> + Clone {
    let after_heading = line.rsplit(':').next().unwrap_or(line);
    after_heading.bytes().filter(|byte| !b" \t|".contains(byte))
}

/// The line's cells, in the handout's symbols.
fn row(line: &str, (live, dead): Symbols) -> Option<Vec<u8>> {
    let cell = |symbol| {
        (symbol == live)
            .then_some(HANDOUT.0)
            .or((symbol == dead).then_some(HANDOUT.1))
    };
    // After a colon, a lone digit is a count: "alive: 1".
    let least = if line.contains(':') { 3 } else { 1 };
    symbols(line)
        .map(cell)
        .collect::<Option<Vec<u8>>>()
        .filter(|cells| cells.len() >= least)
}

pub fn first_width(text: &str) -> Option<usize> {
    text.lines()
        .find_map(|line| row(line, HANDOUT))
        .map(|cells| cells.len())
}

/// The commonest symbols in the lines that could be rows.
pub fn symbols_used(text: &str, size: usize) -> Symbols {
    let mut seen = [0_usize; 256];
    for line in text.lines().map(symbols) {
        let is_cell = |symbol| LIVE.contains(&symbol) || DEAD.contains(&symbol);
        if line.clone().count() == size && line.clone().all(is_cell) {
            line.for_each(|symbol| seen[usize::from(symbol)] += 1);
        }
    }
    let commonest = |symbols: &[u8]| {
        let times = |symbol: &u8| seen[usize::from(*symbol)];
        symbols.iter().rev().copied().max_by_key(times).unwrap_or(0)
    };
    (commonest(LIVE), commonest(DEAD))
}

/// The boards, and the lines that are not part of one. `size` is that of the boards expected.
pub fn read(text: &str, size: Option<usize>, symbols: Symbols) -> (Vec<Picture>, Vec<&str>) {
    let (mut boards, mut other_lines) = (Vec::new(), Vec::new());
    let lines: Vec<(&str, Option<Vec<u8>>)> = text
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(|line| (line, row(line, symbols)))
        .collect();
    for block in lines.chunk_by(|a, b| a.1.is_some() && b.1.is_some()) {
        let rows = Vec::from_iter(block.iter().filter_map(|(_, cells)| cells.as_deref()));
        // A count alone on its line, or a dotted rule, may look like a row of another width.
        let fits = |row: &&[u8]| Some(row.len()) == size;
        let (first, end) = match (rows.iter().position(fits), rows.iter().rposition(fits)) {
            (Some(first), Some(last)) => (first, last + 1),
            _ if rows.len() > 1
                && rows[0].len() > 1
                && (size.is_some() || rows.len() >= rows[0].len()) =>
            {
                (0, rows.len())
            }
            _ => (0, 0),
        };
        let height =
            size.filter(|size| (end - first) % size == 0 && rows[first..end].iter().all(fits));
        let squares = rows[first..end].chunks(height.unwrap_or(usize::MAX));
        boards.extend(squares.map(Picture::from_rows));
        for (index, (line, _)) in block.iter().enumerate() {
            other_lines.extend(if (first..end).contains(&index) {
                line.rsplit_once(':').map(|(heading, _)| heading)
            } else {
                Some(*line)
            });
        }
    }
    (boards, other_lines)
}
