//! The engines on offer.

use std::collections::BTreeMap;
use std::sync::Arc;

use checkmate_domain::hosted::EngineChoice;
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::games::EngineOffer;
use checkmate_ports::outbound::engine::{Engine, EngineError};

/// The engines that can take a seat.
#[derive(Clone, Default)]
pub struct Engines {
    /// The built-in engine at each level, from 1.
    pub levels: Vec<Arc<dyn Engine>>,
    /// The operator's engines, by name.
    pub named: BTreeMap<String, Arc<dyn Engine>>,
}

impl Engines {
    pub(super) fn find(&self, choice: &EngineChoice) -> Result<&Arc<dyn Engine>, EngineError> {
        match choice {
            EngineChoice::Level(level) => usize::from(*level)
                .checked_sub(1)
                .and_then(|index| self.levels.get(index))
                .ok_or_else(|| format!("An engine's level is 1 to {}.", self.levels.len())),
            EngineChoice::Named(name) => self.named.get(&**name).ok_or_else(|| {
                let known: Vec<&str> = self.named.keys().map(String::as_str).collect();
                let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
                let name = &name[..name.floor_char_boundary(40)];
                format!("There is no engine {name:?}. Besides the levels, this server has {known}.")
            }),
        }
        .map_err(EngineError::NoMove)
    }

    pub(super) fn offers(&self, variants: &Variants) -> Vec<EngineOffer> {
        let levels = (1..=u8::MAX).map(EngineChoice::Level).zip(&self.levels);
        let named = self.named.iter();
        let named = named.map(|(name, engine)| (EngineChoice::Named(name.as_str().into()), engine));
        let offer = |(choice, engine): (EngineChoice, &Arc<dyn Engine>)| {
            let names = variants.iter().map(|rules| rules.name());
            EngineOffer { choice, variants: names.filter(|name| engine.plays(name)).collect() }
        };
        levels.chain(named).map(offer).collect()
    }
}
