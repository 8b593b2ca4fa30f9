//! The names that a pack brings of its own, goods and tags, and the reading of what uses them.

use std::cell::RefCell;

use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::language::Vocabulary;
use meeplesim_core::pack::{Component, POINTS, Pack, check_id};

use crate::model::components::{MAX_COPIES, MAX_TAGS, Rooms, Tag};
use crate::model::counts::{Count, Sort};
use crate::model::goods::{GOLD, Good, Goods, MAX_AMOUNT, MAX_GOODS, PRINTED};
use crate::width::needs_wide;

/// The cap of a new good, unless `rules.caps` gives one.
const USUAL_CAP: u8 = 9;
/// This stands beside the goods in a gain.
pub const POINTS_KEY: &str = "points";

/// What reading any component needs to know of the whole pack.
pub struct Terms {
    pub players: usize,
    pub goods: Vec<Good>,
    pub tags: Vec<Tag>,
    pub start_caps: Goods,
    pub highest_caps: Goods,
    /// The counts that may stand on a room, and those that may stand anywhere.
    pub room_counts: Vocabulary<Count>,
    pub counts: Vocabulary<Count>,
    /// The dotted key of each effect with `once` that has been read.
    pub once_keys: RefCell<Vec<String>>,
}

impl Terms {
    pub fn read(
        pack: &Pack,
        rules: &Field,
        rooms: &[Component],
        players: usize,
    ) -> Result<Self, Fault> {
        let mut counts = Vocabulary::default();
        for (count, [key, singular, plural]) in Count::FIXED {
            counts.add(count, key, singular, plural);
        }
        let goods = read_goods_section(pack, &mut counts)?;
        let tags = read_tags(rooms, &mut counts)?;
        let mut terms = Self {
            players,
            goods,
            tags,
            start_caps: Goods::NONE,
            highest_caps: Goods::NONE,
            counts: counts.set_local(Count::is_of_neighbours),
            once_keys: RefCell::default(),
            room_counts: counts,
        };
        terms.start_caps = terms.read_caps(&rules.get("caps")?)?;
        terms.highest_caps = terms.start_caps;
        for Component { field, .. } in rooms {
            let raise = terms.goods_under(field, "raise_caps")?.saturating_mul(read_copies(field)?);
            terms.highest_caps = terms.highest_caps.saturating_add(raise);
        }
        Ok(terms)
    }

    pub fn good_ids(&self) -> Vec<&str> {
        self.goods.iter().map(|good| good.id.as_str()).collect()
    }

    /// Reads a table such as `{ wood = 2, gold = 1 }`.
    pub fn read_goods(&self, field: &Field) -> Result<Goods, Fault> {
        let mut goods = Goods::NONE;
        for (good, amount) in field.keyed(&self.good_ids())? {
            goods = goods.with(good, amount.int(0..=MAX_AMOUNT)?);
        }
        Ok(goods)
    }

    /// Reads such a table under an optional key.
    pub fn goods_under(&self, table: &Field, key: &str) -> Result<Goods, Fault> {
        table.opt(key).map_or(Ok(Goods::NONE), |goods| self.read_goods(&goods))
    }

    /// Unlike other tables of goods, the caps must name all six printed ones.
    fn read_caps(&self, field: &Field) -> Result<Goods, Fault> {
        let mut caps = self.read_goods(field)?;
        for good in PRINTED {
            field.get(good)?;
        }
        for (number, good) in self.goods.iter().enumerate() {
            if field.opt(&good.id).is_none() {
                caps = caps.with(number, USUAL_CAP);
            }
        }
        Ok(caps)
    }
}

/// The pack's entries under `goods`, unread. They may be about printed goods too.
pub fn good_entries(pack: &Pack) -> Result<Vec<Component<'_>>, Fault> {
    pack.components("goods", &["points", "every"], MAX_GOODS)
}

pub fn read_copies(room: &Field) -> Result<u8, Fault> {
    room.int_or("count", 1..=MAX_COPIES, 1)
}

/// The printed goods, and then the new ones. Each becomes one of the `counts`.
fn read_goods_section(pack: &Pack, counts: &mut Vocabulary<Count>) -> Result<Vec<Good>, Fault> {
    let printed = |(number, id): (usize, &&str)| Good {
        id: (*id).to_owned(),
        points: (number == GOLD).into(),
        every: 1,
    };
    let mut goods: Vec<Good> = PRINTED.iter().enumerate().map(printed).collect();
    for Component { id, field, .. } in good_entries(pack)? {
        needs_wide(&field)?;
        let number = PRINTED.iter().position(|&known| known == id).unwrap_or(goods.len());
        if number == goods.len() {
            field
                .ensure(number < MAX_GOODS, format_args!("a pack has at most {MAX_GOODS} goods"))?;
            ensure_free(id, &field, counts)?;
            goods.push(Good { id: id.to_owned(), points: 0, every: 1 });
        }
        let good = &mut goods[number];
        good.points = field.int_or("points", POINTS, good.points)?;
        good.every = field.int_or("every", 1..=MAX_AMOUNT, 1)?;
    }
    for (number, good) in goods.iter().enumerate() {
        counts.add(Count::Good(number), &good.id, &good.noun(1), &good.noun(2));
    }
    Ok(goods)
}

/// Every word that some room has among its `tags`. Each becomes one of the `counts`.
fn read_tags(rooms: &[Component], counts: &mut Vocabulary<Count>) -> Result<Vec<Tag>, Fault> {
    let mut tags: Vec<Tag> = Vec::new();
    // The entrance comes before the pack's rooms.
    for (number, room) in (1..).zip(rooms) {
        let Some(list) = room.field.opt("tags") else { continue };
        for field in list.one_or_list(0..=MAX_TAGS)? {
            let id = field.text()?;
            let place = tags.iter().position(|tag| tag.id == id).unwrap_or(tags.len());
            if place == tags.len() {
                field
                    .ensure(place < MAX_TAGS, format_args!("a pack has at most {MAX_TAGS} tags"))?;
                check_id(id, &field)?;
                let beside = format!("beside_{id}");
                ensure_free(id, &field, counts)?;
                ensure_free(&beside, &field, counts)?;
                let noun = id.replace('_', " ");
                counts.add(
                    Count::Tag(place),
                    id,
                    &format!("{noun} room"),
                    &format!("{noun} rooms"),
                );
                let [one, many] = ["room", "rooms"].map(|it| format!("{noun} {it} beside it"));
                counts.add(Count::Neighbours(Sort::Tag(place)), &beside, &one, &many);
                tags.push(Tag { id: id.to_owned(), rooms: Rooms::EMPTY });
            }
            tags[place].rooms.insert(number);
        }
    }
    Ok(tags)
}

fn ensure_free(id: &str, field: &Field, counts: &Vocabulary<Count>) -> Result<(), Fault> {
    field.ensure(
        !counts.has(id) && id != POINTS_KEY,
        format_args!("`{id}` already names something that can be counted; choose another word"),
    )
}
