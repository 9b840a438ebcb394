"""The server's guards, and the game behind it, with no browser."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from mindsnake_host import voices
from mindsnake_host.cli import main
from mindsnake_host.live import MAX_STEP_MS, FrontOptions
from mindsnake_host.logs import read as log
from mindsnake_host.page import feed
from mindsnake_host.page.play import Play
from mindsnake_host.page.source import Source, Tab
from mindsnake_host.session import Options
from mindsnake_host.web import server
from tests.support.helpers import needs_unix, of, wait_until
from tests.web.harness import PATIENCE_S, SteppedPlay


def get(address, path, **headers):
    """`path` comes after the secret."""
    path = urlsplit(address).path.rstrip("/") + path
    with closing(http.client.HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()


def tab(address, **options):
    options = {"origin": f"http://{urlsplit(address).netloc}", **options}
    return connect(address.replace("http", "ws") + "socket", proxy=None, **options)


def next_with(connection, key):
    while key not in (message := json.loads(connection.recv(PATIENCE_S))):
        pass
    return message[key]


def closing_code(connection):
    with pytest.raises(ConnectionClosed) as closed:
        next_with(connection, "nothing")
    return closed.value.rcvd.code


@pytest.fixture
def game(home):
    return SteppedPlay(home)


def test_only_its_own_files_are_served(serve, game):
    address = serve(game)
    assert b"<title>MindSnake 3D</title>" in get(address, "/?from=bookmark")[1]
    assert voices.load("en").wav_path("up").read_bytes() in get(address, "/voice")[1]
    for path in ("/../server.py", "/%2e%2e/server.py", "/voice/../voice.json", "/static/"):
        assert get(address, path)[0] == 404


def test_host_and_origin_are_checked(serve, game):
    address = serve(game)
    port = urlsplit(address).port
    assert address.startswith(f"http://127.0.0.1:{port}/")
    assert get(address, "/", Host=f"localhost:{port}")[0] == 200
    assert get(address, "/", Host=f"other.invalid:{port}")[0] == 403
    assert get(address, "/", Origin="http://other.invalid")[0] == 403
    for origin in (None, "null", "http://other.invalid", f"http://127.0.0.1:{port + 1}"):
        with pytest.raises(InvalidStatus, match="403"), tab(address, origin=origin):
            pass


def test_a_request_with_many_cookies_of_other_programs_is_answered():
    """In a new process, since this one imported websockets before the server could set it up."""
    cookies = {"Cookie": "; ".join(f"n{it}={'x' * 4000}" for it in range(180))}
    command = [sys.executable, "-m", "mindsnake_host", "play", "--no-browser", "--port=0"]
    unset = {name: it for name, it in os.environ.items() if not name.startswith("WEBSOCKETS_")}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=unset) as process:
        try:
            address = process.stderr.readline().split()[-1]
            assert get(address, "/", **cookies)[0] == 200
            with tab(address, additional_headers=cookies) as connection:
                assert next_with(connection, "status")["mode"] == "play"
        finally:
            process.kill()


def test_a_malformed_message_is_answered_and_changes_nothing(serve, game):
    messages = [
        *("", "[]", "{", "[" * 500, b"\xff\xfe\x00", "{}"),
        '{"do": "type", "key": ["up"]}',
        '{"do": "type", "key": "eject"}',
        '{"do": "drag", "a": NaN, "b": 0}',
        '{"do": "drag", "a": 0, "b": 1e400}',
        '{"do": "tap", "across": 2, "down": "0"}',
        '{"do": "choose", "rules": {}}',
        '{"do": "choose", "level": 4}',
        '{"do": "choose", "pace": "fast"}',
        '{"do": "choose", "voice": "../en"}',
    ]
    with tab(serve(game)) as connection:
        for message in messages:
            connection.send(message)
            assert re.search("Reload it|Choose from", next_with(connection, "notice"))
        assert game.events == []
        game.after(lambda: connection.send('{"do": "type", "key": "start"}'))
        assert game.last("start")["rules"] == "standard"


def test_size_rate_and_tabs_are_bounded(serve, game, monkeypatch):
    address = serve(game)
    with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as not_http:
        not_http.sendall(b"hello\r\n\r\n")
    with tab(address) as connection:
        connection.send(" " * (server.MAX_MESSAGE_BYTES + 1))
        assert closing_code(connection) == 1009
    monkeypatch.setattr(server, "MESSAGES_PER_S", 0)  # so that a slow machine floods too
    with tab(address) as connection:
        for _ in range(server.MESSAGE_BURST + 1):
            connection.send('{"do": "drag", "a": 0, "b": 0}')
        assert closing_code(connection) == 1008
    assert len(game.received) == server.MESSAGE_BURST
    wait_until(lambda: not game.tabs)
    with ExitStack() as stack:
        for _ in range(server.MAX_TABS):
            assert next_with(stack.enter_context(tab(address)), "status")["mode"] == "play"
        assert closing_code(stack.enter_context(tab(address))) == 1013


def test_a_second_tab_is_refused_until_the_first_closes_and_the_game_pauses(serve, game):
    address = serve(game)
    with tab(address) as first:
        game.after(lambda: first.send('{"do": "type", "key": "start"}'))
        with tab(address) as second:
            second.send('{"do": "type", "key": "end"}')
            assert "Another tab" in next_with(second, "notice")
            first.close()
            wait_until(lambda: next_with(second, "status").get("has_controls"))
    assert [event["event"] for event in game.all("pause", "end")] == ["pause"]


def test_a_tab_that_stops_answering_is_lost(serve, home, monkeypatch):
    monkeypatch.setattr(server, "PING_S", 0.01)
    monkeypatch.setattr(server, "PONG_S", 0.01)
    game = SteppedPlay(home, "matrix")
    host = urlsplit(serve(game))
    with socket.create_connection((host.hostname, host.port)) as frozen:
        frozen.sendall(
            f"GET {host.path}socket HTTP/1.1\r\n"
            f"Host: {host.netloc}\r\nOrigin: http://{host.netloc}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert wait_until(lambda: game.all("press"))[0]["button"] == "pause"


def test_a_sleeping_computer_plays_none_of_the_time_that_it_lost_and_pauses():
    events = []
    game = Play(Options("feast", seed=1), [events.append], None, FrontOptions())
    game.join(seat := Tab())
    game.receive(seat, {"do": "type", "key": "start"})
    game.advance(3_600_000)
    assert game.live.now_ms <= MAX_STEP_MS + 10
    assert [it["event"] for it in events if it["event"] in ("pause", "end")] == ["pause"]


@pytest.mark.parametrize("rules", ["standard", "race"])
def test_a_sleep_that_the_monotonic_clock_leaves_out_is_noticed(serve, monkeypatch, rules):
    clock = SimpleNamespace(time=lambda: time.time() + slept_s, monotonic=time.monotonic)
    slept_s, events = 0, []
    monkeypatch.setattr(server, "time", clock)
    with tab(serve(Play(Options(rules, seed=1), [events.append], None, FrontOptions()))) as link:
        for key in ("go", "down", "go") if rules == "race" else ("go",):
            link.send(json.dumps({"do": "type", "key": key}))
        wait_until(lambda: of(events, "move" if rules == "race" else "start"))
        slept_s = 600
        if rules == "race":
            wait_until(lambda: next_with(link, "status").get("race_s", 0) >= slept_s)
        else:
            assert wait_until(lambda: of(events, "pause", "reason")) == ["player"]


def test_a_new_tab_takes_the_controls_from_a_left_over_one_unless_that_is_in_use(game):
    old, new, newer = Tab(is_left_over=True), Tab(), Tab()
    game.join(old)
    game.join(new)
    assert game.tabs == [new, old]
    game.leave(new)
    game.receive(old, {"do": "type", "key": "start"})
    game.join(newer)
    assert game.tabs == [old, newer]


def test_the_browsers_language_chooses_the_voice_until_somebody_does(home):
    def voice_for(language, **asked):
        game = SteppedPlay(home, **asked)
        game.join(Tab(language))
        return game

    assert voice_for("ru").live.speaker.voice.name == "ru"
    assert voice_for("../de").voice.name == "en"
    assert voice_for("ru", voice="en").voice.name == "en"
    game = voice_for("ru")
    game.receive(game.tabs[0], {"do": "choose", "voice": "en"})
    assert voice_for("ru").voice.name == "en"


def test_the_feed_is_bounded_and_a_late_reader_still_gets_the_picture(monkeypatch):
    monkeypatch.setattr(feed, "KEPT_BYTES", 1000)
    events = feed.Feed()
    events.add({"t": 0, "event": "end"})
    place = events.read(None)[2]
    events.add({"t": 1, "event": "start"})
    events.add({"t": 2, "event": "food", "cells": [(0, 0, 0)]})
    for time_ms in range(3, 1000):
        events.add({"t": time_ms, "event": "move"})
    lines, is_reset, place = events.read(place)
    assert is_reset
    assert len("".join(lines)) < 1200
    assert [json.loads(line)["event"] for line in lines[:3]] == ["start", "food", "move"]
    assert json.loads(lines[-1])["t"] == 999
    events.add({"t": 1000, "event": "end"})
    assert events.read(place)[:2] == (['{"t": 1000, "event": "end"}\n'], False)


def test_a_taken_port_is_named_and_an_older_log_is_left_whole(tmp_path, monkeypatch):
    older = tmp_path / "older.jsonl"
    older.write_text('{"t": 0, "event": "menu"}\n')
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, ["play", "--port", str(port), "--record", str(older)])
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with server.Server(Source(voices.load("en"))) as another:
            assert another.port != port
    assert result.exit_code == 1
    assert f"Cannot listen on port {port}" in result.stderr
    assert older.read_text()


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("play --demo --rules plc", 1, "The bot cannot play the flat game"),
        ("play --voice nobody", 1, "There is no voice 'nobody'"),
        ("play --terminal --port 1", 2, "not --terminal"),
        ("replay missing.jsonl", 1, "Cannot read missing.jsonl"),
    ],
)
def test_a_wrong_call_is_explained(arguments, status, words):
    result = CliRunner().invoke(main, arguments.split())
    assert result.exit_code == status
    assert words in result.stderr


@needs_unix
def test_play_records_a_log_that_replay_serves_and_ctrl_c_ends_both(tmp_path):
    def run(arguments, use):
        command = [sys.executable, "-m", "mindsnake_host", *arguments, "--no-browser", "--port=0"]
        with subprocess.Popen(
            command,
            stderr=subprocess.PIPE,
            text=True,
            # A test run in the background inherits an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
        ) as process:
            try:
                address = process.stderr.readline().split()[-1]
                assert "Ctrl-C" in process.stderr.readline()
                with tab(address) as connection:
                    use(connection)
                    process.send_signal(signal.SIGINT)
                    assert closing_code(connection) == 1001
                assert process.wait(PATIENCE_S) == 0
                assert process.stderr.read() == ""
            finally:
                process.kill()

    def start(connection):
        connection.send('{"do": "type", "key": "start"}')
        wait_until(lambda: any(it["event"] == "start" for it in next_with(connection, "events")))

    def look(connection):
        first = next_with(connection, "events")[0]
        assert first["rules"] == "endless"
        assert first["level"] == 2
        assert first["seed"] == 7

    path = tmp_path / "game.jsonl"
    run(["play", "--rules=endless", "--level=2", "--seed=7", f"--record={path}"], start)
    assert log.read(path).games[0].result == "quit"
    run(["replay", str(path)], look)
