//! The loop of a game in the terminal: show what has changed, then take a line.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use checkmate_documents::game::{CreatedDocument, pgn, player_name};
use checkmate_domain::hosted::{Action, Offer};
use checkmate_domain::{Color, Language};
use checkmate_ports::inbound::games::{CreatedGame, GameError, GameView, Games, WatcherMessage};
use futures_util::StreamExt;
use tokio::sync::mpsc;

use super::screen;
use crate::output::{Failure, Palette};
use crate::terminal::{escaped, printable};

const LONGEST_LINE: u64 = 256;

pub(super) struct Session<'a> {
    games: &'a dyn Games,
    view: GameView,
    tokens: [Option<String>; 2],
    warnings: Vec<String>,
    language: Language,
    palette: Palette,
}

impl<'a> Session<'a> {
    pub(super) fn new(games: &'a dyn Games, created: CreatedGame, language: Language) -> Self {
        let (view, tokens) = (created.view.clone(), created.tokens.clone());
        let warnings = CreatedDocument::from(created).game.progress.summary.warnings;
        let warnings = warnings.into_iter().map(|warning| warning.message).collect();
        Self { games, view, tokens, warnings, language, palette: Palette::for_stdout() }
    }

    pub(super) async fn play(mut self) -> Result<(), Failure> {
        let mut updates = self.games.watch(&self.view.id, Some(1)).await.map_err(Failure::error)?;
        let mut lines = typed_lines();
        self.greet()?;
        let (mut told, mut drawn) = (1, 0);
        loop {
            self.view = self.games.game(&self.view.id).await.map_err(Failure::error)?;
            let game = &self.view.game;
            while told < game.version() {
                told = tell(updates.next().await)?;
            }
            let is_over = game.status().is_over();
            let asks = !is_over && self.tokens[game.game().turn().index()].is_some();
            if (asks || is_over) && drawn != game.board_version() {
                drawn = game.board_version();
                self.draw()?;
            }
            if is_over {
                let strong = self.palette.strong;
                return say(format_args!("{strong}{}{strong:#}", screen::ending(game.status())));
            }
            if asks {
                self.prompt()?;
            }
            // Lines wait while the engine thinks, so a piped game reads like a typed one.
            tokio::select! {
                update = updates.next() => {
                    if asks {
                        say("")?;
                    }
                    told = tell(update)?;
                }
                line = lines.recv(), if asks => {
                    // A terminal has echoed the line, with its end.
                    if line.is_none() || !io::stdin().is_terminal() {
                        say(printable(line.as_deref().unwrap_or_default()))?;
                    }
                    if !self.obey(line.as_deref().unwrap_or("quit")).await? {
                        return Ok(());
                    }
                }
            }
        }
    }

    fn greet(&self) -> Result<(), Failure> {
        let Palette { warning, .. } = self.palette;
        for message in &self.warnings {
            say(format_args!("{warning}warning:{warning:#} {}", printable(message)))?;
        }
        for side in Color::ALL {
            if let Some(name) = player_name(self.view.game.terms().seat(side)) {
                say(format_args!("You play {} against {}.", !side, printable(&name)))?;
            }
        }
        say("Type a move, or `help`.")
    }

    fn draw(&self) -> Result<(), Failure> {
        let bottom = if self.tokens[0].is_some() { Color::White } else { Color::Black };
        say(format_args!("\n{}\n", screen::board(&self.view.game, bottom).trim_end()))
    }

    /// Who is being asked to agree to a draw.
    fn asked(&self) -> Option<Color> {
        self.view.game.live_state(self.view.now_ms).offers.by(Offer::Draw).map(|side| !side)
    }

    fn prompt(&self) -> io::Result<()> {
        let question = |side| format!("{side}, do you accept a draw? (y/n)> ");
        let prompt = self.asked().map_or_else(|| screen::prompt(&self.view), question);
        let mut out = io::stdout();
        out.write_all(prompt.as_bytes())?;
        out.flush()
    }

