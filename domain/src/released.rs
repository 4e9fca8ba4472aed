//! Earlier names, kept so that code written against them goes on compiling.

use crate::AnyGame;
use crate::hosted::{HostedGame, LiveState};

pub(crate) mod hosted {
    #[doc(hidden)]
    pub use crate::hosted::{EventKind as Happening, LiveState as Situation};
}

#[doc(hidden)]
impl HostedGame {
    #[deprecated = "use `game`"]
    pub fn board(&self) -> &dyn AnyGame {
        self.game()
    }

    #[deprecated = "use `live_state`"]
    pub fn situation(&self, now_ms: i64) -> LiveState {
        self.live_state(now_ms)
    }
}
