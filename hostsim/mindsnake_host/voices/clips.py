"""Every clip that the computer plays: the robot's own, and their twins.

A sentence such as "Press centre to start" is wrong for a player who has no robot. Its twin says the
same for other controls: "Press space to start". Whole sentences translate better than pieces do.
"""

from mindsnake import clips


def _named_after(wording: str, words: str) -> dict[str, tuple[str, ...]]:
    return {word: (f"{word}_{wording}",) for word in words.split()}


_FOR_KEYS_AND_TOUCH = """begin list_hint list_help offer practice race fly_press learn_steer
learn_move help_move learn_ask_food learn_ask_head learn_just_point learn_pause"""

# For each wording, the clips that take the place of a word. With none, the word is left out.
TWINS: dict[str, dict[str, tuple[str, ...]]] = {
    "keys": {
        **_named_after("keys", _FOR_KEYS_AND_TOUCH),
        **_named_after("keys", "menu again pause resume learn_closer learn_farther help_volume"),
        "start_beat": ("begin_keys",),
        "rezero": ("pause_keys",),
        "pause_help": (),
        "menu_more": (),
    },
    "touch": {
        **_named_after("touch", _FOR_KEYS_AND_TOUCH),
        **_named_after("touch", "pause_help"),
        "menu": ("begin_touch",),
        "again": ("begin_touch",),
        "rezero": ("pause_help_touch",),
        "start_beat": ("pause_help_touch",),
        "help_volume": (),  # its buttons have their names on them
        "menu_more": (),
    },
    "phone": {
        **_named_after("phone", "menu again begin practice learn_steer learn_point learn_closer"),
        **_named_after("phone", "rezero no_link"),
        "help_volume": (),  # a phone has volume buttons of its own
        "menu_more": (),
    },
    "ev3": {},
    "nxt": {"menu_more": (), "help_volume": ()},
}
# What the computer says about a phone that is the head.
PHONE_PHRASES = (
    "phone_hello",
    "phone_leave",
    "phone_gone",
    "phone_dark",
    "phone_steep",
    "phone_hand_in",
    "phone_group",
    "phone_saved",
)
# What the computer says about a brick that is plugged into it.
PLUG_PHRASES = (
    *("plug_lost", "plug_menu_back", "plug_go_on", "plug_locked", "plug_hidden", "plug_firmware"),
    *("plug_not_chosen", "plug_in_use", "plug_blocked", "plug_browser", "plug_command"),
    *("plug_set_up", "plug_care"),
)
TWIN_PHRASES = tuple(
    dict.fromkeys(clip for twins in TWINS.values() for twin in twins.values() for clip in twin)
)
PHRASES = (*clips.PHRASES, *TWIN_PHRASES, *PHONE_PHRASES, *PLUG_PHRASES)
CLIPS = (*clips.CLIPS, *TWIN_PHRASES, *PHONE_PHRASES, *PLUG_PHRASES)


def in_wording(wording: str, word: str) -> tuple[str, ...]:
    """The clips that say a word, for a player who has those controls."""
    return TWINS[wording].get(word, clips.in_full(word))
