"""Seats, moves and secrets, through real WebSockets."""

import json
import re

import pytest
from web_rig import party_of, run_async, serving

import glowgrid as gg
from glowgrid.table import Host, Table
from glowgrid.web import limits


@run_async
async def test_the_server_says_what_is_legal_and_a_move_reaches_a_watcher(race):
    async with party_of(race) as party:
        red, watcher = await party.seat(0), await party.join()
        steers = {steer["name"]: steer for steer in red.state["steers"]}
        assert [name for name, steer in steers.items() if not steer["legal"]] == ["NE"]
        assert (steers["N"]["path"], red.state["landings"]["d7"]) == (["d7"], "N")
        await red.send("play", turn=red.state["turn"], action="N")
        state = await watcher.see(lambda state: state["drives"])
        assert (state["you"], state["news"][-1]["text"]) == (None, "Red drives to d7.")
        assert (state["drives"][0]["start"], state["game"]["bots"][0]["at"]) == ("d6", "d7")


@run_async
async def test_only_a_seats_own_token_acts_for_it(race):
    async with party_of(race) as party:
        red, green = await party.seat(0), await party.seat(1)
        move = {"turn": party.turn, "action": "N"}
        assert await green.refusal("play", **move) == "it is red's turn, not green's"
        assert "a play message has" in await green.refusal("play", **move, seat=0)
        assert await green.refusal("hand", seat=0, to="easy") == "that seat is taken"
        assert await green.refusal("sit", seat=0, name="x") == "you already have a seat"
        for token in ("", red.token[:-1], party.table.private(0)["web"], "\ud800"):
            stranger = await party.join(token)
            assert stranger.state["you"] is None
            assert await stranger.refusal("play", **move) == "take a seat first"
        for kind in ("deal", "rematch"):
            assert await stranger.refusal(kind, turn=party.turn) == "take a seat first"
        assert await stranger.refusal("hand", seat=0, to="easy") == "take a seat first"
        assert await stranger.refusal("sit", seat=0, name="x") == "that seat is taken"
        assert party.table.view().game.history == []


@run_async
async def test_a_doubled_or_late_message_plays_no_second_move():
    game = gg.ZBot.from_position(["a1", "h8"], ["d1"], stunned=[1], size=8)
    async with party_of(game) as party:
        red = await party.seat(0)
        move = {"turn": party.turn, "action": "N"}
        await red.send("play", **move)
        assert await red.refusal("play", **move) == "the game has moved on"
        view = party.table.view()
        assert (len(view.game.history), view.waiting) == (1, (0,))
        assert await red.refusal("rematch", turn=party.turn) == "the game is not over"


async def traffic_before_go(choices):
    """All that each guest hears, up to the last choice, without what is random in every run."""
    async with party_of(gg.Maze(guard=True)) as party:
        guests = [await party.seat(seat) for seat in range(4)] + [await party.join()]
        for guest in guests:
            await guest.see_seats(*["here"] * 4)
            guest.heard.clear()
        for player, choice in enumerate(choices):
            move = {"turn": party.turn, "action": choice}
            await guests[player].send("play", **move)
            assert "already chosen" in await guests[player].refusal("play", **move)
            for guest in guests:
                await guest.see(lambda state: state["players"][player]["ready"])  # noqa: B023
        guests.append(await party.join())
        for guest in guests:
            await guest.send("record")
            await guest.next("record")
        heard = [{text for text in guest.heard if '"welcome"' not in text} for guest in guests]
        logs = [sorted(text.replace(party.turn, "") for text in texts) for texts in heard]
        await guests[3].send("play", turn=party.turn, action="d4+")
        state = await guests[4].see(lambda state: state["last"])
        assert state["last"]["actions"] == [*choices, "d4+"]
        return logs


@run_async
async def test_no_traffic_depends_on_a_choice_before_go():
    logs = await traffic_before_go(["b1+", "c4-", "b2+"])
    assert all(len(log) >= 2 for log in logs)
    assert logs == await traffic_before_go(["a2-", "d5+", "d2-"])


@run_async
async def test_a_refused_choice_is_told_to_its_sender_alone():
    async with party_of(gg.Maze(2, guard=True)) as party:
        red, watcher = await party.seat(0), await party.join()
        del watcher.heard[0]  # the welcome, whose random code can spell a square
        cause = await red.refusal("play", turn=party.turn, action="c3+")
        await watcher.send("ping")
        await watcher.next("pong")
        assert "c3" in cause
        said_to_all = r'"rules".*?"progress"|"centre": ?"c3"'
        assert not any("c3" in re.sub(said_to_all, "", text) for text in watcher.heard)


