"""EV3 bricks, over ssh.

hosts         addresses, and the keys that bricks showed before
cells         the rows and cells of a list's text
class_list    reads the teacher's list of bricks as a table
find          the bricks that announce themselves on the network
list_update   gives the list the addresses that were found
ssh           one connection, whatever the user's ssh set-up, and advice when it fails
classroom     one job on many bricks, with one password
remote        runs one of `mindsnake.remote`'s jobs on a brick
release       the files that make the game on a brick
deploy        installs and removes a release
watch         starts the game on a brick, and passes its events on
"""

import warnings

# asyncssh names algorithms that cryptography has deprecated. No user can act on that.
warnings.filterwarnings("ignore", module=r"asyncssh\.crypto")
# When we stop a login to ask for the password, asyncssh drops a coroutine. Python warns of that in
# whichever module is running when it is collected, so this filter cannot name a module.
warnings.filterwarnings("ignore", "coroutine .* was never awaited", RuntimeWarning)
