//! The sets of clips. Tuning and test share no voice, seed, command or sentence.

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Set {
    Test,
    Tuning,
    German,
}

pub struct Script {
    pub language: &'static str,
    pub seed: u64,
    /// As espeak-ng calls them.
    pub voices: &'static [&'static str],
    pub to: &'static str,
    pub takes: &'static str,
    /// On the king's side, and on the queen's.
    pub castling: [&'static str; 2],
    pub commands: &'static [&'static str],
    pub chatter: &'static [&'static str],
}

impl Set {
    pub fn script(self) -> &'static Script {
        match self {
            Self::Test => &TEST,
            Self::Tuning => &TUNING,
            Self::German => &GERMAN,
        }
    }
}

#[rustfmt::skip]
const TUNING: Script = Script {
    language: "en",
    seed: 1,
    voices: &["en-us+m3", "en-gb+f2", "en-gb-x-rp+m1", "en-us+f2", "en-gb+m4", "en-us+m1"],
    to: "to",
    takes: "takes",
    castling: ["castle kingside", "castle queenside"],
    commands: &[
        "last move", "whose turn", "repeat", "where are the rooks", "what attacks d4", "rank 2",
        "file c", "square f7", "position", "captured", "move list", "resign", "new game",
        "level 3", "colour black", "speed faster", "style short", "commentary on", "help", "yes",
        "no", "menu", "where is the white king", "legal moves",
    ],
    chatter: &[
        "Would you like a cup of tea?", "I think it is going to rain", "Nice move", "Oh dear",
        "Let me think", "That was a mistake", "Can you open the window?", "Hello there",
        "The dog wants to go out", "What a good game", "I should have moved my queen",
        "Is that the doorbell?", "Thank you", "We had pasta last night", "Just a moment",
        "He always plays the French defence", "Where did I put my glasses?", "Be careful",
        "It is half past four", "Good night", "Your bishop is in trouble", "I see",
        "Pass the biscuits, please", "The train leaves at eight", "Well done", "Really?",
        "My sister called this morning and said that she would be late", "Not again",
        "This is too hard for me", "See you on Friday",
    ],
};

#[rustfmt::skip]
const TEST: Script = Script {
    seed: 2,
    voices: &["en-us+f3", "en-gb+m2", "en-us+m7"],
    commands: &[
        "whose move", "say again", "clocks", "where are my knights", "what attacks e5", "rank 7",
        "file g", "what is on c3", "board", "material", "history", "I resign", "play again",
        "level 12", "opponent human", "speed slower", "style nato", "commentary off", "players",
        "cancel", "threats", "where is the black queen", "moves bishop", "analyse",
    ],
    chatter: &[
        "Shall I put the kettle on?", "It is getting dark outside", "Good idea", "Oh, come on",
        "Give me a minute", "I did not see that coming", "Could you turn the radio down?",
        "Good morning", "The cat is on the table again", "This is a close one",
        "I never know what to do with my rooks", "Was that the phone?", "Sorry",
        "We are going to the coast next week", "Hang on", "She learnt chess from her grandfather",
        "Have you seen my keys?", "Watch out", "Dinner is at seven", "Goodbye",
        "That knight looks dangerous", "Interesting", "Would anyone like some cake?",
        "There are two left in the fridge", "How annoying", "Are you sure?",
        "The man from the garage says that the car will be ready tomorrow", "Never mind",
        "I used to be better at this", "Say hello to your mother",
    ],
    ..TUNING
};

#[rustfmt::skip]
const GERMAN: Script = Script {
    language: "de",
    seed: 3,
    voices: &["de", "de+f3", "de+m2"],
    to: "nach",
    takes: "schlägt",
    castling: ["kurze Rochade", "lange Rochade"],
    commands: &[
        "letzter Zug", "wer ist am Zug", "wiederholen", "wo steht der König", "Reihe 7",
        "was steht auf c3", "Stellung", "ich gebe auf", "Stufe 3", "Hilfe", "ja", "nein",
    ],
    chatter: &[
        "Möchtest du einen Kaffee?", "Es wird schon dunkel", "Guter Zug", "Einen Moment bitte",
        "Das habe ich nicht gesehen", "Mach bitte das Fenster zu", "Um sieben gibt es Essen",
        "Dein Springer ist gefährlich", "Schade", "Wo ist meine Brille?",
    ],
};
