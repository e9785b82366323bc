//! The rules of the game, each in a tiny room. Positions are in pixels.

mod abilities;
mod account;
mod account_claims;
mod air_jumps;
mod bats;
mod bricks;
mod conveyors;
mod crowds;
mod editions;
mod entities;
mod fair_play;
mod ladders;
mod pickups;
mod player;
mod portals;
mod properties;
mod ramps;
mod replays;
mod room;
mod solids;
mod switches;
mod things;
mod tick_keys;
mod tiles;
mod water;
