//! Which methods may stand in on which class of board.
//!
//! `touchmove/accelerate/_trust.py` decides that, slowly. Here its answers are remembered for as long
//! as the class, and those that python-chess's methods use beside it, stay as they are.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pyo3::{prelude::*, types::PyType};

use crate::raw::version_tag;

pub struct Trust<const HELPERS: usize> {
    /// Gives one bit for each method.
    judge: Py<PyAny>,
    helpers: [Py<PyType>; HELPERS],
    verdicts: [Verdict; 64],
}

/// The GIL keeps the fields in step.
#[derive(Default)]
struct Verdict {
    /// The class's address. A new class at the same place has another fingerprint.
    class: AtomicU64,
    fingerprint: AtomicU64,
    methods: AtomicU64,
    times_judged: AtomicU64,
}

/// A program may keep a counter in its class, and judging that again at each call would be far slower
/// than the original methods.
const MOST_JUDGEMENTS: u64 = 1000;

impl<const HELPERS: usize> Trust<HELPERS> {
    pub fn new(judge: Py<PyAny>, helpers: [Py<PyType>; HELPERS]) -> Self {
        Self { judge, helpers, verdicts: std::array::from_fn(|_| Verdict::default()) }
    }

    #[inline(always)]
    fn tags(&self, class: Borrowed<'_, '_, PyType>) -> impl Iterator<Item = u32> {
        let helpers = self.helpers.each_ref().map(|it| version_tag(it.bind_borrowed(class.py())));
        helpers.into_iter().chain([version_tag(class)])
    }

    /// A class that changes loses its tag, and later gets a greater one. Either changes this.
    #[inline(always)]
    fn fingerprint(&self, class: Borrowed<'_, '_, PyType>) -> u64 {
        self.tags(class).map(|tag| u64::from(tag.wrapping_sub(1))).sum()
    }

    #[inline(always)]
    pub fn allows(&self, class: Borrowed<'_, '_, PyType>, method: usize) -> PyResult<bool> {
        let address = class.as_ptr() as u64;
        let verdict = &self.verdicts[(address.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58) as usize];
        let is_known = verdict.class.load(Relaxed) == address
            && verdict.fingerprint.load(Relaxed) == self.fingerprint(class);
        let methods =
            if is_known { verdict.methods.load(Relaxed) } else { self.judge(class, verdict)? };
        Ok(methods >> method & 1 == 1)
    }

    #[cold]
    fn judge(&self, class: Borrowed<'_, '_, PyType>, verdict: &Verdict) -> PyResult<u64> {
        let times = verdict.times_judged.load(Relaxed);
        if times == MOST_JUDGEMENTS {
            return Ok(0);
        }
        verdict.times_judged.store(times + 1, Relaxed);
        let methods = self.judge.bind(class.py()).call1((class,))?.extract()?;
        if self.tags(class).any(|tag| tag == 0) {
            return Ok(0);
        }
        verdict.class.store(class.as_ptr() as u64, Relaxed);
        verdict.fingerprint.store(self.fingerprint(class), Relaxed);
        verdict.methods.store(methods, Relaxed);
        Ok(methods)
    }
}
