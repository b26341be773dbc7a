use serde_json::json;

use super::made_up::{self, LETTERS, hum, meanings};
use crate::recogniser::phrases::{Phrases, Place, Spellings};
use crate::recogniser::whisper::{Branch, Tokens};
use crate::{Clip, Evidence, Fit, Recogniser, Verdict};

fn recogniser() -> Recogniser {
    made_up::load(&made_up::folder()).unwrap()
}

/// With a decoder that has seen no other text.
fn probability_alone(recogniser: &Recogniser, text: &str) -> f32 {
    let tokens = recogniser.whisper.tokens();
    let mut tree = recogniser.whisper.listen(hum(1.0).samples());
    let mut branch = tree.plant(&tokens.opening("en").unwrap());
    let letters = Vec::from_iter(text.chars().filter_map(|it| LETTERS.find(it)));
    let mut score = 0.0;
    for &token in &letters {
        let (nodes, scores) = tree.grow(&[branch]);
        assert!((scores.exp().sum() - 1.0).abs() < 1e-4);
        score += scores[(0, token)];
        branch = Branch::new(nodes.start, token);
    }
    // A text ends by stopping, or by starting again.
    let next = tree.grow(&[branch]).1.exp();
    score.exp() * (next[(0, tokens.end())] + next[(0, letters[0])])
}

#[test]
fn phrases_score_together_as_they_do_alone() {
    let recogniser = recogniser();
    let meanings = meanings(&[&["abc"], &["abd", "ba"], &["ab"], &["dab"]]);
    // The quiet clip is brought up to the loud one's level.
    let evidence = recogniser.weigh(&hum(0.1), "en", &meanings);
    assert_eq!(evidence.fits.len(), meanings.len());
    assert!(evidence.fits.is_sorted_by(|a, b| a.score > b.score));
    for Fit { meaning, score, .. } in evidence.fits {
        let alone = meanings[meaning]
            .phrases
            .iter()
            .map(|it| probability_alone(&recogniser, it));
        let alone = alone.sum::<f32>().ln();
        assert!(
            (score - alone).abs() < 1e-3,
            "{meaning}: {score} or {alone}"
        );
    }
}

#[test]
fn a_phrase_with_two_meanings_favours_neither() {
    let evidence = recogniser().weigh(&hum(1.0), "en", &meanings(&[&["ab", "a b"], &["A-B."]]));
    let [first, second] = evidence.fits[..] else {
        panic!("{evidence:?}");
    };
    assert_eq!(first.merit(), second.merit());
}

#[test]
fn nothing_is_heard_without_sound_phrases_or_a_known_language() {
    let recogniser = recogniser();
    let some = meanings(&[&["a"]]);
    assert_eq!(recogniser.weigh(&hum(1.0), "en-GB", &some).fits.len(), 1);
    for (loudness, language, meanings) in [
        (0.0, "en", some.clone()),
        (0.001, "en", some.clone()),
        (1.0, "de", some),
        (1.0, "en", Vec::new()),
        (1.0, "en", meanings(&[&[], &["", "?"], &["xyz"]])),
    ] {
        let verdict = recogniser.hear(&hum(loudness), language, &meanings);
        assert_eq!(
            verdict,
            Verdict::Nothing,
            "{loudness} {language} {meanings:?}"
        );
    }
}

#[test]
fn steady_noise_is_not_listened_to() {
    let mut rng = fastrand::Rng::with_seed(1);
    let hiss = Vec::from_iter((0..16_000).map(|_| rng.f32() - 0.5));
    let clip = Clip::resampled(&hiss, Clip::SAMPLE_RATE);
    let evidence = recogniser().weigh(&clip, "en", &meanings(&[&["a"]]));
    assert_eq!(evidence, Evidence::default());
}

#[test]
fn a_phrase_may_be_spelt_in_any_tokens() {
    let texts = [
        " L", "äufer", " Läufer", "l", " F", "3", " f3", ",", "(", " Dame",
    ];
    let spellings = Spellings::new(texts.iter().map(|it| it.as_bytes()).enumerate());
    let phrases = Phrases::new(&meanings(&[&["läufer f 3"]]), &spellings);
    let is_heard = |spelling: &[&str]| {
        let end = spelling.iter().try_fold(Place::START, |place, &text| {
            let mut steps = phrases.steps_from(place).into_iter();
            Some(steps.find(|&(token, _)| texts[token] == text)?.1)
        });
        end.is_some_and(|it| !phrases.endings_at(it).is_empty())
    };
    assert!(is_heard(&[" Läufer", " f3"]));
    assert!(is_heard(&["l", "äufer", ",", " F", "3", ","]));
    assert!(!is_heard(&[" Läufer", " F"]));
    assert!(!is_heard(&[" Läufer", "(", " f3"]));
    assert!(!is_heard(&[" Dame", " f3"]));
}

#[test]
fn a_multilingual_model_is_told_the_language() {
    let marks = [
        "endoftext",
        "startoftranscript",
        "en",
        "de",
        "transcribe",
        "notimestamps",
    ];
    let mark = |(name, id)| json!({"content": format!("<|{name}|>"), "id": id});
    let marks = Vec::from_iter(marks.iter().zip(2..).map(mark));
    let file = json!({"model": {"vocab": {"ĠL": 0, "Ã¤ufer": 1}}, "added_tokens": marks});
    let tokens = Tokens::parse(file.to_string().as_bytes(), 51_865).unwrap();
    assert_eq!(tokens.opening("DE_at"), Some(vec![3, 5, 6, 7]));
    assert_eq!(tokens.opening("fr"), None);
    assert_eq!(tokens.text(&[0, 1, 0]), "Läufer L");
}

#[test]
fn it_is_sure_only_of_a_good_fit_without_a_rival() {
    let verdict = |is_jargon, scores: &[f32]| {
        let fit = |(meaning, &score)| Fit {
            meaning,
            score,
            words: 2,
            is_jargon,
        };
        let evidence = Evidence {
            fits: scores.iter().enumerate().map(fit).collect(),
            wording: String::new(),
            wording_score: -2.0,
        };
        evidence.verdict()
    };
    assert_eq!(verdict(true, &[-2.0, -9.0]), Verdict::Sure(0));
    assert_eq!(
        verdict(true, &[-2.0, -3.0, -9.0]),
        Verdict::Unsure(vec![0, 1])
    );
    assert_eq!(verdict(true, &[-2.0; 5]), Verdict::Unsure(vec![0, 1, 2]));
    assert_eq!(verdict(true, &[-7.5]), Verdict::Unsure(vec![0]));
    assert_eq!(verdict(true, &[-14.0]), Verdict::Nothing);
    // Everyday words must be heard better, or chatter would pass for them.
    assert_eq!(verdict(false, &[-2.0]), Verdict::Sure(0));
    assert_eq!(verdict(false, &[-7.5]), Verdict::Nothing);
}
