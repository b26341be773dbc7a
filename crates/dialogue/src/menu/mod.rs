//! The spoken menu, which two buttons are enough for.

mod levels;

use alloc::string::String;
use alloc::vec::Vec;

use serde::Deserialize;

pub use self::levels::{Item, Level, Target};
use crate::MenuView;
use crate::scene::Scene;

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
    /// Opens at the first item of `level`.
    pub fn open(scene: &Scene, level: Level) -> Self {
        Self::at(scene, [level].into(), |_| 0)
    }

    pub fn view(&self) -> &MenuView {
        &self.view
    }

    pub fn level(&self) -> Option<&Level> {
        self.path.last()
    }

    /// What choosing does, unless the item no longer means what it did when it was said.
    pub fn target(&self, scene: &Scene) -> Option<Target> {
        let items = self.level()?.items(scene);
        (items.contains(&self.current)).then(|| self.current.target.clone())
    }

    /// Goes on by one item, forward or back, and round at the ends.
    pub fn step(self, scene: &Scene, is_forward: bool) -> Self {
        Self::at(scene, self.path, |items| {
            let step = if is_forward { 1 } else { items.len() - 1 };
            let at = items.iter().position(|it| *it == self.current);
            at.map_or(0, |at| (at + step) % items.len())
        })
    }

    pub fn enter(mut self, scene: &Scene, level: Level) -> Self {
        self.path.push(level);
        Self::at(scene, self.path, |_| 0)
    }

    /// Goes up to the item that led here, unless this is the top.
    pub fn leave(mut self, scene: &Scene) -> Option<Self> {
        let left = Target::Enter(self.path.pop()?);
        let led_here = |items: &[Item]| items.iter().position(|it| it.target == left).unwrap_or(0);
        (!self.path.is_empty()).then(|| Self::at(scene, self.path, led_here))
    }

    /// Goes up to the group that this level is in.
    pub fn leave_for_the_group(self, scene: &Scene) -> Option<Self> {
        match self.level()? {
            Level::Group(_) => Some(self),
            _ => self.leave(scene)?.leave_for_the_group(scene),
        }
    }

    /// Goes to the first item of the level.
    pub fn rewind(self, scene: &Scene) -> Self {
        Self::at(scene, self.path, |_| 0)
    }

    /// Stays on an item that has been acted on, and so may have changed.
    pub fn stay(self, scene: &Scene) -> Self {
        Self::at(scene, self.path, |items| {
            self.view.current.min(items.len() - 1)
        })
    }

    /// The current item, as a sentence.
    pub fn item_text(&self, scene: &Scene) -> String {
        (scene.words).phrase("menu.item", &[("item", &self.current.label)])
    }

    /// The same, after the name of the level.
    pub fn level_text(&self, scene: &Scene) -> String {
        let (title, item) = (&self.view.title, self.item_text(scene));
        let key = match self.level() {
            Some(Level::Answers(..)) => "menu.answers",
            _ => "menu.level",
        };
        (scene.words).phrase(key, &[("title", title), ("item", &item)])
    }

    fn at(scene: &Scene, path: Vec<Level>, pick: impl FnOnce(&[Item]) -> usize) -> Self {
        let level = path.last().unwrap_or(&Level::Top);
        let items = level.items(scene);
        let at = pick(&items);
        Self {
            current: items[at].clone(),
            view: MenuView {
                title: level.title(scene),
                items: items.into_iter().map(|it| it.label).collect(),
                current: at,
            },
            path,
        }
    }
}
