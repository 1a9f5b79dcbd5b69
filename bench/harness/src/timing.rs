//! Timing that is fair on a noisy machine.

use std::time::Instant;

use anyhow::Result;

/// What `work` returns, and the milliseconds it took. The result is dropped outside that time.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64() * 1e3)
}

/// Gives each contender one turn a round, and returns the medians of the figures of each.
///
/// `turn` takes the contender's number and the round's. Each round starts with another contender,
/// so that none always inherits the same caches.
pub fn interleave<const FIGURES: usize>(
    rounds: usize,
    contenders: usize,
    mut turn: impl FnMut(usize, usize) -> Result<[f64; FIGURES]>,
) -> Result<Vec<[f64; FIGURES]>> {
    let mut samples = vec![Vec::new(); contenders];
    for round in 0..rounds {
        for contender in (0..contenders).map(|place| (place + round) % contenders) {
            samples[contender].push(turn(contender, round)?);
        }
    }
    let medians = |turns: &Vec<[f64; FIGURES]>| {
        std::array::from_fn(|figure| median(turns.iter().map(|turn| turn[figure]).collect()))
    };
    Ok(samples.iter().map(medians).collect())
}

/// As [`interleave`], for turns that take seconds and are judged against the fastest peer.
///
/// The peers are the contenders from `first_peer` on. One that takes over twice as long as another
/// in the first round cannot be the fastest, so it keeps that figure and takes no more turns.
pub fn interleave_dropping_slow_peers(
    rounds: usize,
    contenders: usize,
    first_peer: usize,
    mut turn: impl FnMut(usize) -> Result<f64>,
) -> Result<Vec<f64>> {
    let mut first_round = vec![f64::INFINITY; contenders];
    let medians = interleave(rounds, contenders, |who, round| {
        if round == 0 {
            first_round[who] = turn(who)?;
        }
        let is_outrun = who >= first_peer
            && first_round[first_peer..].iter().any(|&other| first_round[who] > 2.0 * other);
        Ok([if round == 0 || is_outrun { first_round[who] } else { turn(who)? }])
    })?;
    Ok(medians.concat())
}

/// The middle of one or more values.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
