//! Tells a host with no scheme from the file names, code, prose and numbers that look like one.

use std::net::Ipv4Addr;
use std::ops::Range;

use super::code_words::{FILE_EXTENSIONS, MEMBERS, SECOND_LEVELS, STEMS, Word};
use super::name::DottedName;
use super::text::{Text, is_alphanumeric};
use super::unicode::{is_capital, is_letter};
use crate::Buffer;

/// Numbers that are more likely a web server's port than a line of a file.
const WEB_PORTS: [&str; 4] = [":8000", ":8080", ":8443", ":8888"];

/// How the names of Java's and Android's packages start: `com.example.app`.
const PACKAGE_ROOTS: [&str; 8] = ["android.", "androidx.", "com.", "io.", "java.", "javax.", "net.", "org."];
/// Code seldom has a member of one of these names, so a name under them is a host whatever its shape.
const COMMON_TLDS: [&str; 5] = ["com", "edu", "gov", "net", "org"];
/// The TLDs under which sites of one letter are well known: `t.co`, `x.ai`.
const SHORT_NAME_TLDS: [&str; 4] = ["ai", "co", "io", "me"];
/// What stands before `.NET` in the name of a technology.
const DOT_NET_NAMES: [&str; 5] = ["ado", "asp", "ml", "vb", "vs"];

/// What a host needs after it to count as a link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Needs {
    Nothing,
    /// `localhost:3000`, `192.0.2.1/a`, `Example.It/a`
    PortOrPath,
    /// `docs.rs/idna` and `example.rs:8080`, but not `Main.java:12`.
    PathOrWebPort,
    /// `com.example.app/.Main` and `ASP.NET/C#` are code, whatever follows.
    Scheme,
}

impl Needs {
    /// What a name under a TLD needs.
    pub(super) fn of_name(text: Text, start: usize, name: DottedName) -> Self {
        let tld = Word::of(text, name.tld());
        let has_site_ending = tld.is_any_of(COMMON_TLDS) || has_second_level(text, name);
        if name.dots > 1 && text.has(start, "www.") {
            Self::Nothing
        } else if is_dot_net_name(text, start, name) || (!has_site_ending && is_package(text, start, name)) {
            Self::Scheme
        } else if text.at(name.end) == '/' {
            Self::Nothing
        } else if !has_site_ending && tld.is_in(&FILE_EXTENSIONS) {
            Self::PathOrWebPort
        } else if text.at(name.end) == '('
            || has_odd_capital(text, start, name, tld)
            || is_own_member(text, start, name)
            || (!has_site_ending && (is_code(text, start, name, tld) || is_korean_prose(text, name)))
        {
            Self::PortOrPath
        } else {
            Self::Nothing
        }
    }

    /// Whether the host that ends at `host_end` is followed by what it needs. `port_end` is where its authority ends.
    pub(super) fn is_met(self, text: Text, host_end: usize, port_end: usize) -> bool {
        match self {
            Self::Nothing => true,
            Self::Scheme => false,
            _ if text.at(port_end) == '/' => true,
            // An empty port, as in `came.It:#1`, is no sign of a link.
            Self::PortOrPath => port_end > host_end && text.before(port_end) != ':',
            Self::PathOrWebPort => WEB_PORTS.iter().any(|port| text.is(host_end..port_end, port)),
        }
    }
}

/// True for `example.co.id` and `example.edu.ps`, and false for `co.id` and `config.web.name`.
fn has_second_level(text: Text, name: DottedName) -> bool {
    if name.dots < 2 || name.tld().len() != 2 {
        return false;
    }
    let dot = name.last_label - 1;
    let label = text.run_start(dot, is_alphanumeric);
    text.before(label) == '.' && Word::of(text, label..dot).is_in(&SECOND_LEVELS)
}

/// True for `com.android.phone` and `java.io`. Two labels are enough only after a long root, as `com.au` is a host.
fn is_package(text: Text, start: usize, name: DottedName) -> bool {
    PACKAGE_ROOTS.iter().any(|root| text.has(start, root) && (name.dots > 1 || root.len() > "com.".len()))
}

