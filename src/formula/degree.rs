//! How a node depends on one roll that it uses twice. A line or a power needs that roll only once.

use super::{
    Formula,
    scalar::{Binary, Unary},
    syntax::Op,
};

impl Formula {
    /// Whether a node is `factor × x + rest` for an earlier node x, where neither of those reads x.
    pub(super) fn is_linear(&self, end: usize, x: usize) -> bool {
        // The power of x in each node. 2 stands for anything that isn't linear.
        let mut degrees = vec![0_u8; end + 1];
        degrees[x] = 1;
        for (at, node) in self.tree.nodes.iter().enumerate().take(end + 1).skip(x + 1) {
            let args: Vec<u8> = node.args.iter().map(|&arg| degrees[arg]).collect();
            let highest = args.iter().copied().max().unwrap_or(0);
            degrees[at] = match (&node.op, &args[..]) {
                (Op::Binary(Binary::Multiply), &[a, b]) => (a + b).min(2),
                (
                    Op::Binary(Binary::Add | Binary::Subtract) | Op::Unary(Unary::Negate | Unary::Percent),
                    _,
                )
                | (Op::Binary(Binary::Divide), [_, 0])
                | (Op::If, [0, ..]) => highest,
                _ => 2 * highest.min(1),
            };
        }
        degrees[end] <= 1
    }

    /// The k for which a node is `factor × xᵏ`, where x is an earlier node that the factor doesn't read.
    pub(super) fn power_in(&self, end: usize, x: usize) -> Option<i32> {
        let mut powers = vec![Some(0_i32); end + 1];
        powers[x] = Some(1);
        for (at, node) in self.tree.nodes.iter().enumerate().take(end + 1).skip(x + 1) {
            let both = |a: usize, b: usize| powers[a].zip(powers[b]);
            powers[at] = match (&node.op, &node.args[..]) {
                _ if node.args.iter().all(|&arg| powers[arg] == Some(0)) => Some(0),
                (Op::Binary(Binary::Multiply), &[a, b]) => both(a, b).and_then(|(a, b)| a.checked_add(b)),
                (Op::Binary(Binary::Divide), &[a, b]) if powers[b] == Some(0) => powers[a],
                (Op::Unary(Unary::Negate | Unary::Percent), &[a]) => powers[a],
                _ => None,
            };
        }
        powers[end]
    }
}
