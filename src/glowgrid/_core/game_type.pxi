# Each game's description in C, and the way between its options and keyword arguments.

cdef class GameType:
    """The facts that the C core has about a game. description.py adds the words for people."""

    cdef const engine.gg_game_type *rules
    cdef engine.any_options defaults
    cdef list rows  # for each row of the options in C: its name, kind, meaning and words
    cdef dict fields  # of a batch: a GG_FIELD, a NumPy type, and a shape with 0 for the players
    cdef object core_class

    cdef readonly tuple options  # the name, kind, default, meaning and words of each
    cdef readonly list record_keys
    cdef readonly int actions, play_actions, max_players
    cdef readonly bint simultaneous, has_setup

    cdef int describe(self, const engine.gg_game_type *rules) except -1:
        cdef engine.any_game new_game
        cdef const engine.gg_option *row
        rules.init(&new_game, NULL)
        rules.options_of(&new_game, &self.defaults)
        self.rules, self.rows, self.has_setup = rules, [], rules.summary(&new_game).in_setup
        self.actions, self.play_actions = rules.actions, rules.play_actions
        self.simultaneous = rules.simultaneous
        self.record_keys = []
        while engine.gg_record_key(rules.record, len(self.record_keys)):
            self.record_keys.append(
                engine.gg_record_key(rules.record, len(self.record_keys)).decode()
            )
        options = {}
        for i in range(rules.options.count):
            row = &rules.options.rows[i]
            words = tuple(row.words.decode().split()) if row.words else ()
            self.rows.append((row.name.decode(), row.kind.decode(), row.about.decode(), words))
            if row.name == b"players":
                self.max_players = row.highest
        defaults = self.keywords(&self.defaults, True)
        for name, kind, about, words in self.rows:
            options.setdefault(name, (name, kind, defaults[name], about, words))
        self.options = tuple(options.values())
        return 0

    cdef dict keywords(self, engine.any_options *options, bint with_setup):
        """Those that only shape the set-up are left out unless they are asked for."""
        cdef const engine.gg_option *row = self.rules.options.rows
        cdef dict found = {}
        for name, kind, _, words in self.rows:
            value = engine.option_field(row, options)[0]
            if kind == "size":
                value = found.get(name, ()) + (value,)
            elif kind == "switch":
                value = bool(value)
            elif words:
                value = words[value]
            if with_setup or row.bytes_in_game:
                found[name] = value
            row += 1
        return found

    cdef dict keywords_of(self, const void *game):
        cdef engine.any_options options
        self.rules.options_of(game, &options)
        return self.keywords(&options, self.rules.summary(game).in_setup)

    cdef int read_keywords(self, dict given, engine.any_options *options) except -1:
        """Uses up `given`."""
        cdef const engine.gg_option *row = self.rules.options.rows
        cdef bint has_width = False
        options[0] = self.defaults
        for name, kind, _, words in self.rows:
            if name in given:
                value = given.pop(name)
                if kind == "size" and not has_width:
                    value, given[name] = sides(value)  # the next row takes the height
                    has_width = True
                if kind == "switch":
                    value = switch(value, name)
                elif words:
                    value = choice(value, name, words)
                else:
                    value = whole_number(value, name, row.lowest, row.highest)
                engine.option_field(row, options)[0] = value
            row += 1
        for name in given:
            raise TypeError(f"__init__() got an unexpected keyword argument {shown(name)}")
        return 0


cdef dict describe_games():
    cdef GameType described
    cdef const engine.gg_game_type *rules
    cdef dict by_name = {}
    while engine.gg_game_types[len(by_name)]:
        rules = engine.gg_game_types[len(by_name)]
        by_name[rules.name.decode()] = described = GameType()
        described.describe(rules)
    return by_name


GAME_TYPES = describe_games()


cdef GameType register(str name, object core_class, dict fields):
    """Each game's file calls this, with its class and the fields that only its batches have."""
    cdef GameType described = GAME_TYPES[name]
    described.core_class = core_class
    described.fields = fields | {
        "over": (c.GG_FIELD_OVER, cnp.NPY_BOOL, ()),
        "end": (c.GG_FIELD_END, cnp.NPY_UINT8, ()),
        "winners": (c.GG_FIELD_WINNERS, cnp.NPY_BOOL, (0,)),
        "positions": (c.GG_FIELD_POSITIONS, cnp.NPY_INT8, (0, 2)),
    }
    return described
