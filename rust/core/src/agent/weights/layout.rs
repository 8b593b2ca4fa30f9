//! The `layout` in the header of a weights file, which names all that the networks have rows for.
//!
//! | Key | Holds |
//! |---|---|
//! | `units`, `banks`, `heads` | The size of a member. |
//! | `inputs` | The width of each field of the inputs, by its name. |
//! | `trait_rows` | The number of rows that a family's field has for the traits. |
//! | `traits` | The first number and the width of each field of the traits, by its name. |
//! | `families` | By name: its `components`, and the `inputs` that have a bit for each. |
//!
//! A component is a pair of its id and the numbers of its traits.
//!
//! A file thus does not depend on where a release or a pack puts anything, and it plays the same in
//! a release that has more of anything. Whatever it names, the release must have.

use serde_json::{Map, Value as Json, json};

use crate::agent::Learnable;
use crate::agent::families::{ComponentTraits, Family, Traits, family_fields, only_in, trait_rows};
use crate::agent::fields::{BitField, WORD};
use crate::agent::net::LANES;
use crate::doc::{Fault, Field};

const TOO_NEW: &str = "these weights need a later release of meeplesim";
/// A bound that only keeps a damaged header from asking for much memory.
const MAX_TRAIT_ROWS: usize = 1 << 16;

/// What one file has, in its order, and where this release keeps each of those things.
pub struct Layout {
    pub units: usize,
    pub banks: usize,
    pub heads: usize,
    /// Each has our offset, and the file's width.
    inputs: Vec<BitField>,
    /// By the file's number of a trait: ours, or `None` for a number that no trait has.
    trait_numbers: Vec<Option<usize>>,
    /// Each has our number of the family, and its components with our numbers of their traits.
    pub families: Vec<(usize, Family)>,
}

impl Layout {
    /// The layout of the files that this release writes for a game.
    pub fn of<G: Learnable>(game: &G) -> Self {
        Self {
            units: G::UNITS,
            banks: G::BANKS,
            heads: G::HEADS,
            inputs: G::FIELDS.to_vec(),
            trait_numbers: (0..trait_rows::<G>()).map(Some).collect(),
            families: game.families().into_iter().enumerate().collect(),
        }
    }

    /// [`Layout::of`] a game, for the header.
    pub fn json_of<G: Learnable>(game: &G) -> Json {
        let input = |field: &BitField| (key_of(field), json!(field.width));
        let one_trait = |field: &BitField| (key_of(field), json!([field.offset, field.width]));
        let mut families = Map::new();
        for (number, family) in game.families().iter().enumerate() {
            let inputs: Json = inputs_of::<G>(number).map(|field| key_of(&field)).collect();
            let components: Json = family.iter().map(component_to_json).collect();
            let name = G::FAMILIES[number].to_owned();
            families.insert(name, json!({"inputs": inputs, "components": components}));
        }
        json!({
            "units": G::UNITS,
            "banks": G::BANKS,
            "heads": G::HEADS,
            "inputs": G::FIELDS.iter().map(input).collect::<Map<_, _>>(),
            "trait_rows": trait_rows::<G>(),
            "traits": G::TRAITS.iter().map(one_trait).collect::<Map<_, _>>(),
            "families": families,
        })
    }

    /// It fails if the file has anything that this release lacks, or more of it.
    pub fn read<G: Learnable>(layout: &Field) -> Result<Self, Fault> {
        let units = layout.get("units")?;
        let unit_count = read_size(&units, G::UNITS)?;
        units.ensure(
            unit_count.is_multiple_of(LANES),
            format_args!("expected a multiple of {LANES}"),
        )?;

        let mut inputs = Vec::new();
        for (name, width) in layout.get("inputs")?.table()? {
            inputs.push(find_field(G::FIELDS, name, &width)?);
        }
        let trait_numbers = read_trait_numbers::<G>(layout)?;
        let mut read = Self {
            units: unit_count,
            banks: read_size(&layout.get("banks")?, G::BANKS)?,
            heads: read_size(&layout.get("heads")?, G::HEADS)?,
            inputs,
            trait_numbers,
            families: Vec::new(),
        };
        for (name, family) in layout.get("families")?.table()? {
            read.families.push(read.read_family::<G>(name, &family)?);
        }
        Ok(read)
    }

