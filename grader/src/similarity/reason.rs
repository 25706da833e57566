//! The sentence that says why a pair is listed.

use super::details::{Detail, Kind};
use super::{Assessment, Comparison, Pair};

impl Comparison<'_> {
    /// Empty for a pair that is not listed.
    pub fn reason(&self, pair: &Pair) -> String {
        let start = match pair.finding {
            Assessment::WorthALook | Assessment::ShortButAlike
                if self.is_same_text(pair.entries) =>
            {
                return "They are the same, character for character.".to_owned();
            }
            Assessment::WorthALook => "They share much code that most of the class did not write",
            Assessment::ShortButAlike => {
                "They are short, but alike in ways that are rare in this class"
            }
            _ => return String::new(),
        };
        let mut shared = Vec::from_iter(self.rarity.shared(self.details(pair.entries)));
        shared.sort_by_key(|&(detail, holders)| (holders, usize::MAX - detail.text.len()));
        let mut most_holders = 0;
        let mut parts = Vec::new();
        let has_whole_layout = shared.iter().any(|(it, _)| it.kind == Kind::WholeLayout);
        for (kind, most, one, several) in [
            (Kind::Mistake, 1, "the same mistake in", ""),
            (Kind::Name, 3, "the name", "the names"),
            (Kind::Text, 2, "the string", "the strings"),
            (Kind::Comment, 1, "words of the comment", ""),
            match has_whole_layout {
                true => (
                    Kind::WholeLayout,
                    1,
                    "the whole layout, space for space",
                    "",
                ),
                false => (Kind::Layout, 2, "a habit of spacing", "habits of spacing"),
            },
        ] {
            let of_kind = shared.iter().filter(|(it, _)| it.kind == kind).take(most);
            let (details, holders): (Vec<&Detail>, Vec<usize>) = of_kind.copied().unzip();
            most_holders = holders.into_iter().fold(most_holders, usize::max);
            let texts = details.iter().filter(|it| !it.text.is_empty());
            let texts = Vec::from_iter(texts.map(|it| format!(" `{}`", it.text.replace('`', "'"))));
            match details.len() {
                0 => {}
                1 => parts.push(format!("{one}{}", texts.concat())),
                _ => parts.push(format!("{several}{}", texts.join(","))),
            }
        }
        let who = match most_holders {
            0 => return format!("{start}."),
            2 => format!(
                "Only these two of the {} programs have",
                self.rarity.programs
            ),
            _ => format!(
                "At most {most_holders} of the {} programs have each of these:",
                self.rarity.programs
            ),
        };
        format!("{start}. {who} {}.", parts.join("; "))
    }
}
