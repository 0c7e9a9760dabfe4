/* A stunned bot's lost turn is a move here, which takes nothing from the horizon. */
#include "games/zbot/solver/prover.h"

enum {
    FIRST_DEPTH = 48,
    LONGEST_ROW = 100, /* each widening may lengthen a row, until few positions could use it */
    DEEPEST_NESTING = 1000,
    POSITIONS_BETWEEN_STOPS = 64,
    WAYS = 4,
    FIRST_BUCKETS = 256
};

/* The search looks `depth` moves past the latest score. That is at most the true `horizon`. */
typedef struct {
    position at;
    int target, depth, horizon;
} question;

GG_INLINE bool is_forcing(int value, int target) { return value >= target ? value > 0 : value < 0; }

/* Whether a deeper search could not overturn a bound. */
GG_INLINE bool is_final(bound found, int target) {
    return found.moves == FOR_EVER || is_forcing(found.value, target);
}

/* The player who needs a score for the answer to go its way attacks, and the other defends. */
GG_INLINE bool is_defended(bound found, int target) {
    return (found.value >= target) == (target <= 0);
}

/* ---- What is known ---- */

typedef struct {
    uint64_t key;
    uint16_t least_moves, most_moves;
    int8_t least, most;
    uint8_t effort;
    uint8_t listed; /* a bit for each player who may be the attacker */
} entry;

typedef struct bucket {
    entry ways[WAYS];
} bucket;

GG_INLINE uint64_t key_of(position at) {
    return (uint64_t)at.points << 32 | (uint32_t)at.mover << 16 | at.other;
}

GG_INLINE entry *ways_for(const prover *proof, position at) {
    return proof->buckets[spread_key(key_of(at), proof->bucket_count)].ways;
}

GG_INLINE entry *find_entry(const prover *proof, position at) {
    entry *ways = ways_for(proof, at);
    for (entry *way = ways; way < ways + WAYS; way++)
        if (way->key == key_of(at)) return way;
    return NULL;
}

static void clear_buckets(prover *proof, uint32_t wanted) {
    proof->bucket_count = wanted < proof->bucket_room ? wanted : proof->bucket_room;
    proof->bounds_stored = 0;
    __builtin_memset(proof->buckets, 0, proof->bucket_count * sizeof(bucket));
}

/* A new entry replaces the one that took the least effort. Most proofs need few, so the table
 * starts small, and starts again larger when it is half full. */
static entry *entry_for(prover *proof, position at) {
    entry *found = find_entry(proof, at);
    if (found) return found;
    proof->bounds_stored++;
    if (proof->bounds_stored > 2 * proof->bucket_count && proof->bucket_count < proof->bucket_room)
        clear_buckets(proof, 8 * proof->bucket_count);
    entry *ways = ways_for(proof, at);
    found = ways;
    for (entry *way = ways + 1; way < ways + WAYS; way++)
        if (way->effort < found->effort) found = way;
    *found = (entry){.key = key_of(at), .least = INT8_MIN, .most = INT8_MAX, .effort = 1};
    return found;
}

static void remember(prover *proof, const question *asked, bound found, uint64_t positions) {
    entry *known = entry_for(proof, asked->at);
    known->effort = (uint8_t)larger(known->effort, 64 - __builtin_clzll(positions | 1));
    if (found.value >= asked->target) {
        known->least = (int8_t)found.value;
        known->least_moves = found.moves;
    } else {
        known->most = (int8_t)found.value;
        known->most_moves = found.moves;
    }
}

/* Whether a stored bound answers the question. Even a score that is too late rules out a loss. */
GG_INLINE bool fits(bound *known, const question *asked) {
    if (!is_forcing(known->value, asked->target)) return known->moves >= asked->depth;
    if (known->moves <= asked->horizon) return true;
    bool defends = is_defended(*known, asked->target);
    *known = (bound){0, FOR_EVER};
    return defends;
}

