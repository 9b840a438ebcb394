"""Event logs. `mindsnake.events` has their format.

write        --record
read         a log that may be damaged, for replay
transcript   events as lines that a person can read
"""
