//! The limits on the size of an import's files, which all of them count against together.
//!
//! They bound memory, and the limit on depth keeps the recursive readers from overflowing the
//! stack.

use super::messages::over_limit;
use super::{MAX_BYTES, Result};

/// The most XML elements, attributes and JSON values. A list of numbers counts as one value.
const MAX_VALUES: usize = 3_000_000;
/// About the most memory that a value takes, besides its text.
const VALUE_BYTES: usize = 150;
const MAX_DEPTH: usize = 100;

/// How much of the limits has been used, by one file or by all of an import's files so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct LimitUsage {
    bytes: usize,
    values: usize,
    /// How deeply the latest value is nested.
    depth: usize,
}

impl LimitUsage {
    /// Counts one more value, which is nested `depth` deep.
    pub(super) fn count_value(&mut self, depth: usize) -> Result<()> {
        (self.values, self.depth) = (self.values + 1, depth);
        self.check()
    }

    pub(super) fn count_bytes(&mut self, bytes: usize) -> Result<()> {
        self.add(LimitUsage { bytes, ..LimitUsage::default() })
    }

    /// Counts a file that has been parsed.
    pub(super) fn add(&mut self, file: LimitUsage) -> Result<()> {
        (self.bytes, self.values) = (self.bytes + file.bytes, self.values + file.values);
        if self.bytes > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(over_limit(format!("the map's files are over the limit of {limit} MiB")));
        }
        self.check()
    }

    /// What has been counted since the `earlier` count.
    pub(super) fn since(self, earlier: LimitUsage) -> LimitUsage {
        LimitUsage {
            bytes: self.bytes - earlier.bytes,
            values: self.values - earlier.values,
            depth: 0,
        }
    }

    /// About the most bytes of memory that the parsed files hold.
    pub(super) fn memory(self) -> usize {
        self.bytes + self.values * VALUE_BYTES
    }

    /// Fails if the limit on depth or on values has been passed.
    pub(super) fn check(&self) -> Result<()> {
        if self.depth > MAX_DEPTH {
            Err(over_limit(format!("nested deeper than the limit of {MAX_DEPTH}")))
        } else if self.values > MAX_VALUES {
            Err(over_limit(format!("more than the limit of {MAX_VALUES} values")))
        } else {
            Ok(())
        }
    }
}
