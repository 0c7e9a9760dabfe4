# The solver on a budget of nodes, so that it proves the same on every machine.

cdef extern from "games/zbot/solver/analysis.h" nogil:
    enum: WHOLE_BUDGET
    const c.gg_lead_bounds ANY_RESULT

    ctypedef struct bot_fields "gg_bot":
        c.gg_bot_options options

    ctypedef struct bot_budget:
        pass

    bot_budget gg_budget_begin(const c.gg_bot_options *options)
    c.gg_status gg_check_solvable(const c.gg_zbot *game)
    void gg_solution_begin(c.gg_zbot_solution *solution, const c.gg_zbot *game)
    bint gg_solve_for_bot(c.gg_bot *bot, bot_budget *budget, unsigned until, const c.gg_zbot *game,
                          c.gg_lead_bounds wanted, bint every_action, c.gg_zbot_solution *solution,
                          c.gg_history *line)


cdef class Prover(BotCore):
    """It works in the memory of a search bot, whose one budget must last for all its calls."""

    cdef bot_budget budget

    def __cinit__(self, *_):
        self.budget = gg_budget_begin(&(<bot_fields *>self.bot).options)

    def prove(self, ZBotCore game not None, bint exact=False, bint with_line=False):
        """Bounds on red's lead, those after each action, and the start of best play.

        As far as the budget lasts, it narrows the first until they show who wins, or with `exact`
        to one lead. Only then can there be a line.
        """
        cdef c.gg_zbot state
        cdef c.gg_zbot_solution found
        cdef uint16_t[c.GG_ZBOT_MAX_LINE] actions
        cdef c.gg_history line
        line.actions, line.count = actions, 0
        line.capacity = c.GG_ZBOT_MAX_LINE if with_line else 0
        check(gg_check_solvable(&game.game))
        self.begin(game, &state)
        with nogil:
            gg_solution_begin(&found, &state)
            if exact or found.lead.least <= 0 <= found.lead.most:
                gg_solve_for_bot(self.bot, &self.budget, WHOLE_BUDGET, &state, ANY_RESULT, False,
                                 &found, &line if exact else NULL)
        self.end(c.GG_OK)
        return solution_parts(&found, &line)
