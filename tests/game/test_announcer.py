"""The announcer alone, with a speaker that the test starts and stops."""

from mindsnake.announcer import MAX_CLIP_MS, Announcer


def play_out(announcer):
    return list(iter(lambda: announcer.step(0, False)[1], None))


def saying(*lines):
    announcer = Announcer()
    announcer.say("topic", lines)
    announcer.step(0, False)
    return announcer


def test_a_stuck_speaker_is_cut_off_and_speech_goes_on():
    announcer = saying(("food", "2", "7"))
    assert announcer.step(MAX_CLIP_MS, True) == (False, None)
    assert announcer.step(MAX_CLIP_MS + 1, True) == (True, "2")


def test_a_turn_never_goes_ahead_of_a_tick_that_is_owed():
    announcer = saying(("food", "2", "7"))
    announcer.tick()
    announcer.turn("up")
    assert announcer.step(0, True) == (True, "tick")
    assert play_out(announcer) == ["up", "food", "2", "7"]


def test_nothing_cuts_a_tick():
    announcer = Announcer()
    announcer.tick()
    announcer.step(0, False)
    announcer.turn("up")
    assert announcer.step(0, True) == (False, None)


def test_a_line_that_another_breaks_into_starts_again():
    announcer = saying(("food", "2", "7"))
    announcer.say_next("pause", "pause")
    assert play_out(announcer) == ["pause", "food", "2", "7"]
