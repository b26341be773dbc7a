//! The speaker's thread, and the programs that it runs.

use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use adoube_voice::{Manner, Rate, Speaker, Trouble, Voice, Voices};
use tempfile::TempDir;

use crate::queue::{news, talk, urgent};

/// Logs its text, fails while there is a file `broken`, and drones on while there is a `slow`.
const SYNTHESISER: &str = r#"read -r text
[ -e broken ] && { echo "no sound card" >&2; exit 1; }
[ -e slow ] && slow=1
echo "$text" >> log
echo "$ADOUBE_LANGUAGE $ADOUBE_RATE $#" > manner
[ -z "$slow" ] || sleep 600"#;

/// Logs each start and each line, and writes the line where the sound should be.
const PIPER: &str = r#"echo "start ${2##*/} $6" >> piper.log
n=0
while read -r text; do
  [ "$text" = crash ] && { echo "out of memory" >&2; exit 1; }
  n=$((n + 1))
  echo "$text" | tee -a piper.log > "$4/$n.wav"
  echo "INFO:__main__:Wrote $4/$n.wav" >&2
done"#;

/// A folder in which scripts run.
struct Studio(TempDir);

impl Studio {
    fn new() -> Self {
        Self(TempDir::with_prefix("a studio").unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn script(&self, name: &str, body: &str) -> String {
        let source = format!("#!/bin/sh\ncd \"${{0%/*}}\"\n{body}\n");
        fs::write(self.path("source"), source).unwrap();
        // A file that we wrote ourselves could still be open in another test's child.
        let paths = [self.path("source"), self.path(name)];
        assert!(
            Command::new("install")
                .args(paths)
                .status()
                .unwrap()
                .success()
        );
        self.path(name).display().to_string()
    }

    fn speaker(&self, voice: Voice) -> (Speaker, Receiver<Trouble>) {
        let player = self.script("player", "cat >> log").parse().ok();
        let voices = Voices::find(&voice, self.0.path(), player).unwrap();
        let (report, troubles) = mpsc::channel();
        let report = move |trouble| report.send(trouble).unwrap();
        let speaker = Speaker::start(voices, manner("en", 175), report);
        (speaker.unwrap(), troubles)
    }

    fn with_command() -> (Self, Speaker, Receiver<Trouble>) {
        let studio = Self::new();
        let (speaker, troubles) = studio.speaker(Voice::Command(
            studio.script("say", SYNTHESISER).parse().unwrap(),
        ));
        (studio, speaker, troubles)
    }

    fn with_piper() -> (Self, Speaker, Receiver<Trouble>) {
        let studio = Self::new();
        studio.script("piper", PIPER);
        for code in ["en_GB", "de_DE"] {
            let json = format!(r#"{{"language": {{"code": "{code}"}}}}"#);
            fs::write(studio.path(&format!("{code}.onnx.json")), json).unwrap();
            studio.switch(&format!("{code}.onnx"), true);
        }
        let (speaker, troubles) = studio.speaker(Voice::Automatic);
        (studio, speaker, troubles)
    }

    fn switch(&self, name: &str, is_on: bool) {
        match is_on {
            true => fs::write(self.path(name), "").unwrap(),
            false => fs::remove_file(self.path(name)).unwrap(),
        }
    }

    fn lines(&self, name: &str) -> Vec<String> {
        let text = fs::read_to_string(self.path(name)).unwrap_or_default();
        text.lines().map(String::from).collect()
    }

    /// Has `speaker` begin a phrase that would never end.
    fn begin_endless(&self, speaker: &Speaker, phrase: adoube_voice::Phrase) {
        self.switch("slow", true);
        speaker.say(phrase);
        let began = Instant::now();
        while self.lines("log").is_empty() {
            assert!(began.elapsed() < Duration::from_secs(60));
            thread::sleep(Duration::from_millis(10));
        }
        self.switch("slow", false);
    }
}

fn manner(language: &str, rate: u16) -> Manner {
    Manner {
        language: language.into(),
        rate: Rate::new(rate),
    }
}

fn say(speaker: &Speaker, text: &str) {
    speaker.say(talk("answer", text));
    speaker.finish();
}

#[test]
fn a_command_gets_plain_text_on_its_input_and_nothing_as_an_argument() {
    let (studio, speaker, _) = Studio::with_command();
    speaker.set_manner(manner("de", 9999));
    say(&speaker, "--help $(exit) `exit`; 'König'\n[[slnc 9]] <b>");
    say(&speaker, " [] ");
    let said = "--help $(exit) `exit`; 'König' slnc 9 b";
    assert_eq!(studio.lines("log"), [said]);
    assert_eq!(studio.lines("manner"), ["de 450 0"]);
}

#[test]
fn an_interruption_ends_the_program_that_is_speaking() {
    let (studio, speaker, troubles) = Studio::with_command();
    studio.begin_endless(&speaker, talk("answer", "the whole position"));
    speaker.say(talk("comment", "a fork"));
    speaker.say(urgent(talk("touch", "white pawn")));
    speaker.finish();
    assert_eq!(studio.lines("log"), ["the whole position", "white pawn"]);
    assert_eq!(troubles.try_recv().ok(), None);
}

#[test]
fn a_hold_puts_off_what_must_be_heard() {
    let (studio, speaker, troubles) = Studio::with_command();
    studio.begin_endless(&speaker, news("reply", "e5"));
    let hold = speaker.hold("listening");
    hold.wait_for_quiet();
    speaker.say(talk("prompt", "your move"));
    thread::sleep(Duration::from_millis(200));
    assert_eq!(studio.lines("log"), ["e5", "listening"]);
    drop(hold);
    speaker.finish();
    assert_eq!(studio.lines("log"), ["e5", "listening", "e5", "your move"]);
    assert_eq!(troubles.try_recv().ok(), None);
}

#[test]
fn each_spell_of_failure_is_reported_once() {
    let (studio, speaker, troubles) = Studio::with_command();
    for _ in 0..2 {
        studio.switch("broken", true);
        say(&speaker, "lost");
        say(&speaker, "lost too");
        studio.switch("broken", false);
        say(&speaker, "heard");
    }
    assert_eq!(studio.lines("log"), ["heard"; 2]);
    let reports: Vec<_> = troubles.try_iter().map(|it| it.to_string()).collect();
    assert_eq!(reports, ["say failed: no sound card"; 2]);
}

#[test]
fn piper_is_kept_warm_and_makes_nothing_twice() {
    let (studio, speaker, _) = Studio::with_piper();
    say(&speaker, "You played pawn to D4. Check.");
    say(&speaker, "You played pawn to E4. Check.");
    speaker.set_manner(manner("de", 350));
    say(&speaker, "Schach.");
    let played = "You played,|pawn to D4.|Check.|You played,|pawn to E4.|Check.|Schach.";
    assert_eq!(studio.lines("log").join("|"), played);
    let made = "start en_GB.onnx 1|1|You played,|pawn to D4.|Check.|pawn to E4.|\
        start de_DE.onnx 0.5|1|Schach.";
    assert_eq!(studio.lines("piper.log").join("|"), made);
}

#[test]
fn a_piper_that_dies_is_started_again() {
    let (studio, speaker, troubles) = Studio::with_piper();
    say(&speaker, "crash");
    let report = troubles.try_recv().unwrap().to_string();
    assert_eq!(report, "piper failed: out of memory");
    // Another voice has stood in, if this computer has one.
    fs::write(studio.path("log"), "").unwrap();
    say(&speaker, "Check.");
    assert_eq!(studio.lines("log"), ["Check."]);
}

#[test]
fn a_voice_that_cannot_be_used_says_why() {
    let studio = Studio::new();
    let problem = |name: &str| {
        let voices = Voices::find(&Voice::Piper(studio.path(name)), studio.0.path(), None);
        voices.err().unwrap().to_string()
    };
    let misread = |line: &str| {
        line.parse::<adoube_voice::Program>()
            .unwrap_err()
            .to_string()
    };
    assert!(problem("").contains("it has no .onnx file"));
    assert!(problem("amy.onnx").contains("amy.onnx"));
    assert!(misread("./no-festival").starts_with("there is no program"));
    assert!(misread("'festival").starts_with("a quote is not closed"));
    studio.switch("amy.onnx", true);
    assert!(problem("amy.onnx").contains("amy.onnx.json: No such file"));
    fs::write(studio.path("amy.onnx.json"), "{}").unwrap();
    assert!(problem("amy.onnx").ends_with("it names no language"));
}
