"""What the Python targets share."""

import re

NUMBERS = (
    *map(str, [-1, 0, 1, 2, 3, 4, 5, 8, 9, 16, 17, 19, 20, 90, 255, 256, 512, 513, 10_000, 10_001]),
    *map(str, [2**31, 2**32 - 1, 2**32, 2**64]),
    *["0.5", "1.0", "1e3", "1e999", "nan", "-inf", "1,000", "\u0663", "\u00b2"],
)
ODD_CHARACTERS = "\0\t\r\n\x1b\x7f\x85\u00a0\u00df\u0130\u017f\u200d\u201c\u2028\u202e\ufeff\uff11"


class Choices:
    """Reads decisions from the fuzzer's bytes. Past their end, each is the first option."""

    def __init__(self, data):
        self._bytes = iter(data)

    def below(self, count):
        number = next(self._bytes, 0)
        return (number if count <= 256 else number << 8 | next(self._bytes, 0)) % count

    def pick(self, options):
        return options[self.below(len(options))]


def mutate_choices(data, rng):
    at = rng.randrange(len(data) + 1)
    return data[:at] + rng.randbytes(rng.randint(1, 8)) + data[at + rng.randint(0, 4) :]


def mutate_text(data, rng, words, lines):
    """Changes a word, a number or a line, so that most of the text still makes sense."""
    text = data.decode(errors="surrogateescape")
    pattern, replacements = rng.choice(
        [
            (r"(?s).|$", [*words, *ODD_CHARACTERS]),
            (r"(?s)", words),
            (r"[\w+*.-]+", ["", *words]),
            (r"\d+", NUMBERS),
            (r"(?<=[:=]).*", [f" {value}" for value in (*words, *NUMBERS)]),
            (r"(?m)^", lines),
            (r".*\n", ["", *lines]),
        ]
    )
    if places := list(re.finditer(pattern, text)):
        place = rng.choice(places)
        text = text[: place.start()] + rng.choice(replacements) + text[place.end() :]
    return text.encode(errors="surrogateescape")


def check_message(error, longest=500):
    """It must be one line, and safe in a terminal."""
    assert str(error).isprintable(), ascii(str(error))
    assert 0 < len(str(error)) < longest, str(error)


def check_game(game):
    """An accepted game is possible, survives every way of storing it, and can be played on."""
    kind = type(game)
    assert kind.unpack(game.pack()) == game  # both run the core's own check
    again = kind.loads(game.dumps())
    assert again == game
    assert again.history[len(again.history) - len(game.history) :] == game.history
    assert kind.loads(game.dumps(history=False)) == game
    again.__setstate__(game.__getstate__())
    assert (again, again.history) == (game, game.history)
    assert str(game)
    assert game.to_dict()["phase"] == game.phase
    if not game.over:
        last = [game.legal_actions(player)[-1:] for player in range(game.players)]
        actions = [action for found in last for action in found]
        again.play(actions if game.name == "maze" else actions[0])
        assert kind.unpack(again.pack()) == again
        again.undo()
        assert again == game
