//! Random expansions of Carpe Diem.

use serde_json::{Value as Json, json};

use super::{Changes, Dice};

const WARES: [&str; 4] = ["grapes", "fish", "chickens", "herbs"];
const GOODS: [&str; 6] = ["grapes", "fish", "chickens", "herbs", "coins", "bread"];
/// The more useful ones stand here twice.
const GAINS: [&str; 11] = [
    "grapes", "fish", "chickens", "herbs", "coins", "coins", "bread", "bread", "steps", "points",
    "points",
];
/// All but the buildings can be on the sides of a tile.
const ON_SIDES: [&str; 9] = [
    "villa",
    "vineyard",
    "pond",
    "farm",
    "garden",
    "merchant",
    "baker",
    "administrator",
    "craftsman",
];
const BUILDINGS: [&str; 3] = ["market", "bakery", "fountain"];
const NEW_BUILDINGS: [&str; 2] = ["temple", "theatre"];
/// Counts, each with the number that a player typically reaches.
const COUNTS: [(&str, i32); 19] = [
    ("wares", 3),
    ("coins", 2),
    ("bread", 2),
    ("landscapes", 4),
    ("dwellings", 4),
    ("buildings", 3),
    ("different_landscapes", 3),
    ("different_dwellings", 3),
    ("different_buildings", 2),
    ("villa_min_size_3", 1),
    ("landscapes_min_size_3", 1),
    ("chimneys", 9),
    ("largest_villa", 6),
    ("stored", 2),
    ("full_rows", 2),
    ("full_columns", 2),
    ("banderoles", 6),
    ("goals", 3),
    ("steps", 10),
];

struct Designer<'a> {
    dice: Dice<'a>,
    changes: Changes,
    features: Vec<&'static str>,
}

pub fn draw(dice: Dice) -> Changes {
    let features = [&ON_SIDES[..], &BUILDINGS].concat();
    let mut designer = Designer { dice, changes: Vec::new(), features };
    for building in NEW_BUILDINGS.into_iter().take(designer.dice.pick(&[0, 0, 1, 1, 2])) {
        designer.add_building(building);
    }
    for number in 0..designer.dice.between(3, 7) {
        let id = format!("new_{number}");
        match designer.dice.between(0, 11) {
            0..=2 => designer.add_card(&id),
            3..=5 => designer.add_fountain_card(&id),
            6..=8 => designer.add_ability(&id),
            9 => designer.add_tile(&id),
            10 => designer.edit_feature(),
            _ => designer.add_bonuses(),
        }
    }
    designer.changes
}

