//! The rules, and an index that leads from each to its function and its test.
//!
//! Functions are in this folder, and tests in `tests/games/carpe_diem/`. `state.rs` holds a
//! position, `moves.rs` says which steps are legal in it, and `play.rs` plays one. The amounts
//! named here are those of the built-in `pack.toml`, and another pack can change them.
//!
//! Cells, cards and the like come as sets, which [`meeplesim_core::bit_set`] declares. `a.meets(b)`
//! says that two share a member, and `a.when(condition)` is `a` or else the empty set.
//! `below(length, index)` is just `index`, in a form that needs no bounds check.
//!
//! Translations name things differently. Here a player's figure, the patrician, is their *meeple*,
//! and meadow is *grass*. *Wares* are what landscapes give, and *goods* are wares, coins and bread.
//!
//! # Rules
//!
//! | Rule | Function | Test |
//! |---|---|---|
//! | Set-up: each player gets a board, four frame parts and a space | `setup.rs`: `deal_boards`, `deal_frame_parts`, `place_meeples` | `test_rules.py`: `test_set_up_lays_out_the_table` |
//! | Set-up: dark tiles form the side row | `setup.rs`: `lay_out_side_row` | `test_rules.py`: `test_set_up_lays_out_the_table` |
//! | Set-up: scoring cards from four decks form the grid | `setup.rs`: `lay_out_scoring_cards` | `test_rules.py`: `test_set_up_lays_out_the_table` |
//! | Set-up: the last player's disc starts on top | `track.rs`: `at_the_start` | `test_rules.py`: `test_set_up_lays_out_the_table` |
//! | Four phases of seven rounds, and each phase the next seat starts | `play.rs`: `begin_phase`, `end_turn`, `end_scoring_turn` | `test_rules.py`: `test_four_phases_deal_new_tiles_and_pass_the_start_on` |
//! | Each space gets four tiles at the start of a phase | `ring.rs`: `deal_tiles` | `test_rules.py`: `test_four_phases_deal_new_tiles_and_pass_the_start_on` |
//! | A meeple moves along a line to a neighbouring space, and on over empty ones | `movement.rs`: `spaces_without_bread`, `move_and_take` | `test_rules.py`: `test_a_meeple_reaches_the_nearest_tiles_in_each_direction` |
//! | One bread moves a meeple to any space | `movement.rs`: `tiles_to_take`, `fare` | `test_rules.py`: `test_bread_reaches_any_space_and_is_spent_only_where_needed` |
//! | With two or three players, a space is cleared early | `ring.rs`: `take` | `test_rules.py`: `test_a_space_is_cleared_after_as_many_takes_as_there_are_players` |
//! | A tile may always be stored | `placing.rs`: `placements_or_storing`, `store` | `test_rules.py`: `test_a_tile_can_always_be_stored` |
//! | The first tile goes on the shovel | `placing.rs`: `lay_out_board` | `test_rules.py`: `test_the_first_tile_goes_on_the_shovel_even_after_storing` |
//! | Every later tile shares a side with a placed one | `placing.rs`: `extend_frontier` | `test_rules.py`: `test_a_later_tile_shares_a_side_with_a_placed_one` |
//! | Edge matching: every side must match the side it touches | `placing.rs`: `matching_placements` | `test_rules.py`: `test_every_side_must_match_the_side_that_it_touches` |
//! | The frame counts as grass | `placing.rs`: `lay_out_board` | `test_rules.py`: `test_the_frame_counts_as_grass` |
//! | Covering a banderole moves the disc | `placing.rs`: `cover_banderole` | `test_rules.py`: `test_covering_a_banderole_moves_the_disc` |
//! | A disc that moves goes on top | `track.rs`: `advance_disc` | `test_rules.py`: `test_a_disc_that_moves_goes_on_top` |
//! | A feature is complete when none of its sides is open | `features.rs`: `completed_feature`, `follow_feature` | `test_rules.py`: `test_a_feature_is_complete_when_no_side_is_open` |
//! | A landscape gives one ware fewer than it has tiles | `rewards.rs`: `times_rewarded` | `test_rules.py`: `test_a_landscape_gives_a_ware_for_each_tile_after_the_first` |
//! | A merchant turns all wares into coins, and adds one | `rewards.rs`: `trade_with_merchant` | `test_rules.py`: `test_a_merchant_turns_wares_into_coins_and_adds_one` |
//! | A baker gives bread, and an administrator moves the disc | `rewards.rs`: `complete`, `give_reward` | `test_rules.py`: `test_a_baker_gives_bread_and_an_administrator_moves_the_disc` |
//! | A craftsman takes a tile from the side row, which can chain | `rewards.rs`: `continue_turn`, `take_from_side_row` | `test_rules.py`: `test_a_merchant_waits_for_a_chain_of_three_craftsmen` |
//! | A market gives a coin, and a bakery a bread | `rewards.rs`: `complete`, `give_reward` | `test_rules.py`: `test_a_market_gives_a_coin_and_a_bakery_a_bread` |
//! | A fountain draws two cards, and any one card goes under the deck | `fountains.rs`: `draw_fountain_cards`, `cards_to_return`, `return_fountain_card` | `test_rules.py`: `test_a_fountain_draws_two_cards_and_any_one_goes_under_the_deck` |
//! | After each phase, players score in track order | `play.rs`: `begin_scoring` | `test_rules.py`: `test_players_score_in_track_order` |
//! | A player takes a free spot, which stays blocked | `cards.rs`: `take_spot` | `test_rules.py`: `test_a_spot_stays_blocked_for_the_rest_of_the_game` |
//! | The two cards are settled in either order, and the first can pay the second | `cards.rs`: `take_spot`, `pay_and_settle` | `test_rules.py`: `test_what_the_first_card_gives_can_pay_the_second` |
//! | A red card asks for wares, and a coin stands for any ware | `cards.rs`: `payable_sets`, `coins_needed` | `test_rules.py`: `test_wares_coins_and_bread_pay_one_card_three_times` |
//! | A green card counts completed features, and all chimneys | `cards.rs`: `owned_sets` | `test_rules.py`: `test_a_green_card_counts_no_unfinished_feature`, `test_chimneys_count_on_unfinished_villas_and_on_both_cards` |
//! | The reward is given once for each full set | `cards.rs`: `settle_card` | `test_rules.py`: `test_a_green_card_pays_for_each_full_set` |
//! | Three bread count as one set, on either colour | `cards.rs`: `largest_payment`, `pay` | `test_rules.py`: `test_wares_coins_and_bread_pay_one_card_three_times`, `test_bread_sets_are_added_to_owned_sets` |
//! | A card with no set costs four points | `cards.rs`: `settle_card` | `test_rules.py`: `test_a_card_without_a_set_costs_four_points_and_no_wares` |
//! | Start points go by seat | `scoring.rs`: `points_of` | `test_rules.py`: `test_set_up_lays_out_the_table` |
//! | A completed villa scores by its chimneys | `scoring.rs`: `points_for_villa` | `test_rules.py`: `test_only_completed_villas_score` |
//! | Two leftovers are a point, and a disc scores its space | `scoring.rs`: `leftover_points`, `points_of` | `test_rules.py`: `test_two_leftovers_are_a_point_and_so_is_each_space_of_the_track` |
//! | A fountain card scores each completed feature of its kind | `fountains.rs`: `fountain_points` | `test_rules.py`: `test_a_fountain_card_scores_each_completed_feature_of_its_kind` |
//! | A frame goal scores once if its line cuts a completed feature of its kind | `goals.rs`: `frame_points`, `is_met`, `lines_cutting` | `test_rules.py`: `test_a_goal_needs_a_completed_feature_and_scores_once`, `test_a_line_through_a_row_cuts_a_feature_with_a_tile_there` |
//! | A goal's line is counted clockwise along its side | `goals.rs`: `half_cells_from_edge` | `test_rules.py`: `test_goal_lines_count_clockwise` |
//! | A tie goes to the last in track order | `scoring.rs`: `winner` | `test_rules.py`: `test_a_tie_goes_to_the_last_in_track_order` |
//!
//! # Rulings
//!
//! These settle what the rulebook leaves open. `docs/carpe-diem.md` gives each in full.
//!
//! | Ruling | Function | Test |
//! |---|---|---|
//! | Ruling 1: paying is voluntary, and wares go before coins | `cards.rs`: `largest_payment`, `pay_wares` | `test_rules.py`: `test_paying_is_voluntary_and_spends_wares_before_coins` |
//! | Ruling 1: bread adds to owned sets, and a reward cannot pay for its own card | `cards.rs`: `settle_card`, `pay_and_settle` | `test_rules.py`: `test_bread_sets_are_added_to_owned_sets`, `test_a_reward_cannot_pay_for_its_own_card` |
//! | Ruling 2: points can go below zero | `cards.rs`: `settle_card` | `test_rules.py`: `test_a_score_can_go_below_zero` |
//! | Ruling 3: the track ends at 20, where a disc keeps its place | `track.rs`: `advance_disc` | `test_rules.py`: `test_a_disc_at_the_end_of_the_track_keeps_its_place` |
//! | Ruling 3: the order of a scoring is fixed when it begins | `play.rs`: `begin_scoring` | `test_rules.py`: `test_the_order_of_a_scoring_is_fixed_when_it_begins` |
//! | Ruling 4: each craftsman must take a tile, and may store it | `rewards.rs`: `continue_turn` | `test_rules.py`: `test_a_craftsman_must_take_a_tile_if_there_is_one_and_may_store_it`, `test_two_craftsmen_completed_at_once_take_two_tiles` |
//! | Ruling 5: other rewards come first, then craftsmen, then merchants | `rewards.rs`: `complete_features_at` | `test_rules.py`: `test_a_merchant_waits_for_a_chain_of_three_craftsmen` |
//! | Ruling 6: only the mix of tiles limits a landscape | `features.rs`: `follow_feature` | `test_rules.py`: `test_a_landscape_can_have_five_tiles_if_the_pack_has_them` |
//! | Ruling 7: one feature can meet several goals | `goals.rs`: `is_met` | `test_rules.py`: `test_one_feature_can_meet_several_goals` |
//! | Ruling 8: the first placed tile goes on the shovel, whatever was stored | `placing.rs`: `lay_out_board` | `test_rules.py`: `test_the_first_tile_goes_on_the_shovel_even_after_storing` |
//! | Ruling 9: bread is not spent on a space that is free to reach | `movement.rs`: `fare` | `test_rules.py`: `test_bread_reaches_any_space_and_is_spent_only_where_needed` |
//! | Ruling 10: fountain cards are private, and undealt tiles are unknown | `hidden.rs`: `unseen_slots` | `test_rules.py`: `test_fountain_cards_are_known_to_their_player_alone`, `test_nobody_knows_the_order_of_undealt_tiles` |
//! | Ruling 11: rotations that look the same are one move | `placing.rs`: `in_distinct_rotations` | `test_rules.py`: `test_choices_that_look_the_same_are_one_move` |
//! | Ruling 11: equal tiles on a space are one move | `ring.rs`: `distinct_tiles` | `test_rules.py`: `test_choices_that_look_the_same_are_one_move` |
//! | Ruling 11: equal tiles in the side row are one move | `rewards.rs`: `side_row_choices` | `test_rules.py`: `test_choices_that_look_the_same_are_one_move` |
//! | Ruling 11: equal fountain cards are one move | `fountains.rs`: `cards_to_return` | `test_rules.py`: `test_choices_that_look_the_same_are_one_move` |
//! | Ruling 12: the second printing forbids turning back at an empty space | `movement.rs`: `spaces_without_bread` | `test_rules.py`: `test_only_the_first_printing_turns_back_at_an_empty_space` |
//!
//! # Beyond the printed game
//!
//! `extended/` has the rules for amounts, conditions and abilities. `docs/carpe-diem.md` gives them
//! in full, and `test_language.py` and `test_recipes.py` test them.

mod bans;
mod cards;
pub mod extended;
pub mod features;
pub mod fountains;
pub mod goals;
pub mod hidden;
pub mod limits;
pub mod movement;
mod moves;
pub mod placing;
mod play;
pub mod rewards;
pub mod ring;
pub mod scoring;
mod setup;
pub mod state;
pub mod track;