    fn read_family<G: Learnable>(
        &self,
        name: &str,
        family: &Field,
    ) -> Result<(usize, Family), Fault> {
        let Some(number) = G::FAMILIES.iter().position(|&ours| ours == name) else {
            return family.fail(format!("this name is unknown; {TOO_NEW}"));
        };
        let its_inputs = self.inputs.iter().filter(|field| field.family == Some(number));
        let keys: Json = its_inputs.clone().map(key_of).collect();
        let listed = family.get("inputs")?;
        let listed_keys = listed.list(0..=self.inputs.len())?;
        let listed_keys = listed_keys.iter().map(Field::text).collect::<Result<Json, _>>()?;
        listed.ensure(listed_keys == keys, format_args!("expected {keys}; {TOO_NEW}"))?;

        let room = its_inputs.map(|field| field.width).min().unwrap_or(0);
        let pairs = family.get("components")?.list(0..=room)?;
        let components = pairs.iter().map(|pair| self.read_component(pair));
        Ok((number, components.collect::<Result<_, _>>()?))
    }

    fn read_component(&self, pair: &Field) -> Result<ComponentTraits, Fault> {
        let pair = pair.list(2..=2)?;
        let mut traits = Traits::default();
        for item in pair[1].list(0..=self.trait_numbers.len())? {
            let Some(&Some(number)) = self.trait_numbers.get(item.int(0..=MAX_TRAIT_ROWS)?) else {
                return item.fail("no trait has this number");
            };
            traits[number / WORD] |= 1 << (number % WORD);
        }
        Ok(ComponentTraits { id: pair[0].text()?.to_owned(), traits })
    }

    /// For each row of a bank in the file: our number of it, or `None` if it stands for nothing.
    pub fn rows<G: Learnable>(&self) -> Vec<Option<usize>> {
        let mut rows = Vec::new();
        for field in &self.inputs {
            rows.extend((field.offset..field.offset + field.width).map(Some));
            if let Some(its) = family_fields::<G>().find(|each| each.field.name == field.name) {
                let row_of = |number: usize| its.first_trait_row + number;
                rows.extend(self.trait_numbers.iter().map(|number| number.map(row_of)));
            }
        }
        rows
    }

    /// Every family as the networks have learned it, and as a pack has it `now`.
    ///
    /// The traits that the file does not name are left out, and a family that it does not name is
    /// taken to be as it is now. So adding either to a release makes no component look changed.
    pub fn families_then_and_now(&self, mut now: Vec<Family>) -> [Vec<Family>; 2] {
        let mut named = Traits::default();
        for &number in self.trait_numbers.iter().flatten() {
            named[number / WORD] |= 1 << (number % WORD);
        }
        for component in now.iter_mut().flatten() {
            component.traits = std::array::from_fn(|word| component.traits[word] & named[word]);
        }
        let mut then = now.clone();
        for (number, stored) in &self.families {
            then[*number].clone_from(stored);
        }
        [then, now]
    }
}

/// What the header calls a field.
fn key_of(field: &BitField) -> String {
    field.name.to_lowercase()
}

fn inputs_of<G: Learnable>(family: usize) -> impl Iterator<Item = BitField> {
    G::FIELDS.iter().copied().filter(move |field| field.family == Some(family))
}

fn component_to_json(component: &ComponentTraits) -> Json {
    let numbers: Json = only_in(component.traits, Traits::default()).collect();
    json!([component.id, numbers])
}

/// Reads a count or a width, which may be less than ours.
fn read_size(size: &Field, ours: usize) -> Result<usize, Fault> {
    let theirs = size.int(1..=u32::MAX)? as usize;
    size.ensure(theirs <= ours, format_args!("{theirs} is more than {ours}; {TOO_NEW}"))?;
    Ok(theirs)
}

/// Our field of this name, with the width that the file gives it.
fn find_field(ours: &[BitField], name: &str, width: &Field) -> Result<BitField, Fault> {
    match ours.iter().find(|field| key_of(field) == name) {
        Some(&field) => Ok(BitField { width: read_size(width, field.width)?, ..field }),
        None => width.fail(format!("this name is unknown; {TOO_NEW}")),
    }
}

fn read_trait_numbers<G: Learnable>(layout: &Field) -> Result<Vec<Option<usize>>, Fault> {
    let mut numbers = vec![None; layout.get("trait_rows")?.int(0..=MAX_TRAIT_ROWS)?];
    for (name, place) in layout.get("traits")?.table()? {
        let pair = place.list(2..=2)?;
        let first = pair[0].int(0..=MAX_TRAIT_ROWS)?;
        let ours = find_field(G::TRAITS, name, &pair[1])?;
        let Some(theirs) = numbers.get_mut(first..first + ours.width) else {
            return place.fail("this lies beyond `trait_rows`");
        };
        for (bit, number) in theirs.iter_mut().enumerate() {
            *number = Some(ours.offset + bit);
        }
    }
    Ok(numbers)
}
