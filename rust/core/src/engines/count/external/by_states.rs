//! A step for any game whose states can be written down.
//!
//! A section holds the states that have one byte of hash, repeats and all. A task merges its
//! sections, and scatters their children among the sections of the next depth.

use std::hash::Hash;
use std::mem::take;

use num_bigint::BigUint;
use serde::{Serialize, de::DeserializeOwned};

use super::step::{Found, Question, Share, Stepper};
use crate::rules::expander::Expander;
use crate::rules::folded::Folded;
use crate::rules::game::{ChildCounts, Outcome};
use crate::rules::mergeable::Mergeable;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::Lease;
use crate::store::blocks::{BlockStore, Sink};
use crate::store::merger::Merger;
use crate::store::partitions::Partitions;
use crate::store::shard_file::{decode, encode, stable_hash};

const SECTIONS: usize = 256;
const BLOCK_BYTES: usize = 128 << 10;

/// Fills an empty list with the states that follow one, and says what it adds to the count.
type Expand<'a, S> = Box<dyn Fn(&S, &mut Vec<S>) -> Result<ChildCounts> + Sync + 'a>;

/// In a count, a state is stored with its number of paths. Among positions, that number is
/// instead more than zero if an earlier depth had the state.
pub(crate) struct ByStates<'a, S> {
    root: S,
    root_payoff: Option<f64>,
    expand: Expand<'a, S>,
    counts_positions: bool,
    /// Whether positions are handed down from depth to depth, to be known again.
    remembers: bool,
}

impl<'a, S: Copy + 'a> ByStates<'a, S> {
    pub fn new<G: Mergeable<State = S>>(game: &'a G, question: Question) -> Self {
        let Question { counts_positions, symmetry, .. } = question;
        let image = move |state| match symmetry || !counts_positions {
            true => Folded(game).canonical(state),
            false => state,
        };
        let expand = move |state: &S, children: &mut Vec<S>| {
            let mut counts = ChildCounts::default();
            if !counts_positions && symmetry && G::HAS_SYMMETRY {
                return Ok(Folded(game).expand_canonical_into(state, children));
            } else if !counts_positions {
                counts = game.expand_into(state, true, children)?;
            } else if let Some(payoff) = game.payoff(state) {
                counts.endings[Outcome::of(payoff) as usize] = 1;
            } else {
                counts.open = 1;
                for chosen in game.moves(state) {
                    children.push(game.play(state, chosen));
                }
            }
            children.iter_mut().for_each(|child| *child = image(*child));
            Ok(counts)
        };
        Self {
            root: image(game.root()),
            root_payoff: game.payoff(&game.root()),
            expand: Box::new(expand),
            counts_positions,
            remembers: counts_positions && G::POSITIONS_RECUR,
        }
    }
}

impl<S: Copy + Eq + Hash + Sync + Serialize + DeserializeOwned> Stepper for ByStates<'_, S> {
    fn start(&self, sink: Sink) -> Result<Found> {
        let mut partitioner = Partitioner::new(Some(sink), 0, None);
        partitioner.carry(&BigUint::from(!self.counts_positions));
        partitioner.add(&self.root).map(|()| Found::of_root(self.root_payoff))
    }

    fn reads(&self, share: Share, key: u64) -> bool {
        share.has(key)
    }

    fn step(
        &self,
        from: &BlockStore,
        share: Share,
        sink: Option<Sink>,
        job: &Job,
    ) -> Result<Found> {
        let mut partitioner = Partitioner::within_memory(sink, job)?;
        let (mut partitions, mut merger) = (Partitions::new(job), Merger::new(job));
        let (mut found, mut children) = (Found::default(), Vec::new());
        for (&key, section) in from.sections.iter().filter(|(key, _)| share.has(**key)) {
            let scatter = &mut |partitions: &mut Partitions<S, BigUint>| {
                from.read(key, job, &mut |mut bytes| {
                    while !bytes.is_empty() {
                        let (state, rest) = decode(bytes)?;
                        let (paths, rest) = decode_number(rest)?;
                        partitions.add(state, paths);
                        bytes = rest;
                    }
                    Ok(())
                })
            };
            let expand = &mut |states: &[S], numbers: &[BigUint]| {
                found.states += states.len() as u64;
                for (state, paths) in states.iter().zip(numbers) {
                    if self.remembers {
                        partitioner.carry(&BigUint::ONE);
                        partitioner.add(state)?;
                    }
                    if !self.counts_positions || paths.bits() == 0 {
                        children.clear();
                        let counts = (self.expand)(state, &mut children)?;
                        job.check_wide(children.len())?;
                        let one = &BigUint::ONE;
                        found.add_children(counts, if self.counts_positions { one } else { paths });
                        partitioner.carry(paths);
                        children.iter().try_for_each(|child| partitioner.add(child))?;
                    }
                }
                Ok(())
            };
            let heap_bytes = 16 + section.bytes / section.entries;
            partitions.merge(&mut merger, section.entries, heap_bytes, scatter, expand)?;
        }
        partitioner.finish()?;
        Ok(found)
    }
}

#[inline(never)]
fn decode_number(bytes: &[u8]) -> Result<(BigUint, &[u8])> {
    decode(bytes)
}

/// Gathers entries into a block for each section.
struct Partitioner<'a, 'j> {
    sink: Option<Sink<'a>>,
    block_bytes: usize,
    /// The entries and the bytes so far.
    blocks: Vec<(usize, Vec<u8>)>,
    /// The two parts of the entry in hand.
    state: Vec<u8>,
    number: Vec<u8>,
    _lease: Option<Lease<'j>>,
}

impl<'a, 'j> Partitioner<'a, 'j> {
    fn new(sink: Option<Sink<'a>>, block_bytes: usize, _lease: Option<Lease<'j>>) -> Self {
        let blocks = vec![(0, vec![]); SECTIONS];
        Self { sink, block_bytes, blocks, state: vec![], number: vec![], _lease }
    }

    #[inline(never)]
    fn within_memory(sink: Option<Sink<'a>>, job: &'j Job) -> Result<Self> {
        let block_bytes = BLOCK_BYTES.min(job.memory().limit() / (8 * SECTIONS * job.threads()));
        // A block that is filling may have twice the room that it needs.
        Ok(Self::new(sink, block_bytes, Some(job.lease(2 * SECTIONS * block_bytes)?)))
    }

    /// Sets the number that the next states are stored with.
    #[inline(never)]
    fn carry(&mut self, number: &BigUint) {
        self.number.clear();
        self.number = encode(number, take(&mut self.number));
    }

    #[inline(never)]
    fn add(&mut self, state: &impl Serialize) -> Result<()> {
        if self.sink.is_none() {
            return Ok(());
        }
        self.state.clear();
        self.state = encode(state, take(&mut self.state));
        self.add_encoded()
    }

    #[inline(never)]
    fn add_encoded(&mut self) -> Result<()> {
        let key = stable_hash(&self.state) % SECTIONS as u64;
        let (entries, bytes) = &mut self.blocks[key as usize];
        *entries += 1;
        bytes.extend_from_slice(&self.state);
        bytes.extend_from_slice(&self.number);
        match &mut self.sink {
            Some(sink) if bytes.len() >= self.block_bytes => sink(key, take(entries), take(bytes)),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn finish(self) -> Result<()> {
        let Some(sink) = self.sink else { return Ok(()) };
        let mut begun = (0..).zip(self.blocks).filter(|(_, (entries, _))| *entries > 0);
        begun.try_for_each(|(key, (entries, bytes))| sink(key, entries, bytes))
    }
}
