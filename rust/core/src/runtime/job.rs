//! The threads and the memory of one call, and the means to cancel it.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use fearless_simd::Level;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::runtime::cpu;
use crate::runtime::error::{Error, Result};
use crate::runtime::memory::{Budget, BudgetedVec, Lease};

const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// A position with so many moves takes as long as a thousand steps of a narrower game.
pub const WIDE: usize = 1024;

thread_local! {
    /// The first failure among the tasks that this thread is helping with, which ends the others.
    static FAILURE: RefCell<Option<Arc<OnceLock<Error>>>> = const { RefCell::new(None) };
}

/// Told the share of the work that is done; returns an error to end the job.
pub type Watcher<'a> = &'a (dyn Fn(f64) -> Result<()> + Sync);

/// Told the kind of something that the caller may want to warn of; returns an error to end the job.
pub type Listener<'a> = &'a (dyn Fn(&str) -> Result<()> + Sync);

/// Everything here is set up on first use, so that a call of microseconds pays for none of it.
pub struct Job<'a> {
    requested_threads: Option<usize>,
    threads: OnceLock<usize>,
    // A pool of its own, because Rayon's global one hangs in a forked child.
    pool: OnceLock<Option<ThreadPool>>,
    memory: Budget,
    level: Level,
    // Only the thread that made the job calls the watcher: Python sees signals on no other.
    watcher: Watcher<'a>,
    listener: Listener<'a>,
    owner: ThreadId,
    started: Instant,
    polled: Mutex<Instant>,
    /// Why the watcher ended the job.
    cancellation: OnceLock<Error>,
    progress: AtomicU64,
    /// Where the part of the work that is being reported starts, and its share.
    part: [AtomicU64; 2],
}

impl Default for Job<'_> {
    fn default() -> Self {
        Self::new(None, None, &|_| Ok(()))
    }
}

impl<'a> Job<'a> {
    /// By default a job takes every core that it may, and a safe share of the free memory.
    pub fn new(threads: Option<usize>, memory_limit: Option<usize>, watcher: Watcher<'a>) -> Self {
        let (started, cancellation) = (Instant::now(), OnceLock::new());
        if threads == Some(0) {
            cancellation.get_or_init(|| Error::unsuitable("no_threads", "a job needs a thread"));
        }
        Self {
            requested_threads: threads,
            threads: OnceLock::new(),
            pool: OnceLock::new(),
            memory: Budget::new(memory_limit),
            level: cpu::level(),
            watcher,
            listener: &|_| Ok(()),
            owner: thread::current().id(),
            started,
            polled: Mutex::new(started),
            cancellation,
            progress: AtomicU64::new(0),
            part: [0.0, 1.0].map(|share: f64| share.to_bits().into()),
        }
    }

    /// The same job with other vector instructions than the best that the processor has.
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    pub fn with_listener(self, listener: Listener<'a>) -> Self {
        Self { listener, ..self }
    }

    pub(crate) fn note(&self, kind: &str) -> Result<()> {
        (self.listener)(kind)
    }

    pub(crate) fn level(&self) -> Level {
        self.level
    }

    pub fn stop(&self) {
        self.cancellation.get_or_init(|| Error::Stopped);
    }

    /// Fails once the job has been stopped. Engines call this many times a second.
    #[inline(never)]
    pub fn check(&self) -> Result<()> {
        if self.cancellation.get().is_none() && thread::current().id() == self.owner {
            let mut polled = lock(&self.polled);
            if polled.elapsed() >= POLL_INTERVAL {
                if let Err(error) = (self.watcher)(f64::from_bits(self.progress.load(Relaxed))) {
                    self.cancellation.get_or_init(|| error);
                }
                *polled = Instant::now();
            }
        }
        let has_failed = |failure: &Option<Arc<OnceLock<_>>>| {
            failure.as_ref().is_some_and(|failure| failure.get().is_some())
        };
        match self.cancellation.get() {
            Some(cancellation) => Err(cancellation.clone()),
            None if FAILURE.with_borrow(has_failed) => Err(Error::Stopped),
            None => Ok(()),
        }
    }

    /// Holds the whole process to the memory limit, for a game that allocates memory of its own.
    /// Returns the share of the limit that is used.
    pub fn check_process(&self) -> Result<f64> {
        self.memory.check_process()
    }

    /// [`Self::check`] for tight loops, where only one step in a thousand pays for it.
    #[inline]
    pub(crate) fn check_at(&self, step: usize) -> Result<()> {
        if step % 1024 == 1023 { self.check() } else { Ok(()) }
    }

    /// [`Self::check`] for a step that handles this many moves, if they are [`WIDE`].
    #[inline]
    pub(crate) fn check_wide(&self, moves: usize) -> Result<()> {
        if moves >= WIDE { self.check() } else { Ok(()) }
    }

    #[inline(never)]
    pub(crate) fn report(&self, share_done: f64) {
        let [start, share] = self.part.each_ref().map(|bits| f64::from_bits(bits.load(Relaxed)));
        self.report_whole(start + share * share_done.clamp(0.0, 1.0));
    }

