//! Detects a template's placeholder inside a host, as in `https://app.dev.{region}.example.com`. The text on either
//! side of it must not become a link, because `app.dev` is some other host.

use super::name::DottedName;
use super::text::{Text, is_alphanumeric};
use super::unicode::{Term, is_in_word};

/// The most that a placeholder's brackets may hold. The limit keeps the search linear.
const MAX_CONTENT: usize = 64;

#[derive(Clone, Copy)]
struct Placeholder {
    end: usize,
    /// True for `{region}`, `${region}`, `$REGION` and `%s`. False for forms that are more often markup: `<region>`,
    /// `[region]`, `*` and `{{citation needed}}`.
    is_sure: bool,
}

impl Placeholder {
    /// Reads the placeholder that starts at `at`, if one does.
    fn read(text: Text, at: usize) -> Option<Self> {
        let sure = |end| Self { end, is_sure: true };
        let doubtful = |end| Self { end, is_sure: false };
        match (text.at(at), text.at(at + 1)) {
            ('$' | '#' | '%', '{') => bracket_end(text, at + 1, '}').map(sure),
            ('$' | '%' | '\\', '(') => bracket_end(text, at + 1, ')').map(sure),
            // Java's line break.
            ('%', 'n') if !is_alphanumeric(text.at(at + 2)) => None,
            ('$' | '%', first) if first.is_ascii_alphabetic() => {
                let name_end = text.run_end(at + 1, |part| is_alphanumeric(part) || part == '_');
                // Windows closes the name with another sign: `%REGION%`.
                Some(sure(name_end + usize::from(text.at(name_end) == '%')))
            }
            ('{', _) => {
                let end = bracket_end(text, at, '}')?;
                // Templates pad their braces, as in `{{ region }}` and `{{- region }}`. A wiki does not.
                let is_padded = matches!(text.at(text.run_end(at, |brace| brace == '{')), ' ' | '-');
                let is_one_word = (at..end).all(|at| text.at(at) != ' ');
                Some(Self { end, is_sure: is_padded || is_one_word })
            }
            ('<', _) if !text.has(at, "<br>") => bracket_end(text, at, '>').map(doubtful),
            ('[', _) => bracket_end(text, at, ']').map(doubtful),
            ('*', _) => Some(doubtful(at + 1)),
            _ => None,
        }
    }

    /// Whether it is a part of the host before it. `follows_joint` says that a dot or hyphen stands between the two.
    fn is_in_host(self, text: Text, follows_joint: bool) -> bool {
        let labels_after = || DottedName::read(text, self.end).dots;
        if self.is_sure {
            // `app.dev.{tld}`, `app.dev{n}.example.com` and `10.0.0.1{n}:80` are cut, but `example.com{path}` is not.
            let has_port_after = text.at(self.end) == ':' && text.at(self.end + 1).is_ascii_digit();
            return follows_joint || has_port_after || labels_after() > 0;
        }
        let has_label_after = is_joint(text.at(self.end)) && is_in_word(text.at(self.end + 1));
        if follows_joint {
            // `app.dev.<region>.internal` and `app.dev.<domain>/a` are cut, but `example.com.<p>Next` is not.
            has_label_after || text.at(self.end) == '/'
        } else {
            // `app.dev<n>.example.com` is cut, but `example.com[Example].Next` is not.
            has_label_after && labels_after() > 1
        }
    }
}

fn is_joint(character: char) -> bool {
    matches!(character, '.' | '-')
}

/// The end of the brackets that open at `open`, which may be doubled: `{{ region }}`. `None` if they hold a slash, as
/// `</b>` and `{/path}` do, since no host has one.
fn bracket_end(text: Text, open: usize, closer: char) -> Option<usize> {
    let may_be_inside =
        |at| text.at(at) == ' ' || (text.at(at) != '/' && text.step(at).class.term != Term::Hard);
    let close = (open + 1..=open + 1 + MAX_CONTENT)
        .take_while(|&at| may_be_inside(at))
        .find(|&at| text.at(at) == closer)?;
    let is_doubled = text.at(open + 1) == text.at(open) && text.at(close + 1) == closer;
    Some(close + 1 + usize::from(is_doubled))
}

/// The end of the placeholder at `at`, if it continues the host that seems to end at `host_end`.
pub(super) fn end_in_host(text: Text, host_end: usize, at: usize) -> Option<usize> {
    let mut placeholder = Placeholder::read(text, at)?;
    // Placeholders side by side count as one: `app.dev{a}{b}.example.com`.
    while placeholder.is_sure
        && placeholder.end < at + MAX_CONTENT
        && let Some(next) = Placeholder::read(text, placeholder.end).filter(|next| next.is_sure)
    {
        placeholder = next;
    }
    placeholder.is_in_host(text, at > host_end).then_some(placeholder.end)
}

/// Whether a name that seems to start at `start` is the rest of a host, as in `{env}-api.example.com`. In
/// `{color:red}example.com` and `<li>-example.com` it is a whole one.
pub(super) fn is_before(text: Text, start: usize) -> bool {
    let end = if text.before(start) == '.' { start - 1 } else { start };
    let has_joint_after = is_joint(text.at(end));
    if !has_joint_after && !matches!(text.before(end), '}' | ')') {
        return false;
    }
    (end.saturating_sub(MAX_CONTENT + "${{}}".len())..end).any(|at| {
        let Some(placeholder) = Placeholder::read(text, at).filter(|found| found.end == end) else {
            return false;
        };
        let follows_label = is_joint(text.before(at)) && is_in_word(text.before(at - 1));
        // In Python's `%(env)s.example.com`, the name seems to start at the `s`.
        let is_joined = has_joint_after || text.has(at, "%(");
        (placeholder.is_sure && is_joined) || (follows_label && placeholder.is_in_host(text, true))
    })
}
