//! The names of the traits. Stored weights depend on them.

meeplesim_core::bit_fields! {
    /// Every component has this, so that a new one is not taken for none.
    EXISTS: 1;
    /// For each printed good, the `LEVELS` of `traits.rs` that the amount reaches.
    PAYS: 24;
    GAINS: 24;
    /// A gauge of the gold beyond 3 that it gives.
    MUCH_GOLD: 6;
    IS_FREE: 1;
    IS_LIMITED: 1;
    PAYS_DIFFERENT: 3;
    PAYS_PER_TURN: 1;
    BUILDS: 1;
    RAZES: 1;
    FURNISHES: 1;

    /// Gauges of what it brings on balance, by a rough reckoning, and of what it loses.
    WORTH: 16;
    LOSS: 4;
    DIGS: 3;
    DIGS_THROUGH_WALLS: 1;
    USES: 4;
    /// A gauge of the alternatives or choices that it has.
    OPTIONS: 4;
    HAS_CONDITION: 1;
    IS_BLUE: 1;
    /// What sets a room's abilities off. A gain and a deed have a bit for each kind.
    ADDS_PART: 1;
    ENLARGES_USES: 2;
    REWARDS_GAIN: 6;
    REWARDS_DEED: 4;
    /// The shapes of cell that a room fits.
    SHAPES: 6;
    /// A gauge of the goods that a room costs in all.
    WHOLE_COST: 9;

    COSTS: 24;
    /// Gauges of a room's points above and below zero, at the scale of the built-in pack.
    POINTS: 24;
    MINUS_POINTS: 4;

    /// Gauges of the new goods, all together, that it is paid with, gives and costs.
    PAYS_NEW_GOODS: 4;
    GAINS_NEW_GOODS: 4;
    COSTS_NEW_GOODS: 4;
    /// Gauges of the points that an effect usually gives and takes.
    GAINS_POINTS: 6;
    LOSES_POINTS: 3;
    /// Gauges of the goods that the opponent usually loses and gains.
    STEALS: 3;
    GIVES_OPPONENT: 3;
    DEPENDS_ON_COUNTS: 1;
    TAKES_START: 1;
    LOSES_GOODS: 3;
    IS_ALLOWED_ONCE: 1;
    BORROWS: 1;
    IGNORES_WALLS: 1;
    REPEATS: 2;
    ACCUMULATES: 3;
    SCORES_AT_END: 1;
    DISCOUNTS: 3;
    RAISES_CAPS: 1;
    /// What else sets a room's abilities off.
    REWARDS_NEW_GOOD: 1;
    REWARDS_TAKING: 1;
    REWARDS_PART: 1;
    WORKS_ONCE: 1;
    WORKS_IN_ROUNDS: 1;
    WAITS_FOR_OPPONENT: 1;

    /// The sorts of count that it goes by, or is. See `sort_of` in `traits.rs`.
    COUNTS: 16;
    HAS_TAG: 1;
    /// Gauges of the half points that it gives once when it is furnished, and in each round.
    GIFT: 8;
    INCOME: 6;
    UPKEEP: 3;
    /// For a level of a count: which it is, and whether it is one of a lead.
    LEVEL: meeplesim_core::agent::LEVELS.len();
    IS_LEAD: 1;
    /// For a level of a good: a gauge of the rooms and effects that are paid with it.
    DEMAND: 4;
}
