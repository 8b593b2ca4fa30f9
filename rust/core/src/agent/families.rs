//! How weights find their components, in any pack.
//!
//! An input may stand for one component, such as "the Tunnel is in my cave". Its bit is at the
//! component's place in the pack, which is quick to set. Its row of weights is put there once, when
//! weights meet a pack.
//!
//! A component is known by its *traits*, such as "costs at least 2 wood" or "digs", and each trait
//! has a row too. A component takes the row of its *model*, which is the most similar one that the
//! weights have learned. It adds the rows of the traits that the model lacks, and takes away those
//! of the traits that only the model has. So a name decides only between equally similar models.

use super::Learnable;
use super::fields::{BitField, WORD, words_of};
use crate::hot::bits::ones;

/// The most words that a game's traits may fill. No file depends on it.
const MAX_TRAIT_WORDS: usize = 7;

/// What a component does and costs, as the bits of [`Learnable::TRAITS`].
pub type Traits = [u64; MAX_TRAIT_WORDS];

/// A set of places in one family.
pub type Places = u128;

/// The components of one kind, each at the place of its bit.
pub type Family = Vec<ComponentTraits>;

/// A component, as the weights know it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComponentTraits {
    /// It is unique within its family.
    pub id: String,
    /// It has none if its bit is never on.
    pub traits: Traits,
}

/// How one row for a new pack is made from the rows for an old one.
pub struct Recipe {
    /// The row that is made.
    pub row: usize,
    /// The row of its model, if it has one.
    pub old_row: Option<usize>,
    /// The rows of the traits that it has gained and lost, with the signs 1 and -1.
    pub trait_rows: Vec<(usize, i16)>,
}

impl Recipe {
    /// The rows whose sum is the new row, each with its sign.
    pub fn terms(&self) -> impl Iterator<Item = (usize, i16)> {
        self.old_row.map(|row| (row, 1)).into_iter().chain(self.trait_rows.iter().copied())
    }
}

/// The number of rows that each family's field has for the traits.
pub const fn trait_rows<G: Learnable>() -> usize {
    const { assert!(words_of(G::TRAITS) <= MAX_TRAIT_WORDS) };
    words_of(G::TRAITS) * WORD
}

/// The number of rows in a bank: one for each input, and then those of the traits.
pub fn row_count<G: Learnable>() -> usize {
    G::WORDS * WORD + family_fields::<G>().count() * trait_rows::<G>()
}

/// A field that has a bit for each component of a family.
pub struct FamilyField {
    pub field: BitField,
    pub family: usize,
    /// The row of the first trait. Each such field has rows of its own for all traits.
    pub first_trait_row: usize,
}

pub fn family_fields<G: Learnable>() -> impl Iterator<Item = FamilyField> {
    let with_family = G::FIELDS.iter().filter_map(|&field| Some((field, field.family?)));
    with_family.enumerate().map(|(rank, (field, family))| FamilyField {
        field,
        family,
        first_trait_row: G::WORDS * WORD + rank * trait_rows::<G>(),
    })
}

/// The recipe of every row that stands for a component of the `new` pack.
pub fn recipes<G: Learnable>(old: &[Family], new: &[Family]) -> Vec<Recipe> {
    let mut recipes = Vec::new();
    for FamilyField { field, family, first_trait_row } in family_fields::<G>() {
        for (place, component) in new[family].iter().enumerate() {
            let old_place = model_of(&old[family], &new[family], place);
            let old_traits = old_place.map_or(Traits::default(), |place| old[family][place].traits);
            let gained = only_in(component.traits, old_traits).map(|number| (number, 1));
            let lost = only_in(old_traits, component.traits).map(|number| (number, -1));
            let to_row = |(number, sign)| (first_trait_row + number, sign);
            recipes.push(Recipe {
                row: field.offset + place,
                old_row: old_place.map(|place| field.offset + place),
                trait_rows: gained.chain(lost).map(to_row).collect(),
            });
        }
    }
    recipes
}

