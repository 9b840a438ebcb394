"""The loopback server of the page.

server    connections, in a thread of its own
routes    checks each HTTP request, and answers it with a file
secret    the part of the address that only this user knows
viewing   serves `--view`
static/   the page's end of the socket
"""

import os

# A browser sends the cookies of every other program on 127.0.0.1, all in one line. websockets reads
# this setting when it is first imported, and only this package imports it.
os.environ.setdefault("WEBSOCKETS_MAX_LINE_LENGTH", "1000000")
