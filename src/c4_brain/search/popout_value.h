/* PopOut: what a quiet position seems to be worth, as a weighted sum of each side's features. */
#ifndef POPOUT_VALUE_H
#define POPOUT_VALUE_H

#include "popout.h"

enum { TRAITS = 24 };
enum { ODDS_UNIT = 256 }; /* a value is the logarithm of the mover's odds, in these parts */

#ifndef POPOUT_TUNABLE /* training/search/tune_popout.c makes the weights writable */
#define POPOUT_TUNABLE static const
#endif

/* By whether an odd number of chips are down; for an empty board and for a full one; and for the
 * mover's traits and then the other side's. */
POPOUT_TUNABLE int16_t trait_weights[2][2][2 * TRAITS] = {
#include "popout_weights.inc"
};

typedef struct {
    Cells chips;
    Cells columns; /* those that it may pop */
    Cells gaps;    /* cells, empty or not, where one more chip of its own would make four */
    Cells threats; /* cells where a drop would */
    Cells pops;    /* gaps that a pop of their column would fill, whoever made it */
} Side;

INLINE Side side_of(Cells chips, Cells filled) {
    Cells gaps =
        (gaps_along(chips, RIGHT) | gaps_along(chips, RISING) | gaps_along(chips, FALLING)) & BOARD;
    Cells on_top = chips << 1 & chips << 2 & chips << 3 & BOARD;
    return (Side){chips, (chips & BOTTOM) * 0x3f, gaps, (gaps | on_top) & ~filled, gaps & chips >> UP};
}

INLINE bool can_win(const Side *side, Cells filled) {
    return (side->threats & playable(filled)) | (side->pops & side->columns);
}

/* The bottom cells of the side's pops that do not hand the other side a four. */
INLINE Cells safe_pops(const Side *side, const Side *other) {
    return side->chips & BOTTOM & ~whole_columns(other->pops);
}

/* The lines along one direction that hold at least two of `chips` and none of `others`. */
INLINE int half_lines(Cells chips, Cells others, int step) {
    Cells either = chips | chips >> step, both = chips & chips >> step;
    Cells two = both | both >> 2 * step | (either & either >> 2 * step);
    return count(two & four_starts(BOARD & ~others, step));
}

INLINE void find_traits(const Side *side, const Side *other, int16_t traits[TRAITS]) {
    Cells chips = side->chips, free = BOARD & ~other->chips;
    Cells centre = column_cells(3), inner = column_cells(2) | column_cells(4);
    Cells outer = column_cells(1) | column_cells(5);
    Cells usable = side->threats & under_lowest(other->threats << UP & BOARD);
    Cells blocked = side->gaps & other->chips, pops = safe_pops(side, other);
    const int found[TRAITS] = {
        1,
        count(usable & EVEN_ROWS),
        count(usable & ~EVEN_ROWS),
        count(side->threats ^ usable),
        count(usable & usable >> UP),
        count(usable & side->columns), /* a pop can change whose turn it is there */
        usable != 0,
        count(blocked & side->columns), /* pops can bring another chip into these */
        count(blocked & side->columns & chips >> 2 * UP),
        count(blocked & other->columns),
        half_lines(chips, other->chips, RIGHT),
        half_lines(chips, other->chips, RISING) + half_lines(chips, other->chips, FALLING),
        count(four_starts(free, RIGHT)),
        count(four_starts(free, RISING)) + count(four_starts(free, FALLING)),
        count(pops), /* each is a move in hand when every drop is bad */
        count(pops & chips >> UP),
        count(side->columns & BOTTOM & centre),
        count(side->columns & BOTTOM & inner),
        count(side->columns & BOTTOM & outer),
        count(chips & centre),
        count(chips & inner),
        count(chips & outer),
        count(chips & side->columns),
        count(chips & (chips >> RIGHT | chips >> RISING | chips >> FALLING)),
    };
    for (int i = 0; i < TRAITS; i++) traits[i] = (int16_t)found[i];
}

/* For the side to move. Whole numbers only, so that every machine chooses the same move. */
INLINE int static_value(const Side *mover, const Side *other) {
    int16_t traits[2 * TRAITS];
    find_traits(mover, other, traits);
    find_traits(other, mover, traits + TRAITS);
    int chips = count(mover->chips | other->chips), early = 0, late = 0;
    for (int i = 0; i < 2 * TRAITS; i++) {
        early += trait_weights[chips % 2][0][i] * traits[i];
        late += trait_weights[chips % 2][1][i] * traits[i];
    }
    return (early * (CELLS - chips) + late * chips) / CELLS;
}

#endif
