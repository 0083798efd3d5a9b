//! What needs a look in a table of targets.

use super::listing::Listing;
use crate::{
    fight::keys,
    report::Report,
    sheet::{HpColumns, line_number},
    t,
    text::Text,
};

const MAX_NAMED: usize = 3;
const MAX_LINES: usize = 30;

impl Listing<'_> {
    pub fn warn(&self, report: &mut Report) {
        self.warn_of_header(report);
        self.warn_of_hp(report);
        self.warn_of_rows(report);
        self.warn_of_blanks(report);
        self.warn_of_reading(report);
    }

    fn warn_of_header(&self, report: &mut Report) {
        if self.sheet.seems_headerless() && self.lineup.attack.inputs.whole(keys::HEADER).is_none() {
            let text = t!(
                "Row {0} was taken for the header, but it looks like a target.",
                "{0}행을 머리글로 읽었지만 대상의 데이터로 보입니다.",
                line_number(self.sheet.header_line())
            );
            report.warn("no_header", text);
            report.offer(t!("The table has no header", "머리글 없음"), &keys::HEADER, "0");
        }
    }

    fn warn_of_hp(&self, report: &mut Report) {
        match (self.lineup.hp, self.lineup.attack.inputs.number(keys::HP)) {
            (Some(HpColumns::Range { min, max }), _) => {
                let text = t!(
                    "Each target's hit points are rolled, from its {0} to its {1}.",
                    "대상마다 체력을 {0}부터 {1}까지에서 무작위로 정해 계산했습니다.",
                    self.sheet.title(min),
                    self.sheet.title(max)
                );
                report.warn("hp_range", text);
            }
            (None, Some(hp)) => {
                let text = t!(
                    "The table has no column titled Hp, so every row has {0} hit points.",
                    "표에 Hp 열이 없어 모든 행의 체력을 {0:로} 계산했습니다.",
                    hp
                );
                report.warn("same_hp", text);
            }
            _ => {}
        }
    }

    fn blanks_in(&self, column: usize) -> usize {
        (0..self.sheet.rows()).filter(|&row| self.sheet.is_blank(row, column)).count()
    }

    /// Offers 0 for each column's blanks, if they spoil rows.
    fn offer_zeros(&self, report: &mut Report) {
        for &(name, column) in &self.lineup.columns {
            if self.lineup.hp_name.as_deref() != Some(name)
                && self.lineup.for_blanks(name).is_none()
                && self.blanks_in(column) > 0
            {
                let label = t!("Count a blank {0} as 0", "{0} 빈칸을 0으로 계산", self.sheet.title(column));
                report.offer(label, &format!("x.{name}"), "0");
            }
        }
    }

    /// A value other than 0 may be left over from before there was a table.
    fn warn_of_blanks(&self, report: &mut Report) {
        for &(name, column) in &self.lineup.columns {
            let Some(value) = self.lineup.for_blanks(name).filter(|_| self.blanks_in(column) > 0) else {
                continue;
            };
            let title = self.sheet.title(column);
            let text = t!("A blank {0} counts as {1}.", "{0} 열의 빈칸은 {1:로} 계산했습니다.", title, value);
            if value.is_zero() { report.assume(text) } else { report.warn("blanks", text) }
        }
    }

    fn warn_of_rows(&self, report: &mut Report) {
        let sheet = self.sheet;
        let named = |rows: &[usize]| Text::list(rows.iter().map(|&row| self.name(row)), MAX_NAMED);
        let never = self.rows_where(&|row| self.hits[row].is_infinite());
        if never.iter().any(|&row| self.chosen != Some(row)) {
            let text = t!(
                "{0:target|targets} can't be killed: {1}.",
                "처치할 수 없는 대상 {0}개: {1}.",
                never.len(),
                named(&never)
            );
            report.warn("unkillable", text);
            // The chosen row's own warning has made the same offer.
            if self.chosen.is_none_or(|row| !never.contains(&row)) {
                report.offer(t!("Deal at least 1", "최소 피해 1"), "least", "1");
            }
        }
        let spoiled = self.rows_where(&|row| self.fault(row).is_some());
        if let Some(fault) = spoiled.first().and_then(|&row| self.fault(row)) {
            let text = t!(
                "{0:row|rows} can't be computed. The first: {1}",
                "계산할 수 없는 행이 {0}개 있습니다. 첫 번째: {1}",
                spoiled.len(),
                fault
            );
            report.warn("bad_rows", text);
            self.offer_zeros(report);
        }
        let estimated = self.rows_where(&|row| self.is_estimate(row) && self.chosen != Some(row));
        if !estimated.is_empty() {
            let text = t!(
                "These rows are estimates: {0}. Pick one to see its error.",
                "추정값인 행: {0}. 행을 고르면 오차를 보여 줍니다.",
                named(&estimated)
            );
            report.warn("estimated", text);
        }
        if let (Some(asked), Some(row)) = (self.lineup.attack.inputs.whole(keys::ROW), self.chosen)
            && asked != i64::from(sheet.line(row))
        {
            let text = t!(
                "Row {0} holds no good target, so this is for {1}.",
                "{0}행에는 계산할 대상이 없어 {1}의 결과를 보여 줍니다.",
                line_number(asked as u32),
                self.name(row)
            );
            report.warn("no_such_row", text);
        }
    }

    fn warn_of_reading(&self, report: &mut Report) {
        let sheet = self.sheet;
        for title in self.lineup.columns().into_iter().map(|column| sheet.title(column)) {
            if sheet.find_all(title).len() > 1 {
                let text = t!(
                    "Column {0} comes twice. The first with that spelling is used.",
                    "{0} 열이 두 번 나옵니다. 철자가 같은 첫 열을 씁니다.",
                    Text::quote(title)
                );
                report.warn("duplicate", text);
            }
        }
        if let Some(column) =
            sheet.ambiguous_column(&self.lineup.columns()).filter(|&column| !self.lineup.is_for_hp(column))
        {
            let text = t!(
                "In column {0}, a number like 1.200 is read as 1.2, though another column has decimal commas. If it means 1200, take out the point.",
                "다른 열은 쉼표를 소수점으로 쓰지만 {0} 열의 1.200 같은 값은 1.2로 읽었습니다. 1200이라면 점을 지워 주세요.",
                Text::quote(sheet.title(column))
            );
            report.warn("ambiguous", text);
        }
        let asides = sheet.aside_lines();
        if !asides.is_empty() {
            let text = t!(
                "Left out as labels, totals or notes: row {0}.",
                "설명, 합계, 메모로 보고 제외한 행: {0}.",
                Text::list(asides.iter().copied().map(line_number), MAX_LINES)
            );
            report.warn("set_aside", text);
        }
    }
}