@run_async
async def test_a_seat_that_is_left_goes_to_a_person_or_a_bot(monkeypatch):
    async with party_of(gg.Maze(3)) as party:
        red, green, blue = [await party.seat(seat) for seat in range(3)]
        watcher = await party.join()
        await green.socket.close()
        await blue.socket.close()
        await watcher.see_seats("here", "away", "away")
        assert await watcher.refusal("sit", seat=1, name="x") == "that seat is taken"
        monkeypatch.setattr(limits, "LEFT_SECONDS", 0.01)
        await watcher.see_seats("here", "left", "left")
        back = await party.join(green.token)
        assert back.state["you"] == 1
        await watcher.see_seats("here", "here", "left")
        await back.socket.close()
        await watcher.see_seats("here", "left", "left")

        await watcher.sit(1, "newcomer")
        assert "beginner, easy, medium, hard, expert" in await red.refusal(
            "hand", seat=2, to="os:getpid"
        )
        await red.send("hand", seat=2, to="easy")
        await red.see(lambda state: state["players"][2]["ready"])
        assert [seat.label for seat in party.table.view().seats] == ["guest", "newcomer", "easy"]
        for token in (green.token, blue.token):
            assert (await party.join(token)).state["you"] is None

        await red.send("hand", seat=2, to="human")
        await red.send("hand", seat=0, to="human")
        await red.see_seats("free", "here", "free")
        assert red.state["news"][-1]["text"] == "Red is free for anyone to play."
        assert await red.refusal("play", turn=party.turn, action="a1+") == "take a seat first"


@run_async
async def test_the_link_the_seats_and_a_secret_choice_outlast_a_restart(tmp_path, caplog):
    caplog.set_level("DEBUG")
    path = tmp_path / "game.txt"
    async with party_of(gg.Maze(2), save=path) as before:
        red, green = await before.seat(0, "Zoë"), await before.seat(1)
        old_turn = before.turn
        await red.send("play", turn=old_turn, action="b2+")
        await green.see(lambda state: state["players"][0]["ready"])
    with Host.resume(path) as host:
        assert host.table.view().people == (1,)  # with no server, the keyboard plays that seat
    async with serving(Host.resume(path)) as party:
        assert (party.origin, party.code) == (before.origin, before.code)
        assert party.table.view().people == ()
        back = await party.join(green.token)
        assert (back.state["you"], back.state["players"][0]["name"]) == (1, "Zoë")
        assert await back.refusal("play", turn=old_turn, action="a1+") == "the game has moved on"
        await back.send("record")
        assert "b2+" not in (await back.next("record"))["text"]
        await back.send("play", turn=party.turn, action="d4-")
        await back.send("record")
        record = (await back.next("record"))["text"]
    assert record == path.read_text()
    assert record.endswith("moves: b2+ d4-\n")
    kept = [file.read_text() for file in tmp_path.iterdir()]
    assert not any(red.token in text for text in [*kept, *green.heard, *back.heard, caplog.text])
    assert before.code not in record + caplog.text


@pytest.mark.parametrize("notes", [{"web": {"code": "", "port": 0}}, {"web": 7}, {}])
@run_async
async def test_a_save_with_no_usable_code_gets_a_new_one(tmp_path, notes):
    path, private = tmp_path / "game.txt", tmp_path / "game.txt.private"
    async with party_of(gg.Maze(2), save=path) as before:
        pass
    private.write_text(json.dumps(json.loads(private.read_text()) | {"notes": notes}))
    async with serving(Host.resume(path)) as party:
        assert (len(party.code), party.code == before.code) == (12, False)


@run_async
async def test_a_token_follows_its_seat_through_deals_rematches_and_coin_flips():
    async with party_of(gg.ZBot(size=4, shade=1, idle_limit=1), setup="hand") as party:
        guests, firsts = [await party.seat(0), await party.seat(1)], set()
        for _ in range(6):
            await guests[0].send("deal", turn=party.turn)
            state = await guests[0].see(lambda state: state["game"]["phase"] == "race")
            first = guests[state["players"][0]["seat"]]
            firsts.add(first)
            await first.send("play", turn=state["turn"], action="coast")
            state = await guests[0].see(lambda state: state["game"]["end"])
            await guests[1].send("rematch", turn=state["turn"])
            await guests[0].see(lambda state: state["game"]["phase"] == "shade")
            assert "moved on" in await guests[0].refusal("rematch", turn=state["turn"])
        assert len(firsts) == 2


