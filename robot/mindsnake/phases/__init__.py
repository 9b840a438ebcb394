"""The controller's phases. One is in charge at a time, and names the next.

base      Phase, and the Context that they share
menu      waits for a press, and starts a game
setup     learns how the motors are mounted
playing   a game
halt      holds another phase while steering is lost
"""
