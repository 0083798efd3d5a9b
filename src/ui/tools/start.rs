//! Opens and closes sweep, grid and solve. They share one range, so opening one closes the other.

use super::parts::{figure, figures, numbers};
use crate::{
    build::{Build, Field, Place},
    explore::{
        best,
        keys::{self, BY_RANGE, RANGE, RangeKeys},
        split_goal,
        suggest::{self, Purpose},
    },
    phrase,
    text::Phrase,
    ui::{components::use_page, context::CalculatorContext},
};
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum RangeTool {
    Sweep,
    /// A sweep with a second number.
    Grid,
    Solve,
}

impl RangeTool {
    pub fn in_use(cx: CalculatorContext) -> Option<Self> {
        if cx.is_set(&keys::SWEEP) {
            Some(if cx.is_set(&keys::BY) { Self::Grid } else { Self::Sweep })
        } else {
            cx.is_set(&keys::SOLVE).then_some(Self::Solve)
        }
    }

    pub fn title(self) -> Phrase {
        match self {
            Self::Sweep => phrase!("Sweep", "구간 그래프"),
            Self::Grid => phrase!("Grid", "격자"),
            Self::Solve => phrase!("Solve", "값 찾기"),
        }
    }

    /// The key that names the number to vary.
    fn key(self) -> &'static str {
        if self == Self::Solve { keys::SOLVE.name() } else { keys::SWEEP.name() }
    }

    fn purpose(self) -> Purpose {
        match self {
            Self::Sweep => Purpose::Sweep,
            Self::Grid => Purpose::Grid,
            Self::Solve => Purpose::Solve,
        }
    }
}

/// The settings that each tool had when it was last left, so that coming back loses nothing typed.
#[derive(Clone, Copy)]
struct Memory(StoredValue<Vec<(RangeTool, Build)>>);

pub fn provide_tool_memory() {
    provide_context(Memory(StoredValue::default()));
}

fn is_setting(key: &str) -> bool {
    keys::TOOL_KEYS.contains(&key) && !best::KEYS.contains(&key)
}

/// Notes the settings of the tool in use, and returns the memory.
fn remember(cx: CalculatorContext) -> StoredValue<Vec<(RangeTool, Build)>> {
    let Memory(memory) = expect_context();
    if let Some(tool) = RangeTool::in_use(cx) {
        let mut settings = cx.editor.build.get_untracked();
        settings.retain(&is_setting);
        memory
            .write_value()
            .retain(|(known, own)| (*known, own.get(tool.key())) != (tool, settings.get(tool.key())));
        memory.write_value().push((tool, settings));
    }
    memory
}

pub fn close(cx: CalculatorContext) {
    remember(cx);
    cx.edit(|build| build.retain(&|key| !is_setting(key)));
}

/// Opens a tool on a field or, with none, on the one that is being explored, or else a likely one.
pub fn open(cx: CalculatorContext, tool: RangeTool, field: Option<&Field>) {
    let explored = || cx.field(cx.get(RangeTool::in_use(cx)?.key()).trim());
    let last = || {
        let memory = remember(cx).get_value();
        cx.field(memory.iter().rfind(|(known, _)| *known == tool)?.1.get(tool.key())?)
    };
    if let Some(field) = field.cloned().or_else(explored).or_else(last).or_else(|| likely_field(cx)) {
        switch(cx, tool, &field);
        cx.focus(if tool == RangeTool::Solve { &keys::GOAL } else { &RANGE.from });
    }
}

/// Turns to a tool and a field, with the settings that they last had, or else fresh ones.
pub fn switch(cx: CalculatorContext, tool: RangeTool, field: &Field) {
    let memory = remember(cx).get_value();
    let known =
        memory.into_iter().find(|(known, own)| *known == tool && own.get(tool.key()) == Some(&field.key));
    let settings = known.map_or_else(|| fresh_settings(cx, tool, field), |(_, settings)| settings);
    cx.edit(|build| {
        build.retain(&|key| !is_setting(key));
        settings.pairs().for_each(|(key, text)| build.set(key, text));
    });
}

