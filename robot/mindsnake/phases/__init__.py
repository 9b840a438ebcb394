"""The controller's phases. One is in charge at a time, and names the next.

base          Phase, and the Context that they share
held_button   tells a tap from a hold
menu          waits for a press, and starts a game
choosing      the list of games, which a hold opens
setup         learns how the motors are mounted
playing       what all games share
reminders     speaks up when a phase has waited long
halt          holds another phase while steering is lost
"""
