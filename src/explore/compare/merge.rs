//! The builds' tables of targets as one, with the change for each target.

use super::{Contender, table::change};
use crate::{
    calculators::goals::Goals,
    explore::variant_key,
    report::{Cell, CellMark, Column, Row, Table},
    t,
    text::Text,
};
use rustc_hash::FxHashMap;

pub struct Merged {
    /// The base's table, with two columns for each variant after the compared one.
    pub table: Table,
    /// For each build, the rows in which it is the best.
    pub wins: Vec<usize>,
}

/// A build's table, and its column that is compared.
type Source<'a> = (&'a Table, usize);

/// Merges the table whose rows have names, on the first of the `figures` that every build has a column for.
pub fn named_rows(figures: &[&str], goals: &Goals, contenders: &[Contender]) -> Option<Merged> {
    let (figure, sources) = figures.iter().find_map(|&figure| {
        let sources: Option<Vec<_>> = contenders.iter().map(|contender| source(contender, figure)).collect();
        Some((figure, sources?))
    })?;
    let (base, compared) = sources[0];
    let mut merged = Merged { table: base.clone(), wins: vec![0; contenders.len()] };
    add_columns(&mut merged.table, compared, contenders);
    merged.table.rows.clear();
    for rows in align(&sources) {
        let mut row = join(&rows, &sources);
        let columns: Vec<_> = (0..rows.len()).map(|place| compared + (2 * place).saturating_sub(1)).collect();
        let values: Vec<_> = columns.iter().map(|&column| row.cells[column].value()).collect();
        for place in goals.better(figure).map_or(Vec::new(), |better| better.winners(&values)) {
            merged.wins[place] += 1;
            // An aim's mark was asked for, so it keeps its cell.
            if row.cell_mark(columns[place]).is_none() {
                row.cell_marks.push((columns[place], CellMark::Best));
            }
        }
        merged.table.rows.push(row);
    }
    Some(merged)
}

fn source<'a>(contender: &Contender<'a>, figure: &str) -> Option<Source<'a>> {
    let has_names = |table: &&Table| table.rows.first().is_some_and(|row| row.cells[0].value().is_none());
    let mut tables = contender.computed.report.tables.iter().filter(has_names);
    tables.find_map(|table| Some((table, table.columns.iter().position(|column| column.figure == figure)?)))
}

fn add_columns(table: &mut Table, compared: usize, contenders: &[Contender]) {
    let (own, lang) = (table.columns[compared].clone(), table.lang);
    let named = |name: &Text| t!("{0}: {1}", "{0}: {1}", name, own.label).get(lang);
    table.columns[compared].label = named(&contenders[0].name);
    let variants =
        contenders.iter().filter_map(|contender| Some((contender.variant?.number, &contender.name)));
    let added = variants.flat_map(|(number, name)| {
        let (id, figure) = (variant_key(number, &own.id), variant_key(number, &own.figure));
        [
            Column { id, label: named(name), figure, ..Column::default() },
            Column {
                id: variant_key(number, "change"),
                label: t!("Change", "차이").get(lang),
                ..Column::default()
            },
        ]
    });
    table.columns.splice(compared + 1..compared + 1, added);
}

/// Each target's row in every table. Rows match by name, and namesakes in their order.
fn align<'a>(sources: &[Source<'a>]) -> Vec<Vec<Option<&'a Row>>> {
    let mut targets: Vec<Vec<Option<&Row>>> = Vec::new();
    let mut known: FxHashMap<(&str, usize), usize> = FxHashMap::default();
    for (place, (table, _)) in sources.iter().enumerate() {
        let mut namesakes: FxHashMap<&str, usize> = FxHashMap::default();
        for row in &table.rows {
            let name = if let Cell::Text(name) = &row.cells[0] { name } else { "" };
            let count = namesakes.entry(name).or_default();
            *count += 1;
            let target = *known.entry((name, *count)).or_insert_with(|| {
                targets.push(vec![None; sources.len()]);
                targets.len() - 1
            });
            targets[target][place] = Some(row);
        }
    }
    targets
}

/// One target's row of the base, with each variant's value and change put in.
fn join(rows: &[Option<&Row>], sources: &[Source]) -> Row {
    let (base, compared) = sources[0];
    let mut joined = rows[0].cloned().unwrap_or_else(|| {
        let mut cells = vec![Cell::EMPTY; base.columns.len()];
        cells[0] = rows.iter().flatten().next().map_or(Cell::EMPTY, |row| row.cells[0].clone());
        Row { cells, ..Row::default() }
    });
    let mut added = Vec::new();
    for (column, _) in joined.cell_marks.iter_mut().filter(|(column, _)| *column > compared) {
        *column += 2 * (rows.len() - 1);
    }
    for (row, &(_, column)) in rows.iter().zip(sources).skip(1) {
        let cell = row.map_or(Cell::EMPTY, |row| row.cells[column].clone());
        let mark = row.and_then(|row| row.cell_mark(column));
        joined.cell_marks.extend(mark.map(|mark| (compared + 1 + added.len(), mark)));
        let change = change(&joined.cells[compared], &cell);
        added.extend([cell, change]);
    }
    joined.cells.reserve_exact(added.len());
    joined.cells.splice(compared + 1..compared + 1, added);
    joined
}
