//! Random expansions of Cave vs Cave. Some keep to the printed game's words, and most do not.

mod effects;
mod rooms;

use serde_json::{Value as Json, json};

use super::{Changes, Dice};

const PRINTED_GOODS: [&str; 6] = ["wood", "stone", "emmer", "flax", "food", "gold"];
const NEW_GOODS: [&str; 3] = ["ale", "iron", "pelt"];
const TAG: &str = "guild";

pub struct Expansion {
    pub changes: Changes,
    /// Whether it may use words that the printed game has no need of.
    pub is_wide: bool,
}

struct Designer<'a> {
    /// The built-in pack.
    pack: &'a Json,
    dice: Dice<'a>,
    changes: Changes,
    is_wide: bool,
    /// The goods to draw from. A new good stands here twice, so that it comes up more often.
    goods: Vec<&'static str>,
}

pub fn draw<'a>(pack: &'a Json, mut dice: Dice<'a>) -> Expansion {
    let is_wide = dice.between(1, 5) > 2;
    let mut designer =
        Designer { pack, dice, changes: Vec::new(), is_wide, goods: PRINTED_GOODS.to_vec() };
    if is_wide {
        designer.add_goods();
        designer.tag_rooms();
    }
    designer.edit_rooms();
    designer.add_rooms();
    if designer.dice.one_in(2) {
        designer.edit_tile();
    }
    if designer.dice.one_in(6) {
        designer.edit_number();
    }
    if is_wide && designer.dice.one_in(3) {
        designer.add_house_rule();
    }
    Expansion { changes: designer.changes, is_wide }
}

impl Designer<'_> {
    fn set(&mut self, key: impl Into<String>, value: impl Into<Json>) {
        self.changes.push((key.into(), value.into()));
    }

    fn goods(&mut self, kinds: [i32; 2], largest: i32) -> Json {
        self.dice.table(&self.goods, kinds, largest)
    }

    fn good(&mut self) -> &'static str {
        self.dice.pick(&self.goods)
    }

    /// The id of a printed room or tile that passes a test.
    fn printed(&mut self, section: &str, test: impl Fn(&Json) -> bool) -> String {
        let all = self.pack[section].as_object().into_iter().flatten();
        let ids: Vec<_> = all.filter(|(_, it)| test(it)).map(|(id, _)| id).collect();
        self.dice.pick(&ids).clone()
    }

    /// The entrance gives each new good, so that all which asks for it is within reach.
    fn add_goods(&mut self) {
        let count = self.dice.pick(&[0, 0, 0, 1, 1, 2, 3]);
        for good in NEW_GOODS.into_iter().take(count) {
            let points = self.dice.pick(&[0, 0, 1, 1, 2]);
            let every = if points == 0 { 1 } else { points + self.dice.between(0, 1) };
            self.set(format!("goods.{good}"), json!({"points": points, "every": every}));
            self.set(format!("cave_entrance.choices.{good}"), json!({"gain": {good: 1}}));
            if self.dice.one_in(3) {
                self.set(format!("rules.caps.{good}"), 19);
            }
            self.goods.extend([good; 2]);
        }
    }

    fn edit_tile(&mut self) {
        let count = self.dice.between(1, 3);
        let parts: Json = (0..count).map(|part| json!({format!("p{part}"): self.part()})).collect();
        if self.dice.one_in(3) {
            // The start tiles stay, since a game without digging or furnishing teaches little.
            let id = self.printed("tiles", |tile| tile["stage"] != 1);
            return self.set(format!("tiles.{id}.parts"), parts);
        }
        let mut tile = json!({"stage": self.dice.pick(&[1, 1, 2, 3]), "parts": parts});
        if self.is_wide && self.dice.one_in(2) {
            tile["accumulate"] = self.goods([1, 2], 2);
            tile["parts"] = json!([parts[0]]);
        }
        if self.is_wide && self.dice.one_in(4) {
            tile["requires"] = self.condition();
        }
        self.set("tiles.novelty", tile);
    }

    fn edit_number(&mut self) {
        let good = self.dice.pick(&PRINTED_GOODS);
        let (key, number) = match self.dice.between(0, 2) {
            0 => (format!("rules.start_goods.{good}"), self.dice.between(0, 4)),
            1 => ("rules.walls".to_owned(), self.dice.between(2, 10)),
            _ => (format!("rules.caps.{good}"), 30),
        };
        self.set(key, number);
    }

    fn add_house_rule(&mut self) {
        match self.dice.between(0, 7) {
            0 | 1 => {
                let mut ability = self.ability();
                ability["seats"] = json!([self.dice.between(0, 1)]);
                self.set("rules.abilities.power", ability);
            }
            2 => {
                let ability = self.ability();
                self.set("rules.abilities.custom", ability);
            }
            3 => {
                let food = self.dice.between(1, 3);
                let points = json!([-food, {"per": "food", "at_most": food}]);
                let effect = json!({"lose": {"food": food}, "gain": {"points": points}});
                let when = json!({"at": "round_end", "rounds": [self.dice.between(2, 4), 6]});
                self.set("rules.abilities.feeding", json!({"when": when, "effect": effect}));
            }
            4 => {
                let prize = json!({"points": self.dice.between(2, 5)});
                let goal = json!({"rooms": self.dice.between(3, 7)});
                let effect = json!({"requires": goal, "once": "game", "gain": prize});
                let when = json!({"after": "furnish"});
                self.set("rules.abilities.race", json!({"when": when, "effect": effect}));
            }
            5 | 6 => {
                let part =
                    json!({"round": self.dice.between(2, 6), "part": {"extra": self.part()}});
                self.set("rules.round_parts.bonus", part);
            }
            _ => self.lengthen_game(),
        }
    }

    fn lengthen_game(&mut self) {
        let more = vec![json!(4); self.dice.between(1, 2) as usize];
        for players in ["1p", "2p"] {
            let turns = self.pack["rules"]["turns"][players].as_array().into_iter().flatten();
            self.set(
                format!("rules.turns.{players}"),
                turns.chain(&more).cloned().collect::<Json>(),
            );
        }
    }
}
