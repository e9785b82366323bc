//! From the text of XML and JSON files to trees, for the Tiled and LDtk readers.
//!
//! `node` is the tree, `xml` and `json` build it, and `files` fetches the trees of the files that
//! a map refers to.

mod files;
pub(super) mod json;
mod node;
pub(super) mod xml;

pub(super) use files::{Files, NOT_A_MAP_FILE, WhyMissing, resolve_path};
pub(super) use node::{Node, OptionalVector, TEXT, numbers};
