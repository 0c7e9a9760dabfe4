"""The conformance cases."""

import glowgrid as gg


def test_each_record_leads_to_its_state(cases):
    assert len(cases) >= 200
    for case in cases:
        assert gg.loads(case["record"]).to_dict() == case["state"], case["record"]


def test_each_state_survives_being_written_with_and_without_history(cases):
    for case in cases:
        game = gg.loads(case["record"])
        assert gg.loads(game.dumps()).history == game.history
        for text in (game.dumps(), game.dumps(history=False)):
            assert gg.loads(text) == game, text


def test_each_record_reads_the_same_as_notepad_saves_it(cases):
    for case in cases[::5]:
        typed = "My best game\n\n" + case["record"].upper().replace(" ", "\t")
        saved = typed.replace("\n", " \r\n\r\n").encode("utf-16")
        assert gg.loads(saved).to_dict() == case["state"], typed
