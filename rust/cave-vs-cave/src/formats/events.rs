//! What studies record and ban. They number the components in one row: the rooms, then the tiles.

use meeplesim_core::Seat;
use meeplesim_core::game::study::{self, Earning, Role, Studied};

use super::earnings;
use crate::CaveVsCave;
use crate::model::components::{Component, ROCK, Rooms};
use crate::model::steps::{Move, Step};
use crate::rules::state::{Due, State};

impl CaveVsCave {
    #[inline(always)]
    fn study_number(&self, component: Component) -> usize {
        match component {
            Component::Room(room) => room,
            Component::Tile(tile) => self.rooms.len() + tile,
        }
    }

    fn studied_component(&self, number: usize) -> Component {
        match number.checked_sub(self.rooms.len()) {
            Some(tile) => Component::Tile(tile),
            None => Component::Room(number),
        }
    }

    /// Whether a deal leaves some rooms in the box. Only a solo game draws from a pile.
    fn leaves_rooms_out(&self) -> bool {
        (0..self.waves.len()).any(|wave| {
            let cells = self.players * self.face_down_cells_of(wave).iter().count();
            let has_a_pile = self.waves[wave].face_down.in_play() > cells;
            self.hides_start_rooms(wave) || (has_a_pile && !self.is_solo())
        })
    }

    /// The rooms that can turn up in a newly dealt game.
    fn rooms_of_the_deal(&self, state: &State) -> Rooms {
        let mut dealt: Vec<u8> = Vec::new();
        for cave in &state.caves[..self.players] {
            dealt.extend(cave.contents);
        }
        for (wave, _) in self.arrivals() {
            dealt.extend(state.start_rooms_of(wave).top_first().take(self.most_start_rooms()));
        }
        if self.is_solo() {
            for wave in 0..self.waves.len() {
                dealt.extend(state.pile_of(wave).items());
            }
        }
        let mut rooms = state.display;
        for room in dealt.into_iter().filter(|&room| room != ROCK) {
            rooms.insert(room.into());
        }
        rooms & self.rooms_in_play()
    }
}

impl Studied for CaveVsCave {
    fn yields(&self) -> Vec<String> {
        self.goods.iter().map(|good| good.id.clone()).collect()
    }

    fn components(&self) -> Vec<study::Component> {
        let in_play = self.rooms_in_play();
        let rooms = self.rooms.iter().enumerate().map(|(number, room)| {
            study::Component::new("rooms", &room.id, in_play.contains(number), Role::Chosen)
        });
        let tiles = self.tiles.iter();
        let tiles =
            tiles.map(|tile| study::Component::new("tiles", &tile.id, tile.in_play, Role::Chosen));
        rooms.chain(tiles).collect()
    }

    #[inline(always)]
    fn round(&self, state: &State) -> u8 {
        state.round
    }

    fn dealt(&self, state: &State, mut visit: impl FnMut(Option<Seat>, usize)) {
        if self.leaves_rooms_out() {
            for room in self.rooms_of_the_deal(state).iter() {
                visit(None, self.study_number(Component::Room(room)));
            }
        }
        // The first round has turned up its tile already.
        let later_rounds = self.rounds.len() - 1;
        if state.tile_stack.len() > later_rounds {
            let to_come = state.tile_stack.top_first().take(later_rounds).map(usize::from);
            for tile in state.face_up.iter().chain(to_come) {
                visit(None, self.study_number(Component::Tile(tile)));
            }
        }
    }

    /// A room is on offer while it lies in the display, even if the player cannot pay for it.
    #[inline(always)]
    fn offers(&self, state: &State, mut visit: impl FnMut(usize)) {
        if state.due == Due::Take {
            for tile in self.takeable_tiles(state).iter() {
                visit(self.study_number(Component::Tile(tile)));
            }
        }
        if matches!(state.due, Due::Take | Due::Furnish) {
            for room in self.display_for(state, state.seat()).iter() {
                visit(self.study_number(Component::Room(room)));
            }
        }
    }

    #[inline(always)]
    fn picks(&self, _: &State, packed: Move, mut visit: impl FnMut(usize)) {
        match self.step_of(packed) {
            Step::Take { tile } => visit(self.study_number(Component::Tile(tile))),
            Step::Furnish { room } => visit(self.study_number(Component::Room(room))),
            _ => {}
        }
    }

    fn earnings(
        &self,
        before: &State,
        packed: Move,
        after: &State,
        mut visit: impl FnMut(Seat, usize, Earning),
    ) {
        earnings::visit_all(
            self,
            before,
            self.step_of(packed),
            after,
            &mut |seat, component, earning| {
                visit(seat, self.study_number(component), earning);
            },
        );
    }

    fn clear_bans(&mut self) {
        self.allow_everything();
    }

    fn ban(&mut self, seat: Seat, component: usize) {
        self.ban_component(seat, self.studied_component(component));
    }
}
