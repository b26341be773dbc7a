//! What a person or a test has the opponent and the server do.

use serde_json::json;

use super::game::Opponent;
use super::streams::{Flow, Topic};
use super::terms::Terms;
use super::{Mishap, Site};

const HELP: &str = "\
TERMS is 10+5, 3d or unlimited, then any of: the account's colour, rated, a variant, fen FEN.
start NAME TERMS      a game begins elsewhere
challenge NAME TERMS  NAME challenges the account
cancel                and withdraws that
accept [NAME]         the account's challenge or seek is taken up
decline               its challenge is declined, or its seek expires
game ID               the orders below are about this game, and not the latest
move UCI...           these are played, for whichever side is to move
replies UCI...        the opponent answers each move with the next of these
offer draw|takeback   the opponent offers that, or agrees to it
deny draw|takeback    or declines it
resign, abort         the opponent does that
end STATUS [WINNER]   the game ends by outoftime, timeout, cheat, noStart or draw
chat TEXT             the opponent writes
kibitz TEXT           a spectator does
gone [SECONDS], back  the opponent leaves, until a win can be claimed, or returns
rewrite [UCI...]      the game has these moves, with no takeback agreed
forget                the game is no longer known
noise                 empty, unknown, broken and huge lines go down the streams
castling rook|king    castling is spelt e1h1, or e1g1
drop, silence         the open streams break, or stay open and say no more
limit                 the next call earns a 429, and so does any for a minute
refuse                the next move is refused
lose request|reply    the next move's connection breaks before it is played, or after
down, up              every call gets a 502, or no longer
revoke                every token is revoked
deny sign-in          the next sign-in is denied
state                 prints the game's status and moves
calls                 prints every call so far
pushed                prints the last PGN pushed to the round round001";

impl Site {
    /// Carries out one line, and gives what it prints.
    pub fn obey(&mut self, line: &str) -> Result<String, String> {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            ["help"] | [] => return Ok(HELP.into()),
            ["pushed"] => return Ok(self.pushed.clone()),
            ["calls"] => return Ok(self.calls_in_words()),
            ["state"] => {
                let game = &self.games[self.chosen()?];
                let state = [vec![game.status.into()], game.spelt(false)];
                return Ok(state.concat().join(" "));
            }
            ["start", name, ref terms @ ..] => {
                let (terms, id) = (Terms::spelt(terms)?, self.new_id());
                self.start(id, terms, Opponent::Person(name.into()))?;
            }
            ["challenge", name, ref terms @ ..] => {
                self.post_challenge(name, false, Terms::spelt(terms)?);
            }
            ["cancel"] => self.settle(self.latest(false).ok_or("no challenge")?, "canceled")?,
            ["accept", ..] if let Some(at) = self.latest(true) => self.settle(at, "accepted")?,
            ["decline"] if let Some(at) = self.latest(true) => self.settle(at, "declined")?,
            ["accept", ref name @ ..] => {
                let seek = self.close_a_seek().ok_or("no seek or challenge")?;
                let opponent = Opponent::Person(name.first().unwrap_or(&"Ben").to_string());
                self.start(seek.id, seek.terms, opponent)?;
            }
            ["decline"] => drop(self.close_a_seek().ok_or("no seek or challenge")?),
            ["game", id] => self.chosen = id.into(),
            ["replies", ref moves @ ..] => {
                self.replies = moves.iter().rev().map(|it| it.to_string()).collect();
            }
            ["castling", "rook"] => self.castles_onto_the_rook = true,
            ["castling", "king"] => self.castles_onto_the_rook = false,
            ["drop"] => self.streams.stop(Flow::Broken, |_| true),
            ["silence"] => self.streams.stop(Flow::Silent, |_| true),
            ["limit"] => self.is_at_the_limit = true,
            ["refuse"] => self.mishap = Some(Mishap::Refusal),
            ["lose", "request"] => self.mishap = Some(Mishap::LostRequest),
            ["lose", "reply"] => self.mishap = Some(Mishap::LostReply),
            ["down"] => self.is_down = true,
            ["up"] => self.is_down = false,
            ["revoke"] => self.tokens.clear(),
            ["deny", "sign-in"] => self.denies_sign_in = true,
            _ => self.obey_in_the_game(&words)?,
        }
        Ok(String::new())
    }

    fn obey_in_the_game(&mut self, words: &[&str]) -> Result<(), String> {
        let at = self.chosen()?;
        let game = &mut self.games[at];
        let them = !game.us;
        match *words {
            ["move", ref moves @ ..] => {
                for uci in moves {
                    self.deal(at, self.games[at].turn(), &["move", uci])?;
                }
            }
            ["offer", what] => self.deal(at, them, &[what, "yes"])?,
            ["deny", what] => self.deal(at, them, &[what, "no"])?,
            ["resign" | "abort"] => self.deal(at, them, words)?,
            ["end", status, ref winner @ ..] => {
                let known = ["outoftime", "timeout", "cheat", "noStart", "draw"];
                let status = known.into_iter().find(|&it| it == status);
                let winner = winner.first().and_then(|it| it.parse().ok());
                game.end(status.ok_or("no such status")?, winner);
                self.publish(at);
            }
            ["chat", ref text @ ..] => {
                let Opponent::Person(name) = game.opponent.clone() else {
                    return Err("the AI does not chat".into());
                };
                self.chat(at, "player", &name, &text.join(" "));
            }
            ["kibitz", ref text @ ..] => self.chat(at, "spectator", "Kibitzer", &text.join(" ")),
            ["gone", ref wait @ ..] => {
                let wait_s = wait.first().map_or(Ok(0), |it| it.parse::<u64>());
                game.claimable_ms = Some(self.now_ms + 1_000 * wait_s.map_err(|_| "no time")?);
                self.report_presence(at);
            }
            ["back"] => {
                game.claimable_ms = None;
                self.report_presence(at);
            }
            ["rewrite", ..] if !game.is_live() => return Err("the game is over".into()),
            ["rewrite", ref moves @ ..] => {
                let before = std::mem::take(&mut game.moves);
                let played = moves.iter().try_for_each(|it| game.play(self.now_ms, it));
                played.inspect_err(|_| game.moves = before)?;
                self.publish(at);
            }
            ["forget"] => {
                self.streams.end(&self.topic(at));
                self.games.remove(at);
            }
            ["noise"] => self.make_noise(at),
            _ => return Err("no such order; try help".into()),
        }
        Ok(())
    }

    fn make_noise(&mut self, at: usize) {
        let lines = [
            String::new(),
            "\r".into(),
            json!({"type": "rematch", "moves": "", "status": "aborted"}).to_string(),
            json!({"type": "gameState"}).to_string(),
            json!([1, null]).to_string(),
            "{\"type\": \"gameSt".into(),
            json!({"type": "novelty", "text": "é".repeat(50_000)}).to_string(),
        ];
        for line in lines {
            self.streams.send(&Topic::Events, &line);
            self.streams.send(&self.topic(at), &line);
        }
    }

    fn calls_in_words(&self) -> String {
        let lines = self.log.iter().map(|it| {
            let status = it.status.map_or("lost".into(), |it| it.to_string());
            format!("{} ms: {status} {} {:?}", it.at_ms, it.line, it.body)
        });
        Vec::from_iter(lines).join("\n")
    }

    fn chosen(&self) -> Result<usize, &'static str> {
        self.find(&self.chosen).ok_or("no such game; try help")
    }

    /// The latest challenge by the account, or to it.
    fn latest(&self, is_ours: bool) -> Option<usize> {
        self.challenges.iter().rposition(|it| it.is_ours == is_ours)
    }
}
