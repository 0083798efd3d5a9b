//! Mistakes in a row's numbers.

use super::Checked;
use crate::{
    calculators::stats::dictionary,
    error::Result,
    number::Num,
    sheet::{CellValue, Sheet, WITHHELD},
    t, work,
};

const PAIRS: [[&str; 2]; 3] = [["AtkMin", "AtkMax"], ["GoldMin", "GoldMax"], ["ExpMin", "ExpMax"]];
const DELAYS: [&str; 3] = ["AtkSpeed", "DelayBeforeAtk", "DelayAfterAtk"];

/// Checks every stat's column, and the columns `used` whatever their titles. Those that are `defaulted` may have blanks.
pub fn check(checked: &mut Checked, used: &[usize], defaulted: &[usize]) -> Result<()> {
    let sheet = checked.sheet.clone();
    let numeric = |column| {
        let stat = dictionary::for_column(sheet.title(column)).filter(|stat| stat.is_number());
        (stat.is_some() || used.contains(&column)).then_some((column, stat))
    };
    let columns: Vec<_> = (0..sheet.columns()).filter_map(numeric).collect();
    let find = |title| dictionary::find_column(&sheet, title);
    let pairs: Vec<_> = PAIRS.iter().filter_map(|[min, max]| find(min).zip(find(max))).collect();
    for row in 0..sheet.rows() {
        work::spend(250 * columns.len() as u64)?;
        let is_split = sheet.is_split(row);
        for &(column, stat) in columns.iter().filter(|(at, _)| is_split || sheet.cell(row, *at) != WITHHELD) {
            let place = (Some(row), column);
            match sheet.value_or_fault(row, column, stat.is_some_and(|stat| stat.is_percent())) {
                Ok(CellValue::Roll(_)) => {}
                Ok(CellValue::Number(value)) => {
                    if let Some(cap) = stat.and_then(|stat| stat.cap.as_ref()).filter(|&cap| value > *cap) {
                        let text =
                            t!("{0} is past the cap of {1}", "{0:은} 상한 {1:을} 넘습니다", value, cap);
                        checked.find("over_cap", place, &[], text);
                    }
                }
                Err(_) if defaulted.contains(&column) && sheet.is_blank(row, column) => {}
                Err(fault) => {
                    checked.find("not_a_number", place, &[], fault);
                    if is_split {
                        break;
                    }
                }
            }
        }
        for &(low, high) in &pairs {
            if let (Some(min), Some(max)) = (number(&sheet, row, low), number(&sheet, row, high))
                && min > max
            {
                let text = t!(
                    "{0} is above {1}, which is {2}",
                    "{0:이} {1} 값 {2}보다 큽니다",
                    min,
                    sheet.title(high),
                    max
                );
                checked.find("min_over_max", (Some(row), low), &[(Some(row), high)], text);
            }
        }
    }
    Ok(())
}

pub fn check_delays(checked: &mut Checked) -> Result<()> {
    let sheet = checked.sheet.clone();
    let columns = DELAYS.map(|title| dictionary::find_column(&sheet, title));
    checked.evidence.extend(columns.iter().flatten().map(|&column| (None, column)));
    let [Some(speed), Some(before), Some(after)] = columns else {
        checked.unchecked = Some(t!(
            "The weapons' delays were not checked. That needs the columns {0}.",
            "무기의 딜레이는 검사하지 못했습니다. {0} 열이 모두 있어야 합니다.",
            DELAYS.join(", ")
        ));
        return Ok(());
    };
    for row in 0..sheet.rows() {
        work::spend(750)?;
        if let [Some(stated), Some(first), Some(second)] =
            [speed, before, after].map(|column| number(&sheet, row, column))
            && stated != &first + &second
        {
            let sum = &first + &second;
            let text = t!(
                "{0} is not {1} + {2} = {3}",
                "{0:이} 딜레이 합 {1} + {2} = {3:과} 다릅니다",
                stated,
                first,
                second,
                sum
            );
            checked.find("delay_sum", (Some(row), speed), &[(Some(row), before), (Some(row), after)], text);
        }
    }
    Ok(())
}

fn number(sheet: &Sheet, row: usize, column: usize) -> Option<Num> {
    sheet.number(row, column, false).ok()
}
