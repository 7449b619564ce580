//! Checkpoints, results and plans. A file that is refused must be left as it was.

#![no_main]

use std::fs;

use touchmove::{
    Position,
    perft::units::{Checkpoint, Merge, Plan},
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

fn check(data: &[u8]) -> Option<()> {
    // A header that asks for a deep split is sound, and only takes time.
    let text = String::from_utf8_lossy(data);
    let is_shallow =
        |rest: &str| ["0,", "1,", "2,"].iter().any(|it| rest.starts_with(&format!("\":{it}")));
    text.split("plies").skip(1).all(is_shallow).then_some(())?;

    let plan = Plan::read(data).or_else(|_| Plan::with_plies(&Position::start(), 3, 1)).unwrap();
    let mut merge = Merge::new(plan);
    if merge.read(data).is_ok() {
        assert_eq!(merge.total().ok(), merge.divide().ok().map(|divide| divide.nodes));
    }

    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, data).unwrap();
    let open = || Checkpoint::open(&file, &Position::start(), 3);
    let Ok(mut checkpoint) = open() else {
        assert_eq!(fs::read(&file).unwrap(), data);
        return None;
    };
    let left: Vec<_> = checkpoint.results().missing().collect();
    checkpoint.record(*left.first()?, &[1]).unwrap();
    drop(checkpoint);
    assert_eq!(open().unwrap().results().missing().count(), left.len() - 1);
    Some(())
}
