//! The levels of the menu, made from the table when they are needed.

use alloc::string::String;
use alloc::vec::Vec;

use adoube_words::capitalised;

use crate::context::Context;
use crate::intent::Intent;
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
    Close,
}

impl Level {
    pub fn title(&self, context: &Context) -> String {
        match self {
            Self::Top => context.words.text("menu.title"),
            Self::Group(group) => group.label(context.words),
            Self::Row(row) => row.label(context),
            Self::Section(_, title) => title.clone(),
        }
    }

    /// What can be chosen now. There is always a way out, so it is never empty.
    pub fn items(&self, context: &Context) -> Vec<Item> {
        let mut items = match self {
            Self::Top => top(context),
            Self::Group(group) => {
                let rows = group.rows().filter(|row| is_offered(context, row));
                rows.map(|row| of_row(context, row)).collect()
            }
            Self::Row(row) => choices(context, row, None),
            Self::Section(row, title) => choices(context, row, Some(title)),
        };
        if *self != Self::Top {
            items.push(Item::new(context.words.text("menu.back"), Target::Leave));
        }
        items.push(Item::new(context.words.text("menu.close"), Target::Close));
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
fn top(context: &Context) -> Vec<Item> {
    let is_pressing = |row: &&Row| is_offered(context, row) && (row.is_pressing)(context);
    let mut items = Vec::new();
    for row in ROWS.iter().filter(is_pressing) {
        match row.choices(context) {
            few if (1..=MOST_PRESSING_CHOICES).contains(&few.len()) => {
                items.extend(few.into_iter().map(|it| of_choice(context, it)));
            }
            _ => items.push(of_row(context, row)),
        }
    }
    for group in Group::ALL {
        let mut rows = group.rows().filter(|row| is_offered(context, row));
        if group == Group::General {
            let rows = rows.filter(|row| !is_pressing(row));
            items.extend(rows.map(|row| of_row(context, row)));
        } else if rows.next().is_some() {
            let level = Target::Enter(Level::Group(group));
            items.push(Item::new(group.label(context.words), level));
        }
    }
    items
}

/// The choices in one section of a row, or else those in none, and the sections.
fn choices(context: &Context, row: &'static Row, section: Option<&String>) -> Vec<Item> {
    let is_available = row.form.is_available(context);
    let choices = row.choices(context).into_iter().filter(|_| is_available);
    let items = choices.filter_map(|choice| match &choice.section {
        its if its.as_ref() == section => Some(of_choice(context, choice)),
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

fn is_offered(context: &Context, row: &Row) -> bool {
    row.is_in_the_menu && row.form.is_available(context)
}

fn of_row(context: &Context, row: &'static Row) -> Item {
    let choices = row.choices(context);
    let bare = choices.is_empty().then(|| row.form.bare(context)).flatten();
    let target = bare.map_or(Target::Enter(Level::Row(row)), Target::Act);
    Item::new(row.label_among(context, choices), target)
}

fn of_choice(context: &Context, choice: Choice) -> Item {
    let label = match choice.is_chosen {
        true => (context.words).phrase("menu.chosen", &[("label", &choice.label)]),
        false => choice.label,
    };
    Item::new(label, Target::Act(choice.intent))
}
