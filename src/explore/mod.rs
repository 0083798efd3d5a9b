//! From a build to its report, with compare, sweep, grid, solve and best over any calculator.

mod aim;
mod axis;
pub mod best;
mod bound;
mod canonical;
mod caption;
pub mod compare;
mod fields;
pub mod keys;
mod plan;
mod single;
mod solve;
pub mod suggest;
mod sweep;
mod trial;

pub use bound::{split_aim, split_goal};
pub use canonical::link;
pub use fields::{carry_defaults, fields};
pub use plan::{MAX_VARIANTS, Plan, Variant, variant_key, variant_name, without_variant};

use crate::{
    build::{Build, Given, Inputs, policy::SEED},
    error::Result,
    report::{Depth, Report},
    text::Lang,
    work,
};
use single::Computed;

pub fn report(build: &Build, lang: Lang, depth: Depth) -> Result<Report> {
    let plan = Plan::new(build)?;
    plan.check_variant_numbers()?;
    let inputs = Inputs::read(fields(plan.calculator, &plan.base), &plan.base)?;
    let Computed { mut report, inputs, .. } = if plan.variants.is_empty() {
        single::compute(plan.calculator, inputs, lang, depth)?
    } else {
        compared(&plan, inputs, lang, depth)?
    };
    caption::add(&mut report, plan.calculator, &inputs);
    report.link = canonical::write(&plan, inputs.fields())?;
    Ok(report)
}

/// Whether a key describes what is calculated, and is not a variant's, a tool's or the seed of the sample rolls.
pub fn is_calculators_own(key: &str) -> bool {
    without_variant(key) == key && key != SEED.name() && !keys::TOOL_KEYS.contains(&key)
}

/// The base's report with every variant's in it.
fn compared(plan: &Plan, inputs: Inputs, lang: Lang, depth: Depth) -> Result<Computed> {
    work::engine_only()?;
    let count = plan.variants.len() + 1;
    let compute =
        |index, inputs| work::part(index, count, || single::compute(plan.calculator, inputs, lang, depth));
    let mut base = compute(0, inputs)?;
    let mut others = Vec::new();
    for (index, variant) in plan.variants.iter().enumerate() {
        let computed =
            read_variant(plan, variant, &base.inputs).and_then(|inputs| compute(index + 1, inputs));
        others.push((variant, computed.map_err(|error| variant.blame(error))?));
    }
    compare::add(plan.calculator, &mut base, others);
    Ok(base)
}

/// A variant follows what the base chose by itself, but for the numbers that it sets.
fn read_variant(plan: &Plan, variant: &Variant, base: &Inputs) -> Result<Inputs> {
    let own = Inputs::read(fields(plan.calculator, &variant.build), &variant.build)?;
    plan.calculator.check_variant(base, &own)?;
    let mut inputs = own.clone();
    plan.calculator.pin_row(base, &mut inputs)?;
    for (key, _) in variant.changes.pairs() {
        if let Some(number) = own.get(key).and_then(Given::number) {
            inputs.set(key, number.clone())?;
        }
    }
    Ok(inputs)
}
