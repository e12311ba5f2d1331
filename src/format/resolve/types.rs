//! Finds what each name holds. That decides how its line is laid out, so it comes first.

use std::collections::HashMap;

use super::builder::{is_general, spelled};
use super::constant::{big, is_long};
use super::words::kind_in;
use crate::format::model::RuleId;
use crate::format::structures::{Automaton, Big};
use crate::format::syntax::{
    Constraint, Formula, Function, LONGEST_WORD, Mistake, Name, Offset, Predicate, Property, Sign,
};

#[derive(Debug, Clone)]
pub enum DeclaredType {
    String(Vec<u8>),
    Regex(String),
    Words(Vec<String>),
    Real {
        decimals: u32,
        is_exact: bool,
    },
    /// The least and the greatest value, each with the constraint that gives it.
    Long([Option<(Big, RuleId)>; 2]),
}

#[derive(Debug, Clone)]
pub struct Typed {
    pub kind: DeclaredType,
    pub rule: RuleId,
    pub at: Offset,
}

/// A name that is not here holds whole numbers.
pub type Types = HashMap<String, Typed>;

/// The clauses of a constraint that hold without condition.
fn clauses(constraint: &Constraint) -> Vec<&Constraint> {
    match constraint {
        Constraint::All(parts) => parts.iter().flat_map(clauses).collect(),
        Constraint::Scoped(inner, _) => clauses(inner),
        _ => vec![constraint],
    }
}

/// The declared name that `formula` is, if it means all its elements.
fn declared_name<'a>(formula: &Formula, declared: &'a [String]) -> Option<&'a String> {
    let Formula::Name(name) = formula else {
        return None;
    };
    let text = name.declared_text();
    let find = |text: &str| declared.iter().find(|it| *it == text);
    let is_of_all = !name.subscripts.is_empty() && is_general(&spelled(&name.subscripts));
    (find(&text).or_else(|| find(text.strip_suffix("ij")?)))
        .or_else(|| find(text.strip_suffix(['i', 'j'])?))
        .or_else(|| find(&name.text).filter(|_| is_of_all))
}

/// The declared name that `formula` bounds. Beside dots, `a_1` and `a_n` stand for all of `a`.
fn bounded_name<'a>(
    formula: &Formula,
    has_dots: bool,
    declared: &'a [String],
) -> Option<&'a String> {
    declared_name(formula, declared).or_else(|| match formula {
        Formula::Name(name) if has_dots => declared.iter().find(|it| **it == name.text),
        _ => None,
    })
}

pub fn find(
    constraints: &[(RuleId, &Constraint)],
    declared: &[String],
) -> Result<Types, (RuleId, Mistake)> {
    let all = constraints
        .iter()
        .flat_map(|&(rule, it)| clauses(it).into_iter().map(move |it| (rule, it)));
    let all: Vec<_> = all.collect();
    let (mut types, mut defaults) = (Types::new(), Vec::new());
    for &(rule, clause) in &all {
        let Constraint::Property(property) = clause else {
            continue;
        };
        let stated = stated(property).map_err(|mistake| (rule, mistake))?;
        let is_default = stated.is_none();
        let Some(kind) = stated.or_else(|| implied(property)) else {
            continue;
        };
        for subject in &property.subjects {
            let (at, kind) = (subject.at(), kind.clone());
            let message = match (declared_name(subject, declared), subject) {
                (Some(name), _) if is_default => {
                    defaults.push((name, Typed { kind, rule, at }));
                    continue;
                }
                (Some(name), _) => match types.insert(name.clone(), Typed { kind, rule, at }) {
                    None => continue,
                    Some(Typed { kind: DeclaredType::Real { .. }, .. }) => {
                        format!("`{name}` already has its decimals")
                    }
                    Some(_) => format!("`{name}` already has an alphabet"),
                },
                // `s_1 in [a-c]` is a test of one letter.
                (None, Formula::Name(Name { text, .. })) if declared.contains(text) => continue,
                (None, _) => format!("`lines` has no `{subject}`"),
            };
            return Err((rule, Mistake::new(at, message)));
        }
    }
    for (name, typed) in defaults.into_iter().chain(long_numbers(&all, declared)) {
        types.entry(name.clone()).or_insert(typed);
    }
    Ok(types)
}

/// Whether the property only gives its subjects their type.
pub fn is_declaration(property: &Property, declared: &[String]) -> bool {
    let mut subjects = property.subjects.iter();
    subjects.all(|it| declared_name(it, declared).is_some())
        && matches!(stated(property), Ok(Some(_)))
}

