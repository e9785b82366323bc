//! The events that a tick emits. Sound, particles and the camera use them; no rule does.

use glam::IVec2;

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Where, in sub-pixels.
    pub at: IVec2,
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The player jumped.
    Jumped,
    /// The player jumped off a wall.
    WallJumped,
    /// The player began a dash.
    Dashed,
    /// The player came down on something.
    Landed,
    /// A spring threw the player.
    Sprang,
    /// The player stomped a walker or a bat.
    Stomped,
    /// The player took a coin.
    TookCoin,
    /// The player took a key.
    TookKey,
    /// One cell of a door opened.
    DoorOpened,
    /// The player reached a new checkpoint.
    Checkpoint,
    /// A crumbling block began to give way.
    Cracked,
    /// A crumbling block gave way.
    Crumbled,
    /// A crate or a walker was crushed.
    Smashed,
    /// A turret fired.
    Fired,
    /// A bullet hit a wall or a solid.
    BulletStopped,
    /// The player died.
    Died,
    /// The level began again after a death.
    Respawned,
    /// The player reached a goal.
    Won,
    /// The player took hold of a ladder, or climbed another tile of it.
    Climbed,
    /// The player went into water, or came out.
    Splashed,
    /// The player swam another tile.
    Swam,
    /// The player touched a switch.
    Switched,
    /// A timed switch counted off some of its time.
    SwitchClicked,
    /// A timed switch ran out.
    SwitchExpired,
    /// The player or a crate came onto a pressure plate.
    PlatePressed,
    /// Nothing is on a pressure plate any more.
    PlateReleased,
    /// The player took an ability pickup.
    TookUpgrade,
    /// The player broke a brick.
    BrickBroken,
    /// A bat saw the player, and began to chase them.
    BatWoke,
    /// The player came out of a portal.
    Teleported,
    /// A portal did not take the player, because its exit is blocked or deadly.
    PortalRefused,
}
