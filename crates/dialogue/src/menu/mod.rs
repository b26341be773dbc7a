//! The spoken menu, which two buttons are enough for.

mod levels;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use adoube_words::Words;
use serde::Deserialize;

pub use self::levels::{Item, Level, Target};
use crate::MenuView;
use crate::context::Context;
use crate::typed::text;

/// A key of the menu. A board has only next and choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Key {
    /// Open the menu, or say its next item.
    Next,
    /// Say the item before.
    Previous,
    /// Take the item that was said. With the menu closed, do what the game is waiting for.
    Choose,
    /// Go up a level, or close the menu.
    Back,
}

/// An open menu. It keeps its items as they were said, since the game may change them.
pub(crate) struct Menu {
    /// From the top down to the level that is open.
    path: Vec<Level>,
    view: MenuView,
    current: Item,
}

impl Key {
    pub(crate) const ALL: [Self; 4] = [Self::Next, Self::Previous, Self::Choose, Self::Back];

    /// The key that `line` is the name of.
    pub(crate) fn named(words: &Words, line: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| {
            text::names(words, &format!("choice.{}", key.id())).any(|name| text::is(line, name))
        })
    }

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Next => "next",
            Self::Previous => "previous",
            Self::Choose => "choose",
            Self::Back => "back",
        }
    }
}

impl Menu {
    pub fn open(context: &Context) -> Self {
        Self::at(context, [Level::Top].into(), |_| 0)
    }

    pub fn view(&self) -> &MenuView {
        &self.view
    }

    pub fn level(&self) -> &Level {
        self.path.last().unwrap_or(&Level::Top)
    }

    /// What choosing does, unless the item no longer means what it did when it was said.
    pub fn target(&self, context: &Context) -> Option<Target> {
        let items = self.level().items(context);
        (items.contains(&self.current)).then(|| self.current.target.clone())
    }

    /// Goes on by one item, forward or back, and round at the ends.
    pub fn step(self, context: &Context, is_forward: bool) -> Self {
        Self::at(context, self.path, |items| {
            let step = if is_forward { 1 } else { items.len() - 1 };
            let at = items.iter().position(|it| *it == self.current);
            at.map_or(0, |at| (at + step) % items.len())
        })
    }

    pub fn enter(mut self, context: &Context, level: Level) -> Self {
        self.path.push(level);
        Self::at(context, self.path, |_| 0)
    }

    /// Goes up to the item that led here, unless this is the top.
    pub fn up(&self, context: &Context) -> Option<Self> {
        let (left, above) = self.path.split_last()?;
        let left = Target::Enter(left.clone());
        let led_here = |items: &[Item]| items.iter().position(|it| it.target == left).unwrap_or(0);
        (!above.is_empty()).then(|| Self::at(context, above.into(), led_here))
    }

    /// Goes to the first item of the level.
    pub fn rewind(self, context: &Context) -> Self {
        Self::at(context, self.path, |_| 0)
    }

    /// Stays on an item that has been acted on, and so may have changed.
    pub fn stay(self, context: &Context) -> Self {
        Self::at(context, self.path, |items| {
            self.view.current.min(items.len() - 1)
        })
    }

    /// The current item, as a sentence.
    pub fn item_text(&self, words: &Words) -> String {
        words.phrase("menu.item", &[("item", &self.current.label)])
    }

    /// The same, after the name of the level.
    pub fn level_text(&self, words: &Words) -> String {
        let (title, item) = (&self.view.title, self.item_text(words));
        words.phrase("menu.level", &[("title", title), ("item", &item)])
    }

    fn at(context: &Context, path: Vec<Level>, pick: impl FnOnce(&[Item]) -> usize) -> Self {
        let level = path.last().unwrap_or(&Level::Top);
        let items = level.items(context);
        let at = pick(&items);
        Self {
            current: items[at].clone(),
            view: MenuView {
                title: level.title(context),
                items: items.into_iter().map(|it| it.label).collect(),
                current: at,
            },
            path,
        }
    }
}
