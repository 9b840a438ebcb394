"""EV3 bricks, over ssh.

hosts     addresses, and the key that each brick showed before
ssh       connections to a whole class, with one password
remote    runs one of `mindsnake.remote`'s programs on a brick
release   the files that make the game on a brick
deploy    installs and removes a release
watch     starts the game on a brick, and passes its events on
"""

import warnings

# asyncssh names algorithms that cryptography has deprecated. No user can act on that.
warnings.filterwarnings("ignore", module=r"asyncssh\.crypto")
