use std::fs;

use safetensors::Dtype;

use super::made_up::{self, hum, meanings};
use crate::Recogniser;

/// The error for a model in which `file` is replaced.
fn refusal(file: &str, change: impl FnOnce(Vec<u8>) -> Vec<u8>) -> String {
    let folder = made_up::folder();
    let path = folder.path().join(file);
    fs::write(&path, change(fs::read(&path).unwrap())).unwrap();
    made_up::load(&folder).err().unwrap()
}

#[test]
fn a_missing_or_partial_file_is_named() {
    for file in ["config.json", "tokenizer.json", "model.safetensors"] {
        let error = refusal(file, |bytes| bytes[..bytes.len() - 9].into());
        assert!(error.contains(&format!("{file} is damaged")), "{error}");

        let folder = made_up::folder();
        fs::remove_file(folder.path().join(file)).unwrap();
        let error = made_up::load(&folder).err().unwrap();
        assert!(
            error.contains("cannot read") && error.contains(file),
            "{error}"
        );
    }
}

#[test]
fn sizes_that_do_not_fit_are_refused() {
    for (key, size, why) in [
        ("d_model", 0, "between 1 and"),
        ("d_model", 16, "config.json makes it"),
        ("decoder_attention_heads", 0, "attention heads"),
        ("encoder_attention_heads", 3, "attention heads"),
        ("decoder_layers", u64::MAX, "decoder.layers.2"),
        ("vocab_size", 5, "start and end a text"),
    ] {
        let mut config = made_up::config();
        config[key] = size.into();
        let error = refusal("config.json", |_| config.to_string().into());
        assert!(error.contains(why), "{key}: {error}");
    }
}

#[test]
fn weights_must_be_numbers() {
    for (dtype, bytes, why) in [
        (Dtype::F32, &f32::NAN.to_le_bytes()[..], "not a number"),
        (Dtype::F16, &[0, 0x7c], "not a number"),
        (Dtype::I8, &[1], "not F32 or F16"),
    ] {
        let weights = made_up::weights(dtype, |_| bytes.into());
        let error = refusal("model.safetensors", |_| weights);
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn half_precision_gives_the_same_scores() {
    const WEIGHTS: [(u16, f32); 4] = [(0x3400, 0.25), (0xb600, -0.375), (0x3a00, 0.75), (0, 0.0)];
    let halves = made_up::weights(Dtype::F16, |it| {
        WEIGHTS[it.usize(..4)].0.to_le_bytes().into()
    });
    let singles = made_up::weights(Dtype::F32, |it| {
        WEIGHTS[it.usize(..4)].1.to_le_bytes().into()
    });
    let [half, single] = [halves, singles].map(|weights| {
        let folder = made_up::folder();
        fs::write(folder.path().join("model.safetensors"), weights).unwrap();
        (made_up::load(&folder).unwrap()).weigh(&hum(1.0), "en", &meanings(&[&["ab"]]))
    });
    assert_eq!(half.fits.len(), 1);
    assert_eq!(half, single);
}

#[test]
fn what_is_no_folder_must_be_a_name() {
    for model in ["", "tiny", "/no/folder", "../up", "a/b/c", "a/b?c"] {
        let error = Recogniser::load(model).err().unwrap().to_string();
        assert!(error.contains("neither a folder nor a name"), "{error}");
        assert!(!Recogniser::must_fetch(model));
    }
}
