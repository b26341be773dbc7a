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
    voices: &["en-us+m3", "en-gb+f2", "en-gb-x-rp+m1", "en-us+f4", "en-gb+m4", "en-us+f5", "en-gb-x-rp+f1"],
    to: "to",
    takes: "takes",
    castling: ["castle kingside", "castle queenside"],
    commands: &[
        "last move", "whose turn", "repeat", "where are the rooks", "what attacks d4", "rank 2",
        "file c", "square f7", "position", "captured", "move list", "resign", "new game",
        "level 3", "colour black", "speed faster", "style short", "commentary on", "help",
        "menu", "where is the white king", "legal moves",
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
        "This is too hard for me", "See you on Friday", "Right then", "Oh no", "Come in", "That hurts",
        "Who left the light on?", "We need more milk", "One more and then bed", "Look at that",
        "I'll be there in five minutes", "You played that well", "Lovely", "What a day",
        "Take your time", "It's for you", "Mind the step", "After you", "Go on then",
        "Do you want to eat before we go?", "Bless you", "My tea has gone cold",
    ],
};

#[rustfmt::skip]
const TEST: Script = Script {
    seed: 4,
    voices: &["en-us+f3", "en-gb+m2", "en-us+m7"],
    commands: &[
        "whose move", "say again", "clocks", "where are my knights", "what attacks e5", "rank 7",
        "file g", "what is on c3", "board", "material", "history", "I resign", "play again",
        "level 12", "opponent human", "speed slower", "style nato", "commentary off", "players",
        "threats", "where is the black queen", "moves bishop", "analyse",
    ],
    chatter: &[
        "Is there any coffee left?", "The sun has come out", "Very clever", "Oh, please",
        "Wait a second", "I was afraid of that", "Can somebody answer the door?", "Good evening",
        "The baby is asleep upstairs", "You are winning, I think", "Excuse me", "How was work?",
        "My pawns are all over the place", "We could go for a walk later", "Not bad",
        "He plays at the library on Mondays", "Has anyone fed the fish?", "Ouch", "Cheers",
        "Lunch is at one", "That queen is a nuisance", "Brilliant", "Do you take sugar?",
        "There were three of them yesterday", "What a pity", "Is it cold in here?", "Of course",
        "The plumber rang to say that he cannot come until Thursday", "I need new glasses",
        "Tell me about your holiday", "Fair enough", "The bus was late again", "Goodness me",
        "Shall we stop for supper?", "I like these wooden pieces", "It does not matter",
        "Turn the music down a bit", "Happy birthday", "She has gone to the shops", "Nearly there",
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