    /// False to leave.
    async fn obey(&self, line: &str) -> Result<bool, Failure> {
        let board = self.view.game.game();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (turn, rest) = (board.turn(), rest.trim());
        let done = match (word.to_lowercase().as_str(), self.asked()) {
            ("quit" | "exit", _) => return Ok(false),
            ("y" | "yes", Some(side)) => match self.act(side, Action::Accept(Offer::Draw)).await {
                Ok(()) => Ok(()),
                refused => self.act(side, Action::Decline(Offer::Draw)).await.and(refused),
            },
            (_, Some(side)) => self.act(side, Action::Decline(Offer::Draw)).await,
            ("", _) => Ok(()),
            ("help" | "?", _) => Ok(say(screen::HELP)?),
            ("board", _) => Ok(self.draw()?),
            ("fen", _) => Ok(say(board.fen())?),
            ("pgn", _) => Ok(say(escaped(pgn(&self.view).trim_end()))?),
            ("moves", _) => {
                let mut moves: Vec<_> = board.legal_moves().iter().map(|&m| board.san(m)).collect();
                moves.sort_unstable();
                Ok(say(moves.join(" "))?)
            }
            ("undo", _) => self.agree_to(Offer::Undo).await,
            ("redo", _) => self.agree_to(Offer::Redo).await,
            ("draw", _) => self.act(turn, Action::Offer(Offer::Draw)).await,
            ("resign", _) => self.act(turn, Action::Resign).await,
            ("claim", _) if rest.is_empty() => self.act(turn, Action::Claim(None)).await,
            ("claim", _) => self.act_with_move(rest, |text| Action::Claim(Some(text))).await,
            _ => self.act_with_move(line, Action::Move).await,
        };
        if let Err(refusal) = done {
            let bad = self.palette.bad;
            say(format_args!("{bad}{}{bad:#}", printable(&refusal.to_string())))?;
        }
        Ok(true)
    }

    /// Friends at one keyboard have agreed already, and take back one move at a time.
    async fn agree_to(&self, offer: Offer) -> Result<(), GameError> {
        let turn = self.view.game.game().turn();
        if self.tokens[(!turn).index()].is_none() {
            return self.act(turn, Action::Offer(offer)).await;
        }
        self.act(!turn, Action::Offer(offer)).await?;
        self.act(turn, Action::Accept(offer)).await
    }

    async fn act_with_move(
        &self,
        typed: &str,
        action: fn(String) -> Action,
    ) -> Result<(), GameError> {
        let english = self.language.to_english(typed);
        let english = english.map_err(|cause| GameError::BadRequest(cause.to_string()))?;
        self.act(self.view.game.game().turn(), action(english)).await
    }

    async fn act(&self, side: Color, action: Action) -> Result<(), GameError> {
        let token = self.tokens[side.index()].as_deref().unwrap_or_default();
        self.games.act(&self.view.id, token, action, None).await.map(drop)
    }
}

/// Reports an update, and gives its version.
fn tell(update: Option<WatcherMessage>) -> Result<u32, Failure> {
    match update.ok_or_else(|| Failure::error("the game has ended unexpectedly"))? {
        WatcherMessage::State(view) => Ok(view.game.version()),
        WatcherMessage::Change(change) => {
            screen::news(&change).map_or(Ok(()), say)?;
            Ok(change.live_state.version)
        }
    }
}

fn say(text: impl Display) -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Standard input, read on a thread of its own so that a flag can fall meanwhile.
fn typed_lines() -> mpsc::Receiver<String> {
    let (sender, lines) = mpsc::channel(1);
    std::thread::spawn(move || -> io::Result<()> {
        let (mut input, mut line) = (io::stdin().lock(), Vec::new());
        while input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
            if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            let text = String::from_utf8_lossy(&line);
            let text = text.trim_start_matches('\u{feff}').trim().to_owned();
            sender.blocking_send(text).map_err(io::Error::other)?;
            line.clear();
        }
        Ok(())
    });
    lines
}
