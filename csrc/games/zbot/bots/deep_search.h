/* What the parts of the deep bot share in Z-Bot. */
#ifndef GG_GAMES_ZBOT_BOTS_DEEP_SEARCH_H
#define GG_GAMES_ZBOT_BOTS_DEEP_SEARCH_H

#include "games/zbot/bots/deep_race.h"
#include "games/zbot/bots/search.h"

/* ---- deep_search.c: alpha-beta ---- */

/* A node is an evaluation, or a return to a position that has been evaluated. */
typedef struct {
    zbot_search *base;
    deep_sight *sight;
    deep_appraiser *appraise;
    struct deep_bucket *buckets;
    uint32_t bucket_count;
    uint32_t unpaid_nodes, nodes_per_payment;
    unsigned until;                     /* how much of the budget may be gone when it stops */
    int player;                         /* for whom it searches */
    int16_t root_noise[GG_ZBOT_STEERS]; /* added to the values of the root's steers */
} deep_search;

/* About how many nodes the bot's budget allows. */
uint32_t gg_deep_likely_nodes(const gg_bot *bot);

/* Takes over the bot's arena. */
deep_search gg_deep_begin(zbot_search *base, int player);

/* Looks at a board and gives its race. What it knows of other boards does no harm. */
deep_race gg_deep_see(deep_search *search, const gg_zbot *game);

/* What the network alone expects `player` to gain, if it were to move. */
int gg_deep_static_value(deep_search *search, deep_race race, int player);

/* These values are the searching player's, in the sense of deep.h. */
int gg_deep_value(deep_search *search, const deep_race *race, unsigned until);

/* Searches some of that player's steers until `until` of the budget is used, and returns the best.
 * With `every_steer` all are searched alike, and get a value. Otherwise only the best one's is
 * sound. */
int gg_deep_best_steer(deep_search *search, const deep_race *race, unsigned steers,
                       bool every_steer, unsigned until, int values[GG_ZBOT_STEERS]);

/* The play that it expects, as far as the network alone can carry it on. */
typedef struct {
    uint16_t steers[GG_ZBOT_MAX_LINE];
    int length;
    int open_points;           /* those that are left where the search ends */
    int gains[GG_MAX_PLAYERS]; /* what each player can expect to score */
} deep_line;

/* From a steer on, or with -1 from the best that is known. */
deep_line gg_deep_line(deep_search *search, const deep_race *race, int steer);

/* ---- deep_proofs.c ---- */

/* Bounds on the mover's final score less the best of the others', in points. */
typedef struct {
    int least, most;
} lead_range;

typedef struct {
    lead_range lead;                  /* with best play */
    lead_range leads[GG_ZBOT_STEERS]; /* in a race, after each legal steer */
    unsigned undominated;             /* no proof makes these steers worse than another */
    uint16_t line[GG_ZBOT_MAX_LINE];  /* best play, if the lead is exact */
    int line_length;
} deep_proofs;

/* Takes over the bot's arena. To `explain`, it tries to prove every steer and a whole line. */
deep_proofs gg_deep_prove(zbot_search *base, const gg_zbot *game, bool explain);

/* ---- deep_chances.c ---- */

/* In parts of GG_CERTAIN, and the lead in hundredths of a point. */
typedef struct {
    int lead, win, tie, value;
} deep_prospects;

/* The mover's, if its search gives `value`, and the best steer leads to `line`. */
deep_prospects gg_deep_prospects(const gg_zbot *game, const deep_line *line, int value,
                                 lead_range proven);

/* ---- deep_setup.c: shading and placing ---- */

/* Returns the action. `prospects` may be NULL. */
int gg_deep_pick(zbot_search *base, const gg_zbot *game, lead_range proven,
                 deep_prospects *prospects);

/* ---- deep_lapses.c ---- */

/* What it plays in place of the action that it found. Only a very small budget changes any. */
int gg_deep_lapse(zbot_search *base, const gg_zbot *game, int action);

/* ---- deep_advice.c ---- */

int gg_deep_choose(zbot_search *base, const gg_zbot *game);
gg_zbot_advice gg_deep_hint(zbot_search *base, const gg_zbot *game);

#endif
