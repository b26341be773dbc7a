//! `adoube uci`, over pipes as a chess program runs it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::harness::{PATIENCE, adoube};

const MATE_IN_ONE: &str = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

struct Engine {
    child: Child,
    lines: Receiver<String>,
}

impl Engine {
    fn start() -> Self {
        let mut command = adoube(&["uci"]);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            output
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { child, lines }
    }

    /// Sends some lines, and gives all that it says up to the line that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut said = String::new();
        loop {
            let line = self.lines.recv_timeout(PATIENCE).expect(&said);
            said = said + &line + "\n";
            if line.starts_with(last) {
                return said;
            }
        }
    }

    fn search(&mut self, commands: &str) -> String {
        self.ask(commands, "bestmove")
    }

    /// Ends its input after `commands`, and gives all that it says before it ends well.
    fn finish(mut self, commands: &str) -> String {
        write!(self.child.stdin.take().unwrap(), "{commands}").unwrap();
        let mut said = String::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => said = said + &line + "\n",
                Err(error) => break assert_eq!(error, mpsc::RecvTimeoutError::Disconnected),
            }
        }
        assert!(self.child.wait().unwrap().success());
        said
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The word after the last `keyword`.
fn last<'a>(keyword: &str, said: &'a str) -> &'a str {
    let words: Vec<_> = said.split_whitespace().collect();
    words.windows(2).rfind(|it| it[0] == keyword).expect(said)[1]
}

#[test]
fn it_introduces_itself_and_checks_its_options() {
    let mut engine = Engine::start();
    let said = engine.ask("\u{feff}UCI\r", "uciok");
    for name in ["Hash", "MultiPV", "Level", "Move Overhead", "UCI_Chess960"] {
        assert!(said.contains(&format!("option name {name} type")), "{said}");
    }
    let good = "setoption name hash value 1\nsetoption name Clear Hash\nucinewgame\nisready";
    assert_eq!(engine.ask(good, "readyok"), "readyok\n");
    let said = engine.ask(
        "setoption name Hash value 0\nsetoption name Luck\nisready",
        "readyok",
    );
    assert!(said.contains("Hash takes a whole number") && said.contains("no option 'Luck'"));
}

#[test]
fn each_limit_ends_a_search() {
    let mut engine = Engine::start();
    assert_eq!(last("depth", &engine.search("go depth 3")), "3");
    let nodes: u64 = last("nodes", &engine.search("go nodes 2000"))
        .parse()
        .unwrap();
    assert!((1_000..=2_256).contains(&nodes), "{nodes}");
    for limit in [
        "movetime 20",
        "wtime 90 btime 9999999 winc 5 movestogo 3",
        "wtime -5",
    ] {
        assert_ne!(
            last("bestmove", &engine.search(&format!("go {limit}"))),
            "0000"
        );
    }
    assert_eq!(
        last("bestmove", &engine.search("go searchmoves h2h4 depth 2")),
        "h2h4"
    );
    let said = engine.search(&format!("{MATE_IN_ONE}\ngo mate 1"));
    assert_eq!(
        (last("mate", &said), last("bestmove", &said)),
        ("1", "a1a8")
    );
    let said = engine.search(&format!("{MATE_IN_ONE} moves a1a8\ngo depth 1"));
    assert_eq!(said, "info depth 0 score mate 0\nbestmove 0000\n");
}

#[test]
fn pondering_and_analysis_keep_their_move_until_told() {
    let mut engine = Engine::start();
    for (go, release) in [
        ("go infinite", "stop"),
        ("go infinite depth 1", "stop"),
        ("go ponder depth 1", "ponderhit"),
        ("go ponder wtime 50 btime 50", "ponderhit"),
        ("go ponder movetime 1", "stop"),
    ] {
        let said = engine.ask(go, "info depth") + &engine.ask("isready", "readyok");
        assert!(!said.contains("bestmove"), "{go}: {said}");
        assert_ne!(last("bestmove", &engine.search(release)), "0000");
    }
}

#[test]
fn several_lines_or_a_level() {
    let mut engine = Engine::start();
    let said = engine.search("setoption name MultiPV value 3\ngo depth 4");
    let lines = said.lines().filter(|line| line.starts_with("info depth 4"));
    let first = |line: &str| last("pv", line).to_owned();
    assert_eq!(
        lines
            .map(first)
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        3,
        "{said}"
    );

    let said = engine.search("setoption name Level value 1\ngo movetime 9999999");
    assert_eq!(last("multipv", &said), "1");
    assert_eq!(last("pv", &said), last("bestmove", &said));
}

#[test]
fn castling_is_aimed_at_the_rook_in_chess960() {
    let mut engine = Engine::start();
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K\ngo depth 2 searchmoves e1g1";
    assert_eq!(last("bestmove", &engine.search(castle)), "e1g1");
    let said = engine.search(&format!("setoption name UCI_Chess960 value true\n{castle}"));
    assert_eq!(last("bestmove", &said), "e1h1");
    let said = engine.search("position fen rk6/8/8/8/8/8/8/5KR1 w Ga moves f1g1 b8a8\ngo depth 1");
    assert!(!said.contains("info string"), "{said}");
}

#[test]
fn nonsense_is_named_and_does_no_harm() {
    let mut engine = Engine::start();
    let said = engine.search("position fen nonsense\ngo depth 1");
    assert!(
        said.starts_with("info string the FEN cannot be read"),
        "{said}"
    );
    assert_eq!(last("bestmove", &said), "0000");

    let long = "x".repeat(600_000);
    let said = engine.search(&format!(
        "{long}\nhello\n{MATE_IN_ONE} moves e1e3\nGO Depth 3\r"
    ));
    for remark in ["is ignored", "no command in 'hello'", "'e1e3', number 1"] {
        assert!(said.contains(remark), "{said}");
    }
    assert_eq!(last("bestmove", &said), "a1a8");
}

#[test]
fn a_script_gets_every_search_and_the_end_of_input_ends_an_endless_one() {
    let said = Engine::start().finish("go depth 5\ngo depth 6\ngo infinite");
    let searches: Vec<_> = said.split("bestmove").collect();
    assert_eq!(searches.len(), 4, "{said}");
    assert_eq!(
        [0, 1].map(|index| last("depth", searches[index])),
        ["5", "6"]
    );
    assert!(
        Engine::start()
            .finish("go depth 99\nquit\nuci\n")
            .lines()
            .last()
            .unwrap()
            .starts_with("bestmove")
    );
}

#[test]
fn the_bench_counts_the_same_whatever_came_before() {
    let alone = String::from_utf8(adoube(&["uci", "bench"]).output().unwrap().stdout).unwrap();
    let nodes = alone.split_once(" nodes ").unwrap().0;
    assert!(nodes.parse::<u64>().unwrap() > 10_000);
    let said = Engine::start().finish("setoption name Hash value 1\ngo depth 3\nbench\n");
    assert!(said.contains(&format!("\n{nodes} nodes ")), "{said}");
}
