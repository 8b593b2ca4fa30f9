//! Effects and abilities, and their amounts and conditions.

use serde_json::{Value as Json, json};

use super::{Designer, TAG};

const DEEDS: [&str; 4] = ["dig", "build", "raze", "furnish"];
/// The counts that stay small, and those that grow large.
const SMALL_COUNTS: [&str; 5] = ["walls", "blue_rooms", "empty_cells", "turns", TAG];
const LARGE_COUNTS: [&str; 5] = ["rooms", "orange_rooms", "round", "face_down_cells", "gold"];

impl Designer<'_> {
    pub(super) fn room_effect(&mut self) -> Json {
        if self.is_wide && self.dice.one_in(2) {
            return self.wide_effect();
        }
        match self.dice.between(0, 10) {
            0 => json!({"top_up": self.goods([1, 3], 4)}),
            1 => {
                let task = self.dice.pick(&["dig", "build", "furnish"]);
                json!({"pay": self.goods([0, 1], 2), task: 1})
            }
            2..=4 => json!({"gain": self.goods([1, 2], 3)}),
            5..=7 => {
                json!({"pay": self.goods([1, 2], 3), "gain": {"gold": self.dice.between(1, 5)}})
            }
            8 => json!({"pay_different": self.dice.between(2, 3), "gain": self.goods([1, 2], 3)}),
            _ => json!({"pay": self.goods([1, 2], 2), "gain": self.goods([1, 3], 4)}),
        }
    }

    fn wide_effect(&mut self) -> Json {
        let points = self.dice.between(1, 4);
        match self.dice.between(0, 10) {
            0 | 1 => json!({"pay": self.goods([1, 2], 3), "gain": {"points": points}}),
            2 => {
                let repeat = self.dice.between(2, 4);
                json!({"pay": self.goods([1, 1], 2), "gain": self.goods([1, 1], 2), "repeat": repeat})
            }
            3 | 4 => {
                json!({"pay": self.goods([0, 1], 2), "gain": {self.good(): self.amount(false)}})
            }
            5 => json!({"steal": self.goods([1, 2], 2)}),
            6 => {
                json!({"once": self.dice.pick(&[json!(true), json!("game")]), "gain": {"points": 2 * points}})
            }
            7 => json!({"requires": self.condition(), "gain": self.goods([1, 2], 3)}),
            8 => {
                let downside = self.dice.pick(&["lose", "opponent_gains"]);
                json!({"gain": self.goods([1, 2], 4), downside: self.goods([1, 1], 2)})
            }
            9 => json!({"start_player": true, "gain": self.goods([1, 1], 2)}),
            _ if self.dice.one_in(2) => json!({"use": 1, "of": "opponent"}),
            _ => json!({"pay": self.goods([0, 1], 1), "use": 2}),
        }
    }

    /// One alternative of a tile's part.
    pub(super) fn part(&mut self) -> Json {
        if self.is_wide && self.dice.one_in(4) {
            return self.wide_effect();
        }
        let fee = json!({"food": self.dice.between(0, 3)});
        match self.dice.between(0, 9) {
            0 => json!({"pay": fee, "furnish": 1}),
            1 => json!({"pay": fee, "dig": self.dice.between(1, 2)}),
            2 => json!({self.dice.pick(&["dig", "build"]): 1}),
            3 | 4 => json!({"use": self.dice.pick(&[1, 1, 2, 3])}),
            5 | 6 => json!({"pay": self.goods([1, 1], 3), "gain": self.goods([1, 2], 4)}),
            _ => json!({"gain": self.goods([1, 2], 3)}),
        }
    }

    /// An effect that needs no decision, and gives up to so much of something.
    pub(super) fn gift(&mut self, largest: i32) -> Json {
        match self.dice.between(0, 7) {
            0 if self.is_wide => json!({"gain": {"points": self.dice.between(1, largest)}}),
            1 if self.is_wide => json!({"steal": self.goods([1, 1], largest)}),
            _ => json!({"gain": self.goods([1, 2], largest)}),
        }
    }

    pub(super) fn ability(&mut self) -> Json {
        let start_tile = self.printed("tiles", |tile| tile["stage"] == 1);
        let (mut when, effect) = match self.dice.between(0, 6) {
            0 | 1 => (json!({"after": self.dice.pick(&DEEDS)}), self.gift(2)),
            2 => (json!({"gain": self.good()}), json!({"gain": self.goods([1, 1], 1)})),
            3 => (json!({"use": [1]}), self.gift(2)),
            4 => (json!({"use": [1, 2, 3]}), json!({"extra_rooms": 1})),
            5 if self.is_wide => (json!({"part": self.dice.pick(&DEEDS)}), self.gift(2)),
            _ => (json!({"take": start_tile}), self.gift(2)),
        };
        if self.is_wide && when["use"].is_null() && self.dice.one_in(4) {
            when["by"] = self.dice.pick(&["opponent", "anyone"]).into();
        }
        json!({"when": when, "effect": effect})
    }

    /// Only a room's `end_points` may count its neighbours here.
    pub(super) fn amount(&mut self, has_neighbours: bool) -> Json {
        let times = self.dice.between(1, 3);
        match self.dice.between(0, 4) {
            0 if has_neighbours => json!({"per": "neighbours", "times": times}),
            0..=2 => {
                json!({"per": self.dice.pick(&SMALL_COUNTS), "times": times, "at_most": 4 * times})
            }
            3 => json!({"per": self.dice.pick(&LARGE_COUNTS), "every": times, "at_most": 8}),
            _ => json!({"per": self.good(), "every": times, "at_most": 9}),
        }
    }

    pub(super) fn condition(&mut self) -> Json {
        let comparison = self.dice.pick(&["most", "no_fewer", "fewest"]);
        match self.dice.between(0, 4) {
            0 => json!({self.dice.pick(&["gold", "rooms", "walls", "food"]): comparison}),
            1 => json!({self.good(): self.dice.between(2, 5)}),
            2 => json!({self.dice.pick(&LARGE_COUNTS): self.dice.between(3, 6)}),
            _ => json!({self.dice.pick(&SMALL_COUNTS): self.dice.between(1, 3)}),
        }
    }
}
