//! Part of a graph as straight-line code, which goes through every way that its rolls can fall.
//!
//! `if(chance(10%), floor(hp.left / 5), roll(0, 45))` becomes:
//!
//! ```text
//! a = floor(hp.left / 5)      the prelude: all that no roll goes into
//! b = chance(10%)
//! enter arm 1 if b, and arm 2 if not
//! c = roll(0, 45)             in arm 2 only
//! d = if(b, a, c)
//! ```
//!
//! After each outcome, the last roll that has another takes it, and only the code below it runs again.
//! So this has 1 + 46 outcomes. They depend on `hp.left` only through `a`, which is the routine's key.

use super::{
    Halt, Scalar,
    graph::{Graph, NodeId, Op, Origin, Step},
    linearity::{self, Linearity, Span},
    random::{Choices, Random},
};
use crate::work;

/// The most ways for the rolls to fall.
const MAX_PATHS: u64 = 2_000_000;
const NANOSECONDS_A_STEP: u64 = 8;

/// A source of numbers from 0 up to 1, to let the rolls fall one way.
pub type Uniforms<'a> = Option<&'a mut (dyn Iterator<Item = f64> + 'static)>;

pub struct Routine {
    prelude: Vec<Instruction>,
    code: Vec<Instruction>,
    /// One for each node of the graph.
    registers: Vec<Scalar>,
    /// Whether each arm is being taken. Arm 0 is the code outside every `if`.
    taken: Vec<bool>,
    /// The node of each given value, unless nothing reads it.
    given: Vec<Option<NodeId>>,
    key: Vec<NodeId>,
    /// The part of the key that the rolls, or what follows from them, read.
    read_by_rolls: Vec<NodeId>,
    outputs: Vec<NodeId>,
    /// Kept between runs, so that a run allocates nothing.
    rolls: Vec<Roll>,
    values: Vec<Scalar>,
    /// The registers at the other end of a stretch, and how each changes along it.
    far_registers: Vec<Scalar>,
    linearities: Vec<Linearity>,
}

struct Instruction {
    action: Action,
    node: NodeId,
    arm: usize,
    origin: Origin,
}

enum Action {
    Step(Step, [NodeId; 2]),
    If([NodeId; 3]),
    Random(Random, Vec<NodeId>),
    /// Decides this arm and the next by a test.
    Enter {
        test: NodeId,
        yes: usize,
    },
}

/// A roll part way through its outcomes.
struct Roll {
    line: usize,
    choices: Choices,
    next: u64,
    chance_before: f64,
}

impl Routine {
    /// The caller will give values for the nodes `given`, which include every variable.
    pub fn new(graph: &Graph, outputs: &[NodeId], given: &[NodeId]) -> Self {
        let (uses, is_given) = (graph.uses_above(outputs, given), graph.marks(given));
        let mut routine = Self {
            prelude: Vec::new(),
            code: Vec::new(),
            registers: (0..uses.len())
                .map(|id| graph.value_of(id).cloned().unwrap_or(Scalar::ZERO))
                .collect(),
            taken: Vec::new(),
            given: given.iter().map(|&node| (uses[node] > 0).then_some(node)).collect(),
            key: Vec::new(),
            read_by_rolls: Vec::new(),
            outputs: outputs.into(),
            rolls: Vec::new(),
            values: Vec::new(),
            far_registers: Vec::new(),
            linearities: Vec::new(),
        };
        let mut is_rolled = vec![false; uses.len()];
        for (id, node) in graph.nodes.iter().enumerate().filter(|(id, _)| uses[*id] > 0 && !is_given[*id]) {
            is_rolled[id] = matches!(node.op, Op::Random(_)) || node.args.iter().any(|&arg| is_rolled[arg]);
            if is_rolled[id] {
                routine.read_by_rolls.extend(node.args.iter().filter(|&&arg| !is_rolled[arg]));
            } else {
                routine.prelude.extend(Instruction::of(graph, id, 0));
            }
        }
        routine.key = [&routine.read_by_rolls, outputs].concat();
        routine.key.retain(|&node| !is_rolled[node] && graph.value_of(node).is_none());
        routine.key.sort_unstable();
        routine.key.dedup();
        routine.lay_out(graph, is_rolled);
        routine
    }

    /// Orders the rolled nodes so that each `if` has its test before its arms.
    fn lay_out(&mut self, graph: &Graph, mut is_waiting: Vec<bool>) {
        let arms = Arms::new(graph, &self.outputs, &is_waiting);
        self.taken = vec![true; arms.parents.len()];
        // Each node, with how many of its arguments have been laid out.
        let mut stack: Vec<(NodeId, usize)> = self.outputs.iter().map(|&output| (output, 0)).collect();
        while let Some((id, done)) = stack.pop() {
            let (node, arm) = (&graph.nodes[id], arms.of_node[id].unwrap_or(0));
            if done == 0 && !std::mem::take(&mut is_waiting[id]) {
                continue;
            }
            if done == 1 && matches!(node.op, Op::If) {
                let action = Action::Enter { test: node.args[0], yes: arms.first_of_if[id] };
                self.code.push(Instruction { action, node: id, arm, origin: Origin::default() });
            }
            match node.args.get(done) {
                Some(&arg) => stack.extend([(id, done + 1), (arg, 0)]),
                None => self.code.extend(Instruction::of(graph, id, arm)),
            }
        }
    }

    /// Whether anything reads the given value at this position.
    pub fn reads(&self, position: usize) -> bool {
        self.given[position].is_some()
    }

    /// Takes the given values, in their order, and runs the prelude.
    #[inline]
    pub fn prepare<'a>(&mut self, values: impl IntoIterator<Item = &'a Scalar>) {
        for (value, node) in values.into_iter().zip(&self.given) {
            if let Some(node) = node {
                self.registers[*node] = value.clone();
            }
        }
        self.prelude.iter().for_each(|instruction| instruction.compute(&mut self.registers));
    }

    /// Whether the rolls provably fall in the same ways, and each output changes in a straight line, as the
    /// given values go in a straight line from one end to the other.
    pub fn is_linear_between<'a>(&mut self, ends: [impl IntoIterator<Item = &'a Scalar>; 2]) -> bool {
        if self.far_registers.is_empty() {
            self.far_registers = self.registers.clone();
            self.linearities = vec![Linearity::Constant; self.registers.len()];
        }
        for values in ends {
            std::mem::swap(&mut self.registers, &mut self.far_registers);
            self.prepare(values);
        }
        let ends = |node: NodeId| [&self.registers[node], &self.far_registers[node]];
        for &node in self.given.iter().flatten() {
            let [near, far] = ends(node);
            let linearity = if near == far { Linearity::Constant } else { Linearity::Linear };
            self.linearities[node] = Span { linearity, ends: ends(node) }.sharpened();
        }
        for &Instruction { ref action, node, .. } in &self.prelude {
            let span = |node: NodeId| Span { linearity: self.linearities[node], ends: ends(node) };
            let linearity = match *action {
                Action::Step(step, [a, b]) => linearity::of_step(step, span(a), span(b)),
                Action::If([test, yes, no]) => {
                    linearity::of_if(span(test), span(yes).linearity, span(no).linearity)
                }
                Action::Random(..) | Action::Enter { .. } => Linearity::Unknown,
            };
            self.linearities[node] = Span { linearity, ends: ends(node) }.sharpened();
        }
        self.key.iter().all(|&node| self.linearities[node] <= Linearity::Linear)
            && self.read_by_rolls.iter().all(|&node| self.linearities[node] == Linearity::Constant)
    }

    /// All that the outcomes now depend on.
    pub fn key(&mut self) -> &[Scalar] {
        self.values.clear();
        self.values.extend(self.key.iter().map(|&node| self.registers[node].reduced()));
        &self.values
    }

    /// Visits the outputs, reduced, for each way that the rolls can fall, with its chance. With `uniforms`
    /// they fall one way. An output may be a [`Scalar::Fault`].
    pub fn run(
        &mut self,
        mut uniforms: Uniforms,
        mut visit: impl FnMut(&[Scalar], f64) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.rolls.clear();
        work::spend((self.prelude.len() + self.code.len() + 2) as u64 * NANOSECONDS_A_STEP)?;
        let (mut from, mut chance) = (0, 1.0);
        for _ in 0..MAX_PATHS {
            for line in from..self.code.len() {
                chance *= self.execute(line, chance, &mut uniforms)?;
            }
            self.values.clear();
            self.values.extend(self.outputs.iter().map(|&node| self.registers[node].reduced()));
            visit(&self.values, chance)?;
            while self.rolls.last().is_some_and(|roll| roll.next == roll.choices.count()) {
                self.rolls.pop();
            }
            let Some(roll) = self.rolls.last_mut() else { return Ok(()) };
            let (value, own_chance) = roll.choices.get(roll.next);
            self.registers[self.code[roll.line].node] = value;
            (from, chance) = (roll.line + 1, roll.chance_before * own_chance);
            roll.next += 1;
            work::spend((self.code.len() - from + 4) as u64 * NANOSECONDS_A_STEP)?;
        }
        Err(Halt::TooLarge)
    }

    /// Gives the chance of the outcome that it took.
    #[inline]
    fn execute(&mut self, line: usize, chance_before: f64, uniforms: &mut Uniforms) -> Result<f64, Halt> {
        let instruction = &self.code[line];
        let is_taken = self.taken[instruction.arm];
        match &instruction.action {
            &Action::Enter { test, yes } => {
                let (test, goes_on) =
                    (&self.registers[test], is_taken && self.registers[test].fault().is_none());
                (self.taken[yes], self.taken[yes + 1]) =
                    (goes_on && !test.is_zero(), goes_on && test.is_zero());
            }
            _ if !is_taken => {}
            Action::Random(random, args) => {
                self.values.clear();
                self.values.extend(args.iter().map(|&arg| self.registers[arg].clone()));
                let choices = random.choices(&self.values, &|error| instruction.origin.fault(error))?;
                if let Some(uniform) = uniforms.as_mut().and_then(|uniforms| uniforms.next()) {
                    self.registers[instruction.node] = choices.pick(uniform);
                    return Ok(1.0);
                }
                if choices.count() > MAX_PATHS {
                    return Err(Halt::TooLarge);
                }
                let (value, chance) = choices.get(0);
                self.registers[instruction.node] = value;
                self.rolls.push(Roll { line, choices, next: 1, chance_before });
                return Ok(chance);
            }
            Action::Step(..) | Action::If(_) => instruction.compute(&mut self.registers),
        }
        Ok(1.0)
    }
}

