"""The page, and what stands behind it. All of it needs only the standard library, and no thread.

source      what a page shows:  play  is a game,  replay  a log, and  standings  a class's results
feed        the recent events, for tabs that read at their own pace
messages    what passes between a source and one tab
voice_pack  a voice as one file, for the page to download
static/     the page itself
"""
