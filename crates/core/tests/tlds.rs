#[path = "../build/tld_list.rs"]
mod tld_list;

use is_url_http_core::policy::DEFAULT;

#[test]
fn the_table_holds_the_list_and_no_neighbour_of_it() {
    assert_eq!(is_url_http_core::tld::all().count(), tld::TLD.len());
    for &name in tld::TLD.iter() {
        for label in [name, &name[1..], &name[..name.len() - 1], &format!("{name}s"), &format!("a{name}")] {
            let listed = tld::TLD.contains(label);
            assert_eq!(is_url_http_core::tld::contains(label.as_bytes()), listed, "{label}");
            assert_eq!(DEFAULT.test(format!("http://a.{label}").as_bytes()), listed, "{label}");
        }
    }
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let clean = "# Version 1\nCOM\nXN--P1AI\n";
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let untidy = "\u{feff}# Version 1\r\n\r\n xn--p1ai \rCOM\r\ncom";
    for file in [clean.as_bytes(), &utf16, untidy.as_bytes()] {
        assert_eq!(tld_list::parse(file).unwrap(), ["com", "xn--p1ai"]);
    }
}

#[test]
fn a_malformed_list_names_the_line() {
    for line in ["CO.UK", "<html>", "123", "COM-", "рф", "XN--A", &"A".repeat(64)] {
        let problem = tld_list::parse(format!("# Version 1\r\nCOM\r\n{line}\r\n").as_bytes()).unwrap_err();
        assert!(problem.starts_with(&format!("line 3: {line:?}")), "{problem}");
    }
    assert_eq!(tld_list::parse(b"# nothing\n").unwrap_err(), "lists no TLD");
}
