//! Tables of keyboard shortcuts, which each screen declares as a constant. One table gives both a
//! key's action and its line of help, so the two cannot disagree.

use macroquad::input::KeyCode;

use crate::app::input::{KeyPress, Prompts, layout};

/// One line of help: the keys' name, a description, and the shortcuts with their actions.
///
/// A row without shortcuts is a heading, or describes the mouse or the game's buttons. A row with
/// shortcuts but no name works, and is left out of the help.
pub struct KeyRow<A: 'static>(pub &'static str, pub &'static str, pub &'static [(Shortcut, A)]);

impl<A> KeyRow<A> {
    /// The name of the first of its keys that the player has not bound to one of the game's buttons,
    /// or `None` with no keyboard. The row must name each of its shortcuts, with spaces between.
    pub fn working_key(&self, prompts: Prompts) -> Option<&'static str> {
        let is_free =
            |index: usize| self.2.get(index).is_none_or(|pair| prompts.is_free(pair.0.key));
        let mut names = self.0.split_whitespace().enumerate().filter(|_| prompts.has_keyboard());
        names.find(|&(index, _)| is_free(index)).map(|(_, name)| name)
    }
}

/// A screen's shortcuts, which trigger actions of type `A`. Where two match, the earlier wins.
pub struct KeyTable<A: 'static>(pub &'static [KeyRow<A>]);

impl<A: Copy> KeyTable<A> {
    /// The action of the first shortcut that `press` matches.
    pub fn action(&self, press: &KeyPress) -> Option<A> {
        let find = |key| {
            let mut pairs = self.0.iter().flat_map(|row| row.2);
            pairs.find(|pair| pair.0.matches(&KeyPress { key, ..*press })).map(|pair| pair.1)
        };
        find(press.key).or_else(|| find(layout::alias(press.key)?))
    }

    /// The name of the first key that asks for `action`, such as `Ctrl+Z`.
    pub fn name_for(&self, action: A) -> Option<String>
    where
        A: PartialEq,
    {
        let mut pairs = self.0.iter().flat_map(|row| row.2);
        let (shortcut, _) = pairs.find(|pair| pair.1 == action && !pair.0.needs_shift)?;
        let ctrl = if shortcut.ctrl == Some(true) { "Ctrl+" } else { "" };
        Some(format!("{ctrl}{:?}", shortcut.key))
    }

    /// The actions that cannot be triggered, because an earlier shortcut matches the same keys.
    #[cfg(test)]
    pub fn shadowed_actions(&self) -> Vec<A>
    where
        A: PartialEq,
    {
        let is_shadowed = |&&(Shortcut { key, ctrl, needs_shift: shift, .. }, action): &&(_, A)| {
            let (ctrl, (alt, repeat, buttons)) = (ctrl == Some(true), Default::default());
            self.action(&KeyPress { key, ctrl, shift, alt, repeat, buttons }) != Some(action)
        };
        self.0.iter().flat_map(|row| row.2).filter(is_shadowed).map(|pair| pair.1).collect()
    }

    /// The keys' name and the description, for each row that the help shows.
    pub fn help(&self) -> Vec<(&'static str, &'static str)> {
        let listed = self.0.iter().filter(|row| !row.0.is_empty() || row.2.is_empty());
        listed.map(|row| (row.0, row.1)).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Shortcut {
    pub key: KeyCode,
    /// Whether Ctrl must be down or up, if that matters.
    ctrl: Option<bool>,
    needs_shift: bool,
    /// Whether auto-repeat triggers it too.
    repeats: bool,
}

/// A key, with or without Ctrl.
pub const fn key(key: KeyCode) -> Shortcut {
    Shortcut { key, ctrl: None, needs_shift: false, repeats: false }
}

/// A key without Ctrl.
pub const fn plain(code: KeyCode) -> Shortcut {
    Shortcut { ctrl: Some(false), ..key(code) }
}

pub const fn ctrl(code: KeyCode) -> Shortcut {
    Shortcut { ctrl: Some(true), ..key(code) }
}

/// A key that repeats while it is held.
pub const fn repeating(code: KeyCode) -> Shortcut {
    key(code).repeating()
}

impl Shortcut {
    pub const fn repeating(self) -> Shortcut {
        Shortcut { repeats: true, ..self }
    }

    pub const fn shifted(self) -> Shortcut {
        Shortcut { needs_shift: true, ..self }
    }

    fn matches(self, press: &KeyPress) -> bool {
        self.key == press.key
            && self.ctrl.is_none_or(|ctrl| ctrl == press.ctrl)
            && (press.shift || !self.needs_shift)
            && (self.repeats || !press.repeat)
    }
}
