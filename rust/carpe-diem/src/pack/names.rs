//! The names that the rest of a pack may use: its kinds of feature, and its counts.

use std::ops::RangeInclusive;

use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::language::Vocabulary;
use meeplesim_core::pack::Pack;

use crate::model::counts::{Class, Count, Group};
use crate::model::goods::{GOODS, ONE_OF_GOODS};
use crate::model::kinds::{FEATURES, KINDS, Kind, NEW_BUILDINGS, VILLA, is_building};

/// The counts that every pack has beside its goods and features, with their key and their words.
#[rustfmt::skip]
const COUNTS: &[(Count, &str, &str, &str)] = &[
    (Count::Wares, "wares", "ware", "wares"),
    (Count::Chimneys, "chimneys", "chimney", "chimneys"),
    (Count::LargestVilla, "largest_villa", "chimney on the largest villa", "chimneys on the largest villa"),
    (Count::Tiles, "tiles", "placed tile", "placed tiles"),
    (Count::Stored, "stored", "stored tile", "stored tiles"),
    (Count::EmptyCells, "empty_cells", "empty cell", "empty cells"),
    (Count::FullRows, "full_rows", "full row", "full rows"),
    (Count::FullColumns, "full_columns", "full column", "full columns"),
    (Count::OpenSides, "open_sides", "open side", "open sides"),
    (Count::Banderoles, "banderoles", "covered banderole", "covered banderoles"),
    (Count::Goals, "goals", "met goal", "met goals"),
    (Count::Steps, "steps", "step on the track", "steps on the track"),
    (Count::TrackRank, "track_rank", "place down the track order", "places down the track order"),
    (Count::Score, "score", "VP", "VP"),
    (Count::Round, "round", "phase begun", "phases begun"),
    (Count::Size, "size", "tile in it", "tiles in it"),
    (Count::Neighbours, "neighbours", "tile beside it", "tiles beside it"),
];

/// The sizes by which completed features can be counted.
const MIN_SIZES: RangeInclusive<u8> = 2..=12;

pub const ONLY_BUILDINGS: &str = "a new feature can only be a building, with `building = true`. \
    New landscapes and dwellings are out of reach of a pack";

pub struct Names {
    /// By kind: its id, and what a sentence calls one.
    pub kinds: Vec<String>,
    pub nouns: Vec<String>,
    /// A player's counts.
    pub counts: Vocabulary<Count>,
    /// Those, and the counts that are about one feature or tile.
    pub with_subject: Vocabulary<Count>,
}

impl Names {
    /// New buildings follow the printed kinds, in pack order.
    pub fn read(pack: &Pack, feature_keys: &[&str]) -> Result<Self, Fault> {
        let section = pack.section("features")?;
        let mut kinds: Vec<String> = KINDS.map(str::to_owned).into();
        let mut nouns = kinds.clone();
        for component in pack.components("features", feature_keys, usize::MAX)? {
            let (id, field) = (component.id, &component.field);
            if KINDS[FEATURES].contains(&id) {
                continue;
            }
            if !field.flag("building")? {
                let allowed: Vec<&str> = kinds[VILLA..].iter().map(String::as_str).collect();
                return match section.only(&allowed) {
                    Err(slip) if slip.is_a_slip() => Err(slip),
                    _ => field.fail(ONLY_BUILDINGS),
                };
            }
            let most = NEW_BUILDINGS.len();
            let has_room = kinds.len() < NEW_BUILDINGS.end;
            field.ensure(has_room, format_args!("a pack has at most {most} new buildings"))?;
            let is_taken = vocabulary(&kinds, &nouns).has(id) || id.starts_with("beside_");
            field.ensure(
                !is_taken && !["grass", "points", "row", "column"].contains(&id),
                format_args!("`{id}` already means something in a pack; choose another id"),
            )?;
            let name = field.opt("name").map(|name| name.text()).transpose()?;
            nouns.push(name.map_or_else(|| id.replace('_', " "), str::to_owned));
            kinds.push(id.to_owned());
        }
        let mut with_subject = vocabulary(&kinds, &nouns);
        let counts = with_subject
            .set_local(|count| matches!(count, Count::Size | Count::Neighbours | Count::Beside(_)));
        Ok(Self { kinds, nouns, counts, with_subject })
    }

    /// The kind of the feature that a field names.
    pub fn feature(&self, field: &Field) -> Result<Kind, Fault> {
        Ok(VILLA + field.one_of(&self.kinds[VILLA..])?)
    }
}

fn vocabulary(kinds: &[String], nouns: &[String]) -> Vocabulary<Count> {
    let mut counts = Vocabulary::default();
    for (good, (key, singular)) in GOODS.into_iter().zip(ONE_OF_GOODS).enumerate() {
        counts.add(Count::Good(good), key, singular, key);
    }
    for (kind, (key, noun)) in kinds.iter().zip(nouns).enumerate().skip(VILLA) {
        counts.add(Count::Completed(kind), key, noun, &plural(noun));
        add_group(&mut counts, Group::Kind(kind), key, noun);
    }
    for class in Class::ALL {
        let (one, all) = (class.singular(), plural(class.singular()));
        counts.add(Count::All(class), &all, one, &all);
        add_group(&mut counts, Group::Class(class), &all, one);
        let (kind, kinds) = (format!("kind of {one}"), format!("kinds of {one}"));
        counts.add(Count::Different(class), &format!("different_{all}"), &kind, &kinds);
    }
    for &(count, key, singular, plural) in COUNTS {
        counts.add(count, key, singular, plural);
    }
    counts
}

/// The counts that a kind and a class have alike.
fn add_group(counts: &mut Vocabulary<Count>, group: Group, key: &str, noun: &str) {
    let [one, several] = ["tile", "tiles"].map(|tiles| format!("{noun} {tiles} beside it"));
    counts.add(Count::Beside(group), &format!("beside_{key}"), &one, &several);
    if !group.kinds().any(is_building) {
        for size in MIN_SIZES {
            let large = |noun: &str| format!("{noun} of {size} or more tiles");
            let key = format!("{key}_min_size_{size}");
            counts.add(Count::MinSize(group, size), &key, &large(noun), &large(&plural(noun)));
        }
    }
}

/// The usual English plural. A noun that ends in `s`, such as `baths`, stays as it is.
fn plural(noun: &str) -> String {
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    if let Some(stem) = noun.strip_suffix("man") {
        format!("{stem}men")
    } else if ends_with(&["y"]) && !ends_with(&["ay", "ey", "oy"]) {
        format!("{}ies", &noun[..noun.len() - 1])
    } else if ends_with(&["ch", "sh", "x", "us"]) {
        format!("{noun}es")
    } else if ends_with(&["s"]) {
        noun.to_owned()
    } else {
        format!("{noun}s")
    }
}
