"""The controller's phases. One is in charge at a time, and names the next.

base      Phase, and the Context that they share
finger    tells a tap from a hold
menu      waits for a press, and starts a game
choosing  the list of games, which a hold opens
start     begins a game, or the lesson's rest pose
setup     learns how the motors are mounted
playing   a game
halt      holds another phase while steering is lost
"""
