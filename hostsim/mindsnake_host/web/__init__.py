"""The loopback server of the page.

server    connections, in a thread of its own;  site  says who may ask for which file
viewing   serves `--view`
"""
