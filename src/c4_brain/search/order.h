/* The order in which to try drops: a weighted sum of features. It never decides a score. */
#ifndef ORDER_H
#define ORDER_H

#include "children.h"
#include "lines.h"

enum { FEATURES = 16, LINE_FEATURES = 10, ROLES = 4, HALF_COLUMNS = (COLUMNS + 1) / 2 };

typedef struct {
    int column[HALF_COLUMNS], row[ROWS], feature[FEATURES];
} Weights;

#ifndef TUNABLE /* training/search/tune.c makes the weights writable */
#define TUNABLE static const
#endif

/* For each role: whether the mover needs a win, and whether an odd number of chips are down. */
TUNABLE Weights weights[ROLES] = {
#include "weights.inc"
};

INLINE int role_of(int chips, bool attacking) { return 2 * attacking + chips % 2; }

/* What the ranks of one position's drops have in common. */
typedef struct {
    const Weights *weights;
    Prospects mine, theirs;
    Cells my_rows; /* those that zugzwang tends to give the mover */
    Cells usable;  /* not above a threat of the other side's */
} Outlook;

INLINE Outlook outlook_of(const Position *p, int chips, bool attacking) {
    Cells my_rows = chips % 2 ? EVEN_ROWS : BOARD ^ EVEN_ROWS;
    return (Outlook){&weights[role_of(chips, attacking)], prospects_of(p->mine, p->filled, my_rows),
                     prospects_of(p->theirs, p->filled, BOARD ^ my_rows), my_rows,
                     under_lowest(p->their_threats << UP & BOARD)};
}

/* Higher is better. The column is in the low three bits, which also keeps ranks distinct. */
INLINE int rank_of(const Outlook *o, const Children *children, int column) {
    Cells drop = children->drop[column], made = children->threats[column];
    int cell = first_index(drop);
    Lines here = lines_through[cell], above = lines_through[cell + UP];
    Cells usable = made & o->usable;
    const int features[FEATURES] = {
        count(usable & o->my_rows),
        count(usable & ~o->my_rows),
        count(made ^ usable),
        count(made & drop << UP), /* a threat given away: it will be blocked at once */
        count(children->replies[column]),
        (usable & o->my_rows) != 0,
        count(here & o->mine.open),
        count(here & o->mine.started),
        count(here & o->theirs.open),
        count(here & o->theirs.started),
        count(here & o->theirs.halfway),
        count(above & o->mine.open),
        count(above & o->mine.promised),
        count(above & o->theirs.open),
        count(above & o->theirs.halfway),
        count(above & o->theirs.promised),
    };
    const Weights *w = o->weights;
    int merit = w->column[min(column, COLUMNS - 1 - column)] + w->row[cell % RIGHT];
#pragma GCC unroll 32
    for (int i = 0; i < FEATURES; i++) merit += w->feature[i] * features[i];
    return merit * 8 + column;
}

/* Fills `ranks` for a caller that has not worked out the children, and says how many. */
static inline int rank_drops(const Position *p, Cells drops, bool attacking, int ranks[]) {
    Children children;
    find_children(p, drops, &children);
    Outlook outlook = outlook_of(p, count(p->filled), attacking);
    int left = 0;
    for (int c = 0; c < COLUMNS; c++)
        if (children.drop[c]) ranks[left++] = rank_of(&outlook, &children, c);
    return left;
}

/* Removes the best of `left` ranks, leaving the others in front of it, and gives its column. */
INLINE int take_best(int ranks[], int left) {
    int best = ranks[left - 1];
    for (int i = 0; i < left - 1; i++) {
        int other = ranks[i];
        ranks[i] = min(other, best);
        best = max(other, best);
    }
    return best & 7;
}

#endif