GG_INLINE bool recall(const prover *proof, const question *asked, bound *found) {
    position at = asked->at;
    int points = count_points(at.points);
    int target = asked->target;
    if (target <= -points || target > points) {
        *found = (bound){(int16_t)(target > points ? points : -points), FOR_EVER};
        return true;
    }
    for (int claimed = whole_target(at.points, target); claimed >= target; claimed--) {
        const row *proven =
            gg_rows_find(&proof->rows, (claim){at.points, at.mover, (int16_t)claimed});
        if (!proven || !row_proves(&proof->rows, proven, at.other)) continue;
        *found = (bound){(int16_t)claimed, claimed > 0 ? proven->moves : FOR_EVER};
        if (fits(found, asked)) return true;
    }
    const entry *known = find_entry(proof, at);
    if (known) {
        *found = (bound){known->least, known->least_moves};
        if (known->least >= target && fits(found, asked)) return true;
        *found = (bound){known->most, known->most_moves};
        if (known->most < target && fits(found, asked)) return true;
    }
    *found = (bound){0, 0};
    return !asked->depth;
}

/* Adds a proof that holds for long horizons to its row, and widens it by the move that it begins
 * with, if one is given. Returns whether the row now holds all that the bound says. */
static bool add_to_row(prover *proof, const question *asked, bound found, const outcome *move) {
    position at = asked->at;
    int whole = whole_target(at.points, asked->target);
    claim proven = {at.points, at.mover, (int16_t)(found.value >= whole ? whole : asked->target)};
    int longest = smaller(proof->idle_limit, LONGEST_ROW);
    if (found.value > 0 ? found.moves > longest : found.moves != FOR_EVER) return false;
    gg_rows_add(&proof->rows, proven, at.other, found.moves);
    if (move) gg_rows_widen(&proof->rows, proven, move, longest);
    return proven.target <= 0 || asked->horizon >= longest;
}

/* ---- The search ---- */

typedef struct {
    question next;
    const outcome *move;
    int8_t taken, steer, turns;
    int score;
} child;

/* Writes the mover's `m`th move, and returns whether it is legal. */
GG_INLINE bool make_child(const prover *proof, const question *asked, int m, child *made) {
    const state_graph *graph = &proof->graph;
    position at = asked->at;
    const outcome *move = graph_outcome(graph, graph->states[at.mover].moves[m], at.points);
    uint16_t state = move->state;
    if (GG_RARELY(graph->states[state].square == graph->states[at.other].square)) {
        state = move->backed_off;
        if (state == NO_STATE) return false;
    }
    int taken = move->taken ? count_points(move->taken) : 0;
    int turns = at.mover >= graph->stunned;
    *made = (child){.next = {.at = {at.points ^ move->taken, at.other, state},
                             .target = 1 - (asked->target - taken),
                             .depth = taken ? proof->idle_limit : asked->depth - turns,
                             .horizon = taken ? proof->idle_limit : asked->horizon - turns},
                    .move = move,
                    .taken = (int8_t)taken,
                    .steer = (int8_t)graph->states[at.mover].steers[m],
                    .turns = (int8_t)turns};
    return true;
}

/* From a child's bound to the mover's. What follows a score does not depend on this horizon. */
GG_INLINE bound backed_up(const child *own, bound found, int target) {
    int value = own->taken - found.value;
    int moves = smaller(found.moves + own->turns, FOR_EVER);
    if (own->taken) moves = is_forcing(value, target) ? 1 : FOR_EVER;
    return (bound){(int16_t)value, (uint16_t)moves};
}

/* The upper bound that covers two moves. */
GG_INLINE bound either(bound a, bound b) {
    if ((a.value < 0) != (b.value < 0)) return a.value < 0 ? b : a;
    int moves = a.value < 0 ? larger(a.moves, b.moves) : smaller(a.moves, b.moves);
    return (bound){(int16_t)larger(a.value, b.value), (uint16_t)moves};
}

