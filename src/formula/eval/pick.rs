//! `pick`: one of some values, by their weights.

use super::{DepthRange, Evaluator, Halt, RollMode};
use crate::{
    error::Result,
    formula::{
        dist::{Distribution, Weights},
        scalar::to_num,
        syntax::mistake,
    },
    number::{Num, Value},
    t,
};

impl Evaluator<'_> {
    pub(super) fn pick(
        &mut self,
        at: usize,
        depths: &mut DepthRange,
    ) -> std::result::Result<Distribution, Halt> {
        let node = &self.bound.formula.tree.nodes[at];
        let mut weights = Vec::new();
        for &weight in &node.args[..node.arms().len()] {
            weights.push(self.arg(weight, depths)?.get(0));
        }
        let mut arms: Vec<usize> =
            (0..weights.len()).filter(|&arm| !to_num(&weights[arm]).is_zero()).collect();
        check(&weights)?;
        self.arithmetic.charge(1, 80 * weights.len() as u64)?;
        let weights_of = |arms: &[usize]| {
            Weights::from_shares(&arms.iter().map(|&arm| weights[arm].clone()).collect::<Vec<_>>())
        };
        if let RollMode::Drawn(draw) = &mut self.mode {
            let drawn = || {
                let mut left = draw();
                let reached = weights_of(&arms).chances().iter().position(|chance| {
                    left -= chance;
                    left < 0.0
                });
                arms[reached.unwrap_or(arms.len() - 1)]
            };
            let arm = *self.picked.entry(at).or_insert_with(drawn);
            let value = self.arg(node.arms()[arm], depths);
            if !matches!(value, Err(Halt::Needs(_))) {
                self.picked.remove(&at);
            }
            return value;
        }
        // A pin on a `pick` counts its arms from 0.
        let place = |arm: usize| Num::from(arm as i64);
        if let Some((low, high)) = self.pinned(at, &place(arms[0]), &place(arms[arms.len() - 1])) {
            let first = arms.partition_point(|&arm| place(arm) < low);
            arms = arms[first..arms.partition_point(|&arm| place(arm) <= high).max(first + 1)].into();
        }
        let parts = arms
            .iter()
            .map(|&arm| self.arg(node.arms()[arm], depths))
            .collect::<std::result::Result<Vec<_>, _>>()?;
        Ok(self.arithmetic.mix(&weights_of(&arms), &parts)?)
    }
}

fn check(weights: &[Value]) -> Result<()> {
    if let Some(negative) = weights.iter().find(|weight| to_num(weight).is_negative()) {
        return Err(mistake(t!(
            "A weight can't be below 0, but one is {0}.",
            "가중치는 0 이상이어야 하는데 {0}입니다.",
            negative
        )));
    }
    if weights.iter().all(|weight| to_num(weight).is_zero()) {
        return Err(mistake(t!(
            "Every weight is 0, so there is nothing to pick.",
            "가중치가 모두 0이어서 고를 값이 없습니다."
        )));
    }
    Ok(())
}