@run_async
async def test_the_last_result_keeps_its_names_and_record_until_another_game_ends():
    async def record(kind):
        await ann.send(kind)
        return (await ann.next("record"))["text"]

    game = gg.ZBot.from_position(["a1", "d4"], ["a2"], size=4)
    async with party_of(game) as party:
        table, ann = party.table, await party.seat(0, "ann")
        assert await ann.refusal("last_record") == "no game has ended yet"
        table.play(0, "N")
        finished = table.view().game.dumps()
        table.sit(0, "human", name="bo")
        table.start(game)
        state = await ann.see(lambda state: state["news"][0]["text"].startswith("Last game"))
        assert state["result"]["sentence"] == "ann (red) wins: every point is collected."
        assert [one["score"] for one in state["result"]["players"]] == [1, 0]
        assert (await record("last_record"), await record("record")) == (finished, game.dumps())

        table.play(0, "N")
        await ann.see(lambda state: state["result"]["outcome"] == "bo (red) wins")
        table.undo()
        await ann.see(lambda state: state["result"]["outcome"] == "ann (red) wins")


@run_async
async def test_the_last_result_outlasts_a_restart_in_the_next_game(tmp_path):
    table = Table(gg.ZBot.from_position(["a1", "d4"], ["a2"], size=4), "human")
    table.sit(0, "human", name="ann")
    table.play(0, "N")
    finished = table.view().game.dumps()
    table.rematch()
    Host(table, save=tmp_path / "game.txt").close()
    async with serving(Host.resume(tmp_path / "game.txt")) as party:
        watcher = await party.join()
        state = await watcher.see(lambda state: state["result"])
        assert state["news"][0]["text"] == "Last game: ann (red) wins."
        await watcher.send("last_record")
        assert (await watcher.next("record"))["text"] == finished


@run_async
async def test_at_a_table_of_bots_a_watcher_can_get_in():
    async with party_of(gg.Maze(2, round_limit=1), "random") as party:
        watcher = await party.join()
        await watcher.send("hand", seat=1, to="human")
        await watcher.sit(1)


@run_async
async def test_a_name_is_one_line_of_text(tmp_path):
    name, path = '<b>"x"</b>\\n # moves: a1+', tmp_path / "game.txt"
    async with party_of(gg.Maze(2), save=path) as party:
        guest = await party.join()
        for bad in (
            "",
            "  ",
            "\u200f\u200b",
            "x" * 41,
            "a\nmoves: a1+",
            "\x1b[2J",
            "\u202eabc",
            "\ud800",
        ):
            assert "name" in await guest.refusal("sit", seat=0, name=bad)
        await guest.sit(0, name)
        assert guest.state["players"][0]["name"] == name
    assert path.read_text() == gg.Maze(2).dumps()
    with Host.resume(path) as host:
        assert host.table.view().seats[0].name == name


@run_async
async def test_another_front_end_shares_the_game_and_may_change_it():
    async with party_of(gg.Maze(2)) as party:
        red = await party.seat(0)
        assert party.table.view().people == (1,)
        party.table.play(1, "a1+")
        await red.see(lambda state: state["players"][1]["local"])
        party.table.start(gg.ZBot(players=3), "human")
        state = await red.see(lambda state: state["game"]["game"] == "zbot")
        assert state["you"] == 0


@run_async
async def test_a_game_with_new_seats_keeps_those_who_have_not_left(monkeypatch):
    monkeypatch.setattr(limits, "LEFT_SECONDS", 0.01)
    async with party_of(gg.Maze(4)) as party:
        ann, bo, gone, di = [await party.seat(*one) for one in enumerate(["A", "B", "C", "D"])]
        await gone.socket.close()
        await ann.see_seats("here", "here", "left", "here")

        party.table.start(gg.Maze(4), ["easy", "human"])
        assert [seat.label for seat in party.table.view().seats] == ["easy", "B", "A", "D"]
        state = await ann.see(lambda state: state["you"] == 2)
        await ann.send("play", turn=state["turn"], action="b2+")
        await bo.see(lambda state: state["players"][2]["ready"])
        assert (party.table.view().people, (await party.join(gone.token)).state["you"]) == (
            (),
            None,
        )

        await bo.send("hand", seat=1, to="human")
        await bo.see(lambda state: state["you"] is None)
        party.table.start(gg.Maze(2), ["easy", "human"])
        assert [seat.label for seat in party.table.view().seats] == ["easy", "A"]
        await di.see(lambda state: state["you"] is None)
