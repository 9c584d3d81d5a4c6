//! Tells a host with no scheme from the file names, code, prose and numbers that look like one.

use std::net::Ipv4Addr;

use super::name::DottedName;
use super::text::Text;
use super::unicode::{is_capital, is_letter};
use crate::Buffer;

/// TLDs that are more often file extensions. `main.rs` is no link, but `example.rs/` is.
const FILE_EXTENSIONS: [&str; 21] = [
    "cab",
    "cc",
    "java",
    "map",
    "md",
    "mk",
    "ml",
    "mm",
    "mo",
    "mov",
    "pl",
    "pm",
    "properties",
    "ps",
    "pub",
    "py",
    "rs",
    "sh",
    "so",
    "tf",
    "zip",
];

/// Second-level labels which show that `example.edu.pl` is a domain, although `.pl` is a file extension.
const SECOND_LEVELS: [&str; 7] = [".ac.", ".co.", ".com.", ".edu.", ".gov.", ".net.", ".org."];

/// Numbers that are more likely a web server's port than a line of a file.
const WEB_PORTS: [&str; 4] = [":8000", ":8080", ":8443", ":8888"];

/// How the names of Java's and Android's packages start: `com.example.app`.
const PACKAGE_ROOTS: [&str; 8] = ["android.", "androidx.", "com.", "io.", "java.", "javax.", "net.", "org."];
/// A name under one of these TLDs is a host even if it starts like a package: `net.example.com`.
const COMMON_TLDS: [&str; 5] = ["com", "edu", "gov", "net", "org"];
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
        if name.dots > 1 && text.has(start, "www.") {
            Self::Nothing
        } else if is_package(text, start, name) || is_dot_net_name(text, start, name) {
            Self::Scheme
        } else if is_file_name(text, start, name) {
            Self::PathOrWebPort
        } else if text.at(name.end) == '('
            || ends_in_capitalised_word(text, name)
            || is_library(text, start, name)
        {
            // Code or prose: `logger.info(x)`, `The parcel came.It was wet`, `Json.NET`.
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

/// True for `com.android.phone` and `java.io`, and false for `net.example.com`, `org.example.co.uk` and `com.au`.
fn is_package(text: Text, start: usize, name: DottedName) -> bool {
    let Some(root) = PACKAGE_ROOTS.iter().find(|root| text.has(start, root)) else { return false };
    let is_host =
        COMMON_TLDS.iter().any(|tld| text.is(name.tld(), tld)) || has_second_level(text, start, name);
    // Two labels are enough only after a long root: `java.io` is a package, but `com.au` is a host.
    let has_long_root = root.len() > "com.".len();
    !is_host && (name.dots > 1 || has_long_root)
}

/// True for `ASP.NET` and `System.IO`, and false for `asp.net` and `EXAMPLE.NET`.
fn is_dot_net_name(text: Text, start: usize, name: DottedName) -> bool {
    let is_technology =
        |known: &&str| text.is(start..name.last_label - 1, known) && text.is(name.tld(), "net");
    // `has` ignores case, so the test for a small `y` tells the namespace `System.IO` from the host `SYSTEM.IO`.
    let is_namespace =
        || text.has(start, "system.") && text.at(start + 1) == 'y' && !text.is(name.tld(), "com");
    text.at(name.last_label).is_ascii_uppercase()
        && (DOT_NET_NAMES.iter().any(is_technology) || is_namespace())
}

/// True for `Json.NET` and `Socket.IO`, and false for `EXAMPLE.NET`.
fn is_library(text: Text, start: usize, name: DottedName) -> bool {
    name.tld().all(|at| text.at(at).is_ascii_uppercase())
        && (text.is(name.tld(), "net") || text.is(name.tld(), "io"))
        && text.at(start).is_ascii_uppercase()
        && (start..name.last_label).any(|at| text.at(at).is_ascii_lowercase())
}

fn has_second_level(text: Text, start: usize, name: DottedName) -> bool {
    SECOND_LEVELS
        .iter()
        .any(|label| name.last_label > start + label.len() && text.has_before(name.last_label, label))
}

/// True for `README.md`, and false for `example.edu.pl`.
fn is_file_name(text: Text, start: usize, name: DottedName) -> bool {
    FILE_EXTENSIONS.iter().any(|extension| text.is(name.tld(), extension))
        && !has_second_level(text, start, name)
}

/// True for `came.It` and `B.Sc`, and false for `EXAMPLE.IT` and `Example.Com`.
fn ends_in_capitalised_word(text: Text, name: DottedName) -> bool {
    is_capital(text.at(name.last_label))
        && name.tld().skip(1).all(|at| is_letter(text.at(at)) && !is_capital(text.at(at)))
        && !["com", "org", "net"].iter().any(|tld| text.is(name.tld(), tld))
}

/// Whether this is strict dotted decimal, and not the start of a CIDR block such as `10.0.0.0/8`.
pub(super) fn is_ipv4_address(text: Text, start: usize, end: usize) -> bool {
    let digits_end = text.run_end(end + 1, |character| character.is_ascii_digit());
    // A block has one or two digits after its slash, and then ends. `10.0.0.1/8/a` and `10.0.0.1/8.html` have paths.
    let is_block = text.at(end) == '/'
        && matches!(digits_end - end, 2 | 3)
        && text.at(digits_end) != '/'
        && DottedName::read(text, end + 1).end == digits_end;
    let mut address = Buffer::new();
    text.push_utf8(start..end, &mut address);
    !is_block && str::from_utf8(&address).is_ok_and(|address| address.parse::<Ipv4Addr>().is_ok())
}
