//! The options that a program lists. It passes over any other setting in silence, so each is checked.

/// Its `option` lines, each without that first word.
pub(super) struct Options(pub Vec<String>);

impl Options {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Why the program would not take `value` for the option `name`.
    pub(super) fn check(&self, name: &str, value: &str) -> Result<(), String> {
        let words = Vec::from_iter(name.split_whitespace()).join(" ");
        let Some((_, rest)) = self.listed().find(|(known, _)| known.eq_ignore_ascii_case(&words))
        else {
            let typed = name.to_lowercase();
            let likeness =
                |known: &str| strsim::normalized_levenshtein(&typed, &known.to_lowercase());
            let names = self.listed().map(|(known, _)| known).filter(|known| likeness(known) > 0.6);
            let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            let advice = nearest.map(|nearest| format!("; the nearest is {nearest:?}"));
            return Err(format!("it has no option {name:?}{}", advice.unwrap_or_default()));
        };
        let bound = |key| {
            let number = rest.split(' ').skip_while(|&word| word != key).nth(1);
            number.and_then(|number| number.parse::<f64>().ok())
        };
        let (is_taken, wanted) = match rest.split(' ').next() {
            Some("check") => (matches!(value, "true" | "false"), "true or false".to_owned()),
            Some("spin") if let (Some(min), Some(max)) = (bound("min"), bound("max")) => (
                value.trim().parse().is_ok_and(|number: f64| (min..=max).contains(&number)),
                format!("a number from {min} to {max}"),
            ),
            Some("combo") => {
                let choices = Vec::from_iter(rest.split(" var ").skip(1));
                let is_choice = choices.iter().any(|choice| choice.eq_ignore_ascii_case(value));
                (is_choice, format!("one of {}", choices.join(", ")))
            }
            _ => return Ok(()),
        };
        if is_taken {
            Ok(())
        } else {
            Err(format!("its option {name:?} is {wanted}, not {value:?}"))
        }
    }

    /// Each name, with what follows `type`.
    fn listed(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|line| line.strip_prefix("name ")?.split_once(" type "))
    }
}
