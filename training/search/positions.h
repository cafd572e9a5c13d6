/* The positions that the move orders are tuned on. */
#ifndef POSITIONS_H
#define POSITIONS_H

#include <stdlib.h>

#include "c4search.h"
#include "order.h"

/* Random safe drops. In half the games each is the better of two, as a player's might be. */
static Position random_position(int chips) {
    Position p = {0};
    for (long tries = 1 + lrand48() % 2; count(p.filled) < chips;) {
        int ranks[COLUMNS], left = rank_drops(&p, safe_drops(p.filled, p.their_threats), 0, ranks);
        int best = INT32_MIN;
        for (int i = 0; i < tries; i++) best = max(best, ranks[lrand48() % left]);
        p = after_drop(&p, playable(p.filled) & column_cells(take_best(&best, 1)));
        if (!safe_drops(p.filled, p.their_threats)) p = (Position){0};
    }
    return p;
}

static double nodes_for(Solver *solver, const Position *p, uint64_t limit) {
    C4Bounds bounds;
    c4_forget(solver);
    c4_begin(solver, -1);
    c4_limit_nodes(solver, limit);
    c4_solve(solver, p->mine, p->theirs, -MAX_SCORE, MAX_SCORE, &bounds);
    return (double)c4_nodes(solver);
}

#endif
