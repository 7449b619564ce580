//! Is this move legal, and if not, why not? `cargo run --example oracle -- FEN MOVE`

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let position: touchmove::Position = arguments.next().ok_or("give a FEN")?.parse()?;
    match position.judge(&arguments.next().ok_or("give a move")?) {
        Ok(mv) => println!("legal: {} leads to {}", position.san(mv)?, position.after(mv)?),
        Err(reason) => println!("refused: {reason}"),
    }
    Ok(())
}
