//! Names as people type them: in any case, with any punctuation, and with slips.

/// The one of `known` that `name` is most likely a slip for, if any is close.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LEAST_LIKENESS: f64 = 0.6;
    let name = simplified(name);
    let likeness = |known| strsim::normalized_damerau_levenshtein(&name, &simplified(known));
    let scored = known.map(|known| (likeness(known), known));
    let best = scored.min_by(|a, b| b.0.total_cmp(&a.0))?;
    (best.0 >= LEAST_LIKENESS).then_some(best.1)
}

/// The letters and digits alone, in lower case.
pub fn simplified(name: &str) -> String {
    let kept = name.chars().filter(|letter| letter.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}
