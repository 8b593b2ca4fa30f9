//! New and changed rooms.

use serde_json::{Value as Json, json};

use super::{Designer, TAG};

const WALL_PATTERNS: [&str; 10] =
    ["R---", "R--O", "RO-O", "R--R", "-R-R", "RO-R", "RR-R", "RROR", "RRRR", "OOOO"];

impl Designer<'_> {
    pub(super) fn tag_rooms(&mut self) {
        for _ in 0..4 {
            let id = self.printed("rooms", |_| true);
            self.set(format!("rooms.{id}.tags"), json!([TAG]));
        }
    }

    pub(super) fn edit_rooms(&mut self) {
        for _ in 0..self.dice.between(1, 6) {
            let id = self.printed("rooms", |_| true);
            let printed = &self.pack["rooms"][&id];
            let (key, value) = match self.dice.between(0, 6) {
                0 | 1 => {
                    let points = printed["points"].as_i64().unwrap_or(0) as i32;
                    ("points", (points + self.dice.between(-4, 6)).into())
                }
                2 => ("cost", self.goods([0, 2], 4)),
                3 | 4 if printed["effect"].is_object() && printed["when"].is_null() => {
                    ("effect", self.room_effect())
                }
                5 if self.is_wide => ("count", 2.into()),
                _ if self.dice.one_in(2) => ("walls", self.dice.pick(&WALL_PATTERNS).into()),
                _ => ("enabled", false.into()),
            };
            self.set(format!("rooms.{id}.{key}"), value);
        }
    }

    pub(super) fn add_rooms(&mut self) {
        for number in 0..self.dice.between(1, 8) {
            let room = self.room();
            self.set(format!("rooms.new_{number}"), room);
        }
    }

    fn room(&mut self) -> Json {
        let mut room = json!({
            "cost": self.goods([1, 2], 4),
            "points": self.dice.between(-1, 5) + self.dice.between(0, 5),
            "walls": self.dice.pick(&WALL_PATTERNS),
            "start": self.dice.one_in(3),
        });
        if self.dice.one_in(10) {
            room["cost"] = json!({});
        }
        if self.is_wide && self.dice.one_in(2) {
            self.add_lasting_power(&mut room);
            if !self.dice.one_in(4) {
                return room;
            }
        }
        if self.dice.one_in(5) {
            let ability = self.ability();
            room["color"] = "blue".into();
            room["when"] = ability["when"].clone();
            room["effect"] = ability["effect"].clone();
        } else if self.dice.one_in(5) {
            room["choices"] = json!({"first": self.room_effect(), "second": self.room_effect()});
        } else {
            room["effect"] = self.room_effect();
        }
        room
    }

    fn add_lasting_power(&mut self, room: &mut Json) {
        let at =
            |moment: &str, effect| json!({"power": {"when": {"at": moment}, "effect": effect}});
        let (key, value) = match self.dice.between(0, 13) {
            0..=3 => {
                room["points"] = self.dice.between(0, 4).into();
                ("end_points", self.amount(true))
            }
            4 | 5 => {
                let moment = self.dice.pick(&["round_start", "round_end"]);
                ("abilities", at(moment, self.gift(1)))
            }
            6 => ("abilities", at("furnished", self.gift(4))),
            7 => ("abilities", at("furnished", self.part())),
            8 => ("discount", self.dice.table(&["wood", "stone", "gold"], [1, 2], 2)),
            9 => ("raise_caps", json!({self.good(): self.dice.between(3, 9)})),
            10 => ("ignore_walls", true.into()),
            11 => {
                room["tags"] = json!([TAG]);
                ("count", self.dice.between(1, 3).into())
            }
            _ => {
                room["points"] = self.dice.between(5, 13).into();
                ("requires", self.condition())
            }
        };
        room[key] = value;
    }
}
