//! The chance of reaching each position of a graph.

/// The positions that play goes on to from one, each with its chance.
pub(crate) type Choices = Vec<(usize, f64)>;

/// Lets the chances of the roots flow down the graph, so that those of the move orders that meet in
/// a position add up. A move that closes a cycle carries nothing, since its position has been met.
pub(crate) fn chances(choices: &[Choices], roots: &[(usize, f64)]) -> Vec<f64> {
    let (mut chances, mut is_settled) = (vec![0.0; choices.len()], vec![false; choices.len()]);
    roots.iter().for_each(|&(root, chance)| chances[root] = chance);
    for from in postorder(choices, roots).into_iter().rev() {
        is_settled[from] = true;
        for &(to, share) in choices[from].iter().filter(|&&(to, _)| !is_settled[to]) {
            chances[to] += chances[from] * share;
        }
    }
    chances
}

/// Each position that the roots lead to, after all that it leads to, but for cycles.
fn postorder(choices: &[Choices], roots: &[(usize, f64)]) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; choices.len()]);
    // Each entry is a position and the choices that are still to be tried from it.
    let mut path = vec![(None, roots.iter())];
    while let Some((from, untried)) = path.last_mut() {
        if let Some(&(to, _)) = untried.find(|&&(to, _)| !is_seen[to]) {
            is_seen[to] = true;
            path.push((Some(to), choices[to].iter()));
        } else {
            order.extend(*from);
            path.pop();
        }
    }
    order
}