/// Picks the number of a grid's columns, or with an empty key goes back to a plain sweep.
pub fn pick_columns(cx: CalculatorContext, key: &str) {
    let Some(rows) = cx.field(cx.get(&keys::SWEEP).trim()) else { return };
    let Some(columns) = cx.field(key) else { return switch(cx, RangeTool::Sweep, &rows) };
    remember(cx);
    let is_typed = has_typed_range(cx, &rows);
    cx.edit(|build| {
        if !is_typed {
            suggest_range(cx, build, &rows, RANGE, Purpose::Grid);
        }
        build.set(&keys::BY, key);
        suggest_range(cx, build, &columns, BY_RANGE, Purpose::Grid);
    });
}

fn fresh_settings(cx: CalculatorContext, tool: RangeTool, field: &Field) -> Build {
    let mut settings = Build::default();
    settings.set(tool.key(), &field.key);
    // A range typed for a sweep goes on to the next tool. A solve's is usually too long to draw.
    if *cx.get(&keys::SWEEP).trim() == *field.key && has_typed_range(cx, field) {
        RANGE.names().iter().for_each(|key| settings.set(key, &cx.get(key)));
    } else {
        suggest_range(cx, &mut settings, field, RANGE, tool.purpose());
    }
    let (plot, goal) = (cx.get(&keys::PLOT), cx.get(&keys::GOAL));
    let aimed_at =
        figure(cx, split_goal(&goal).map_or(&plot, |(id, ..)| id)).filter(|figure| figure.needs.is_empty());
    let figure = aimed_at.or_else(|| suggest::usual_figure(cx.calculator, &figures(cx)).cloned());
    match (tool, figure) {
        (RangeTool::Solve, _) if cx.is_set(&keys::GOAL) => settings.set(&keys::GOAL, &goal),
        (RangeTool::Solve, Some(figure)) => settings.set(&keys::GOAL, &suggest::goal(&figure)),
        (_, Some(figure)) => settings.set(&keys::PLOT, &figure.id),
        (_, None) => {}
    }
    if tool != RangeTool::Solve && cx.is_set(&keys::AIM) {
        settings.set(&keys::AIM, &cx.get(&keys::AIM));
    }
    let in_use = cx.field(cx.get(&keys::BY).trim());
    let mut others = in_use.into_iter().chain(main_first(cx)).filter(|other| other.key != field.key);
    if let Some(columns) = others.next().filter(|_| tool == RangeTool::Grid) {
        settings.set(&keys::BY, &columns.key);
        if *cx.get(&keys::BY).trim() == *columns.key {
            BY_RANGE.names().iter().for_each(|key| settings.set(key, &cx.get(key)));
        } else {
            suggest_range(cx, &mut settings, &columns, BY_RANGE, Purpose::Grid);
        }
    }
    settings
}

fn suggested(cx: CalculatorContext, field: &Field, purpose: Purpose) -> [String; 3] {
    suggest::range(field, &cx.editor.build.read_untracked(), purpose).map(|number| number.written())
}

fn suggest_range(
    cx: CalculatorContext,
    build: &mut Build,
    field: &Field,
    range: RangeKeys,
    purpose: Purpose,
) {
    range.names().iter().zip(suggested(cx, field, purpose)).for_each(|(key, text)| build.set(key, &text));
}

fn has_typed_range(cx: CalculatorContext, field: &Field) -> bool {
    let now = RANGE.names().map(|key| cx.get(key).to_string());
    RangeTool::in_use(cx).is_some_and(|tool| now != suggested(cx, field, tool.purpose()))
}

/// The numbers, with the page's usual one first and then those in view.
fn main_first(cx: CalculatorContext) -> Vec<Field> {
    let (mut fields, usual) = (numbers(cx), use_page().usual_key());
    fields.sort_by_cached_key(|field| (field.key != usual, !field.is_quantity(), field.place != Place::Main));
    fields
}

pub fn likely_field(cx: CalculatorContext) -> Option<Field> {
    main_first(cx).into_iter().next()
}