GG_OUT_OF_LINE void score_children(const prover *proof, const question *asked, child *children,
                                   int count) {
    int steers[GG_ZBOT_STEERS];
    gg_score_steers(&proof->orderer, asked->at, steers);
    int needed = (count_points(asked->at.points) + asked->target + 1) / 2;
    int idle = proof->idle_limit - asked->horizon;
    for (child *own = children; own < children + count; own++) {
        position after = own->next.at;
        own->score = steers[own->steer] +
                     gg_score_arrivals(&proof->orderer, after, own->taken, needed, idle);
        claim next = {after.points, after.other,
                      (int16_t)whole_target(after.points, asked->target - own->taken)};
        if (gg_rows_find(&proof->rows, next)) own->score += KNOWN_ROW_SCORE;
    }
}

static bound search(prover *proof, const question *asked);

/* Also gives the move that reaches the target, if there is one. */
GG_INLINE bound try_moves(prover *proof, const question *asked, const outcome **winning) {
    child children[GG_ZBOT_STEERS];
    bound most = {INT8_MIN, 0};
    bound found;
    int open = 0;
    for (int m = 0; m < proof->graph.states[asked->at.mover].move_count; m++) {
        child *own = &children[open];
        if (!make_child(proof, asked, m, own)) continue;
        if (own->taken && proof->solved) {
            found = (bound){(int16_t)solved_value(proof->solved, own->next.at), 0};
        } else if (!recall(proof, &own->next, &found)) {
            open++;
            continue;
        }
        found = backed_up(own, found, asked->target);
        *winning = own->move;
        if (found.value >= asked->target) return found;
        most = either(most, found);
    }
    if (open > 1) score_children(proof, asked, children, open);
    while (open) {
        child *best = children;
        for (child *own = children + 1; own < children + open; own++)
            if (own->score > best->score) best = own;
        const question *next = &best->next;
        found = best->taken ? gg_prove_target(proof, next->at, next->target, next->horizon)
                            : search(proof, next);
        found = backed_up(best, found, asked->target);
        *winning = best->move;
        if (found.value >= asked->target || proof->stopped) return found;
        most = either(most, found);
        open--;
        *best = children[open];
    }
    return most;
}

static bound search(prover *proof, const question *asked) {
    bound found;
    if (recall(proof, asked, &found)) return found;
    uint64_t before = proof->positions;
    proof->positions++;
    if (before % POSITIONS_BETWEEN_STOPS == 0 && proof->must_stop(proof)) proof->stopped = true;
    if (proof->nesting == DEEPEST_NESTING) proof->stopped = proof->too_deep = true;
    if (proof->stopped) return found;

    const outcome *winning = NULL;
    proof->nesting++;
    found = try_moves(proof, asked, &winning);
    proof->nesting--;
    if (proof->stopped) return found;
    /* A final refutation is soon found again, in the other's row. */
    bool is_kept = found.value < asked->target ? is_final(found, asked->target)
                                               : add_to_row(proof, asked, found, winning);
    if (!is_kept) remember(proof, asked, found, proof->positions - before);
    return found;
}

/* ---- Standoffs ----
 *
 * No search to a fixed depth shows that a defence holds for ever. A closed list of positions does:
 * each of the attacker's moves stays in the list or loses, and the defender can always stay in it.
 */

typedef struct listed {
    position at;
    int target;
} listed;

GG_INLINE uint8_t attacker_bit(int target) { return target > 0 ? 1 : 2; }

static bool add_to_list(prover *proof, const question *asked) {
    entry *known = entry_for(proof, asked->at);
    if (known->listed & attacker_bit(asked->target)) return true;
    if (proof->list_length == proof->list_room) return false;
    known->listed |= attacker_bit(asked->target);
    proof->list[proof->list_length++] = (listed){asked->at, asked->target};
    return true;
}

/* Lists one move that defends. To keep the list short, it prefers one that is listed already, and
 * then one that is known to defend. */
