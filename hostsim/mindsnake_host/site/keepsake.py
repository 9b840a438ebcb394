"""All that a browser keeps for its player, as one file that any browser can open."""

import json

from mindsnake import history
from mindsnake.entries import is_contest, is_record, settings_in
from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.site.races import MAX_RACE_BYTES, Races
from mindsnake_host.site.storage import BrowserStore

FORMAT = 1
KIND = "mindsnake-records"
MAX_ENTRIES = 200


def pack(store: BrowserStore, races: Races) -> str:
    stored = {
        "kind": KIND,
        "format": FORMAT,
        "settings": store.settings(),
        "records": store.records(),
        "contests": store.contests(),
        "groups": races.groups(),
        "races": list(races.logs().values()),
    }
    return json.dumps(stored, indent=1) + "\n"


def merge(data: bytes, store: BrowserStore, races: Races) -> str:
    """Adds the file to what is here, and keeps the better of two records. Settings are taken only
    by a browser that has none. Another group's contest is left out, or its races would be handed in
    as ours. The result, or an error's text, is an entry of the page's words."""
    try:
        stored = json.loads(files.decode(data).replace("\xa0", " "))
        if stored["kind"] != KIND:
            raise MindSnakeError("site.bad_records")
        if stored["format"] > FORMAT:
            raise MindSnakeError("site.newer_records")
        settings = settings_in(json.dumps(stored["settings"]).encode())
        records, contests = dict(stored["records"]), list(stored["contests"])
        groups = {int(contest): name + "" for contest, name in stored["groups"].items()}
        logs = {it: history.skim(it.encode())["contest"] for it in stored["races"]}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise MindSnakeError("site.bad_records") from error
    is_valid = all(map(is_record, records.values())) and all(map(is_contest, contests))
    is_small = all(len(it) <= MAX_ENTRIES for it in (records, contests, groups, logs))
    if not (is_valid and is_small and all(len(it) <= MAX_RACE_BYTES for it in logs)):
        raise MindSnakeError("site.bad_records")
    if not store.has_settings():
        store.change_settings(settings)
    for name, record in records.items():
        store.save_record(name, record)
    ours = races.groups()
    foreign = [
        it for it, name in groups.items() if ours.get(str(it), name).casefold() != name.casefold()
    ]
    for best in contests:
        if best["contest"] not in foreign:
            store.save_contest(best["contest"], best)
    for contest, name in groups.items():
        if str(contest) not in ours:
            races.name_group(contest, name)
    for log, contest in logs.items():
        if contest not in foreign:
            races.add(log)
    return "site.other_group" if foreign else "site.records_opened"
