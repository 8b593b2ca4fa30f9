//! The facts that the pictures are drawn from. Python declares the same fields as `TypedDict`s.
//!
//! What a component means comes from the compiled game. A picture also echoes how the designer
//! wrote it, such as the order of the goods in a price. Only the pack still knows that, so the
//! functions here take the `written` pack too.

use meeplesim_core::Seat;
use meeplesim_core::game::picture::Pictured;
use meeplesim_core::pack::Pack;
use serde_json::{Value as Json, json};

use crate::CaveVsCave;
use crate::model::abilities::{Ability, Holder, Trigger, Working};
use crate::model::components::{ENTRANCE_ID, GoldCondition, Room, Tile};
use crate::model::effects::{Amounts, Effect, Extras, ONE_PLUS_ONE, Parts, Task};
use crate::model::goods::{Good, Goods};
use crate::model::grid::{CAVERN, SIDES};
use crate::model::shapes::WallPattern;
use crate::model::tables::SET_UP;
use crate::rules::cave::Cave;
use crate::rules::state::State;

impl Pictured for CaveVsCave {
    fn pack_facts(&self, pack: &Pack) -> Json {
        Facts { game: self, written: &pack.to_json() }.of_pack()
    }

    /// Both players know the same, so the viewer does not matter.
    fn position_facts(&self, state: &State, _viewer: Seat) -> Json {
        let player = |seat: Seat| {
            let cave = &state.caves[seat];
            json!({"score": self.score(state, seat), "cells": cells(self, cave)})
        };
        let piled = self.lookup.accumulating_tiles.iter().map(|number| {
            let tile = &self.tiles[number];
            (&tile.id, goods(self, tile.accumulate.saturating_mul(state.wide.piled[number])))
        });
        json!({
            "rounds": self.rounds.len(),
            "turns_in_round": usize::from(state.turns) * self.players,
            "players": (0..self.players).map(player).collect::<Json>(),
            "piled": piled.collect::<Json>(),
        })
    }
}

/// Each cell of a cave, with the additional cavern last. It names no face-down room.
fn cells(game: &CaveVsCave, cave: &Cave) -> Json {
    let board = &game.board;
    let furnished = cave.furnished_cells(game);
    let facts = |cell: usize| {
        let columns = board.grid.columns();
        let place = json!({"row": cell / columns, "column": cell % columns});
        let has_bonus = (cave.face_down & board.bonus_cells).contains(cell);
        json!({
            "name": board.grid.cell_name(cell).to_string(),
            "place": (cell != CAVERN).then_some(place),
            "walls": cave.walls_for_rooms(game).0.map(|walled| walled.contains(cell)),
            "face_down": cave.face_down.contains(cell),
            "bonus": has_bonus.then(|| goods(game, board.bonuses[cell].goods)),
            "room": furnished.contains(cell).then(|| game.room_id(cave.contents[cell])),
        })
    };
    cave.cells(game).iter().map(facts).collect()
}

fn goods(game: &CaveVsCave, goods: Goods) -> Json {
    goods.kinds().iter().map(|good| (&game.goods[good].id, goods.get(good))).collect()
}

struct Facts<'a> {
    game: &'a CaveVsCave,
    written: &'a Json,
}

