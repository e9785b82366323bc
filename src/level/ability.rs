//! The table of abilities.

use std::fmt;

/// Declares [`Ability`], and [`Abilities`] with a flag for each.
macro_rules! abilities {
    ($(#[doc = $about:literal] $ability:ident $name:literal $flag:ident;)*) => {
        table! {
            /// Something that the player may do besides running and jumping.
            Ability { $(#[doc = $about] $ability $name;)* }
        }

        /// What the player may do besides running and jumping.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct Abilities { $(#[doc = $about] pub $flag: bool,)* }

        impl Abilities {
            pub(super) fn flag(&mut self, ability: Ability) -> &mut bool {
                match ability { $(Ability::$ability => &mut self.$flag,)* }
            }
        }
    };
}

abilities! {
    /// Slide down walls and jump off them.
    WallJump "wall-jump" wall_jump;
    /// Dash in one of eight directions, once between landings.
    Dash "dash" dash;
    /// Jump again in the air, any number of times.
    AirJump "air-jump" air_jump;
}

#[doc(hidden)]
impl Abilities {
    /// Whether `ability` is one of them.
    pub fn has(mut self, ability: Ability) -> bool {
        *self.flag(ability)
    }

    /// The same, with `ability` given if it was missing and taken away if it was not.
    #[must_use]
    pub fn toggled(mut self, ability: Ability) -> Abilities {
        *self.flag(ability) ^= true;
        self
    }
}

/// The value of the `abilities` key.
impl fmt::Display for Abilities {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let granted = Ability::ALL.iter().filter(|&&ability| self.has(ability));
        let names: Vec<_> = granted.map(|ability| ability.name()).collect();
        if names.is_empty() { f.write_str("none") } else { f.write_str(&names.join(", ")) }
    }
}
