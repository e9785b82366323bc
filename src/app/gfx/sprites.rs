//! The sprites that the views draw with: a game's own, and the built-in ones for the rest.
//!
//! Each is a [`Strip`] of animation frames, with a name such as `spikes` or, for one theme's variant,
//! `theme/spikes`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use snap8::level::Theme;

use crate::content::sprites::{Sprites, Strip};
use snap8::image::Image;

/// Declares [`Art`], with a field for each strip that code refers to by name.
macro_rules! art {
    ($($name:ident)*) => {
        pub struct Art {
            /// Every strip, by its theme (empty if it has none) and its name.
            all: BTreeMap<(&'static str, &'static str), Strip>,
            /// The game's own strips, from its sprite sheet.
            own: Sprites,
            $(pub $name: Strip,)*
        }

        impl Art {
            fn new(own: &Sprites) -> Art {
                let all = merged(own);
                Art { $($name: all.get(&("", stringify!($name))).cloned()
                    .expect(concat!("assets/sprites.txt has no `", stringify!($name), "`")),)*
                    all, own: own.clone() }
            }
        }
    };
}

// `idle` to `swim` are the player's. `hub` is the pivot of a turning beam, and `tools` has the
// icons of the editor's toolbar.
art! {
    idle run airborne climb swim key turret bullet platform wooden_crate walker saw ball hub
    bat pickup tools cloud logo
}

thread_local! {
    static ART: RefCell<Rc<Art>> = RefCell::new(Rc::new(Art::new(&Sprites::default())));
}

/// The sprites that are in use.
pub fn art() -> Rc<Art> {
    ART.with_borrow(Rc::clone)
}

/// Draws with a game's own sprites from here on. It costs little if they are in use already.
pub fn use_art(own: &Sprites) {
    if art().own != *own {
        ART.set(Rc::new(Art::new(own)));
    }
}

/// The built-in strips, with a game's own in place of each one and of all its themed variants.
fn merged(own: &Sprites) -> BTreeMap<(&'static str, &'static str), Strip> {
    let key = |name: &'static str| name.split_once('/').unwrap_or(("", name));
    let kept = Sprites::built_in().0.into_iter().filter(|strip| own.get(key(strip.0).1).is_none());
    let mut all = BTreeMap::new();
    all.extend(kept.chain(own.0.iter().cloned()).map(|(name, strip)| (key(name), strip)));
    all
}

impl Art {
    /// The strip `theme/name`, or failing that the strip `name`.
    pub fn themed(&self, theme: Theme, name: &'static str) -> Option<&Strip> {
        self.all.get(&(theme.name(), name)).or_else(|| self.all.get(&("", name)))
    }

    /// The first frame of a strip that only a game's own sprite sheet has, such as `own_logo`.
    pub fn own(&self, name: &str) -> Option<&Image> {
        self.own.get(name).map(|strip| strip.frame(0))
    }
}

#[test]
fn a_games_own_sprite_is_used_in_every_theme_until_its_art_is_put_away() {
    let spikes = |theme| art().themed(theme, "spikes").unwrap().frame(0).size.x;
    use_art(&Sprites::from_text("spikes\n77"));
    assert!(Theme::ALL.iter().all(|&theme| spikes(theme) == 2));
    assert_eq!(art().idle.frame(0).size.x, 8);
    use_art(&Sprites::default());
    assert!(Theme::ALL.iter().all(|&theme| spikes(theme) == 8));
}
