//! Text without its letter case and accents.

use unicode_normalization::UnicodeNormalization;

/// A text in lower case, as a plain keyboard types it, with single spaces. Latin and Greek letters
/// lose their accents. Other scripts keep their marks, which make other letters there.
///
/// The stores index names by it, so any change here needs a new format of the games.
pub fn plain(text: &str) -> String {
    if text.is_ascii() && !text.contains('`') {
        return single_spaced(text).to_ascii_lowercase();
    }
    // `´` would decompose into a space and an accent.
    let lower = text.to_lowercase().replace('´', "'");
    let mut plain = String::new();
    // A decomposition can hold capitals, as that of `№` does.
    for letter in lower.nfkd().flat_map(char::to_lowercase) {
        // Cyrillic is the first script after Latin and Greek.
        let is_accent = matches!(letter, '\u{300}'..='\u{36f}') && plain.ends_with(|it| it < 'Ѐ');
        match plain_spelling(letter) {
            Some(spelling) => plain.push_str(spelling),
            None if is_accent => {}
            None => plain.push(letter),
        }
    }
    single_spaced(&plain).nfc().collect()
}

fn single_spaced(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// What is typed for a character that Unicode does not decompose.
fn plain_spelling(letter: char) -> Option<&'static str> {
    Some(match letter {
        'æ' => "ae",
        'đ' | 'ð' => "d",
        'ə' | 'ǝ' => "e",
        'ħ' => "h",
        'ı' => "i",
        'ł' => "l",
        'ŋ' => "n",
        'ø' => "o",
        'œ' => "oe",
        'ß' => "ss",
        'ŧ' => "t",
        'þ' => "th",
        'ς' => "σ",
        '`' | '‘' | '’' | '‚' | '‛' | '′' | 'ʹ' | 'ʻ' | 'ʼ' | 'ʽ' | 'ʾ' | 'ʿ' => {
            "'"
        }
        '“' | '”' | '„' | '‟' | '«' | '»' => "\"",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "-",
        // The soft hyphen, spaces of no width and marks of direction, which come with pasted text.
        '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => "",
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => "",
        _ => return None,
    })
}