static bool list_defence(prover *proof, child *children, int count) {
    const question *defence = NULL;
    bound found;
    for (const child *own = children; own < children + count; own++) {
        if (!recall(proof, &own->next, &found) || !is_defended(found, own->next.target)) continue;
        const entry *known = find_entry(proof, own->next.at);
        if (!defence || (known && known->listed & attacker_bit(own->next.target)))
            defence = &own->next;
    }
    for (const child *own = children; !defence && own < children + count; own++)
        if (is_defended(search(proof, &own->next), own->next.target)) defence = &own->next;
    return defence && !proof->stopped && add_to_list(proof, defence);
}

/* Lists what must hold for this position's defence to hold. Returns false if that fails. The search
 * has already settled the moves that score. */
static bool list_what_follows(prover *proof, const question *asked) {
    bound found = search(proof, asked);
    if (proof->stopped || !is_defended(found, asked->target)) return false;
    if (is_final(found, asked->target)) return true;
    child children[GG_ZBOT_STEERS];
    int count = 0;
    for (int m = 0; m < proof->graph.states[asked->at.mover].move_count; m++)
        count += make_child(proof, asked, m, &children[count]) && !children[count].taken;
    if (asked->target <= 0) return list_defence(proof, children, count);
    for (const child *own = children; own < children + count; own++)
        if (!add_to_list(proof, &own->next)) return false;
    return true;
}

GG_INLINE bound held_for_ever(int target) {
    return (bound){(int16_t)(target - (target > 0)), FOR_EVER};
}

static bool is_standoff(prover *proof, question asked) {
    size_t first = proof->list_length;
    bool closed = add_to_list(proof, &asked);
    for (size_t i = first; closed && i < proof->list_length; i++) {
        asked.at = proof->list[i].at;
        asked.target = proof->list[i].target;
        closed = list_what_follows(proof, &asked);
    }
    while (proof->list_length > first) {
        proof->list_length--;
        asked.at = proof->list[proof->list_length].at;
        asked.target = proof->list[proof->list_length].target;
        entry *known = find_entry(proof, asked.at);
        if (known) known->listed = 0;
        if (!closed) continue;
        if (asked.target > 0 || !add_to_row(proof, &asked, held_for_ever(asked.target), NULL))
            remember(proof, &asked, held_for_ever(asked.target), 1);
    }
    return closed;
}

bound gg_prove_target(prover *proof, position at, int target, int horizon) {
    for (int depth = FIRST_DEPTH;; depth += depth / 4) {
        question asked = {at, target, smaller(depth, horizon), horizon};
        bound found = search(proof, &asked);
        if (proof->stopped || is_final(found, target) || found.moves >= horizon) return found;
        if (is_standoff(proof, asked)) return held_for_ever(target);
    }
}

/* ---- Memory ---- */

bool gg_prover_begin(prover *proof, const gg_zbot *game, int kernel, arena *memory) {
    *proof = (prover){.idle_limit = game->idle_limit ? game->idle_limit : FOR_EVER};
    return gg_graph_build(&proof->graph, game, memory) &&
           gg_ordering_begin(&proof->orderer, &proof->graph, game, kernel, memory) &&
           gg_rows_begin(&proof->rows, &proof->graph, memory);
}

bool gg_prover_use(prover *proof, arena memory) {
    size_t share = arena_left(&memory) / 16;
    if (share > INT32_MAX) share = INT32_MAX;
    proof->list_room = share / sizeof(listed);
    proof->bucket_room = (uint32_t)(2 * share / sizeof(bucket));
    proof->list = arena_take(&memory, proof->list_room * sizeof(listed));
    proof->buckets = arena_take(&memory, proof->bucket_room * sizeof(bucket));
    if (!proof->bucket_room || !proof->list || !proof->buckets) return false;
    clear_buckets(proof, FIRST_BUCKETS);
    return gg_rows_use(&proof->rows, memory);
}
