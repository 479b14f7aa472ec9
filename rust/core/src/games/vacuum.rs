//! The vacuum world: one agent cleans a row of rooms.

use serde::{Deserialize, Serialize};

use crate::rules::game::{Game, Move, Turn};
use crate::rules::mergeable::Mergeable;
use crate::rules::setup::{BuiltIn, Setup};

const LEFT: Move = 0;
const RIGHT: Move = 1;
const SUCK: Move = 2;

pub struct Vacuum {
    rooms: u32,
    root: World,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct World {
    room: u32,
    /// One bit for each room.
    dirty: u64,
}

impl Game for Vacuum {
    type State = World;
    type Key = World;

    fn root(&self) -> World {
        self.root
    }

    fn payoff(&self, world: &World) -> Option<f64> {
        (world.dirty == 0).then_some(1.0)
    }

    fn moves(&self, _world: &World) -> impl ExactSizeIterator<Item = Move> {
        [LEFT, RIGHT, SUCK].into_iter()
    }

    fn play(&self, &World { room, dirty }: &World, chosen: Move) -> World {
        match chosen {
            LEFT => World { room: room.saturating_sub(1), dirty },
            RIGHT => World { room: (room + 1).min(self.rooms - 1), dirty },
            _ => World { room, dirty: dirty & !(1 << room) },
        }
    }

    fn turn(&self, _world: &World) -> Turn {
        Turn::Player(0)
    }

    fn key(&self, world: &World) -> Option<World> {
        Some(*world)
    }

    fn payoff_bound(&self) -> f64 {
        1.0
    }
}

impl Mergeable for Vacuum {
    fn canonical(&self, world: World) -> World {
        let dirty = world.dirty.reverse_bits() >> (u64::BITS - self.rooms);
        world.min(World { room: self.rooms - 1 - world.room, dirty })
    }
}

impl BuiltIn for Vacuum {
    fn from_setup(setup: &Setup) -> Option<Self> {
        let [rooms, room] = ["rooms", "room"].map(|name| setup.number(name) as u32);
        (rooms <= u64::BITS).then(|| {
            let dirty = setup.list("dirty").iter().map(|room| 1 << room).sum();
            Self { rooms, root: World { room, dirty } }
        })
    }

    fn examples() -> Vec<Setup> {
        let setup = |rooms: u64, room, every| {
            let dirty = (0..rooms).rev().step_by(every);
            Setup::default().with("rooms", [rooms]).with("room", [room]).with("dirty", dirty)
        };
        vec![setup(1, 0, 1), setup(2, 0, 1), setup(3, 1, 2), setup(4, 3, 1), setup(64, 62, 3)]
    }
}
