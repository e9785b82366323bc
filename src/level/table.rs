//! The macro behind the tables of tiles, abilities and themes.

/// Declares an enum with its list, names and descriptions, so that they cannot drift apart.
macro_rules! table {
    ($(#[$meta:meta])* $table:ident {
        $(#[doc = $about:literal] $row:ident $name:literal $(#[$attribute:meta])?;)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $table { $(#[doc = $about] $(#[$attribute])? $row,)* }

        impl $table {
            /// Every one, in the order in which the editor offers them.
            pub const ALL: &[$table] = &[$($table::$row,)*];

            /// What it is called.
            pub const fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// What it is or does, in a sentence.
            pub const fn about(self) -> &'static str {
                [$($about,)*][self as usize].trim_ascii_start()
            }
        }
    };
}
