//! From the roots of a count down to its frontier, two plies at a time.
//!
//! Each step writes the next ply's positions behind those of the last. If they do not all fit, the
//! descent goes on from the *piece* that does, and comes back for the rest. Any position may be in
//! several pieces, each time for some of the lines that lead to it, so no line is lost or repeated.

use std::{
    iter, mem,
    ops::{
        ControlFlow::{self, Break, Continue},
        Range,
    },
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::{
    block::{NewBlock, Order, make_blocks},
    group::{Group, Workspace},
    multiplicities::{Multiplicities, one_line_from},
    piece::{Cursor, Layout, Piece, PieceWriter},
};
use crate::{
    movegen::State,
    perft::{Perft, PerftError, lock, progress::Span},
    types::{Color, MoveList},
};

/// The least and the most memory for one thread's [`Workspace`].
const WORKSPACE_BYTES: [usize; 2] = [1 << 20, 96 << 20];

/// What a workspace takes for each position of its second ply, when it makes blocks of them.
const BYTES_A_STORED_POSITION: usize = 320;

/// The least room for a piece. It holds any block, unless hundreds of roots lead to one position.
const LEAST_WORDS: usize = 3 << 10;

/// The part of the remaining work that the progress bar gives to one step down.
const STEP_SHARE: f64 = 0.02;

/// A piece of the frontier, its part of the work, and whether it is the last.
pub(super) type Visit<'a> = dyn FnMut(Piece<'_>, Span, bool) -> Result<(), PerftError> + 'a;

/// What to do with a group, given the number of the cursor's range that it is from.
type Work<'a> =
    dyn Fn(&mut Workspace, Group<'_>, usize) -> Result<ControlFlow<()>, PerftError> + Sync + 'a;

pub(super) struct Descent<'a> {
    pub(super) perft: Perft<'a>,
    roots: &'a [State],
    /// From the roots to the frontier.
    plies: u32,
    /// The memory of one thread's workspace.
    workspace_bytes: usize,
    spare: Mutex<Vec<Workspace>>,
}

impl<'a> Descent<'a> {
    /// A descent whose workspaces take at most `bytes`, or else the least that they can. All `roots`
    /// have the same side to move.
    pub(super) fn new(
        perft: Perft<'a>,
        roots: &'a [State],
        plies: u32,
        bytes: usize,
    ) -> Result<Self, PerftError> {
        let (threads, [least, most]) = (perft.threads.get(), WORKSPACE_BYTES);
        // Workspaces grow later, where a failure would abort. So ask now whether the memory is there.
        let is_there = |bytes: &usize| Vec::<u8>::new().try_reserve(2 * bytes * threads).is_ok();
        let mut sizes = iter::successors(Some((bytes / threads).clamp(least, most)), |&bytes| {
            (bytes > least).then_some((bytes / 2).max(least))
        });
        let too_large = PerftError::OutOfMemory { megabytes: bytes.div_ceil(1 << 20) };
        let workspace_bytes = sizes.find(is_there).ok_or(too_large)?;
        Ok(Self { perft, roots, plies, workspace_bytes, spare: Mutex::default() })
    }

    /// The memory of all workspaces together.
    pub(super) fn workspace_bytes(&self) -> usize {
        self.workspace_bytes * self.perft.threads.get()
    }

    /// The side to move in the frontier, and in every piece above it.
    pub(super) fn turn(&self) -> Color {
        let turn = self.roots.first().map_or(Color::White, |root| root.turn);
        if self.plies.is_multiple_of(2) { turn } else { !turn }
    }

    /// Visits each piece of the frontier. The last stays at the start of `memory`, with this layout.
    pub(super) fn run(
        &self,
        memory: &mut [u64],
        visit: &mut Visit<'_>,
    ) -> Result<Layout, PerftError> {
        self.run_for(0..self.roots.len(), memory, visit)
    }

    /// Like [`Descent::run`], for the lines from some of the roots.
    fn run_for(
        &self,
        roots: Range<usize>,
        memory: &mut [u64],
        visit: &mut Visit<'_>,
    ) -> Result<Layout, PerftError> {
        let terms: Vec<_> = roots.clone().map(|root| [one_line_from(root)]).collect();
        let (mut first, mut moves) = (Vec::new(), MoveList::new());
        for (root, terms) in self.roots[roots.clone()].iter().zip(&terms) {
            if self.plies.is_multiple_of(2) {
                first.push((*root, &terms[..]));
            } else {
                root.legal_moves_into(&mut moves);
                first.extend(moves.iter().map(|&mv| (root.after(mv), &terms[..])));
            }
        }
        let (steps, all) = (self.plies / 2 + 1, self.roots.len().max(1) as f64);
        let level = Level {
            layout: Layout::default(),
            steps,
            span: Span::WHOLE.part(roots.start as f64 / all, roots.end as f64 / all),
            is_last: roots.end == self.roots.len(),
            may_give_up: roots.len() > 1,
        };
        if let Some(layout) =
            self.descend(memory, level, make_blocks(first, order_with(steps)), visit)?
        {
            return Ok(layout);
        }
        let middle = roots.start.midpoint(roots.end);
        self.run_for(roots.start..middle, memory, visit)?;
        self.run_for(middle..roots.end, memory, visit)
    }

