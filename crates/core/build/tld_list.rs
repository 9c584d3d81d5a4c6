//! Reads IANA's `tlds-alpha-by-domain.txt` format: `#` comments, then one ASCII label a line.

use std::collections::BTreeSet;

/// The listed TLDs, in lower case, sorted and unique.
pub(super) fn parse(file: &[u8]) -> Result<Vec<String>, String> {
    // A byte order mark overrides UTF-8. Windows PowerShell saves a redirected download as UTF-16.
    let text = encoding_rs::UTF_8.decode(file).0.replace("\r\n", "\n");
    let mut tlds = BTreeSet::new();
    for (index, line) in text.split(['\n', '\r']).enumerate() {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let tld = line.to_ascii_lowercase();
        if let Some(fault) = fault(&tld) {
            return Err(format!("line {}: {line:?} {fault}", index + 1));
        }
        tlds.insert(tld);
    }
    if tlds.is_empty() {
        return Err("lists no TLD".into());
    }
    Ok(tlds.into_iter().collect())
}

/// Why this cannot be a TLD, if it cannot.
fn fault(tld: &str) -> Option<&'static str> {
    if !tld.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
        Some("is not one label of ASCII letters, digits and hyphens")
    } else if !tld.starts_with(|first: char| first.is_ascii_alphabetic()) || tld.ends_with('-') {
        // The fast path relies on this: a host that ends in a TLD is never an IPv4 address.
        Some("must start with a letter and end with a letter or digit")
    } else if tld.len() > 63 {
        Some("is over 63 bytes")
    } else if idna::domain_to_ascii(tld).is_err() {
        Some("is not valid punycode")
    } else {
        None
    }
}
