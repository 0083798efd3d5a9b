//! JSON as a table: each object is a row, and each value in it, however nested, has a column.
//!
//! `[null, {"name": "Newt", "params": [30, 0]}]` has one row, and the columns `name`, `params.0` and
//! `params.1`. Values stay as raw text until they are needed, so a number keeps all its digits.

use super::{
    Book,
    cell_list::{CellList, MAX_LINES},
    not_a_table,
};
use crate::{
    error::{Error, Result},
    sheet::{MAX_COLUMNS, bad_table, line_number, too_many_columns, too_many_rows},
    t,
};
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;
use std::{collections::HashMap, fmt};

/// Values nested deeper are left out.
const MAX_DEPTH: usize = 8;
/// The title of the keys of an object of objects.
const KEY: &str = "key";

/// The values in an array or an object, in the file's order, each with its index or its key.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Members<'a> {
    /// `None` for a single value.
    fn of(value: &'a RawValue) -> Result<Option<Self>> {
        Ok(match value.get().as_bytes().first() {
            Some(b'{') => Some(parse(value.get())?),
            Some(b'[') => Some(Self::numbered(parse(value.get())?)?),
            _ => None,
        })
    }

    fn numbered(values: Vec<&'a RawValue>) -> Result<Self> {
        if values.len() > MAX_LINES as usize {
            return Err(too_many_rows());
        }
        Ok(Self(values.into_iter().enumerate().map(|(index, value)| (index.to_string(), value)).collect()))
    }
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// Objects that are the rows of one table.
struct List<'a> {
    name: String,
    rows: Vec<(String, &'a RawValue)>,
    /// Whether the rows are in an object, whose keys name them.
    is_keyed: bool,
}

impl<'a> List<'a> {
    fn new(name: &str, members: Members<'a>, is_keyed: bool) -> Self {
        let rows = members.0.into_iter().filter(|(_, value)| is_object(value)).collect();
        Self { name: name.into(), rows, is_keyed }
    }

    /// `None` unless the value is an array of objects, or an object of nothing but objects.
    fn of(name: &str, value: &'a RawValue) -> Result<Option<Self>> {
        let Some(members) = Members::of(value)? else { return Ok(None) };
        let (count, list) = (members.0.len(), Self::new(name, members, is_object(value)));
        Ok(Some(list).filter(|list| !list.rows.is_empty() && (!list.is_keyed || list.rows.len() == count)))
    }
}

pub struct Json<'a>(Vec<List<'a>>);

impl<'a> Json<'a> {
    /// The rows are the file's array, or a list under one of its keys, or its object's own values.
    /// A file of several values, one to a line, counts as an array.
    pub fn open(text: &'a str) -> Result<Self> {
        let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        let values: Vec<_> = values.collect::<serde_json::Result<_>>().map_err(malformed)?;
        let mut lists = Vec::new();
        match values[..] {
            [root] if is_object(root) => {
                let members: Members = parse(root.get())?;
                for (key, value) in &members.0 {
                    lists.extend(List::of(key, value)?);
                }
                if lists.is_empty() {
                    lists.push(List::new("", members, true));
                }
            }
            [root] => lists.extend(List::of("", root)?),
            _ => lists.push(List::new("", Members::numbered(values)?, false)),
        }
        lists.retain(|list| !list.rows.is_empty());
        if lists.is_empty() { Err(not_a_table()) } else { Ok(Self(lists)) }
    }
}

impl Book for Json<'_> {
    fn names(&self) -> Vec<String> {
        self.0.iter().map(|list| list.name.clone()).collect()
    }

    fn cells(&mut self, name: &str) -> Result<CellList> {
        let list = self.0.iter().find(|list| list.name == name).ok_or_else(not_a_table)?;
        let mut table = Flattener::default();
        for (key, row) in &list.rows {
            table.line += 1;
            if list.is_keyed {
                table.add_cell(KEY, key)?;
            }
            table.add_value("", row, 0)?;
            table.cells.check_length()?;
        }
        table.finish()
    }
}

#[derive(Default)]
struct Flattener {
    cells: CellList,
    columns: HashMap<String, u32>,
    line: u32,
}

impl Flattener {
    fn add_value(&mut self, path: &str, value: &RawValue, depth: usize) -> Result<()> {
        match Members::of(value)? {
            Some(_) if depth == MAX_DEPTH => Ok(()),
            Some(members) => members.0.into_iter().try_for_each(|(key, value)| {
                self.add_value(&if depth == 0 { key } else { format!("{path}.{key}") }, value, depth + 1)
            }),
            None => match value.get() {
                "null" => self.add_cell(path, ""),
                text if text.starts_with('"') => self.add_cell(path, &parse::<String>(text)?),
                text => self.add_cell(path, text),
            },
        }
    }

    fn add_cell(&mut self, title: &str, text: &str) -> Result<()> {
        let column = match self.columns.get(title) {
            Some(&column) => column,
            None if self.columns.len() == MAX_COLUMNS => {
                return Err(too_many_columns(self.line + 1));
            }
            None => {
                let column = self.columns.len() as u32;
                self.columns.insert(title.into(), column);
                column
            }
        };
        self.cells.add_text((self.line, column), text)
    }

    fn finish(mut self) -> Result<CellList> {
        for (title, &column) in &self.columns {
            self.cells.add_text((0, column), title)?;
        }
        Ok(self.cells)
    }
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(malformed)
}

fn malformed(error: serde_json::Error) -> Error {
    bad_table(t!(
        "The JSON is not valid at line {0}, column {1}. Mend it there, and open it again.",
        "JSON의 {0}번째 줄 {1}번째 글자가 잘못되었습니다. 그 부분을 고쳐 다시 열어 주세요.",
        line_number(error.line() as u32),
        line_number(error.column() as u32)
    ))
}
