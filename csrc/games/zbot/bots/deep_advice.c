/* The deep bot's choices and hints. It proves what it can, and then searches what is left open. */
#include "games/zbot/bots/deep_search.h"

/* The value that it will give up to take the greedy steer, once the race has stalled. */
enum { PRICE_OF_PROGRESS = DEEP_POINT / 2 };

/* How far it may misjudge a steer, if it is asked to vary its play. */
enum { MOST_NOISE = DEEP_POINT };

/* ---- Choices ---- */

/* A value does not say how soon it is won, so the network alone might put off a point for ever. */
static int greedy_if_cheap(zbot_search *base, const gg_zbot *game, const int *values,
                           unsigned steers, int best) {
    int greedy = gg_greedy_steer(&base->tables->routes, game);
    bool is_cheap = steers >> greedy & 1 && values[greedy] + PRICE_OF_PROGRESS > values[best];
    return is_cheap ? greedy : best;
}

/* Like a person, it then errs often by a little. With rare slips, most games would be alike. */
static void draw_root_noise(deep_search *search) {
    for (int steer = 0; steer < GG_ZBOT_STEERS; steer++)
        search->root_noise[steer] = (int16_t)stream_below(search->base->stream, MOST_NOISE);
}

static int best_action(zbot_search *base, const gg_zbot *game) {
    if (gives_up_standoff(game)) return gg_greedy_steer(&base->tables->routes, game);
    deep_proofs proven = gg_deep_prove(base, game, false);
    if (proven.line_length) return proven.line[0];
    if (game->phase != GG_PHASE_RACE) return gg_deep_pick(base, game, proven.lead, NULL);

    deep_search search = gg_deep_begin(base, game->turn);
    deep_race race = gg_deep_see(&search, game);
    int values[GG_ZBOT_STEERS];
    if (base->bot->options.turned) draw_root_noise(&search);
    bool is_stalled = has_stalled(game);
    int best =
        gg_deep_best_steer(&search, &race, proven.undominated, is_stalled, WHOLE_BUDGET, values);
    return is_stalled ? greedy_if_cheap(base, game, values, proven.undominated, best) : best;
}

int gg_deep_choose(zbot_search *base, const gg_zbot *game) {
    return gg_deep_lapse(base, game, best_action(base, game));
}

/* ---- Hints ---- */

static void write_prospects(gg_zbot_advice *advice, deep_prospects prospects) {
    advice->value = (uint16_t)prospects.value;
    advice->lead = (int16_t)prospects.lead;
    advice->win = (uint16_t)prospects.win;
    advice->tie = (uint16_t)prospects.tie;
    advice->loss = (uint16_t)(GG_CERTAIN - prospects.win - prospects.tie);
}

static bool is_exact(lead_range lead) { return lead.least == lead.most; }

static bool result_is_proven(lead_range lead) {
    return result_of_lead(lead.least) == result_of_lead(lead.most);
}

static bool is_better(deep_prospects a, deep_prospects b) {
    return a.value != b.value ? a.value > b.value : a.lead > b.lead;
}

/* The search does not notice a race being sealed, so its line may be too long. */
static void write_line(gg_zbot_advice *advice, gg_zbot game, const uint16_t *steers, int length) {
    for (int i = 0; i < length && !gg_zbot_play(&game, steers[i]); i++)
        advice->line[advice->line_length++] = (uint8_t)steers[i];
}

static void explain_race(zbot_search *base, const gg_zbot *game, const deep_proofs *proven,
                         gg_zbot_advice *advice) {
    unsigned legal = gg_zbot_legal_steers(game);
    unsigned until = 0;
    EACH_BIT(steer, legal)
        if (!is_exact(proven->leads[steer])) until = WHOLE_BUDGET;
    deep_search search = gg_deep_begin(base, game->turn);
    deep_race race = gg_deep_see(&search, game);
    int values[GG_ZBOT_STEERS];
    int searched = gg_deep_best_steer(&search, &race, legal, true, until, values);
    deep_line line = gg_deep_line(&search, &race, searched);

    /* A proof may put another steer before the search's best. */
    int best = proven->line_length ? proven->line[0] : searched;
    deep_prospects top = gg_deep_prospects(game, &line, values[best], proven->leads[best]);
    EACH_BIT(steer, legal) {
        lead_range range = proven->leads[steer];
        range.most = smaller(range.most, proven->lead.most);
        deep_prospects after = gg_deep_prospects(game, &line, values[steer], range);
        advice->values[steer] = (uint16_t)after.value;
        advice->leads[steer] = (int16_t)after.lead;
        advice->proven_steers |= (uint16_t)(result_is_proven(range) << steer);
        if (!is_better(after, top)) continue;
        top = after;
        best = steer;
    }
    write_prospects(advice, top);
    advice->action = (uint16_t)best;
    advice->legal = (uint16_t)legal;

    lead_range secured = {proven->leads[best].least, proven->lead.most};
    advice->proven = result_is_proven(secured);
    advice->proven_lead = is_exact(secured);
    if (proven->line_length) {
        write_line(advice, *game, proven->line, proven->line_length);
        return;
    }
    if (best != searched) line = gg_deep_line(&search, &race, best);
    write_line(advice, *game, line.steers, line.length);
}

static void explain_pick(zbot_search *base, const gg_zbot *game, const deep_proofs *proven,
                         gg_zbot_advice *advice) {
    deep_prospects prospects;
    if (proven->line_length) {
        prospects = gg_deep_prospects(game, &(deep_line){.length = 0}, 0, proven->lead);
        advice->action = proven->line[0];
        advice->proven = advice->proven_lead = true;
    } else {
        advice->action = (uint16_t)gg_deep_pick(base, game, proven->lead, &prospects);
    }
    write_prospects(advice, prospects);
}

gg_zbot_advice gg_deep_hint(zbot_search *base, const gg_zbot *game) {
    gg_zbot_advice advice = {0};
    deep_proofs proven = gg_deep_prove(base, game, true);
    if (game->phase == GG_PHASE_RACE)
        explain_race(base, game, &proven, &advice);
    else
        explain_pick(base, game, &proven, &advice);
    return advice;
}