fn stated(property: &Property) -> Result<Option<DeclaredType>, Mistake> {
    Ok(Some(match &property.predicate {
        Predicate::Alphabet(letters) | Predicate::FirstLetters(_, letters) => {
            DeclaredType::String(letters.clone())
        }
        Predicate::Matches(source) => DeclaredType::Regex(source.clone()),
        &Predicate::Decimals { count, is_exact } => {
            DeclaredType::Real { decimals: count, is_exact }
        }
        Predicate::InSet(members) if members.iter().any(|it| matches!(it, Formula::Text(..))) => {
            let mut words = Vec::new();
            for member in members {
                let word = match member {
                    Formula::Text(text, _) => Some(text.clone()),
                    _ => member.constant().map(|number| number.to_string()),
                };
                let fits = |word: &String| {
                    (1..=LONGEST_WORD).contains(&word.len()) && !word.contains(char::is_whitespace)
                };
                let Some(word) = word.filter(fits) else {
                    let message =
                        format!("a word has 1 to {LONGEST_WORD} characters, no blanks, and quotes");
                    return Err(Mistake::new(member.at(), message)
                        .help("for more, write `s matches /new york|paris/`"));
                };
                words.extend((!words.contains(&word)).then_some(word));
            }
            DeclaredType::Words(words)
        }
        _ => return Ok(None),
    }))
}

/// A bracket sequence is a string, even if nothing else says so.
fn implied(property: &Property) -> Option<DeclaredType> {
    let Predicate::Described(_, parts) = &property.predicate else {
        return None;
    };
    Some(DeclaredType::String(kind_in(parts)?.alphabet?.to_vec()))
}

/// The names whose bounds, followed along chains such as `l <= r <= 10^100`, pass a machine word.
fn long_numbers<'a>(
    clauses: &[(RuleId, &Constraint)],
    declared: &'a [String],
) -> Vec<(&'a String, Typed)> {
    const LONGEST_CHAIN: usize = 8;
    // Each entry says that `left + gap <= right`, with the name that each side is.
    let mut facts = Vec::new();
    for &(rule, clause) in clauses {
        let pairs = match clause {
            Constraint::Chain(chain) => chain.pairs(),
            Constraint::Property(Property {
                subjects,
                predicate: Predicate::InRange(least, most),
                ..
            }) => {
                let between = |it| [(least, Sign::AtMost, it), (it, Sign::AtMost, most)];
                subjects.iter().flat_map(between).collect()
            }
            _ => continue,
        };
        let has_dots = clause.formulas().contains(&&Formula::Dots);
        for (a, sign, b) in pairs {
            let name = |formula| bounded_name(formula, has_dots && sign != Sign::Equal, declared);
            let (a, b) = ((a, name(a)), (b, name(b)));
            match sign {
                _ if a.1.is_some() && a.1 == b.1 => {}
                Sign::Less | Sign::AtMost => {
                    facts.push((a, i128::from(sign == Sign::Less), b, rule))
                }
                Sign::Greater | Sign::AtLeast => {
                    facts.push((b, i128::from(sign == Sign::Greater), a, rule))
                }
                Sign::Equal => facts.extend([(a, 0, b, rule), (b, 0, a, rule)]),
                Sign::Unequal => {}
            }
        }
    }
    let constants: Vec<_> = facts.iter().map(|fact| [big(fact.0.0), big(fact.2.0)]).collect();
    if !constants.iter().flatten().flatten().any(is_long) {
        return Vec::new();
    }
    let mut bounds: HashMap<&String, [Option<(Big, RuleId)>; 2]> = HashMap::new();
    // Each round carries a bound one link further.
    for _ in 0..LONGEST_CHAIN {
        let before = bounds.clone();
        for (&(left, gap, right, rule), given) in facts.iter().zip(&constants) {
            let known = |end: usize, name: Option<&String>| match &given[end] {
                Some(value) => Some((value.clone(), rule)),
                None => before.get(name?)?[end].clone(),
            };
            let mut tighten = |name, end: usize, value: Big, rule| {
                let Some(name) = name else { return };
                let bound = &mut bounds.entry(name).or_default()[end];
                if bound
                    .as_ref()
                    .is_none_or(|(old, _)| value != *old && (value < *old) == (end == 1))
                {
                    *bound = Some((value, rule));
                }
            };
            if let Some((least, rule)) = known(0, left.1) {
                tighten(right.1, 0, least.plus(&Big::of(gap)), rule);
            }
            if let Some((most, rule)) = known(1, right.1) {
                let most = most.plus(&Big::of(-gap));
                if let Formula::Call(Function::Abs, inner) = left.0 {
                    tighten(declared_name(&inner[0], declared), 0, most.clone().negated(), rule);
                    tighten(declared_name(&inner[0], declared), 1, most.clone(), rule);
                }
                tighten(left.1, 1, most, rule);
            }
        }
        if bounds == before {
            break;
        }
    }
    let long = bounds.into_iter().filter_map(|(name, ends)| {
        let (_, rule) = *ends.iter().flatten().find(|(value, _)| is_long(value))?;
        let (kind, at) = (DeclaredType::Long(ends), Offset(0));
        Some((name, Typed { kind, rule, at }))
    });
    long.collect()
}

impl Typed {
    pub fn automaton(&self, may_be_padded: bool) -> Result<Option<Automaton>, (RuleId, Mistake)> {
        let DeclaredType::Regex(source) = &self.kind else {
            return Ok(None);
        };
        let pattern = Automaton::new(source, may_be_padded);
        pattern.map(Some).map_err(|message| (self.rule, Mistake::new(self.at, message)))
    }
}