impl Facts<'_> {
    fn of_pack(&self) -> Json {
        let game = self.game;
        let has_cavern = !game.cavern_faces.is_empty();
        let good = |(number, good): (usize, &Good)| {
            let cap = game.start_caps.get(number);
            (good.id.clone(), json!({"cap": cap, "points": good.points, "every": good.every}))
        };
        let of_rules = game.abilities.iter().filter(|it| it.is_of_the_rules());
        let round_parts = game.round_parts.iter().map(|part| {
            (&part.id, json!({"round": part.round + 1, "part": self.of_parts(part.alternatives)}))
        });
        let arrivals = game.arrivals().map(|(_, wave)| {
            let cells = wave.cells.iter().map(|cell| game.board.grid.cell_name(cell).to_string());
            (&wave.id, json!({"round": wave.round + 1, "cells": cells.collect::<Json>()}))
        });
        let steps = game.parts.iter().chain(&game.choices).filter(|it| !it.is_stand_in());
        json!({
            "board": self.of_board(),
            "cavern_faces": has_cavern.then_some(&self.written["cavern"]["faces"]),
            "goods": game.goods.iter().enumerate().map(good).collect::<Json>(),
            "tiles": game.tiles.iter().map(|it| (&it.id, self.of_tile(it))).collect::<Json>(),
            "rooms": game.rooms.iter().map(|it| (&it.id, self.of_room(it))).collect::<Json>(),
            "abilities": of_rules.map(|it| self.of_ability(it)).collect::<Json>(),
            "round_parts": round_parts.collect::<Json>(),
            "arrivals": arrivals.collect::<Json>(),
            "steps": steps.map(|it| (&it.names.step, self.of_effect(it))).collect::<Json>(),
        })
    }

    /// What the pack has under a dotted key, such as `tiles.masonry.parts[1].wood`.
    fn at(&self, key: &str) -> &Json {
        key.split(['.', '[']).fold(self.written, |value, step| match step.strip_suffix(']') {
            Some(place) => &value[place.parse().unwrap_or(usize::MAX)],
            None => &value[step],
        })
    }

    /// The board's size is that of its written rows, even where they end in signs for no cell.
    fn of_board(&self) -> Json {
        let game = self.game;
        let written = self.at("cave.rows");
        let list = written.get(format!("{}p", game.players)).unwrap_or(written);
        let rows = || list.as_array().into_iter().flatten().filter_map(Json::as_str);
        let mut whole_cave = game.starting_cave;
        for (number, wave) in game.arrivals() {
            whole_cave.add_cells(wave);
            whole_cave.cover(game.face_down_cells_of(number));
        }
        json!({
            "rows": rows().count(),
            "columns": rows().map(|signs| signs.trim_end().len()).max(),
            "cells": cells(game, &whole_cave),
        })
    }

    fn of_tile(&self, tile: &Tile) -> Json {
        let all = &self.game.parts;
        let firsts = tile.parts.iter().filter(|&part| all[part].same_part.lowest() == part);
        let has_condition = tile.gold_condition != GoldCondition::None;
        json!({
            "stage": tile.stage,
            "solo": self.written["tiles"][&tile.id]["solo"],
            "condition": has_condition.then_some(GoldCondition::NAMES[tile.gold_condition as usize]),
            "requires": tile.requires.in_words(),
            "accumulate": goods(self.game, tile.accumulate),
            "parts": firsts.map(|part| self.of_parts(all[part].same_part)).collect::<Json>(),
        })
    }

    fn of_parts(&self, parts: Parts) -> Json {
        parts.iter().map(|part| self.of_effect(&self.game.parts[part])).collect()
    }

    fn of_room(&self, room: &Room) -> Json {
        let game = self.game;
        let written = match room.id.as_str() {
            ENTRANCE_ID => &self.written[ENTRANCE_ID],
            id => &self.written["rooms"][id],
        };
        let walls = |pattern| json!({"text": written["walls"], "sides": sides(pattern)});
        let number = game.rooms.iter().position(|other| other.id == room.id).unwrap_or(0);
        let tags = game.tags.iter().filter(|tag| tag.rooms.contains(number));
        let choices = room.choices.iter().map(|choice| self.of_effect(&game.choices[choice]));
        let abilities = room.abilities.iter().map(|it| self.of_ability(&game.abilities[it]));
        json!({
            "blue": room.blue,
            "start": room.start,
            "points": room.points,
            "cost": written["cost"],
            "walls": room.pattern.map(walls),
            "copies": room.copies,
            "arrives": (room.wave != SET_UP).then(|| game.waves[room.wave].round + 1),
            "tags": tags.map(|tag| tag.id.as_str()).collect::<Json>(),
            "requires": room.requires.in_words(),
            "end_points": (!room.end_points.is_zero()).then(|| room.end_points.in_words("VP")),
            "discount": goods(game, room.discount),
            "raise_caps": goods(game, room.raise_caps),
            "ignores_walls": room.ignores_walls,
            "choices": choices.collect::<Json>(),
            "abilities": abilities.collect::<Json>(),
        })
    }

    fn of_ability(&self, ability: &Ability) -> Json {
        let written = self.at(&ability.key);
        let (effect, extra_rooms) = match &ability.working {
            Working::ByItself(effect) => (self.of_effect(effect), 0),
            Working::AddsPart(part) => (self.of_effect(&self.game.parts[part.lowest()]), 0),
            Working::ExtraRooms(extra) => (Json::Null, *extra),
        };
        let mut when = written["when"].clone();
        if let Trigger::RoundStart(rounds) | Trigger::RoundEnd(rounds) = ability.trigger
            && let Some(listed) = when.get_mut("rounds")
        {
            *listed = rounds.iter().map(|round| round + 1).collect();
        }
        let seats = match ability.holder {
            Holder::Seats(seats) if seats.contains(&false) => seats.iter().position(|&has| has),
            _ => None,
        };
        json!({
            "key": ability.key,
            "when": when,
            "seat": seats,
            "is_optional": !ability.added_part().is_empty(),
            "effect": effect,
            "extra_rooms": extra_rooms,
        })
    }

    fn of_effect(&self, effect: &Effect) -> Json {
        let written = self.at(&effect.names.key);
        let ids = self.game.good_ids(effect.gain.goods.kinds());
        let gains = written["gain"].as_object().into_iter().flatten();
        let fixed = gains.filter_map(|(id, _)| {
            let good = self.game.goods.iter().position(|good| good.id == *id)?;
            ids.contains(&id.as_str()).then(|| (id, effect.gain.goods.get(good)))
        });
        let no_extras = Extras::default();
        let extras = effect.extras().unwrap_or(&no_extras);
        json!({
            "requires": extras.requires.in_words(),
            "once": extras.once.map(|once| if once.is_shared { "game" } else { "player" }),
            "pay": written["pay"],
            "lose": self.in_words(&extras.lose),
            "borrows": extras.borrows,
            "pay_different": effect.pay_different,
            "gain": fixed.collect::<Json>(),
            "counted_gain": self.in_words(&extras.gain),
            "limit": written["limit"],
            "top_up": written["top_up"],
            "steal": self.in_words(&extras.steal),
            "start_player": extras.start_player,
            "opponent_gains": self.in_words(&extras.opponent_gains),
            "repeat": effect.repeat(),
            "task": task_facts(effect.task),
        })
    }

    /// A phrase for each amount, such as "1 gold for each room".
    fn in_words(&self, amounts: &Amounts) -> Vec<String> {
        let goods = amounts.goods.iter().map(|(good, amount)| {
            amount.in_words(&self.game.goods[*good].noun(amount.typical(|_| 1)))
        });
        let points = (!amounts.points.is_zero()).then(|| amounts.points.in_words("VP"));
        goods.chain(points).collect()
    }
}

/// What a pattern asks of each side, clockwise from the north.
fn sides(pattern: WallPattern) -> [&'static str; SIDES] {
    std::array::from_fn(|side| {
        if pattern.required.contains(side) {
            "required"
        } else if pattern.forbidden.contains(side) {
            "forbidden"
        } else {
            "optional"
        }
    })
}

fn task_facts(task: Task) -> Json {
    let (kind, times) = match task {
        Task::None => return Json::Null,
        Task::Dig { times, .. } => ("dig", times),
        Task::Build => ("build", 1),
        Task::Raze => ("raze", 1),
        Task::Furnish => ("furnish", 1),
        Task::Use { rooms, .. } => ("use", rooms),
    };
    json!({
        "kind": kind,
        "times": times,
        "through_walls": matches!(task, Task::Dig { through_walls: true, .. }),
        "one_plus_one": matches!(task, Task::Use { size: ONE_PLUS_ONE, .. }),
    })
}