    /// For an engine that runs others, each of which would report its own part as the whole.
    pub(crate) fn ignore_reports(&self) {
        self.report_part(0, 0, 1);
    }

    pub(crate) fn report_whole(&self, share_done: f64) {
        // Floats that are not negative sort as their bits do.
        self.progress.fetch_max(share_done.clamp(0.0, 1.0).to_bits(), Relaxed);
    }

    /// Says that `done` of `all` tasks are done, and that later reports are about the next `more`.
    pub(crate) fn report_part(&self, done: usize, more: usize, all: usize) {
        for (bits, tasks) in self.part.iter().zip([done, more]) {
            bits.store((tasks as f64 / all as f64).to_bits(), Relaxed);
        }
        self.report(0.0);
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The bytes that the job may use.
    pub fn memory_limit(&self) -> usize {
        self.memory.limit()
    }

    pub fn has_memory_limit(&self) -> bool {
        !self.memory.is_default()
    }

    pub fn out_of_memory(&self) -> Error {
        self.memory.exceeded()
    }

    pub(crate) fn memory(&self) -> &Budget {
        &self.memory
    }

    pub(crate) fn lease(&self, bytes: usize) -> Result<Lease<'_>> {
        self.memory.lease(bytes)
    }

    pub(crate) fn empty_lease(&self) -> Lease<'_> {
        self.memory.empty_lease()
    }

    pub(crate) fn vec<T>(&self) -> BudgetedVec<'_, T> {
        BudgetedVec::new(&self.memory)
    }

    pub(crate) fn filled<T: Clone>(&self, len: usize, item: T) -> Result<BudgetedVec<'_, T>> {
        let mut items = self.vec();
        items.make_room(len)?;
        items.resize(len, item);
        Ok(items)
    }

    #[inline(never)]
    pub(crate) fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let wanted = || match self.requested_threads {
            None => cores(),
            Some(threads @ ..=8) => threads.max(1),
            // Far more threads than cores would only get in each other's way.
            Some(threads) => threads.min(8.max(2 * cores())),
        };
        *self.threads.get_or_init(|| match wanted() {
            1 => 1,
            threads => threads.min(self.memory.most_threads()),
        })
    }

    /// Does `work` on each task, spread over the threads. Results come in the tasks' order.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        tasks: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.map_erased(&mut tasks.into_iter(), &work)
    }

    // Trait objects and plain loops keep the build short.
    #[inline(never)]
    fn map_erased<T: Send, R: Send>(
        &self,
        tasks: &mut dyn Iterator<Item = T>,
        work: &(dyn Fn(T) -> Result<R> + Sync),
    ) -> Result<Vec<R>> {
        let mut slots = Vec::with_capacity(tasks.size_hint().0);
        for task in tasks {
            slots.push(Mutex::new((Some(task), None)));
        }
        self.for_each(slots.len(), &|index| {
            let mut slot = lock(&slots[index]);
            if let Some(task) = slot.0.take() {
                slot.1 = Some(work(task)?);
            }
            Ok(())
        })?;
        let mut results = Vec::with_capacity(slots.len());
        for slot in &slots {
            results.push(lock(slot).1.take().expect("every task has run"));
        }
        Ok(results)
    }

    /// [`Self::map`] for numbered tasks with no result. It costs generic code no build time.
    pub(crate) fn for_each(
        &self,
        tasks: usize,
        work: &(dyn Fn(usize) -> Result<()> + Sync),
    ) -> Result<()> {
        if tasks == 1 {
            return self.check().and_then(|()| work(0));
        }
        let (next, failure) = (AtomicUsize::new(0), Arc::new(OnceLock::new()));
        let take_tasks = || {
            let outer = FAILURE.replace(Some(failure.clone()));
            while let index = next.fetch_add(1, Relaxed)
                && index < tasks
                && failure.get().is_none()
            {
                if let Err(error) = self.check().and_then(|()| work(index)) {
                    failure.get_or_init(|| error);
                }
            }
            FAILURE.set(outer);
        };
        match (tasks > 0).then(|| self.pool()).flatten() {
            None => take_tasks(),
            Some(pool) => pool.in_place_scope(|scope| {
                let (working, all_done) = mpsc::channel::<()>();
                for _ in 0..tasks.min(self.threads()) {
                    let working = working.clone();
                    scope.spawn(move |_| {
                        take_tasks();
                        drop(working);
                    });
                }
                drop(working);
                while all_done.recv_timeout(POLL_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
                    if let Err(error) = self.check() {
                        failure.get_or_init(|| error);
                    }
                }
            }),
        }
        failure.get().map_or(Ok(()), |error| Err(self.cancellation.get().unwrap_or(error).clone()))
    }

    /// No pool means one thread: either that was asked for, or the system has no more to give.
    fn pool(&self) -> Option<&ThreadPool> {
        let build = || ThreadPoolBuilder::new().num_threads(self.threads()).build().ok();
        self.pool.get_or_init(|| (self.threads() > 1).then(build).flatten()).as_ref()
    }
}

/// Locks what tasks share. A panic in one of them has ended the job already.
pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
