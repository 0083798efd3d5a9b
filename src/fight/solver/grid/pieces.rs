//! The rule of each place along a row or a column of a sheet. Neighbours with the same rule are one piece.
//!
//! Healing 6, up to a full health of 100, is "up 6" from 1 to 94, and then a piece for each of the rest.
//! Places are evaluated one by one, until a few in a row agree. The piece then leaps ahead for as far as the
//! formula is provably linear.

use super::{
    lattice::Snag,
    line::{self, Stretch},
    pass::{Pass, Survey},
};
use crate::formula::compiled::Halt;
use std::{collections::VecDeque, ops::Range, rc::Rc};

/// Past this many bytes, a set of tables is forgotten, and its rules are found again as they are needed.
pub const MAX_KEPT_BYTES: usize = 14_000_000;
/// Past this many, one line alone has too many rules.
const MAX_BYTES: usize = 36_000_000;
/// Rough sizes, with what a `Vec` or a map keeps spare.
const BYTES_A_TABLE: usize = 250;
const BYTES_A_PIECE: usize = 50;
const NANOSECONDS_A_PLACE: f64 = 80.0;
/// A piece tries to leap once it has this many places, or more where the last try failed.
const PATIENCE: i64 = 3;
/// The length of a first leap. Each that lands is this many times the last.
const LEAP: i64 = 8;

struct Piece<R: ?Sized> {
    places: Range<i64>,
    /// A snag counts only once some chance is there.
    rule: Result<Rc<R>, Rc<Snag>>,
}

/// They lie side by side, in rising order.
pub struct Pieces<R: ?Sized>(VecDeque<Piece<R>>);

impl<R: ?Sized> Default for Pieces<R> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

/// Gives the rule at a place, and adds to the count of bytes what a new one takes up.
type RuleAt<'a, R> = &'a mut dyn FnMut(&mut Pass, i64, &mut usize) -> Result<Rc<R>, Snag>;

impl<R: ?Sized + PartialEq> Pieces<R> {
    #[inline]
    fn known(&self) -> Option<Range<i64>> {
        Some(self.0.front()?.places.start..self.0.back()?.places.end)
    }

    #[inline]
    pub fn knows(&self, places: &Range<i64>) -> bool {
        self.known().is_some_and(|known| known.start <= places.start && places.end <= known.end)
    }

    /// Finds the rules of the places that are new, and adds to `bytes` what they take up.
    pub fn learn(
        &mut self,
        pass: &mut Pass,
        survey: Survey,
        wanted: Range<i64>,
        bytes: &mut usize,
        rule_at: RuleAt<R>,
    ) -> Result<(), Snag> {
        let known = self.known().filter(|known| known.start <= wanted.end && wanted.start <= known.end);
        let mut known = known.unwrap_or_else(|| {
            self.0.clear();
            *bytes += BYTES_A_TABLE;
            wanted.start..wanted.start
        });
        let mut patience = PATIENCE;
        while known.end < wanted.end || known.start > wanted.start {
            let goes_up = known.end < wanted.end;
            let (place, direction) = if goes_up { (known.end, 1) } else { (known.start - 1, -1) };
            let (mut places, sample) = match place {
                1.. if survey.is_uniform => (1..i64::MAX, wanted.end - 1),
                _ => (place..place + 1, place),
            };
            let rule = rule_at(pass, sample, bytes).map_err(Rc::new);
            pass.spend(if *bytes <= MAX_BYTES { NANOSECONDS_A_PLACE } else { f64::INFINITY })?;
            match (if goes_up { self.0.back_mut() } else { self.0.front_mut() }, &rule) {
                (Some(Piece { places: own, rule: Ok(last) }), Ok(rule)) if is_same(last, rule) => {
                    if !survey.is_uniform && (line::length(own) + 1) % patience == 0 {
                        let far = leap(pass, survey, (place, direction), |pass, far| {
                            rule_at(pass, far, bytes).is_ok_and(|other| is_same(&other, rule))
                        });
                        places = line::hull(&places, &(far..far + 1));
                        patience = if far == place { 2 * patience } else { PATIENCE };
                    }
                    *own = line::hull(own, &places);
                }
                _ => {
                    *bytes += if rule.is_ok() { BYTES_A_PIECE } else { BYTES_A_TABLE };
                    let piece = Piece { places: places.clone(), rule };
                    if goes_up { self.0.push_back(piece) } else { self.0.push_front(piece) }
                }
            }
            known = line::hull(&known, &places);
        }
        Ok(())
    }

    #[inline]
    fn index_of(&self, place: i64) -> usize {
        self.0.partition_point(|piece| piece.places.end <= place)
    }

    /// The rule of a place that has some chance, with all the places of its piece.
    pub fn at(&self, place: i64) -> Result<(&Range<i64>, &Rc<R>), Snag> {
        let Piece { places, rule } = &self.0[self.index_of(place)];
        Ok((places, rule.as_ref().map_err(|snag| Snag::clone(snag))?))
    }

    /// The rule of a line that lies on one piece.
    #[inline]
    pub fn only_rule(&self, line: Stretch) -> Option<&R> {
        let piece = &self.0[self.index_of(line.start)];
        piece.rule.as_deref().ok().filter(|_| line.positions().end <= piece.places.end)
    }

    /// Visits each part of a line that has one rule.
    #[inline]
    pub fn for_each(
        &self,
        line: Stretch,
        mut visit: impl FnMut(Stretch, &R) -> Result<(), Halt>,
    ) -> Result<(), Snag> {
        let end = line.positions().end;
        for piece in self.0.range(self.index_of(line.start)..).take_while(|piece| piece.places.start < end) {
            let part = line.cut(&piece.places);
            match &piece.rule {
                Ok(rule) => visit(part, rule)?,
                Err(snag) if part.sum() > 0.0 => return Err(Snag::clone(snag)),
                Err(_) => {}
            }
        }
        Ok(())
    }
}

fn is_same<R: ?Sized + PartialEq>(a: &Rc<R>, b: &Rc<R>) -> bool {
    Rc::ptr_eq(a, b) || a == b
}

/// The furthest place in one direction, up or down by 1, to which every place has the rule of the first.
/// Where the formula is linear between two places, the same rule at both is enough.
fn leap(
    pass: &mut Pass,
    survey: Survey,
    (mut place, direction): (i64, i64),
    mut has_rule: impl FnMut(&mut Pass, i64) -> bool,
) -> i64 {
    let (top, mut length, mut has_missed) = (pass.top(survey.track), LEAP, false);
    let last = if direction > 0 { top } else { 1 };
    let mut can_leap = |from: i64, to: i64| pass.is_linear(survey, [from, to]) && has_rule(pass, to);
    if (last - place) * direction > LEAP && can_leap(place, last) {
        return last;
    }
    while length >= LEAP / 2 && (last - place) * direction > 0 {
        let far = (place + direction * length).clamp(1, top);
        let lands = can_leap(place, far);
        has_missed |= !lands;
        length = if has_missed { (far - place).abs() / 2 } else { length.saturating_mul(LEAP).min(top) };
        if lands {
            place = far;
        }
    }
    place
}
