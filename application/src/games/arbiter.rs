//! The arbiter's use cases.

use async_trait::async_trait;
use checkmate_domain::Color;
use checkmate_domain::hosted::Intervention;
use checkmate_ports::inbound::arbiter::{Arbiter, Authority, MAX_NOTE_LENGTH};
use checkmate_ports::inbound::games::{GameError, GameView};
use checkmate_ports::outbound::StoreError;

use super::intent::{Actor, Credential, Intent};
use super::next::Goal;
use super::secrets;
use super::service::{GameService, detached};

#[async_trait]
impl Arbiter for GameService {
    async fn adjudicate(
        &self,
        id: &str,
        by: Authority<'_>,
        winner: Option<Color>,
        note: Option<&str>,
        version: Option<u32>,
    ) -> Result<GameView, GameError> {
        let actor = arbiter(by, Intervention::Adjudicate { winner }, checked(note)?)?;
        self.carry_out(id, Intent::new(actor, version)).await
    }

    async fn abort(
        &self,
        id: &str,
        by: Authority<'_>,
        version: Option<u32>,
    ) -> Result<GameView, GameError> {
        self.carry_out(id, Intent::new(arbiter(by, Intervention::Abort, None)?, version)).await
    }

    async fn reissue(&self, id: &str, by: Authority<'_>, side: Color) -> Result<String, GameError> {
        let token = secrets::token();
        let reissue = Intervention::Reissue { side, token_hash: secrets::hash(&token) };
        self.carry_out(id, Intent::new(arbiter(by, reissue, None)?, None)).await?;
        Ok(token)
    }

    async fn delete(&self, id: &str, by: Authority<'_>) -> Result<(), GameError> {
        let (driver, credential) = (self.driver(id)?, Credential::of(by)?);
        detached(async move {
            let now_ms = driver.host.now_ms();
            let mut locked = driver.lock_in_time().await?;
            match driver.pursue(&mut locked, Goal::Look, now_ms).await {
                // Nothing else could rid the store of a damaged game.
                Err(GameError::Store(StoreError::Corrupt(_))) if credential.is_admin() => {}
                Err(error) => return Err(error),
                Ok(_) => {
                    let copy = locked.cached.copy().ok_or(GameError::NotFound)?;
                    credential.authorize(&copy.replay.game)?;
                }
            }
            Ok(driver.delete(&mut locked).await?)
        })
        .await
    }
}

fn arbiter(
    by: Authority<'_>,
    intervention: Intervention,
    note: Option<String>,
) -> Result<Actor, GameError> {
    Ok(Actor::Arbiter { credential: Credential::of(by)?, intervention, note })
}

fn checked(note: Option<&str>) -> Result<Option<String>, GameError> {
    let note = note.map(str::trim).filter(|note| !note.is_empty());
    let fault = match note {
        Some(note) if note.chars().count() > MAX_NOTE_LENGTH => {
            format!("is over the limit of {MAX_NOTE_LENGTH} characters")
        }
        Some(note) if note.contains(char::is_control) => {
            "holds a control character, such as a line end".into()
        }
        _ => return Ok(note.map(str::to_owned)),
    };
    Err(GameError::BadRequest(format!("The note {fault}.")))
}
