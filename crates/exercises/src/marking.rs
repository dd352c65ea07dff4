//! Calling a reader's function, and saying how its result differs from the right one.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::{Vec2, Vec3};

/// Nothing to say, or the first thing that is wrong.
pub type Verdict = Result<(), String>;

thread_local!(static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) });

/// Keeps panics' messages for [`ask`] to report, in place of printing them.
pub fn hush_panics() {
    std::panic::set_hook(Box::new(|panic| LAST_PANIC.set(panic.to_string())));
}

/// The reader's answer in one `case`, which is described as the start of a sentence.
pub fn ask<T>(case: &str, answer: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(answer))
        .map_err(|_| format!("{case}, your function stopped. It {}", LAST_PANIC.take()))
}

/// A number, or a few of them.
pub trait Value: Copy {
    fn parts(self) -> Vec<f32>;

    fn is_near(self, other: Self) -> bool {
        let mut pairs = self.parts().into_iter().zip(other.parts());
        pairs.all(|(a, b)| (a - b).abs() <= 2e-4 * b.abs().max(1.0))
    }

    fn show(self) -> String {
        // Adding zero turns −0 into 0.
        let rounded = self.parts().into_iter().map(|part| (part * 1e3).round() / 1e3 + 0.0);
        match &rounded.map(|part| part.to_string()).collect::<Vec<_>>()[..] {
            [one] => one.clone(),
            several => format!("({})", several.join(", ")),
        }
    }
}

impl Value for f32 {
    fn parts(self) -> Vec<f32> {
        vec![self]
    }
}

impl Value for Vec2 {
    fn parts(self) -> Vec<f32> {
        self.to_array().into()
    }
}

impl Value for Vec3 {
    fn parts(self) -> Vec<f32> {
        self.to_array().into()
    }
}

/// One result to be marked.
pub struct Question<'a, T> {
    /// The inputs and what was asked for, as the start of a sentence.
    pub what: String,
    pub right: T,
    /// What each common mistake would give, and what to say about it.
    pub slips: &'a [(T, &'a str)],
    /// What to say about any other wrong result.
    pub hint: &'a str,
}

impl<T: Value> Question<'_, T> {
    pub fn mark(&self, given: T) -> Verdict {
        if given.is_near(self.right) {
            return Ok(());
        }
        let advice = match self.slips.iter().find(|(result, _)| given.is_near(*result)) {
            Some((_, advice)) => advice,
            None if given.parts().iter().all(|part| part.is_finite()) => self.hint,
            None => "Look for a division by zero, or a power of a negative number.",
        };
        Err(format!(
            "{} should be {}.\nYours is {}. {advice}",
            self.what,
            self.right.show(),
            given.show()
        ))
    }
}

#[cfg(test)]
#[track_caller]
pub fn assert_says(verdict: Verdict, words: &str) {
    let diagnosis = verdict.expect_err("a wrong answer passed");
    assert!(diagnosis.contains(words), "expected `{words}` in: {diagnosis}");
}
