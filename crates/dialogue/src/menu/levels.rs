//! The levels of the menu, made from the table when they are needed.

use alloc::string::String;
use alloc::vec::Vec;

use adoube_words::capitalised;

use crate::intent::Intent;
use crate::scene::Scene;
use crate::table::{Choice, Group, ROWS, Row};

/// So many choices of a pressing command go at the top of the menu, and more in a level below.
const MOST_PRESSING_CHOICES: usize = 4;

/// A level of the menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Level {
    Top,
    Group(Group),
    Row(&'static Row),
    Section(&'static Row, String),
    /// A question, and its answers.
    Answers(String, Vec<Item>),
}

/// What is said at one press of next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub label: String,
    pub target: Target,
}

/// What choosing an item does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Act(Intent),
    Enter(Level),
    Leave,
}

impl Level {
    pub fn title(&self, scene: &Scene) -> String {
        match self {
            Self::Top => scene.words.text("menu.title"),
            Self::Group(group) => group.label(scene.words),
            Self::Row(row) => row.label(scene),
            Self::Section(_, title) | Self::Answers(title, _) => title.clone(),
        }
    }

    /// What can be chosen now. There is always a way out, so it is never empty.
    pub fn items(&self, scene: &Scene) -> Vec<Item> {
        let (mut items, way_out) = match self {
            Self::Top => (top(scene), "menu.close"),
            Self::Group(group) => {
                let rows = group.rows().filter(|row| is_offered(scene, row));
                (rows.map(|row| of_row(scene, row)).collect(), "menu.back")
            }
            Self::Row(row) => (choices(scene, row, None), "menu.back"),
            Self::Section(row, title) => (choices(scene, row, Some(title)), "menu.back"),
            Self::Answers(_, answers) => return answers.clone(),
        };
        items.push(Item::new(scene.words.text(way_out), Target::Leave));
        items
    }
}

impl Item {
    pub fn new(label: String, target: Target) -> Self {
        Self {
            label: capitalised(label),
            target,
        }
    }
}

/// What the game is asking for, then the groups.
fn top(scene: &Scene) -> Vec<Item> {
    let is_pressing = |row: &&Row| is_offered(scene, row) && (row.is_pressing)(scene);
    let mut items = Vec::new();
    for row in ROWS.iter().filter(is_pressing) {
        match row.choices(scene) {
            few if (1..=MOST_PRESSING_CHOICES).contains(&few.len()) => {
                items.extend(few.into_iter().map(|it| of_choice(scene, it)));
            }
            _ => items.push(of_row(scene, row)),
        }
    }
    for group in Group::ALL {
        let mut rows = group.rows().filter(|row| is_offered(scene, row));
        if group == Group::General {
            let rows = rows.filter(|row| !is_pressing(row));
            items.extend(rows.map(|row| of_row(scene, row)));
        } else if rows.next().is_some() {
            let level = Target::Enter(Level::Group(group));
            items.push(Item::new(group.label(scene.words), level));
        }
    }
    items
}

/// The choices in one section of a row, or else those in none, and the sections.
fn choices(scene: &Scene, row: &'static Row, section: Option<&String>) -> Vec<Item> {
    let is_available = row.form.is_available(scene);
    let choices = row.choices(scene).into_iter().filter(|_| is_available);
    let items = choices.filter_map(|choice| match &choice.section {
        its if its.as_ref() == section => Some(of_choice(scene, choice)),
        Some(title) if section.is_none() => {
            let level = Level::Section(row, title.clone());
            Some(Item::new(title.clone(), Target::Enter(level)))
        }
        _ => None,
    });
    let mut items: Vec<_> = items.collect();
    items.dedup();
    items
}

fn is_offered(scene: &Scene, row: &Row) -> bool {
    row.is_in_the_menu && row.form.is_available(scene)
}

fn of_row(scene: &Scene, row: &'static Row) -> Item {
    let bare = row.form.bare(scene).filter(|_| row.choices(scene).is_empty());
    let target = bare.map_or(Target::Enter(Level::Row(row)), Target::Act);
    Item::new(row.label_with_value(scene), target)
}

fn of_choice(scene: &Scene, choice: Choice) -> Item {
    let label = match choice.is_chosen {
        true => (scene.words).phrase("menu.chosen", &[("label", &choice.label)]),
        false => choice.label,
    };
    Item::new(label, Target::Act(choice.intent))
}
