//! The rules of the game, each in a tiny room. Positions are in pixels.

mod abilities;
mod account;
mod account_claims;
mod air_jumps;
mod conveyors;
mod crowds;
mod editions;
mod entities;
mod fair_play;
mod ladders;
mod player;
mod properties;
mod ramps;
mod replays;
mod room;
mod solids;
mod things;
mod tick_keys;
mod tiles;
mod water;
