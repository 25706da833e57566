//! Splits a story into its text and its placeholders.

/// One stretch of a story.
pub enum Piece<'a> {
    /// Text to print as it stands.
    Text(&'a str),
    /// The label of a `<placeholder>`, without its brackets.
    Placeholder(&'a str),
}

/// The pieces of a story, in order.
pub fn parse(story: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut rest = story;
    while let Some((before, after)) = rest.split_once('<') {
        if let Some(before) = before.strip_suffix('\\') {
            pieces.extend([Piece::Text(before), Piece::Text("<")]);
            rest = after;
        } else if let Some((label, after)) = split_label(after) {
            pieces.extend([Piece::Text(before), Piece::Placeholder(label)]);
            rest = after;
        } else {
            pieces.extend([Piece::Text(before), Piece::Text("<")]);
            rest = after;
        }
    }
    pieces.push(Piece::Text(rest));
    pieces
}

/// Given what follows a `<`, returns the label and what follows its `>`.
/// There is no label if it is blank, or if the line ends or another `<` opens first.
fn split_label(text: &str) -> Option<(&str, &str)> {
    let (label, rest) = text.split_at(text.find(['>', '<', '\n'])?);
    let rest = rest.strip_prefix('>')?;
    (!label.trim().is_empty()).then_some((label, rest))
}
