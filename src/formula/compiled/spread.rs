//! Sets a roll aside that is only ever added to the damage, so that nothing goes through its outcomes.
//!
//! `if(crit, 100, roll(0, 45) + bonus)` becomes the amount `if(crit, 100, bonus)` and the spread
//! `if(crit, none, roll(0, 45))`. That leaves two outcomes in place of 47.

use super::{
    RollTable,
    graph::{Graph, NodeId, Op, Step},
    random::Random,
};
use crate::{
    formula::{Precision, Rules, scalar::Binary},
    number::{Mode, Policy},
};
use std::rc::Rc;

const MAX_DEPTH: usize = 32;

/// The damage is the amount, plus a value of the spread, raised to the least damage.
pub struct Split {
    pub amount: NodeId,
    /// A position in `spreads`, or −1 for none.
    pub spread: NodeId,
    pub spreads: Vec<Rc<RollTable>>,
}

impl Graph {
    /// `line` is the damage before its rounding. What goes into `others` is left as it is.
    pub fn split(&mut self, line: NodeId, damage: NodeId, others: &[NodeId], rules: &Rules) -> Split {
        // Adding a whole number must give the same before rounding as after it. Below 0 that doesn't matter.
        let mode = match rules.policy.mode {
            Mode::Round => Mode::HalfUp,
            Mode::Trunc => Mode::Floor,
            mode => mode,
        };
        let commutes = mode != Mode::Even && rules.policy.places >= 0 && rules.precision == Precision::Exact;
        let (uses, mut spreads) = (self.uses(&[others, &[line]].concat()), Vec::new());
        match commutes.then(|| self.set_aside(line, &uses, &mut spreads, MAX_DEPTH)).flatten() {
            Some((amount, spread)) => {
                let amount = self.round(amount, Policy { mode, ..rules.policy }, Precision::Exact);
                Split { amount, spread, spreads }
            }
            None => Split { amount: damage, spread: self.constant(-1), spreads },
        }
    }

    fn set_aside(
        &mut self,
        id: NodeId,
        uses: &[usize],
        spreads: &mut Vec<Rc<RollTable>>,
        depth: usize,
    ) -> Option<(NodeId, NodeId)> {
        let (node, depth) = (self.nodes[id].clone(), depth.checked_sub(1).filter(|_| uses[id] == 1)?);
        match (node.op, &node.args[..]) {
            (Op::Random(Random::Table(table)), _)
                if table.outcomes.iter().all(|(it, _)| it.to_i64().is_some()) =>
            {
                spreads.push(table);
                Some((self.constant(0), self.constant(spreads.len() as i64 - 1)))
            }
            (Op::Step(Step::Binary(op @ (Binary::Add | Binary::Subtract), Precision::Exact)), &[a, b]) => {
                if let Some((amount, spread)) = self.set_aside(a, uses, spreads, depth) {
                    return Some((self.exactly(op, amount, b), spread));
                }
                let (amount, spread) =
                    (op == Binary::Add).then(|| self.set_aside(b, uses, spreads, depth))??;
                Some((self.add(a, amount), spread))
            }
            (Op::If, &[test, yes, no]) => {
                let split = [yes, no].map(|arm| self.set_aside(arm, uses, spreads, depth));
                let none = split.iter().any(Option::is_some).then(|| self.constant(-1))?;
                let (yes, no) = (split[0].unwrap_or((yes, none)), split[1].unwrap_or((no, none)));
                Some((self.if_else(test, yes.0, no.0), self.if_else(test, yes.1, no.1)))
            }
            _ => None,
        }
    }
}