impl Designer<'_> {
    fn set(&mut self, key: String, value: Json) {
        self.changes.push((key, value));
    }

    fn feature(&mut self) -> &'static str {
        self.dice.pick(&self.features)
    }

    fn count(&mut self) -> (&'static str, i32) {
        if self.dice.one_in(4) { (self.feature(), 2) } else { self.dice.pick(&COUNTS) }
    }

    /// An amount that typically comes to about so much.
    fn amount(&mut self, typical: i32) -> Json {
        let (count, usual) = self.count();
        json!({"per": count, "times": (typical / usual).max(1), "every": (usual / typical).max(1)})
    }

    fn condition(&mut self) -> Json {
        let (count, usual) = self.count();
        if self.dice.one_in(3) {
            return json!({count: self.dice.pick(&["most", "no_fewer", "fewest"])});
        }
        json!({count: self.dice.between((usual + 1) / 2, usual + 1)})
    }

    fn reward(&mut self) -> Json {
        if self.dice.one_in(6) {
            return json!({self.dice.pick(&GAINS): self.amount(1)});
        }
        self.dice.table(&GAINS, [1, 2], 2)
    }

    fn add_building(&mut self, id: &'static str) {
        let (key, value) = match self.dice.between(0, 5) {
            0 => ("end_points", json!({"per": self.dice.pick(&["neighbours", "beside_villa"])})),
            1 => ("end_points", self.amount(3)),
            2 => ("acts_as", self.dice.pick(&["craftsman", "fountain"]).into()),
            _ => ("reward", self.reward()),
        };
        let copies = self.dice.between(3, 6);
        self.set(format!("features.{id}"), json!({"building": true, key: value}));
        self.set(format!("light_tiles.{id}"), json!({"building": id, "count": copies}));
        self.features.extend([id; 3]);
    }

    /// It has many copies, so that it is in most games.
    fn add_card(&mut self, id: &str) {
        let mut card = match self.dice.between(0, 7) {
            0 => json!({"pay": self.dice.table(&GOODS, [1, 2], 2)}),
            1 => json!({self.dice.pick(&["pay_different", "pay_same"]): self.dice.between(2, 3)}),
            2 => json!({"pay": {"wares": self.dice.between(2, 4)}}),
            3 | 4 => json!({"requires": self.condition()}),
            5 => json!({"own": {self.feature(): 1}, "pay": self.dice.table(&WARES, [1, 1], 1)}),
            _ => {
                let (count, usual) = self.count();
                json!({"own": {count: (usual + 1) / 2}})
            }
        };
        card["deck"] = self.dice.pick(&["a", "b", "c", "d"]).into();
        card["count"] = 6.into();
        card["reward"] = json!({"points": self.dice.between(2, 9)});
        match self.dice.between(0, 5) {
            0 => card["penalty"] = self.dice.between(0, 8).into(),
            1 => card["at_most"] = self.dice.between(1, 2).into(),
            2 => card["reward"] = self.reward(),
            _ => {}
        }
        self.set(format!("cards.{id}"), card);
    }

    fn add_fountain_card(&mut self, id: &str) {
        let points = self.dice.between(2, 10);
        let mut card = match self.dice.between(0, 2) {
            0 => json!({"feature": self.feature(), "points": points - 3}),
            1 => json!({"points": self.amount(points)}),
            _ => json!({"requires": self.condition(), "points": points}),
        };
        card["count"] = 4.into();
        self.set(format!("fountain_cards.{id}"), card);
    }

    fn add_ability(&mut self, id: &str) {
        let deeds = ["fare", "store", "banderole", "card", "penalty"];
        let moments = ["phase_start", "scoring_start", "phase_end"];
        let when = match self.dice.between(0, 8) {
            0..=2 => json!({"complete": self.feature()}),
            3 => json!({"complete": self.dice.pick(&["row", "column", "landscapes"])}),
            4 => json!({"after": self.dice.pick(&deeds)}),
            5 => json!({"reach": [self.dice.between(2, 7), self.dice.between(8, 14)]}),
            6 | 7 => json!({"at": self.dice.pick(&moments)}),
            _ => {
                let reward = json!({"points": self.amount(5)});
                let ability = json!({"when": {"at": "game_end"}, "reward": reward});
                return self.set(format!("rules.abilities.{id}"), ability);
            }
        };
        let mut ability = match self.dice.between(0, 7) {
            0 => json!({"lose": self.dice.table(&GOODS, [1, 2], 1)}),
            1 => json!({"steal": self.dice.table(&GOODS, [1, 1], 1)}),
            2 | 3 => {
                let once = self.dice.pick(&[json!(true), json!("game")]);
                let reward = json!({"points": self.dice.between(2, 7)});
                json!({"requires": self.condition(), "once": once, "reward": reward})
            }
            _ => json!({"reward": self.reward()}),
        };
        ability["when"] = when;
        if self.dice.one_in(3) {
            ability["seats"] = json!([self.dice.between(0, 1)]);
        }
        self.set(format!("rules.abilities.{id}"), ability);
    }

    fn add_tile(&mut self, id: &str) {
        let sides = format!("{} . . .", self.dice.pick(&ON_SIDES));
        let mut tile = json!({"sides": sides, "reward": self.reward(), "count": 4});
        match self.dice.between(0, 2) {
            0 => tile["cost"] = self.dice.table(&GOODS, [1, 1], 2),
            1 => tile["requires"] = self.condition(),
            _ => {}
        }
        self.set(format!("light_tiles.{id}"), tile);
    }

    fn edit_feature(&mut self) {
        let feature = self.feature();
        let (key, value) = match self.dice.one_in(3) {
            true => ("end_points", self.dice.between(-2, 3).into()),
            false => ("reward", self.reward()),
        };
        self.set(format!("features.{feature}.{key}"), value);
    }

    fn add_bonuses(&mut self) {
        for board in 1..=4 {
            let cell =
                format!("{}{}", self.dice.pick(&["a", "b", "e", "f"]), self.dice.between(1, 6));
            let bonus = self.dice.table(&GAINS, [1, 2], 2);
            self.set(format!("boards.board_{board}.bonuses"), json!({cell: bonus}));
        }
    }
}