    /// Goes on from the piece at the start of `memory`. The `waiting` blocks belong to the next.
    ///
    /// In a long ending every root leads to every position, by very many lines, so the multiplicities
    /// take most of the memory. And each piece would grow back to the whole ply, to be cut again. So
    /// if such a ply does not fit, this gives up before any visit, and returns `None`.
    fn descend(
        &self,
        memory: &mut [u64],
        mut level: Level,
        mut waiting: Vec<NewBlock>,
        visit: &mut Visit<'_>,
    ) -> Result<Option<Layout>, PerftError> {
        while let Level { layout, steps: steps @ 1.., span, is_last, .. } = level {
            let (own, free) = memory.split_at_mut(layout.words);
            let mut cursor = Cursor::over_all(Piece::in_memory(own, layout, self.turn()));
            // The frontier gets all that is left. A piece above it leaves half for those below.
            let spare = free.len().saturating_sub(LEAST_WORDS * steps as usize);
            let room =
                if steps == 1 { free.len() } else { free.len().min(LEAST_WORDS + spare / 2) };
            loop {
                let before = cursor.progress();
                let span = [span.part(0.0, STEP_SHARE), span.part(STEP_SHARE, 1.0)];
                let next =
                    self.fill(&mut free[..room], &mut cursor, &mut waiting, steps, span[0])?;
                let is_done = cursor.is_done() && waiting.is_empty();
                let span = span[1].part(before, if is_done { 1.0 } else { cursor.progress() });
                level = Level {
                    layout: next,
                    steps: steps - 1,
                    span,
                    is_last: is_last && is_done,
                    ..level
                };
                if is_done {
                    break;
                } else if next.words == 0 {
                    return Err(PerftError::TooLittleMemory);
                } else if mem::take(&mut level.may_give_up) && next.is_mostly_multiplicities() {
                    return Ok(None);
                }
                self.descend(free, level, Vec::new(), visit)?;
            }
            memory.copy_within(layout.words..layout.words + level.layout.words, 0);
        }
        let piece = Piece::in_memory(memory, level.layout, self.turn());
        visit(piece, level.span, level.is_last).map(|()| Some(level.layout))
    }

    /// Writes a piece to `memory`: first the `waiting` blocks, and then the positions two plies after
    /// the cursor's. What is made and does not fit is left `waiting`.
    fn fill(
        &self,
        memory: &mut [u64],
        cursor: &mut Cursor<'_>,
        waiting: &mut Vec<NewBlock>,
        steps: u32,
        span: Span,
    ) -> Result<Layout, PerftError> {
        let mut writer = PieceWriter::new(memory);
        writer.take(waiting);
        if waiting.is_empty() {
            let shared = Mutex::new((&mut writer, waiting));
            self.each_group(cursor, BYTES_A_STORED_POSITION, span, &|workspace, group, _| {
                let mut blocks = self.blocks_after(workspace, group, order_with(steps))?;
                let (writer, waiting) = &mut *lock(&shared);
                waiting.append(&mut blocks);
                writer.take(waiting);
                Ok(if waiting.is_empty() { Continue(()) } else { Break(()) })
            })?;
        }
        Ok(writer.finish())
    }

    /// The distinct positions two plies after a group's.
    fn blocks_after(
        &self,
        Workspace { first, second }: &mut Workspace,
        group: Group<'_>,
        order: Order,
    ) -> Result<Vec<NewBlock>, PerftError> {
        first.fill(group);
        let (roots, terms) = (self.roots.len(), group.terms().collect::<Vec<_>>());
        let parents = Multiplicities::gather(roots, &first.targets, 0.., |mv| terms[mv])?;
        let (mut blocks, mut done) = (Vec::new(), 0);
        second.for_children(&first.states, group.held, |second, children| {
            let counts = second.child_counts.iter().zip(done..);
            let sources = counts.flat_map(|(&count, it)| iter::repeat_n(it, count.into()));
            let sums =
                Multiplicities::gather(roots, &second.targets, sources, |it| parents.of(it))?;
            done += children.parents.len() as u32;
            let positions = children.states().enumerate().map(|(at, state)| (state, sums.of(at)));
            blocks.append(&mut make_blocks(positions.collect(), order));
            Ok(())
        })?;
        Ok(blocks)
    }

    /// Does `work` on the cursor's groups, on all threads, until it breaks or fails. A workspace takes
    /// so many `bytes` for each position of its second ply.
    pub(super) fn each_group(
        &self,
        cursor: &mut Cursor<'_>,
        bytes: usize,
        span: Span,
        work: &Work<'_>,
    ) -> Result<(), PerftError> {
        let (piece, held) = (cursor.piece, self.workspace_bytes / bytes);
        // Starting a thread takes longer than a few bundles.
        let threads = vec![(); self.perft.threads.get().min(cursor.bundles.div_ceil(256))];
        let (cursor, has_ended) = (Mutex::new(cursor), AtomicBool::new(false));
        let next = || {
            let mut cursor = lock(&cursor);
            cursor.next(held / 4).map(|next| (next, cursor.progress()))
        };
        self.perft.without_progress().share_out(&threads, |()| {
            let mut workspace = lock(&self.spare).pop().unwrap_or_default();
            while !has_ended.load(Relaxed)
                && let Some(((range, bundles), progress)) = next()
            {
                let flow = self
                    .perft
                    .check_stop()
                    .and_then(|()| work(&mut workspace, Group { piece, bundles, held }, range));
                has_ended.fetch_or(flow != Ok(Continue(())), Relaxed);
                flow.map(|_| self.perft.report(span.at(progress)))?;
            }
            lock(&self.spare).push(workspace);
            Ok(())
        })
    }
}

/// A piece on the way down.
#[derive(Clone, Copy)]
struct Level {
    layout: Layout,
    /// How many more pieces must be written to reach the frontier.
    steps: u32,
    span: Span,
    /// Whether no piece of its ply comes after it.
    is_last: bool,
    /// Whether it has several roots, and no piece has been visited for them.
    may_give_up: bool,
}

/// The order of the groups in the piece that the first of so many `steps` writes.
fn order_with(steps: u32) -> Order {
    if steps == 1 { Order::Scattered } else { Order::Clustered }
}
