//! What reaches a synthesiser.

use std::fs;

use crate::harness::{Home, wait_until};
use crate::player::Player;

const PROMOTING: &str = "3r3k/4P1pp/8/8/8/8/8/4K3 w - - 0 1";

/// A voice that writes what it is given to a file, and a way to read that.
fn scribe(home: &Home) -> (String, impl Fn() -> String) {
    let file = home.path().join("heard.txt");
    let command = format!("sh -c 'cat >> \"$0\"' '{}'", file.display());
    (command, move || {
        fs::read_to_string(&file).unwrap_or_default()
    })
}

#[test]
fn say_prints_a_move_in_each_style_and_language() {
    let home = Home::new();
    let say = |more: &[&str]| home.print(&[&["say", "--text"], more].concat());
    assert_eq!(say(&["--move", "D2D4"]), "You played pawn from d2 to d4.\n");
    assert!(say(&["--move", "a2a4", "--style", "nato"]).contains("alpha 2 to alpha 4"));
    assert!(say(&["--move", "g1f3", "--style", "Anna", "--language", "DE"]).contains("Felix 3"));
    let mate = say(&["--fen", PROMOTING, "--move", "e7d8q", "--style", "short"]);
    assert!(
        mate.contains("queen") && mate.ends_with("checkmate.\n"),
        "{mate}"
    );
}

#[test]
fn say_names_what_is_wrong() {
    let home = Home::new();
    for (options, cause) in [
        (&["--move", "e2e5"][..], "e2e5 is not legal"),
        (&["--move", "Nf3"], "'Nf3' is not a move in UCI"),
        (&["--move", "e2e4", "--language", "xx"], "only de, en"),
        (&["--move", "e2e4", "--rate", "9"], "from 80 to 450"),
        (&["--move", "e2e4", "--speak-with", "false"], "false"),
    ] {
        let complaint = home.complaint(&[&["say"], options].concat());
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_voice_it_says_how_to_get_one() {
    let home = Home::new();
    let mut command = home.command(&["say", "--move", "e2e4"]);
    let output = command.env("PATH", home.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("apt install espeak-ng"));
}

#[test]
fn a_move_by_hand_is_spoken_until_the_voice_is_turned_off() {
    let home = Home::new();
    let (voice, heard) = scribe(&home);
    let mut server = home.serve(&["--against", "human", "--no-robot", "--speak-with", &voice]);
    let mut player = Player::at(&server);
    player.play("a2a4");
    wait_until(|| heard().contains("pawn from A2 to A4"));

    server.type_in("voice off");
    server.prints("off");
    player.play("h7h5");
    server.prints("h7 to h5");
    server.type_in("voice automatic");
    wait_until(|| heard().contains("automatic"));
    assert!(!heard().contains("H5"));
}

#[test]
fn a_start_that_fails_is_spoken() {
    let home = Home::new();
    let (voice, heard) = scribe(&home);
    home.complaint(&["--blind", "--speak-with", &voice, "--board", "oak"]);
    assert!(heard().contains("has stopped: there is no file or preset"));
}

#[test]
#[cfg(feature = "peers")]
fn espeak_makes_real_sound_at_the_chosen_rate() {
    let home = Home::new();
    let wav = home.path().join("move.wav");
    let seconds = |rate| {
        let path = wav.to_str().unwrap();
        home.print(&[
            "say", "--move", "g1f3", "--voice", "espeak", "--rate", rate, "--wav", path,
        ]);
        let clip = adoube_voice::Clip::from_wav(fs::File::open(&wav).unwrap()).unwrap();
        assert!(
            clip.samples().iter().any(|it| it.abs() > 0.1),
            "it is silent"
        );
        clip.samples().len() as f32 / adoube_voice::Clip::SAMPLE_RATE as f32
    };
    let (usual, quick) = (seconds("175"), seconds("350"));
    assert!(
        (1.5..4.0).contains(&usual) && quick < 0.7 * usual,
        "{usual} and {quick}"
    );
}