/// True for `ASP.NET`, and false for `asp.net` and `EXAMPLE.NET`.
fn is_dot_net_name(text: Text, start: usize, name: DottedName) -> bool {
    text.at(name.last_label) == 'N'
        && text.is(name.tld(), "net")
        && Word::of(text, start..name.last_label - 1).is_any_of(DOT_NET_NAMES)
}

/// Whether the TLD starts with a capital, in a name that is not all in capitals. That is a constant, a library or a new
/// sentence: `logging.INFO`, `Json.NET`, `came.It`. But people do write `Example.Com` and `example.COM`.
fn has_odd_capital(text: Text, start: usize, name: DottedName, tld: Word) -> bool {
    let is_small = |at| is_letter(text.at(at)) && !is_capital(text.at(at));
    let is_library =
        || text.is(name.tld(), "net") && is_capital(text.at(start)) && text.before(name.end) == 'T';
    !text.at(name.last_label).is_ascii_lowercase()
        && is_capital(text.at(name.last_label))
        && (start..name.end).any(is_small)
        && !text.has(name.last_label, "xn--")
        && (!tld.is_any_of(["com", "net", "org"]) || is_library())
}

/// True for `self.net` and `this.page.top`, and false for `self.com`.
fn is_own_member(text: Text, start: usize, name: DottedName) -> bool {
    (text.has(start, "self.") || text.has(start, "this.")) && !text.is(name.tld(), "com")
}

/// Whether a name has the words or the shape of code, or stands beside an operator.
fn is_code(text: Text, start: usize, name: DottedName, tld: Word) -> bool {
    let first_label = start..text.run_end(start, is_alphanumeric);
    let is_only_label = first_label.end + 1 == name.last_label;
    let is_in_capitals = text.at(name.last_label).is_ascii_uppercase();
    let is_one_letter = first_label.len() == 1 && text.at(start).is_ascii_alphabetic();
    // `iPhone.de` is a brand, but `myRect.top` is a variable.
    let first_capital = || first_label.clone().position(|at| text.at(at).is_ascii_uppercase());
    // `a.to = 1`, `a.to += 1`, `a.to <= 1`
    let is_before_operator = || {
        text.has(name.end, " =")
            || (text.at(name.end + 2) == '='
                && text.at(name.end) == ' '
                && text.at(name.end + 1).is_ascii_punctuation())
    };
    tld.is_in(&MEMBERS)
        || (is_only_label && !is_in_capitals && Word::of(text, first_label.clone()).is_in(&STEMS))
        || (is_only_label && is_one_letter && !tld.is_any_of(SHORT_NAME_TLDS))
        || first_capital().is_some_and(|position| position > 1)
        || text.0[start..name.end].contains(&u16::from(b'_'))
        || text.has_before(start, "= ")
        || is_before_operator()
}

/// Whether the dot ends a Korean sentence, as its last syllable shows: `영화입니다.한국`.
fn is_korean_prose(text: Text, name: DottedName) -> bool {
    matches!(text.before(name.last_label - 1), '다' | '요' | '죠' | '까')
}

/// Whether this is strict dotted decimal, and not the start of a block: `10.0.0.0/8`, `10.0.0.0/255.0.0.0`.
pub(super) fn is_ipv4_address(text: Text, start: usize, end: usize) -> bool {
    let is_address = |place: Range<usize>| {
        let mut address = Buffer::new();
        text.push_utf8(place, &mut address);
        str::from_utf8(&address).is_ok_and(|address| address.parse::<Ipv4Addr>().is_ok())
    };
    let is_block = || {
        let suffix = end + 1..DottedName::read(text, end + 1).end;
        let is_length =
            matches!(suffix.len(), 1 | 2) && suffix.clone().all(|at| text.at(at).is_ascii_digit());
        let is_mask = text.has(suffix.start, "255.") && is_address(suffix.clone());
        // `10.0.0.1/8/a` has a path.
        (is_length || is_mask) && text.at(suffix.end) != '/'
    };
    is_address(start..end) && !(text.at(end) == '/' && is_block())
}
