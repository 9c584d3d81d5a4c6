//! What browsers know of letters beyond UTS #39. The facts are those of Chromium's IDN spoof checker.
//! `tests/lookalike.rs` tries every row. The rules about a letter's place are in `src/lookalike/table.rs`.

use std::ops::RangeInclusive;

/// What the General Security Profile allows, but a readable label may not have.
pub const NOT_ALLOWED: &[(&str, &[RangeInclusive<char>])] = &[
    ("Passes for a slash", &['\u{338}'..='\u{338}']),
    ("Passes for a hyphen", &['\u{58a}'..='\u{58a}', '\u{2010}'..='\u{2010}', '\u{30a0}'..='\u{30a0}']),
    ("Passes for a dot", &['\u{2027}'..='\u{2027}']),
    ("Too small to be noticed", &['\u{2bb}'..='\u{2bc}', '\u{2ec}'..='\u{2ec}', '\u{2019}'..='\u{2019}']),
    ("Passes for a k", &['ĸ'..='ĸ']),
    ("Drawn as a blank on Apple's systems", &['\u{620}'..='\u{620}', '\u{f8c}'..='\u{f8f}']),
    ("Pinyin's accents, which pass for others", &['\u{1cd}'..='\u{1dc}']),
    ("Rare Latin letters", &['\u{1e00}'..='\u{1e9b}', '\u{a720}'..='\u{a7ff}']),
    (
        "Old Cyrillic and Greek letters",
        &['\u{1c80}'..='\u{1c8f}', '\u{a640}'..='\u{a69f}', '\u{1f00}'..='\u{1fff}'],
    ),
];

/// Letters that pass for Latin ones in a label made of nothing else, though their skeletons may not be ASCII.
pub const PASS_FOR_LATIN: &[(&str, &str)] = &[
    ("Armenian", "ագզէլհյոսւօՙ"),
    ("Bengali", "০৭"),
    ("Cyrillic", "агеморстухъыьюѕіјкпѡѵһҽӏԁԍԗԛԝ"),
    ("Devanagari", "ऽ०ॱ"),
    ("Ethiopic", "ሀሠሰስበተነከዐዕዘጠፐꬅ"),
    ("Georgian", "იოყძხჽჿ"),
    ("Greek", "αηικνορτυω"),
    ("Gujarati", "ટડ૦૧"),
    ("Gurmukhi", "੦੧"),
    ("Hebrew", "דוחיןסװײ׳"),
    ("Kannada", "ಽ೦೧"),
    ("Malayalam", "ടഠധനറ൦"),
    ("Myanmar", "ခဂငထပဝ၀၂ၔၜ႐႑႕႖႗"),
    ("Oriya", "ଠ୦୮"),
    ("Tamil", "டப௦"),
    ("Telugu", "౦౧"),
    ("Thai", "ดทนบปพฟมรลหเแ๐"),
];

/// For `protectHosts`: some ASCII, and the letters that pass for it though UTS #39 gives them another skeleton.
pub const FOLDS: &[(&str, &str)] = &[
    // A host is in lower case, but `paypaI.com` is shown as it was typed.
    ("l", "iʟ"),
    ("-", "—―⸺⸻ー一"),
    ("a", "ᴀ"),
    ("ae", "æӕ"),
    ("b", "ßʙƅвьҍ"),
    ("c", "ҫင"),
    ("d", "ᴅԃძ"),
    ("e", "ᴇєҽҿၔ"),
    ("f", "ꜰғӻ"),
    ("g", "ɢԍဌ"),
    ("h", "ʜħнћңҥӈӊԋԧԩ"),
    ("j", "ᴊ၂"),
    ("k", "ᴋĸκкқҝҟҡӄԟ"),
    ("m", "ᴍмӎ"),
    ("n", "ɴŋпԥกח"),
    ("o", "०০੦૦ଠ୦೦စ"),
    ("p", "ᴘþϼҏ"),
    ("q", "ꞯ૧"),
    ("r", "ʀґ"),
    ("s", "ടรຣຮ"),
    ("t", "ᴛŧтҭԏ七丅丆丁"),
    ("u", "บບ"),
    ("w", "ωшщพฟພຟ"),
    ("x", "χҳӽӿ乂"),
    ("y", "ұ丫"),
    ("2", "२২੨૨೩೭շ"),
    ("3", "зҙӡउওਤ੩૩౩ဒვპੜკ"),
    ("4", "੫丩ㄐ"),
    ("6", "ճ"),
    ("8", "৪੪୫"),
    ("9", "૭୨౨"),
];