/// The components of the `new` family that are new, changed, or were unfamiliar in the `old` one.
pub fn unfamiliar_places(old: &Family, was_unfamiliar: Places, new: &Family) -> Places {
    let mut unfamiliar = 0;
    for (place, component) in new.iter().enumerate() {
        let has_learned_twin = model_of(old, new, place).is_some_and(|model| {
            old[model].traits == component.traits && was_unfamiliar >> model & 1 == 0
        });
        let is_familiar = has_learned_twin || component.traits == Traits::default();
        unfamiliar |= Places::from(!is_familiar) << place;
    }
    unfamiliar
}

/// The inputs that stand for these components, in every field of their families.
pub fn unfamiliar_inputs<G: Learnable>(unfamiliar: &[Places]) -> impl Iterator<Item = usize> {
    family_fields::<G>().flat_map(move |FamilyField { field, family, .. }| {
        let places = (0..field.width).filter(move |place| unfamiliar[family] >> place & 1 != 0);
        places.map(move |place| field.offset + place)
    })
}

/// Makes those components familiar that have a bit on in `seen`, in any field of their family.
pub fn mark_as_learned<G: Learnable>(unfamiliar: &mut [Places], seen: &[u64]) {
    for FamilyField { field, family, .. } in family_fields::<G>() {
        for place in 0..field.width {
            let input = field.offset + place;
            let was_seen = seen[input / WORD] >> (input % WORD) & 1;
            unfamiliar[family] &= !(Places::from(was_seen) << place);
        }
    }
}

/// The place in the `old` family of the model for the component at this place of the `new` one.
/// There is none if starting from nothing takes fewer rows.
fn model_of(old: &Family, new: &Family, place: usize) -> Option<usize> {
    let ComponentTraits { id, traits } = &new[place];
    let distances: Vec<u32> = old.iter().map(|each| distance(each.traits, *traits)).collect();
    let from_nothing = distance(Traits::default(), *traits);
    let least = distances.iter().copied().min().filter(|&least| least < from_nothing)?;
    let nearest: Vec<usize> = (0..old.len()).filter(|&each| distances[each] == least).collect();

    // Components with equal traits that were all renamed keep their order.
    let earlier_twins = new[..place].iter().filter(|each| each.traits == *traits).count();
    let namesake = nearest.iter().find(|&&each| old[each].id == *id);
    Some(*namesake.unwrap_or(&nearest[earlier_twins % nearest.len()]))
}

/// The number of traits that only one of the two has.
fn distance(these: Traits, others: Traits) -> u32 {
    these.iter().zip(others).map(|(word, other)| (word ^ other).count_ones()).sum()
}

/// The numbers of the traits that `these` have and the `others` lack.
pub fn only_in(these: Traits, others: Traits) -> impl Iterator<Item = usize> {
    (0..MAX_TRAIT_WORDS)
        .flat_map(move |word| ones(these[word] & !others[word]).map(move |bit| word * WORD + bit))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn family(components: &[(&str, u64)]) -> Family {
        let component = |&(id, bits): &(&str, u64)| {
            let mut traits = Traits::default();
            traits[0] = bits;
            ComponentTraits { id: id.to_owned(), traits }
        };
        components.iter().map(component).collect()
    }

    fn models(new: &[(&str, u64)]) -> Vec<Option<usize>> {
        let old = family(&[("shelf", 0b0111), ("twin", 0b1111_0001), ("other twin", 0b1111_0001)]);
        (0..new.len()).map(|place| model_of(&old, &family(new), place)).collect()
    }

    #[test]
    fn what_a_component_does_counts_for_more_than_its_name() {
        assert_eq!(models(&[("twin", 0b0111), ("shelf", 0b1111_0011)]), [Some(0), Some(1)]);
    }

    #[test]
    fn a_name_and_then_the_order_decide_between_equal_models() {
        assert_eq!(models(&[("other twin", 0b1111_0001)]), [Some(2)]);
        assert_eq!(models(&[("a", 0b1111_0001), ("b", 0b1111_0001)]), [Some(1), Some(2)]);
    }

    #[test]
    fn a_component_that_is_like_no_other_has_no_model() {
        assert_eq!(models(&[("shelf", 1 << 20), ("idle", 0)]), [None, None]);
    }
}