impl Instruction {
    /// `None` for a node that needs no computing.
    fn of(graph: &Graph, id: NodeId, arm: usize) -> Option<Self> {
        let node = &graph.nodes[id];
        let action = match (&node.op, &node.args[..]) {
            (Op::Step(step), &[a, b] | &[a @ b]) => Action::Step(*step, [a, b]),
            (Op::If, &[test, yes, no]) => Action::If([test, yes, no]),
            (Op::Random(random), args) => Action::Random(random.clone(), args.into()),
            _ => return None,
        };
        Some(Self { action, node: id, arm, origin: node.origin.clone() })
    }

    #[inline]
    fn compute(&self, registers: &mut [Scalar]) {
        registers[self.node] = match self.action {
            Action::Step(step, [a, b]) => {
                step.apply(&registers[a], &registers[b]).unwrap_or_else(|error| self.origin.fault(error))
            }
            Action::If([test, ..]) if registers[test].fault().is_some() => registers[test].clone(),
            Action::If([test, yes, no]) => {
                registers[if registers[test].is_zero() { no } else { yes }].clone()
            }
            Action::Random(..) | Action::Enter { .. } => return,
        };
    }
}

/// The arms of the `if`s, as a tree. A node belongs to the innermost arm that holds all of its readers.
struct Arms {
    /// A parent has a lower number than its children.
    parents: Vec<usize>,
    of_node: Vec<Option<usize>>,
    first_of_if: Vec<usize>,
}

impl Arms {
    fn new(graph: &Graph, outputs: &[NodeId], is_rolled: &[bool]) -> Self {
        let count = is_rolled.len();
        let mut arms = Self { parents: vec![0], of_node: vec![None; count], first_of_if: vec![0; count] };
        outputs.iter().for_each(|&output| arms.read_in(output, 0));
        for (id, node) in graph.nodes.iter().enumerate().rev().filter(|(id, _)| is_rolled[*id]) {
            let (own, first) = (arms.of_node[id].unwrap_or(0), arms.parents.len());
            if let (Op::If, &[test, yes, no]) = (&node.op, &node.args[..]) {
                arms.first_of_if[id] = first;
                arms.parents.extend([own, own]);
                for (arg, arm) in [(test, own), (yes, first), (no, first + 1)] {
                    arms.read_in(arg, arm);
                }
            } else {
                node.args.iter().for_each(|&arg| arms.read_in(arg, own));
            }
        }
        arms
    }

    fn read_in(&mut self, node: NodeId, mut arm: usize) {
        let mut other = self.of_node[node].unwrap_or(arm);
        while arm != other {
            (arm, other) = (arm.min(other), self.parents[arm.max(other)]);
        }
        self.of_node[node] = Some(arm);
    }
}
