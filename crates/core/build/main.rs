mod character_sets;
#[path = "../src/find/class.rs"]
mod class;
mod entity_table;
mod link_table;
#[path = "../src/lookalike/class.rs"]
mod lookalike_class;
mod lookalike_letters;
mod lookalike_table;
mod stable_letters;
mod tld_list;
mod tld_table;

use std::path::Path;
use std::{env, fs, process};

fn main() {
    // Lets the tests that read public data report themselves as ignored where there is none.
    println!("cargo::rustc-check-cfg=cfg(url_test_data)");
    let is_debug = env::var("PROFILE").is_ok_and(|profile| profile == "debug");
    if is_debug && variable("URL_TEST_DATA").is_some() {
        println!("cargo::rustc-cfg=url_test_data");
    }

    let tlds = or_exit(read_tlds());
    let unicode = or_exit(character_sets::unicode_version());
    println!("cargo::rustc-env=UNICODE_VERSION={unicode}");
    emit("tld_table.rs", &tld_table::generate(&tlds));
    emit("entity_table.rs", &entity_table::generate());
    emit("link_table.rs", &link_table::generate());
    let valid_in_idna = character_sets::valid_in_idna();
    emit("lookalike_table.rs", &lookalike_table::generate(&valid_in_idna));
    emit("stable_letters.rs", &stable_letters::generate(&valid_in_idna));
    emit("unseen_edges.rs", &character_sets::unseen_edges());
}

fn or_exit<T>(result: Result<T, String>) -> T {
    result.unwrap_or_else(|problem| {
        eprintln!("error: {problem}");
        process::exit(1);
    })
}

fn read_tlds() -> Result<Vec<String>, String> {
    let Some(path) = variable("TLD_LIST") else {
        let bundled: Vec<&str> = tld::TLD.iter().copied().collect();
        return tld_list::parse(bundled.join("\n").as_bytes());
    };
    // Cargo runs this in the crate's folder, but a relative path was typed in the repository's.
    let file = Path::new("../..").join(&path);
    println!("cargo::rerun-if-changed={}", file.display());
    fs::read(&file)
        .map_err(|error| error.to_string())
        .and_then(|list| tld_list::parse(&list))
        .map_err(|problem| format!("TLD_LIST {path}: {problem}"))
}

/// Reads an environment variable, and tells Cargo to build again when it changes. An empty value counts as unset.
fn variable(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn emit(name: &str, contents: &str) {
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join(name), contents).expect("OUT_DIR is writable");
}
