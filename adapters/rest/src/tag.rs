use poem_openapi::Tags;

/// The groups of operations, as in `#[OpenApi(tag = "Tag::Games")]`.
// They are listed by name, and these names put the detector first.
#[derive(Tags)]
pub enum Tag {
    /// Judge boards, and count the verdicts.
    Detector,
    /// Find forced mates, and whether a side can still mate at all.
    #[oai(rename = "Solver")]
    Analysis,
    /// Legal moves, endings and pictures of positions.
    Positions,
    /// Host games between people and engines.
    Games,
    /// Health and metrics.
    #[oai(rename = "Status")]
    Operations,
}
