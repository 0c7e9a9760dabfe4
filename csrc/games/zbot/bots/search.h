/* What the parts of the Z-Bot search share. */
#ifndef GG_GAMES_ZBOT_BOTS_SEARCH_H
#define GG_GAMES_ZBOT_BOTS_SEARCH_H

#include "games/common/game.h"
#include "games/zbot/bots/forecast.h"
#include "games/zbot/bots/route.h"
#include "games/zbot/lead.h"
#include "grid/stream.h"

typedef struct {
    route_finder routes;
    timetables times;
} zbot_tables;

/* Proofs and trees use the arena by turns. */
typedef struct {
    gg_bot *bot;
    zbot_tables *tables;
    gg_stream *stream;
    bot_budget budget;
} zbot_search;

/* After so many turns with no score, the estimates are leading nowhere; a route always arrives. */
GG_INLINE bool has_stalled(const gg_zbot *game) {
    enum { STALLED_TURNS = 8 };
    return game->idle >= STALLED_TURNS * game->players;
}

/* With no idle limit, a bot that loses by moving would wait for ever. */
GG_INLINE bool gives_up_standoff(const gg_zbot *game) {
    enum { LONGEST_STANDOFF = 100 };
    return !game->idle_limit && game->idle >= LONGEST_STANDOFF * game->players;
}

/* ---- setup.c: shading and placing ---- */

/* These draw one of `squares`: any, or one of those that are farthest from every point. */
int gg_random_square(gg_bitboard squares, gg_stream *stream);
int gg_remotest_square(gg_bitboard squares, gg_bitboard points, gg_stream *stream);

enum { MOST_PICK_CANDIDATES = 64 };

typedef struct {
    int action, lead;
} pick_candidate;

/* How good an action is for the mover. It may think until `until` of the budget is used. */
typedef int pick_judge(void *context, const gg_zbot *game, int action, unsigned until);

void gg_sort_best_first(pick_candidate *candidates, int count);

/* Brings the best to the front by successive halving: each stage has an equal share of the budget,
 * and drops the worse half. */
void gg_halve_candidates(const bot_budget *budget, const gg_zbot *game, pick_candidate *candidates,
                         int count, pick_judge *judge, void *context);

int gg_greedy_pick(const gg_zbot *game, gg_stream *stream);
void gg_search_pick(zbot_search *search, const gg_zbot *game, gg_zbot_advice *advice);

/* ---- tree.c: estimates ---- */

typedef struct {
    int16_t leads[GG_MAX_PLAYERS]; /* as forecast, or as the best steer from here has them */
    uint32_t visits;
    uint32_t children; /* how far on the first lies, or 0 */
    uint8_t child_count, steer;
} zbot_node;

/* Grows a tree from a race, with `steers` as the first moves, for `most_nodes` or until `until` of
 * the budget is used. Returns the root. */
const zbot_node *gg_grow_tree(zbot_search *search, const gg_zbot *game, unsigned steers,
                              uint32_t most_nodes, unsigned until);

/* The child, among those of `steers`, that is best for the mover; NULL if there is none. */
const zbot_node *gg_best_child(const zbot_node *parent, int mover, unsigned steers);

/* ---- proof.c: exact results ---- */

typedef struct {
    uint8_t least[GG_ZBOT_STEERS], most[GG_ZBOT_STEERS]; /* bounds on the mover's result */
    uint8_t moves[GG_ZBOT_STEERS]; /* that the mover needs afterwards to secure `least` */
    unsigned legal;
    unsigned undominated; /* the steers that no proof makes worse than another */
    int secured;          /* the best of `least` */
    bool settled;         /* no steer can do better than that */
} steer_bounds;

/* Forgets earlier proofs. */
void gg_proof_begin(zbot_search *search);

/* Whether the end is near enough for a proof to be worth trying. */
bool gg_proof_is_likely(const gg_zbot *game);

/* Proves what it can until `until` of the budget is used; with 0, only what the score shows. It
 * stops once the position is settled, or with `every_steer` once they all are. */
steer_bounds gg_prove(zbot_search *search, const gg_zbot *game, unsigned until, bool every_steer);

/* ---- choose.c ---- */

zbot_search gg_zbot_begin_search(gg_bot *bot, gg_stream *stream);

/* The steers among which a tree should choose, after proofs that may take `until` of the budget.
 * To `explain`, it goes on proving once the position is settled, and ignores a stall. */
unsigned gg_steers_to_search(zbot_search *search, const gg_zbot *game, unsigned until, bool explain,
                             steer_bounds *bounds);

#endif
